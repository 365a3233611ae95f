import type { Span } from '../../core/base/finding.ts';

/* What the splitter logs about how it cuts a table. */

/** All as written. */
export interface SplitterFigures {
  readonly factor?: string;
  readonly min?: string;
  readonly max?: string;
  readonly rows?: string;
  readonly lowerBound?: string;
  readonly upperBound?: string;
  /** Absent for an even split by an older release, which logs only the step. */
  readonly chunkSize?: string;
  readonly step?: string;
  readonly method?: 'even' | 'uneven';
  readonly chunks?: string;
  /** Where one chunk of an uneven split starts. */
  readonly start?: string;
}

/** Its span is its first line. */
export interface Splitter extends Omit<SplitterFigures, 'start'>, Span {
  /** Of the chunks of an uneven split, each once and in order. The first of all is `null`. */
  readonly starts: Set<string>;
}

const NUMBER = String.raw`-?\d+(?:\.\d+)?(?:E[+-]?\d+)?`;
const LINES: readonly (readonly [pattern: RegExp, method?: SplitterFigures['method']])[] = [
  [
    new RegExp(
      String.raw`^The distribution factor of table (?<table>.+?) is (?<factor>${NUMBER}) according to the min split key (?<min>${NUMBER}), max split key (?<max>${NUMBER}) and approximate row count (?<rows>\d+)`,
    ),
  ],
  [
    new RegExp(
      String.raw`^The actual distribution factor for table (?<table>.+?) is (?<factor>${NUMBER}), the lower bound of evenly distribution factor is (?<lowerBound>${NUMBER}), the upper bound of evenly distribution factor is (?<upperBound>${NUMBER})`,
    ),
  ],
  [
    /^Use evenly-sized chunk optimization for table (?<table>.+?), the approximate row count is (?<rows>\d+), the chunk size is (?:(?<chunkSize>\d+), the dynamic chunk size is )?(?<step>\d+)(?!\d|, the)/,
    'even',
  ],
  [
    /^Use unevenly-sized chunks for table (?<table>.+?), the chunk size is (?<chunkSize>\d+)(?: from (?<start>.*))?/,
    'uneven',
  ],
  [/^Split table (?<table>.+?) into (?<chunks>\d{1,15}) chunks/],
];

export type SplitterLine = Readonly<{ kind: 'splitter'; table: string; figures: SplitterFigures; text: string }>;

export function splitterLineIn(piece: string): SplitterLine | undefined {
  for (const [pattern, method] of LINES) {
    const match = pattern.exec(piece);
    if (!match) continue;
    const { table, ...figures } = match.groups!;
    return { kind: 'splitter', table: table!, figures: method ? { ...figures, method } : figures, text: match[0] };
  }
  return undefined;
}

/** A table that is cut anew, as after a restart, keeps only its last cutting. */
export function withSplitterLine(
  known: Splitter | undefined,
  { start, ...figures }: SplitterFigures,
  span: Span,
): Splitter {
  const isOtherCutting = (['min', 'max', 'rows', 'chunkSize', 'method'] as const).some(
    (name) => figures[name] !== undefined && known?.[name] !== undefined && figures[name] !== known[name],
  );
  const base: Splitter = known && !isOtherCutting ? known : { from: span.from, to: span.to, starts: new Set() };
  if (start !== undefined) base.starts.add(start);
  return { ...base, ...figures };
}
