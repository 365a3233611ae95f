import { useState, type ReactElement } from 'react';
import { number, shorten } from '../../core/base/words.ts';
import { parseEscaped } from '../../core/keys/escaped.ts';
import type { ComparisonSummary } from '../../scan/analysis/comparison.ts';
import { pinKey } from '../state/actions.ts';

const SHOWN_AT_FIRST = 4;

/** The ranges that only one side reads, each with a key to pin. */
export function Differences({ summary: { added, dropped, unlisted } }: { summary: ComparisonSummary }): ReactElement {
  const [isOpen, setOpen] = useState(false);
  const most = isOpen ? Infinity : SHOWN_AT_FIRST;
  const rows = [
    ...added.slice(0, most).map((each) => ({ ...each, sign: 'Adds' })),
    ...dropped.slice(0, most).map((each) => ({ ...each, sign: 'Drops' })),
  ];
  const hidden = added.length + dropped.length - rows.length;
  return (
    <ul className="differences" tabIndex={isOpen ? 0 : undefined}>
      {rows.map(({ sign, range, key, keyInWords }) => (
        <li key={sign + range}>
          {sign} <code>{shorten(range, 120)}</code>, such as{' '}
          <button className="link mono" title="Pin this key" onClick={() => pinKey(parseEscaped(key))}>
            {shorten(keyInWords, 80)}
          </button>
        </li>
      ))}
      {isOpen && unlisted > 0 && <li className="muted">and {number(unlisted)} more, which the Table lists</li>}
      {(isOpen || hidden > 0) && (
        <li>
          <button className="link" onClick={() => setOpen(!isOpen)}>
            {isOpen ? 'Show fewer' : `and ${number(hidden + unlisted)} more`}
          </button>
        </li>
      )}
    </ul>
  );
}
