import { expect } from 'vitest';
import { applyEdits } from '../core/base/edits.ts';
import { whenLoaded } from '../core/base/on-demand.ts';
import { formatBareKey } from '../core/keys/escaped.ts';
import { analyseScan } from '../scan/analysis/analyse.ts';
import { rangesAroundGroup } from '../scan/edit/around-keys.ts';
import { widen } from '../scan/edit/widen.ts';
import { groupSummaries, traitsInWords } from '../scan/explain/listed/summary.ts';

export const lines = (keys) => keys.map(formatBareKey).join('\n');
export const analysed = (source, keys, more) =>
  whenLoaded(() => analyseScan({ source, list: { keys, spelling: null, column: null }, ...more }));
export const groupsOf = (analysis) =>
  groupSummaries(analysis).map(({ count, what, traits }) => [count, what, traitsInWords(traits)]);

export const salted = (tenants) =>
  tenants.flatMap((tenant) =>
    Array.from({ length: 12 }, (_, at) => `${String.fromCharCode(at % 4)}${tenant}#${100 + at}`),
  );

export async function widenedText(source, keys, layout, group = 0) {
  const analysis = await analysed(source, keys, { layout });
  const outcome = await whenLoaded(() => widen(analysis, rangesAroundGroup(analysis, group)));
  expect(outcome.why).toBeUndefined();
  return applyEdits(source, outcome.written.edits);
}

export const idKeys = (start, ids) => ids.map((id) => `${start}${String.fromCharCode(id)}\x01`);
