import {
  SEVERITIES,
  type Diagnostic,
  type FindingCode,
  type Fix,
  type InputName,
  type Severity,
  type Span,
} from './finding.ts';
import type { LineIndex } from './lines.ts';
import { number } from './words.ts';

export interface Finding {
  code: string;
  severity: Severity;
  message: string;
  input: InputName;
  line: number | null;
}

/** A diagnostic with its place worked out, as the page and the command show it. */
export interface PlacedFinding {
  readonly code: FindingCode;
  readonly severity: Severity;
  /** The same in the editor, the lanes and the list. */
  readonly letter: string;
  readonly title: string;
  readonly detail: string;
  readonly input: InputName;
  readonly span: Span | null;
  readonly line: number | null;
  readonly proof: string | null;
  readonly fix: Fix | null;
  readonly remedy: string | null;
  readonly subject: string | null;
  readonly isOfTrial: boolean;
  readonly skipped: { readonly total: number; readonly spans: readonly Span[] } | null;
}

const SEVERITY_ORDER: readonly Severity[] = ['error', 'warning', 'note'];
const LISTED_SKIPS = 1000;

export function placeFindings(
  diagnostics: readonly Diagnostic[],
  mainInput: InputName,
  lines: Partial<Record<InputName, LineIndex>>,
): PlacedFinding[] {
  const rank = ({ code }: Diagnostic): number => SEVERITY_ORDER.indexOf(SEVERITIES[code]);
  const bare = ({ from, to }: Span): Span => ({ from, to });
  return mergeRepeats(diagnostics)
    .sort((a, b) => rank(a) - rank(b))
    .map((diagnostic, index) => {
      const { code, title, span, skipped, input = mainInput, count = 1 } = diagnostic;
      const place = span && lines[input]?.placeOf(span.from);
      const where = place && code === 'syntax' ? `At line ${place.line}, column ${place.column}.` : '';
      const more = count > 1 ? `${number(count - 1)} more like it.` : '';
      return {
        code,
        severity: SEVERITIES[code],
        letter: index < 26 ? String.fromCharCode(0x41 + index) : String(index + 1),
        title,
        detail: [where, diagnostic.detail, more].filter(Boolean).join(' '),
        input,
        span: span ? bare(span) : null,
        line: place?.line ?? null,
        proof: diagnostic.proof ?? null,
        fix: diagnostic.fix ?? null,
        remedy: diagnostic.remedy ?? null,
        subject: diagnostic.subject ?? null,
        isOfTrial: diagnostic.isOfTrial ?? false,
        skipped: skipped ? { total: skipped.length, spans: skipped.slice(0, LISTED_SKIPS).map(bare) } : null,
      };
    });
}

/** These cover many unrelated causes, so a few of each are worth reading. */
const MANY_CAUSES: ReadonlySet<FindingCode> = new Set([
  'refused',
  'needs-value',
  'uncertain',
  'not-pushed',
  'ambiguous',
  'upper-bound',
  'decode-failure',
  'lost-bytes',
  'trailing-bytes',
  'digits-as-text',
  'sign-flipped',
  'hot-split',
  'uneven-splits',
  'misfit-keys',
  'key-collision',
  'few-keys',
  'layout-misfit',
  'salt-gap',
]);
const MOST_CAUSES = 5;

function mergeRepeats(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  const groups = new Map<string, Diagnostic[]>();
  for (const diagnostic of diagnostics) {
    const name = `${diagnostic.code} ${diagnostic.input}`;
    const group = groups.get(name) ?? [];
    groups.set(name, group);
    const isFull = group.length >= (MANY_CAUSES.has(diagnostic.code) ? MOST_CAUSES : 1);
    const twin = group.findIndex(({ title }) => title === diagnostic.title);
    const into = twin < 0 && isFull ? group.length - 1 : twin;
    if (into < 0) group.push(diagnostic);
    else group[into] = { ...group[into]!, count: (group[into]!.count ?? 1) + (diagnostic.count ?? 1) };
  }
  return [...groups.values()].flat();
}

/** For a sieved log. `fileLines` has the number that each kept line had in its file. */
export function withFileLines<Analysis extends { readonly findings: readonly PlacedFinding[] }>(
  analysis: Analysis,
  fileLines: readonly number[] | undefined,
): Analysis {
  if (!fileLines) return analysis;
  const findings = analysis.findings.map((finding) =>
    finding.line === null || finding.input !== 'source'
      ? finding
      : { ...finding, line: fileLines[finding.line - 1] ?? null },
  );
  return { ...analysis, findings };
}

export function reportFinding({ code, severity, title, detail, input, line }: PlacedFinding): Finding {
  return { code, severity, message: `${title}. ${detail}`.trim(), input, line };
}

/** Such as "samples, line 3". A view's main text goes unnamed. */
export function placeInWords(input: InputName, line: number): string {
  return `${input === 'source' || input === 'text' ? '' : `${input}, `}line ${line}`;
}
