import type { Span } from '../../core/base/finding.ts';
import { LONG_NUMBER, mayBeSecret, WITHHELD_MARK } from '../../core/base/withheld.ts';
import { commentAt, outermost, overlapping, type Passage, passageAt, without } from '../../text/passages/passage.ts';
import { descendants, operands, type SyntaxNode } from './nodes.ts';

/* Every literal and comment of a file, as the passages that a link could withhold. */

const STRINGS = /^(?:string_literal|(?:interpreted|raw)_string_literal|string|template_string|regex_pattern|jsx_text)$/;
const CHARACTERS = /^(?:character|rune)_literal$/;
const NUMBERS = /^(?:number|integer|float|\w+_integer_literal|\w+_floating_point_literal|(?:int|float)_literal)$/;
const LISTS = /^(?:array_initializer|literal_value|list|array|tuple)$/;
const HOLES = /^(?:interpolation|template_substitution)$/;
/** Their strings name modules. */
const IMPORTS = /^import_(?:declaration|statement)$/;
const REQUIRES = /\b(?:require\s*\(|from)\s*$/;
/** A list of so many numbers may be the bytes of a key. */
const FEWEST_BYTES = 4;

export function passagesOfCode(text: string, root: SyntaxNode): Passage[] {
  const literals: Passage[][] = [];
  const quoted: Span[] = [];
  let importEnd = 0;
  const numberAt = (node: SyntaxNode): Passage[] => passageAt(text, node, 'literal', WITHHELD_MARK);
  for (const node of descendants(root, () => true)) {
    if (IMPORTS.test(node.name)) importEnd = node.to;
    else if (STRINGS.test(node.name) && !node.isToken) {
      quoted.push(node);
      const isModule = node.from < importEnd || REQUIRES.test(text.slice(Math.max(0, node.from - 20), node.from));
      if (!isModule) literals.push(stringAt(text, node));
    } else if (CHARACTERS.test(node.name)) {
      quoted.push(node);
      literals.push(mayBeSecret(text.slice(node.from + 1, node.to - 1)) ? numberAt(node) : []);
    } else if (NUMBERS.test(node.name) && LONG_NUMBER.test(text.slice(node.from, node.to)))
      literals.push(numberAt(node));
    else if (LISTS.test(node.name)) {
      const numbers = operands(node).flatMap((item) => numberIn(item) ?? []);
      if (numbers.length >= FEWEST_BYTES) literals.push(numbers.flatMap(numberAt));
    }
  }
  return [...literals.flat(), ...commentsAround(text, quoted, root.name === 'module')];
}

/** Also through a sign or a cast. */
function numberIn(item: SyntaxNode): SyntaxNode | undefined {
  if (NUMBERS.test(item.name) && !item.isToken) return item;
  const last = /^(?:literal_element|(?:unary|cast)_\w+)$/.test(item.name) ? operands(item).at(-1) : undefined;
  return last && numberIn(last);
}

/** What stands between its quotes, around any values that it takes in. */
function stringAt(text: string, node: SyntaxNode): Passage[] {
  const isBare = node.name === 'regex_pattern' || node.name === 'jsx_text';
  const [opening = '', mark = ''] = isBare
    ? []
    : (/^\w*("""|'''|["'`])/.exec(text.slice(node.from, node.from + 6)) ?? []);
  const body = { from: node.from + opening.length, to: node.to - mark.length };
  const holes = node.children.filter(({ name }) => HOLES.test(name));
  return body.from < body.to
    ? without(text, { ...body, kind: 'literal' }, holes).flatMap((part) => passageAt(text, part, 'literal'))
    : [];
}

/** The tree has no comments, so they are looked for outside its literals. */
function commentsAround(text: string, quoted: readonly Span[], isPython: boolean): Passage[] {
  const literals = outermost(quoted);
  const opening = isPython ? /#/g : /\/[/*]/g;
  const comments: Passage[][] = [];
  for (let match = opening.exec(text); match; match = opening.exec(text)) {
    const from = match.index;
    const [literal] = overlapping(literals, { from, to: from + 1 });
    const closing = match[0] === '/*' ? '*/' : '\n';
    const end = literal ? -1 : text.indexOf(closing, from + match[0].length);
    opening.lastIndex = literal?.to ?? (end < 0 ? text.length : end + closing.trim().length);
    if (!literal) comments.push(commentAt(text, { from, to: opening.lastIndex }));
  }
  return comments.flat();
}
