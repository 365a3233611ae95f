import { applyEdits, offsetAfter } from '../../core/base/edits.ts';
import {
  isFatal,
  isSameFinding,
  type Fix,
  type RangeFix,
  type Replacement,
  type TextFix,
} from '../../core/base/finding.ts';
import type { PlacedFinding } from '../../core/base/report.ts';
import { list, quote } from '../../core/base/words.ts';
import { isSameUnion } from '../../core/ranges/intersect.ts';
import { quoteRange } from '../../core/ranges/notation.ts';
import type { RowRange } from '../../core/ranges/range.ts';
import { looksLikePlaceholder } from '../../text/templates/marks.ts';
import { compareReads, MOST_OPENED, summarise, type ComparisonSummary } from '../analysis/comparison.ts';
import { jobOf, type Job } from '../analysis/job.ts';
import type { EditCost } from '../model/editor.ts';
import { shapeOf } from '../model/ranges.ts';
import { scansIn } from '../model/reading.ts';
import { checkCandidates, rereading, type CheckResult, type Goal, type PassedCandidate } from './checked-writer.ts';
import { candidatesFor, intentOfFix, meetsIntent } from './intended.ts';
import type { FixOutcome } from './model.ts';
import { isSameChange } from './same-change.ts';

const UNPROVED =
  'Keyspan cannot show that an edit would be right for other values and on every path, so it offers none.';

/** Null when there is nothing useful to say. */
export function writeFix(job: Job, finding: PlacedFinding): FixOutcome | null {
  const { fix } = finding;
  if (!fix || job.format.isOutput) return null;
  const { passed, failsElsewhere } =
    'edits' in fix ? checkTextFix(job, finding, fix) : checkRangeFix(job, finding, fix);
  // The preview shows a change of encoding, which has no effect beyond this scan.
  const costOf = ({ cost }: PassedCandidate): EditCost | undefined => (cost?.kind === 'encoding' ? undefined : cost);
  const [best] = passed;
  if (!best) {
    const why = [failsElsewhere && UNPROVED, adviceFor(job, fix, failsElsewhere)].filter(Boolean).join(' ');
    return why === '' ? null : { why, offers: [] };
  }
  const offers = passed.map((candidate) => ({
    field: 'source' as const,
    label: costOf(candidate)?.label ?? fix.label,
    edits: candidate.edits,
    note: candidate.note,
    range: null,
    effect: effectOf(job, candidate.written),
  }));
  return { why: costOf(best)?.why ?? null, offers };
}

function checkTextFix(job: Job, finding: PlacedFinding, fix: TextFix): CheckResult {
  const { span } = finding;
  const remains = ({ scan, source }: Job): boolean => {
    const from = span && offsetAfter(fix.edits, span.from);
    const isUnchanged = from !== null && source.startsWith(job.source.slice(span!.from, span!.to), from);
    return isUnchanged && scan.diagnostics.some((each) => isSameFinding(each, finding) && each.span?.from === from);
  };
  const keepsKeys = (before: Job, after: Job): boolean => isSameUnion(before.read, after.read);
  const goal: Goal = {
    restsOnOrder: true,
    isMet: (written) => !remains(written) && (!fix.keepsKeys || keepsKeys(job, written)),
    holdsIn({ before, after }) {
      const own = fixesIn(before, finding).filter((each) => 'edits' in each);
      if (fix.keepsKeys || own.length === 0) return keepsKeys(before, after);
      const readsAsFixedBy = ({ edits }: TextFix): boolean =>
        JSON.stringify(edits) === JSON.stringify(fix.edits) ||
        scansIn(rereading(before)(applyEdits(before.source, edits)).reading).some((scan) =>
          keepsKeys(jobOf(before, scan.read()), after),
        );
      return own.some(readsAsFixedBy);
    },
  };
  return checkCandidates(job, [{ edits: fix.edits }], goal);
}

/** As a prefix where it is one, and else by its bounds. If the ranges cannot all be changed, then the first. */
function checkRangeFix(job: Job, finding: PlacedFinding, { replacements }: RangeFix): CheckResult {
  // A reader's fix comes from how several ranges lie to each other, where a check's is the same for each range.
  const isOfReader = fixesIn(job, finding).length > 0;
  const parts = isOfReader || replacements.length === 1 ? [replacements] : [replacements, replacements.slice(0, 1)];
  let failsElsewhere = false;
  for (const part of parts) {
    const intent = intentOfFix(job, part, shapeOf);
    if (!intent) continue;
    const byBounds =
      intent.changes.some(({ after }) => after && after.kind !== 'range') &&
      intentOfFix(job, part, (range) => ({ range, kind: 'range' }));
    const keepsKeys =
      !job.scan.diagnostics.some(isFatal) &&
      isSameUnion(job.read, intent.job.read) &&
      part.every(({ after }) => after.length === 0);
    const goal: Goal = {
      restsOnOrder: isOfReader || keepsKeys,
      isMet: (written) => meetsIntent(job, written, intent),
      holdsIn(variant, written) {
        if (isOfReader) return isSameUnion(variant.after.read, readOnceFixed(variant.before, finding));
        return keepsKeys ? isSameUnion(variant.before.read, variant.after.read) : isSameChange(job, written, variant);
      },
    };
    const candidates = [intent, ...(byBounds ? [byBounds] : [])].flatMap((each) => candidatesFor(job, each));
    const result = checkCandidates(job, candidates, goal);
    if (result.passed.length > 0) return result;
    failsElsewhere ||= result.failsElsewhere;
  }
  return { passed: [], failsElsewhere };
}

/** The fixes that a job's reader has for findings of this kind. */
function fixesIn({ scan }: Job, finding: PlacedFinding): Fix[] {
  return scan.diagnostics.flatMap(({ code, fix }) => (code === finding.code && fix) || []);
}

function readOnceFixed(job: Job, finding: PlacedFinding): readonly RowRange[] {
  const [fix] = fixesIn(job, finding);
  const intent = fix && 'replacements' in fix ? intentOfFix(job, fix.replacements, shapeOf) : undefined;
  return (intent?.job ?? job).read;
}

function effectOf(before: Job, after: Job): ComparisonSummary {
  if (after.scan.diagnostics.some(isFatal))
    return { headline: 'Another error remains', added: [], dropped: [], unlisted: 0 };
  return summarise(
    compareReads(before.read, after.read),
    MOST_OPENED,
    before.request.showsBytes ? undefined : before.layout?.layout,
  );
}

/** The change in words, for the user to make. */
function adviceFor({ source }: Job, fix: Fix, failsElsewhere: boolean): string {
  if ('edits' in fix) {
    const { from, to, insert } = fix.edits.at(-1)!;
    const old = source.slice(from, to);
    // What would stand for a placeholder is only right for one value, and must not look ready to paste.
    return failsElsewhere && !looksLikePlaceholder(old)
      ? `For these values, ${quote(old)} should be ${quote(insert)}.`
      : '';
  }
  const [{ before, after }] = fix.replacements as [Replacement];
  const lead = failsElsewhere ? 'For these values, the' : 'To fix it by hand: the';
  return `${lead} range ${quoteRange(before)} ${after.length === 0 ? 'can go' : `should be ${list(after.map(quoteRange))}`}.`;
}
