import { type ReactElement, useState } from 'react';
import { count, number, shorten } from '../../core/base/words.ts';
import { parseEscaped } from '../../core/keys/escaped.ts';
import type { ComparisonSummary } from '../../scan/analysis/comparison.ts';
import { PartChips } from '../layout/PartChips.tsx';
import { pinKey } from '../state/actions.ts';
import { LinkButton } from '../widgets/LinkButton.tsx';

const SHOWN_AT_FIRST = 8;

/** What only one side reads, with a column for each part. */
export default function DifferencesCard({
  summary: { added, dropped, unlisted },
}: {
  summary: ComparisonSummary;
}): ReactElement {
  const [isOpen, setOpen] = useState(false);
  const all = [
    ...dropped.map((each) => ({ ...each, change: 'Dropped' })),
    ...added.map((each) => ({ ...each, change: 'Added' })),
  ];
  const rows = isOpen ? all : all.slice(0, SHOWN_AT_FIRST);
  const columns = [
    ...new Map(all.flatMap(({ parts = [] }) => parts.map(({ part, name }) => [part, name] as const))),
  ].sort(([a], [b]) => a - b);
  const hasCauses = all.some(({ cause }) => cause);
  return (
    <section className="card" aria-label="Differences">
      <div className="panel-head">
        <h2>Against the baseline</h2>
        <span className="muted">{count(all.length + unlisted, 'difference')}</span>
      </div>
      <div className="differences-table">
        <table>
          <thead>
            <tr>
              {['Change', ...columns.map(([, name]) => name), ...(hasCauses ? ['Likely cause'] : [])].map(
                (title, at) => (
                  <th key={at} scope="col">
                    {title}
                  </th>
                ),
              )}
              <td />
            </tr>
          </thead>
          <tbody>
            {rows.map(({ change, range, parts, cause, key, keyInWords }) => (
              <tr key={change + range}>
                <td>{change}</td>
                {parts ? (
                  columns.map(([part, name]) => (
                    <td key={part} data-part={name}>
                      {parts.some((each) => each.part === part) ? (
                        <PartChips parts={parts.filter((each) => each.part === part)} />
                      ) : (
                        <span className="muted">any</span>
                      )}
                    </td>
                  ))
                ) : (
                  <td colSpan={columns.length} className="mono">
                    {shorten(range, 120)}
                  </td>
                )}
                {hasCauses && <td>{cause}</td>}
                <td>
                  <LinkButton title={shorten(keyInWords, 200)} onClick={() => pinKey(parseEscaped(key))}>
                    Pin a key
                  </LinkButton>
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {all.length > SHOWN_AT_FIRST && (
        <p className="panel-foot">
          <LinkButton onClick={() => setOpen(!isOpen)}>
            {isOpen ? 'Show fewer' : `Show ${number(all.length - rows.length)} more`}
          </LinkButton>
          {isOpen && unlisted > 0 && <span className="muted"> The Table lists {number(unlisted)} more.</span>}
        </p>
      )}
    </section>
  );
}
