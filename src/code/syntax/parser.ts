import { inflateSync } from 'fflate';
import { Language, Parser, type Node, type Tree } from 'web-tree-sitter';
import runtime from 'web-tree-sitter/web-tree-sitter.wasm?deflated';
import { tooLarge } from '../../core/base/limits.ts';
import { once } from '../../core/base/on-demand.ts';
import { fromBase64 } from '../../core/keys/encodings.ts';
import { bytesOf } from '../../core/keys/key.ts';
import { ERROR, MISSING, newNode, type SyntaxNode } from './nodes.ts';

/* tree-sitter, and its trees as plain objects. Only this file holds memory of WebAssembly's, and frees it. */

/** Gives the tree of a text, with offsets less `shift`. */
export type Parse = (text: string, shift?: number) => SyntaxNode;

/** The trees that `work` parses can be read until it returns. */
export type Grammar = <Result>(work: (parse: Parse) => Result) => Result;

/** The parser reports every hundred steps. Valid code takes under two steps a character, and recovery from errors more. */
const REPORTS = { forAnyText: 2000, forEachCharacter: 1 / 8 };
const PUNCTUATION = new Set('()[]{};,."\'`');
/** Their escapes are read from the text. */
const LEAVES = new Set(['string_literal', 'interpreted_string_literal', 'raw_string_literal', 'string_content']);

/** Most nodes are these, and asking one for its children takes time. */
const NAMES = /^(?:(?:type|field|property|package)_)?identifier$/;

const FUNCTIONS = /^(?:method|function)_(?:declaration|definition)$/;

/** V8 drops the compiled code for walking a tree whenever it collects the last node or cursor. */
const KEPT_ALIVE: object[] = [];

let runtimeReady: Promise<void> | undefined;

function inflated(base64: string): Uint8Array<ArrayBuffer> {
  return new Uint8Array(inflateSync(bytesOf(fromBase64(base64)!)));
}

/** Rejects where WebAssembly is blocked. */
export async function loadGrammar(grammar: string): Promise<Grammar> {
  await (runtimeReady ??= Parser.init({ wasmBinary: inflated(runtime).buffer, locateFile: () => '', printErr() {} }));
  const language = await Language.load(inflated(grammar));
  const parser = new Parser().setLanguage(language);
  const kinds = language.types.map((name, id): NodeKind => {
    const isToken = !language.nodeTypeIsNamed(id);
    const isSkipped = isToken ? PUNCTUATION.has(name) : /comment$|^line_continuation$/.test(name);
    return { name, isToken, isSkipped, isLeaf: isToken || LEAVES.has(name) || NAMES.test(name) };
  });
  const empty = parser.parse('')!;
  KEPT_ALIVE.push(empty.rootNode, empty.walk());
  return (work) => {
    const trees: Tree[] = [];
    const parse: Parse = (text, shift = 0) => {
      let reports = REPORTS.forAnyText + text.length * REPORTS.forEachCharacter;
      const tree = parser.parse(text, null, { progressCallback: () => reports-- < 0 });
      parser.reset();
      if (!tree) throw tooLarge('The code takes too many steps to parse', 'Paste only the part that builds the scan.');
      trees.push(tree);
      return nodesOf(tree.rootNode, kinds, shift);
    };
    try {
      return work(parse);
    } finally {
      for (const tree of trees) tree.delete();
    }
  };
}

interface NodeKind extends Pick<SyntaxNode, 'name' | 'isToken'> {
  readonly isSkipped: boolean;
  readonly isLeaf: boolean;
}

const ERROR_KIND: NodeKind = { name: ERROR, isToken: false, isSkipped: false, isLeaf: false };

/** Without recursion, since a chain of calls is as deep as it is long. */
function nodesOf(top: Node, kinds: readonly NodeKind[], shift: number): SyntaxNode {
  const { fields } = top.tree.language;
  const mayLackTokens = top.hasError;
  const cursor = top.walk();
  const path = [newNode('', { from: 0, to: 0 })];
  const leave = (): void => {
    if (path.pop()!.hasError) path.at(-1)!.hasError = true;
  };
  for (;;) {
    const { name, isToken, isSkipped, isLeaf } = kinds[cursor.nodeTypeId] ?? ERROR_KIND;
    const isMissing = mayLackTokens && cursor.nodeIsMissing;
    if (!isSkipped || isMissing) {
      const node: SyntaxNode = {
        name: isMissing ? MISSING : name,
        field: fields[cursor.currentFieldId] ?? undefined,
        from: Math.max(0, cursor.startIndex - shift),
        to: Math.max(0, cursor.endIndex - shift),
        children: [],
        isToken: isToken || isMissing,
        hasError: isMissing || name === ERROR,
      };
      path.at(-1)!.children.push(node);
      path.push(node);
      // Walking takes as long as parsing, and most functions are never looked into.
      const body = node.field === 'body' && FUNCTIONS.test(path.at(-2)!.name) ? cursor.currentNode : undefined;
      if (body && !body.hasError)
        Object.defineProperty(node, 'children', { get: once(() => nodesOf(body, kinds, shift).children) });
      else if ((!isLeaf || mayLackTokens) && cursor.gotoFirstChild()) continue;
      leave();
    }
    while (!cursor.gotoNextSibling()) {
      if (!cursor.gotoParent()) {
        cursor.delete();
        return path[0]!.children[0]!;
      }
      leave();
    }
  }
}
