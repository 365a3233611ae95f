import type { FindingCode } from '../../../core/base/finding.ts';
import { WHOLE_TABLE } from '../../../core/ranges/range.ts';
import type { Job } from '../../analysis/job.ts';
import { looksAtKey } from '../../model/key-conditions.ts';
import { CAVEAT_LINES, writeRangeList } from '../../readers/range-list.ts';

const CAVEATS: Partial<Record<FindingCode, string>> = { ...CAVEAT_LINES, 'lost-bytes': CAVEAT_LINES.uncertain };

/** With the answer's doubts. */
export function asRangeList({ scan, written: given, configured, filter, read, rowFilters, condition }: Job): string {
  const written = given ? configured.map(({ range }) => range) : [WHOLE_TABLE];
  if (written.length === 0 || filter?.length === 0) throw new Error('A range list cannot be empty.');
  const caveats = [
    ...scan.diagnostics.flatMap(({ code }) => CAVEATS[code] ?? []),
    ...(rowFilters.length > 0 ? [CAVEAT_LINES[condition && looksAtKey(condition) ? 'filter' : 'cells']] : []),
  ].map((line) => `${line}\n`);
  const unions = filter && given ? [written, filter] : [filter ? read : written];
  return `${[...new Set(caveats)].join('')}${unions.map(writeRangeList).join('\nintersect\n')}\n`;
}
