import { expect, test } from 'vitest';
import { explain } from '../document/explain.ts';
import { documentOf } from '../document/request.ts';
import { shareable } from '../document/sharing/share.ts';
import { readSamples } from '../tables/samples/index.ts';
import { analyseScan } from './analysis/analyse.ts';
import { rangesAroundGroup } from './edit/around-keys.ts';
import { keyVerdict } from './explain/key-verdict.ts';
import { groupSummaries } from './explain/listed/summary.ts';

const layout = '{region:int16}{shop}|{order:int32}';
const source = 'region = 49 and shop = kiosk and order >= 500000';
const listOf = (keys) => ({ keys, spelling: null, column: null });
const fates = (request) => groupSummaries(analyseScan(request)).map(({ fate, count }) => `${count} ${fate}`);

test.each([
  'region,shop,order,note\n49,kiosk,500000,x\n49,kiosk,5,y\n',
  'Order;Shop;Region\n500000;kiosk;49\n5;kiosk;49\n',
  'region = 49, shop = kiosk, order = 500000\nregion = 49, shop = kiosk, order = 5\n',
  '\\x001kiosk|\\x00\\x07\\xA1 \n\\x001kiosk|\\x00\\x00\\x00\\x05 \n',
])('these are one key that is read and one that is not, also through a link: %j', (keys) => {
  expect(fates({ source, layout, list: listOf(keys) })).toEqual(['1 not read', '1 returned']);
  const { scan } = shareable(documentOf({ source, layout, keyList: keys })).document;
  expect(fates({ source, layout, list: listOf(scan.keys) })).toEqual(['1 not read', '1 returned']);
});

test('parts that make no key are an error at their line', () => {
  const { findings } = analyseScan({ source, layout, list: listOf('region,shop,order\n49,a,1\n49,a,many\n') });
  expect(findings[0]).toMatchObject({ code: 'syntax', input: 'keys', line: 3 });
  const misnamed = analyseScan({ source, layout, list: listOf('region,shop,number\n49,a,1\n') });
  expect(misnamed.findings[0].title).toBe('The table has no column for the part “order”');
});

test('in a set, a key is read if any job reads it', () => {
  const request = { source: '[a, f)', set: { name: 'one', others: [{ name: 'two', source: '[f, m)' }] } };
  expect(fates({ ...request, list: listOf('b\ng\nh\nz') })).toEqual(['1 not read', '3 returned']);
  expect(keyVerdict(analyseScan(request), 'g')).toMatchObject({
    outcome: 'Read by another job of the set',
    isKept: true,
  });
});

test('a few keys with nothing in common are added one by one', () => {
  const analysis = analyseScan({ source: '[x, z)', list: listOf('apple\nmelon\nx1') });
  expect(rangesAroundGroup(analysis, 0).map(({ start, end }) => [start, end])).toEqual([
    ['apple', 'apple'],
    ['melon', 'melon'],
  ]);
});

const KEYS = Array.from({ length: 12 }, (_, at) => `\0!shop|\0\x01${String.fromCharCode(0x1b + at)}`);
const spelt = (encoding) =>
  KEYS.map((key, at) => `${Buffer.from(key, 'latin1').toString(encoding)},${at + 1}`).join('\n');

test.each([
  ['hex under a header', `rowkey_hex,offset\n${spelt('hex')}`, []],
  ['bare hex', spelt('hex'), ['ambiguous']],
  ['Base64', `key,offset\n${spelt('base64')}`, ['ambiguous']],
  [
    'HBase’s spelling, with a last byte of 20',
    spelt('latin1')
      .replace(/[^ -~\n]/g, (byte) => `\\x${Buffer.from(byte).toString('hex')}`)
      .replace('"', '\\x22'),
    [],
  ],
])('samples in %s keep their bytes', (_, text, codes) => {
  const { samples, diagnostics } = readSamples(text);
  expect([samples.map(({ key }) => key), diagnostics.map(({ code }) => code)]).toEqual([KEYS, codes]);
});

test('a text without any option of the connector is no known full scan', async () => {
  expect((await explain({ source, format: 'options' })).findings.map(({ code }) => code)).toContain('uncertain');
});

test('a link holds the work in other views only when asked to', () => {
  const own = documentOf({ source: '[a, m)' });
  const document = { ...own, decode: { ...own.decode, cells: ' k column=c:q, timestamp=1, value=private' } };
  expect(shareable(document).document.decode.cells).toBe('');
  expect(shareable(document, { withOtherViews: true }).document.decode.cells).toContain('private');
});
