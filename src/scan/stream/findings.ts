import { collapse, type Diagnostic } from '../../core/base/finding.ts';
import { capitalise, count, duration } from '../../core/base/words.ts';
import { formatKey } from '../../core/keys/escaped.ts';
import { quoteRange } from '../../core/ranges/notation.ts';
import { keyInside } from '../../core/ranges/range.ts';
import { MOST_LAG_MS, type ChangeStream, type Partition, type UncoveredRange } from '../model/change-stream.ts';
import { nameOf } from './names.ts';

export function streamFindings(stream: ChangeStream): Diagnostic[] {
  return [
    ...collapse(openFirst(stream), describeGap),
    ...collapse(lagging(stream), (partition) => describeLag(stream, partition)),
  ];
}

export function openFirst({ gaps }: ChangeStream): UncoveredRange[] {
  return [...gaps.filter((gap) => !gap.isCoveredAgain), ...gaps.filter((gap) => gap.isCoveredAgain)];
}

/** The furthest behind first. */
export function lagging({ partitions }: ChangeStream): Partition[] {
  return partitions.filter(({ lag }) => lag !== null && lag > MOST_LAG_MS).sort((a, b) => b.lag! - a.lag!);
}

function describeGap(gap: UncoveredRange): Diagnostic {
  const { range, after, watermark, restarts, isCoveredAgain } = gap;
  const often = restarts > 1 ? ` ${count(restarts, 'time')}` : '';
  const sentences = [
    `The coordinator restarted the range${often} without a continuation token${watermark ? `, from ${watermark}` : ''}.`,
    'Its changes come late, and those since that watermark may come twice.',
    isCoveredAgain ? 'A later line shows it covered again.' : 'No later line shows a partition that reads it.',
  ];
  return {
    code: 'partition-gap',
    title: `No partition covered ${quoteRange(range)}${after === null ? '' : ` for ${duration(after)}`}`,
    detail: sentences.join(' '),
    span: gap,
    proof: formatKey(keyInside(range)),
  };
}

function describeLag({ newest }: ChangeStream, partition: Partition): Diagnostic {
  const { range, lag, watermark, time } = partition;
  const age = time === null || newest!.time === null ? 0 : newest!.time - time;
  const uncounted = age > MOST_LAG_MS ? ` Its line is ${duration(age)} older, which does not count as lag.` : '';
  return {
    code: 'partition-lag',
    title: `${capitalise(nameOf(partition))} is ${duration(lag!)} behind`,
    detail: `It reads ${quoteRange(range)} from ${watermark}, while ${nameOf(newest!)} is at ${newest!.watermark}.${uncounted} Changes to its keys come later than the others.`,
    span: partition,
    proof: formatKey(keyInside(range)),
  };
}
