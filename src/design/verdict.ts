import { isFatal } from '../core/base/finding.ts';
import { allClear, answer, failureVerdict, noVerdict, type Verdict } from '../core/base/verdict.ts';
import { count, number, quote } from '../core/base/words.ts';
import type { DesignAnalysis } from './analyse.ts';
import { leadingPart, percent, type LayoutOutcome } from './facts.ts';
import { FEWEST_KEYS } from './spread.ts';

const NOT_MEASURED =
  'This is calculated from your keys, not from measured load. A real table also splits by itself as it grows.';

const AT_BUCKETS = "The points are at the edges of the salt's buckets, where they hold for later times too.";

export function designVerdict(analysis: DesignAnalysis): Verdict {
  const { now, findings, present } = analysis;
  if (!now)
    return (
      failureVerdict(findings) ??
      noVerdict(
        'Paste row keys, or generate them',
        'See whether they spread your writes, where to split, and which queries stay cheap.',
      )
    );
  const { writes } = now.spread;
  const checked = [
    ...(writes ? ['how the writes spread over time'] : []),
    'the keys in each split',
    ...(present.cut.parts.length > 0 ? ['that the keys fit the layout'] : []),
  ];
  // A layout that cannot be used stops the queries, and not this answer.
  return answer(
    findings.filter((finding) => !isFatal(finding)),
    {
      headline: headlineOf(now),
      detail: [
        causeOf(now),
        now.isCutAtBuckets && AT_BUCKETS,
        orderInWords(analysis),
        repeatsInWords(analysis),
        NOT_MEASURED,
      ]
        .filter(Boolean)
        .join(' '),
      withoutFindings: allClear(
        checked,
        writes ? '' : 'Hot splits were not checked, since the order of the writes is not known.',
      ),
    },
    'ambiguous',
  );
}

export function headlineOf({ spread: { writes, counts, crowding, isHot }, rows, risingLead }: LayoutOutcome): string {
  const splits = count(counts.length, 'split');
  if (!writes && rows.ranked.distinct < FEWEST_KEYS) return 'Too few keys to judge their spread';
  if (counts.length === 1) return `One split takes every ${writes ? 'write' : 'key'}`;
  if (risingLead) return `New rows will go to 1 of ${splits} at a time`;
  if (writes) {
    const isSpread = !isHot && writes.busy >= 0.85 * counts.length;
    return isSpread ? `Writes spread over all ${splits}` : `Writes go to ${number(writes.busy)} of ${splits} at a time`;
  }
  const used = counts.filter((own) => own > 0).length;
  const where = crowding
    ? `${percent(crowding.share)} of the keys are in ${number(crowding.splits)} of ${splits}`
    : `The keys fill ${number(used)} of ${splits}`;
  return `${where}; their order in time is not known`;
}

function causeOf({ spread: { writes }, rows }: LayoutOutcome): string {
  const lead = rows.cut.parts[leadingPart(rows)];
  if (!writes?.trend) return '';
  const way = writes.trend.way === 'rising' ? 'grows' : 'falls';
  return lead ? `The key starts with ${quote(lead.name)}, which only ${way}.` : `The key only ${way}.`;
}

function orderInWords({ present: { order }, request }: DesignAnalysis): string {
  const lead = order.isSorted ? 'The keys are sorted, so they are' : 'They are';
  if (order.by === 'timestamps') return `${lead} taken in the order of their timestamps.`;
  if (order.by === 'part') return `${lead} taken in the order of ${quote(order.part!)}.`;
  if (order.by === 'listed') return '';
  return order.isSorted && request.order !== 'unknown'
    ? 'The keys are sorted, which says nothing of when each was written, so there is no heat map.'
    : 'Without the order of the writes there is no heat map.';
}

function repeatsInWords({ listed: { input, ranked }, request }: DesignAnalysis): string {
  const repeats = input.keys.length - ranked.distinct;
  if (repeats === 0 || request.generator) return '';
  return `${count(repeats, 'line')} ${repeats === 1 ? 'repeats' : 'repeat'} a key, which is another write to the same row.`;
}
