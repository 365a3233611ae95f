import type { KeyboardEvent } from 'react';
import { firstWhere } from '../../../core/base/search.ts';
import { EMPTY_KEY, type Key } from '../../../core/keys/key.ts';
import { withBound, type Side } from '../../../core/ranges/range.ts';
import { barAt, type BarRef, PINS, type PlaceRef, SAMPLES } from '../../../picture/diagram.ts';
import { idOfPosition } from '../../../picture/key-stops.ts';
import { bringIntoView, mark, markedPlace, panBy, selectedBar } from '../../canvas/model.ts';
import type { ScanModel } from '../scan-model.ts';
import { flipping } from './pointing.ts';
import { boundaryAt, keyProposal, type Proposal, rangeOfBar, rangeProposal } from './proposal.ts';

/* What the keyboard does to the selection. */

export type KeyboardCommand =
  | { readonly verb: 'step'; readonly side: Side; readonly by: -1 | 1 }
  | { readonly verb: 'flip'; readonly side: Side }
  | { readonly verb: 'remove' };

export function commandOf({ key, shiftKey, ctrlKey, metaKey, altKey }: KeyboardEvent): KeyboardCommand | undefined {
  const hasModifier = ctrlKey || metaKey || altKey;
  if (shiftKey && (key === 'ArrowLeft' || key === 'ArrowRight'))
    return { verb: 'step', side: hasModifier ? 'start' : 'end', by: key === 'ArrowLeft' ? -1 : 1 };
  // Some keyboards need Alt for a bracket.
  if (!metaKey && (key === '[' || key === ']')) return { verb: 'flip', side: key === '[' ? 'start' : 'end' };
  return !hasModifier && (key === 'Delete' || key === 'Backspace') ? { verb: 'remove' } : undefined;
}

/** The keys that a run of steps has left, which are no stops any more, and the key that it has come to. */
let trail: { readonly left: readonly Key[]; readonly at: Key } | undefined;

/** The next key that is not `taken`. Empty past the last, and undefined past the end of the axis. */
function step(
  model: ScanModel,
  from: number,
  own: Key,
  by: -1 | 1,
  taken: ReadonlySet<number> = new Set(),
): Key | undefined {
  const { stops } = model;
  const isEdge = (at: number): boolean => at === 0 || at === stops.count - 1;
  let stop = from + by;
  if (stop < 0 || stop >= stops.count) return undefined;
  while (!isEdge(stop) && (stops.key(stop) === own || taken.has(stop))) stop += by;
  const left = trail?.at === own ? trail.left : [];
  const isBefore = (one: Key, other: Key): boolean => (by > 0 ? one < other : one > other);
  let key = isEdge(stop) ? EMPTY_KEY : stops.key(stop);
  for (const each of left) if ((own === '' || isBefore(own, each)) && (key === '' || isBefore(each, key))) key = each;
  trail = { left: own === '' ? left : [...left, own], at: key };
  const frame = model.frameAt(model.view().viewport);
  const place = frame.at(stop);
  if (!isEdge(stop) && (place < 0 || place > 1)) panBy(model, place - (place < 0 ? 0.1 : 0.9));
  return key;
}

export function proposalFor(model: ScanModel, command: KeyboardCommand): Proposal | undefined {
  const { diagram } = model;
  const { selection } = model.view();
  const marked = markedPlace(model, selection);
  if (marked) return keyCommand(model, marked, command);
  const ref = selectedBar(model, selection);
  const edits = diagram.lanes.find(({ id }) => id === ref?.lane)?.edits;
  if (ref && edits === 'boundaries') return boundaryCommand(model, ref, command);
  if (!ref || edits !== 'ranges') return undefined;
  if (command.verb === 'remove') return rangeProposal(model, ref.lane, ref.bar, null);
  const { side } = command;
  if (command.verb === 'flip') return flipping(model, ref, side);
  const old = rangeOfBar(model, ref);
  const { from, to } = barAt(diagram, ref)!;
  const key = step(model, side === 'start' ? from : to, old[side], command.by);
  if (key === undefined || (key === '' && command.by !== (side === 'start' ? -1 : 1))) return undefined;
  return rangeProposal(model, ref.lane, ref.bar, { kind: 'range', range: withBound(old, side, key) }, side);
}

/** A job that is removed joins the one before it, or the first the one after it. */
function boundaryCommand(model: ScanModel, ref: BarRef, command: KeyboardCommand): Proposal | undefined {
  const side = command.verb === 'remove' ? (ref.bar === 0 ? 'end' : 'start') : command.side;
  const before = boundaryAt(model, ref, side);
  if (!before || command.verb === 'flip') return undefined;
  const after =
    command.verb === 'remove' ? null : step(model, model.stops.locate(idOfPosition(before)), before, command.by);
  return after === undefined || after === ''
    ? undefined
    : { ...keyProposal({ of: 'boundary', before, after }, side), bar: ref.bar };
}

function keyCommand(model: ScanModel, { lane, from }: PlaceRef, command: KeyboardCommand): Proposal | undefined {
  if ((lane !== SAMPLES && lane !== PINS) || command.verb === 'flip') return undefined;
  const { diagram, stops } = model;
  const before = stops.position(from)!;
  // It steps over others of its kind, which it would swallow.
  const taken = lane === PINS ? diagram.pins.flatMap((pin) => [pin.from, pin.to]) : sampleStops(model);
  const after = command.verb === 'remove' ? null : step(model, from, before, command.by, new Set(taken));
  if (after === undefined || after === '') return undefined;
  return keyProposal({ of: lane === PINS ? 'pin' : 'cut', before, after });
}

function sampleStops({ diagram: { samples } }: ScanModel): number[] {
  return [...(samples?.cutting ?? []), ...(samples?.others ?? [])].sort((a, b) => a - b);
}

/** Selects what no arrow key reaches: the next gap or seam of the lane, the next sample, or the next pin. */
export function selectNext(model: ScanModel, letter: string): boolean {
  const { diagram, stops } = model;
  const { selection } = model.view();
  const here = selection ? stops.locate(selection.from) : -1;
  const lane =
    diagram.lanes.find(
      ({ id, rows, isTiling, isWritten }) => id === selection?.lane && rows.length === 1 && !isTiling && !isWritten,
    ) ?? diagram.lanes.find(({ tone }) => tone === 'read')!;
  const gaps = (): PlaceRef[] =>
    [0, ...lane.to]
      .map((from, bar) => ({ lane: lane.id, from, to: lane.from[bar] ?? stops.count - 1 }))
      .filter(({ from, to }) => to > 0 && from < stops.count - 1);
  const placesBy: Record<string, () => PlaceRef[]> = {
    g: gaps,
    c: () => sampleStops(model).map((stop) => ({ lane: SAMPLES, from: stop, to: stop })),
    k: () => diagram.pins.map(({ from, to }) => ({ lane: PINS, from, to })).sort((a, b) => a.from - b.from),
  };
  const places = placesBy[letter]?.();
  if (!places) return false;
  const next = places[firstWhere(0, places.length, (at) => places[at]!.from > here) % places.length];
  if (next) {
    mark(model, next);
    bringIntoView(model, next.from, next.to);
  }
  return true;
}
