import { syntaxError } from './finding.ts';

/** Decodes a file piece by piece: UTF-8, or UTF-16 in either byte order, with or without a BOM. */
export class FileDecoder {
  private decoder: TextDecoder | undefined;
  private head = new Uint8Array(0);

  push(bytes: Uint8Array): string {
    if (this.decoder) return this.decoder.decode(bytes, { stream: true });
    const head = new Uint8Array(this.head.length + bytes.length);
    head.set(this.head);
    head.set(bytes, this.head.length);
    this.head = head;
    return head.length < SNIFFED_BYTES ? '' : this.begin();
  }

  end(): string {
    const rest = this.decoder ? '' : this.begin();
    return rest + this.decoder!.decode();
  }

  private begin(): string {
    this.decoder = new TextDecoder(encodingOf(this.head));
    return this.decoder.decode(this.head, { stream: true });
  }
}

const SNIFFED_BYTES = 64;

const PACKED_FILES: readonly (readonly [magic: readonly number[], what: string, advice: string])[] = [
  [[0x1f, 0x8b], 'compressed with gzip', 'Unpack it first.'],
  [[0x50, 0x4b, 3, 4], 'a zip archive or an Excel workbook', 'Unpack it, or save the sheet as CSV.'],
];

function encodingOf(head: Uint8Array): string {
  for (const [magic, what, advice] of PACKED_FILES) {
    if (magic.every((byte, at) => head[at] === byte)) throw syntaxError(`The file is ${what}`, undefined, advice);
  }
  if (head[0] === 0xff && head[1] === 0xfe) return 'utf-16le';
  if (head[0] === 0xfe && head[1] === 0xff) return 'utf-16be';
  const start = head.subarray(0, SNIFFED_BYTES);
  const zerosAt = (parity: number): number => start.filter((byte, at) => byte === 0 && at % 2 === parity).length;
  if (zerosAt(1) > start.length / 3 && zerosAt(0) === 0) return 'utf-16le';
  if (zerosAt(0) > start.length / 3 && zerosAt(1) === 0) return 'utf-16be';
  return 'utf-8';
}
