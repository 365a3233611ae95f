import type { Diagram, Tone } from '../diagram.ts';
import type { Paint } from './marks.ts';

export const SIGN_SIZE = { width: 20, height: 14 } as const;

/** Its paths are relative to the sign's top left corner. */
export interface Sign {
  readonly name: string;
  readonly paths: readonly (Paint & { readonly d: string })[];
}

const BAR = { fill: 'configured', stroke: 'read' } as const;

const ENDS: readonly Sign[] = [
  {
    name: 'key included',
    paths: [
      { d: 'm19 1.5h-17v11h17', ...BAR },
      { d: 'm7 1.5h-5v11h5', stroke: 'read', strokeWidth: 2.5 },
    ],
  },
  { name: 'key excluded', paths: [{ d: 'm19 1.5h-12.5a5.5 5.5 0 0 0 0 11h12.5', ...BAR }] },
  { name: 'unbounded', paths: [{ d: 'm1 1.5h12l6 5.5l-6 5.5h-12', ...BAR }] },
];
const OFF_SCREEN: Sign = {
  name: 'continues off screen',
  paths: [{ d: 'm1 1.5h17l-4 2.75l4 2.75l-4 2.75l4 2.75h-17', ...BAR }],
};
const NARROW_GAP: Sign = { name: 'narrow gap', paths: [{ d: 'm6.5 5h7l-3.5 4.5Z', fill: 'warning' }] };
/** With more stops than this, a gap may be too narrow to see. */
const CROWDED = 150;
const SAMPLES: readonly Sign[] = [
  { name: 'starts a split', paths: [{ d: 'm5.5 3h9l-4.5 8Z', fill: 'text' }] },
  { name: 'other sample', paths: [{ d: 'm5.5 3h9l-4.5 8Z', stroke: 'muted' }] },
];
const PARTIAL: Sign = {
  name: 'partly read',
  paths: [{ d: 'm3 2h14v10h-14Zm0 6l6 -6m-4 10l10 -10m-4 10l6 -6', stroke: 'muted' }],
};

const ESTIMATE: Sign = { ...PARTIAL, name: 'estimate' };
const BLOCK = 'm2 1.5h16v11h-16Z';

export const TIMELINE_SIGNS: readonly Sign[] = [
  { name: 'a chunk', paths: [{ d: BLOCK, fill: 'coalesced', stroke: 'read' }] },
  { name: 'straggler, or read again', paths: [{ d: BLOCK, fill: 'filter', stroke: 'filterEdge' }] },
  { name: 'interrupted, or never finished', paths: [{ d: BLOCK, fill: 'removed', stroke: 'removedEdge' }] },
  { name: 'continues after the log ends', paths: [{ d: ENDS[2]!.paths[0]!.d, fill: 'coalesced', stroke: 'read' }] },
];

const HEAT_SIGNS: readonly Sign[] = [
  { name: 'no writes', paths: [{ d: BLOCK, fill: 'band', stroke: 'rule' }] },
  { name: 'a fair share', paths: [{ d: BLOCK, fill: 'coalesced' }] },
  { name: 'three times that', paths: [{ d: BLOCK, fill: 'read' }] },
  {
    name: 'hot',
    paths: [
      { d: BLOCK, fill: 'warning' },
      { d: 'm8.5 5.5h3v3h-3Z', fill: 'onBadge' },
    ],
  },
];

const COMPARED_SIGNS: Partial<Record<Tone, Sign>> = {
  read: { name: 'read by both', paths: [{ d: BLOCK, fill: 'read' }] },
  removed: { name: '− only the baseline reads it', paths: [{ d: BLOCK, fill: 'removed', stroke: 'removedEdge' }] },
  added: { name: '+ only the job reads it', paths: [{ d: BLOCK, fill: 'added', stroke: 'addedEdge' }] },
};

/** What the page and an exported picture explain. */
export function legendOf(
  { samples, heights, stopCount, lanes, heat, isByBucket, map }: Diagram,
  isZoomed: boolean,
): readonly Sign[] {
  if (heat) return HEAT_SIGNS;
  if (map?.buckets) return [];
  const tones = new Set(isByBucket ? lanes.flatMap(({ accents = [] }) => accents.map(({ tone }) => tone)) : []);
  if (tones.size > 0) return ['read' as const, ...tones].map((tone) => COMPARED_SIGNS[tone]!);
  const hatched = heights.find(({ partial }) => partial.includes(1));
  return [
    ...ENDS,
    ...(isZoomed ? [OFF_SCREEN] : []),
    ...(stopCount > CROWDED && lanes.some(({ isTiling }) => !isTiling) ? [NARROW_GAP] : []),
    ...(samples ? SAMPLES : []),
    ...(hatched ? [hatched.isEstimate ? ESTIMATE : PARTIAL] : []),
  ];
}
