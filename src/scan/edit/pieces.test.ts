import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { whenLoaded } from '../../core/base/on-demand.ts';
import { formatKey, parseEscaped } from '../../core/keys/escaped.ts';
import { formatRange } from '../../core/ranges/notation.ts';

import { WRITABLE } from '../../testing/writable.ts';
import { analyseScan } from '../analysis/analyse.ts';
import { readJob } from '../analysis/job.ts';
import { coverOf, isExact } from '../analysis/sets/cover.ts';
import { cutJob, restAfter } from '../analysis/sets/cutting.ts';
import { memberOf } from '../analysis/sets/members.ts';
import { pieceNames, writePieces } from './write-piece.ts';

const word = (letters) => fc.string({ unit: fc.constantFrom(...letters), minLength: 1, maxLength: 3 });
const TEXT = word('acdfhkmnprtvz#1 ');
const BINARY = word('cfhp\x01\x7f\x80\xff\'"\\$');
const samplesOf = (keys) => `key\n${keys.map((key) => `0x${Buffer.from(key, 'latin1').toString('hex')}`).join('\n')}`;
const keeps = (text) => (text.match(/KEEP\d/g) ?? []).sort();

const FORMATS = [
  ...WRITABLE,
  { name: 'Node prefixes', source: "table.getRows({prefixes: ['c', 'h', 'p'], decode: KEEP1});" },
  { name: 'queries by parts', source: '# keyspan: layout {a}#{b}\n# KEEP1\na in (c, h, p)\na = t and b >= k\n' },
];

describe.each(FORMATS)('$name', ({ source }) => {
  test('is cut into pieces that read back as an exact cover', async () => {
    const cuts = fc.tuple(
      fc.array(fc.oneof(TEXT, TEXT, BINARY), { minLength: 4, maxLength: 20 }),
      fc.integer({ min: 2, max: 6 }),
    );
    await fc.assert(
      fc.asyncProperty(cuts, ([keys, into]) =>
        whenLoaded(() => {
          const whole = analyseScan({ source, samples: samplesOf(keys), cut: { into } });
          const { texts, why } = writePieces(whole, whole.cutting.pieces);
          const jobs = texts.map((text) => readJob({ source: text }));
          expect(why).toBeNull();
          expect(jobs.map(({ format }) => format.name)).toEqual(jobs.map(() => whole.format.name));
          expect(
            isExact(
              coverOf(
                memberOf('whole', whole),
                jobs.map((job, at) => memberOf(String(at), job)),
              ),
            ),
          ).toBe(true);
          for (const job of jobs) expect(job.read.length).toBeGreaterThan(0);
          for (const text of texts)
            expect(keeps(text).filter((mark) => mark === 'KEEP1')).toEqual(
              keeps(source).filter((mark) => mark === 'KEEP1'),
            );
        }),
      ),
      { seed: 26, numRuns: 20 },
    );
  });
});

const rest = (source, key, values) =>
  whenLoaded(() => {
    const whole = analyseScan({ source, values });
    return writePieces(whole, cutJob(whole, { into: 1, rest: restAfter(whole, parseEscaped(key)) }).pieces);
  });

// No argument of a command can hold the zero byte that says "after".
test.each(FORMATS.filter(({ name }) => !['cbt', 'MapReduce flags'].includes(name)))(
  '$name is resumed after a key',
  async ({ source }) => {
    const { texts, why } = await rest(source, 'h1');
    const { read } = await whenLoaded(() => readJob({ source: texts[0] }));
    expect(why).toBeNull();
    expect(formatKey(read[0].start) >= 'h1').toBe(true);
    expect(formatRange(read[0])).not.toMatch(/^\[h1,/);
  },
);

test('a text that cannot say a piece says why, and gives the ranges', async () => {
  expect(await rest('cbt read t prefix=h', 'h1')).toEqual({
    texts: ['(h1, i)\n'],
    notes: [],
    why: expect.stringContaining('cannot start after a key'),
  });
});

test('a reversed scan is resumed downwards, and one that may be reversed is not resumed', async () => {
  const left = async (source) => readJob({ source: (await rest(source, 'm')).texts[0] }).read.map(formatRange);
  const java =
    'table.getScanner(new Scan().withStartRow(Bytes.toBytes("z")).withStopRow(Bytes.toBytes("a")).setReversed(true));';
  expect(await left(java)).toEqual(['(a, m)']);
  expect(await left('cbt read t start=a end=z reversed=true')).toEqual(['[a, m)']);
  expect((await rest("scan 't', {STARTROW => 'z', STOPROW => 'a', REVERSED => true}", 'm')).texts.join()).not.toContain(
    'z',
  );
  await expect(rest('client.readRows(Query.create("t").range("a", "z").reversed(true));', 'm')).rejects.toThrow(
    'in which order',
  );
  expect(await left('{"rows": {"rowRanges": [{"startKeyClosed": "YQ=="}]}, "reversed": true}')).toEqual(['[a, m)']);
});

test('a query by parts is cut between any two bytes', () => {
  const source = '# keyspan: layout {tenant}#{id:int64}{time:int64}\ntenant = acme\n';
  const whole = analyseScan({ source, samples: 'acme#\\x00\\x00\\x01\nacme#\\x00\\x07', cut: { into: 3 } });
  expect(writePieces(whole, whole.cutting.pieces)).toMatchObject({ why: null, texts: { length: 3 } });
});

test('nothing is left after the last key, and that is no whole table', async () => {
  expect((await rest("scan 't', {STOPROW => 'f'}", 'g')).texts).toEqual([]);
});

test('a given value is not written into a template', async () => {
  const { texts } = await rest('[${T}#a, ${T}#z)', 'acme#k', { T: 'acme' });
  expect(texts).toEqual(['(${T}#k, ${T}#z)']);
});

test('the names of the files sort as the pieces do', () => {
  const names = pieceNames('job.sql.j2', 12);
  expect(names.toSorted()).toEqual(names);
  expect(names[0]).toBe('job-01.sql.j2');
});
