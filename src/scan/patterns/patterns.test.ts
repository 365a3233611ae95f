import { beforeAll, expect, test } from 'vitest';
import { whenLoaded } from '../../core/base/on-demand.ts';
import { readLayout } from '../../layout/read-layout.ts';
import { randomKey, randomPattern } from '../../testing/patterns.ts';
import { random } from '../../testing/samples.ts';
import { partAtDot } from './line-feed.ts';
import { matcherOf } from './matchers.ts';
import { prefixesOf } from './prefixes.ts';

const bigtable = (source) => ({ syntax: 'bigtable', source });
const java = (source) => ({ syntax: 'java', source, flags: { isDotAll: true } });

beforeAll(() => whenLoaded(() => matcherOf(bigtable('a'))));

test.each([
  [bigtable('acme#.*'), ['acme#']],
  [bigtable(String.raw`^(acme|us)#\xff\Q.+\E[x]d?`), ['acme#\xff.+x', 'us#\xff.+x']],
  [bigtable('ab+c|(?s)d.*'), ['ab', 'd']],
  [bigtable('(?i)acme.*'), ['']],
  [bigtable('a.*|.*z'), ['a', '']],
  [java('acme#'), ['']],
  [java('^mü(n|m)?'), ['m\xc3\xbc']],
])('%j matches only keys that start with %j', (pattern, prefixes) => {
  expect(prefixesOf(pattern)).toEqual(prefixes);
});

test('every key that matches has one of the prefixes', () => {
  const next = random(11);
  let narrowed = 0;
  for (let turn = 0; turn < 1500; turn++) {
    const pattern = turn % 2 ? bigtable(randomPattern(next, 'bigtable')) : java(`^${randomPattern(next, 'java')}`);
    const [matcher, prefixes] = [matcherOf(pattern), prefixesOf(pattern)];
    const keys = Array.from({ length: 60 }, () => randomKey(next)).filter((key) => matcher.matches?.(key));
    if (keys.length > 0 && !prefixes.includes('')) narrowed++;
    expect(
      keys.filter((key) => !prefixes.some((prefix) => key.startsWith(prefix))),
      pattern.source,
    ).toEqual([]);
  }
  expect(narrowed).toBeGreaterThan(100);
});

test.each(['', '(?=a)b', String.raw`(a)\1`, String.raw`[\C]`, 'a(', '(a{1000}){1000}', 'a'.repeat(21_000)])(
  'Bigtable refuses pattern %#',
  (source) => {
    expect(matcherOf(bigtable(source)).kind).toBe('refused');
  },
);

test.each(['(?<!a)b', String.raw`(a)\1`, 'a++', '[a-z&&[^b]]', String.raw`\p{Alpha}`, '(?x)a b', 'a$b', '(?i)é'])(
  'only Java can run %s',
  (source) => {
    expect(matcherOf(java(source)).kind).toBe('java-only');
  },
);

test('a pattern that would make a backtracking engine hang has an answer', () => {
  expect(matcherOf(java('^(a+)+$')).matches(`${'a'.repeat(4000)}b`)).toBe(false);
});

test.each([
  ['acme#.*', 'id'],
  ['.*', 'id'],
  [String.raw`acme#\x00.{7}#temp`, 'id'],
  ['(?s)acme#.*', undefined],
  ['acme#(?s:.*)', undefined],
  [String.raw`a.*#\C*`, undefined],
  [String.raw`acme#\C{8}#t.*`, undefined],
  [String.raw`acme#[.]\.\C*`, undefined],
])('a dot of %s may meet the part %s', (source, name) => {
  expect(partAtDot(source, readLayout('{tenant}#{id:int64}#{metric}'))?.name).toBe(name);
});
