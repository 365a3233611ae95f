import { keepLast } from '../../core/base/keep-last.ts';
import { analyseCells, type CellsRequest } from '../../decode/analyse.ts';
import { type CellDetail, cellDetail, type DetailRequest } from '../../decode/detail.ts';
import { ROW_EXPORTS, type RowExport } from '../../decode/export.ts';
import { type CellsResult, cellsResult } from '../../decode/result.ts';
import { chosenRows, type RowChoice } from '../../decode/row-choice.ts';
import { rowsOf } from '../../decode/rows.ts';
import { scriptWithin } from '../../scan/readers/script-within.ts';

/* Decode's work, with the analysis kept while the rows are only sorted, filtered or looked at. */

const tableFor = keepLast(
  (request: CellsRequest) => {
    const analysis = analyseCells(request, scriptWithin);
    return { analysis, rows: rowsOf(analysis) };
  },
  ({ text, source, ...rest }) => [text, source, JSON.stringify(rest)],
);

export interface CellsJob {
  readonly request: CellsRequest;
  readonly choice: RowChoice;
}

export function cellsJob({ request, choice }: CellsJob): CellsResult {
  const { analysis, rows } = tableFor(request);
  return cellsResult(analysis, rows, choice);
}

export function detailJob({ request, ...wanted }: DetailRequest & Pick<CellsJob, 'request'>): CellDetail {
  const { analysis, rows } = tableFor(request);
  return cellDetail(analysis, rows, wanted);
}

export function rowsExport({ request, choice, form }: CellsJob & { readonly form: RowExport }): string {
  const { analysis, rows } = tableFor(request);
  return ROW_EXPORTS[form](analysis, chosenRows(analysis, rows, choice));
}
