import type { Diagnostic, Span } from '../../core/base/finding.ts';
import type { Key } from '../../core/keys/key.ts';
import type { Passage } from '../../text/passages/passage.ts';

export interface KeysInput {
  /** In the order of the text, with any repeats. */
  readonly keys: readonly Key[];
  /** Where each is in the text, as pairs of offsets. Null for keys that were generated. */
  readonly spans: Int32Array | null;
  /** When each was written, in any unit, where the text says. */
  readonly times: Float64Array | null;
  /** Over 1 for parts that lack a salt of unknown hash. So many keys in a row are then one entry, in each of its buckets. */
  readonly keysPerEntry: number;
  /** Whether a tool printed them, in the order of the keys. */
  readonly isOutput: boolean;
  /** How the text was read, for the page to say. */
  readonly label: string;
  readonly spelling: string;
  readonly isSpellingChosen?: boolean;
  /** The spellings and the columns that could be chosen. */
  readonly spellings: readonly string[];
  readonly columns: readonly string[];
  readonly column: number;
  /** Set when nothing says that this one of several columns holds the keys. */
  readonly isColumnGuessed?: boolean;
  /** Set for keys that are given by their parts. It has the line that names those, if one does. */
  readonly byParts?: { readonly header?: Span };
  readonly diagnostics: readonly Diagnostic[];
  /** What a link may withhold: all but the keys and their times. */
  readonly unusedParts?: () => Passage[];
}

export function spanOf({ spans }: Pick<KeysInput, 'spans'>, index: number): Span | undefined {
  return spans ? { from: spans[2 * index]!, to: spans[2 * index + 1]! } : undefined;
}

export const NO_KEYS: KeysInput = {
  keys: [],
  spans: null,
  times: null,
  keysPerEntry: 1,
  isOutput: false,
  label: '',
  spelling: '',
  spellings: [],
  columns: [],
  column: 0,
  diagnostics: [],
};

export interface KeysRequest {
  readonly keys: string;
  /** Detected when null. */
  readonly spelling: string | null;
  readonly column: number | null;
}
