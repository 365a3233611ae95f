import { expect, test } from 'vitest';
import { toHex } from '../core/keys/encodings.ts';
import { completionsAt } from './completion.ts';
import { formatBytes } from './encodings/encoding.ts';
import { keyTypedByParts } from './query/typed-key.ts';
import { layoutOrProblem, readLayout } from './read-layout.ts';
import { renamedInLine, renamedInQueries, renamingBetween } from './renaming.ts';
import { buildKey } from './write-key.ts';

test.each([
  ['int32le', '258', '02010000'],
  ['int16', '-2', 'fffe'],
  ['varint', '300', 'ac02'],
  ['digits(4)', '42', '30303432'],
  ['hex(2)', '255', '6666'],
  ['uint8 desc', '1', 'fe'],
  ['int64 millis reversed', '1970-01-01T00:00:00.001Z', '7ffffffffffffffe'],
  ['uint32 seconds', '2026-01-01T00:00:00Z', '6955b900'],
  ['float32', '1.5', '3fc00000'],
  ['uuid', '00112233-4455-6677-8899-aabbccddeeff', '00112233445566778899aabbccddeeff'],
  ['ordered-code', '64', 'c040'],
  ['ordered-code', '-1', '7f'],
  ['DECIMAL(5, 2)', '12.50', '0000000204e2'],
  ['phoenix.INTEGER', '-1', '7fffffff'],
  ['phoenix.FLOAT', '1', 'bf800001'],
  ['phoenix.DOUBLE', '-1.5', '4008000000000000'],
  ['phoenix.DATE', '2026-01-01T00:00:00.000Z', '8000019b76daa800'],
  ['phoenix.DECIMAL', '-1.5', '3e643366'],
])('as %s, %s is %s', (encoding, value, hex) => {
  const layout = readLayout(`{x:${encoding}}`);
  const key = buildKey(layout, [value]);
  expect([toHex(key), formatBytes(layout.parts[0].encoding, key)]).toEqual([hex, value]);
});

test.each([
  ['{a}{b}', '{a}', /does not say where “a” ends/],
  ['{a}#{a}', '{a}', /Two parts are named/],
  ['k#{a:long}', '{a:long}', /Did you mean “int64”/],
  ['{a:int64 milis}', '{a:int64 milis}', /no modifier “milis”/],
  ['{a:text reversed}', '{a:text reversed}', /Only an integer/],
  ['{s:uint8 = crc32(x) % 8}{a}', '{s:uint8 = crc32(x) % 8}', /no other part/],
  ['{s:uint8 = % 300}{a}', '{s:uint8 = % 300}', /cannot hold bucket 299/],
  ['{a}#}', '}', /has no “{”/],
])('%s is refused at %s', (line, place, reason) => {
  const { span, title, detail } = layoutOrProblem(line);
  expect([line.slice(span.from, span.to), `${title}. ${detail}`]).toEqual([place, expect.stringMatching(reason)]);
});

test('a key that is one number is typed as that number', () => {
  expect(keyTypedByParts(readLayout('{id:BIGINT}'), '300')).toBe('\0\0\0\0\0\0\x01\x2c');
});

test.each([
  ['{a:uin|', '{a:uint8}'],
  ['{a:int64 rev|}#{b}', '{a:int64 reversed}#{b}'],
  ['{s:uint8 =cr|}{id}', '{s:uint8 = crc32(id) % 8}{id}'],
  ['{a:text mil|}', undefined],
  ['{a|', undefined],
])('%s completes to %s', (typed, line) => {
  expect(completionsAt(typed.replace('|', ''), typed.indexOf('|'))[0]?.line).toBe(line);
});

test('a new name follows into queries and salts, and leaves values alone', () => {
  const renaming = renamingBetween('{user}#{n}', '{who}#{n}');
  expect(renamedInQueries('# user\nUser = user and n > 1\n[a, b)', renaming)).toBe(
    '# user\nwho = user and n > 1\n[a, b)',
  );
  expect(renamedInLine('{salt:uint8 = crc32(user) % 8}{user}', renaming)).toBe('{salt:uint8 = crc32(who) % 8}{who}');
  expect(renamingBetween('{a}#{b}', '{b}#{a}')).toBeUndefined();
});
