import { useMemo, useState, type ReactElement } from 'react';
import { isFatal } from '../../core/base/finding.ts';
import { textAt } from '../../core/base/packed.ts';
import { count, quote } from '../../core/base/words.ts';
import { formatKey, readableKey } from '../../core/keys/escaped.ts';
import type { Key } from '../../core/keys/key.ts';
import type { InputOrigin } from '../../core/view/fields.ts';
import { SAMPLES as SAMPLE_MARKS } from '../../picture/diagram.ts';
import { END_ID } from '../../picture/viewport.ts';
import { bringIntoView, mark, type PictureModel } from '../canvas/model.ts';
import { Editor } from '../editor/Editor.tsx';
import { PartChips } from '../layout/PartChips.tsx';
import { useShownParts } from '../layout/use-parts.ts';
import { lazyPart } from '../loading/lazy-part.tsx';
import { pinKey, SAMPLES } from '../state/actions.ts';
import { usePointer } from '../state/pointer.ts';
import { useScan } from '../state/store.ts';
import type { GridColumn } from '../widgets/Grid.tsx';
import { Prose } from '../widgets/Prose.tsx';
import type { Answer } from '../worker/use-job.ts';

const Grid = lazyPart(async () => ({ default: (await import('../widgets/Grid.tsx')).Grid }), {
  placeholder: () => <div className="grow" />,
});

export function SamplesPanel({
  answer,
  model,
}: {
  answer: Answer<'scan'> | undefined;
  model: PictureModel | null;
}): ReactElement {
  const text = useScan((scan) => scan.samples);
  const origin = useScan((scan) => scan.origins['samples']);
  const [wantsEditor, setWantsEditor] = useState(false);
  const [activeRow, setActiveRow] = useState(-1);
  const isRevealed = usePointer((state) => state.reveal?.input === 'samples');
  if (isRevealed && !wantsEditor) setWantsEditor(true);
  const annotations = useMemo(
    () => answer && { text: answer.request.samples ?? '', findings: answer.result.findings },
    [answer],
  );

  const reader = useShownParts();
  const samples = answer?.result.samples;
  const rowCount = samples?.keys.ends.length ?? 0;
  const mustEdit =
    text === '' ||
    (answer !== undefined &&
      (rowCount === 0 || answer.result.findings.some((each) => each.input === 'samples' && isFatal(each))));
  const keyAt = (row: number): Key => textAt(samples!.keys, row) as Key;
  const hasEndOfTable = rowCount > 0 && keyAt(rowCount - 1) === '';
  const columns: GridColumn[] = [
    {
      title: 'Key',
      width: 'minmax(0, 1fr)',
      className: 'mono',
      cell(row) {
        const parts = reader?.partsOf(keyAt(row), true);
        return parts ? <PartChips parts={parts} /> : readableKey(keyAt(row)) || 'end of table';
      },
    },
    { title: 'Offset', width: '84px', className: 'mono right muted', cell: (row) => textAt(samples!.offsets, row) },
  ];
  const show = (row: number): void => {
    setActiveRow(row);
    if (!model) return;
    const stop = model.stops.locate(formatKey(keyAt(row)) || END_ID);
    bringIntoView(model, Math.floor(stop), Math.ceil(stop));
    if (Number.isInteger(stop)) mark(model, { lane: SAMPLE_MARKS, from: stop, to: stop });
  };

  return (
    <section className={`panel samples ${wantsEditor || mustEdit ? 'editing' : ''}`} aria-label="Sampled row keys">
      <div className="panel-head">
        <h2>Sampled row keys</h2>
        <span className="muted grow clipped">
          {rowCount > 0 && count(hasEndOfTable ? rowCount - 1 : rowCount, 'key')}
        </span>
        {!mustEdit && (
          <button className="link" onClick={() => setWantsEditor(!wantsEditor)}>
            {wantsEditor ? 'Done' : 'Edit'}
          </button>
        )}
      </div>
      {wantsEditor || mustEdit ? (
        <Editor
          label="Samples text"
          input="samples"
          slot={SAMPLES}
          onEdit={() => setWantsEditor(true)}
          syntax="keys"
          placeholder={'Optional: CSV, SampleRowKeys or list_regions,\nor a key and its offset on each line: g,800'}
          annotations={annotations}
        />
      ) : (
        <Grid
          label="Samples"
          columns={columns}
          rowCount={rowCount}
          activeRow={activeRow < rowCount ? activeRow : -1}
          onActivate={show}
          onOpen={(row) => keyAt(row) !== '' && pinKey(keyAt(row))}
          hidesHeader
        />
      )}
      {rowCount > 0 && (
        <p className="panel-foot muted">
          <Prose text={footnote(origin, samples!.label)} />
        </p>
      )}
    </section>
  );
}

function footnote(origin: InputOrigin | undefined, label: string): string {
  const edited = origin?.isEdited ? ', then edited' : '';
  if (origin?.kind === 'live') return origin.label + edited;
  if (origin?.kind === 'example') return `From the example${edited}. Read as ${label}`;
  return origin ? `From ${quote(origin.label)}${edited}. Read as ${label}` : `Read as ${label}`;
}
