import type { Part } from '../layout/layout.ts';
import type { DesignState, PartSource } from './state.ts';

/* Where a generated part's values come from, until the user says. */

export const USUAL_AMOUNTS: Readonly<Record<PartSource['kind'], number>> = {
  counter: 1,
  clock: 1000,
  even: 100,
  skewed: 100,
  uuid: 0,
};

export function sourceOf({ name, encoding, salt }: Part, sources: DesignState['sources']): PartSource {
  if (Object.hasOwn(sources, name)) return sources[name]!;
  const usual = (kind: PartSource['kind'], names = ''): PartSource => ({ kind, amount: USUAL_AMOUNTS[kind], names });
  if (encoding.kind === 'time' || (encoding.kind === 'text' && /time|date|^ts$/i.test(name))) return usual('clock');
  if (/uuid/i.test(name) || (encoding.kind === 'code' && encoding.width === 16)) return usual('uuid');
  if (/seq|count|serial/i.test(name)) return usual('counter');
  if (salt?.values) return { ...usual('even'), amount: salt.values.length };
  if (name.startsWith('label')) return { ...usual('even', 'label'), amount: 1 };
  if (encoding.kind === 'text') return usual('even', encoding.width === undefined ? `${name[0]}-` : '');
  return { ...usual('even'), amount: Math.min(USUAL_AMOUNTS.even, Number(encoding.limits[1]) + 1) };
}
