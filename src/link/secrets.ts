import type { PlanDocument } from './document.ts';

/*
 * By text pattern and not by grammar, so that it also works on logs and on SQL that does not parse. The name comes
 * first, then `=`, `:` or `=>` (or a call's bracket or comma), then the value.
 */
const NAME = String.raw`(?:password|passwd|secret|token|credential|jaas\.config|(?:api|access|private|account)[._-]?key)[\w.-]{0,60}`;
const QUOTED = String.raw`'(?:[^'\n]|''|\n(?![^'\n]*'[\w.-]+'\s*=))*'?|"(?:[^"\\\n]|\\.)*"?|[\u2018\u201c][^\u2019\u201d\n]*[\u2019\u201d]?`;
const NAME_QUOTE = String.raw`\\?['"\u2019\u201d]`;
const SECRET = new RegExp(
  String.raw`(${NAME}(?:${NAME_QUOTE}\s*(?:=>|[=:])\s*|[ \t]*(?:=>|=|:(?=\s))[ \t]*|(?:"\s*,|\()\s*(?=")))(${QUOTED}|[|>][+-]?(?:\n[ \t]+.*)+|\\"(?:[^\\\n]|\\[^"])*\\"|[^\s'"][^\n]*)`,
  'gi',
);

/** `[token=a, token=b)` and `prefix token=a` are row keys, not options. */
const KEY_CONTEXT =
  /(?:^[ \t]*(?:[[(]|(?:prefix|key)\s)|\b(?:prefix|start|end|ranges?|partition)=|\bover [[(]).*$|scan\.row[\w.-]+['"]?\s*[=:]\s*(?:'[^']*|"[^"]*|[^'"]*)$/i;

export function blankSecrets(text: string): string {
  let result = '';
  let copied = 0;
  SECRET.lastIndex = 0;
  for (let match; (match = SECRET.exec(text));) {
    const [, lead = '', value = ''] = match;
    const before = text
      .slice(Math.max(0, match.index - 2000), match.index)
      .split('\n')
      .at(-1)!;
    const isQuotedName = new RegExp(NAME_QUOTE).test(lead);
    // Inside a string, a bare name is part of a row key, unless the string is a URL or a JAAS entry.
    const isInString = !isQuotedName && ["'", '"'].some((mark) => before.split(mark).length % 2 === 0);
    const isEmbeddedOption = /(?::\/\/|jdbc:)\S*[?&;]\w*$|LoginModule/.test(before);
    if (!isQuotedName && !isEmbeddedOption && (isInString || KEY_CONTEXT.test(before))) {
      SECRET.lastIndex = match.index + lead.length;
      continue;
    }
    const mark = /^(?:['"]|\\")/.exec(value)?.[0] ?? (/^[\u2018\u201c]/.test(value) ? "'" : '');
    const bareEnd = mark === '' ? value.search(isInString ? /['&;]/ : /, |['"]?[,)}]\s*$|&\w+=/) : -1;
    const secret = bareEnd < 0 ? value : value.slice(0, bareEnd);
    result += text.slice(copied, match.index + lead.length) + mark + mark + secret.replace(/[^\n]/g, '');
    SECRET.lastIndex = copied = match.index + lead.length + secret.length;
  }
  return result + text.slice(copied);
}

/** The document as it may leave this browser tab. */
export function shareable(document: PlanDocument): PlanDocument {
  const { scan, decode, chunks } = document;
  return {
    ...document,
    scan: {
      ...scan,
      source: blankSecrets(scan.source),
      baseline: scan.baseline && { ...scan.baseline, source: blankSecrets(scan.baseline.source) },
    },
    decode: decode && {
      ...decode,
      ddl: decode.ddl === null ? null : blankSecrets(decode.ddl),
      ...(decode.cellsArePrivate && { cells: '', value: '', cellsArePrivate: false }),
    },
    chunks: chunks && { ...chunks, source: blankSecrets(chunks.source), event: blankSecrets(chunks.event) },
  };
}
