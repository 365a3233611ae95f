import { quote } from '../core/base/words.ts';
import { quoteKey } from '../core/keys/escaped.ts';
import { EMPTY_KEY, sliceKey, type Key } from '../core/keys/key.ts';
import type { Layout, Part } from './layout.ts';

/* A key, cut into a layout's parts. */

export interface Cut {
  /** `start` is a key that stops early, as a bound or a sample may. */
  readonly fit: 'whole' | 'start' | 'none';
  /** The bytes of each leading part that is there in full. */
  readonly pieces: readonly Key[];
  /** Where what is not in those parts starts. */
  readonly end: number;
}

/** Where a part that starts at `from` would end. It is past the key when the key stops inside the part. */
export function endOfPart({ encoding, ending, tail }: Part, key: Key, from: number): number {
  if (encoding.width !== undefined) return from + encoding.width;
  if (encoding.lengthAt) return from < key.length ? from + encoding.lengthAt(key, from) : Infinity;
  if (ending === '') return key.length - (tail ?? 0) >= from ? key.length - (tail ?? 0) : Infinity;
  const at = key.indexOf(ending, from);
  return at < 0 ? Infinity : at;
}

export function cutKey(layout: Layout, given: Key): Cut {
  const { lead, parts } = layout;
  const key = layout.dropsEmptyTail ? withEmptyTail(layout, given) : given;
  const pieces: Key[] = [];
  if (!key.startsWith(lead)) return { fit: lead.startsWith(key) ? 'start' : 'none', pieces, end: 0 };
  let from = lead.length;
  const stopping = (isStart: boolean): Cut => ({ fit: isStart ? 'start' : 'none', pieces, end: from });
  for (const part of parts) {
    const { encoding, ending } = part;
    const end = endOfPart(part, key, from);
    if (end > key.length) return stopping(mayStart(part, sliceKey(key, from)));
    const bytes = sliceKey(key, from, end);
    if (!encoding.takesAnyBytes && encoding.read(bytes) === undefined)
      return stopping(from === key.length || (end === key.length && part.tail !== undefined));
    const hasEnding = key.startsWith(ending, end);
    if (!hasEnding && !ending.startsWith(sliceKey(key, end))) return stopping(false);
    pieces.push(bytes);
    from = Math.min(key.length, end + ending.length);
    if (!hasEnding) return stopping(true);
  }
  return { fit: from === key.length && given !== '' ? 'whole' : 'none', pieces, end: Math.min(from, given.length) };
}

/** Only the characters of a number or a time are looked at. */
function mayStart({ encoding }: Part, bytes: Key): boolean {
  if (!encoding.isReadable) return true;
  // oxlint-disable-next-line no-control-regex -- no text holds these bytes.
  return encoding.kind === 'text' ? !/[\0-\x08\xf8-\xff]/.test(bytes.slice(0, -1)) : /^[\d\W_TZa-f]*$/.test(bytes);
}

/** As if the empty parts at its end were written out, where those may be empty. */
function withEmptyTail({ parts }: Layout, key: Key): Key {
  const delimiter = parts[0]!.ending;
  const missing = delimiter === '' ? [] : parts.slice(key.split(delimiter).length);
  if (key === '' || key.endsWith(delimiter) || missing.some(({ encoding }) => encoding.kind !== 'text')) return key;
  return (key +
    missing
      .map(({ encoding }) => delimiter + (encoding.kind === 'text' ? encoding.write(EMPTY_KEY) : ''))
      .join('')) as Key;
}

/** Follows "it does not fit:". */
export function whyMisfit({ lead, parts }: Layout, key: Key, { pieces, end, fit }: Cut): string {
  if (!key.startsWith(lead)) return `it does not start with ${quoteKey(lead)}`;
  const part = parts[pieces.length];
  if (!part)
    return fit === 'start'
      ? `it lacks the ${quoteKey(parts.at(-1)!.ending)} at the end`
      : 'it goes on after the last part';
  const { name, encoding, ending, spec } = part;
  const stop = endOfPart(part, key, end);
  if (end >= key.length) return `it ends before ${quote(name)}`;
  if (stop > key.length && (encoding.width !== undefined || ending === '')) return `it ends inside ${quote(name)}`;
  if (stop <= key.length && encoding.read(sliceKey(key, end, stop)) === undefined)
    return `its ${quote(name)} is not a valid ${quote([spec.encoding, ...spec.modifiers].join(' '))}`;
  return `it has no ${quoteKey(ending)} after ${quote(name)}`;
}

/** Where each of a cut's pieces starts in its key. */
export function startsOf({ lead, parts }: Layout, pieces: readonly Key[]): number[] {
  let next = lead.length;
  return pieces.map((piece, at) => {
    const from = next;
    next += piece.length + parts[at]!.ending.length;
    return from;
  });
}
