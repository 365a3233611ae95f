import { uncertain, type Diagnostic, type InputName } from '../../core/base/finding.ts';
import { quote } from '../../core/base/words.ts';
import type { JobTable } from '../formats/cdc-job.ts';
import type { KeyColumn } from '../formats/key-column.ts';
import type { TableFigures } from '../formats/query-result.ts';
import { compareValues } from '../keys/split-value.ts';
import { valuesBetween, type Figures } from './cutting.ts';
import { FIGURE_LABELS, type FigureName, type ReadFigures } from './figures.ts';
import type { RealKeys } from './rows.ts';
import type { Origin, SourcedFigure, SourcedFigures } from './sources.ts';
import { isSameColumn } from './typed-figures.ts';

/* What is wrong with a prediction's inputs, or does not fit together. */

const INPUTS: Partial<Record<Origin, InputName>> = {
  result: 'result',
  job: 'job',
  log: 'source',
  keys: 'column',
  definition: 'definition',
  query: 'query',
};

export function problemsOf({ problems }: ReadFigures, given: SourcedFigures): Diagnostic[] {
  return (Object.entries(problems) as [FigureName, string][]).map(([name, problem]) => {
    const { origin, span } = given[name]!;
    return {
      code: 'syntax',
      title: `${FIGURE_LABELS[name]}: ${problem}`,
      detail: '',
      input: INPUTS[origin] ?? 'figures',
      span,
    };
  });
}

export function strayKeys(
  sorted: KeyColumn['sorted'],
  figures: Figures | undefined,
  isComparable: boolean,
): Diagnostic[] {
  if (!sorted || !figures?.extent) return [];
  const { keys, order } = sorted;
  const { min, max } = figures.extent;
  const stray = [keys[0]!, keys.at(-1)!].find(
    (key) => !isComparable || compareValues(key, min, order) < 0 || compareValues(key, max, order) > 0,
  );
  if (!stray) return [];
  const title = `The pasted key ${quote(stray.text)} is not between the minimum and the maximum`;
  const why = 'The keys may be of another table, or newer than the figures.';
  return [{ ...uncertain(title, why, 'take the keys and the figures at one time'), input: 'column' }];
}

export function noSnapshot(job: JobTable | undefined): Diagnostic[] {
  const setting = job?.withoutSnapshot;
  if (!setting) return [];
  const why = `With ${quote(setting.name)} set to ${quote(setting.value)}, the table is not cut at all. This is how it would be.`;
  return [
    {
      ...uncertain('The job takes no snapshot', why, 'remove that option, but only if you want a snapshot', setting),
      input: 'job',
    },
  ];
}

/** A random sample of a tenth or less seldom holds the very first or last key, and one from LIMIT always does. */
export function isOneEndOf(figures: Figures, { keys, weight }: RealKeys): boolean {
  const [min, max] = [keys[0]!, keys.at(-1)!];
  const hasFirst = compareValues(min, figures.extent!.min) === 0;
  const hasLast = compareValues(max, figures.extent!.max) === 0;
  const own = valuesBetween({ ...figures, extent: { min, max } });
  const all = valuesBetween(figures);
  const isNarrow = own === undefined || 2n * own < all!;
  const isMinCommon = compareValues(min, keys[keys.length >> 2]!) === 0;
  return weight >= 10 && hasFirst !== hasLast && isNarrow && !isMinCommon;
}

export const ONE_END: Diagnostic = {
  ...uncertain(
    'The pasted keys are not used',
    'They are from one end of the table, as LIMIT gives them, and say nothing about the rest.',
    'paste the result of the query for real keys, or choose “A sample” if they are a random one',
  ),
  input: 'column',
};

export const NEVER_ANALYSED: Diagnostic = uncertain(
  'Postgres has no estimate of the table’s rows',
  'It was never analysed, so the splitter cuts it unevenly, into a number of chunks that is not known.',
  'run “ANALYZE”, and the query again',
);

export function otherColumn(result: TableFigures | undefined, used: SourcedFigure | undefined): Diagnostic[] {
  if (isSameColumn(result?.texts.column, used?.text)) return [];
  const title = `The table is cut on ${quote(used!.text)}, but the result is for ${quote(result!.texts.column!)}`;
  return [
    {
      code: 'skipped-lines',
      title,
      detail: 'Its minimum and maximum are not used. Get those of the key’s column.',
      span: result,
      input: 'result',
    },
  ];
}

export const EVEN_DESPITE_QUERY: Diagnostic = {
  ...uncertain(
    'These figures give an even split, but the splitter’s query shows an uneven one',
    'The database’s estimate of the rows may be far off, or the job may have other bounds.',
    'paste the job, and the result of the query for the figures',
  ),
  input: 'query',
};
