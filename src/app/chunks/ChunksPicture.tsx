import { useState, type ReactElement } from 'react';
import { selectOfChunk } from '../../chunks/keys/queries.ts';
import { parseSplitKey, withoutTypedWrapping, type FieldType } from '../../chunks/keys/split-value.ts';
import { idOfSplitKey, type ChunkStops } from '../../chunks/picture/stops.ts';
import type { ChunksResult } from '../../chunks/result.ts';
import { STORED_CHUNKS } from '../../chunks/state.ts';
import { exampleLeftovers } from '../../core/view/stored-view.ts';
import { barAt, type BarRef } from '../../picture/diagram.ts';
import { BarSummary } from '../canvas/BarSummary.tsx';
import { PictureCard } from '../canvas/PictureCard.tsx';
import type { PictureModel } from '../canvas/model.ts';
import { pictureItems } from '../canvas/picture-items.ts';
import { copy } from '../shell/files.ts';
import { notifyProblem } from '../state/notices.ts';
import { setViewState, useChunks } from '../state/store.ts';
import { LabelledSelect, namedOptions, Select } from '../widgets/Choice.tsx';
import { ForeignNotes } from '../widgets/ForeignNotes.tsx';
import { LinkButton } from '../widgets/LinkButton.tsx';
import { Menu } from '../widgets/Menu.tsx';
import type { JobProgress } from '../worker/use-job.ts';
import { NextStep } from './NextStep.tsx';
import { chooseTable } from './table-choice.ts';

export interface ChunksModel extends PictureModel {
  readonly stops: ChunkStops;
}

interface Props {
  readonly result: ChunksResult | undefined;
  readonly isBlank: boolean;
  readonly job: JobProgress;
  readonly model: ChunksModel | null;
  readonly onFigures: () => void;
}

const SCALE_NOTES = { edges: 'Widths show order, not size', value: 'Widths show distance in value' } as const;

export function ChunksPicture({ result, isBlank, job, model, onFigures }: Props): ReactElement {
  const chunks = useChunks((state) => state);
  const hasValues = Boolean(model?.diagram.weights);
  const scale = hasValues ? chunks.scale : 'edges';
  const scaleNote = SCALE_NOTES[scale];
  const copySelect = (selected: BarRef): void => {
    const { from, to, ends } = barAt(model!.diagram, selected)!;
    const place = { table: result?.table ?? '', column: null, database: 'mysql' as const, ...result?.keyType };
    copy(selectOfChunk(place, model!.stops.bounds(from, to, ends)), "the chunk's SELECT");
  };
  return (
    <PictureCard
      verdict={result?.verdict}
      job={job}
      model={model}
      isStale={!isBlank && result?.diagram === null}
      view={chunks}
      findings={result?.findings ?? []}
      scaleControl={
        hasValues ? (
          <Select
            label="Scale"
            value={scale}
            onChange={(next) => setViewState('chunks', { scale: next })}
            options={namedOptions({ edges: 'Widths: order only', value: 'Widths: value' })}
          />
        ) : (
          scaleNote
        )
      }
      tools={result && model && <Menu label="Export" items={pictureItems(model, result, scaleNote)} />}
      search={(jump) => <ValueSearch types={result?.keyType.types ?? []} jump={jump} />}
      under={(selected) =>
        selected && (
          <div className="selection">
            <BarSummary model={model!} bar={selected}>
              {result?.diagram && <LinkButton onClick={() => copySelect(selected)}>Copy its SELECT</LinkButton>}
            </BarSummary>
          </div>
        )
      }
      placeholder={isBlank && <p>Or open one of the Examples.</p>}
    >
      {result && result.tables.length > 1 && (
        <div className="table-choice">
          <LabelledSelect
            label="Table"
            value={result.table ?? '\0'}
            options={[
              ...(result.table === null ? [{ value: '\0', label: 'Choose…' }] : []),
              ...result.tables.map((value) => ({ value, label: value || '(unnamed)' })),
            ]}
            onChange={chooseTable}
          />
        </div>
      )}
      {result && <NextStep result={result} onFigures={onFigures} />}
      <ForeignNotes view="chunks" notes={exampleLeftovers(STORED_CHUNKS, chunks)} />
    </PictureCard>
  );
}

function ValueSearch({ types, jump }: { types: readonly FieldType[]; jump: (stopId: string) => void }): ReactElement {
  const [text, setText] = useState('');
  return (
    <form
      className="row"
      onSubmit={(event) => {
        event.preventDefault();
        try {
          jump(idOfSplitKey(parseSplitKey(types, withoutTypedWrapping(text))));
        } catch (error) {
          notifyProblem('search', error);
        }
      }}
    >
      <input
        className="mono grow"
        aria-label="Find a key"
        data-unsubmitted=""
        placeholder="Find a key"
        value={text}
        onChange={(event) => setText(event.target.value)}
      />
      <button>Find</button>
    </form>
  );
}
