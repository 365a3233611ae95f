import { useMemo, useState, type ReactElement } from 'react';
import { LANE_EXPORTS } from '../../scan/explain/export/lane-exports.ts';
import type { ScanResult } from '../../scan/explain/result.ts';
import { download } from '../shell/files.ts';
import { optionsOf, Select } from '../widgets/Choice.tsx';
import { CodeBlock } from '../widgets/CodeBlock.tsx';
import { Dialog } from '../widgets/Dialog.tsx';
import { JobStatus } from '../widgets/JobStatus.tsx';
import { Prose } from '../widgets/Prose.tsx';
import { useJob, type Answer } from '../worker/use-job.ts';
import type { ScanModel } from './scan-model.ts';

export default function ExportDialog({
  result,
  model,
  onClose,
}: {
  result: ScanResult;
  model: ScanModel;
  onClose: () => void;
}): ReactElement {
  const { lanes } = model.diagram;
  const [laneId, setLaneId] = useState('read');
  const [label, setLabel] = useState(LANE_EXPORTS[0]!.label);
  const lane = lanes.find(({ id }) => id === laneId) ?? lanes.find(({ id }) => id === 'read')!;
  const { settings, keyColumn } = result;
  const layout = result.layout?.origin === 'guess' ? undefined : result.layout?.text;
  const request = useMemo(
    () => ({ diagram: { ...model.diagram, lanes: [lane] }, label, settings, keyColumn, layout }),
    [model.diagram, lane, label, settings, keyColumn, layout],
  );
  const { answer, ...job } = useJob('laneExport', request);

  return (
    <Dialog title="Export a lane" onClose={onClose} isWide>
      <div className="fields">
        <label>
          Lane
          <Select
            label="Lane to export"
            value={lane.id}
            options={lanes.map(({ id, title, subtitle }) => ({ value: id, label: `${title} (${subtitle})` }))}
            onChange={setLaneId}
          />
        </label>
        <label>
          As
          <Select
            label="Export as"
            value={label}
            options={optionsOf(LANE_EXPORTS.map((each) => each.label))}
            onChange={setLabel}
          />
        </label>
      </div>
      <JobStatus job={job} />
      {answer && (
        <div className="stack outcome" inert={answer.request !== request}>
          <Exported answer={answer} />
        </div>
      )}
    </Dialog>
  );
}

function Exported({ answer: { request, result } }: { answer: Answer<'laneExport'> }): ReactElement {
  const { label, extension } = LANE_EXPORTS.find((each) => each.label === request.label)!;
  const lane = request.diagram.lanes[0]!;
  if ('refusal' in result)
    return (
      <p className="problem-text" role="alert">
        This cannot be written as {label}. <Prose text={result.refusal} />
      </p>
    );
  const { text } = result;
  const save = (): void => download(`${lane.id}.${extension}`, new Blob([text, text.endsWith('\n') ? '' : '\n']));
  return (
    <>
      <CodeBlock title={`${lane.title} as ${label}`} text={text} />
      <div>
        <button onClick={save}>Save as a file</button>
      </div>
    </>
  );
}
