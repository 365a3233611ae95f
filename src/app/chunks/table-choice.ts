import { withFields } from '../../document/inputs.ts';
import type { PlanDocument } from '../../document/schema.ts';
import { change, useStore } from '../state/store.ts';

export const FRESH_VIEW = { viewport: null, selection: null };
const NO_CHOICES = { keyType: null, eventColumn: null, eventUnit: null, ...FRESH_VIEW };

let shown: { readonly table: string | null; readonly column: string | null; readonly generation: number } | undefined;

export function noteShownTable(table: string | null, column: string | null): void {
  shown = { table, column, generation: useStore.getState().generation };
}

/** Before another column may become the chunk key: the real keys stay with this one. */
export function sampledColumnIn({ chunks }: PlanDocument): string | null {
  const isOfShown =
    shown?.generation === useStore.getState().generation && (chunks.columnOf ?? shown.table) === shown.table;
  return chunks.column.trim() === '' ? null : (chunks.sampledColumn ?? (isOfShown ? shown!.column : null));
}

/** Before another table may come on show: the inputs that name no table stay with this one. */
export function withOwnersFixed(document: PlanDocument): PlanDocument {
  const table = shown?.generation === useStore.getState().generation ? shown.table : null;
  if (!table) return document;
  const { column, columnOf, result, resultOf, figures } = document.chunks;
  const { '': unowned, ...owned } = figures ?? {};
  return withFields(document, 'chunks', {
    columnOf: column.trim() === '' ? null : (columnOf ?? table),
    sampledColumn: sampledColumnIn(document),
    resultOf: result.trim() === '' ? null : (resultOf ?? table),
    figures: unowned ? { ...owned, [table]: { ...unowned, ...owned[table] } } : figures,
  });
}

export function chooseTable(table: string): void {
  change('the choice of table', (document) =>
    withFields(withOwnersFixed(document), 'chunks', { table, ...NO_CHOICES }),
  );
}
