import { lineAround } from '../../core/base/lines.ts';

/** A literal or a block comment, which hides what is in it; a bracket or a semicolon; or a line's end with its comment. */
const LINE_PART = /"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|\/\*[^]*?\*\/|[()[\];]|[ \t]?\/\/.*\n?|\n/g;
/** A line that opens a block or a declaration, and so takes no semicolon. */
const GOES_ON = /^\s*(?:\}\s*)?(?:(?:if|for|while|else|do|try|catch|class|public|private|static|void)\b|@)/;

/** A chain may be cut out of its statement, without its head or its semicolon. */
export function completedJava(text: string): string {
  // The grammar lacks an underscore after an octal's first zero. A literal's value is read from the text itself.
  const ended = withSemicolons(text.replace(/\b0_(?=\d)/g, '00').replace(/^((?:\s|\/\/.*\n)*)\.(?=\s*\w)/, '$1 '));
  return /[;}]\s*$/.test(ended.slice(-200)) ? ended : `${ended}\n;`;
}

/** Notes and Spark shells leave every semicolon out. The parser is then shown one where a statement plainly ends. */
function withSemicolons(text: string): string {
  if (/;[ \t]*(?:\/\/.*)?$|"{3}/m.test(text)) return text;
  let depth = 0;
  return text.replace(LINE_PART, (part: string, at: number) => {
    if (part === '(' || part === '[') depth++;
    if (part === ')' || part === ']') depth--;
    if (!part.endsWith('\n') || depth > 0) return part;
    const line = text.slice(lineAround(text, at).from, at);
    const ends =
      /[\w)\]"']\s*$/.test(line.slice(-200)) &&
      !GOES_ON.test(line) &&
      /^\s*(?:[\w}]|\/\/|$)/.test(text.slice(at + part.length, at + part.length + 200));
    return ends ? ';'.padEnd(part.length) : part;
  });
}
