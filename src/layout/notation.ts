import { expected } from '../core/base/expected.ts';
import { syntaxError, type Span } from '../core/base/finding.ts';
import { hexEscape, parseEscaped, readableKey } from '../core/keys/escaped.ts';
import type { Key } from '../core/keys/key.ts';
import { splitNotation, USUAL } from './encodings/table.ts';

/* A layout's line, such as `{salt:uint8 = crc32(device) % 8}{tenant}#{device:int64}`, to its pieces and back. */

export interface SaltSpec {
  /** Null when it is not known. */
  readonly hash: { readonly name: string; readonly of: string } | null;
  /** Null for the start of a hash. */
  readonly buckets: number | null;
}

export interface PartSpec {
  readonly name: string;
  readonly encoding: string;
  readonly modifiers: readonly string[];
  readonly salt?: SaltSpec;
  /** The literal that follows it. */
  readonly ending: Key;
  /** Where it stands in the line that it was read from. */
  readonly span?: Span;
}

export interface LayoutSpec {
  /** The literal before the first part. */
  readonly lead: Key;
  readonly parts: readonly PartSpec[];
}

/** What a name cannot hold, since a layout or a query would take it for structure. */
export const NOT_IN_NAME = /[{}:=()<>,%'"\\\n]/g;
const SALT = /^(?:(\w+) ?\(([^()]+)\))? ?(?:% ?(\d{1,9}))?$/;

/** Throws an InputError that points into the line. */
export function parseLayout(line: string): LayoutSpec {
  const literalAt = (from: number): [bytes: Key, end: number] => {
    const end = from + line.slice(from).search(/[{}]|$/);
    if (line[end] === '}')
      throw syntaxError('This “}” has no “{” before it', { from: end, to: end + 1 }, 'A brace in the key is “\\x7d”.');
    return [parseEscaped(line.slice(from, end), from), end];
  };
  const [lead, start] = literalAt(0);
  const parts: PartSpec[] = [];
  for (let from = start; from < line.length;) {
    const close = from + 1 + line.slice(from + 1).search(/[{}]|$/);
    if (line[close] !== '}') throw expected('“}” to close the part', line, close);
    const [ending, next] = literalAt(close + 1);
    parts.push({ ...parsePart(line.slice(from + 1, close), { from, to: close + 1 }), ending });
    from = next;
  }
  if (parts.length === 0)
    throw syntaxError(
      'A layout needs a part in braces',
      { from: 0, to: line.length },
      'Write it like “{tenant}#{id:int64}”.',
    );
  return { lead, parts };
}

function parsePart(body: string, span: Span): Omit<PartSpec, 'ending'> {
  const equals = body.search(/=|$/);
  const colon = body.slice(0, equals).search(/:|$/);
  const name = body.slice(0, colon).trim();
  const odd = name.search(NOT_IN_NAME);
  if (name === '') throw syntaxError('This part has no name', span);
  if (odd >= 0) throw syntaxError(`A name cannot hold “${name[odd]}”`, span, 'An encoding stands after a colon.');
  const salt = equals < body.length ? parseSalt(body.slice(equals + 1), span) : undefined;
  const { encoding, modifiers } = splitNotation(body.slice(colon + 1, equals));
  return { name, encoding: encoding || (salt?.buckets ? USUAL.digits() : USUAL.text()), modifiers, salt, span };
}

function parseSalt(text: string, span: Span): SaltSpec {
  const [, name, of, buckets] = SALT.exec(text.trim().replace(/\s+/g, ' ')) ?? [];
  if (name === undefined && buckets === undefined)
    throw syntaxError(
      'Expected a hash or a number of buckets after “=”',
      span,
      'Write it like “= crc32(device) % 8”, “= md5(device)” or “= % 8”.',
    );
  return {
    hash: name === undefined ? null : { name, of: of!.trim() },
    buckets: buckets === undefined ? null : Number(buckets),
  };
}

export function writeLayout({ lead, parts }: LayoutSpec): string {
  return writeLiteral(lead) + parts.map((part) => writePart(part) + writeLiteral(part.ending)).join('');
}

export function writeLiteral(bytes: Key): string {
  return readableKey(bytes).replace(/[{}]/g, hexEscape).replaceAll('\\x2c', ',');
}

export function notationOf({ encoding, modifiers }: Pick<PartSpec, 'encoding' | 'modifiers'>): string {
  return [encoding, ...modifiers].join(' ');
}

function writePart(part: PartSpec): string {
  const { name, salt } = part;
  const notation = notationOf(part);
  const hash = salt?.hash ? ` ${salt.hash.name}(${salt.hash.of})` : '';
  const computed = salt ? ` =${hash}${salt.buckets === null ? '' : ` % ${salt.buckets}`}` : '';
  return `{${name}${notation === USUAL.text() && !salt ? '' : `:${notation}`}${computed}}`;
}
