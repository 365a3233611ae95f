import { count } from '../../core/base/words.ts';
import { isEmpty, isWholeTable, type RowRange } from '../../core/ranges/range.ts';
import type { LaneHeading } from '../../picture/diagram.ts';
import type { SourcedRange } from '../model/ranges.ts';
import type { Where } from '../model/where.ts';
import type { ReadComparison } from './comparison.ts';
import type { ScanFacts } from './facts.ts';

/* A scan's working, a step in each lane. The picture, its table, the inspector and the command all read this list. */

interface LaneBase extends LaneHeading {
  /** Ordered and disjoint. */
  readonly ranges: readonly RowRange[];
}

/** Ranges as the user wrote them. `ranges` is their union. */
export interface WrittenLane extends LaneBase {
  readonly role: 'written';
  readonly items: readonly SourcedRange[];
}

export interface WhereLane extends LaneBase {
  readonly role: 'where';
  readonly where: Where;
}

/**
 * `merged` is the union of the written lane before it. `compared` sets what is read against a baseline, and `set` against
 * other jobs. `pieces` are the jobs that it is cut into.
 */
export interface DerivedLane extends LaneBase {
  readonly role: 'merged' | 'read' | 'splits' | 'compared' | 'set' | 'pieces';
}

export type ScanLane = WrittenLane | WhereLane | DerivedLane;

type Heading = Pick<LaneHeading, 'id' | 'title' | 'tone'>;

export function headed(heading: Heading, ranges: readonly RowRange[], amount = ranges.length): LaneBase {
  return { ...heading, subtitle: count(amount, 'range'), noun: 'range', ranges };
}

/** A lane with nothing to say is left out, unless `keepsAll`. */
export function lanesOf(facts: ScanFacts, keepsAll = false): ScanLane[] {
  const { configured, coalesced, filter, read } = facts;
  const lanes: ScanLane[] = [];
  const addUnion = (
    written: Heading,
    merged: Heading,
    items: readonly SourcedRange[],
    union: readonly RowRange[],
  ): void => {
    lanes.push({ ...headed(written, union, items.length), role: 'written', items, isWritten: true, edits: 'ranges' });
    // Without a filter, the lane that is read shows the union.
    if (keepsAll || (union.length < items.length && filter)) lanes.push({ ...headed(merged, union), role: 'merged' });
  };
  if (facts.written) {
    const written = { id: 'configured', title: 'Configured', tone: 'configured' } as const;
    addUnion(written, { id: 'coalesced', title: 'Coalesced', tone: 'coalesced' }, configured, coalesced);
  }
  if (filter && facts.second) {
    const items = facts.second.filter(({ range }) => !isEmpty(range));
    const written = { id: 'second', title: 'Intersected with', tone: 'filter' } as const;
    addUnion(written, { id: 'filter', title: 'Coalesced', tone: 'filter' }, items, filter);
  } else if (filter && facts.where) {
    const where = headed({ id: 'filter', title: 'WHERE', tone: 'filter' }, filter);
    const subtitle = isWholeTable(filter) ? 'narrows nothing' : where.subtitle;
    lanes.push({ ...where, subtitle, role: 'where', where: facts.where, edits: 'ranges' });
  }
  const readLane = headed({ id: 'read', title: 'Read', tone: 'read' }, read);
  const lead = filter && facts.written ? 'in both: ' : !filter && read.length < configured.length ? 'merged: ' : '';
  lanes.push({ ...readLane, subtitle: lead + readLane.subtitle, role: 'read' });
  if (keepsAll || facts.samples.length > 0) lanes.push(splitsLane(facts));
  return facts.isBlank ? lanes.map((lane) => ({ ...lane, subtitle: 'no job yet' })) : lanes;
}

function splitsLane({ splits }: ScanFacts): ScanLane {
  return {
    id: 'splits',
    title: 'Splits',
    subtitle: count(splits.length, 'split'),
    tone: 'split',
    noun: 'split',
    isTiling: true,
    edits: 'cuts',
    role: 'splits',
    ranges: splits.map(({ range }) => range),
  };
}

export function comparedLanes({ dropped, kept, added }: ReadComparison): ScanLane[] {
  return [
    headed({ id: 'dropped', title: 'Only before', tone: 'removed' }, dropped),
    headed({ id: 'kept', title: 'Both', tone: 'configured' }, kept),
    headed({ id: 'added', title: 'Only after', tone: 'added' }, added),
  ].map((lane) => ({ ...lane, role: 'compared' }));
}

const names = new WeakMap<readonly SourcedRange[], string[]>();

/** Written ranges are numbered by kind, in the order of the text: "range 1", "prefix 1", "prefix 2". */
export function namesOf({ items }: WrittenLane): readonly string[] {
  const known = names.get(items);
  if (known) return known;
  const turns = new Map<string, number>();
  const own = items.map(({ kind, name }) => {
    if (name !== undefined) return name;
    turns.set(kind, (turns.get(kind) ?? 0) + 1);
    return `${kind} ${turns.get(kind)}`;
  });
  names.set(items, own);
  return own;
}

/** Whether a lane is a step from the job's text to its splits. */
export function isOfWorking({ role }: ScanLane): boolean {
  return role !== 'compared' && role !== 'set' && role !== 'pieces';
}
