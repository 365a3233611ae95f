import { useMemo, type ReactElement } from 'react';
import { Editor } from '../editor/Editor.tsx';
import { useQueryTints } from '../layout/use-parts.ts';
import { changeView, useScan } from '../state/store.ts';
import { optionsOf, Select } from '../widgets/Choice.tsx';
import { FormatSelect } from '../widgets/FormatSelect.tsx';
import { LinkButton } from '../widgets/LinkButton.tsx';
import type { Answer } from '../worker/use-job.ts';
import { BASELINE, stopComparing } from './baseline.ts';
import { keepingChoice } from './pick-scan.ts';

export default function BaselinePanel({ answer }: { answer: Answer<'scan'> | undefined }): ReactElement {
  const baseline = useScan((scan) => scan.baseline ?? '');
  const format = useScan((scan) => scan.baselineFormat);
  const isWhole = useScan((scan) => scan.isSet);
  const result = answer?.result.baseline;

  const tints = useQueryTints(answer?.request.baseline?.source, result?.format);
  const annotations = useMemo(
    () =>
      result
        ? {
            text: answer.request.baseline?.source ?? '',
            tints,
            findings: result.findings.map((finding) => ({ ...finding, input: 'text' as const })),
          }
        : undefined,
    [answer, result, tints],
  );
  return (
    <section className="panel baseline" aria-label="Baseline">
      <div className="panel-head">
        <h2 className="nowrap">{isWhole ? 'Target' : 'Baseline'}</h2>
        <FormatSelect
          format={result?.format}
          chosen={format}
          isBlank={baseline.trim() === ''}
          onChange={(baselineFormat) => changeView('the choice of format', 'scan', { baselineFormat })}
        />
        {result?.choice && result.choice.names.some((name) => name !== result.choice?.chosen) && (
          <Select
            label="Baseline scan"
            value={result.choice.chosen}
            options={optionsOf(result.choice.names)}
            onChange={(baselineTable) =>
              changeView('the choice of scan', 'scan', { baselineTable, baselineLine: null, baselineCommand: null })
            }
          />
        )}
        {isWhole && (
          <LinkButton className="push" aria-label="Remove the whole" onClick={stopComparing}>
            Remove
          </LinkButton>
        )}
      </div>
      <Editor
        label="Baseline text"
        input="text"
        slot={BASELINE}
        syntax={result?.format.syntax ?? 'sql'}
        placeholder={`${isWhole ? 'What the jobs should read together,' : 'The plan before'} in any format, or a query by parts`}
        annotations={annotations}
        bookmarked={keepingChoice('baseline', answer?.request.baseline, result?.choice)}
      />
    </section>
  );
}
