import { applyEdits } from '../../core/base/edits.ts';
import { caught, type Edit } from '../../core/base/finding.ts';
import { prefixEnd } from '../../core/keys/key.ts';
import { isSameUnion } from '../../core/ranges/intersect.ts';
import { quoteRange } from '../../core/ranges/notation.ts';
import { halfOpen, isEmpty, isSameRange, isWholeTable, type RowRange } from '../../core/ranges/range.ts';
import { toldLines } from '../../layout/tell/lines.ts';
import { inserting } from '../../text/list-edits.ts';
import type { Job } from '../analysis/job.ts';
import { asRangeList } from '../explain/export/as-range-list.ts';
import type { EditCost } from '../model/editor.ts';
import type { RangeShape } from '../model/ranges.ts';
import { isBlankList, rangeList, writeEntries } from '../readers/range-list.ts';
import { checkCandidates, rereading, type CheckResult, type Goal, type Reread } from './checked-writer.ts';
import { candidatesFor, intentOfEdit, meetsIntent, unionIn } from './intended.ts';
import type { CheckedEdit, EditOutcome, OfferedEdit, RangeEdit } from './model.ts';
import { isSameChange } from './same-change.ts';
import { whyNotWritten } from './why-not.ts';

interface Attempt {
  readonly checked: CheckedEdit;
  readonly cost: EditCost | undefined;
  /** Whether the text then has the very range, and not only its keys. */
  readonly isLiteral: boolean;
}

/** Writes the edit in the text's own syntax, or says why not and what can be done. */
export function writeRangeEdit(job: Job, edit: RangeEdit, reread = rereading(job)): EditOutcome {
  const { after } = edit;
  if (after && isEmpty(after.range)) return emptied(job, edit, after.range, reread);
  if (after && isBlankList(job.source)) return firstRange(job, after, reread);
  const { attempts, failsElsewhere, objection } = attemptsAt(job, edit, reread);
  const [best] = attempts;
  if (best?.isLiteral && !best.cost) return best.checked;

  const nearest = nearestOffer(job, edit, reread);
  const intended = intentOfEdit(job, edit).job;
  const offers = attempts.map(({ checked, cost }) => ({
    ...checked,
    label: cost?.label ?? 'Read the same keys this way',
  }));
  const readsNothing = intended.filter?.length === 0 || (intended.written !== null && intended.configured.length === 0);
  return {
    why: whyNotWritten(job, edit, {
      lacksBracket: best?.isLiteral === false || nearest.length > 0,
      cost:
        best?.cost?.why ?? (objection && `The answer would then be uncertain. ${objection.title}. ${objection.detail}`),
      failsElsewhere,
    }),
    offers: best?.cost ? [...nearest, ...offers] : [...offers, ...nearest],
    asRangeList: readsNothing ? null : asRangeList(intended),
  };
}

/** In the format that is chosen, where that can say it on its own. */
function firstRange({ source, format, layout }: Job, shape: RangeShape, reread: Reread): CheckedEdit {
  const { range } = shape;
  const adding = (text: string): CheckedEdit => {
    const insert = `${/(?:^|\n)$/.test(source) ? '' : '\n'}${text.trimEnd()}\n`;
    return { field: 'source', edits: [inserting(source.length, insert)], note: null, range };
  };
  const asList = adding(writeEntries([shape]));
  const byParts = layout && adding(toldLines(layout.layout, [range]).join('\n'));
  const readsBack = ({ edits }: CheckedEdit): boolean => isSameUnion(reread(applyEdits(source, edits)).read, [range]);
  if (format === rangeList) return byParts && readsBack(byParts) ? byParts : asList;
  const own = [format.exportAs ?? []]
    .flat()
    .map((target) => caught(() => target.write([range], { settings: {}, keyColumn: undefined })))
    .flatMap((text) => (text instanceof Error ? [] : adding(text)))
    .find(readsBack);
  if (own) return own;
  return {
    ...asList,
    dropsFormat: true,
    note: `This range cannot stand alone as ${format.label}, so it is written as a range list.`,
  };
}

function emptied(job: Job, edit: RangeEdit, range: RowRange, reread: Reread): EditOutcome {
  const offerOf = (label: string, each: RangeEdit): OfferedEdit[] =>
    edit.before ? freeOffer(job, each, label, reread) : [];
  const isInWhere = edit.list === 'filter' && job.where !== undefined;
  return {
    why: `${quoteRange(range)} would hold no key, because it does not start below its end.`,
    offers: [
      ...offerOf('Remove the range', { ...edit, after: null }),
      ...(isInWhere ? [] : offerOf('Write it anyway', edit)),
    ],
    asRangeList: null,
  };
}

/** For a text without `(k` and `k]`: the bound just past every key that starts with `k`. */
function nearestOffer(job: Job, edit: RangeEdit, reread: Reread): OfferedEdit[] {
  const { after, before } = edit;
  if (!after) return [];
  const { start, startOpen, end, endClosed } = after.range;
  const isNew = startOpen !== (before?.range.startOpen ?? false) || endClosed !== (before?.range.endClosed ?? false);
  const range = halfOpen(startOpen ? prefixEnd(start) : start, endClosed ? prefixEnd(end) : end);
  if (!isNew || !(startOpen || endClosed) || isEmpty(range) || (startOpen && range.start === '')) return [];
  const label = `Use ${quoteRange(range)}, which ${endClosed ? 'also reads' : 'also skips'} the keys that continue it`;
  return freeOffer(job, { ...edit, after: { range, kind: after.kind === 'key' ? 'prefix' : 'range' } }, label, reread);
}

/** Empty unless the text can say the very range, at no cost. */
function freeOffer(job: Job, edit: RangeEdit, label: string, reread: Reread): OfferedEdit[] {
  const [tried] = attemptsAt(job, edit, reread).attempts;
  return tried?.isLiteral && !tried.cost ? [{ ...tried.checked, label }] : [];
}

function attemptsAt(job: Job, edit: RangeEdit, reread: Reread): { attempts: Attempt[] } & Omit<CheckResult, 'passed'> {
  const { after } = edit;
  const intent = intentOfEdit(job, edit);
  const checkedEdit = (edits: readonly Edit[], note: string | null): CheckedEdit => ({
    field: 'source',
    edits,
    note,
    range: after?.range ?? null,
  });
  // A text that cannot say a range of every key may say it by having none.
  const removal = { ...intent, changes: intent.changes.map((change) => ({ ...change, after: null })) };
  const isWhole = after !== null && intent.changes[0]!.item !== undefined && isWholeTable([after.range]);
  const candidates = [intent, ...(isWhole ? [removal] : [])].flatMap((each) => candidatesFor(job, each));

  const emptying = after ? undefined : candidates.find(({ edits }) => isBlankList(applyEdits(job.source, edits)));
  if (emptying)
    return {
      attempts: [{ checked: checkedEdit(emptying.edits, null), cost: undefined, isLiteral: true }],
      failsElsewhere: false,
    };
  const goal: Goal = {
    isMet: (written) => meetsIntent(job, written, intent),
    holdsIn: (variant, written) => isSameChange(job, written, variant),
    isFinal: (written) => hasTheRange(written, edit),
  };
  const { passed, failsElsewhere, objection } = checkCandidates(job, candidates, goal, reread);
  const attempts = passed.map(({ edits, cost, written, note }) => {
    const opensLane = !after && isWholeTable(unionIn(written, edit.list)) && !isWholeTable(unionIn(job, edit.list));
    const notes = [opensLane && 'That was the last range of its lane, which now lets every key through.', note];
    return {
      checked: checkedEdit(edits, notes.filter(Boolean).join(' ') || null),
      cost,
      isLiteral: hasTheRange(written, edit),
    };
  });
  return { attempts, failsElsewhere, objection };
}

function hasTheRange({ written, second, where }: Job, { list: union, after }: RangeEdit): boolean {
  if (!after || isWholeTable([after.range]) || (union === 'filter' && where)) return true;
  return (union === 'configured' ? written : second)?.some(({ range }) => isSameRange(range, after.range)) ?? false;
}
