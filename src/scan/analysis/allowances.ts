import type { FindingCode } from '../../core/base/finding.ts';

const ALLOWANCE = /keyspan:\s*allow\s+([a-z\d-]+(?:\s*,\s*(?!keyspan:)[a-z\d-]+)*)/gi;
const COMMENT = /--|\/\/|\/\*|#|^\s*\*/;

/** Whether a comment `keyspan: allow CODE` on a line, or on the line above, accepts a warning there. */
export function isAllowed(lines: readonly string[], line: number, code: FindingCode): boolean {
  return lines.slice(Math.max(0, line - 2), line).some((text) => {
    const comment = text.slice(COMMENT.exec(text)?.index ?? text.length);
    const codes = [...comment.matchAll(ALLOWANCE)].flatMap(([, listed]) => listed!.toLowerCase().split(/[\s,]+/));
    return codes.includes(code);
  });
}
