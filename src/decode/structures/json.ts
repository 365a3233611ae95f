import { attempt, caught, type Span } from '../../core/base/finding.ts';
import { LIMITS } from '../../core/base/limits.ts';
import { type Key, sliceKey, textOf } from '../../core/keys/key.ts';
import { type DataNode, membersOf, parseJsonValues } from '../../text/data-tree.ts';
import { type CellField, type CellType, OverLimit } from '../guess/cell-type.ts';

/** An object, an array or `null`. Its value is its own text, which keeps every digit. */
export const JSON_TYPE: CellType = {
  name: 'JSON',
  flinkType: 'STRING',
  isStructure: true,
  read(bytes) {
    const text = /^\s*[[{]|^null$/.test(bytes) ? textOf(bytes) : null;
    return text === null || caught((): unknown => JSON.parse(text)) instanceof Error ? undefined : text;
  },
  fieldsOf(bytes) {
    const [root] = attempt([], () => parseJsonValues(bytes)) ?? [];
    if (!root) throw new OverLimit(`Its fields are nested past the limit of ${LIMITS.nesting} levels`);
    return { bytes, fields: fieldsIn(bytes, root, 0) };
  },
};

/** The nodes were read from the bytes, so their places are offsets of bytes. */
function fieldsIn(bytes: Key, node: DataNode, depth: number): CellField[] {
  const textAt = ({ from, to }: Span): string => textOf(sliceKey(bytes, from, to))!;
  const inner = [
    ...membersOf(node.kind === 'object' ? node : undefined).map(({ from, value }) => ({
      name: JSON.parse(textAt({ from, to: value.from }).trim().slice(0, -1)) as string,
      from,
      value,
    })),
    ...(node.kind === 'array' ? node.items : []).map((value, at) => ({ name: String(at), from: value.from, value })),
  ];
  return inner.flatMap(({ name, from, value }) => {
    const children = fieldsIn(bytes, value, depth + 1);
    const text = children.length > 0 ? '' : textAt(value);
    const readAs =
      value.kind === 'word' ? ({ true: 'boolean', false: 'boolean', null: 'null' }[text] ?? 'number') : value.kind;
    return [{ depth, name, value: text, readAs, from, to: value.to }, ...children];
  });
}
