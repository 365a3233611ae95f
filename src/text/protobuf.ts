import { syntaxError } from '../core/base/finding.ts';
import { checkKeySize } from '../core/base/limits.ts';
import { quote } from '../core/base/words.ts';
import { C_DIALECT, unescapeBytes } from '../core/keys/backslash.ts';
import { fromBase64 } from '../core/keys/encodings.ts';
import { EMPTY_KEY, type Key } from '../core/keys/key.ts';
import { parseJsonValues, scalarOf, type DataNode, type Member } from './data-tree.ts';
import { Scanner } from './scanner.ts';

/* Protobuf messages, as REST JSON or as protobuf text, in one tree. */

/** An object, perhaps inside lists; an empty list; or a member that was cut out of its object. */
const OPENS_AS_JSON = /^\s*(?:(?:\[[[\s]*)?\{\s*(?:["\u201c}]|$)|\[\s*\]|"[^"\n]*"\s*:)/;

export function isJsonMessage(text: string): boolean {
  const start = Math.max(0, text.search(/\S/));
  return OPENS_AS_JSON.test(text.slice(start, start + 4096));
}

export function parseMessages(text: string): DataNode[] {
  if (isJsonMessage(text)) return parseJsonValues(text);
  const scanner = new Scanner(text, /[ \t\n]+|#[^\n]*|-{3,}/y);
  return [scanner.sees(/[{[]/y) ? value(scanner, true) : message(scanner, () => scanner.atEnd())];
}

function message(scanner: Scanner, closes: () => boolean): DataNode {
  const start = scanner.at;
  const members: Member[] = [];
  while (!closes()) {
    const from = scanner.at;
    const name = scanner.match(/[a-zA-Z_]\w*/y);
    if (!name) throw scanner.expected('a field name');
    if (!scanner.accept(':') && !scanner.sees(/[{<]/y)) throw scanner.expected('“:” or “{”');
    members.push({ name, value: value(scanner), from, to: scanner.taken });
    scanner.match(/[,;]/y);
  }
  return { kind: 'object', members, from: start, to: scanner.taken };
}

function value(scanner: Scanner, isWholeText = false): DataNode {
  const from = scanner.at;
  const opener = isWholeText ? undefined : scanner.match(/[{<]/y);
  if (opener)
    return { ...scanner.nested(() => message(scanner, () => scanner.accept(opener === '{' ? '}' : '>'))), from };
  if (isWholeText || scanner.accept('[')) {
    const items: DataNode[] = [];
    scanner.nested(() => {
      while (isWholeText ? !scanner.atEnd() : !scanner.accept(']')) {
        items.push(value(scanner));
        scanner.accept(',');
      }
    });
    return { kind: 'array', items, from, to: scanner.taken };
  }
  const pieces: string[] = [];
  while (scanner.sees(/['"]/y)) {
    const bodyAt = scanner.at + 1;
    pieces.push(unescapeBytes(scanner.quoted(), C_DIALECT, bodyAt));
  }
  const word = pieces.length > 0 ? undefined : scanner.match(/[\w.+-]+/y);
  if (pieces.length === 0 && !word) throw scanner.expected('a value');
  return { kind: word ? 'word' : 'bytes', text: word ?? pieces.join(''), from, to: scanner.taken };
}

/** A `bytes` field: Base64 in JSON, and escapes in protobuf text. Absent is empty. */
export function keyOfField(node: DataNode | undefined): Key {
  if (!node) return EMPTY_KEY;
  const text = scalarOf(node, 'a key');
  if (node.kind === 'word') throw syntaxError(`Expected a key in quotes, but found ${quote(text)}`, node);
  const key = node.kind === 'bytes' ? (text as Key) : fromBase64(text);
  if (key === null) throw syntaxError(`Expected a key in Base64, but found ${quote(text)}`, node);
  checkKeySize(key.length, node);
  return key;
}

export function writeProtobufBytes(key: Key): string {
  return `"${key.replace(/[^ !#-[\]-~]/g, (byte) => `\\${byte.charCodeAt(0).toString(8).padStart(3, '0')}`)}"`;
}
