import { isAlias, isMap, isScalar, isSeq, parseDocument, type Alias, type ParsedNode } from 'yaml';
import { lookalikeAt } from '../core/base/expected.ts';
import { type Span, syntaxError } from '../core/base/finding.ts';
import { checkNesting, LIMITS, tooLarge } from '../core/base/limits.ts';
import { quote } from '../core/base/words.ts';
import { type DataNode, itemsOf, membersOf } from './data-tree.ts';

/** With the failsafe schema every value stays text: `007` is not 7. */
export function parseYaml(text: string): DataNode {
  const odd = /^[ \t]*(?:(?:[\w.-]+:?|:)[ \t]*)?(?=[\u00a0\u2018\u201c])/m.exec(text);
  if (odd) throw lookalikeAt(text, odd.index + odd[0].length)!;
  const { contents, errors } = parseDocument(text, { schema: 'failsafe', prettyErrors: false, uniqueKeys: false });
  const [error] = errors;
  if (error) {
    const span = { from: error.pos[0], to: error.pos[1] };
    if (errors.some(({ code }) => code === 'RESOURCE_EXHAUSTION')) checkNesting(Infinity, span);
    throw syntaxError(
      `Expected valid YAML: ${error.message.split('\n')[0]}`,
      span,
      'A value that starts with a bracket or holds “: ” needs quotes.',
    );
  }
  // Each anchor is converted once, so aliases of aliases do not multiply here. Their count bounds what a reader may walk.
  const anchors = new Map<string, { node: DataNode; size: number }>();
  let size = 0;
  const convert = (node: ParsedNode | null, place: number, depth: number): DataNode => {
    const [from, to] = node?.range ?? [place, place];
    const before = size++;
    checkNesting(depth, { from, to });
    if (!isAlias(node)) {
      const converted = convertValue(node, { from, to }, (inner, at) => convert(inner, at, depth + 1));
      if (node?.anchor) anchors.set(node.anchor, { node: converted, size: size - before });
      return converted;
    }
    const anchored = anchors.get(node.source);
    if (!anchored) throw syntaxError(`The alias ${quote(node.source)} has no anchor above it`, { from, to });
    size += anchored.size;
    if (size > text.length + LIMITS.items)
      throw tooLarge('The aliases stand for too many values', 'Put their values in their places.', { from, to });
    return anchored.node;
  };
  return convert(contents, 0, 0);
}

function convertValue(
  node: Exclude<ParsedNode, Alias> | null,
  { from, to }: Span,
  convert: (inner: ParsedNode | null, place: number) => DataNode,
): DataNode {
  if (isSeq(node)) return { kind: 'array', items: node.items.map((item) => convert(item, from)), from, to };
  if (!isMap(node)) return { kind: 'string', text: isScalar(node) ? node.source : '', from, to };
  const members = node.items.map(({ key, value }) => ({
    name: isScalar(key) ? key.source : '',
    value: convert(value, key?.range[1] ?? from),
    from: key?.range[0] ?? from,
    to: (value ?? key)?.range[1] ?? from,
  }));
  // A merge key's members give way to the map's own, and those of its later maps to those of earlier ones.
  const merged = members.filter(({ name }) => name === '<<').flatMap(({ value }) => itemsOf(value).flatMap(membersOf));
  const own = members.filter(({ name }) => name !== '<<');
  const names = new Set(own.map(({ name }) => name));
  const inherited = merged.filter(({ name }) => !names.has(name) && names.add(name));
  return { kind: 'object', members: [...inherited, ...own], from, to };
}
