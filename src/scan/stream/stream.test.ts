import { expect, test } from 'vitest';
import { parseRange } from '../../core/ranges/notation.ts';
import { explain } from '../../document/explain.ts';
import { partitionLine, restartLine } from '../../testing/change-stream.ts';
import { analyseScan } from '../analysis/analyse.ts';
import { keyVerdict } from '../explain/key-verdict.ts';
import { scanDiagram } from '../explain/picture/diagram.ts';
import { reasonFor } from '../explain/reasons.ts';
import { scanVerdict } from '../explain/verdict.ts';

const LEDGER = restartLine('[g, m)', { unassigned: '[m, p)', assigned: '(*, c) [c, g) [t, *)', merges: '[p, t)' });
const codes = async (source) => (await explain({ source })).findings.map(({ code }) => code);
const states = async (source) => (await explain({ source })).partitions.map(({ state, range }) => `${state} ${range}`);

test('the ledger gives a lane for each state, the gap, and the place of a key', async () => {
  const report = await explain({ source: LEDGER, keys: ['d', 'h', 'q'] });
  expect(report.findings).toMatchObject([{ code: 'partition-gap', line: 1 }]);
  expect(report.read).toEqual(['(*, g)', '[m, *)']);
  expect(report.keys.map(({ read, partition }) => [read, partition.state, partition.range])).toEqual([
    [true, 'assigned', '[c, g)'],
    [false, 'uncovered', '[g, m)'],
    [true, 'pending merges', '[p, t)'],
  ]);
  const { lanes } = scanDiagram(analyseScan({ source: LEDGER }), null);
  expect(lanes.map(({ title, from }) => `${title} ${from.length}`)).toEqual([
    'Unassigned 1',
    'Assigned 3',
    'Pending merges 1',
    'Completed 0',
    'Uncovered 1',
    'Covered 2',
  ]);
});

test.each([
  [
    'as JSON',
    `${JSON.stringify({ time: '2026-08-20T03:41:10Z', message: LEDGER.split(' - ')[1].trim(), level: 'WARN' })}\n`,
  ],
  ['as the last field of JSON', `${JSON.stringify({ message: LEDGER.split(' - ')[1].trim() })}\n`],
  ['without its prefix and full stop', LEDGER.split(' - ')[1].trim().slice(0, -1)],
  ['twice, with CRLF', (LEDGER + LEDGER).replaceAll('\n', '\r\n')],
])('the warning reads the same %s', async (_, source) => {
  expect(await states(source)).toEqual(await states(LEDGER));
  expect(scanVerdict(analyseScan({ source })).detail).not.toContain('cut off');
});

test('keys may hold brackets, spaces, escaped commas and the words of the ledger', async () => {
  const assigned = String.raw`(*, a) [b) [a) [b, completed x) [completed x, d\x2c e)`;
  expect(await states(restartLine(String.raw`[d\x2c e, *)`, { assigned }))).toEqual([
    'assigned (*, a) [b)',
    'assigned [a) [b, completed x)',
    String.raw`assigned [completed x, d\x2c e)`,
    String.raw`uncovered [d\x2c e, *)`,
  ]);
});

test('a warning that is cut off anywhere after its range still gives the gap, and no made-up hole', async () => {
  for (let length = LEDGER.indexOf(' without') + 12; length < LEDGER.length - 6; length++) {
    const found = await states(LEDGER.slice(0, length));
    expect(found.filter((each) => each.startsWith('uncovered'))).toEqual(['uncovered [g, m)']);
    expect(await states(LEDGER)).toEqual(expect.arrayContaining(found));
  }
});

test('what else the ledger lacks is drawn, and a gap that a later line covers says so', async () => {
  expect(await states(restartLine('[a, b)', { assigned: '(*, a) [c, *)' }))).toContain('uncovered [b, c)');
  const report = await explain({ source: partitionLine(9, '[g, m)', '03:20:55', '03:41:11') + LEDGER, keys: ['h'] });
  expect(report.findings[0].message).toContain('covered again');
  expect(report.keys[0]).toMatchObject({ read: true, partition: { id: '9' } });
});

test('lag is over twenty minutes behind the newest, and is drawn as a height', async () => {
  const log = (watermark) => partitionLine(1, '(*, g)', '03:39:55') + partitionLine(2, '[g, *)', watermark);
  expect(await codes(log('03:19:55'))).toEqual([]);
  expect(await codes(log('03:19:54.999999'))).toEqual(['partition-lag']);
  const analysis = analyseScan({ source: log('01:39:55') });
  expect(scanVerdict(analysis).headline).toBe('Partition 2 is 2 h 0 min behind');
  expect(scanDiagram(analysis, null).heights).toMatchObject([{ values: Float64Array.of(0, 7_200_000), flagged: 1 }]);
  expect(keyVerdict(analysis, 'k').outcome).toBe('In partition 2');
  expect(reasonFor(analysis, { kind: 'bar', lane: 'partitions', range: parseRange('[g, *)') })).toContain('behind');
});

test('a partition that has moved on, split or closed does not lag, in whichever order the logs stand', async () => {
  const lines = [
    partitionLine(1, '(*, g)', '01:00:00', '01:00:01'),
    partitionLine(1, '(*, g)', '03:39:00'),
    partitionLine(2, '[g, t)', '01:00:00', '01:00:01'),
    partitionLine(3, '[g, p)', '03:39:55'),
    partitionLine(4, '[t, *)', '02:00:00', '02:00:01', ', closed, successors=2'),
  ];
  for (const source of [lines.join(''), lines.toReversed().join('')]) {
    expect(await codes(source)).toEqual([]);
    expect((await states(source)).sort()).toEqual(['ended [g, t)', 'ended [t, *)', 'reading (*, g)', 'reading [g, p)']);
  }
});

test('the age of a line is no lag, and missing partitions are a partial log', async () => {
  const source = partitionLine(1, '(*, g)', '01:00:00', '01:00:01') + partitionLine(2, '[p, *)', '03:39:55');
  const { findings } = await explain({ source });
  expect(findings).toEqual([]);
  expect(scanVerdict(analyseScan({ source })).detail).toContain('The log is partial');
  const late = partitionLine(1, '(*, g)', '01:00:00', '02:00:00') + partitionLine(2, '[g, *)', '03:39:55', '03:39:55');
  expect((await explain({ source: late })).findings).toMatchObject([
    { code: 'partition-lag', message: expect.stringContaining('is 60 min behind') },
  ]);
});

test('a partition that has closed covers nothing, though only one of its successors is logged', async () => {
  const source =
    partitionLine(1, '(*, m)', '01:00:00', '01:00:00') + partitionLine(2, '(*, g)', '01:05:00', '01:05:00');
  const { read, keys } = await explain({ source, keys: ['h'] });
  expect([read, keys[0].read]).toEqual([['(*, g)'], false]);
});

test('a log of a scan and a change stream has both', async () => {
  const { scans } = await explain({ source: `RowRangeSplit{splitId='0', range=[a, b)}\n${LEDGER}` });
  expect(scans.map(({ name, read }) => [name, read])).toEqual([
    ['scan', ['[a, b)']],
    ['change stream', ['(*, g)', '[m, *)']],
  ]);
});
