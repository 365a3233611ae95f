import { firstWhere } from '../../core/base/search.ts';
import { EMPTY_KEY } from '../../core/keys/key.ts';
import { endPosition, halfOpen, type RowRange, sameEnd, startPosition } from '../../core/ranges/range.ts';
import { sectionBytes } from '../../core/ranges/splits.ts';
import type { ScanFacts } from './facts.ts';

type Coverage = 'skipped' | 'partly' | 'wholly';

/** A stretch of the table between two offsets. A sample without one divides it into sections, whose shares are not known. */
interface SizedInterval {
  readonly firstSection: number;
  readonly lastSection: number;
  readonly bytes: bigint | null;
  readonly coverage: Coverage;
}

export interface ScanSizes {
  readonly stretches: readonly SizedInterval[];
  /** By section. */
  readonly stretchOf: readonly SizedInterval[];
  /** In the stretches that are wholly read. */
  readonly least: bigint;
  /** In every stretch that is touched, each counted once. Null when one of them has no known size. */
  readonly most: bigint | null;
}

export function isWholeSection({ samples }: ScanFacts, section: number, range: RowRange): boolean {
  const whole = halfOpen(samples[section - 1]?.key ?? EMPTY_KEY, samples[section]?.key ?? EMPTY_KEY);
  return startPosition(range) === whole.start && sameEnd(range, whole);
}

/** Null without offsets. Unlike the connector, this uses the end-of-table offset for the last section. */
export function sizesOf(facts: ScanFacts): ScanSizes | null {
  const { samples, splits, tableBytes, stream } = facts;
  if (stream) return null;
  if (tableBytes === null && samples.every(({ offsetBytes }) => offsetBytes === null)) return null;
  const ends = [...samples, { key: EMPTY_KEY, offsetBytes: tableBytes }];
  const coverage = ends.map((): Coverage => 'skipped');
  for (const { section, range } of splits)
    coverage[section] = isWholeSection(facts, section, range) ? 'wholly' : 'partly';
  const measured = ends.filter(({ offsetBytes }) => offsetBytes !== null);
  const stretches: SizedInterval[] = [];
  const stretchOf: SizedInterval[] = [];
  for (const [lastSection, { offsetBytes }] of ends.entries()) {
    if (offsetBytes === null && lastSection < ends.length - 1) continue;
    const firstSection = stretchOf.length;
    const own = coverage.slice(firstSection, lastSection + 1);
    const stretch: SizedInterval = {
      firstSection,
      lastSection,
      bytes: sectionBytes(measured, stretches.length),
      coverage: own.every((each) => each === own[0]) ? own[0]! : 'partly',
    };
    stretches.push(stretch);
    while (stretchOf.length <= lastSection) stretchOf.push(stretch);
  }
  let least = 0n;
  let most: bigint | null = 0n;
  for (const { bytes, coverage: each } of stretches) {
    if (each === 'wholly') least += bytes ?? 0n;
    if (each !== 'skipped') most = bytes === null || most === null ? null : most + bytes;
  }
  return { stretches, stretchOf, least, most };
}

export interface SizeOfRanges {
  /** In every stretch between two offsets that they touch. Null when one of those has no known size. */
  readonly bytes: bigint | null;
  /** Whether they hold only a part of one of those stretches. */
  readonly isUpperBound: boolean;
}

/** `read` is coalesced. */
export function sizeOfRanges({ samples }: ScanFacts, sizes: ScanSizes | null, read: readonly RowRange[]): SizeOfRanges {
  if (!sizes) return { bytes: null, isUpperBound: false };
  let bytes: bigint | null = 0n;
  let isUpperBound = false;
  let uncounted = 0;
  for (const range of read) {
    const [start, end] = [startPosition(range), endPosition(range)];
    const first = sizes.stretchOf[firstWhere(0, samples.length, (at) => samples[at]!.key > start)]!;
    const last =
      sizes.stretchOf[end === '' ? samples.length : firstWhere(0, samples.length, (at) => samples[at]!.key >= end)]!;
    isUpperBound ||=
      start !== (samples[first.firstSection - 1]?.key ?? '') || end !== (samples[last.lastSection]?.key ?? '');
    for (uncounted = Math.max(uncounted, first.firstSection); uncounted <= last.lastSection;) {
      const stretch = sizes.stretchOf[uncounted]!;
      bytes = bytes === null || stretch.bytes === null ? null : bytes + stretch.bytes;
      uncounted = stretch.lastSection + 1;
    }
  }
  return { bytes, isUpperBound };
}
