import { InputError, type Span } from './finding.ts';

export const MIB = 1024 * 1024;

export const LIMITS = {
  textBytes: 64 * MIB,
  logBytes: 2048 * MIB,
  /** Following code takes hundreds of times its length in memory. */
  codeLength: 4 * MIB,
  items: 1_000_000,
  keyBytes: 32 * 1024,
  bigtableKeyBytes: 4 * 1024,
  nesting: 200,
  inflatedLinkBytes: 8 * MIB,
  inflatedCellBytes: 4 * MIB,
  /** Of all the cells of one paste. */
  inflatedCellsBytes: 256 * MIB,
  messageNesting: 64,
  liveRows: 1000,
  liveBytes: 16 * MIB,
} as const;

export function tooLarge(title: string, detail: string, span?: Span): InputError {
  return new InputError({ code: 'too-large', title, detail, span });
}

export function textTooLarge(): InputError {
  return tooLarge('The text is over the limit of 64 MiB', 'Keep only the part that matters.');
}

export function checkTextSize(text: string): void {
  // A UTF-16 unit takes one to three bytes, so only sizes in between need counting.
  if (text.length * 3 <= LIMITS.textBytes) return;
  if (text.length > LIMITS.textBytes || new TextEncoder().encode(text).length > LIMITS.textBytes) throw textTooLarge();
}

export function checkCount(
  count: number,
  things: 'ranges' | 'samples' | 'chunks' | 'cells' | 'keys',
  span?: Span,
): void {
  if (count > LIMITS.items) {
    throw tooLarge(`There are more ${things} than the limit of 1,000,000`, 'Work on a part at a time.', span);
  }
}

export function checkKeySize(bytes: number, span?: Span): void {
  if (bytes > LIMITS.keyBytes) {
    const title = `A key of ${bytes.toLocaleString('en')} bytes is over the limit of 32 KiB`;
    throw tooLarge(title, 'That is the most HBase allows; Bigtable allows 4 KiB.', span);
  }
}

export function checkNesting(depth: number, span?: Span): void {
  if (depth > LIMITS.nesting) {
    throw tooLarge('The text is nested past the limit of 200 levels', 'Remove some of its brackets or indents.', span);
  }
}
