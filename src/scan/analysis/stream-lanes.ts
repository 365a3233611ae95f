import { pack } from '../../core/base/packed.ts';
import { capitalise, count, duration } from '../../core/base/words.ts';
import { coalesce } from '../../core/ranges/coalesce.ts';
import type { RowRange } from '../../core/ranges/range.ts';
import type { Heights, Tone } from '../../picture/diagram.ts';
import { LEDGER_STATES, type ChangeStream, type LedgerState } from '../model/change-stream.ts';
import type { SourcedRange } from '../model/ranges.ts';
import { lagging } from '../stream/findings.ts';
import { rangesOf } from '../stream/stream.ts';
import { headed, type ScanLane, type WrittenLane } from './lanes.ts';

const TONES: Readonly<Record<LedgerState, Tone>> = {
  unassigned: 'configured',
  assigned: 'coalesced',
  'pending merges': 'filter',
  completed: 'configured',
};

function lane(title: string, tone: Tone, items: readonly SourcedRange[], noun = 'partition'): WrittenLane {
  const id = title.toLowerCase().replace(' ', '-');
  const subtitle = items.length === 0 ? 'none' : count(items.length, noun);
  return {
    id,
    title,
    subtitle,
    tone,
    noun,
    role: 'written',
    isWritten: true,
    items,
    ranges: coalesce(rangesOf(items)),
  };
}

export function streamLanes(stream: ChangeStream, covered: readonly RowRange[]): ScanLane[] {
  const { ledger, gaps, holes, partitions, ended } = stream;
  const named = (items: readonly SourcedRange[], name: string): SourcedRange[] =>
    items.map((item) => ({ ...item, name }));
  const states = LEDGER_STATES.flatMap((state) =>
    ledger ? [lane(capitalise(state), TONES[state], named(ledger.states[state], state.replace(/s$/, '')))] : [],
  );
  const uncovered = [
    ...named(gaps, 'restarted'),
    ...holes.map((range): SourcedRange => ({ ...gaps.at(-1)!, range, name: 'not restarted yet' })),
  ];
  const others = [
    lane('Uncovered', 'removed', uncovered, 'range'),
    lane('Ended', 'configured', ended),
    { ...lane('Partitions', 'split', partitions), isTiling: true },
  ];
  return [
    ...states,
    ...others.filter(({ items }) => items.length > 0),
    { ...headed({ id: 'read', title: 'Covered', tone: 'read' }, covered), role: 'read' },
  ];
}

export function lagHeights(stream: ChangeStream): Heights[] {
  const { partitions } = stream;
  if (partitions.every(({ lag }) => lag === null)) return [];
  const values = Float64Array.from(partitions, ({ lag }) => lag ?? NaN);
  return [
    {
      lane: 'partitions',
      title: 'Watermark lag',
      values,
      labels: pack(partitions.map(({ lag }) => (lag === null ? '?' : duration(lag)))),
      partial: new Uint8Array(partitions.length),
      largest: values.reduce((most, value) => (value > most ? value : most), 1),
      flagged: partitions.indexOf(lagging(stream)[0]!),
    },
  ];
}
