import { entriesOf } from '../../../../code/run/heap.ts';
import type { Placed } from '../../../../code/run/model.ts';
import { spanOf } from '../../../../code/syntax/nodes.ts';
import type { Edit, Span } from '../../../../core/base/finding.ts';
import { isIncluded, SIDES, WHOLE_TABLE, type RowRange, type Side } from '../../../../core/ranges/range.ts';
import { settingItems } from '../../../../text/list-edits.ts';
import type { RangeShape } from '../../../model/ranges.ts';
import { C_LIST, orPlain, type Element, type Spell } from '../editing/elements.ts';
import type { CodeRange } from '../scan-builder.ts';
import { nodeKey, writeNodeRange, writeNodeSide } from '../write.ts';

/* Changes by hand to the options of Node's client. */

export function withLabel<Field extends Span>(text: string, field: Field): Field {
  const label = /['"]?\b\w+['"]?\s*:\s*$/.exec(text.slice(Math.max(0, field.from - 40), field.from))?.[0] ?? '';
  return { ...field, from: field.from - label.length };
}

function settingFields(text: string, object: Placed, wanted: ReadonlyMap<string, string | null>): Edit[] | null {
  if (object.value.kind !== 'record') return null;
  const fields = entriesOf(object.value)
    .map(([name, field]) => ({ name, ...spanOf(withLabel(text, field)) }))
    .sort((a, b) => a.from - b.from);
  return settingItems(text, fields, wanted, C_LIST, text[object.from] === '{' ? object.from + 1 : undefined);
}

/** For an object whose `start` and `end` give `old`, or whose `prefix` stands in their place. */
export function restating(text: string, object: Placed, old = WHOLE_TABLE): CodeRange['restate'] {
  return ({ range }, spell) => {
    const isSame = (side: Side): boolean =>
      range[side] === old[side] && isIncluded(range, side) === isIncluded(old, side);
    const sides = SIDES.filter((side) => !isSame(side)).map(
      (side) => [side, writeNodeSide(range, side, orPlain(spell, nodeKey)) || null] as const,
    );
    return settingFields(text, object, new Map([['prefix', null], ...sides]));
  };
}

export function rangeElement(span: Span): Element {
  return { ...spanOf(span), write: ({ range }, spell) => writeNodeRange(range, orPlain(spell, nodeKey)) };
}

/** The client takes `ranges` only in place of `start`, `end` and the prefixes, so what those gave moves into it. */
export function optionFor({ range, kind }: RangeShape, spell: Spell, others: readonly RowRange[]): string {
  if (kind === 'key') return `keys: [${orPlain(spell, nodeKey)(range.start)}]`;
  return `ranges: [${[...others, range].map((each) => writeNodeRange(each, orPlain(spell, nodeKey))).join(', ')}]`;
}

export function extending(
  text: string,
  options: Placed,
  items: readonly CodeRange[],
  shape: RangeShape,
  spell: Spell,
): Edit[] | null {
  const others = items.flatMap(({ kind, range }) => (kind === 'key' ? [] : range));
  const option = optionFor(shape, spell, others);
  if (shape.kind === 'key') return settingFields(text, options, new Map([['keys', option]]));
  // The client raises a prefix as text, which is only sure to be right for ASCII.
  const prefixes = [...items, shape].filter(({ kind }) => kind !== 'key');
  if (prefixes.every(({ kind, range }) => kind === 'prefix' && /^[ -}]+$/.test(range.start))) {
    const listed = prefixes.map(({ range }) => orPlain(spell, nodeKey)(range.start)).join(', ');
    return settingFields(
      text,
      options,
      new Map([
        ['prefix', null],
        ['prefixes', `prefixes: [${listed}]`],
      ]),
    );
  }
  const replaced = ['start', 'end', 'prefix', 'prefixes'].map((name) => [name, null] as const);
  return settingFields(text, options, new Map([...replaced, ['ranges', option]]));
}
