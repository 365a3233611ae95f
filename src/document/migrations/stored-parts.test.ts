import { beforeAll, expect, test } from 'vitest';
import { whenLoaded } from '../../core/base/on-demand.ts';
import { designReport } from '../../design/report.ts';
import { designView } from '../../design/view.ts';
import { redo, undo } from '../history.ts';
import { readDocument, readTimeline } from '../stored.ts';

const text = (name, delimiter = '#', more = {}) => ({
  name,
  kind: 'delimited',
  delimiter,
  width: 0,
  type: '',
  ...more,
});
const opened = (layout, design = {}, more = {}) => readDocument({ keyspan: 2, layout, design, ...more }, 'link');
const rangesOf = (document) => designReport(designView.analyse(document)).layouts.map(({ queries }) => queries[0].read);

beforeAll(() => whenLoaded(() => opened([text('a')])));

test.each([
  ['d1#0042\nd2#0777', 'n between 9 and 100', '{d}#{n:digits(4)}', ['[d1#0009, d1#0101)']],
  ['d1#42\nd2#777', 'n between 9 and 10', '{d}#{n:digits}', ['[d1#10, d1#10]', '[d1#9, d1#9]']],
  ['d1#2026-03-04\nd2#2026-03-09', 'n = 20260305', '{d}#{n:yyyy-MM-dd}', ['[d1#2026-03-05, d1#2026-03-05]']],
  ['d1#1772600767\nd2#1772600999', 'n < 2026-03-04', '{d}#{n:digits(10) seconds}', ['[d1#0000000000, d1#177258239:)']],
  ['d1#a9\nd2#10', 'n >= 9', '{d}#{n}', ['[d1#9, d1$)']],
  ['d1#\\xff\nd2#\\xfe', 'n = \\xff', '{d}#{n:bytes}', ['[d1#\\xff, d1#\\xff]']],
])('a text part gets the encoding that the keys %j show', (keys, query, layout, ranges) => {
  const document = opened([text('d'), text('n')], { keys, queries: [`d = d1 and ${query}`] });
  expect([document.layout, rangesOf(document)]).toEqual([layout, [ranges]]);
});

test('every kind of part, the other key, the builder and the queries come along', () => {
  const parts = [
    { name: 'h', kind: 'hash', width: 2, value: '0a0b' },
    { name: 'id (new)', kind: 'typed', type: 'bigint', separator: '\\x00' },
    { name: '', kind: 'fixed', width: 2, holds: 'number' },
    { name: 'at', kind: 'reversed-time', width: 19 },
  ];
  const salt = { name: 'salt', kind: 'hash', hash: { of: 'id (new)', buckets: 16, isBinary: false }, separator: '#' };
  const { layout, design } = opened(parts, { trial: [salt, parts[1]], queries: ['h = 0a0b and id (new) > 5'] });
  expect([layout, design.trial, design.values, design.queries]).toEqual([
    '{h:bytes(2)}{id _new_:BIGINT}\\x00{part3:digits(2)}{at:digits(19) millis reversed}',
    '{salt:digits(2) = crc32(id _new_) % 16}#{id _new_:BIGINT}\\x00',
    { h: '\\x0a\\x0b' },
    ['h = \\x0a\\x0b and id _new_ > 5'],
  ]);
});

test('a generator gives the keys that it gave', () => {
  const parts = [text('time'), text('user', '#', { source: { kind: 'counter', amount: 7, names: '' } })];
  const { listed } = designView.analyse(opened(parts, { generator: { count: 2, seed: 1 } }));
  expect(listed.input.keys).toEqual(['1767225600000#7', '1767225601000#8']);
});

test("what followed the last part of Scan's keys is the rest", () => {
  expect(opened([text('tenant')], {}, { scan: { samples: 'a#1\nb#2\n' } }).layout).toBe('{tenant}#{rest:digits}');
});

test('a history walks through the same layouts, each by the keys of its time', () => {
  const [one, two] = [
    [text('d'), text('n', '')],
    [text('n'), text('d', '')],
  ];
  const steps = [
    { label: 'a layout', patches: [{ view: null, field: 'layout', before: [], after: one }] },
    {
      label: 'typing',
      patches: [{ view: 'design', field: 'keys', splices: [{ from: 2, removed: 'x', inserted: '7' }] }],
    },
    { label: 'trying', patches: [{ view: 'design', field: 'trial', before: null, after: two }] },
  ];
  const timeline = readTimeline({ keyspan: 2, layout: one, design: { keys: 'a#7' } }, { steps, done: 2 }, 'plan');
  const shown = ({ document: { layout, design } }) => [layout, design.keys, design.trial];
  expect([undo(undo(timeline)), undo(timeline), timeline, redo(timeline)].map(shown)).toEqual([
    ['', 'a#x', null],
    ['{d}#{n}', 'a#x', null],
    ['{d}#{n:digits}', 'a#7', null],
    ['{d}#{n:digits}', 'a#7', '{n}#{d}'],
  ]);
  expect(readTimeline({ keyspan: 2, layout: one }, { steps, done: 2 }, 'plan').history).toBeUndefined();
});
