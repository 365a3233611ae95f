import { allClear, type Verdict } from '../../core/base/verdict.ts';
import { capitalise, count, duration, list, number } from '../../core/base/words.ts';
import { coalesce } from '../../core/ranges/coalesce.ts';
import { complement } from '../../core/ranges/intersect.ts';
import { quoteRange } from '../../core/ranges/notation.ts';
import { isWholeTable, type RowRange } from '../../core/ranges/range.ts';
import { lagging, openFirst } from '../stream/findings.ts';
import { LEDGER_STATES, type ChangeStream } from '../model/change-stream.ts';
import { nameOf } from '../stream/names.ts';
import { rangesOf } from '../stream/stream.ts';

export function streamVerdict(stream: ChangeStream, covered: readonly RowRange[]): Omit<Verdict, 'kind'> {
  const hasWatermarks = stream.partitions.filter(({ lag }) => lag !== null).length > 1;
  return {
    headline: capitalise(headlineOf(stream)),
    detail: detailsOf(stream, covered).join(' '),
    withoutFindings: allClear(
      ["the coordinator's warnings in this log", ...(hasWatermarks ? ["the partitions' watermarks"] : [])],
      hasWatermarks ? '' : 'Lag was not checked, since that needs the watermarks of two partitions.',
    ),
  };
}

function headlineOf(stream: ChangeStream): string {
  const [gaps, late] = [openFirst(stream), lagging(stream)];
  const troubles: string[] = [];
  if (gaps.length > 0) troubles.push(`the change stream left ${count(gaps.length, 'range')} uncovered`);
  if (late.length === 1) troubles.push(`${nameOf(late[0]!)} is ${duration(late[0]!.lag!)} behind`);
  if (late.length > 1) troubles.push(`${count(late.length, 'partition')} are up to ${duration(late[0]!.lag!)} behind`);
  if (troubles.length > 0) return troubles.join(', and ');
  const { length } = stream.partitions;
  if (length === 0) return 'every partition in this log has ended';
  return isWholeTable(coalesce(rangesOf(stream.partitions)))
    ? `${count(length, 'partition')} ${length === 1 ? 'covers' : 'cover'} every key`
    : `the log shows ${count(length, 'partition')} of a change stream`;
}

function detailsOf(stream: ChangeStream, covered: readonly RowRange[]): string[] {
  const { ledger, holes, ended } = stream;
  const some = (ranges: readonly RowRange[]): string => list(ranges.slice(0, 3).map(quoteRange), 3, ranges.length);
  const gaps = openFirst(stream).map(({ range }) => range);
  const details = gaps.length > 0 ? [`The coordinator restarted ${some(gaps)}.`] : [];
  if (ledger) {
    const tally = LEDGER_STATES.filter((state) => ledger.states[state].length > 0).map(
      (state) => `${number(ledger.states[state].length)} ${state.replace('merges', 'a merge')}`,
    );
    details.push(`Its last ledger has ${tally.length > 0 ? list(tally, tally.length) : 'no partition'}.`);
    if (holes.length > 0) details.push(`It also lacks ${some(holes)}, which was not restarted yet.`);
    if (!ledger.isWhole) details.push('Its line is cut off, so it has more than is shown.');
  }
  if (ended.length > 0) details.push(`${capitalise(count(ended.length, 'partition'))} ended earlier.`);
  const unseen = complement(covered);
  if (gaps.length === 0 && unseen.length > 0)
    details.push(
      `No open partition in this log reads ${some(unseen)}. The log is partial, which is no gap: add the other TaskManagers'.`,
    );
  if (details.length === 0) details.push('Each watermark is as of its line in the log.');
  return details;
}
