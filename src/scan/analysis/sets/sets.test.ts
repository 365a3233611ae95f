import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { whenLoaded } from '../../../core/base/on-demand.ts';
import { formatKey } from '../../../core/keys/escaped.ts';
import { formatRange } from '../../../core/ranges/notation.ts';
import { contains } from '../../../core/ranges/range.ts';
import { ddl } from '../../../testing/samples.ts';
import { scanReport } from '../../explain/report.ts';
import { scanResult } from '../../explain/result.ts';
import { analyseScan } from '../analyse.ts';
import { cutJob } from './cutting.ts';

function samplesOf(keys, sizes) {
  let offset = 0;
  return [...keys, ''].map((key, at) => `${key},${(offset += sizes[at])}`).join('\n');
}

const cut = (request, into) => analyseScan({ source: '(*, *)', ...request, cut: { into } }).cutting;
const reads = ({ pieces }) => pieces.map(({ read }) => read.map(formatRange).join(' '));

function leastLargest(sizes, pieces) {
  const sum = (some) => some.reduce((a, b) => a + b, 0);
  if (pieces === 1) return sum(sizes);
  const firsts = Array.from({ length: sizes.length - pieces + 1 }, (_, at) => at + 1);
  return Math.min(...firsts.map((at) => Math.max(sum(sizes.slice(0, at)), leastLargest(sizes.slice(at), pieces - 1))));
}

describe('cutting', () => {
  test('makes as many pieces as it can, and the largest as small as it can be', () => {
    const sizes = fc.array(fc.oneof(fc.integer({ min: 0, max: 9 }), fc.integer({ min: 1, max: 500 })), {
      minLength: 2,
      maxLength: 11,
    });
    fc.assert(
      fc.property(sizes, fc.integer({ min: 1, max: 7 }), (own, into) => {
        const { pieces, shortfall } = cut(
          { samples: samplesOf('bcdefghijk'.split('').slice(0, own.length - 1), own) },
          into,
        );
        expect(pieces.length).toBe(Math.min(into, own.length));
        expect(shortfall !== null).toBe(into > own.length);
        expect(Math.max(...pieces.map(({ bytes }) => Number(bytes)))).toBe(leastLargest(own, pieces.length));
      }),
      { seed: 26, numRuns: 300 },
    );
  });

  test('counts only what is read, and a stretch once', () => {
    const { pieces } = cut(
      { source: 'prefix b1\nprefix b2\n[d, f)', samples: samplesOf('bcdef'.split(''), [900, 10, 900, 4, 6, 900]) },
      2,
    );
    expect(pieces.map(({ bytes, isUpperBound }) => [bytes, isUpperBound])).toEqual([
      [10n, true],
      [10n, false],
    ]);
  });

  const tenants = (counts) =>
    Object.entries(counts).flatMap(([name, n]) => Array.from({ length: n }, (_, at) => `${name}#${100 + at}`));

  test('goes between whole parts where that costs little, and inside one where it costs much', () => {
    const cutOf = (counts, layout = '{tenant}#{id}') => {
      const keys = tenants(counts);
      return cut(
        {
          samples: samplesOf(
            keys,
            [...keys, ''].map(() => 10),
          ),
          layout,
        },
        2,
      ).boundaries.map(formatKey);
    };
    expect(cutOf({ acme: 52, beta: 48 })).toEqual(['beta#']);
    expect(cutOf({ acme: 52, beta: 48 }, '')[0]).toMatch(/^acme#1(49|50)$/);
    expect(cutOf({ acme: 80, beta: 20 })[0]).toMatch(/^acme#1(49|50)$/);
  });

  test('makes no piece of the room before the first bucket of a salt', () => {
    const keys = [0, 1, 2, 3].flatMap((salt) => tenants({ acme: 10 }).map((key) => `\\x0${salt}${String(key)}`));
    for (const into of [10, 16, 20])
      expect(
        cut({ samples: keys.join('\n'), layout: '{salt:uint8 = crc32(id) % 4}{tenant}#{id}' }, into).pieces,
      ).toHaveLength(into);
  });

  test('goes by listed keys where the samples are too few', () => {
    const cutting = cut(
      { source: '[b, *)', samples: 'd', list: { keys: 'abcdefg'.split('').join('\n'), spelling: null, column: null } },
      3,
    );
    expect(reads(cutting)).toEqual(['[b, d)', '[d, f)', '[f, *)']);
    expect(cutting.pieces.map(({ keys }) => keys)).toEqual([2, 2, 2]);
  });

  test('says why there are fewer', () => {
    expect(cut({}, 3).shortfall).toContain('Without samples or a list of keys');
    expect(cut({ source: '[c, h)', samples: 'a\ne\nz' }, 3).shortfall).toContain(
      'The samples allow only 2 jobs, and not 3',
    );
    const { cutting } = analyseScan({ source: '[c, h)', cut: { into: 3, boundaries: ['e', 'p'] } });
    expect([reads(cutting), cutting.shortfall]).toEqual([
      ['[c, e)', '[e, h)'],
      '1 job would read nothing with these boundaries, and is left out.',
    ]);
  });
});

const asSet = ([source, ...others], whole, more = {}) =>
  analyseScan({
    source,
    baseline: whole === undefined ? undefined : { source: whole },
    set: { name: 'j0', others: others.map((text, at) => ({ name: `j${at + 1}`, source: text })) },
    ...more,
  });
const faults = ({ set: { cover } }) =>
  [cover.missed, cover.twice, cover.extra].map((ranges) => ranges.map(formatRange));
const codes = ({ findings }) => findings.map(({ code }) => code);

describe('a set', () => {
  test('has each key in the list that the count of its readers puts it in', () => {
    const letters = 'bcdefg'.split('');
    const range = fc
      .tuple(
        fc.constantFrom('[', '('),
        fc.uniqueArray(fc.constantFrom(...letters), { minLength: 2, maxLength: 2 }),
        fc.constantFrom(')', ']'),
      )
      .map(([open, keys, close]) => `${open}${keys.sort().join(', ')}${close}`);
    const job = fc.array(range, { minLength: 1, maxLength: 3 }).map((ranges) => ranges.join('\n'));
    fc.assert(
      fc.property(job, fc.array(job, { minLength: 1, maxLength: 4 }), (whole, jobs) => {
        const { cover } = asSet(jobs, whole).set;
        for (const key of letters.flatMap((letter) => [letter, `${letter}1`])) {
          const holds = (ranges) => ranges.some((each) => contains(each, key));
          const [readers, isWanted] = [cover.jobs.filter(({ read }) => holds(read)).length, holds(cover.whole.read)];
          expect([cover.missed, cover.twice, cover.extra].map(holds)).toEqual([
            isWanted && readers === 0,
            readers > 1,
            !isWanted && readers > 0,
          ]);
        }
      }),
      { seed: 26, numRuns: 200 },
    );
  });

  test('without a whole, has gaps only from one job on to the next', () => {
    expect(faults(asSet(['[a1, a3)\n[b1, b3)', '[a3, a5)\n[b4, b5)']))).toEqual([['[b3, b4)'], [], []]);
  });

  test('is made of the scans of one table, which raise nothing until then', () => {
    const query = (from, to) => `SELECT * FROM t WHERE rowkey >= '${from}' AND rowkey < '${to}';\n`;
    const source = ddl('STRING') + query('a', 'c') + query('d', 'g') + query('f', 'k');
    expect(codes(analyseScan({ source }))).toEqual([]);
    const analysis = asSet([source]);
    expect([faults(analysis), codes(analysis)]).toEqual([
      [['[c, d)'], ['[f, g)'], []],
      ['job-gap', 'job-overlap'],
    ]);
    expect(scanResult(analysis).verdict.headline).toBe('The 3 jobs have 1 gap and 1 overlap');
  });

  test('is told by parts', () => {
    const layout = '{tenant}#{id:int64}';
    const jobs = ['tenant = acme and id between 0 and 99', 'tenant = acme and id between 110 and 199'];
    const analysis = analyseScan({
      source: jobs[0],
      layout,
      set: { name: 'a', others: [{ name: 'b', source: jobs[1], layout }] },
    });
    expect(analysis.findings[0].title).toMatch(/^No job reads “tenant acme.*id 100 to 109”$/);
  });

  test('is no proof while a job is in doubt, has an error, or reads another table', () => {
    const verdictOf = (jobs) => scanResult(asSet(jobs, '[a, z)')).verdict;
    expect(verdictOf(['[a, m)', '[m, z)'])).toMatchObject({
      kind: 'known',
      headline: 'The 2 jobs read each key of the target once',
    });
    expect(verdictOf(['[a, m)', '# keyspan: probable\n[m, z)']).kind).toBe('probable');
    expect(verdictOf(['[a, m)', 'cbt read t start=m end=z count=5']).kind).toBe('probable');
    expect(verdictOf(['[a, m)', '[m, ${END})']).kind).toBe('refused');
    expect(verdictOf(['cbt -instance a read t start=a end=m', 'cbt -instance b read t start=m end=z']).kind).toBe(
      'probable',
    );
    expect(verdictOf(['cbt read t start=a end=m', 'cbt read u start=m end=z']).detail).toContain(
      'They do not read one table',
    );
  });
});

describe('several commands', () => {
  const source = "cbt read t prefix=a regex='a1.*'\ncbt read other prefix=x\ncbt read t start=a5 end=c | head\n";

  test('are offered beside their union, which the report keeps', async () => {
    const analysis = await whenLoaded(() => analyseScan({ source }));
    const { rows } = (await whenLoaded(() => scanResult(analysis))).scans;
    expect(rows.map(({ name, line }) => `${name} ${line}`)).toEqual([
      't, all together 1',
      'command 1 1',
      'command 2 3',
      'other 2',
    ]);
    expect(scanReport(analysis).scans.map(({ name, read }) => [name, read])).toEqual([
      ['t', ['[a, c)']],
      ['other', ['[x, y)']],
    ]);
  });

  test('are each read with their own filter alone', async () => {
    const alone = (command) => whenLoaded(() => scanReport(analyseScan({ source, command, keys: ['a7'] })));
    expect(await alone(0)).toMatchObject({ read: ['[a, b)'], keys: [{ returned: false }] });
    expect(await alone(1)).toMatchObject({ read: ['[a5, c)'], keys: [{ returned: true }], findings: [] });
  });

  test('are a job each in a set', async () => {
    expect(faults(await whenLoaded(() => asSet([source])))).toEqual([[], ['[a5, b)'], []]);
  });
});

test('in a set, the buckets of a salt are checked for all the jobs together, and each piece names its own', () => {
  const layout = '{salt:uint8 = % 4}{tenant}#{id}';
  const saltGaps = (others) =>
    analyseScan({
      source: 'salt in (0, 1) and tenant = acme',
      layout,
      set: { name: 'one', others: [{ name: 'two', source: `salt in (${others}) and tenant = acme`, layout }] },
    }).findings.flatMap(({ code, title }) => (code === 'salt-gap' ? title : []));
  expect(saltGaps('2, 3')).toEqual([]);
  expect(saltGaps('2')).toEqual(['Bucket 3 of “salt” is not read']);
  const { cutting } = scanResult(
    analyseScan({ source: 'tenant = acme', layout, cut: { into: 2, boundaries: ['\\x02'] } }),
  );
  expect(cutting.rows.map((row) => row.reads)).toEqual([
    'tenant acme, in salt buckets 0 and 1',
    'tenant acme, in salt buckets 2 and 3',
  ]);
});

test('without a target, the way from one bucket of a salt to the next is no gap, and a bucket that is left out is', () => {
  const layout = '{salt:uint8 = % 4}{tenant}#{id}';
  const missedBy = (first, second) =>
    analyseScan({
      source: `salt in (${first}) and tenant = acme`,
      layout,
      set: { name: 'one', others: [{ name: 'two', source: `salt in (${second}) and tenant = acme`, layout }] },
    }).set.cover.missed.map(formatRange);
  expect(missedBy('0, 1', '2, 3')).toEqual([]);
  expect(missedBy('0, 1', '3')).toEqual(['[\\x02acme#, \\x02acme$)']);
  expect(missedBy('0, 2', '3')).toEqual(['[\\x01acme#, \\x01acme$)']);
});

test('no piece is halved for the sake of one boundary at a bucket’s edge', () => {
  const keys = Array.from({ length: 12 * 20 }, (_, at) => `${'abcdefghijkl'[Math.floor(at / 20)]}#${10 + (at % 20)}#x`);
  const list = { keys: keys.join('\n'), spelling: null, column: null };
  const { pieces } = cutJob(analyseScan({ source: '[a, m)', list, layout: '{tenant}#{id:digits(2)}#{n}' }), {
    into: 7,
  });
  expect(pieces.map((piece) => piece.keys).filter((size) => size < 26 || size > 38)).toEqual([]);
});
