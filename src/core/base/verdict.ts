import { isFatal, type FindingCode } from './finding.ts';
import { placeInWords, type PlacedFinding } from './report.ts';
import { list } from './words.ts';

export interface Verdict {
  /** `none` stands in while there is nothing to answer. */
  readonly kind: 'known' | 'probable' | 'refused' | 'none';
  readonly headline: string;
  readonly detail: string;
  /** What to say when there is no finding. It is an all-clear only if all of the input was checked. */
  readonly withoutFindings: string;
}

export const KIND_OF_ANSWER: Readonly<Record<Verdict['kind'], string>> = {
  known: 'Known',
  probable: 'Probably',
  refused: 'No answer',
  none: '',
};

export function noVerdict(headline: string, detail: string): Verdict {
  return { kind: 'none', headline, detail, withoutFindings: 'There is nothing to check yet.' };
}

export function allClear(checked: readonly string[], unchecked = ''): string {
  return `Nothing here looks wrong. Checked: ${list(checked, checked.length)}. ${unchecked}`.trim();
}

/** An answer, marked as probable where a finding casts doubt on it. */
export function answer(
  findings: readonly PlacedFinding[],
  verdict: Omit<Verdict, 'kind'>,
  alsoDoubts?: FindingCode,
): Verdict {
  const [doubt] = ['uncertain', 'lost-bytes', alsoDoubts].flatMap((wanted) =>
    findings.filter(({ code }) => code === wanted),
  );
  if (!doubt) return { ...verdict, kind: 'known' };

  return {
    ...verdict,
    kind: 'probable',
    detail: [`${doubt.title}.`, doubt.remedy, verdict.detail].filter(Boolean).join(' '),
  };
}

const FAILURES: Partial<Record<FindingCode, string>> = {
  refused: 'This would fail to run',
  'too-large': 'This is too large',
  'needs-value': 'Needs a value',
};

/** The verdict when there is no answer, if there is none. */
export function failureVerdict(findings: readonly PlacedFinding[]): Verdict | undefined {
  const fatal = findings.find(isFatal);
  if (!fatal) return undefined;
  const place = fatal.line === null ? '' : ` (${placeInWords(fatal.input, fatal.line)})`;
  return {
    kind: 'refused',
    headline: FAILURES[fatal.code] ?? 'This cannot be read',
    detail: fatal.title + place,
    withoutFindings: '',
  };
}
