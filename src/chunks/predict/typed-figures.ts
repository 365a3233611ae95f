import { withoutFields } from '../../core/view/stored-view.ts';
import { isSameTable } from '../formats/change-event.ts';
import { COLUMN_FIGURES, type FigureTexts } from './figures.ts';

/* What the user has typed belongs to one table, and some of it to one column. */

export interface TypedFigures extends FigureTexts {
  /** The key's column when its type or its ends were typed. */
  readonly ofColumn?: string;
}

/** Stands for the table while no input names one. */
export const UNNAMED_TABLE = '(unnamed)';

/** What was typed before any table was known is not for a log's, unless it names that table. */
export function typedFor(
  all: Readonly<Record<string, TypedFigures>> | null | undefined,
  table: string,
  hasLog: boolean,
): TypedFigures {
  const early = all?.[UNNAMED_TABLE];
  const isOwn = early?.table && table !== '' ? isSameTable(early.table, table) : !hasLog || table === '';
  return { ...(isOwn && early), ...all?.[''], ...all?.[table] };
}

export function isSameColumn(one: string | undefined, other: string | undefined): boolean {
  return one === undefined || other === undefined || one.toLowerCase() === other.toLowerCase();
}

/** Without what is known only of `own`, when that is not the key's column. */
export function forColumn(
  texts: FigureTexts | undefined,
  own: string | undefined,
  column: string | undefined,
): FigureTexts {
  return isSameColumn(own, column) ? { ...texts } : withoutFields(texts ?? {}, [...COLUMN_FIGURES, 'column']);
}
