import { applyEdits } from '../../core/base/edits.ts';
import { isFatal, type Diagnostic } from '../../core/base/finding.ts';
import { list, quote } from '../../core/base/words.ts';
import { formatRange } from '../../core/ranges/notation.ts';
import { jobOf, readJob, type Job } from '../analysis/job.ts';
import type { EditCandidate } from '../model/editor.ts';
import type { SourcedRange } from '../model/ranges.ts';
import { scansIn, type NamedScan } from '../model/reading.ts';
import { rangesWritten, type Scan } from '../model/scan.ts';
import { holdsInEveryVariant, type VariantJobs } from './variants.ts';

/* The one gate for changes to a job's text. Drags and fixes propose candidates, and each is read back here. */

/** Reads a changed text as the job's own was read. */
export type Reread = (source: string) => Job;

/** What a changed text must do. */
export interface Goal {
  /** With the values that the user has given. */
  isMet(written: Job): boolean;
  /** With other values, or on another path through code. */
  holdsIn(variant: VariantJobs, written: Job): boolean;
  /** Set when the edit is only right while ranges lie as they do, so that far-off values must be tried too. */
  readonly restsOnOrder?: boolean;
  /** Whether it is the best that can be had, so that no later candidate need be tried. */
  isFinal?(written: Job): boolean;
}

export interface PassedCandidate extends EditCandidate {
  readonly written: Job;
  /** What else it changes. */
  readonly note: string | null;
}

export interface CheckResult {
  /** A final one that costs nothing, or else the first that passes at each cost. */
  readonly passed: readonly PassedCandidate[];
  /** Set when one was right for the given values, and could not be shown to be for others. */
  readonly failsElsewhere: boolean;
  /** The doubt that one would have brought, though it was right otherwise. */
  readonly objection?: Diagnostic;
}

export function rereading({ request }: Job): Reread {
  return (source) => readJob({ ...request, source });
}

export function checkCandidates(
  job: Job,
  candidates: readonly EditCandidate[],
  goal: Goal,
  reread = rereading(job),
): CheckResult {
  const byCost = new Map<string | undefined, PassedCandidate>();
  const tried = new Set<string>();
  let failsElsewhere = false;
  let objection: Diagnostic | undefined;
  for (const { edits, cost } of candidates) {
    const source = applyEdits(job.source, edits);
    if ((cost && byCost.has(cost.label)) || tried.has(source)) continue;
    tried.add(source);
    const written = sameScanIn(job, reread(source));
    if (!isSound(job, written)) {
      const doubts =
        written.scan.kind === 'ranges' ? written.scan.diagnostics.filter(({ code }) => code === 'uncertain') : [];
      const doubt = doubts.find(({ title }) => job.scan.diagnostics.every((old) => old.title !== title));
      if (doubt && goal.isMet(written)) objection ??= doubt;
      continue;
    }
    if (!goal.isMet(written)) continue;
    if (cost?.kind !== 'shared-text' && altersOwnRangesOfOthers(job, written)) continue;
    if (!holdsInEveryVariant(job, source, (variant) => goal.holdsIn(variant, written), goal.restsOnOrder)) {
      failsElsewhere = true;
      continue;
    }
    const passed = { edits, cost, written, note: otherScansChanged(job, written) };
    if (!cost && (goal.isFinal?.(written) ?? true)) return { passed: [passed], failsElsewhere };
    if (!byCost.has(cost?.label)) byCost.set(cost?.label, passed);
  }
  return { passed: [...byCost.values()], failsElsewhere, objection };
}

/** By its index, since an edit can move a scan to another line. */
export function sameScanIn({ choice }: Job, written: Job): Job {
  const scan = choice && scansIn(written.reading)[choice.names.indexOf(choice.chosen)];
  return !scan || scan.read() === written.scan
    ? written
    : jobOf(written, scan.read(), { names: written.choice!.names, chosen: scan.name });
}

/** The edit has brought no new error and no new doubt. A text that could not be read may show more once it can. */
function isSound(before: Job, written: Job): boolean {
  if (before.scan.kind === 'failed') return written.format === before.format;
  const isDoubt = ({ code }: Diagnostic): boolean => code === 'uncertain';
  const hasNoMore = (holds: (each: Diagnostic) => boolean): boolean =>
    written.scan.diagnostics.filter(holds).length <= before.scan.diagnostics.filter(holds).length;
  return (
    written.scan.kind === 'ranges' &&
    written.format === before.format &&
    written.choice?.names.length === before.choice?.names.length &&
    hasNoMore(isFatal) &&
    hasNoMore(isDoubt)
  );
}

/** A switch of encoding, for one, gives another meaning to the keys in another query's hint. */
function altersOwnRangesOfOthers(before: Job, written: Job): boolean {
  const [old, next] = [scansIn(before.reading), scansIn(written.reading)];
  const rangesOf = (scan: Scan): SourcedRange[] => (scan.kind === 'ranges' ? [...(scan.configured ?? [])] : []);
  const edited = new Set(rangesOf(before.scan).map(({ from }) => from));
  return (
    old.length === next.length &&
    old.some(({ read }, at) => {
      const kept = new Set(rangesOf(next[at]!.read()).map(({ range }) => formatRange(range)));
      return rangesOf(read()).some(({ from, range }) => !edited.has(from) && !kept.has(formatRange(range)));
    })
  );
}

function otherScansChanged(before: Job, written: Job): string | null {
  const rangesOf = ({ read }: NamedScan): string => JSON.stringify(rangesWritten(read()));
  const [old, next] = [scansIn(before.reading), scansIn(written.reading)];
  const changed =
    old.length === next.length
      ? old.filter((scan, at) => scan.read() !== before.scan && rangesOf(scan) !== rangesOf(next[at]!))
      : [];
  const names = list(changed.map(({ name }) => quote(name)));
  return changed.length > 0 ? `This also changes ${names}, which the same text gives ranges to.` : null;
}
