import { pack } from '../../../core/base/packed.ts';
import type { PlacedFinding } from '../../../core/base/report.ts';
import { formatBareKey, parseEscaped } from '../../../core/keys/escaped.ts';
import { keyOfText, successor } from '../../../core/keys/key.ts';
import { rangeHolding } from '../../../core/ranges/intersect.ts';
import { singleKey } from '../../../core/ranges/range.ts';
import { evenSample } from '../../../layout/fit.ts';
import { barAt, RANK, type Badge, type Diagram, type Lane } from '../../../picture/diagram.ts';
import { KeyAxis } from '../../../picture/key-axis.ts';
import { barsAtText } from '../../../picture/linking.ts';
import type { ScanAnalysis } from '../../analysis/analyse.ts';
import { splitHolding } from '../../analysis/facts.ts';
import { isOfWorking, type ScanLane } from '../../analysis/lanes.ts';
import type { ScanSizes } from '../../analysis/sizes.ts';
import { lagHeights } from '../../analysis/stream-lanes.ts';
import { mappedKeys } from '../../analysis/table-map.ts';
import { drawnLanes } from './bars.ts';
import { pieceHeights, placesBySize, splitHeights, tableStrip } from './sizes.ts';

/** Stops for a blank page, so that there is something to draw between. */
const GUIDES = Array.from('aeimquz', keyOfText);

/** Of a list that is the map, so many keys at even steps are stops, which makes widths follow its counts. */
const MOST_MAPPED_STOPS = 1000;

export function axisOf(analysis: ScanAnalysis): KeyAxis {
  // Every other lane starts and ends where one of these does.
  const written = analysis.lanes.flatMap((lane) =>
    lane.role === 'written' ? lane.items.map(({ range }) => range) : [],
  );
  const others = analysis.lanes.flatMap((lane) =>
    lane.role === 'where' || !isOfWorking(lane) || (lane.role === 'read' && analysis.stream) ? lane.ranges : [],
  );
  const mapped = mappedKeys(analysis) === 'listed' ? evenSample(analysis.listed.keys, MOST_MAPPED_STOPS) : [];
  const keys = [...analysis.samples.map(({ key }) => key), ...mapped];
  return new KeyAxis(
    written.concat(others, analysis.pins.filter(Boolean).map(singleKey)),
    analysis.isBlank && keys.length === 0 ? GUIDES : keys,
  );
}

export function scanDiagram(analysis: ScanAnalysis, sizes: ScanSizes | null, axis = axisOf(analysis)): Diagram {
  const pins = analysis.pins.map((key, index) => ({ key, index })).filter(({ key }) => key !== '');
  const stopCount = axis.positions.length;
  const lanes = drawnLanes(analysis, axis);
  const laneAs = (role: ScanLane['role']): Lane | undefined =>
    lanes[analysis.lanes.findIndex((lane) => lane.role === role)];

  let stop = 0;
  const sampleStops = Int32Array.from(analysis.samples, ({ key }) => (stop = axis.stopOf(key, stop)));
  const stopRanks = new Uint8Array(stopCount);
  const splits = laneAs('splits');
  const read = laneAs('read')!;
  const cuts = cuttingSamples(analysis);
  const cutting = sampleStops.filter((_, at) => cuts[at] === 1);
  for (const cut of cutting) stopRanks[cut] = RANK.cut;
  for (const edges of [read.from, read.to]) for (const edge of edges) stopRanks[edge] = RANK.readEdge;
  for (const edge of laneAs('pieces')?.from ?? []) stopRanks[edge] = RANK.readEdge;
  const badges = analysis.findings.flatMap((finding) => badgeOf(analysis, lanes, finding));
  for (const badge of badges) stopRanks[barAt({ lanes }, badge)!.to] = RANK.finding;
  const { stream } = analysis;
  const sizeHeights = sizes && splits && analysis.splits.length > 0 ? [splitHeights(analysis, sizes)] : [];

  return {
    stopCount,
    stopTexts: pack(axis.positions),
    stopRanks,
    afterKey: axis.afterKey,
    weights: sizes && placesBySize(sizes, sampleStops, axis.last),
    lanes,
    heights: stream ? lagHeights(stream) : [...sizeHeights, ...pieceHeights(analysis)],
    samples: splits ? { lane: splits.id, cutting, others: sampleStops.filter((_, at) => cuts[at] === 0) } : null,
    pins: pins.map(({ key, index }) => ({
      from: axis.stopOf(key),
      to: axis.stopOf(successor(key)),
      label: formatBareKey(key),
      index,
    })),
    badges,
    strip: sizes && !analysis.isBlank ? tableStrip(sizes) : null,
    ...(stream && { isRecord: true }),
  };
}

/** For each sample, 1 if one split ends at it and the next starts there. */
function cuttingSamples({ splits, samples }: ScanAnalysis): Uint8Array {
  const cuts = new Uint8Array(samples.length);
  splits.forEach(({ range, section }, at) => {
    const next = splits[at + 1];
    const isCut =
      next?.section === section + 1 &&
      next.range.start === range.end &&
      range.end === samples[section]?.key &&
      !range.endClosed &&
      !next.range.startOpen;
    if (isCut) cuts[section] = 1;
  });
  return cuts;
}

function badgeOf(
  analysis: ScanAnalysis,
  lanes: readonly Lane[],
  { letter, severity, input, span, proof, code }: PlacedFinding,
): Badge[] {
  if (code === 'job-gap' || code === 'job-overlap') {
    const lane = code === 'job-gap' ? 'missed' : 'twice';
    return [
      { letter, severity, lane, bar: Math.max(0, rangeHolding(analysis.set!.cover[lane], parseEscaped(proof!))) },
    ];
  }
  if (input === 'samples') {
    const split = proof === null ? undefined : splitHolding(analysis, parseEscaped(proof));
    if (!split) return [];
    // An empty split holds no key, so its proof lies in the next one.
    const bar = code === 'empty-split' ? Number(split.id) - 1 : Number(split.id);
    return [{ letter, severity, lane: 'splits', bar }];
  }
  const [found] = span && code !== 'skipped-lines' ? barsAtText(lanes, span, 1) : [];
  return found ? [{ letter, severity, ...found }] : [];
}
