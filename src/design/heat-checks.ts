import type { Diagnostic } from '../core/base/finding.ts';
import { count, quote } from '../core/base/words.ts';
import { formatKey, quoteKey } from '../core/keys/escaped.ts';
import { leadingPart, percent, type LayoutOutcome } from './facts.ts';
import type { KeyedRows } from './keyed-rows.ts';

/* The findings about writes that meet in one place. */

const code = 'hot-split';

export function hotSplit({
  spread: { isHot, writes, counts, crowding },
  rows,
  risingLead,
}: LayoutOutcome): Diagnostic[] {
  if (risingLead) {
    const detail =
      risingLead.encoding.kind === 'time'
        ? 'These keys spread, but rows of a later time all sort beyond them, into one split. Ignore this only if that time has nothing to do with when a row is written.'
        : 'It counts up, so each run of numbers with the same first digits goes to one split.';
    return [{ code, title: `The key starts with ${quote(risingLead.name)}, so new rows go to one split`, detail }];
  }
  if (!isHot) return [];
  if (writes?.trend) {
    const side = writes.trend.way === 'rising' ? 'after' : 'before';
    const title = writes.busy > 1 ? 'The newest few splits take every write' : 'One split takes every write';
    const detail = `${percent(writes.trend.share)} of the keys sort ${side} nearly all earlier keys, so more splits or more nodes will not help.`;
    return [{ code, title, detail }];
  }
  const title = `One split takes ${percent(writes?.topShare ?? crowding!.share)} of the writes at a time`;
  const cause = crowding ? 'The split points leave too many keys in it.' : causeInKeys(rows, counts.length);
  return [{ code, title, detail: `A fair share is ${percent(1 / counts.length)}. ${cause}` }];
}

function causeInKeys(rows: KeyedRows, splits: number): string {
  const lead = leadingPart(rows);
  const values = lead < 0 ? undefined : rows.cut.valuesSeen(lead)?.length;
  return values !== undefined && values < splits
    ? `The key starts with ${quote(rows.cut.parts[lead]!.name)}, which has only ${count(values, 'value')}.`
    : 'Keys that are written together start alike.';
}

const HOT_ROW = { writes: 20, share: 0.1, timesItsShare: 5 };

/** Its `proof` is the row's key. */
export function hotRow({ rows: { ranked } }: LayoutOutcome): Diagnostic[] {
  const writes = new Uint32Array(ranked.distinct);
  let top = 0;
  for (const rank of ranked.ranks) {
    writes[rank]!++;
    if (writes[rank]! > writes[top]!) top = rank;
  }
  const share = writes[top]! / ranked.ranks.length;
  if (writes[top]! < HOT_ROW.writes || share < Math.max(HOT_ROW.share, HOT_ROW.timesItsShare / ranked.distinct))
    return [];
  const key = ranked.keyOfRank(top);
  return [
    {
      code,
      title: `The row ${quoteKey(key)} takes ${percent(share)} of the writes`,
      detail: 'A row cannot be split, so no split point and no salt of its key helps. Write to several rows instead.',
      proof: formatKey(key),
    },
  ];
}
