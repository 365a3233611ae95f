import { attempt, caught } from '../../core/base/finding.ts';
import { parseEscaped } from '../../core/keys/escaped.ts';
import { EMPTY_KEY, type Key } from '../../core/keys/key.ts';
import { cutKey } from '../cut.ts';
import { formatBytes } from '../encodings/encoding.ts';
import type { Layout } from '../layout.ts';
import { buildKey } from '../write-key.ts';
import { clausesOf, opensAsQuery, writeQueryValue } from './clauses.ts';

/* One key or bound, typed by its parts: `tenant = acme, device = 190`. */

/**
 * Undefined for a text that is not meant so, and an error for one that is and cannot be read. Where the key is one
 * number or time, the value alone will do.
 */
export function keyTypedByParts(layout: Layout, text: string): Key | Error | undefined {
  const { parts } = layout;
  const names = parts.map(({ name }) => name);
  if (!opensAsQuery(text, names)) {
    const [only, ...others] = parts.filter(({ salt }) => !salt?.compute);
    const isValue =
      only &&
      others.length === 0 &&
      only.encoding.kind !== 'text' &&
      !only.encoding.isReadable &&
      !/^\s*0x/i.test(text);
    const key = isValue
      ? caught(() =>
          buildKey(
            layout,
            parts.map((part) => (part === only ? text : undefined)),
          ),
        )
      : undefined;
    return key instanceof Error ? undefined : key;
  }
  return caught(() => {
    const clauses = clausesOf(text, names);
    if (clauses.some(({ operator, values }) => operator !== '=' || values.length > 1))
      throw new Error('A key has one value for each part, so it takes only “=”.');
    return buildKey(
      layout,
      names.map((name) => clauses.findLast((clause) => clause.name === name)?.values[0]!.text),
    );
  });
}

/** Whether a key is the whole values of some leading parts, and so stands for all keys that have them. */
export function isLeadingParts(layout: Layout, key: Key): boolean {
  const { fit, pieces, end } = cutKey(layout, key);
  // A last part that is text fits even when it is not there.
  if (fit === 'whole') return pieces.length > 1 && pieces.at(-1) === '';
  return fit === 'start' && pieces.length > 0 && end === key.length;
}

/**
 * For a program's argument, which is else in the escaped spelling. A key may itself look like `tenant=acme`, so one that fits the
 * layout as it stands is taken so. Throws for parts that cannot be read.
 */
export function keyGivenByParts(layout: Layout, text: string): Key | undefined {
  const isSpaced = /^[\w ]{1,60} = /.test(text);
  const { fit, pieces } = cutKey(layout, attempt([], () => parseEscaped(text)) ?? EMPTY_KEY);
  const hasOwnSign = [layout.lead, ...layout.parts.map(({ ending }) => ending)].some((literal) =>
    literal.includes('='),
  );
  const fitsAsItStands = hasOwnSign
    ? fit === 'whole' || (fit === 'start' && pieces.length > 0)
    : fit === 'whole' && !/, ?\w+=/.test(text);
  if (text.includes('=') ? !isSpaced && fitsAsItStands : !/^-?\d+$/.test(text)) return undefined;
  const key = keyTypedByParts(layout, text);
  if (key instanceof Error) throw key;
  // It names no part, which this says.
  if (key === undefined && isSpaced && !fitsAsItStands)
    clausesOf(
      text,
      layout.parts.map(({ name }) => name),
    );
  return key;
}

/** Undefined unless it reads back as the very key. */
export function typedByParts(layout: Layout, key: Key): string | undefined {
  const text = cutKey(layout, key)
    .pieces.map(
      (piece, at) => `${layout.parts[at]!.name} = ${writeQueryValue(formatBytes(layout.parts[at]!.encoding, piece)!)}`,
    )
    .join(', ');
  return text !== '' && keyTypedByParts(layout, text) === key ? text : undefined;
}
