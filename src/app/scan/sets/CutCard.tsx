import { useMemo, useState, type ReactElement } from 'react';
import { number, shorten } from '../../../core/base/words.ts';
import type { JobCut } from '../../../scan/analysis/sets/cutting.ts';
import { LANE_EXPORTS } from '../../../scan/explain/export/lane-exports.ts';
import { copy } from '../../shell/files.ts';
import { changeView, setViewState, useScan } from '../../state/store.ts';
import { Select } from '../../widgets/Choice.tsx';
import { Dialog } from '../../widgets/Dialog.tsx';
import { JobStatus } from '../../widgets/JobStatus.tsx';
import { LinkButton } from '../../widgets/LinkButton.tsx';
import { NumberField } from '../../widgets/NumberField.tsx';
import { Paragraph } from '../../widgets/Prose.tsx';
import { type Answer, useJob } from '../../worker/use-job.ts';
import { JobFileText } from './JobFileText.tsx';
import { checkPiecesAsSet, stopCutting } from './actions.ts';
import { jobFiles, saveJobFiles } from './job-files.ts';

const BASES: Readonly<Record<JobCut['basis'], string>> = {
  samples: 'Sized by samples',
  keys: 'Sized by your keys',
  hand: 'Your boundaries',
};

const SHOWN_AT_FIRST = 12;

/** The jobs that this one is cut into, to be taken away. */
export default function CutCard({ answer: { request, result } }: { answer: Answer<'scan'> }): ReactElement {
  const into = useScan((scan) => scan.cutInto ?? 0);
  const [shown, setShown] = useState<number | null>(null);
  const [isOpen, setOpen] = useState(false);
  const label = useScan(({ piecesAs }) => LANE_EXPORTS.find((each) => each.label === piecesAs)?.label ?? '');
  const question = useMemo(() => ({ request, label }), [request, label]);
  const { answer: written, ...job } = useJob('pieceFiles', result.cutting && question);
  const { rows = [], basis, caveats = [] } = result.cutting ?? {};
  const pieces = written && written.request === question ? written.result : undefined;
  const isOwnText = label === '' && !pieces?.why;
  const files = pieces?.texts.length ? jobFiles(pieces, isOwnText) : undefined;
  const notes = [
    ...caveats,
    ...(pieces?.notes ?? []),
    ...(pieces?.why ? [`${pieces.why} So the pieces are given as range lists.`] : []),
  ];
  const setInto = (next: number): void =>
    changeView('the number of jobs', 'scan', { cutInto: next, boundaries: null }, { run: 'cutInto' });
  return (
    <section className="card jobs" aria-label="Cut into jobs">
      <div className="panel-head wrap">
        <h2>Cut into jobs</h2>
        <NumberField label="How many" value={into} onChange={setInto} />
        <span className="muted grow">
          {basis && BASES[basis]}{' '}
          {basis === 'hand' && <LinkButton onClick={() => setInto(into)}>Cut evenly</LinkButton>}
        </span>
        <button
          disabled={!files || files.length < 2 || label !== ''}
          title={label === '' ? undefined : 'Choose “As my text” to check the pieces'}
          onClick={() => checkPiecesAsSet(files!, isOwnText)}
        >
          Check as a set
        </button>
        <Select
          label="Write the jobs as"
          value={label}
          options={[
            { value: '', label: 'As my text' },
            ...LANE_EXPORTS.map((each) => ({ value: each.label, label: `As ${each.label}` })),
          ]}
          onChange={(next) => setViewState('scan', { piecesAs: next || null })}
        />
        <button className="primary" disabled={!files?.length} onClick={() => saveJobFiles(files!)}>
          Save all
        </button>
        <LinkButton onClick={stopCutting}>Stop cutting</LinkButton>
      </div>
      <JobStatus job={job} />
      {!result.cutting && <p className="panel-body muted">The pieces appear once the job has ranges, and no error.</p>}
      {notes.length > 0 && <Paragraph className="panel-body warning-text" text={notes.join(' ')} />}
      <table className="listing">
        <tbody>
          {rows.slice(0, isOpen ? undefined : SHOWN_AT_FIRST).map(({ reads, amount }, at) => (
            <tr key={at}>
              <th scope="row" className="amount">
                job {at + 1}
              </th>
              <td className="mono">{shorten(reads, 200)}</td>
              <td className="muted nowrap">{amount}</td>
              <td className="actions">
                <span className="links">
                  <LinkButton aria-label={`Show job ${at + 1}`} disabled={!files} onClick={() => setShown(at)}>
                    Show
                  </LinkButton>
                  <LinkButton
                    aria-label={`Copy job ${at + 1}`}
                    disabled={!files}
                    onClick={() => copy(files![at]!.text, `job ${at + 1}`)}
                  >
                    Copy
                  </LinkButton>
                </span>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {rows.length > SHOWN_AT_FIRST && (
        <p className="panel-foot">
          <LinkButton onClick={() => setOpen(!isOpen)}>
            {isOpen ? 'Show fewer' : `Show all ${number(rows.length)}`}
          </LinkButton>
        </p>
      )}
      {shown !== null && files?.[shown] && (
        <Dialog title={`Job ${shown + 1} of ${files.length}`} onClose={() => setShown(null)} isWide>
          <JobFileText file={files[shown]} source={isOwnText ? request.source : undefined} />
        </Dialog>
      )}
    </section>
  );
}
