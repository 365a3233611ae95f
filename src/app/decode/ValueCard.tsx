import { type ReactElement, useEffect, useMemo, useState } from 'react';
import type { Span } from '../../core/base/finding.ts';
import { count, printable, shorten } from '../../core/base/words.ts';
import { type Key, sliceKey } from '../../core/keys/key.ts';
import { hasLostBytes } from '../../core/keys/lost-bytes.ts';
import { WITHHELD } from '../../decode/state.ts';
import type { ValueAnalysis, ValueReading } from '../../decode/value.ts';
import { keepLayout } from '../layout/actions.ts';
import { useParts } from '../layout/use-parts.ts';
import { pinKey } from '../state/actions.ts';
import { useDecode } from '../state/store.ts';
import { JobStatus } from '../widgets/JobStatus.tsx';
import { KeyField, readingOf } from '../widgets/KeyField.tsx';
import { LinkButton } from '../widgets/LinkButton.tsx';
import { NumberField } from '../widgets/NumberField.tsx';
import { Prose } from '../widgets/Prose.tsx';
import { Spellings } from '../widgets/Spellings.tsx';
import { type Answer, askWorkerOf, useJob } from '../worker/use-job.ts';
import { BytesAndFields } from './BytesAndFields.tsx';
import { typeInto } from './one-line.ts';
export function ValueCard(): ReactElement {
  const text = useDecode((decode) => decode.value);
  const spelling = useDecode((decode) => decode.spelling);
  const source = useDecode((decode) => decode.ddl ?? '');
  const isWithheld = useDecode((decode) => decode.origins['value']?.kind === 'withheld');
  const reader = useParts();
  const layout = reader?.layout.text;
  const { key } = useMemo(() => readingOf({ text, spelling }, reader), [text, spelling, reader]);
  const isReadable = key !== '' && !hasLostBytes(text);
  const request = useMemo(
    () => (isReadable ? { bytes: key, layout, source } : null),
    [isReadable, key, layout, source],
  );
  const { answer, ...job } = useJob('value', request);
  return (
    <section className="card" aria-label="Decode one value">
      <div className="panel-head">
        <h2>Bytes to values</h2>
      </div>
      <JobStatus job={job} />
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
            Paste bytes from a shell, a log or a debugger to see what they most likely are. An empty cell is NULL in
            every type but a string.
          </p>
        )}
        {isReadable && answer && <ReadValue key={answer.request.bytes} answer={answer} />}
      </div>
    </section>
  );
}

function ReadValue({ answer: { request, result } }: { answer: Answer<'value'> }): ReactElement {
  const { best, layout } = result;
  const [chosen, setChosen] = useState<Span | null>(null);
  const [usedBytes, setUsedBytes] = useState<number>();
  const bytes = best?.bytes ?? request.bytes;
  const part = chosen && chosen.to - chosen.from < bytes.length ? sliceKey(bytes, chosen.from, chosen.to) : undefined;
  const ofPart = useValueOf(part);
  const last = bytes.length - 1;
  const choose = (from: number, to: number): void =>
    setChosen({ from: Math.min(from, last), to: Math.min(Math.max(from, to), last) + 1 });
  const onPoint = (used: number | undefined): void =>
    setUsedBytes(used && used + (part === undefined ? 0 : chosen!.from));
  return (
    <>
      <div className="best-reading" role="status">
        <h3>
          {best ? (
            <>
              {best.type}: <span className="mono">{printable(shorten(best.text, 200))}</span>
            </>
          ) : (
            'No type clearly fits these bytes'
          )}
        </h3>
        <p className="muted">
          {best?.why} {bytes !== request.bytes && 'The bytes below are inflated.'}{' '}
          {layout && <LinkButton onClick={() => keepLayout(layout.text)}>Keep it as the key layout</LinkButton>}
        </p>
      </div>
      <BytesAndFields
        bytes={bytes}
        fields={best && best.fields.length + Number(best.fields[0]?.name !== '') > 1 ? best.fields : []}
        chosen={chosen}
        onChoose={setChosen}
        usedBytes={bytes === request.bytes ? usedBytes : undefined}
        hasGlyphs
      />
      {chosen && (
        <div className="row wrap byte-range">
          <b>Only these bytes:</b>
          <NumberField label="From" value={chosen.from} onChange={(from) => choose(from, chosen.to - 1)} />
          <NumberField label="To" value={chosen.to - 1} onChange={(to) => choose(Math.min(chosen.from, to), to)} />
          <LinkButton onClick={() => setChosen(null)}>Read all</LinkButton>
        </div>
      )}
      {(part === undefined || ofPart) && (
        <ValueReadings
          analysis={part === undefined ? result : ofPart!}
          byteCount={(part ?? request.bytes).length}
          onPoint={onPoint}
        />
      )}
      <details>
        <summary>These bytes in other spellings</summary>
        <Spellings bytes={part ?? request.bytes} />
      </details>
    </>
  );
}

function useValueOf(bytes: Key | undefined): ValueAnalysis | undefined {
  const [analysis, setAnalysis] = useState<ValueAnalysis>();
  useEffect(() => {
    let isWanted = true;
    if (bytes !== undefined)
      askWorkerOf('value', 'value', { bytes }).then(
        (own) => isWanted && setAnalysis(own),
        () => undefined,
      );
    return () => {
      isWanted = false;
    };
  }, [bytes]);
  return analysis;
}

interface ReadingsProps {
  readonly analysis: ValueAnalysis;
  readonly byteCount: number;
  /** With the number of bytes that the reading under the pointer uses. */
  readonly onPoint: (usedBytes: number | undefined) => void;
}

function ValueReadings({ analysis: { plausible, unlikely, folded }, byteCount, onPoint }: ReadingsProps): ReactElement {
  const table = (label: string, readings: readonly ValueReading[]): ReactElement => (
    <table className="plain readings-table" aria-label={label} onMouseLeave={() => onPoint(undefined)}>
      <tbody>
        {readings.map((reading) => {
          const { type, text, usedBytes, note } = reading;
          const point = (): void => onPoint(usedBytes || undefined);
          return (
            <tr
              key={type}
              tabIndex={usedBytes > 0 ? 0 : undefined}
              onMouseEnter={point}
              onFocus={point}
              onBlur={() => onPoint(undefined)}
            >
              <th scope="row">{type}</th>
              <td className={usedBytes === 0 ? 'muted' : plausible.includes(reading) ? 'mono strong' : 'mono'}>
                {printable(shorten(text, 400))}
              </td>
              <td className="muted">
                {usedBytes > 0 && usedBytes < byteCount && `Ignores ${count(byteCount - usedBytes, 'byte')}. `}
                <Prose text={note} />
              </td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
  return (
    <>
      {table('Readings', [...plausible, ...unlikely])}
      {folded.length > 0 && (
        <details>
          <summary>{count(folded.length, 'reading')} that ignore most of the bytes, or fail</summary>
          {table('Partial readings', folded)}
        </details>
      )}
    </>
  );
}
