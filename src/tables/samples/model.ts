import { syntaxError, type Diagnostic, type Edit, type Span } from '../../core/base/finding.ts';
import { quote } from '../../core/base/words.ts';
import type { Key } from '../../core/keys/key.ts';
import type { Sample } from '../../core/ranges/splits.ts';
import type { Detectable } from '../../text/detection.ts';
import type { Passage } from '../../text/passages/passage.ts';

export interface SourcedSample extends Sample, Span {}

export interface SamplesInput {
  readonly samples: readonly SourcedSample[];
  /** How the text was read, for the page to say. */
  readonly label: string;
  readonly diagnostics: readonly Diagnostic[];
  /** Puts one key in the place of another. Null stands for none. Absent for a tool's output. */
  readonly edit?: (before: Key | null, after: Key | null) => Edit[] | null;
  /** What a link may withhold. A format that leaves it out needs no word outside its samples. */
  readonly unusedParts?: () => Passage[];
}

export interface SamplesFormat extends Detectable {
  read(text: string): SamplesInput;
}

/** Plain digits, or digits grouped in threes where that cannot be a fraction. */
const WHOLE_NUMBER = /^[+-]?(?:\d{1,30}|\d{1,3}(?:[,_' \u00a0\u202f]\d{3}){1,9}|\d{1,3}(?:\.\d{3}){2,9})(?:[.,]00?)?$/;

/** A spreadsheet rounds a large number to this, and sizes are only estimates anyway. */
const SCIENTIFIC = /^(\d)(?:[.,](\d{1,20}))?E\+?(\d\d?)$/i;

export function isOffset(text: string): boolean {
  return WHOLE_NUMBER.test(text) || /^\d(?:[.,]\d{1,20})?E\+\d\d$/i.test(text);
}

export function parseOffset(text: string, span: Span): bigint {
  const [, whole, fraction = '', exponent] = SCIENTIFIC.exec(text) ?? [];
  if (whole) return (BigInt(whole + fraction) * 10n ** BigInt(exponent!)) / 10n ** BigInt(fraction.length);
  if (isOffset(text)) return BigInt(text.replace(/[.,]00?$/, '').replace(/[^\d-]/g, ''));
  throw syntaxError(`Expected an offset in bytes, but found ${quote(text)}`, span, adviceOnOffset(text));
}

function adviceOnOffset(text: string): string {
  return /^[\d.,]+$/.test(text) ? 'Write it with digits only.' : 'A comma inside a key is written “\\x2c”.';
}
