import type { PlacedFinding } from '../../../core/base/report.ts';
import { KIND_OF_ANSWER, type Verdict } from '../../../core/base/verdict.ts';
import { number, QUOTED_TEXT } from '../../../core/base/words.ts';

export interface Summary {
  readonly verdict: Verdict;
  readonly comparison: string | null;
  /** The first few, in log notation. */
  readonly read: readonly string[];
  readonly readCount: number;
  readonly findings: readonly PlacedFinding[];
  readonly link: string | null;
}

/** A fence longer than any run of backticks inside. */
export function markdownCode(text: string): string {
  const fence = '`'.repeat(Math.max(0, ...(text.match(/`+/g) ?? []).map((run) => run.length)) + 1);
  return /^[` ]|[` ]$|^$/.test(text) ? `${fence} ${text} ${fence}` : fence + text + fence;
}

/** The user's own text becomes code, and nothing else can be taken for markup. */
export function markdownProse(text: string): string {
  return text
    .split(QUOTED_TEXT)
    .map((part, index) => (index % 2 === 1 ? markdownCode(part) : part.replace(/[\\`*_[\]<>|~#@&$!]/g, '\\$&')))
    .join('');
}

export function writeMarkdown({ verdict, comparison, read, readCount, findings, link }: Summary): string {
  const ranges = [
    ...read.map((range) => `- ${markdownCode(range)}`),
    ...(readCount > read.length ? [`- and ${number(readCount - read.length)} more`] : []),
  ];
  const listed = findings.map(
    ({ severity, code: name, title, detail, line }) =>
      `- **${severity}** ${markdownCode(name)}${line === null ? '' : ` (line ${line})`}: ${markdownProse(`${title}. ${detail}`)}`,
  );
  const blocks = [
    `### ${markdownProse(verdict.headline)}`,
    `**${KIND_OF_ANSWER[verdict.kind]}.** ${markdownProse(verdict.detail)}`,
    comparison && `Against the baseline: **${markdownProse(comparison)}**.`,
    ranges.join('\n'),
    listed.length > 0 ? `#### Findings\n\n${listed.join('\n')}` : markdownProse(verdict.withoutFindings),
    link ? `[Open in Keyspan](<${link}>)` : 'This plan is too large for a link; attach its plan file.',
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}
