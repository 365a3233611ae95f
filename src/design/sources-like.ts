import { LIMITS } from '../core/base/limits.ts';
import { formatKey } from '../core/keys/escaped.ts';
import { evenSample, MOST_TRIED } from '../layout/fit.ts';
import { CutKeys, isComputed } from './cut-keys.ts';
import type { KeyedRows } from './keyed-rows.ts';
import { countsUp } from './rising-lead.ts';
import { sourceOf } from './sources.ts';
import type { DesignState, PartSource } from './state.ts';

const MOST_NAMED = 12;

/** For each part of pasted keys, a source that gives values like theirs. */
export function sourcesLike(rows: KeyedRows): DesignState['sources'] {
  return Object.fromEntries(
    rows.cut.parts.flatMap((part, at) => (isComputed(part) ? [] : [[part.name, sourceLike(rows, at)]])),
  );
}

function sourceLike(rows: KeyedRows, at: number): PartSource {
  const { cut } = rows;
  const part = cut.parts[at]!;
  const { kind } = part.encoding;
  const usual = sourceOf(part, {});
  const values = cut.valuesSeen(at);
  if (kind === 'time' || part.salt || values?.length === 0) return usual;
  if (kind === 'integer' && countsUp(rows, at)) return { kind: 'counter', amount: 1, names: '' };
  const areMany = !values || 2 * values.length > cut.keys.length;
  const largest = areMany && kind === 'integer' ? largestIn(cut, at) : Infinity;
  if (largest < LIMITS.items) return { kind: 'even', amount: largest + 1, names: '' };
  if (areMany) return kind === 'measure' ? usual : { kind: 'uuid', amount: 0, names: '' };
  const areNamed = kind === 'text' && values.length <= MOST_NAMED && values.every((value) => /^\S+$/.test(value));
  const prefix = kind === 'text' ? usual.names : '';
  return { kind: 'even', amount: values.length, names: areNamed ? values.map(formatKey).join(', ') : prefix };
}

function largestIn(cut: CutKeys, part: number): number {
  const indexes = evenSample(Array.from(cut.keys.keys()), MOST_TRIED).filter((index) => cut.fits(index));
  return Math.max(0, ...indexes.map((index) => Number(cut.valueAt(index, part))));
}
