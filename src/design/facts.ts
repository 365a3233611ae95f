import type { Part } from '../layout/layout.ts';
import type { KeyedRows, ListedKeys, PresentRows, TrialRows } from './keyed-rows.ts';
import type { Splitting } from './points.ts';
import type { Spread } from './spread.ts';
import type { DesignRequest } from './state.ts';

/** The rows under one layout, and how they fall into its splits. */
export interface LayoutOutcome {
  readonly rows: KeyedRows;
  readonly spread: Spread;
  /** Set when the keys at hand are not hot, but later ones will be. */
  readonly risingLead: Part | undefined;
  readonly isCutAtBuckets: boolean;
}

export interface DesignFacts {
  readonly request: DesignRequest;
  readonly listed: ListedKeys;
  readonly present: PresentRows;
  readonly trial: TrialRows | undefined;
  readonly splitting: Splitting;
  /** Undefined without keys, or after an error. */
  readonly now: LayoutOutcome | undefined;
  readonly trying: LayoutOutcome | undefined;
}

/** The first part that is not the same in every key, as far as the keys at the two ends tell. */
export function leadingPart({ cut, ranked }: KeyedRows): number {
  const first = ranked.firsts.find((index) => cut.fits(index));
  const last = ranked.firsts.findLast((index) => cut.fits(index));
  if (first === undefined) return -1;
  return cut.parts.findIndex((_, at) => cut.bytesAt(first, at) !== cut.bytesAt(last!, at));
}

export function percent(share: number): string {
  return `${share >= 1 - 1e-9 ? 100 : Math.min(99, Math.round(100 * share))}%`;
}
