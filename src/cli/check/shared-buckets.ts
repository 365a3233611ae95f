import { dirname } from 'node:path';
import { groupBy } from '../../core/base/search.ts';
import { saltGap } from '../../scan/analysis/checks/parts.ts';
import { coverOf } from '../../scan/analysis/sets/cover.ts';
import { memberOf } from '../../scan/analysis/sets/members.ts';
import type { CheckedScan } from './remarks.ts';

/**
 * The scans that each lack some buckets of a salt, where together they lack none and read no key twice, as the pieces of a cut job do.
 * Only those of one table in one folder are taken together.
 */
export function scansSharingBuckets(scans: readonly CheckedScan[]): CheckedScan[] {
  const lacking = scans.filter(({ remarks, doubt }) => !doubt && remarks.some(({ code }) => code === 'salt-gap'));
  const sets = groupBy(lacking, ({ file, analysis }) =>
    JSON.stringify([dirname(file), analysis!.scan.settings?.table, analysis!.layout?.layout.text]),
  );
  return [...sets.values()]
    .filter((set) => {
      const { read, twice, doubts } = coverOf(
        undefined,
        set.map(({ file, analysis }) => memberOf(file, analysis!)),
      );
      return twice.length + doubts.length === 0 && saltGap({ ...set[0]!.analysis!, readBySet: read }).length === 0;
    })
    .flat();
}
