import { analyseDesign, type DesignAnalysis } from '../../design/analyse.ts';
import { listedKeys, presentRows, trialRows } from '../../design/keyed-rows.ts';
import type { DesignRequest, StoredPart } from '../../design/state.ts';
import { keepLast } from './keep-last.ts';

/** The key builder's values change no answer. */
const withoutValues = (layout: readonly StoredPart[]): string =>
  JSON.stringify(layout, (field, value: unknown) => (field === 'value' ? undefined : value));

const keptKeys = keepLast(listedKeys, ({ keys, spelling, column, generator, layout }) =>
  generator ? [generator.count, generator.seed, withoutValues(layout), 0] : [keys, spelling, column, 1],
);
const keptRows = keepLast(presentRows, (listed, { layout, order }) => [listed, withoutValues(layout), order]);
const keptTrial = keepLast(trialRows, (present, trial) => [present, withoutValues(trial)]);

/** Design's analysis, with the slow steps kept while only points and queries change. */
export function keptAnalysis(request: DesignRequest, report?: (phase: string) => void): DesignAnalysis {
  return analyseDesign(request, { listedKeys: keptKeys, presentRows: keptRows, trialRows: keptTrial }, report);
}
