import { compare } from '../../core/base/search.ts';
import { parseSplitValue, type StringOrder } from './split-value.ts';

export interface Collation {
  readonly name: string;
  readonly ignoresCase: boolean;
  readonly order: StringOrder;
  /** Whether Keyspan's order may differ from MySQL's for these strings. */
  isApproximate(texts: readonly string[]): boolean;
}

/** Moves surrogates above the rest, so that UTF-16 units sort as code points do. */
function byCodePoint(text: string): string {
  return text.replace(/[\ud800-\uffff]/g, (unit) =>
    String.fromCharCode(unit.charCodeAt(0) + (unit < '\ue000' ? 0x2000 : -0x800)),
  );
}

const isAscii = (text: string): boolean => !/\P{ASCII}/u.test(text);

/** One weight for each character: its base letter in upper case. All characters past U+FFFF weigh the same. */
function generalWeights(text: string): string {
  if (isAscii(text)) return text.toUpperCase();
  return Array.from(text, (character) =>
    character.length > 1 ? '\ufffd' : (character < '\u0530' ? character.normalize('NFD') : character).toUpperCase()[0]!,
  ).join('');
}

/** This collation compares as if the shorter string were padded with spaces. */
function generalOrder(left: string, right: string): number {
  const [a, b] = [generalWeights(left), generalWeights(right)];
  return compare(a.padEnd(b.length), b.padEnd(a.length));
}

let collator: Intl.Collator | undefined;

function unicodeOrder(left: string, right: string): number {
  collator ??= new Intl.Collator('en', { sensitivity: 'base' });
  return Math.sign(collator.compare(left, right));
}

const BINARY: Collation = {
  name: '_bin',
  ignoresCase: false,
  order: (left, right) => compare(byCodePoint(left), byCodePoint(right)),
  // Some binary collations pad with spaces and some do not.
  isApproximate: (texts) => texts.some((text) => /\p{Cc}| $/u.test(text)),
};

const GENERAL: Collation = {
  name: 'utf8mb4_general_ci',
  ignoresCase: true,
  order: generalOrder,
  isApproximate: (texts) => !texts.every(isAscii),
};

const UNICODE: Collation = {
  name: 'utf8mb4_0900_ai_ci',
  ignoresCase: true,
  order: unicodeOrder,
  isApproximate: () => true,
};

export const COLLATIONS: readonly Collation[] = [BINARY, GENERAL, UNICODE];

/** SQL Server goes by a GUID's groups from the last to the first, and reads the first three backwards. */
export function uniqueIdentifierOrder(left: string, right: string): number {
  const sortable = (text: string): string =>
    text
      .toLowerCase()
      .split('-')
      .map((group, at) => (at < 3 ? (group.match(/../g) ?? []).reverse().join('') : group))
      .reverse()
      .join('');
  return compare(sortable(left), sortable(right));
}

export function rowIdOrder(left: string, right: string): number {
  const [a, b] = [left, right].map((text) => parseSplitValue('rowid', text)?.value ?? text) as [string, string];
  return compare(a, b);
}

/** The nearest to one of MySQL's or Postgres's. */
export function collationNamed(name: string | undefined): Collation | undefined {
  if (!name) return undefined;
  if (/_bin$|^(?:binary|C|POSIX|ucs_basic|C\.utf-?8|pg_c_utf8)$/i.test(name)) return BINARY;
  return /_(?:general|swedish)_/.test(name) ? GENERAL : UNICODE;
}
