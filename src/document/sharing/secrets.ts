import type { Span } from '../../core/base/finding.ts';
import { linesOf, type Line } from '../../core/base/lines.ts';
import { mayBeSecret, WITHHELD_MARK } from '../../core/base/withheld.ts';
import { outermost, overlapping } from '../../text/passages/passage.ts';
import { isSecretName, MAY_BE_NAME, NAME, namesSecret } from '../../text/secret-names.ts';
import { secretColumnsIn } from './secret-columns.ts';

/*
 * Secrets that can be recognised: by a name before them, or by their shape. Patterns cannot find them all, so a link does not rely on
 * these. They serve where the user has asked for the whole text, and to tell which comments may travel.
 */

export interface Secret extends Span {
  /** What a message calls it. Never any of its value. */
  readonly name: string;
}

const WORD = String.raw`('[^'\n]*'|"[^"\n]*"|[^\s'"]+)`;
/** The rest of a command, over continued lines. */
const ARGUMENTS = String.raw`(?:[^\n|;]|\\\n){0,600}?\s`;
const afterFlag = (tools: string, flag: string): RegExp =>
  new RegExp(`\\b(?:${tools})\\b${ARGUMENTS}${flag}${WORD}`, 'dg');

/** Each pattern's last group is the secret. */
const SHAPES: readonly (readonly [name: string, pattern: RegExp])[] = [
  ['password in a URI', /:(?:\\?\/){2}[^\s:/'"]{0,200}:(?!\d{1,5}[/,;?\s])([^\s'"]{1,400})@(?=[\w[$])/dg],
  ['password in a URI', /\b\w{1,100}:([^\s'"]{1,400})@(?:tcp|unix)\(/dg],
  ['token in a URI', /\bhttps?:\/\/([\w.~%-]{7,400})@/dg],
  ['token in a URI', /(?:[?&]key=|\bhooks\.slack\.com\/services\/|\bdiscord\.com\/api\/webhooks\/)([\w/-]+)/dg],
  ['Oracle password', /(?:\b(?:sqlplus|sqlldr|expdp|impdp) +|:(?:thin|oci8?):)[\w$#]+\/([^\s@]+)/dg],
  ['authorisation header', /\b(?:Bearer|Basic(?= [\w+/]*[\dA-Z+/=]{2})) +([\w.~+/=-]{6,})/dg],
  [
    'IDENTIFIED BY',
    new RegExp(String.raw`\b(?:IDENTIFIED|identified(?= by '))(?: WITH \w+)? (?:BY|by|AS) ${WORD}`, 'dg'),
  ],
  ['-p', afterFlag(String.raw`mysql\w*|mariadb|sshpass|beeline|mongo\w*|cqlsh|sqlcmd|bcp|login`, '-[pP] ?(?!-)')],
  ['-a', afterFlag(String.raw`redis-cli|valkey-cli|ldap\w+`, '-[aw] ')],
  ['--user', /\s(?:-[a-zA-Z]{0,5}u |-u|--(?:proxy-)?user[ =])['"]?(?!jdbc:|\w+:\/\/)[^\s:'"]{1,200}:([^\s'"]+)/dg],
  ['--password-stdin', new RegExp(String.raw`\becho ${WORD}(?= *\|[^\n]{0,400}--password-stdin)`, 'dg')],
  ['toCharArray', /("[^"\n]{1,400}")\.toCharArray\(\)/dg],
  [
    'getConnection',
    /\b(?:getConnection|PasswordAuthentication|HTTPBasicAuth|login)\([^;]{0,600}?, ?("[^"\n]*"|'[^'\n]*')\)/dg,
  ],
  ['private key', /BEGIN [A-Z ]{0,20}PRIVATE KEY-----((?:[\w+/=\s:,]|\\n|-(?!-))+)/dg],
  [
    'access token',
    /\b(eyJ[\w-]{8,4000}\.[\w.-]{8,}|A[KS]IA[A-Z\d]{16}|(?:AIza|ya29\.|gh[pousr]_|xox[abps]-|[sr]k_live_)[\w.-]{10,})/dg,
  ],
];

function shapedSecrets(text: string): Secret[] {
  return SHAPES.flatMap(([name, pattern]) =>
    Array.from(text.matchAll(pattern), ({ indices }) => {
      const [from, to] = indices!.at(-1)!;
      const quotes = Number(/['"]/.test(text[from]!));
      return { name, from: from + quotes, to: to - quotes };
    }),
  );
}

const QUOTED_TEXT = /(?<![\p{L}\p{N}])'[^'\n]+'|"[^"\n]+"|`[^`\n]+`|[“‘「«][^“‘「«\n]/u;
/** A command's flag, an address, an assignment, or a pair such as `admin / hunter`. */
const NOT_PROSE = /(?:^|\s)--?[a-z]|:\/\/|\w=\S|\w \/ \w|\w:[a-z]{2}/i;
/** Words that are no setting's name, and that a password follows in prose. */
const OF_LOGGING_IN =
  /\b(?:log ?(?:in|on)s?|sign ?in|user ?name|as (?:root|admin)|unlock\w*|pin code|mot de passe|wachtwoord|has[lł]o|l[oö]senord|salasana|parola|heslo|jelsz|kata sandi)|şifre|mật khẩu|账号|帳號|логин/iu;

/** Letters among digits or signs, unless they make a ticket's number, a time or a key with its delimiter. */
function isOddWord(word: string): boolean {
  const isMixed = word.length > 4 && /\p{L}/u.test(word) && /\d|[!@$%^&*+]\w/.test(word);
  return isMixed && !/^\(?(?:[A-Z]{2,10}-\d{1,7}|[\d:.TZ-]{1,30})[).,:;]{0,2}$/.test(word) && !word.includes('#');
}

/** A comment may speak of a secret in any words, so a mere mention keeps it at home, as does anything in it that is no prose. */
export function mayHoldSecret(commentLines: readonly string[]): boolean {
  const comment = commentLines.join('\n');
  const isProse = !QUOTED_TEXT.test(comment) && !NOT_PROSE.test(comment) && !comment.split(/\s+/).some(isOddWord);
  return !isProse || OF_LOGGING_IN.test(comment) || namesSecret(comment) || shapedSecrets(comment).length > 0;
}

export function secretsIn(text: string): Secret[] {
  const lines = MAY_BE_NAME.test(text) ? [...linesOf(text)] : [];
  const { header, cells = [] } = (lines.length > 0 && secretColumnsIn(text)) || {};
  const named = lines.flatMap((line, at) => {
    const own = MAY_BE_NAME.test(line.text) ? namedSecrets(text, lines, at) : [];
    const [cell] = own.length > 0 ? overlapping(cells, line) : [];
    if (!cell && line.from !== header?.from) return own;
    // In a table, no value goes on in the next row. A password that sounds like a name must not be listed as one.
    return own
      .filter(({ from }) => from < line.to)
      .map((secret) => ({ ...secret, to: Math.min(secret.to, line.to), name: (cell ?? secret).name }));
  });
  return outermost(
    [...cells, ...named, ...shapedSecrets(text)].filter(({ from, to }) => !NO_SECRET.test(text.slice(from, to))),
  );
}

/** Nothing, a flag, a placeholder, or a column's type. */
const NO_SECRET = new RegExp(
  String.raw`^(?:true|false|null|none|nil|${WITHHELD_MARK}|\*+|\$\{[\w.]+\}|\$[A-Z_]+|\{\{[^{}'"]*\}\}|(?:string|bytes|text|(?:var)?(?:char|binary)|(?:big)?int|boolean)(?:[ ,(][^=]*)?)$`,
  'i',
);
/** What closes a name, and then what gives it a value. */
const AFTER_NAME =
  /^(?<closing>\\?['"`’”]\]?|<\/\w+>| string(?= =))?[ \t]*(?<separator>=>|:=|[=:：,|(>\t]|%3D|(?:is|was)\b)?[ \t]*/i;
/** Where another setting starts, or another call of a chain. */
const NEXT_SETTING = /[,;&] ?\\?['"]?[\w.-]{1,80}\\?['"]? ?[=:]|\)\s*\.\w+\(|\s(?:AND|OR|--?\w)|[)'"];\s/;
const STRING = /"""([^]*?)"""|\\"(.*?)\\"|"((?:[^"\\\n]|\\.)*)"|'((?:[^']|'')*)'|`([^`]*)`|[‘“]([^‘’“”]*)/dg;
const OPENS_BLOCK = /^\s*(?:(?:async )?def|class|if|elif|for|while|with)\b|\{\s*$/;
/** What may end a line when the value stands below. */
const NOTHING_YET = /^(?:[|>][+-]?|#.*|\\|"""|\W*)$/;
const MOST_LINES = 100;

function namedSecrets(text: string, lines: readonly Line[], at: number): Secret[] {
  const line = lines[at]!;
  const secrets: Secret[] = [];
  for (const { 0: name, index } of line.text.matchAll(NAME)) {
    const end = line.from + index + name.length;
    // A password may itself sound like one, and must not be listed as a name.
    if (end <= (secrets.at(-1)?.to ?? 0) || !isSecretName(name)) continue;
    const rest = text.slice(end, Math.min(line.to, end + 4000));
    const { 0: gap, groups: { closing, separator } = {} } = AFTER_NAME.exec(rest)!;
    const value = rest.slice(gap.length);
    const isProse = !closing && (!separator || separator === ',') && /^\p{L}\p{Ll}*\.?$/u.test(name);
    if (NO_SECRET.test(value.replace(/[,;\\]$/, ''))) continue;
    if (isProse && !/^[a-z]{0,40}[^a-z\s.,;:)]/.test(value.slice(1))) continue;
    const goesOn =
      !OPENS_BLOCK.test(line.text) &&
      (NOTHING_YET.test(value) || /[\\+,(]$/.test(value) || /^\s*[.?:+]/.test(lines[at + 1]?.text ?? ''));
    const span = { from: end + gap.length, to: goesOn ? endOfBlock(lines, at) : end + rest.length };
    // Right after its separator, a bare word is a value whatever follows it. It may end the string that the name is in.
    const word = /[=:]$|%3D$/i.test(gap) && !closing ? /^[^\s'"(\\{]+(?![^\s'"])/.exec(value)?.[0] : undefined;
    const values =
      word && /^[^\s'"]*(?:['"]|\s[^'"=]*['"=])/.test(value)
        ? [{ from: span.from, to: span.from + untilNextSetting(word).length }]
        : valuesIn(text, span);
    secrets.push(...values.map((each) => ({ ...each, name })));
  }
  return secrets;
}

/** The next line, and those after it that are indented further than this one. */
function endOfBlock(lines: readonly Line[], at: number): number {
  const indentOf = ({ text }: Line): number => text.search(/[^\s-]|$/);
  const isInQuotes = lines[at]!.text.endsWith('"""');
  let last = Math.min(at + 1, lines.length - 1);
  const isInside = (next: Line | undefined): boolean =>
    next !== undefined && (isInQuotes ? !lines[last]!.text.includes('"""') : indentOf(next) > indentOf(lines[at]!));
  while (last < at + MOST_LINES && isInside(lines[last + 1])) last++;
  return lines[last]!.to;
}

function untilNextSetting(value: string): string {
  const whole = /^(?:'(?:[^']|'')*'|"[^"]*"|\{[^{}]*\}|[^\n]*\n[^]*)/.exec(value)?.[0].length ?? 0;
  const next = value.slice(whole).search(NEXT_SETTING);
  const closing = Number(/[)'"]/.test(value.charAt(whole + next)));
  return (next < 0 ? value : value.slice(0, whole + next + closing)).replace(/,$/, '');
}

/** Its strings, or failing those its bare text. A call with no string is code, and no value. */
function valuesIn(text: string, { from, to }: Span): Span[] {
  const value = untilNextSetting(text.slice(from, to));
  const strings = Array.from(value.matchAll(STRING), ({ indices }) => indices!.slice(1).find(Boolean)!);
  const bare = value.startsWith('{') ? value : value.replace(/(?<![\s;,)}\]])[\s;,)}\]]+$/, '');
  const start = bare.search(/[^\s'"|>\\]|$/);
  const spans = strings.length > 0 || /^[\w.]+\(.*[);]$/.test(value) ? strings : [[start, bare.length] as const];
  return spans
    .filter(([first, last]) => mayBeSecret(value.slice(first, last)))
    .map(([first, last]) => ({ from: from + first, to: from + last }));
}
