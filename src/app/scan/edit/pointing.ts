import { quote } from '../../../core/base/words.ts';
import { EMPTY_KEY, type Key } from '../../../core/keys/key.ts';
import { halfOpen, isIncluded, withBound, type Side } from '../../../core/ranges/range.ts';
import type { Ruler } from '../../../picture/aim.ts';
import type { BarRef } from '../../../picture/diagram.ts';
import type { HitTarget } from '../../../picture/scene/marks.ts';
import type { KeyEdit } from '../../../scan/edit/model.ts';
import type { ScanModel } from '../scan-model.ts';
import { boundaryAt, describeBound, keyProposal, type Proposal, rangeOfBar, rangeProposal } from './proposal.ts';

/* What a pointer means, by what it is on. */

/** How far past the axis a pointer must be to have left it, as a share of its width. */
const OFF_EDGE = 0.005;

/** Undefined keeps the proposal before. */
export type Aim = (place: number) => Proposal | undefined;

/** Empty past either edge of the picture. */
function keyOrNone(ruler: Ruler, place: number): Key {
  return place < -OFF_EDGE || place > 1 + OFF_EDGE ? EMPTY_KEY : ruler.keyAt(place);
}

function edgeOf(ruler: Ruler, place: number): Side {
  if (place < 0 || place > 1) return place < 0 ? 'start' : 'end';
  return place - ruler.placeOf(EMPTY_KEY) < ruler.placeOf(null) - place ? 'start' : 'end';
}

/** Undefined where a drag pans. */
export function aimFor(model: ScanModel, ruler: Ruler, targets: readonly HitTarget[], start: number): Aim | undefined {
  const target = targets.find(({ kind }) => kind !== 'gap');
  switch (target?.kind) {
    case 'end': {
      const boundary = boundaryAt(model, target, target.side);
      return boundary ? movingKey(ruler, 'boundary', boundary) : movingEnd(model, ruler, target, target.side);
    }
    case 'room':
      return drawing(model, ruler, target.lane, start);
    case 'sample':
      return movingKey(ruler, 'cut', model.stops.position(target.stop));
    case 'pin': {
      const pin = model.diagram.pins.find(({ index }) => index === target.index)!;
      return movingKey(ruler, 'pin', model.stops.position(pin.from));
    }
    default:
      return undefined;
  }
}

function movingEnd(model: ScanModel, ruler: Ruler, ref: BarRef, side: Side): Aim {
  const old = rangeOfBar(model, ref);
  return (place) => {
    const key = keyOrNone(ruler, place);
    // Past the far edge it is as empty as just past its other end.
    if (key === '' && edgeOf(ruler, place) !== side) return crossed(model, ref, side);
    return rangeProposal(model, ref.lane, ref.bar, { kind: 'range', range: withBound(old, side, key) }, side);
  };
}

function crossed(model: ScanModel, ref: BarRef, side: Side): Proposal | undefined {
  const old = rangeOfBar(model, ref);
  const other = old[side === 'start' ? 'end' : 'start'];
  if (other === '') return undefined;
  return rangeProposal(model, ref.lane, ref.bar, { kind: 'range', range: withBound(old, side, other, false) }, side);
}

function drawing(model: ScanModel, ruler: Ruler, lane: string, start: number): Aim {
  const anchor = keyOrNone(ruler, start);
  return (place) => {
    const key = keyOrNone(ruler, place);
    const range = place < start ? halfOpen(key, anchor) : halfOpen(anchor, key);
    const isOnOneEdge = key === '' && anchor === '' && edgeOf(ruler, place) === edgeOf(ruler, start);
    return isOnOneEdge
      ? undefined
      : rangeProposal(model, lane, null, { kind: 'range', range }, place < start ? 'start' : 'end');
  };
}

function movingKey(ruler: Ruler, of: KeyEdit['of'], before: Key | null): Aim {
  return (place) => keyProposal({ of, before, after: keyOrNone(ruler, place) || null }, edgeOf(ruler, place));
}

/** Undefined for an end without a key. */
export function flipping(model: ScanModel, ref: BarRef, side: Side): Proposal | undefined {
  const old = rangeOfBar(model, ref);
  const range = withBound(old, side, old[side], !isIncluded(old, side));
  return old[side] === '' ? undefined : rangeProposal(model, ref.lane, ref.bar, { kind: 'range', range }, side);
}

/** Undefined where a click only selects. */
export function clickFor(model: ScanModel, ruler: Ruler, target: HitTarget, place: number): Proposal | undefined {
  if (target.kind === 'end')
    return boundaryAt(model, target, target.side) ? undefined : flipping(model, target, target.side);
  if (target.kind !== 'cuts' && target.kind !== 'axis' && target.kind !== 'stop') return undefined;
  const after = target.kind === 'stop' ? model.stops.key(target.stop) : keyOrNone(ruler, place);
  return after === '' ? undefined : keyProposal({ of: target.kind === 'cuts' ? 'cut' : 'pin', before: null, after });
}

export function hintFor(model: ScanModel, ruler: Ruler, target: HitTarget, place: number): string | undefined {
  if (target.kind === 'end') {
    const boundary = boundaryAt(model, target, target.side);
    if (boundary) return `A job starts at ${quote(model.wording.bound(boundary))}. Drag to move the boundary.`;
    const range = rangeOfBar(model, target);
    const flip = `, or click to ${isIncluded(range, target.side) ? 'exclude' : 'include'} it`;
    return `${describeBound(range, target.side, model.wording)}. Drag to move${range[target.side] === '' ? '' : flip}.`;
  }
  const edit = clickFor(model, ruler, target, place)?.edit;
  if (!edit || edit.of === 'range') return undefined;
  return `Click to ${edit.of === 'cut' ? 'cut at' : 'pin'} ${quote(model.wording.bound(edit.after!))}`;
}
