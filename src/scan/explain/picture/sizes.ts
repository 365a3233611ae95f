import { pack } from '../../../core/base/packed.ts';
import { findSkew } from '../../../core/base/skew.ts';
import { number, size, sizeIn, type SizeUnit, unitFor } from '../../../core/base/words.ts';
import { placesFromWeights, type Heights, type StripPart } from '../../../picture/diagram.ts';
import type { ScanAnalysis } from '../../analysis/analyse.ts';
import type { ScanSizes } from '../../analysis/sizes.ts';

export function splitHeights({ splits }: ScanAnalysis, { stretchOf }: ScanSizes): Heights {
  const values = Float64Array.from(splits, ({ section }) => Number(stretchOf[section]!.bytes ?? NaN));
  const partial = Uint8Array.from(splits, ({ section }) => {
    const { coverage, firstSection, lastSection } = stretchOf[section]!;
    return coverage === 'wholly' && firstSection === lastSection ? 0 : 1;
  });
  const largest = values.reduce((most, value) => (value > most ? value : most), 0);
  const unit = unitFor(largest);
  const labels = Array.from(values, (value, bar) => sizeLabel(value, partial[bar] === 1, unit));
  const flagged = Number(findSkew(splits, (split) => split.estimatedBytes)?.item.id ?? -1);
  return { lane: 'splits', title: `Size in ${unit.name}`, values, labels: pack(labels), partial, largest, flagged };
}

/** By their sizes, or without those by their listed keys. */
export function pieceHeights({ cutting }: ScanAnalysis): Heights[] {
  const { pieces = [], basis } = cutting ?? {};
  const isByKeys = basis === 'keys' || pieces.every(({ bytes }) => bytes === null);
  const values = Float64Array.from(pieces, ({ bytes, keys }) => (isByKeys ? keys : Number(bytes ?? NaN)));
  const partial = Uint8Array.from(pieces, ({ isUpperBound }) => Number(isUpperBound && !isByKeys));
  const largest = values.reduce((most, value) => (value > most ? value : most), 0);
  const unit = unitFor(largest);
  const labels = Array.from(values, (value, bar) =>
    isByKeys ? number(value) : sizeLabel(value, partial[bar] === 1, unit),
  );
  const title = isByKeys ? 'Listed keys' : `Size in ${unit.name}`;
  return largest > 0 ? [{ lane: 'jobs', title, values, labels: pack(labels), partial, largest, flagged: -1 }] : [];
}

function sizeLabel(bytes: number, isUpperBound: boolean, unit: SizeUnit): string {
  return Number.isNaN(bytes) ? '?' : `${isUpperBound ? '≤' : '≈'} ${sizeIn(bytes, unit)}`;
}

/** Each stretch's bytes, shared equally among the gaps in it. One of unknown size counts as an average one. */
export function placesBySize({ stretches }: ScanSizes, sampleStops: Int32Array, lastStop: number): Float64Array | null {
  const known = stretches.flatMap(({ bytes }) => (bytes === null ? [] : [Number(bytes)]));
  const mean = known.reduce((sum, bytes) => sum + bytes, 0) / known.length;
  const gaps = new Float64Array(lastStop);
  for (const { bytes, firstSection, lastSection } of stretches) {
    const [from, to] = [sampleStops[firstSection - 1] ?? 0, sampleStops[lastSection] ?? lastStop];
    gaps.fill(Number(bytes ?? mean) / (to - from), from, to);
  }
  return placesFromWeights(gaps, 0.05);
}

const THINNEST_PART = 1 / 300;
const WORDS = { skipped: ' skipped', partly: ', partly read', wholly: ', all read' } as const;

interface CoverageBand {
  bytes: number;
  coverage: StripPart['coverage'];
}

function joinAlike(runs: readonly CoverageBand[]): CoverageBand[] {
  const joined: CoverageBand[] = [];
  for (const { bytes, coverage } of runs) {
    const last = joined.at(-1);
    if (last?.coverage === coverage) last.bytes += bytes;
    else joined.push({ bytes, coverage });
  }
  return joined;
}

/** The table by size. A part too thin to see counts as partly read, unless it stands alone between clear ones. */
export function tableStrip({ stretches }: ScanSizes): StripPart[] | null {
  const runs = joinAlike(
    stretches.flatMap(({ bytes, coverage }) => (bytes ? [{ bytes: Number(bytes), coverage }] : [])),
  );
  const total = runs.reduce((sum, { bytes }) => sum + bytes, 0);
  if (total === 0) return null;
  const isThin = (run: CoverageBand): boolean => run.bytes < total * THINNEST_PART;
  const absorbs = (run?: CoverageBand): boolean => run !== undefined && (isThin(run) || run.coverage === 'partly');
  const parts = joinAlike(
    runs.map((run, at) =>
      isThin(run) && (absorbs(runs[at - 1]) || absorbs(runs[at + 1])) ? { ...run, coverage: 'partly' } : run,
    ),
  );
  return parts.map(({ bytes, coverage }) => ({
    share: bytes / total,
    coverage,
    labels: [size(bytes) + WORDS[coverage], size(bytes)],
  }));
}
