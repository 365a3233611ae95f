import { quote } from '../base/words.ts';
import { readableKey } from '../keys/escaped.ts';
import type { Key } from '../keys/key.ts';
import { readableRange } from './notation.ts';
import type { RowRange } from './range.ts';

/** How keys are put for a person: as bytes, or by the parts of a layout. */
export interface Wording {
  /** A row's key. */
  key(this: void, key: Key): string;
  /** A bound or a sample, which may stop inside a part. */
  bound(this: void, key: Key): string;
  range(this: void, range: RowRange): string;
}

export const AS_BYTES: Wording = { key: readableKey, bound: readableKey, range: readableRange };

/** The same, for the middle of a sentence. */
export function quoting({ key, bound, range }: Wording): Wording {
  return { key: (own) => quote(key(own)), bound: (own) => quote(bound(own)), range: (own) => quote(range(own)) };
}
