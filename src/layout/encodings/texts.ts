import { LIMITS } from '../../core/base/limits.ts';
import { formatBareKey, readableKey } from '../../core/keys/escaped.ts';
import { textOf, type Key } from '../../core/keys/key.ts';
import type { TextEncoding } from './encoding.ts';

export function rawBytes(width?: number): TextEncoding {
  if (width !== undefined && (width < 1 || width > LIMITS.keyBytes)) throw new Error('A width is 1 to 32,768 bytes.');
  const same = (bytes: Key): Key => bytes;
  return {
    kind: 'text',
    width,
    sorts: true,
    isReadable: false,
    takesAnyBytes: true,
    read: same,
    write: same,
    format: formatBareKey,
  };
}

export function utf8Text(width?: number): TextEncoding {
  return {
    ...rawBytes(width),
    isReadable: true,
    takesAnyBytes: false,
    read: (bytes) => (textOf(bytes) === null ? undefined : bytes),
    format: (value) => readableKey(value).replace(/\\x2[ac]/g, (escape) => (escape.endsWith('a') ? '*' : ',')),
  };
}
