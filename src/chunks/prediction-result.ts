import type { ChunkAnalysis } from './analyse.ts';
import { explanationOf } from './predict/explanation.ts';
import type { ReadFigures } from './predict/figures.ts';
import { cureOf, optionsOf, queriesOf, refusedOptions, type Offered, type OfferedQuery } from './predict/offers.ts';
import type { SourcedFigures } from './predict/sources.ts';

/** What the page shows of a prediction, without its chunks and keys. */
export interface PredictionResult {
  readonly untyped: SourcedFigures;
  readonly problems: ReadFigures['problems'];
  readonly explanation: readonly string[];
  readonly options: readonly Offered[];
  readonly queries: readonly OfferedQuery[];
  readonly cure: ReturnType<typeof cureOf>;
  readonly syntax: 'sql' | 'yaml' | undefined;
  readonly keys: { readonly total: number; readonly isSample: boolean } | undefined;
}

export function predictionResult(analysis: ChunkAnalysis): PredictionResult {
  const { prediction } = analysis;
  const { untyped, problems, figures, real, job } = prediction;
  return {
    untyped: Object.fromEntries(Object.entries(untyped).map(([name, { text, origin }]) => [name, { text, origin }])),
    problems: { ...(figures && refusedOptions(figures)), ...problems },
    explanation: explanationOf(prediction, analysis.work.size > 0),
    options: optionsOf(prediction),
    queries: queriesOf(analysis),
    cure: cureOf(analysis),
    syntax: job?.syntax,
    keys: real && { total: real.keys.length, isSample: real.weight > 1 },
  };
}
