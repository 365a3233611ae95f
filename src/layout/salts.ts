import { md5 } from '@noble/hashes/legacy';
import CRC32 from 'crc-32';
import { toHex } from '../core/keys/encodings.ts';
import { bytesOf, keyOfBytes, sliceKey, type Key } from '../core/keys/key.ts';

/* The hashes that a salt can be computed by. Every language has the first two. */

export interface Hash {
  /** Enough for a writer to compute the same. It follows "The". */
  readonly description: string;
  bucketOf(this: void, input: Key, buckets: number): number;
  /** Set when its first bytes can stand in a key as they are. */
  digestOf?(this: void, input: Key): Key;
}

const md5Of = (input: Key): Key => keyOfBytes(md5(bytesOf(input)));

export const HASHES: Readonly<Record<string, Hash>> = {
  crc32: {
    description: 'unsigned CRC-32 (“java.util.zip.CRC32”, “zlib.crc32”)',
    bucketOf: (input, buckets) => (CRC32.bstr(input) >>> 0) % buckets,
  },
  md5: { description: 'MD5', bucketOf: (input, buckets) => md5Of(input).charCodeAt(0) % buckets, digestOf: md5Of },
  phoenix: {
    description: 'hash that Phoenix salts by',
    bucketOf(input, buckets) {
      let hash = 1;
      // Java's bytes are signed.
      for (let at = 0; at < input.length; at++) hash = (Math.imul(hash, 31) + ((input.charCodeAt(at) << 24) >> 24)) | 0;
      return Math.abs(hash % buckets);
    },
  },
};

export const DIGEST_BYTES = 16;

/** The start of a digest, as lower-case hex digits or as it is. */
export function startOfDigest(digest: Key, width: number, isHex: boolean): Key {
  return sliceKey(isHex ? (toHex(sliceKey(digest, 0, (width + 1) >> 1)) as Key) : digest, 0, width);
}
