import { keepLast } from '../../core/base/keep-last.ts';
import { analyseDesign, type DesignAnalysis } from '../../design/analyse.ts';
import { listedKeys, presentRows, trialRows } from '../../design/keyed-rows.ts';
import type { DesignRequest } from '../../design/state.ts';

const keptKeys = keepLast(listedKeys, ({ keys, spelling, column, generator, layout, sources }) =>
  generator ? [JSON.stringify([generator, sources]), layout, null, 0] : [keys, spelling, column, 1],
);
const keptRows = keepLast(presentRows, (listed, { layout, order }) => [listed, layout, order]);
const keptTrial = keepLast(trialRows, (present, trial) => [present, trial]);

/** Design's analysis, with the slow steps kept while only points and queries change. */
export function keptAnalysis(request: DesignRequest, report?: (phase: string) => void): DesignAnalysis {
  return analyseDesign(request, { listedKeys: keptKeys, presentRows: keptRows, trialRows: keptTrial }, report);
}
