import type { ReactElement } from 'react';
import { FIELD_TYPES } from '../../chunks/keys/split-value.ts';
import { mainSlot } from '../../document/inputs.ts';
import type { PictureModel } from '../canvas/model.ts';
import { useAnnotations } from '../canvas/use-annotations.ts';
import { Editor } from '../editor/Editor.tsx';
import { pointAtText } from '../state/pointer.ts';
import { changeView, useChunks } from '../state/store.ts';
import { optionsOf, Select } from '../widgets/Choice.tsx';
import { FormatSelect } from '../widgets/FormatSelect.tsx';
import type { Answer } from '../worker/use-job.ts';
import { FRESH_VIEW } from './table-choice.ts';

export function LogPanel({
  answer,
  model,
}: {
  answer: Answer<'chunks'> | undefined;
  model: PictureModel | null;
}): ReactElement {
  const source = useChunks((chunks) => chunks.source);
  const format = useChunks((chunks) => chunks.format);
  const keyType = useChunks((chunks) => chunks.keyType);
  const selection = useChunks((chunks) => chunks.selection);
  const result = answer?.result;
  const annotations = useAnnotations(answer?.request.source, result?.findings, model, selection);
  const found =
    result && result.keyType.origin !== 'chosen'
      ? `${result.keyType.types[0]} (${result.keyType.origin})`
      : 'As in the text';
  return (
    <section className="panel grow" aria-label="Log">
      <div className="panel-head">
        <FormatSelect
          format={result?.format}
          chosen={format}
          isBlank={source.trim() === ''}
          onChange={(next) => changeView('the choice of format', 'chunks', { format: next })}
        />
        {result && result.hasLoggedTable && !result.isPredicted && (
          <label className="row push nowrap">
            Key type
            <Select
              label="Key type"
              value={keyType ?? ''}
              options={[{ value: '', label: found }, ...optionsOf(FIELD_TYPES)]}
              onChange={(next) =>
                changeView('the choice of key type', 'chunks', { keyType: next || null, ...FRESH_VIEW })
              }
            />
          </label>
        )}
      </div>
      <Editor
        label="Log text"
        input="source"
        slot={mainSlot('chunks')}
        syntax="code"
        placeholder="Drop or paste a Flink CDC job's logs, of up to 2 GiB each, or a CSV or JSON list of splitId, splitStart and splitEnd"
        annotations={annotations}
        onPoint={pointAtText}
      />
    </section>
  );
}
