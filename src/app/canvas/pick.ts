import { firstWhere } from '../../core/base/search.ts';
import { blocksLaneOf, PINS, SAMPLES } from '../../picture/diagram.ts';
import type { HitTarget } from '../../picture/scene/marks.ts';
import { framing } from '../../picture/viewport.ts';
import { usePointer } from '../state/pointer.ts';
import { mark, select, type PictureModel } from './model.ts';

/** What a click does where it changes nothing. */
export function pick(model: PictureModel, target: HitTarget | undefined, x: number): void {
  switch (target?.kind) {
    case 'bar':
    case 'end':
      return select(model, target);
    case 'gap':
      return mark(model, target);
    case 'sample':
      return mark(model, { lane: SAMPLES, from: target.stop, to: target.stop });
    case 'pin': {
      const { from, to } = model.diagram.pins.find(({ index }) => index === target.index)!;
      mark(model, { lane: PINS, from, to });
      return model.update({ activeKey: target.index });
    }
    case 'band':
      return model.update({ selection: { lane: blocksLaneOf(model.diagram), from: target.from, to: target.to } });
    case 'run':
      return model.update({ viewport: framing(model.stops, target.from, target.to) });
    case 'badge':
      return usePointer.setState({ finding: target.letter });
    case 'overview':
      return centreOn(model, (x - target.left) / target.width);
    default:
      return select(model, null);
  }
}

/** Shows as many stops as now, around a share of all. */
function centreOn(model: PictureModel, share: number): void {
  const { stops } = model;
  const frame = model.frameAt(model.view().viewport);
  const first = firstWhere(0, stops.count, (stop) => frame.at(stop) >= 0);
  const end = firstWhere(0, stops.count, (stop) => frame.at(stop) >= 1);
  const shown = Math.min(stops.count - 1, Math.max(1, end - first - 1));
  const from = Math.min(stops.count - 1 - shown, Math.max(0, Math.round(share * (stops.count - 1) - shown / 2)));
  model.update({ viewport: framing(stops, from, from + shown, 0.5 / (shown + 1)) });
}
