import { whenLoaded } from '../core/base/on-demand.ts';
import { analyseCells } from '../decode/analyse.ts';
import { type CellReport, cellReport } from '../decode/report.ts';
import { scriptWithin } from '../scan/readers/script-within.ts';

interface DecodeRequest {
  readonly text: string;
  /** A DDL that gives the types. */
  readonly source?: string;
  /** A layout's line, or a row key schema. */
  readonly layout?: string;
}

/** Decodes pasted rows. Bad input gives findings, never an exception. */
export function decodeCells({ text, source, layout }: DecodeRequest): Promise<CellReport> {
  return whenLoaded(() => cellReport(analyseCells({ text, source, layout }, scriptWithin)));
}
