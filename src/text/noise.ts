import type { Diagnostic, Span } from '../core/base/finding.ts';
import { type Line, linesOf, skippedLines } from '../core/base/lines.ts';

/** A paste with what stands around its content turned to spaces, so that every offset still holds. */
export interface CleanText {
  readonly text: string;
  readonly diagnostics: Diagnostic[];
}

const FENCE = /^[ \t]*(?:`{3,}|~{3,})([\w +-]*)$/;
/** The languages of fences that may stand beside a job's own: how it is started or set up, and what it printed. */
const BESIDE_JOB =
  /^(?:sh|bash|zsh|shell|console|ya?ml|xml|json|properties|toml|ini|dockerfile|log|text|txt|plaintext)$/;
const OF_JOB = /^(?:(?:flink ?)?sql|java|python|py|go|golang|javascript|js|typescript|ts)$/;
const NAMES_SCAN = /bigtable|hbase|mysql-cdc|\bScan\(/i;
const HAS_FENCE = new RegExp(FENCE.source, 'm');
const LEVEL = '(?:TRACE|DEBUG|INFO|WARN|WARNING|ERROR)';
const HAS_LEVEL = new RegExp(LEVEL);
const TIME = String.raw`\[?(?:\d{2,4}[-/]\d\d[-/]\d\d[ T])?\d\d:\d\d:\d\d[\d.,]{0,10}(?:Z|[+-]\d\d:?\d\d)?\]?`;
/** A container's name, the time, a thread, the level and a logger; or a level alone. */
const LOG_PREFIX = new RegExp(
  String.raw`^(?:[\w.-]{1,80} +\| +)?(?:${TIME} +(?:\[[^\]\n]{0,200}\] +)?\[?${LEVEL}\b\]?(?:[^\n{='"]{0,300}?(?: - |: )| +)|\[${LEVEL}\] |${LEVEL}: )`,
  'gm',
);
/** Terminal colours, and the command that printed a file. */
// oxlint-disable-next-line no-control-regex -- colour codes start with ESC.
const TRIMMINGS = /\x1b\[[\d;]*m|^\$ (?:cat|less|more|head|tail) [^\n]*/gm;
const INLINE_CODE = /^(\s*)`([^`\n]+)`(\s*)$/;

export function blank(text: string): string {
  return text.includes('\n') ? text.replace(/[^\n]+/g, (line) => ' '.repeat(line.length)) : ' '.repeat(text.length);
}

/** For the output of a tool that escapes every byte past ASCII. A no-break space there was put in by a web page or a chat tool. */
export function withPlainSpaces(output: string): string {
  return output.replaceAll('\u00a0', ' ');
}

export function hasLogPrefix(paste: string): boolean {
  return headOf(paste).search(LOG_PREFIX) >= 0;
}

/** For text in which any line may be a key. There a prefix is only noise when most lines have one. */
export function withoutNoiseAroundKeys(paste: string): CleanText {
  const head = headOf(paste);
  const lines = head.split('\n').filter((line) => line.trim() !== '').length;
  const prefixed = head.match(LOG_PREFIX)?.length ?? 0;
  return withoutNoise(paste, 2 * prefixed <= lines);
}

export function withoutNoise(paste: string, keepsLogPrefixes = false): CleanText {
  const { text, diagnostics } = withoutFences(paste);
  const mayHaveTrimmings = text.includes('\x1b') || text.includes('$ ');
  const bare = (mayHaveTrimmings ? text.replace(TRIMMINGS, blank) : text).replace(INLINE_CODE, '$1 $2 $3');
  // The SQL client's own messages are noise from end to end, and its reader knows them by their prefix.
  const staysAsItIs = keepsLogPrefixes || !HAS_LEVEL.test(bare) || bare.includes('Flink SQL>');
  return { text: staysAsItIs ? bare : bare.replace(LOG_PREFIX, blank), diagnostics };
}

/** Where a paste has Markdown fences, only what is inside them counts. Beside a fence of SQL or code with a scan, one of shell or YAML does not. */
function withoutFences(paste: string): CleanText {
  if (!(paste.includes('```') || paste.includes('~~~')) || !HAS_FENCE.test(paste))
    return { text: paste, diagnostics: [] };
  const lines = [...linesOf(paste)];
  const isPaired = lines.filter((line) => FENCE.test(line.text)).length % 2 === 0;
  const prose: Span[] = [];
  const languageOf = (line: Line): string | undefined => FENCE.exec(line.text)?.[1]!.trim().toLowerCase();
  const hasJob = lines.some((line) => OF_JOB.test(languageOf(line) ?? '') && NAMES_SCAN.test(fenceAfter(paste, line)));
  let language: string | undefined;
  const kept = lines.map((line) => {
    const ofFence = languageOf(line);
    if (ofFence !== undefined) language = language === undefined ? ofFence : undefined;
    else if (!isPaired || (language !== undefined && !(hasJob && BESIDE_JOB.test(language)))) return line.text;
    else if (line.text.trim() !== '') prose.push(line);
    return blank(line.text);
  });
  const why = `Such a line stands outside the Markdown fences${hasJob ? ' of SQL or code' : ''}.`;
  return { text: kept.join('\n'), diagnostics: skippedLines(prose, why) };
}

function fenceAfter(paste: string, { to }: Span): string {
  return paste.slice(to, to + 64 * 1024).split(/```|~~~/, 1)[0]!;
}

/** Enough of a text to tell its format by. */
export function headOf(text: string): string {
  const start = Math.max(0, text.search(/\S/));
  return text.slice(start, start + 64 * 1024);
}
