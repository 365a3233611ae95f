import type { Diagnostic } from '../../core/base/finding.ts';
import { onDemand } from '../../core/base/on-demand.ts';
import { headOf } from '../../text/noise.ts';
import { commentAt, type Passage, passageAt } from '../../text/passages/passage.ts';
import type { Message } from './shapes.ts';

/* What is known of a `.proto` file before its parser is loaded. */

const parser = onDemand('.proto files', () => import('./proto-file.ts'));

export function isProtoFile(text: string): boolean {
  const head = headOf(text);
  const declares = /^[ \t]*(?:syntax ?= ?["']proto[23]["']|edition ?= ?"\d{4}")[ \t]*;|^message \w+\s*\{/m.test(
    head.replace(/ {2,}/g, ' '),
  );
  return declares && !/^[ \t]*CREATE\s/im.test(head);
}

/** Call it inside `whenLoaded`. */
export function messagesIn(text: string, diagnostics: Diagnostic[]): readonly Message[] {
  return parser().readProtoFiles(text, diagnostics);
}

const COMMENT_OR_STRING = /\/\/.*|\/\*[^]*?(?:\*\/|$)|"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?/g;

/** Its comments, and the strings of its options. */
export function protoPassages(text: string): Passage[] {
  return Array.from(text.matchAll(COMMENT_OR_STRING)).flatMap(({ 0: found, index: from }) => {
    if (found.startsWith('/')) return commentAt(text, { from, to: from + found.length });
    const isNeeded = /^.(?:proto[23]|\d{4}|[\w./-]*\.proto).$/.test(found);
    return isNeeded ? [] : passageAt(text, { from: from + 1, to: from + found.length - 1 }, 'literal');
  });
}
