export type { Finding } from './base/report.ts';
export {
  checkSupported,
  decoder,
  encoder,
  isTrailingBytesGoverned,
  nullableDecoder,
  nullableEncoder,
} from './cells/codec.ts';
export type { CellValue, TrailingBytes } from './cells/codec.ts';
export { formatKey } from './keys/escaped.ts';
export { bytesOf, compareKeys, keyOf } from './keys/key.ts';
export type { Key } from './keys/key.ts';
export { readKey } from './keys/spellings.ts';
export { decodeCells } from './plan/cells/report.ts';
export type { CellReport } from './plan/cells/report.ts';
export { findSplitByKeyBinary, sortFinishedSplitInfos, splitKeyRangeContains } from './chunks/lookup.ts';
export type { SplitInfo } from './chunks/lookup.ts';
export { getSplitKey } from './chunks/record-key.ts';
export { splitValueOf } from './chunks/split-value.ts';
export type { SplitType, SplitValue } from './chunks/split-value.ts';
export type { ChunkReport } from './plan/chunks/report.ts';
export { explain } from './plan/explain.ts';
export type { ScanReport } from './plan/scan-report.ts';
export { coalesce } from './ranges/coalesce.ts';
export { intersect, subtract } from './ranges/intersect.ts';
export { formatRange, parseRange } from './ranges/notation.ts';
export {
  compareEnds,
  compareStarts,
  contains,
  copyAll,
  copyOf,
  cuts,
  isEmpty,
  isUnboundedEnd,
  isUnboundedStart,
  prefixRange,
  rangeOf,
  sameEnd,
  sameStart,
  truncateStartOpen,
} from './ranges/range.ts';
export type { RowRange } from './ranges/range.ts';
export { planSplits } from './ranges/splits.ts';
export type { Sample, Split } from './ranges/splits.ts';
export type { SqlType } from './sql/tree.ts';
export { parseType } from './sql/types.ts';
