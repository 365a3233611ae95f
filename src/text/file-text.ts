import { getBOMEncoding, legacyHookDecode, TextDecoder } from '@exodus/bytes/encoding-lite.js';
import { syntaxError } from '../core/base/finding.ts';

const LONGEST_BOM = 3;

/** A file's text, piece by piece, by the Encoding Standard's rule: what its BOM says, or else UTF-8. */
export async function* textOfFile(pieces: AsyncIterable<Uint8Array> | Iterable<Uint8Array>): AsyncGenerator<string> {
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  let start: number[] = [];
  for await (const piece of pieces) {
    if (decoder) yield decoder.decode(piece, { stream: true });
    else if (start.length + piece.length < LONGEST_BOM) start = [...start, ...piece];
    else {
      decoder = new TextDecoder(getBOMEncoding(Uint8Array.of(...start, ...piece.subarray(0, LONGEST_BOM))) ?? 'utf-8');
      yield decoder.decode(Uint8Array.from(start), { stream: true }) + decoder.decode(piece, { stream: true });
    }
  }
  yield decoder ? decoder.decode() : legacyHookDecode(Uint8Array.from(start));
}

const ONLY_TEXT = 'Keyspan reads text.';

/** How files that are no ordinary text begin, once decoded. */
const NOT_TEXT: readonly (readonly [start: RegExp, what: string, advice: string])[] = [
  /* oxlint-disable no-control-regex -- these files begin with control bytes. */
  [/^\x1f\ufffd/, 'compressed with gzip twice', 'Unpack it first.'],
  [/^PK\x03\x04/, 'a zip archive or an Excel workbook', 'Unpack it, or save the sheet as CSV.'],
  [/^(?:\ufffdPNG|\ufffd{3,4}\0|GIF8[79]a)/, 'an image', ONLY_TEXT],
  [/^%PDF-\d/, 'a PDF', ONLY_TEXT],
  [/^(?:(?:[^\0]\0){3}|(?:\0[^\0]){3})/, 'UTF-16 without a byte order mark', 'Save it again as UTF-8.'],
  /* oxlint-enable no-control-regex */
];

export function checkIsText(start: string): void {
  const [, what, advice] = NOT_TEXT.find(([pattern]) => pattern.test(start)) ?? [];
  if (what) throw syntaxError(`The file is ${what}`, undefined, advice);
}
