import type { Span } from '../core/base/finding.ts';
import { blank } from '../text/noise.ts';

/* A script's statements, told apart without parsing them, so that a template or another dialect does no harm. */

export interface OutlinedStatement extends Span {
  readonly kind: 'table' | 'view' | 'alter' | 'setting' | 'query' | 'other';
  /** Of what it creates or alters, without backticks. */
  readonly path: readonly string[];
  /** The tables and views that it may read. */
  readonly reads: readonly (readonly string[])[];
  /** Equal for two that differ only in comments and spaces. */
  readonly words: string;
}

const PIECE = /--.*|\/\*(?!\+)[^]*?(?:\*\/|$)|'[^']*'|`[^`]*`|;/g;
const WORD = /'[^']*'|`[^`]*`|\w+|\S/g;
const PATH = String.raw`(?:\x60[^\x60]*\x60|[\w$\{\}]+)(?:\.(?:\x60[^\x60]*\x60|[\w$\{\}]+)){0,2}`;
const DECLARATION = new RegExp(
  String.raw`^(CREATE|ALTER)\s+(?:OR\s+REPLACE\s+)?(?:TEMPORARY\s+)?(TABLE|VIEW)\s+(?:IF\s+(?:NOT\s+)?EXISTS\s+)?(${PATH})`,
  'i',
);
const SOURCE = new RegExp(String.raw`(?:\b(?:FROM|JOIN|LIKE|TABLE)\s+|,\s*)(?=(${PATH}))`, 'gi');

export function outlineOf(script: string): OutlinedStatement[] {
  const bare = script.replace(PIECE, (piece) => (/^[-/]/.test(piece) ? blank(piece) : piece));
  const ends = [...bare.matchAll(PIECE)].flatMap(({ 0: piece, index }) => (piece === ';' ? index + 1 : []));
  return [...ends, bare.length].flatMap((to, at) => {
    const text = bare.slice(ends[at - 1] ?? 0, to).trimStart();
    return /\w/.test(text) ? outlined(text, { from: to - text.length, to }) : [];
  });
}

function outlined(text: string, span: Span): OutlinedStatement {
  const [head = '', verb = '', noun = '', name = ''] = DECLARATION.exec(text) ?? [];
  const body = text.slice(head.length).replace(/'[^']*'/g, "''");
  const isQuery = /\bSELECT\b/i.test(body);
  const sources = [...body.matchAll(SOURCE)].filter(
    ({ 0: lead, index }) => !lead.startsWith(',') || (isQuery && index > body.search(/\bFROM\b/i)),
  );
  const kindOf = (): OutlinedStatement['kind'] => {
    if (/^alter/i.test(verb)) return 'alter';
    if (head) return /^view/i.test(noun) ? 'view' : 'table';
    if (/^(?:RE)?SET\b/i.test(text)) return 'setting';
    return isQuery ? 'query' : 'other';
  };
  const words = (text.replace(/;$/, '').match(WORD) ?? []).join(' ');
  return { ...span, kind: kindOf(), path: pathOf(name), reads: sources.map(([, path]) => pathOf(path!)), words };
}

function pathOf(name: string): string[] {
  return (name.match(/`[^`]*`|[^.]+/g) ?? []).map((part) => part.replaceAll('`', ''));
}

/** Whether two names can mean one table. */
export function mayBeSameTable(one: readonly string[], other: readonly string[]): boolean {
  const shared = Math.min(one.length, other.length);
  return shared > 0 && one.slice(-shared).join('\0') === other.slice(-shared).join('\0');
}
