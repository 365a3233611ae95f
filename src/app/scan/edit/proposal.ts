import { quote } from '../../../core/base/words.ts';
import type { Key } from '../../../core/keys/key.ts';
import {
  endPosition,
  isEmpty,
  isIncluded,
  isSameRange,
  startPosition,
  type RowRange,
  type Side,
} from '../../../core/ranges/range.ts';
import type { Wording } from '../../../core/ranges/wording.ts';
import type { Ruler } from '../../../picture/aim.ts';
import { PINS, textStartOf, type BarRef } from '../../../picture/diagram.ts';
import type { Cap } from '../../../picture/scene/bar-shape.ts';
import type { Ghost } from '../../../picture/scene/context.ts';
import type { KeyEdit, PictureEdit, RangeEdit } from '../../../scan/edit/model.ts';
import type { RangeShape } from '../../../scan/model/ranges.ts';
import { selectedBar } from '../../canvas/model.ts';
import type { ScanModel } from '../scan-model.ts';

/** An edit that is shown, and not yet written. */
export interface Proposal {
  readonly edit: PictureEdit;
  /** The lane that it is drawn in, and the bar that it changes. */
  readonly lane: string;
  readonly bar: number | null;
  /** The end that moves. */
  readonly side: Side;
}

export function rangeOfBar({ diagram, stops }: ScanModel, { lane: id, bar }: BarRef): RowRange {
  const { from, to, ends } = diagram.lanes.find((each) => each.id === id)!;
  return stops.range(from[bar]!, to[bar]!, ends[bar]!);
}

/** Equal lines may be drawn as one bar. The selection then remembers which of them was being changed. */
function textBehind(model: ScanModel, { lane, bar }: BarRef): number {
  const { selection } = model.view();
  const selected = selectedBar(model, selection);
  const remembered = selected?.lane === lane && selected.bar === bar ? selection!.at : undefined;
  const own = model.diagram.lanes.find(({ id }) => id === lane)!;
  return remembered ?? textStartOf(own, bar)!;
}

/** A null `bar` adds a range to the lane, and a null `after` removes the bar. */
export function rangeProposal(
  model: ScanModel,
  lane: string,
  bar: number | null,
  after: RangeShape | null,
  side: Side = 'end',
): Proposal {
  const before =
    bar === null ? null : { range: rangeOfBar(model, { lane, bar }), at: textBehind(model, { lane, bar }) };
  const edit: RangeEdit = { of: 'range', list: lane === 'configured' ? 'configured' : 'filter', before, after };
  return { edit, lane, bar, side };
}

/** `side` is the edge that it is dragged off, when `after` is null. */
export function keyProposal(edit: KeyEdit, side: Side = 'end'): Proposal {
  return { edit, lane: { cut: 'splits', boundary: 'jobs', pin: PINS }[edit.of], bar: null, side };
}

/** The boundary at an end of one of the jobs that this one is cut into. Undefined at the outer ends, and for any other bar. */
export function boundaryAt(model: ScanModel, ref: BarRef, side: Side): Key | undefined {
  const { edits, from } = model.diagram.lanes.find(({ id }) => id === ref.lane)!;
  const opened = side === 'start' ? ref.bar : ref.bar + 1;
  return edits === 'boundaries' && opened > 0 && opened < from.length
    ? model.stops.position(from[opened]!)!
    : undefined;
}

export function changesNothing({ edit }: Proposal): boolean {
  if (edit.of !== 'range') return edit.before === edit.after;
  return edit.before !== null && edit.after !== null && isSameRange(edit.before.range, edit.after.range);
}

export function isEmptied({ edit }: Proposal): boolean {
  return edit.of === 'range' && edit.after !== null && isEmpty(edit.after.range);
}

export function ghostOf(proposal: Proposal, ruler: Ruler): Ghost | null {
  const { edit, lane, bar, side } = proposal;
  if (edit.of !== 'range') {
    const edge = side === 'start' ? -1 : 2;
    return { lane, at: edit.after === null ? edge : ruler.placeOf(edit.after), isInvalid: edit.after === null };
  }
  if (!edit.after) return null;
  const { range } = edit.after;
  const [from, to] = [ruler.placeOf(startPosition(range)), ruler.placeOf(endPosition(range) || null)];
  const capOf = (each: Side): Cap => {
    if (range[each] === '') return 'unbounded';
    return isIncluded(range, each) ? 'closed' : 'open';
  };
  const caps = [capOf('start'), capOf('end')] as const;
  return { lane, at: side === 'start' ? from : to, range: { bar, from, to, caps }, isInvalid: isEmptied(proposal) };
}

const BOUND_WORDS = {
  start: { included: 'Start at', excluded: 'Start after', none: 'No start' },
  end: { included: 'End at', excluded: 'End before', none: 'No end' },
} as const;

export function describeBound(range: RowRange, side: Side, wording: Wording): string {
  const words = BOUND_WORDS[side];
  return range[side] === ''
    ? words.none
    : `${isIncluded(range, side) ? words.included : words.excluded} ${quote(wording.bound(range[side]))}`;
}

/** Such as "End before k". */
export function describeProposal({ edit, side }: Proposal, wording: Wording): string {
  if (edit.of !== 'range') {
    if (edit.after === null) return `Remove the ${edit.of}`;
    return `${{ cut: 'Cut at', boundary: 'Start a job at', pin: 'Pin' }[edit.of]} ${quote(wording.bound(edit.after))}`;
  }
  if (!edit.after) return 'Remove the range';
  return edit.before ? describeBound(edit.after.range, side, wording) : `Add ${quote(wording.range(edit.after.range))}`;
}
