import { type ReactElement, useMemo } from 'react';
import { mainSlot } from '../../document/inputs.ts';
import type { PictureModel } from '../canvas/model.ts';
import { useAnnotations } from '../canvas/use-annotations.ts';
import { Editor } from '../editor/Editor.tsx';
import { useQueryTints } from '../layout/use-parts.ts';
import { pointAtText } from '../state/pointer.ts';
import { changeView, useScan } from '../state/store.ts';
import { optionsOf, Select } from '../widgets/Choice.tsx';
import { FormatSelect } from '../widgets/FormatSelect.tsx';
import type { Answer } from '../worker/use-job.ts';
import { keepingChoice, pickScan } from './pick-scan.ts';

export function SourcePanel({
  answer,
  model,
}: {
  answer: Answer<'scan'> | undefined;
  model: PictureModel | null;
}): ReactElement {
  const source = useScan((scan) => scan.source);
  const format = useScan((scan) => scan.format);
  const selection = useScan((scan) => scan.selection);
  const result = answer?.result;
  const marks = useAnnotations(answer?.request.source, result?.findings, model, selection);
  const tints = useQueryTints(answer?.request.source, result?.format);
  const annotations = useMemo(
    () => (marks && tints ? { ...marks, tints: [...(marks.tints ?? []), ...tints] } : marks),
    [marks, tints],
  );

  const { project, instance, table, appProfile, keyEncoding } = result?.settings ?? {};
  const place = [project, instance, table].filter(Boolean).join(' / ') + (appProfile ? ` (${appProfile})` : '');
  return (
    <section className="panel grow" aria-label="Job">
      <div className="panel-head">
        <FormatSelect
          format={result?.format}
          chosen={format}
          isBlank={source.trim() === ''}
          onChange={(next) => changeView('the choice of format', 'scan', { format: next })}
        />
        {result?.choice && result.choice.names.length > 1 && (
          <Select
            label="Scan"
            value={result.choice.chosen}
            options={optionsOf(result.choice.names)}
            onChange={pickScan}
          />
        )}
        {keyEncoding && <span className="muted push nowrap">Keys: {keyEncoding}</span>}
      </div>
      <Editor
        label="Job text"
        input="source"
        slot={mainSlot('scan')}
        syntax={result?.format.syntax ?? 'sql'}
        placeholder="Paste a Flink SQL script, a Java, Python, Go or Node file, connector options, a log, an HBase or cbt command, a RowSet, or ranges such as [a, m)"
        annotations={annotations}
        onPoint={pointAtText}
        bookmarked={keepingChoice('job', answer?.request, result?.choice)}
      />
      {place && (
        <p className="panel-foot muted" title="Project / instance / table (app profile)">
          {place}
        </p>
      )}
    </section>
  );
}
