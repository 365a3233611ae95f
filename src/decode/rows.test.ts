import { expect, test } from 'vitest';
import { decodeCells } from '../index.ts';
import { COLUMNS, scanOf, written } from '../testing/columns.ts';
import { random } from '../testing/samples.ts';
import { analyseCells } from './analyse.ts';
import { ROW_EXPORTS } from './export.ts';
import { cellsResult } from './result.ts';
import { chosenRows } from './row-choice.ts';
import { rowsOf } from './rows.ts';

const long = (value) => written('BigInt64BE', 8, value);
const exported = (form, text, layout) => {
  const analysis = analyseCells({ text, layout });
  return ROW_EXPORTS[form](analysis, rowsOf(analysis));
};
const SHOPS = scanOf(
  [
    { 'c:hits': long(9), 'd:city': Buffer.from('Oslo') },
    { 'c:hits': long(100), 'd:city': Buffer.from('=1+1') },
    { 'd:city': Buffer.from('Lima') },
  ],
  (at) => `shop#2026030${3 - at}`,
);

test.each([
  [{ sort: { by: 'c:hits', isDescending: true } }, [2, 3, 1]],
  [{ sort: { by: 'c:hits', isDescending: false } }, [3, 2, 1]],
  [{ sort: { by: '\0day', isDescending: false } }, [1, 2, 3]],
  [{ filter: 'hits > 10' }, [2]],
  [{ filter: 'day <= 2026-03-02 AND lima' }, [1]],
  [{ filter: '=1' }, [2]],
  [{ filter: 'hits > 10 or city = "Oslo"' }, [3, 2]],
  [{ filter: 'hits < 1,000 and hits > 10' }, [2]],
  [{ filter: 'hits > 10 and city != "rock and roll"' }, [2]],
])('%j gives the days %j', (choice, days) => {
  const analysis = analyseCells({ text: SHOPS, layout: '{kind}#{day:yyyyMMdd}' });
  const rows = chosenRows(analysis, rowsOf(analysis), { sort: null, filter: '', ...choice });
  expect(rows.map(({ key }) => Number(key.at(-1)))).toEqual(days);
});

test('rows leave as CSV and JSON, with their text as text', () => {
  expect(exported('CSV', SHOPS, '{kind}#{day:yyyyMMdd}').split('\n').slice(0, 3)).toEqual([
    'rowkey,kind,day,c:hits,d:city',
    'shop#20260303,shop,2026-03-03,9,Oslo',
    `shop#20260302,shop,2026-03-02,100,"'=1+1"`,
  ]);
  const text = scanOf([{ 'd:j': Buffer.from('{"a":\n[1]}'), 'd:n': long(42) }], () => 'k');
  expect(JSON.parse(exported('JSON', text))).toMatchObject([{ key: 'k', cells: { 'd:j': { a: [1] }, 'd:n': '42' } }]);
});

test('the offered DDL, pasted back, gives the same values, and says why a column is BYTES', async () => {
  const next = random(3);
  const odd = { "it's:a`b --c": Buffer.from('null') };
  const text = scanOf(
    Array.from({ length: 20 }, () => ({
      ...Object.fromEntries(COLUMNS.map(([, make], at) => [`d:c${at}`, make(next)[0]])),
      ...odd,
    })),
  );
  const source = exported('Flink DDL', text);
  const [guessed, declared] = [await decodeCells({ text }), await decodeCells({ text, source })];
  const isRead = ({ guess }) => /^[A-Z]/.test(guess.type);
  expect(declared.cells.filter((_, at) => isRead(guessed.cells[at])).map(({ value }) => value)).toEqual(
    guessed.cells.filter(isRead).map(({ guess }) => guess.value),
  );
  expect(declared.findings).toEqual([]);
  expect(source).toMatch(/ BYTES, -- It holds int32le, which the connector has no type for\./);
});

test('columns that few rows have are gathered, and guessed together', () => {
  const rows = Array.from({ length: 50 }, (_, at) => ({
    'm:name': Buffer.from('x'),
    [`e:${1000 + at}`]: written('Int16BE', 2, 7 * at),
  }));
  const analysis = analyseCells({ text: scanOf(rows) });
  const result = cellsResult(analysis, rowsOf(analysis), { sort: null, filter: '' });
  expect([result.columns.map(({ name }) => name), result.rareColumns]).toEqual([['m:name'], 50]);
  expect(result.texts.text).toContain('e:1049=343');
});
