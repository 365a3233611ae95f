import { useMemo, useState, type ReactElement } from 'react';
import { count, shorten } from '../../core/base/words.ts';
import { readingsOf, type Reading } from '../../core/cells/readings.ts';
import { hasLostBytes } from '../../core/keys/lost-bytes.ts';
import { WITHHELD } from '../../decode/state.ts';
import { useParts } from '../layout/use-parts.ts';
import { pinKey } from '../state/actions.ts';
import { useDecode } from '../state/store.ts';
import { KeyField, readingOf } from '../widgets/KeyField.tsx';
import { KeyParts } from '../widgets/KeyParts.tsx';
import { Prose } from '../widgets/Prose.tsx';
import { typeInto } from './one-line.ts';
import { Spellings } from '../widgets/Spellings.tsx';

const GROUPS: readonly (readonly [title: string, holds: (reading: Reading) => boolean])[] = [
  ['Plausible', ({ score }) => score > 0],
  ['Less likely', ({ score, hasFailed }) => score <= 0 && !hasFailed],
  ['Cannot be', ({ hasFailed }) => hasFailed],
];

export function ValueCard(): ReactElement {
  const text = useDecode((decode) => decode.value);
  const spelling = useDecode((decode) => decode.spelling);
  const isWithheld = useDecode((decode) => decode.origins['value']?.kind === 'withheld');
  const reader = useParts();
  const { key } = useMemo(() => readingOf({ text, spelling }, reader), [text, spelling, reader]);
  const readings = useMemo(() => readingsOf(key), [key]);
  const [pointed, setPointed] = useState<string | null>(null);
  const usedBytes = readings.find(({ type, hasFailed }) => type === pointed && !hasFailed)?.usedBytes;
  const isReadable = key !== '' && !hasLostBytes(text);

  return (
    <section className="card" aria-label="Decode one value">
      <div className="panel-head">
        <h2>Bytes to values</h2>
      </div>
      <div className="panel-body stack">
        <KeyField
          label="Key or value"
          value={{ text, spelling }}
          onChange={(next) => typeInto('value', next.text, { spelling: next.spelling })}
        >
          <button type="button" disabled={key === ''} onClick={() => pinKey(key)}>
            Pin in Scan
          </button>
        </KeyField>
        {isWithheld && <p className="warning-text">{WITHHELD}</p>}
        {key === '' && (
          <p className="muted">
            Paste bytes from a shell, a log or a debugger to see them read as every type. An empty cell is NULL in every
            type but a string.
          </p>
        )}
        {isReadable && (
          <>
            <KeyParts bytes={key} usedBytes={usedBytes} />
            <table className="plain readings-table" aria-label="Readings" onMouseLeave={() => setPointed(null)}>
              {GROUPS.filter(([, holds]) => readings.some(holds)).map(([title, holds]) => (
                <tbody key={title}>
                  <tr>
                    <th colSpan={3} scope="rowgroup" className="menu-group">
                      {title}
                    </th>
                  </tr>
                  {readings.filter(holds).map((reading) => (
                    <ReadingRow key={reading.type} reading={reading} byteCount={key.length} onPoint={setPointed} />
                  ))}
                </tbody>
              ))}
            </table>
            <details>
              <summary>These bytes in other spellings</summary>
              <Spellings bytes={key} />
            </details>
          </>
        )}
      </div>
    </section>
  );
}

function ReadingRow({
  reading,
  byteCount,
  onPoint,
}: {
  reading: Reading;
  byteCount: number;
  onPoint: (type: string | null) => void;
}): ReactElement {
  const { type, text, hasFailed, usedBytes, note, score } = reading;
  const valueClass = score > 0 ? 'mono strong' : 'mono';
  return (
    <tr
      tabIndex={hasFailed ? undefined : 0}
      onMouseEnter={() => onPoint(type)}
      onFocus={() => onPoint(type)}
      onBlur={() => onPoint(null)}
    >
      <th scope="row">{type}</th>
      <td className={hasFailed ? 'muted' : valueClass} colSpan={hasFailed ? 2 : 1}>
        {shorten(text, 400)}
        {hasFailed && `. ${note}`}
      </td>
      {!hasFailed && (
        <td className="muted">
          {usedBytes < byteCount && `Ignores ${count(byteCount - usedBytes, 'byte')}. `}
          <Prose text={note} />
        </td>
      )}
    </tr>
  );
}
