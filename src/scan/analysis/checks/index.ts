import { closedEnd, prefixEndGuess, signedOrder, textNumberOrder } from './bounds.ts';
import { emptyRange, oneKeyGap, overlap, readsNothing } from './coverage.ts';
import { regexNewline, unevaluatedFilter, wastedRows } from './filters.ts';
import { misfits, saltGap } from './parts.ts';
import type { ScanCheck } from './shared.ts';
import { likePlaceholder, listedSpelling, literalEscape, longKey, lostBytes } from './spelling.ts';
import { emptySplit, fallingOffsets, idleSubtasks, skew } from './splits.ts';

/** Findings are listed by severity, and within one in this order. */
export const SCAN_CHECKS: readonly ScanCheck[] = [
  emptyRange,
  lostBytes,
  listedSpelling,
  likePlaceholder,
  literalEscape,
  signedOrder,
  readsNothing,
  wastedRows,
  regexNewline,
  unevaluatedFilter,
  prefixEndGuess,
  closedEnd,
  textNumberOrder,
  saltGap,
  skew,
  idleSubtasks,
  emptySplit,
  fallingOffsets,
  overlap,
  oneKeyGap,
  longKey,
  misfits,
];

/** Bigtable chose a change stream's ranges, so they hold none of an author's mistakes. */
export const STREAM_CHECKS: readonly ScanCheck[] = [lostBytes];
