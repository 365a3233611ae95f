import { isFatal, type Replacement } from '../../core/base/finding.ts';
import { groupBy } from '../../core/base/search.ts';
import { coalesce } from '../../core/ranges/coalesce.ts';
import { isSameUnion, subtract } from '../../core/ranges/intersect.ts';
import { isEmpty, isSameRange, isWholeTable, WHOLE_TABLE, type RowRange } from '../../core/ranges/range.ts';
import { jobOf, writtenRanges, type Job } from '../analysis/job.ts';
import type { EditCandidate, RangeChange, Shift } from '../model/editor.ts';
import type { RangeShape, SourcedRange } from '../model/ranges.ts';
import { contextOf, type RangeScan } from '../model/scan.ts';
import type { RangeEdit } from './model.ts';

/*
 * What an edit means, whatever the text can say. A list without ranges admits every key, so its first range narrows the
 * scan, and the loss of its last widens it.
 */

/** What a format's editor is asked for, and the job as it should be afterwards. The job's text is still the old one. */
export interface Intent {
  readonly changes: readonly RangeChange[];
  readonly shift: Shift;
  readonly job: Job;
}

function itemsOf({ written, second }: Job, list: RangeChange['list']): readonly SourcedRange[] {
  return (list === 'configured' ? written : second) ?? [];
}

/** The written ranges that a bar stands for. A line that is repeated is drawn once, and all its copies are removed. */
export function itemsBehind(job: Job, { list, before, after }: RangeEdit): SourcedRange[] {
  const alike = itemsOf(job, list).filter(({ range }) => before && isSameRange(range, before.range));
  const [own] = alike.toSorted((a, b) => Math.abs(a.from - before!.at) - Math.abs(b.from - before!.at));
  if (!own) return [];
  const textOf = ({ from, to }: SourcedRange): string => job.source.slice(from, to);
  return job.format.dropsRepeats && list === 'configured' && !after
    ? alike.filter((item) => textOf(item) === textOf(own))
    : [own];
}

export function intentOfEdit(job: Job, edit: RangeEdit): Intent {
  const { list, before, after } = edit;
  const items = itemsBehind(job, edit);
  const changes = (items.length > 0 ? items : [undefined]).map((item) => ({ list, item, after }));
  const was = unionIn(job, 'filter');
  const wanted = list === 'filter' && !job.second ? changedUnion(was, edit) : was;
  const moved = before && after ? before.range : undefined;
  const added = moved ? subtract([after!.range], [moved]) : subtract(wanted, was);
  return { changes, shift: { added, dropped: subtract(was, wanted), moved }, job: changedJob(job, changes, wanted) };
}

/** Undefined when a range is not one that the text gives as it stands, as when a filter or another test has cut it. */
export function intentOfFix(
  job: Job,
  replacements: readonly Replacement[],
  shapeFor: (range: RowRange) => RangeShape,
): Intent | undefined {
  const byOffset = groupBy(
    writtenRanges(job, () => true),
    ({ from }) => from,
  );
  const inWhere = new Set(job.where?.ranges);
  const inSecond = new Set(job.second);
  const changes: RangeChange[] = [];
  const [gained, lost]: [RowRange[], RowRange[]] = [[], []];
  for (const { from, before, after } of replacements) {
    const item = byOffset.get(from)?.find(({ range }) => isSameRange(range, before));
    // A scan without ranges gets its first.
    if (!item && (job.written || !isWholeTable([before]))) return undefined;
    if (item && inWhere.has(item)) {
      const old = isEmpty(before) ? [] : [before];
      const [admitted, excluded] = item.kind === 'excluded' ? [old, after] : [after, old];
      gained.push(...subtract(admitted, excluded));
      lost.push(...subtract(excluded, admitted));
    } else {
      const list = item && inSecond.has(item) ? 'filter' : 'configured';
      const [first = null, ...more] = after.map(shapeFor);
      changes.push(
        { list, item, after: first },
        ...more.map((shape): RangeChange => ({ list, item: undefined, after: shape })),
      );
    }
  }
  const shift = { added: coalesce(gained), dropped: subtract(lost, gained), moved: replacements[0]!.before };
  if (gained.length + lost.length > 0) changes.push({ list: 'filter', item: undefined, after: null });
  const pushed = subtract([...unionIn(job, 'filter'), ...shift.added], shift.dropped);
  return { changes, shift, job: changedJob(job, changes, pushed) };
}

/** `pushed` is what WHERE should admit, if the scan has that or could have. */
function changedJob(job: Job, changes: readonly RangeChange[], pushed: readonly RowRange[]): Job {
  const gone = new Set(changes.map(({ item }) => item));
  const changedList = (list: RangeChange['list']): readonly SourcedRange[] | null => {
    const own = changes.filter((change) => change.list === list);
    if (own.length === 0) return (list === 'configured' ? job.written : job.second) ?? null;
    const added = own.flatMap(({ item, after }) =>
      after ? [{ ...after, from: item?.from ?? 0, to: item?.to ?? 0 }] : [],
    );
    const items = [...itemsOf(job, list).filter((item) => !gone.has(item)), ...added];
    return items.length > 0 ? items : null;
  };
  const second = job.where ? null : changedList('filter');
  const scan: RangeScan = {
    ...contextOf(job.scan),
    kind: 'ranges',
    configured: changedList('configured'),
    intersectedWith: second ? { kind: 'union', ranges: second } : job.where && { ...job.where, pushed },
    diagnostics: job.scan.diagnostics.filter((each) => !isFatal(each)),
  };
  return jobOf(job, scan, job.choice);
}

function changedUnion(union: readonly RowRange[], { before, after }: RangeEdit): RowRange[] {
  const others = isWholeTable(union) ? [] : subtract(union, before ? [before.range] : []);
  if (after) return coalesce([...others, after.range]);
  return others.length > 0 ? others : [WHOLE_TABLE];
}

export function unionIn({ coalesced, filter }: Job, list: RangeChange['list']): readonly RowRange[] {
  return list === 'configured' ? coalesced : (filter ?? [WHOLE_TABLE]);
}

export function candidatesFor({ scan }: Job, { changes, shift }: Pick<Intent, 'changes' | 'shift'>): EditCandidate[] {
  return (scan.kind === 'ranges' && scan.edit?.(changes, shift)) || [];
}

/** Whether a job has the intended unions. A range that others cover could be lost, or left, without a change to those. */
export function meetsIntent(before: Job, written: Job, { changes, job }: Intent): boolean {
  const own = changes.filter(({ list }) => list === 'configured');
  const growth = (written.written?.length ?? 0) - (before.written?.length ?? 0);
  const isMissing = own.length > 0 && own.every(({ item }) => !item) && growth <= 0;
  const isLeft =
    own.length > 0 &&
    own.every(({ after }) => !after) &&
    growth >= 0 &&
    !isWholeTable(written.coalesced) &&
    job.written !== null;
  const isSame = (list: RangeChange['list']): boolean => isSameUnion(unionIn(written, list), unionIn(job, list));
  return !isMissing && !isLeft && isSame('configured') && isSame('filter');
}
