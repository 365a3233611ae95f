import type { ChunkAnalysis } from './analyse.ts';
import type { Cause } from './diagnosis/causes.ts';
import { type NextStep, nextStepOf } from './diagnosis/next-step.ts';
import { explanationOf } from './predict/explanation.ts';
import type { ReadFigures } from './predict/figures.ts';
import { type Offered, optionsOf, queriesOf, refusedOptions } from './predict/offers.ts';
import type { SourcedFigures } from './predict/sources.ts';

/** What the page shows of a prediction, without its chunks and keys. */
export interface PredictionResult {
  /** What counts for each figure, and what would if none were typed. */
  readonly given: SourcedFigures;
  readonly untyped: SourcedFigures;
  readonly problems: ReadFigures['problems'];
  readonly explanation: readonly string[];
  readonly options: readonly Offered[];
  readonly queries: readonly Offered[];
  readonly nextStep: NextStep | undefined;
  /** The bound that the diagnosis says to set to 1, where the prediction can show what that does. */
  readonly cure: Cause['bound'];
  /** A column that would be cut better. */
  readonly betterColumn: string | undefined;
  readonly syntax: 'sql' | 'yaml' | undefined;
  readonly keys: { readonly total: number; readonly isSample: boolean } | undefined;
}

export function predictionResult(analysis: ChunkAnalysis): PredictionResult {
  const { prediction, diagnoses, table, key, risks } = analysis;
  const { given, untyped, problems, figures, real, job } = prediction;
  const withoutSpans = (all: SourcedFigures): SourcedFigures =>
    Object.fromEntries(Object.entries(all).map(([name, { text, origin }]) => [name, { text, origin }]));
  const bound = diagnoses.find((each) => each.table === (table ?? ''))?.bound;
  const nextStep = nextStepOf(analysis);
  return {
    given: withoutSpans(given),
    untyped: withoutSpans(untyped),
    problems: { ...(figures && refusedOptions(figures)), ...problems },
    explanation: explanationOf(prediction, analysis.work.size > 0),
    options: optionsOf(prediction),
    queries: Object.values(key ? (queriesOf(prediction) ?? {}) : {}).filter(
      ({ title }) => title !== nextStep?.query?.title,
    ),
    nextStep,
    cure: bound && figures && figures[bound] !== 1 ? bound : undefined,
    betterColumn: risks.length > 0 ? key?.better : undefined,
    syntax: job?.syntax,
    keys: real && { total: real.keys.length, isSample: real.weight > 1 },
  };
}
