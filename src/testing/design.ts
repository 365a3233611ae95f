import { designView } from '../design/view.ts';
import { makeDocument } from '../document/schema.ts';
import { random } from './samples.ts';

export const designOf = (design, layout = '') => designView.analyse(makeDocument({ design, layout }));
export const codesOf = ({ findings }) => findings.map(({ code }) => code);

export function keyLines(count, keyAt, seed = 1) {
  const next = random(seed);
  const below = (limit) => Math.floor(next() * limit);
  return Array.from({ length: count }, (_, at) => `${keyAt(at, below)}\n`).join('');
}

/** So many seconds after 2026-03-04T05:00, as yyyyMMddHHmmss. */
export const digitTime = (seconds) =>
  new Date(Date.UTC(2026, 2, 4, 5, 0, seconds)).toISOString().replace(/\D/g, '').slice(0, 14);

/** Two readings a second. */
export const timeFirst = (count) => keyLines(count, (at, below) => `${digitTime(at >> 1)}#d-${100 + below(900)}#temp`);
