import { dirname } from 'node:path';
import { groupBy } from '../../core/base/search.ts';
import { count } from '../../core/base/words.ts';
import { parseEscaped } from '../../core/keys/escaped.ts';
import { coalesce } from '../../core/ranges/coalesce.ts';
import { compareStarts, endPosition, type RowRange, startPosition } from '../../core/ranges/range.ts';
import { saltGap } from '../../scan/analysis/checks/parts.ts';
import type { CheckedScan, Remark } from './remarks.ts';

/* The pieces of a salted job each lack the others' buckets, so only what they lack together is a finding. */

const readOf = ({ analysis }: CheckedScan): readonly RowRange[] => analysis!.read;
const isSaltGap = ({ code }: Remark): boolean => code === 'salt-gap';

/** Pieces are scans of one table in one folder, each of which ends before the next starts. Gives each one's remarks as such. */
export function piecesAmong(scans: readonly CheckedScan[]): Map<CheckedScan, Remark[]> {
  const lacking = scans.filter((scan) => !scan.doubt && scan.remarks.some(isSaltGap));
  const sets = groupBy(lacking, ({ file, analysis }) =>
    JSON.stringify([dirname(file), analysis!.scan.settings?.table, analysis!.layout?.layout.text]),
  );
  const inKeyOrder = [...sets.values()].map((set) => set.sort((a, b) => compareStarts(readOf(a)[0]!, readOf(b)[0]!)));
  return new Map(inKeyOrder.filter((set) => set.length > 1 && areInTurn(set)).flatMap(remarksTogether));
}

function areInTurn(set: readonly CheckedScan[]): boolean {
  return set.slice(1).every((next, at) => {
    const end = endPosition(readOf(set[at]!).at(-1)!);
    return end !== '' && end <= startPosition(readOf(next)[0]!);
  });
}

/** A gap is told at the piece that it lies in or after. */
function remarksTogether(set: readonly CheckedScan[]): [CheckedScan, Remark[]][] {
  const gaps = saltGap({ ...set[0]!.analysis!, readBySet: coalesce(set.flatMap(readOf)) });
  const ownerOf = (proof: string): CheckedScan =>
    set.findLast((scan) => startPosition(readOf(scan)[0]!) <= parseEscaped(proof)) ?? set[0]!;
  return set.map((scan) => {
    const own = gaps
      .filter(({ proof }) => ownerOf(proof!) === scan)
      .map(({ title, detail }) => ({
        ...scan.remarks.find(isSaltGap)!,
        message: `${title}, with the ${count(set.length, 'scan')} of this folder taken together. ${detail}`,
      }));
    return [scan, [...scan.remarks.filter((remark) => !isSaltGap(remark)), ...own]];
  });
}
