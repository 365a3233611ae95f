import { chunkReport, type ChunkReport } from '../chunks/report.ts';
import { chunksView } from '../chunks/view.ts';
import { attempt, syntaxError, type Diagnostic } from '../core/base/finding.ts';
import { LIMITS } from '../core/base/limits.ts';
import { checkedText, normaliseText } from '../core/base/lines.ts';
import { whenLoaded } from '../core/base/on-demand.ts';
import { quote } from '../core/base/words.ts';
import { failedAnalysis } from '../scan/analysis/analyse.ts';
import { scanReport, type ScanReport } from '../scan/explain/report.ts';
import { scanView } from '../scan/view.ts';
import { mayBeSieved, sievedLog } from './file-intake.ts';
import { findPlanFile } from './plan-file.ts';
import { documentOf, type ProgramRequest } from './request.ts';
import { FORMAT_NAMES } from './views.ts';

export interface ExplainRequest {
  readonly source: string;
  readonly samples?: string;
  /** In the escaped spelling for a scan, and as plain values for chunks. */
  readonly keys?: readonly string[];
  /** Detected when absent. */
  readonly format?: string;
  readonly table?: string;
  /** What the text leaves open, by name, in the escaped spelling. */
  readonly values?: Readonly<Record<string, string>>;
  /** A layout's line, or a row key schema. */
  readonly layout?: string;
}

/** What the page shows, as plain JSON. Bad input gives findings, never an exception. */
export function explain(request: ExplainRequest): Promise<ScanReport | ChunkReport> {
  return whenLoaded(() => reportOf(request));
}

function reportOf(request: ExplainRequest): ScanReport | ChunkReport {
  const errors: Diagnostic[] = [];
  const document = attempt(errors, () => documentOf(checked(request), ['scan', 'chunks']));
  if (!document) return scanReport(failedAnalysis(errors[0]!));
  return document.tab === 'chunks' ? chunkReport(chunksView.analyse(document)) : scanReport(scanView.analyse(document));
}

/** A program in plain JavaScript may pass anything, and may say "none" with null. */
function checked({ source, samples, keys, format, table, values, layout }: ExplainRequest): ProgramRequest {
  if (typeof source !== 'string') checkedText(source);
  if (typeof format === 'string' && !FORMAT_NAMES.includes(format))
    throw syntaxError(`There is no format named ${quote(format)}`, undefined, `They are ${FORMAT_NAMES.join(', ')}.`);
  const rest = {
    samples: samples ?? undefined,
    keys: keys ?? [],
    layout: checkedText(layout ?? ''),
    format: format ?? undefined,
    table: table ?? undefined,
    values: Object.fromEntries(
      Object.entries(values ?? {}).flatMap(([name, value]: [string, unknown]) =>
        value === null || value === undefined ? [] : [[name, String(value as string)]],
      ),
    ),
  };
  return { ...rest, ...sievedIfLarge(source, mayBeSieved(rest.format)) };
}

/** A log may be larger than other text, as long as its useful lines are not. */
function sievedIfLarge(text: string, mayBeLog: boolean): Pick<ProgramRequest, 'source' | 'origin'> {
  if (!mayBeLog || text.length <= LIMITS.textBytes || findPlanFile(text) !== undefined)
    return { source: normaliseText(text) };
  const { text: source, sourceLines } = sievedLog(text);
  return { source, origin: { kind: 'file', label: '', lines: sourceLines! } };
}
