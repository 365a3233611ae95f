import type { Diagnostic, Span } from '../core/base/finding.ts';
import { LIMITS } from '../core/base/limits.ts';
import type { PlacedFinding } from '../core/base/report.ts';
import type { Verdict } from '../core/base/verdict.ts';
import type { StoredView, ViewState } from '../core/view/stored-view.ts';
import type { Fit, NamedFormat } from './detection.ts';
import type { Values } from './needs.ts';
import type { Passage } from './passages/passage.ts';

/** Where the user is, seen from one input. */
export interface Visibility {
  readonly isViewOpen: boolean;
  readonly isShown: boolean;
  /** The plan's key layout. One from the job's comment goes when the job is replaced. */
  readonly layout?: { readonly text: string; readonly isKept: boolean };
}

/** An input that a pasted or dropped text can land in. */
export interface DropTarget {
  readonly field: string;
  /** `possible` takes a text that nothing else wants, so give it only where the user is looking. */
  fit(text: string, where: Visibility): Fit;
  /** For a text that fits well: whether it is so plainly of this kind that it may replace the user's own. */
  isPlainly?(this: void, text: string): boolean;
  /** Set when it takes a tool's output, which is brought here even from a paste into another view's field. */
  readonly takesOutput?: true;
  /** Set when a tool's output that is pasted into it is meant for it. */
  readonly keepsOutput?: true;
  /** Set when it takes what another view does, as long as the user is looking at this one. */
  readonly winsTiesWhenOpen?: true;
  /** Set when the view can answer from it alone, so that a program's text may be for it. */
  readonly standsAlone?: true;
  /** The text as the input holds it, where that differs. */
  tidy?(this: void, text: string): string;
  /** Files that are dropped together are joined when this gives them one name, as the logs of one job are. */
  joinsAs?(this: void, text: string): string | null;
}

export interface AnalysisBase {
  readonly findings: readonly PlacedFinding[];
}

/** What the command's flags and the library's request add to a text. */
export interface ProgramQuestion {
  readonly keys?: readonly string[];
  readonly format?: string;
  readonly table?: string;
  readonly values?: Values;
}

/** Everything that the rest of Keyspan knows about a view. `Document` is the part of a plan's document that it reads. */
export interface View<Document, Analysis extends AnalysisBase = AnalysisBase> extends StoredView {
  /** The formats of its main input that can be chosen by name. */
  readonly formats: readonly NamedFormat[];
  readonly targets: readonly DropTarget[];
  /** Whether there is something to answer although the main input is blank. */
  answersWithoutMain?(document: Document): boolean;
  analyse(document: Document): Analysis;
  verdict(analysis: Analysis): Verdict;
  /** What a plan with no name is called after, such as its table. */
  subject(analysis: Analysis): string | null;
  report(analysis: Analysis): unknown;
  /** The document with a program's question put to this view. */
  ask?<Whole extends Document>(document: Whole, question: ProgramQuestion): Whole;
  /** Null when the input cannot be read. */
  readInput(document: Document, field: string): InputReading | null;
  /** Its state without what the user gave and the answer does not depend on, which may be a secret. */
  withoutUnused?(document: Document): ViewState;
  /** This view's state with the same ranges and none of the user's text. Throws when there is none. */
  rangesAlone?(document: Document): ViewState;
}

/** What the readers take from one input, so that a link can withhold the rest and check that nothing has changed. */
export interface InputReading {
  /** Equal for two texts that give the same answer. */
  readonly fingerprint: string;
  readonly skipped: readonly Span[];
  /** The places of withheld literals that the answer surely depends on. */
  readonly awaited?: readonly Span[];
  /** What the answer does not seem to need. Absent for data and logs, whose lines are used or skipped. */
  passages?(this: void): Passage[];
  /** For data: what its reader passes over besides the skipped lines, such as other columns. */
  readonly unusedParts?: () => Passage[];
}

/** Skipped lines are no part of an answer. */
export function fingerprintOf(
  diagnostics: readonly Diagnostic[],
  facts: unknown,
  unusedParts?: InputReading['unusedParts'],
): InputReading | null {
  if (diagnostics.some(({ code }) => code === 'syntax')) return null;
  const said = diagnostics
    .filter(({ code }) => code !== 'skipped-lines')
    .map(({ code, count, proof }) => [code, count, proof]);
  const fingerprint = JSON.stringify([said, facts], (_, value: unknown) =>
    typeof value === 'bigint' ? String(value) : value,
  );
  return {
    fingerprint,
    unusedParts,
    skipped: [...new Set(diagnostics.map(({ skipped }) => skipped))].flatMap((spans) => spans ?? []),
  };
}

const ADDRESS_OR_PATH = /^(?:[a-z][\w+.-]*:\/\/|www\.|mailto:|[a-z]:\\)/i;
/** A string literal, a Node buffer, a list of byte values, or hex pairs with spaces between. */
const SPELT_BYTES =
  /^(?:b?'(?:[^'\\]|\\.)*'|b?"(?:[^"\\]|\\.)*"|<Buffer .*>|\[[\d\s,-]+\]|(?:[\da-f]{2}\s+)+[\da-f]{2})$/i;

/** One key, as opposed to a sentence, an address or a path. */
export function isBareKey(text: string): boolean {
  const line = text.trim();
  if (line === '' || line.includes('\n') || ADDRESS_OR_PATH.test(line)) return false;
  const isSpelt = SPELT_BYTES.test(line.slice(0, 200_000));
  return isSpelt || (line.length <= 4 * LIMITS.keyBytes && /^[^\s{[(<]\S*$/.test(line));
}
