import { textAt } from '../../core/base/packed.ts';
import type { PlacedFinding } from '../../core/base/report.ts';
import { quote } from '../../core/base/words.ts';
import type { BarRef } from '../../picture/diagram.ts';
import type { HitTarget } from '../../picture/scene/marks.ts';
import type { PictureModel } from './model.ts';

export function describeBar({ diagram, stops }: PictureModel, { lane: id, bar }: BarRef): string {
  const lane = diagram.lanes.find((each) => each.id === id);
  if (!lane || bar >= lane.from.length) return '';
  const amounts = diagram.heights
    .filter((each) => each.lane === id)
    .map(({ title, labels }) => `${title}: ${textAt(labels, bar)}`);
  const name = [lane.title, textAt(lane.labels, bar)].filter(Boolean).join(', ');
  return [`${name}: ${quote(stops.describe(lane.from[bar]!, lane.to[bar]!, lane.ends[bar]!))}`, ...amounts].join('. ');
}

export function describeTarget(model: PictureModel, target: HitTarget, findings: readonly PlacedFinding[]): string {
  switch (target.kind) {
    case 'bar':
    case 'end':
      return describeBar(model, target);
    case 'run':
      return `${target.text}, too thin to draw apart. Click to zoom in.`;
    case 'band':
      return `${target.text}. Click to select it, or double-click to zoom in.`;
    case 'stop':
      return quote(model.stops.title(target.stop));
    case 'sample':
      return `A sample that ${target.isCutting ? 'cuts' : 'does not cut'}: ${quote(model.stops.title(target.stop))}`;
    case 'gap':
      return target.from === target.to
        ? 'Two ranges meet here, with no key between them.'
        : 'A gap: keys that this lane leaves out.';
    case 'overview':
      return 'The whole axis, with a frame around what is on screen. Click to go there.';
    case 'room':
    case 'cuts':
    case 'axis':
      return '';
    case 'badge':
      return findings.find(({ letter }) => letter === target.letter)?.title ?? '';
    case 'pin':
      return quote(
        model.stops.parts
          ? model.stops.title(model.diagram.pins.find(({ index }) => index === target.index)!.from)
          : target.text,
      );
    case 'note':
      return target.text;
  }
}
