import { expect, test } from 'vitest';
import { parseRange } from '../../core/ranges/notation.ts';
import { analyseScan } from '../analysis/analyse.ts';
import { reasonFor } from './reasons.ts';

const why = (source, subject, samples = '') =>
  reasonFor(analyseScan({ source, samples }), subject).replaceAll(/[“”]/g, '');
const bar = (lane, range) => ({ kind: 'bar', lane, range: parseRange(range) });
const gap = (lane, range) => ({ kind: 'gap', lane, range: parseRange(range) });

test.each([
  ['[a, k]\n(k, z)', bar('read', '[a, z)'), 'k is in the first range and the second starts right after it'],
  ['[a, k)\n[k, z)', bar('read', '[a, z)'), 'the first ends right before k and the second starts at it'],
  ['[a, m)\n[f, z)', bar('read', '[a, z)'), 'the second starts at f, which is inside the first'],
  ['[a, z)\n[f, m)', bar('read', '[a, z)'), '[f, m) lies wholly inside [a, z)'],
  ['[a, f)\n[c, m)\n[k, z)', bar('read', '[a, z)'), '3 ranges merge'],
  ['[a, k)\n(k, z)', gap('read', '[k, k]'), 'k alone is left out: one range ends before k and the next starts after k'],
  [
    '[a, m)\nintersect\n[f, z)',
    bar('read', '[f, m)'),
    'starts at f, as in Intersected with, and ends before m, as in Configured',
  ],
  ['[a, z)\nintersect\n[a, f)\n[m, z)', gap('read', '[f, m)'), 'the Intersected with lane leaves them out'],
  [
    '[a, k]\n[k\\x00, z)',
    { kind: 'seam', lane: 'read', key: 'k\0' },
    'ends at k and the next starts at k\\x00: no key lies between',
  ],
])('in %j, the reason for %j', (source, subject, reason) => {
  expect(why(source, subject)).toContain(reason);
});

test.each([
  ['c', 'lies inside [a, f), so split 0 ends before it and split 1 starts at it'],
  ['a', 'does not cut, because [a, f) starts at it'],
  ['f', 'does not cut, because [a, f) ends just before it'],
  ['m', 'does not cut, because (m, t) starts just after it'],
  ['h', 'does not cut, because no range that is read holds it'],
])('the reason for the sample %s', (key, reason) => {
  expect(why('[a, f)\n(m, t)', { kind: 'sample', key }, key)).toContain(reason);
});
