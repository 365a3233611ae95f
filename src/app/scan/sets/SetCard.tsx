import type { ReactElement } from 'react';
import { capitalise, count, shorten } from '../../../core/base/words.ts';
import { parseEscaped } from '../../../core/keys/escaped.ts';
import { FAULT_NAMES, type SetResult } from '../../../scan/explain/sets.ts';
import { nameOfJob } from '../../../scan/state.ts';
import { PartChips } from '../../layout/PartChips.tsx';
import { pinKey } from '../../state/actions.ts';
import { useScan } from '../../state/store.ts';
import { LinkButton } from '../../widgets/LinkButton.tsx';
import { Paragraph, Prose } from '../../widgets/Prose.tsx';
import { startEmptyBaseline } from '../baseline.ts';
import { addJob, checkAsSet, openJob, removeJob, stopCheckingSet } from './actions.ts';

type Row = Pick<SetResult['jobs'][number], 'name' | 'place'> & Partial<SetResult['jobs'][number]>;

/** A plan's jobs, and once they are said to be a set, its gaps and overlaps. */
export default function SetCard({ set }: { set: SetResult | null }): ReactElement {
  const scan = useScan((state) => state);
  const own = nameOfJob(scan);
  const texts = [own, ...scan.otherJobs.map(({ name }) => name)].sort((a, b) =>
    a.localeCompare(b, 'en', { numeric: true }),
  );
  const listed = (scan.isSet && set?.jobs.filter(({ place }) => texts.includes(place.text))) || [];
  const unlisted = texts.filter((text) => !listed.some(({ place }) => place.text === text));
  const rows: Row[] = [
    ...listed,
    ...unlisted.map((text) => ({ name: text, place: { text, scan: null, command: null } })),
  ];
  const isShown = (row: Row): boolean => (row.lane ? row === set!.jobs[set!.shown] : row.name === own);
  return (
    <section className="card jobs" aria-label="Set of jobs">
      <div className="panel-head wrap">
        <h2 className="grow">
          {count(rows.length, 'job')} {scan.isSet ? 'as a set' : 'in this plan'}
        </h2>
        {scan.isSet && scan.baseline === null && <button onClick={startEmptyBaseline}>Set the target…</button>}
        <button onClick={addJob}>Add a job</button>
        {scan.isSet ? (
          <LinkButton onClick={stopCheckingSet}>Stop checking</LinkButton>
        ) : (
          <button className="primary" onClick={checkAsSet}>
            Check as a set
          </button>
        )}
      </div>
      {scan.isSet && set && set.faults.length > 0 && <Faults faults={set.faults} />}
      <div className="job-list">
        <table className="listing" aria-label="Jobs">
          <tbody>
            {rows.map((row) => (
              <tr key={row.name} aria-current={isShown(row) || undefined}>
                <th scope="row">{shorten(row.name, 60)}</th>
                <td>
                  <span className="mono">{shorten(row.reads ?? '', 200)}</span>
                  {row.doubt && <Paragraph className="warning-text" text={`It ${row.doubt}.`} />}
                </td>
                <td className="actions">
                  <span className="links">
                    {isShown(row) ? (
                      <span className="muted nowrap">in the editor</span>
                    ) : (
                      <LinkButton aria-label={`Open ${row.name}`} onClick={() => openJob(row.place)}>
                        Open
                      </LinkButton>
                    )}
                    {texts.length > 1 && (
                      <LinkButton aria-label={`Remove ${row.place.text}`} onClick={() => removeJob(row.place.text)}>
                        Remove
                      </LinkButton>
                    )}
                  </span>
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </section>
  );
}

function Faults({ faults }: Pick<SetResult, 'faults'>): ReactElement {
  return (
    <div className="job-list">
      <table className="listing" aria-label="Gaps and overlaps">
        <tbody>
          {faults.map(({ kind, jobs, difference: { range, parts, key, keyInWords, cause } }) => (
            <tr key={kind + range}>
              <th scope="row" className="warning-text nowrap">
                {FAULT_NAMES[kind]}
              </th>
              <td>
                {parts ? <PartChips parts={parts} hasNames /> : <span className="mono">{shorten(range, 200)}</span>}
              </td>
              <td>
                <Prose text={`${capitalise(jobs)}. ${cause ? `${cause}.` : ''}`} />
              </td>
              <td className="actions">
                <span className="links">
                  <LinkButton title={shorten(keyInWords, 200)} onClick={() => pinKey(parseEscaped(key))}>
                    Pin a key
                  </LinkButton>
                </span>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
