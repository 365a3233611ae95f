import type { Part } from '../layout/layout.ts';
import { leadingPart } from './facts.ts';
import type { KeyedRows } from './keyed-rows.ts';
import { FEWEST_KEYS } from './spread.ts';

/**
 * A part in front that will go on rising, though the keys at hand look spread: the date of a few days' rows, a time in a list
 * that may not be in the order written, or a counter without padding.
 */
export function risingLeadOf(rows: KeyedRows, splits: number, isOrderAssumed: boolean): Part | undefined {
  const { cut, ranked } = rows;
  const lead = leadingPart(rows);
  if (lead < 0 || ranked.distinct < FEWEST_KEYS || 2 * cut.misfits.length > cut.keys.length) return undefined;
  const constantTime = cut.parts.slice(0, lead).find(({ encoding }) => encoding.kind === 'time');
  if (constantTime) return constantTime;
  const part = cut.parts[lead]!;
  if (part.encoding.kind === 'integer') return countsUp(rows, lead) ? part : undefined;
  if (part.encoding.kind !== 'time') return undefined;
  return isOrderAssumed || (cut.valuesSeen(lead)?.length ?? Infinity) <= splits ? part : undefined;
}

const WRITES_LOOKED_AT = 2000;

/** Ids that are polled in turn rise too, but start again. */
export function countsUp({ cut, sequence }: KeyedRows, part: number): boolean {
  if (!sequence) return false;
  const step = Math.ceil(sequence.length / WRITES_LOOKED_AT);
  const isNumber = cut.parts[part]!.encoding.kind === 'integer';
  let highest: number | string | undefined;
  let newHighs = 0;
  let seen = 0;
  for (let at = 0; at < sequence.length; at += step) {
    if (!cut.fits(sequence[at]!)) continue;
    const value = isNumber ? Number(cut.valueAt(sequence[at]!, part)) : cut.bytesAt(sequence[at]!, part);
    if (highest === undefined || value > highest) {
      highest = value;
      newHighs++;
    }
    seen++;
  }
  return newHighs > 0.9 * seen;
}
