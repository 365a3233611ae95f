import CRC32 from 'crc-32';
import { gunzipSync } from 'fflate';
import { caught } from '../../core/base/finding.ts';
import { LIMITS } from '../../core/base/limits.ts';
import { size } from '../../core/base/words.ts';
import { bytesOf, type Key, keyOfBytes } from '../../core/keys/key.ts';
import { type CellType, fieldsOfCell, OverLimit } from '../guess/cell-type.ts';

/* Cells that are compressed. */

/** No deflated byte gives more than about this many. */
const MOST_GROWTH = 1032;

export function isGzip(bytes: Key): boolean {
  return bytes.length >= 18 && bytes.startsWith('\x1f\x8b\x08');
}

/** Inflates the cells of one paste, within the limits. */
export class Inflater {
  private bytesLeft: number = LIMITS.inflatedCellsBytes;

  /** Undefined when it is no gzip, or is damaged. Throws an OverLimit. */
  inflate(bytes: Key): Key | undefined {
    if (!isGzip(bytes)) return undefined;
    const packed = bytesOf(bytes);
    const trailer = new DataView(packed.buffer, packed.byteOffset + packed.length - 8);
    const [checksum, stated] = [trailer.getInt32(0, true), trailer.getUint32(4, true)];
    if (stated > MOST_GROWTH * packed.length) return undefined;
    if (stated > LIMITS.inflatedCellBytes)
      throw new OverLimit(`It inflates to ${size(stated)}, and the limit for a cell is 4 MiB`);
    if (this.bytesLeft < stated) throw new OverLimit('The cells before it inflate to the limit of 256 MiB');
    const content = caught(() => gunzipSync(packed, { out: new Uint8Array(stated) }));
    const isWhole = !(content instanceof Error) && CRC32.buf(content) === checksum;
    // A cell that lies about its size has cost as much work as it really holds.
    this.bytesLeft -= isWhole ? stated : MOST_GROWTH * packed.length;
    return isWhole ? keyOfBytes(content) : undefined;
  }
}

export function gzipOf(inner: CellType, inflater: Inflater): CellType {
  return {
    name: `gzip ${inner.name}`,
    isStructure: inner.isStructure,
    read(bytes) {
      const content = inflater.inflate(bytes);
      return content === undefined ? undefined : inner.read(content);
    },
    fieldsOf: (bytes) => fieldsOfCell(inner, new Inflater().inflate(bytes)!),
  };
}
