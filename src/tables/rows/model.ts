import type { Diagnostic, Span } from '../../core/base/finding.ts';
import type { Key } from '../../core/keys/key.ts';
import type { Detectable } from '../../text/detection.ts';
import type { Passage } from '../../text/passages/passage.ts';

export interface RawCell extends Span {
  /** Null for `get` output that was pasted without its command. */
  readonly key: Key | null;
  /** `family:qualifier`, or empty in a plain list. */
  readonly column: Key;
  readonly value: Key;
  /** As printed. */
  readonly timestamp: string;
  /** Set when a terminal's padding would have hidden spaces at the end of the key or the value. */
  readonly isPadded?: true;
  /** Set when the command did not print the bytes that are stored. */
  readonly notStored?: { readonly kind: 'absent' | 'cut' | 'converted' | 'broken' | 'shifted'; readonly cause: string };
  /** As its command names it. */
  readonly table?: string;
  /** Set when a delete marker in the output hides it. */
  readonly isDeleted?: boolean;
}

export interface CellsInput {
  readonly cells: readonly RawCell[];
  readonly skipped: readonly Span[];
  readonly diagnostics?: readonly Diagnostic[];
  /** The spellings that read every line of a plain list, where there are several. */
  readonly spellings?: readonly string[];
  /** What a link may withhold of the commands. */
  readonly unusedParts?: () => Passage[];
  /** The same and the values, for where only keys and times are read. */
  readonly besideKeys?: () => Passage[];
}

export interface CellsFormat extends Detectable {
  /** `spelling` is the one that the user chose for a plain list. */
  read(text: string, spelling?: string): CellsInput;
}

/** Fractions of a second may be printed at any length, or not at all. */
export function isLater(time: string, other: string): boolean {
  if (/^\d+$/.test(time + other)) return BigInt(time) > BigInt(other);
  const padded = (text: string): string =>
    text.replace(
      /(:\d\d)(?:\.(\d*))?(Z?)$/,
      (_, seconds: string, digits = '') => `${seconds}.${(digits as string).padEnd(9, '0')}`,
    );
  return padded(time) > padded(other);
}
