/** Stands for text that a link has left out. It is valid inside every format's literals, and is part of the stored format. */
export const WITHHELD_MARK = '__withheld__';

export const WHY_WITHHELD = 'The sender’s link left it out. Ask them for it, or for a link with the whole text.';

/** False for what can hold no secret and keeps a text readable, such as a separator or the empty string. */
export function mayBeSecret(literal: string): boolean {
  return /[\p{L}\p{N}]/u.test(literal.replaceAll(/\\[nrt]/g, '')) || literal.trim().length > 3;
}

/** Shorter numbers are sizes and counts, and are part of a text's structure. */
export const LONG_NUMBER = /(?<![\w.$])\d\w{3,}/;

/** The calls that fetch a setting by its name, such as `getenv`, `getString` and Go's `flag.String`. */
export const FETCHES_SETTING = /^(?:[gG]et\w*|LookupEnv|String|Int|Int64|Bool)$/;

function isSettingName(text: string): boolean {
  return /^[\w.-]{1,80}$/.test(text) && text !== WITHHELD_MARK;
}

const STRING = /"""[^]*?"""|"(?:[^"\\]|\\[^])*"?|'(?:[^'\\]|\\[^])*'?|`[^`]*`?/;
const LITERAL = new RegExp(`${STRING.source}|${LONG_NUMBER.source}|${WITHHELD_MARK}`, 'g');

/** Code as a finding or a question may quote it: without its literals, which a link may withhold. A setting's name stays. */
export function withoutLiterals(code: string): string {
  let [depth, copied] = [0, 0];
  return code.replace(LITERAL, (literal: string, at: number) => {
    const before = code.slice(copied, at);
    depth += before.split('(').length - before.split(')').length;
    copied = at + literal.length;
    const mark = /^["'`]/.exec(literal)?.[0];
    if (!mark) return '…';
    const body = literal.slice(1, -1);
    const callee = depth === 1 ? /\b\w+(?=\(\s*$)/.exec(before.slice(-80))?.[0] : undefined;
    const isFetched = FETCHES_SETTING.test(callee ?? '') || (depth === 0 && /[\w)\]]\[$/.test(before));
    return !mayBeSecret(body) || (isFetched && isSettingName(body)) ? literal : `${mark}…${mark}`;
  });
}
