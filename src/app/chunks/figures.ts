import { COLUMN_FIGURES, type FigureTexts } from '../../chunks/predict/figures.ts';
import type { Origin } from '../../chunks/predict/sources.ts';
import { forColumn, typedFor, UNNAMED_TABLE } from '../../chunks/predict/typed-figures.ts';
import type { ChunksResult } from '../../chunks/result.ts';
import type { ChunksState } from '../../chunks/state.ts';
import { withoutFields } from '../../core/view/stored-view.ts';
import { changeView, currentDocument } from '../state/store.ts';
import { sampledColumnIn } from './table-choice.ts';

type AllTyped = NonNullable<ChunksState['figures']>;

/** Which table and column the figures on show are of. */
function ownerOf(result: ChunksResult | undefined): { table: string; column: string | undefined } {
  return { table: result?.tables.length ? (result.table ?? '') : '', column: result?.prediction.given.column?.text };
}

/** What is typed for the table on show, and for its key's column. */
export function typedOnShow(all: AllTyped | null, result: ChunksResult | undefined): FigureTexts {
  const { table, column } = ownerOf(result);
  const { ofColumn, ...texts } = typedFor(all, table, result?.hasLoggedTable ?? false);
  return {
    ...forColumn(texts, ofColumn, texts.column ?? result?.prediction.untyped.column?.text ?? column),
    column: texts.column,
  };
}

/** All that counts for the table is then kept under its own name. */
export function setFigures(label: string, result: ChunksResult | undefined, texts: FigureTexts, run?: string): void {
  const all = currentDocument().chunks.figures ?? {};
  const { table, column } = ownerOf(result);
  const hasLog = result?.hasLoggedTable ?? false;
  const isOfColumn = COLUMN_FIGURES.some((name) => texts[name]);
  const kept = isOfColumn ? { ...typedOnShow(all, result), ofColumn: column } : typedFor(all, table, hasLog);
  const isEarlyOwn = Object.keys(typedFor({ [UNNAMED_TABLE]: all[UNNAMED_TABLE] ?? {} }, table, hasLog)).length > 0;
  const own = Object.entries({ ...kept, ...texts }).filter((entry): entry is [string, string] => Boolean(entry[1]));
  const others = Object.entries(all).filter(
    ([name]) => name !== '' && name !== table && !(name === UNNAMED_TABLE && (isEarlyOwn || table === '')),
  );
  const isEmpty = own.every(([name]) => name === 'ofColumn');
  const next = [...others, ...(isEmpty ? [] : [[table || UNNAMED_TABLE, Object.fromEntries(own)] as const])];
  changeView(
    label,
    'chunks',
    { figures: next.length > 0 ? Object.fromEntries(next) : null, sampledColumn: sampledColumnIn(currentDocument()) },
    { run },
  );
}

/** The name of figures that were typed for no table of the plan. */
export function strayFigures(all: AllTyped | null, result: ChunksResult): string | undefined {
  const isUnused = Object.values(typedOnShow(all, result)).every((text) => !text);
  return isUnused
    ? Object.keys(all ?? {}).find(
        (name) => name !== '' && !result.tables.includes(name) && name !== (ownerOf(result).table || UNNAMED_TABLE),
      )
    : undefined;
}

export function adoptFigures(from: string, result: ChunksResult): void {
  const { [from]: own, ...others } = currentDocument().chunks.figures!;
  changeView('using the figures', 'chunks', {
    figures: { ...others, [ownerOf(result).table || UNNAMED_TABLE]: withoutFields(own!, ['table']) },
  });
}

export const ORIGINS: Readonly<Record<Origin, string>> = {
  typed: 'typed',
  result: 'from the result',
  job: 'from the job',
  log: 'from the log',
  definition: 'from the definition',
  query: 'from the query',
  keys: 'from the keys',
  default: 'default',
  assumed: 'assumed',
};
