import { makeLane, type Diagram, type Lane, type LaneHeading } from '../../../picture/diagram.ts';
import type { SpareFilter } from '../../../scan/explain/result.ts';

const NO_BARS = { from: new Int32Array(0), to: new Int32Array(0), ends: new Uint8Array(0), spans: null, labels: [] };

const NO_RANGE = { subtitle: 'none: every key', noun: 'range', edits: 'ranges' } as const;

const CONFIGURED: LaneHeading = { ...NO_RANGE, id: 'configured', title: 'Configured', tone: 'configured' };
const SPLITS: LaneHeading = {
  id: 'splits',
  title: 'Splits',
  subtitle: 'no samples',
  tone: 'split',
  noun: 'split',
  edits: 'cuts',
};

const FILTERS: Readonly<Record<SpareFilter, LaneHeading>> = {
  union: { ...NO_RANGE, id: 'second', title: 'Intersected with', tone: 'filter' },
  where: { ...NO_RANGE, id: 'filter', title: 'WHERE', tone: 'filter' },
};

/** A scan leaves out the lanes that have nothing to say, but a lane's first range and the first cut need somewhere to go. */
export function withSpareLanes(diagram: Diagram, filter: SpareFilter | null): Diagram {
  const { lanes, stopCount, isRecord } = diagram;
  if (isRecord) return diagram;
  const spare = (heading: LaneHeading): Lane[] =>
    lanes.some(({ id }) => id === heading.id) ? [] : [makeLane(heading, NO_BARS, stopCount)];
  const read = lanes.findIndex(({ tone }) => tone === 'read');
  const around = [...(filter ? spare(FILTERS[filter]) : []), lanes[read]!, ...spare(SPLITS)];
  const all = lanes.toSpliced(read, 1, ...around);
  const first = all.findIndex(({ edits, tone }) => edits !== undefined || tone === 'read');
  return { ...diagram, lanes: all.toSpliced(first, 0, ...spare(CONFIGURED)) };
}
