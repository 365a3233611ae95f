import { caught } from '../../../core/base/finding.ts';
import type { Diagram } from '../../../picture/diagram.ts';
import { keyStops } from '../../../picture/key-stops.ts';
import type { ExportContext } from '../../model/format.ts';
import { exportLane, LANE_EXPORTS } from './lane-exports.ts';

export interface LaneExportJob extends ExportContext {
  /** With only the lane that is exported. */
  readonly diagram: Diagram;
  readonly label: string;
}

export function laneExport({ diagram, label, ...context }: LaneExportJob): { text: string } | { refusal: string } {
  const stops = keyStops(diagram);
  const { from, to, ends } = diagram.lanes[0]!;
  const ranges = Array.from(from, (start, bar) => stops.range(start, to[bar]!, ends[bar]!));
  const target = LANE_EXPORTS.find((each) => each.label === label)!;
  const text = caught(() => exportLane(target, ranges, context));
  return text instanceof Error ? { refusal: text.message } : { text };
}
