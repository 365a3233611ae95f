import type { RowRange } from '../ranges/range.ts';

/** Offsets into a text: `from` is included, `to` is not. */
export interface Span {
  readonly from: number;
  readonly to: number;
}

export interface Edit extends Span {
  readonly insert: string;
}

export type Severity = 'error' | 'warning' | 'note';
export type InputName =
  | 'source'
  | 'samples'
  | 'keys'
  | 'text'
  | 'job'
  | 'result'
  | 'column'
  | 'definition'
  | 'query'
  | 'figures'
  | 'splits'
  | 'layout';

export const SEVERITIES = {
  syntax: 'error',
  refused: 'error',
  'too-large': 'error',
  'needs-value': 'error',
  'empty-range': 'error',
  'decode-failure': 'error',
  uncertain: 'warning',
  'reads-nothing': 'warning',
  'full-scan': 'warning',
  'not-pushed': 'warning',
  'options-not-intersected': 'warning',
  'literal-escape': 'warning',
  'stray-space': 'warning',
  'prefix-end': 'warning',
  'closed-end': 'warning',
  'text-number-order': 'warning',
  'signed-order': 'warning',
  'lost-bytes': 'warning',
  'read-twice': 'warning',
  'request-size': 'warning',
  skew: 'warning',
  'idle-subtasks': 'warning',
  'empty-split': 'warning',
  'chunk-gap': 'warning',
  'chunk-overlap': 'warning',
  'large-chunk': 'warning',
  'stuck-chunk': 'warning',
  'job-failure': 'warning',
  'not-chunked': 'warning',
  'unindexed-key': 'warning',
  'repeating-key': 'warning',
  'partition-gap': 'warning',
  'partition-lag': 'warning',
  collation: 'warning',
  'hot-split': 'warning',
  'uneven-splits': 'warning',
  'misfit-keys': 'warning',
  'trailing-bytes': 'warning',
  'key-collision': 'warning',
  'digits-as-text': 'warning',
  'sign-flipped': 'warning',
  'salt-gap': 'warning',
  'regex-newline': 'warning',
  'job-gap': 'warning',
  'job-overlap': 'warning',
  overlap: 'note',
  'key-filter': 'note',
  'layout-misfit': 'note',
  'odd-value': 'note',
  'missing-type': 'note',
  'one-key-gap': 'note',
  ambiguous: 'note',
  'long-key': 'note',
  'not-utf8': 'note',
  'chunks-missing': 'note',
  'slow-chunk': 'note',
  'uneven-chunking': 'note',
  'read-again': 'note',
  'prediction-differs': 'note',
  'few-keys': 'note',
  'upper-bound': 'note',
  'skipped-lines': 'note',
} as const satisfies Record<string, Severity>;

export type FindingCode = keyof typeof SEVERITIES;

/** What would cure a finding. It is only offered once it has been written and read back. */
export type Fix = RangeFix | TextFix;

/** Other ranges should stand in place of some that the text has. */
export interface RangeFix {
  readonly label: string;
  readonly replacements: readonly Replacement[];
}

/** Its span is that of the written range. An empty list removes the range. */
export interface Replacement extends Span {
  readonly before: RowRange;
  readonly after: readonly RowRange[];
}

/** For a fault that is no wrong range, such as a misspelt option. */
export interface TextFix {
  readonly label: string;
  readonly edits: readonly Edit[];
  /** Set when it must not change which keys are read. */
  readonly keepsKeys?: true;
}

export function replacementOf(
  { from, to, range }: Span & { range: RowRange },
  after: readonly RowRange[],
): Replacement {
  return { from, to, before: range, after };
}

/** Something Keyspan tells the user. In `title` and `detail`, the user's own text stands between “ and ”. */
export interface Diagnostic {
  readonly code: FindingCode;
  readonly title: string;
  readonly detail: string;
  /** The text that `span` points into. The view's main text when absent. */
  readonly input?: InputName;
  readonly span?: Span;
  /** How many like it this one stands for, itself included. */
  readonly count?: number;
  /** A key that shows it, written as one would pin it. */
  readonly proof?: string;
  readonly fix?: Fix;
  /** For a doubt, what would settle it, as a sentence. It also ends `detail`. */
  readonly remedy?: string;
  /** The name that it is about, where that is not what `span` shows. */
  readonly subject?: string;
  /** Set on an error that says what Keyspan cannot do, and nothing against the text. */
  readonly isOwnLimit?: true;
  /** In Design, set when it is about the layout that is being tried. */
  readonly isOfTrial?: true;
  /** The lines that a `skipped-lines` note counts. */
  readonly skipped?: readonly Span[];
}

/** Stops a reader. Whoever called the reader turns it back into a diagnostic with `attempt`. */
export class InputError extends Error {
  readonly diagnostic: Diagnostic;

  constructor(diagnostic: Diagnostic) {
    super(`${diagnostic.title}. ${diagnostic.detail}`.trim());
    this.diagnostic = diagnostic;
  }
}

export function syntaxError(title: string, span?: Span, detail = ''): InputError {
  return new InputError({ code: 'syntax', title, detail, span });
}

export function refusal(title: string, span: Span, detail = '', fix?: Fix): InputError {
  return new InputError({ code: 'refused', title, detail, span, fix });
}

/** The answer is only the likelier one. `settledBy` completes "To be sure, …". */
export function uncertain(title: string, why: string, settledBy: string, span?: Span): Diagnostic {
  const remedy = `To be sure, ${settledBy}.`;
  return { code: 'uncertain', title, detail: `${why} ${remedy}`.trim(), remedy, span };
}

/** Runs a reader. Its InputError goes to `diagnostics`, and the result is then undefined. */
export function attempt<T>(diagnostics: Diagnostic[], read: () => T, input?: InputName): T | undefined {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    diagnostics.push(input ? { ...error.diagnostic, input } : error.diagnostic);
    return undefined;
  }
}

/** The result of some work, or whatever error it throws. */
export function caught<T>(work: () => T): T | Error {
  try {
    return work();
  } catch (error) {
    return error instanceof Error ? error : new Error(String(error));
  }
}

/** After one of these there is no answer to give. */
export function isFatal({ code }: Pick<Diagnostic, 'code'>): boolean {
  return code === 'syntax' || code === 'refused' || code === 'too-large' || code === 'needs-value';
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Describes only the first of many offenders, and counts the rest. */
export function collapse<T>(offenders: readonly T[], describe: (first: T) => Diagnostic): Diagnostic[] {
  const [first] = offenders;
  return first === undefined ? [] : [{ ...describe(first), count: offenders.length }];
}

/** Whether two findings say the same, wherever they point. */
export function isSameFinding(
  one: Pick<Diagnostic, 'code' | 'title'>,
  other: Pick<Diagnostic, 'code' | 'title'>,
): boolean {
  return one.code === other.code && one.title === other.title;
}
