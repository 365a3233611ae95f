import { firstWhere } from '../../core/base/search.ts';
import {
  barAt,
  PINS,
  SAMPLES,
  textStartOf,
  type BarRef,
  type Diagram,
  type Lane,
  type PlaceRef,
} from '../../picture/diagram.ts';
import type { PictureState } from '../../picture/picture-state.ts';
import { framing, pan, zoom, type Frame, type Stops, type Viewport } from '../../picture/viewport.ts';

/** A diagram on a scale, with the way to its view state. Each picture has one. */
export interface PictureModel {
  readonly diagram: Diagram;
  readonly stops: Stops;
  frameAt(viewport: Viewport): Frame;
  /** Set where a search of its own, and not the picture, decides which bar has a key. */
  barFoundAt?(stop: number): BarRef | null;
  /** Reads the store, so gestures that outrun rendering still add up. */
  view(): PictureState;
  update(view: Partial<PictureState>): void;
}

export function selectedBar(
  { diagram, stops }: Pick<PictureModel, 'diagram' | 'stops'>,
  selection: PictureState['selection'],
): BarRef | null {
  const lane = diagram.lanes.find(({ id }) => id === selection?.lane);
  if (!lane || !selection) return null;
  const [from, to] = [stops.locate(selection.from), stops.locate(selection.to)];
  const distance = (bar: number): number => Math.abs((textStartOf(lane, bar) ?? 0) - (selection.at ?? 0));
  let nearest: number | undefined;
  for (let bar = firstWhere(0, lane.from.length, (each) => lane.from[each]! >= from); lane.from[bar] === from; bar++) {
    if (lane.to[bar] === to && (nearest === undefined || distance(bar) < distance(nearest))) nearest = bar;
  }
  return nearest === undefined ? null : { lane: lane.id, bar: nearest };
}

/** The gap, seam, sample or pin that is selected, for as long as it is there. */
export function markedPlace({ diagram, stops }: PictureModel, selection: PictureState['selection']): PlaceRef | null {
  if (!selection) return null;
  const place = { lane: selection.lane, from: stops.locate(selection.from), to: stops.locate(selection.to) };
  const { from, to } = place;
  if (place.lane === PINS) return diagram.pins.some((pin) => pin.from === from) ? place : null;
  if (place.lane === SAMPLES)
    return diagram.samples?.cutting.includes(from) || diagram.samples?.others.includes(from) ? place : null;
  const lane = diagram.lanes.find(({ id, rows, isTiling }) => id === place.lane && rows.length === 1 && !isTiling);
  if (!lane || lane.from.length === 0 || (from === to && lane.isWritten)) return null;
  const next = firstWhere(0, lane.from.length, (bar) => lane.from[bar]! >= from);
  return (lane.to[next - 1] ?? 0) === from && (lane.from[next] ?? stops.count - 1) === to ? place : null;
}

export function mark(model: PictureModel, { lane, from, to }: PlaceRef, at?: number): void {
  const place = { lane, from: model.stops.id(from), to: model.stops.id(to) };
  model.update({ selection: at === undefined ? place : { ...place, at } });
}

export function select(model: PictureModel, chosen: BarRef | null): void {
  const bar = barAt(model.diagram, chosen);
  const lane = model.diagram.lanes.find(({ id }) => id === chosen?.lane);
  if (bar && lane) mark(model, { lane: lane.id, ...bar }, lane.isWritten ? textStartOf(lane, chosen!.bar) : undefined);
  else model.update({ selection: null });
}

export function zoomBy(model: PictureModel, factor: number, around?: number): void {
  const frame = model.frameAt(model.view().viewport);
  model.update({ viewport: zoom(frame, model.stops, factor, around ?? centreOfInterest(model, frame)) });
}

/** The selection if it is in sight; else the stop nearest the middle, so that buttons never zoom into emptiness. */
function centreOfInterest(model: PictureModel, frame: Frame): number {
  const bar = barAt(model.diagram, selectedBar(model, model.view().selection));
  const middle = bar ? (frame.at(bar.from) + frame.at(bar.to)) / 2 : -1;
  if (middle > 0 && middle < 1) return middle;
  const next = firstWhere(0, model.stops.count - 1, (stop) => frame.at(stop) >= 0.5);
  const near = [frame.at(Math.max(0, next - 1)), frame.at(next)].filter((at) => at > 0 && at < 1);
  return near.sort((a, b) => Math.abs(a - 0.5) - Math.abs(b - 0.5))[0] ?? 0.5;
}

export function panBy(model: PictureModel, screens: number): void {
  model.update({ viewport: pan(model.frameAt(model.view().viewport), screens) });
}

export function zoomToBar(model: PictureModel, chosen: BarRef | null): void {
  const bar = barAt(model.diagram, chosen);
  if (bar) model.update({ viewport: framing(model.stops, bar.from, bar.to) });
}

/** `from` and `to` are ids, of stops or of places between them. */
export function zoomToBlock(model: PictureModel, { from, to }: { from: string; to: string }): void {
  const { stops } = model;
  model.update({ viewport: framing(stops, Math.floor(stops.locate(from)), Math.ceil(stops.locate(to)), 0.04) });
}

const NEIGHBOURS = 5;

/** The least share of the screen at which a stretch can be seen. */
const VISIBLE = 0.008;

/** Brings a stretch into sight, with a few stops around it, unless it is plainly in sight already. */
export function bringIntoView(model: PictureModel, from: number, to: number): void {
  const { stops, diagram } = model;
  const frame = model.frameAt(model.view().viewport);
  const around = (neighbours: number): [number, number] => [
    Math.max(0, from - neighbours),
    Math.min(stops.count - 1, to + neighbours),
  ];
  // On the byte scale, one key has no width to speak of.
  const isPoint = to === from || (to === from + 1 && diagram.afterKey[to] === 1);
  const isVisibleIn = (own: Frame): boolean => isPoint || own.at(to) - own.at(from) >= VISIBLE;
  const [first, last] = around(NEIGHBOURS);
  if (frame.at(to) > 0 && frame.at(from) < 1 && frame.at(last) - frame.at(first) > 0.1 && isVisibleIn(frame)) return;
  const wider = [NEIGHBOURS, 2, 1].map((neighbours) => framing(stops, ...around(neighbours), 0.04));
  model.update({ viewport: wider.find((each) => isVisibleIn(model.frameAt(each))) ?? framing(stops, from, to, 0.3) });
}

function repeatsBarBefore({ from, to }: Lane, bar: number): boolean {
  return bar > 0 && bar < from.length && from[bar] === from[bar - 1] && to[bar] === to[bar - 1];
}

/** Moves the selection along its lane, or to the nearest bar of another. */
export function moveSelection(model: PictureModel, lanesDown: number, barsOn: number): void {
  const lanes = model.diagram.lanes.filter(({ from }) => from.length > 0);
  const chosen = selectedBar(model, model.view().selection);
  const index = lanes.findIndex(({ id }) => id === chosen?.lane);
  const lane = lanes[chosen ? index + lanesDown : 0];
  if (!lane) return;
  const start = chosen ? lanes[index]!.from[chosen.bar]! : 0;
  let bar =
    chosen && lanesDown === 0
      ? chosen.bar + barsOn
      : firstWhere(0, lane.from.length, (each) => lane.from[each]! > start) - 1;
  // Only a bar with text of its own can be told from its twin.
  if (!lane.isWritten && barsOn > 0) while (repeatsBarBefore(lane, bar)) bar++;
  bar = Math.min(lane.from.length - 1, Math.max(0, bar));
  select(model, { lane: lane.id, bar });
  bringIntoView(model, lane.from[bar]!, lane.to[bar]!);
}

/** The byte scale opens on the ranges that it can show well, which may not be all. */
export function fit(model: PictureModel): void {
  const { stops, diagram } = model;
  const frame = model.frameAt(null);
  const bounds = diagram.lanes
    .filter(({ tone }) => tone === 'read')
    .flatMap(({ from, to }) => [from[0], to[0], from.at(-1), to.at(-1)])
    .filter((stop): stop is number => stop !== undefined && stop > 0 && stop < stops.count - 1);
  const isAllShown = bounds.every((stop) => frame.at(stop) >= 0 && frame.at(stop) <= 1);
  model.update({ viewport: isAllShown ? null : framing(stops, Math.min(...bounds), Math.max(...bounds), 0.08) });
}
