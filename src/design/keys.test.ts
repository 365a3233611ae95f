import { createHash } from 'node:crypto';
import { crc32 } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { OFFERED } from '../layout/encodings/table.ts';
import { codesOf, designOf, digitTime, keyLines, timeFirst } from '../testing/design.ts';
import { CBT_READ } from '../testing/files.ts';
import { ideasFor } from './ideas.ts';
import { trialAsText } from './result.ts';
import { sourcesLike } from './sources-like.ts';
import { designVerdict } from './verdict.ts';

const keysOf = (design, layout) => designOf(design, layout).listed.input.keys;
const sorted = (text) => `${text.trim().split('\n').sort().join('\n')}\n`;

describe('reading', () => {
  const KEYS = ['u#7', 'a#1', 'u#12'];
  const spelled = (spell) => KEYS.map((key) => spell(Buffer.from(key))).join('\n');

  test.each([
    ['a list', 'u#7\r\n\r\na#1\r\n u#12 \r\n'],
    ['a list under a header', '\ufeffRow Key\nu#7\na#1\nu#12'],
    ['a JSON array', JSON.stringify(KEYS, null, 2)],
    ['hex', spelled((bytes) => `0x${bytes.toString('hex')}`)],
    ['Base64', spelled((bytes) => bytes.toString('base64'))],
    ['Python bytes', spelled((bytes) => `b'${bytes}'`)],
    ['a CSV under a title', 'Orders, exported\n\nsize;ROW_KEY\n1;u#7\n2;"a#1"\n;\n3;u#12'],
    ['a drawn table', '+--------+\n| rowkey |\n+--------+\n| u#7    |\n| a#1    |\n| u#12   |\n+--------+'],
    [
      'a scan',
      `ROW  COLUMN+CELL\n${KEYS.flatMap((key) => [1, 2].map((n) => ` ${key} column=m:n${n}, timestamp=1, value=7\n`)).join('')}`,
    ],
  ])('%s', (_, keys) => expect(keysOf({ keys })).toEqual(KEYS));

  test('cbt output', () => {
    expect(designOf({ keys: CBT_READ }).listed.input).toMatchObject({
      isOutput: true,
      keys: { length: CBT_READ.match(/^-{40}$/gm).length },
    });
  });

  test('a guessed column is said, and another can be chosen', () => {
    const keys = 'name,code\nann,x1\nbob,x2';
    expect([codesOf(designOf({ keys })), keysOf({ keys, column: 2 })]).toEqual([
      expect.arrayContaining(['ambiguous']),
      ['x1', 'x2'],
    ]);
  });

  test('a key that a spreadsheet has rounded is refused at its line', () => {
    expect(designOf({ keys: 'rowkey\n20260304\n2.02603E+13' }).findings).toMatchObject([{ code: 'syntax', line: 3 }]);
  });
});

describe('the order of the writes', () => {
  const orderOf = (design) => designOf(design).present.order.by;

  test('sorted keys without times have no heat map, unless the user says that they were written so', () => {
    const keys = keyLines(100, (at) => `user${1000 + at}`);
    const analysis = designOf({ keys });
    expect([analysis.now.spread.writes, codesOf(analysis), designVerdict(analysis).detail]).toEqual([
      undefined,
      [],
      expect.stringContaining('no heat map'),
    ]);
    expect(codesOf(designOf({ keys, order: 'listed' }))).toEqual(['hot-split']);
  });

  test('sorted keys are taken in the order of their time part', () => {
    const cool = sorted(keyLines(400, (at, below) => `d${below(99)}#${digitTime(at)}`));
    expect([orderOf({ keys: cool }), codesOf(designOf({ keys: cool }))]).toEqual(['part', []]);
    expect(codesOf(designOf({ keys: sorted(timeFirst(400)) }))).toEqual(['hot-split']);
  });

  test("a table's time column orders its rows in any spelling of a date, or says why not", () => {
    const table = (timeAt) => ({
      keys: `key,time\n${keyLines(40, (at) => `u${100 + at},${timeAt(at >> 1)}`)}Total,\n`,
    });
    const titlesOf = (design) => designOf(design).findings.map(({ title }) => title);
    for (const timeAt of [(n) => `2026-03-${10 + n}`, (n) => `${n + 1}/3/2026 1:00 PM`, (n) => `${n + 1} Mar 2026`])
      expect(codesOf(designOf(table(timeAt)))).toEqual(['hot-split', 'skipped-lines']);
    expect(titlesOf(table((n) => `${1 + (n % 9)}/${1 + (n % 4)}/2026`))).toContainEqual(
      expect.stringContaining('month first'),
    );
    expect(titlesOf(table(() => 'soon'))).toContain('The column “time” is not used to order the writes');
  });

  test("a scan's rows are taken in the order of their cells' timestamps", () => {
    const scan = (timeAt) =>
      keyLines(200, (at, below) => ` user${1000 + at} column=m:n, timestamp=${1e12 + timeAt(at, below)}, value=7`);
    expect(codesOf(designOf({ keys: scan((at) => at) }))).toEqual(['hot-split']);
    expect(codesOf(designOf({ keys: scan((_, below) => below(1e6)) }))).toEqual([]);
    expect(orderOf({ keys: scan(() => 0) })).toBe('unknown');
  });
});

test.each([
  ['20260304050607#d-1', 'yyyyMMddHHmmss'],
  ['2026-03-04#d-1', 'yyyy-MM-dd'],
  ['2026-03-04T05:06:07Z|a', 'yyyy-MM-ddTHH:mm:ssZ'],
  ['1772600767089_a', 'digits(13) millis'],
  ['1772600767089123456_a', 'digits(19) nanos'],
  ['1772600767:a', 'digits(10) seconds'],
])('the first part of %s is guessed to be %s', (keys, notation) => {
  expect(designOf({ keys }).present.cut.layout.text).toContain(`:${notation}}`);
});

test.each(['20261399#a', '4155550123#a'])('%s holds no time', (keys) => {
  expect(designOf({ keys }).present.cut.parts.map(({ encoding }) => encoding.kind)).not.toContain('time');
});

describe('generating', () => {
  const generated = (source, seed = 1) =>
    keysOf({ generator: { count: 2000, seed }, sources: { p: { amount: 0, ...source } } }, '{p}');
  const mostOften = (keys) => Math.max(...[...new Set(keys)].map((key) => keys.filter((each) => each === key).length));

  test('a seed decides the keys', () => {
    expect(generated({ kind: 'uuid' })).toEqual(generated({ kind: 'uuid' }));
    expect(generated({ kind: 'uuid' }, 2)[0]).not.toBe(generated({ kind: 'uuid' })[0]);
  });

  test('each source gives what it says', () => {
    expect(generated({ kind: 'counter', amount: 9 }).slice(0, 2)).toEqual(['9', '10']);
    expect(generated({ kind: 'clock', amount: 250 }).slice(0, 2)).toEqual(['1767225600000', '1767225600250']);
    expect(generated({ kind: 'uuid' })[0]).toMatch(/^[\da-f]{8}-[\da-f]{4}-4[\da-f]{3}-[89ab][\da-f]{3}-[\da-f]{12}$/);
    expect(new Set(generated({ kind: 'even', names: 'eu, us' }))).toEqual(new Set(['eu', 'us']));
    expect(mostOften(generated({ kind: 'even', amount: 20 }))).toBeLessThan(150);
    expect(mostOften(generated({ kind: 'skewed', amount: 20 }))).toBeGreaterThan(450);
  });

  test('a value that its part cannot hold is named', () => {
    const design = { generator: { count: 200, seed: 1 }, sources: { n: { kind: 'counter', amount: 1 } } };
    expect(designOf(design, '{n:TINYINT}').findings[0].title).toBe('The part “n” holds only “-128” to “127”');
  });

  test.each(Object.keys(OFFERED))('%s has values to start with', (encoding) => {
    const analysis = designOf({ generator: { count: 50, seed: 1 } }, `{value:${encoding}}`);
    expect([analysis.listed.input.keys.length, analysis.present.cut.misfits]).toEqual([50, []]);
  });
});

describe('another key', () => {
  const layout = '{time:yyyyMMddHHmmss}#{user}#{n:digits}';
  const keys = keyLines(300, (at, below) => `${digitTime(at)}#u${at === 0 ? 7 : below(999)}#${at % 12}`);
  const tried = (label) => {
    const idea = ideasFor(designOf({ keys }, layout).present, 8).find((each) => each.label === label);
    return designOf({ keys, trial: idea.layout }, layout).trying;
  };

  test.each([
    ['user first', 'u7#20260304050000#0', false],
    ['n padded to 4 digits', '20260304050000#u7#0000', true],
    ['time reversed', `${2n ** 63n - 1n - BigInt(Date.UTC(2026, 2, 4, 5))}#u7#0`, true],
    ['a salt of 8', `${crc32('u7') % 8}#20260304050000#u7#0`, false],
    ['a hash first', `${createHash('md5').update('u7').digest('hex').slice(0, 4)}#20260304050000#u7#0`, false],
  ])('%s gives %s', (label, first, isHot) => {
    const { rows, spread } = tried(label);
    expect([rows.cut.keys[0], spread.isHot]).toEqual([first, isHot]);
  });
});

test('a space at the end of a binary key is a byte, and at the end of every line it is not', () => {
  const lines = Array.from({ length: 60 }, (_, at) => `\\x00\\x00${at === 7 ? '\\x01 ' : `\\x01${at % 10}`}`);
  expect(keysOf({ keys: lines.join('\n') })[7]).toBe('\0\0\x01 ');
  expect(keysOf({ keys: lines.join(' \n') })[8]).toBe('\0\0\x018');
});

test('bare hex that spells text is doubted, and a hash in hex is not', () => {
  const keys = keyLines(99, (_, below) => Buffer.from(`user#${below(9999)}z`).toString('hex'));
  expect(codesOf(designOf({ keys }))).toEqual(['ambiguous']);
  expect(codesOf(designOf({ keys, spelling: 'hex' }))).toEqual([]);
  expect(codesOf(designOf({ keys: keyLines(99, (at) => createHash('md5').update(`${at}`).digest('hex')) }))).toEqual(
    [],
  );
});

test('a list that is sorted without regard to case says nothing of the order written', () => {
  const keys = keyLines(400, (at, below) => `${'aAbBcCdD'[2 * Math.floor(at / 100) + below(2)]}x${1000 + at}`);
  expect(designOf({ keys }).present.order).toMatchObject({ by: 'unknown', isSorted: true });
});

test('the part that already leads is no cure', () => {
  const { present } = designOf({ keys: keyLines(200, (at) => `ord#${100_000 + at}`), order: 'listed' });
  expect(ideasFor(present, 2).flatMap(({ label, fixesHotSplit }) => (fixesHotSplit ? label : []))).toEqual([
    'a salt of 8',
  ]);
});

test.each([(at) => at, (at) => `ord-${1000 + at}`])('nor is a later part that keeps rising', (counter) => {
  const keys = keyLines(400, (at) => `${1_772_600_767_089 + at * 60_000}#shop-${(at * 7) % 23}#${counter(at)}`);
  const cures = ideasFor(designOf({ keys }).present, 8).filter(({ fixesHotSplit }) => fixesHotSplit);
  expect(cures.map(({ label }) => label)).toEqual(['id first', 'a salt of 8']);
});

describe('what follows a date', () => {
  const day = (at) => 20_260_303 + Math.floor(at / 400);
  const clock = (at) => digitTime(200 * (at % 400) - 18_000).slice(8);

  test.each([
    ['a clock', clock],
    ['a counter', (at) => String(700_000 + at)],
  ])('%s orders the keys of one day, and is no cure', (_, second) => {
    const keys = sorted(keyLines(1200, (at, below) => `${day(at)}#${second(at)}#d${below(99)}`));
    const { present } = designOf({ keys });
    const [putFirst, ...others] = ideasFor(present, 8);
    expect([putFirst.fixesHotSplit, others.filter(({ fixesHotSplit }) => fixesHotSplit).length]).toEqual([false, 2]);
    expect(designOf({ keys, trial: putFirst.layout }).trying.spread.isHot).toBe(true);
  });

  test('a kept key does not save a shuffled order as the one written', () => {
    const keys = sorted(keyLines(800, (at) => `${day(at)}#d${1000 + ((at * 7) % 400)}`));
    const kept = trialAsText(designOf({ keys, trial: '{id}#{date:yyyyMMdd}' }));
    expect(kept).toEqual({ keys: keys.replace(/(.*)#(.*)/g, '$2#$1'), order: 'time' });
  });
});

test('generated keys are like the pasted ones', () => {
  const keys = keyLines(500, (at, below) => `${['eu', 'us'][below(2)]}#${10_000 + below(89_999)}#${at + 1}`);
  const { present } = designOf({ keys });
  const sources = sourcesLike(present);
  expect(Object.values(sources).map(({ kind }) => kind)).toEqual(['even', 'even', 'counter']);
  const analysis = designOf({ generator: { count: 2000, seed: 1 }, sources }, present.cut.layout.text);
  expect(analysis.listed.input.keys[0]).toMatch(/^(eu|us)#\d+#1$/);
  expect(analysis.listed.ranked.distinct).toBe(2000);
});
