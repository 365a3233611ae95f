import { expect, test } from 'vitest';
import { fc } from '../../testing/arbitraries.ts';
import { checkSupported, decoder, encoder, nullableDecoder, nullableEncoder, parseType } from '../../index.ts';
import { bytesOf } from '../keys/key.ts';
import { encodeText, formatValue } from './value-text.ts';

const hex = (digits) => new Uint8Array(Buffer.from(digits, 'hex'));
const decode = (type, digits, trailing = 'IGNORE') => decoder(parseType(type), trailing)(hex(digits));
const shown = (type, digits) => formatValue(parseType(type), decode(type, digits));
const NULL = new TextEncoder().encode('null');

const int = (bits) =>
  fc.oneof(
    fc.integer({ min: -(2 ** (bits - 1)), max: 2 ** (bits - 1) - 1 }),
    fc.constantFrom(-(2 ** (bits - 1)), 2 ** (bits - 1) - 1),
  );
const long = fc.oneof(
  fc.bigInt({ min: -(2n ** 63n), max: 2n ** 63n - 1n }),
  fc.constantFrom(-(2n ** 63n), 2n ** 63n - 1n),
);
const specials = fc.constantFrom(NaN, -0, Infinity, -Infinity);
const decimals = fc
  .oneof(fc.bigInt({ min: 1n, max: 10n ** 38n - 1n }), fc.constant(10n ** 38n - 1n))
  .chain((unscaled) =>
    fc.constantFrom('', '-').map(
      (sign) =>
        sign +
        String(unscaled)
          .padStart(11, '0')
          .replace(/\d{10}$/, '.$&'),
    ),
  );

test.each([
  ['TINYINT', int(8)],
  ['SMALLINT', int(16)],
  ['INT', int(32)],
  ['DATE', int(32)],
  ['TIME(3)', fc.nat(86_399_999)],
  ['INTERVAL YEAR TO MONTH', int(32)],
  ['BIGINT', long],
  ['TIMESTAMP(3)', long],
  ['TIMESTAMP_LTZ(3)', long],
  ['INTERVAL DAY TO SECOND(3)', long],
  ['FLOAT', fc.oneof(fc.float(), specials)],
  ['DOUBLE', fc.oneof(fc.double(), specials)],
  ['DECIMAL(38, 10)', decimals],
  ['BOOLEAN', fc.boolean()],
  ['STRING', fc.string({ unit: 'binary' }).map((text) => `\ufeff${text}`)],
  ['BYTES', fc.uint8Array()],
])('%s round-trips through bytes and through text', (name, values) => {
  const type = parseType(name);
  fc.assert(
    fc.property(values, (value) => {
      const bytes = encoder(type)(value);
      expect(decoder(type, 'REJECT')(bytes)).toEqual(value);
      if (name !== 'BYTES') expect(bytesOf(encodeText(type, formatValue(type, value)))).toEqual(bytes);
    }),
  );
});

test('trailing bytes follow the policy, except for BOOLEAN', () => {
  expect(decode('SMALLINT', '0007ff')).toBe(7);
  expect(() => decode('SMALLINT', '0007ff', 'REJECT')).toThrow(/exactly 2 bytes/);
  expect(() => decode('INT', '0007')).toThrow(/needs 4 bytes, not 2/);
  expect(() => decode('BOOLEAN', 'ff00')).toThrow(/exactly 1 byte/);
  expect([decode('BOOLEAN', '02'), encoder(parseType('BOOLEAN'))(true)]).toEqual([true, hex('ff')]);
});

test('null is an empty cell, or the literal for a string, unless the type is NOT NULL', () => {
  const read = (type, bytes) => nullableDecoder(parseType(type), NULL, 'IGNORE')(bytes);
  expect([
    read('INT', hex('')),
    read('BYTES', hex('')),
    read('STRING', hex('')),
    read('STRING', NULL),
    read('STRING NOT NULL', NULL),
  ]).toEqual([null, null, '', null, 'null']);
  expect(nullableEncoder(parseType('CHAR(2)'), NULL)(null)).toEqual(NULL);
  expect(() => nullableEncoder(parseType('INT NOT NULL'), NULL)(null)).toThrow(/NOT NULL/);
  expect(() => read('INT NOT NULL', hex(''))).toThrow(/needs 4 bytes/);
});

test('decimals round half away from zero, then overflow, whatever their scale', () => {
  expect(
    ['0000000303ed', '00000003fc13', '7fffffff01', '8000000000'].map((digits) => decode('DECIMAL(5, 2)', digits)),
  ).toEqual(['1.01', '-1.01', '0.00', '0.00']);
  expect(() => decode('DECIMAL(5, 2)', '000000030f423b')).toThrow(/smallest type that fits is DECIMAL\(6, 2\)/);
  expect(() => decode('DECIMAL(5, 2)', '8000000001')).toThrow(/no DECIMAL type/);
});

test('values are shown exactly, also past the reach of Date', () => {
  expect(shown('TIMESTAMP(3)', '7fffffffffffffff')).toBe('+292278994-08-17T07:12:55.807Z');
  expect([shown('FLOAT', '3dcccccd'), shown('DATE', 'ffffffff'), shown('INTERVAL DAY', '00000000055d4c74')]).toEqual([
    '0.1',
    '1969-12-31',
    'P1DT1H0.5S',
  ]);
});

test('failures name the byte, the value or the column', () => {
  expect(() => decode('STRING', '61c328')).toThrow('Byte 1 (0xc3)');
  expect(() => encoder(parseType('TINYINT'))(128)).toThrow('128 is out of range');
  expect(() => checkSupported('m.at', parseType('TIMESTAMP'))).toThrow(/'m\.at'.*TIMESTAMP\(6\)/);
});
