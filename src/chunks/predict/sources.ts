import { attempt, type Diagnostic, type Span } from '../../core/base/finding.ts';
import { checkedText } from '../../core/base/lines.ts';
import { list, quote } from '../../core/base/words.ts';
import { isNameOf, readCdcJob, type CdcJob, type JobTable } from '../formats/cdc-job.ts';
import { readQueryResult, type TableFigures } from '../formats/query-result.ts';
import type { Splitter } from '../formats/splitter-lines.ts';
import type { ChunksRequest } from '../table-chunks.ts';
import type { FigureName, FigureTexts } from './figures.ts';

/* Where each figure of a prediction comes from. */

export type Origin = 'typed' | 'result' | 'job' | 'log' | 'keys' | 'default' | 'assumed';

export interface SourcedFigure {
  readonly text: string;
  readonly origin: Origin;
  readonly span?: Span;
}

export type SourcedFigures = Partial<Record<FigureName, SourcedFigure>>;

/** The job and the query's result, as they are read. */
export interface FigureSources {
  readonly job: CdcJob | undefined;
  readonly results: readonly TableFigures[];
  readonly diagnostics: readonly Diagnostic[];
}

export function readSources({ job = '', result = '' }: ChunksRequest): FigureSources {
  const diagnostics: Diagnostic[] = [];
  return {
    job: job.trim() === '' ? undefined : attempt(diagnostics, () => readCdcJob(checkedText(job)), 'job'),
    results:
      result.trim() === ''
        ? []
        : (attempt(diagnostics, () => readQueryResult(checkedText(result), diagnostics), 'result') ?? []),
    diagnostics,
  };
}

/** For a plan without a log. A result names its table exactly, where a job may have a pattern. */
export function tablesNamedBy({ job, results }: FigureSources): string[] {
  const exact = results.flatMap(({ texts }) => texts.table ?? []);
  const ofJob = (job?.tables ?? []).flatMap(({ name }) =>
    name === null || exact.some((table) => isNameOf(name, table)) ? [] : name,
  );
  return [...new Set([...exact, ...ofJob])];
}

export function jobTableOf({ job }: FigureSources, table: string): JobTable | undefined {
  const tables = job?.tables ?? [];
  return tables.find(({ name }) => name === table) ?? tables.find(({ name }) => name === null || isNameOf(name, table));
}

export function resultOf({ results }: FigureSources, table: string): TableFigures | undefined {
  return results.findLast(
    ({ texts }) =>
      texts.table === undefined ||
      texts.table === table ||
      `.${table}`.endsWith(`.${texts.table}`) ||
      texts.table.endsWith(`.${table}`),
  );
}

/** Says so where a whole input is for other tables. */
export function unusedSources(sources: FigureSources, tables: readonly string[]): Diagnostic[] {
  const note = (input: 'job' | 'result', names: readonly (string | null | undefined)[]): Diagnostic => ({
    code: 'skipped-lines',
    input,
    title: `The ${input} is not used`,
    detail: `It is for ${list(names.map((name) => quote(name ?? '')))}, which the log does not have.`,
  });
  const { job, results } = sources;
  const jobNames = job?.tables.map(({ name }) => name);
  const resultNames = results.map(({ texts }) => texts.table);
  const notes: Diagnostic[] = [];
  if (jobNames && !tables.some((table) => jobTableOf(sources, table))) notes.push(note('job', jobNames));
  if (results.length > 0 && !tables.some((table) => resultOf(sources, table))) notes.push(note('result', resultNames));
  return notes;
}

export function isOlderRelease(splitter: Splitter | undefined): boolean {
  return splitter?.method === 'even' && splitter.chunkSize === undefined;
}

/** An older release logs only the step, which is the factor times the chunk size. */
export function loggedFigures(splitter: Splitter | undefined): FigureTexts {
  const { min, max, rows, lowerBound, upperBound, step, factor } = splitter ?? {};
  const implied = Math.ceil(Number(step) / Number(factor) - 1e-6);
  const chunkSize = splitter?.chunkSize ?? (implied >= 1 && implied < Infinity ? String(implied) : undefined);
  return { min, max, rows, chunkSize, lowerBound, upperBound };
}

export function sourced(
  origin: Origin,
  texts: FigureTexts | undefined,
  spanOf?: (name: FigureName) => Span | undefined,
): SourcedFigures {
  const given = Object.entries(texts ?? {}).filter(([, text]) => text !== undefined && text.trim() !== '');
  return Object.fromEntries(given.map(([name, text]) => [name, { text, origin, span: spanOf?.(name as FigureName) }]));
}

export function textsOf(figures: SourcedFigures): FigureTexts {
  return Object.fromEntries(Object.entries(figures).map(([name, { text }]) => [name, text]));
}
