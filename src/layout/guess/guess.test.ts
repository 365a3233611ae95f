import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { parseEscaped } from '../../core/keys/escaped.ts';
import { keyOfBytes } from '../../core/keys/key.ts';
import { parseRange } from '../../core/ranges/notation.ts';
import { pick } from '../../testing/layouts.ts';
import { random } from '../../testing/samples.ts';
import { boundGroup, keyGroup } from '../fit.ts';
import { readLayout } from '../read-layout.ts';
import { buildKey } from '../write-key.ts';
import { guessLayout } from './guess.ts';

const guessed = (keys, stops = 'never') => guessLayout([keyGroup('key', keys, stops)])?.layout.text;
const upTo = (next, most) => String(Math.floor(next() * most));
const md5 = (text) => createHash('md5').update(text).digest('hex');
const instant = (next) => new Date(Date.UTC(2026, 2, 1) + next() * 4e9).toISOString();

/** By the start of a part's name, or of its encoding. */
const VALUES = {
  'id:uuid': (next) => md5(String(next())).replace(/^(.{12}).(...)./, '$14$2a'),
  'text:text(2)': (next) => pick(next, ['DE', 'JP', 'BR', 'US', 'FR']),
  'time:HHmmss': (next) => instant(next).slice(11, 19),
  'id:uint8': (next) => String(1 + Math.floor(next() * 5)),
  'id:int16': (next) => upTo(next, 3000),
  'id2:text': (next) => `d-${upTo(next, 900)}`,
  'id:text': (next) => `user_${upTo(next, 9000)}`,
  text2: (next) => pick(next, ['temp', 'rh', 'co2', 'pressure']),
  text: (next) => pick(next, ['acme', 'globex', 'initech', 'hooli', 'umbrella', 'münchen']),
  time: instant,
  date: instant,
  number: (next) => (next() * 90).toFixed(3),
  id2: (next) => upTo(next, 2500),
  '': (next) => upTo(next, 90_000),
};

test.each([
  'ev#{salt:digits(2) = % 20}#{text}#{id:int64}{time:uint32 seconds}',
  '{text:text(2)}{id:int32}{time:int64 millis}',
])('text at the start is no time: %s', (line) => {
  const [layout, next] = [readLayout(line), random(4)];
  const values = {
    salt: () => upTo(next, 20),
    text: () => pick(next, line.includes('text(2)') ? ['us', 'us', 'us', 'de', 'fr'] : ['emea', 'na', 'apac']),
    id: () => upTo(next, 3000),
    time: () => instant(next),
  };
  const keys = Array.from({ length: 400 }, () =>
    buildKey(
      layout,
      layout.parts.map(({ name }) => values[name]()),
    ),
  );
  expect(guessed(keys.sort())).toBe(line);
});

function keysOf(line, count, seed) {
  const [layout, next] = [readLayout(line), random(seed)];
  const valueOf = ({ name, spec, salt }) => {
    if (salt) return salt.compute ? undefined : upTo(next, salt.values.length);
    return Object.entries(VALUES).find(([start]) => `${name}:${spec.encoding}`.startsWith(start))[1](next);
  };
  return Array.from({ length: count }, () => buildKey(layout, layout.parts.map(valueOf)));
}

const LINES = [
  '{text}\\x00{id:int64}{time:int64 millis reversed}',
  '{text}\\x00{id:int32}{time:int64 millis}',
  '{text}{id:int64}{time:int64 millis}',
  '{text}{time:int64 millis reversed}',
  '{text}{time:uint32 seconds}',
  '{text}\\x00{text2}\\x00{time:int64 nanos}',
  '{salt:uint8 = crc32(id) % 8}{text}#{id:int64}{time:int64 millis reversed}',
  '{salt:uint8 = % 16}{id:int64}{time:int64 micros}',
  '{salt:uint8 = phoenix(rest) % 4}{id:phoenix.BIGINT}{time:phoenix.DATE}',
  '{salt:digits(2) = md5(id) % 20}|{id}|{time:digits(13) millis}',
  '{hash:hex(4) = md5(id)}#{id}#{date:yyyy-MM-dd}',
  '{hash:bytes(2) = md5(id)}{id:int64}{time:int64 millis}',
  '{hash:bytes(4) = md5(id)}{id:int32}',
  '{id:int32}{id2:int32}{time:uint32 seconds}',
  '{id:int64}{id2:int64}',
  '{id:int16}{id2:int32}{text}',
  '{id:uint8}{id2:int64}',
  '{id:int32le}{time:int64le millis}',
  '{id:uuid}{time:int64 millis reversed}',
  '{time:int64 millis}{id:uuid}',
  '{text:text(2)}{id:int64}',
  '{text:text(2)}{date:yyyyMMdd}{id:digits(5)}',
  '{text}\\x00{id:phoenix.INTEGER}{time:phoenix.TIMESTAMP}',
  '{text}\\x00\\x01{id:ordered-code}',
  '{id:varint}{time:int64 millis}',
  '{id:int32}{number:float64}',
  '{id:int64}#{text}#{time:int64 millis}',
  '{text}_{text2}#{date:yyyyMMdd}',
  '{text}:{id:digits}:{time:digits(10) seconds}',
  '{text}/{time:yyyy-MM-ddTHH:mm:ssZ}',
  '{text}_{time:yyyy-MM-ddTHH:mm:ss.SSSZ}',
  '{text}-{id:digits(6)}-{time:digits(19) millis reversed}',
  '{date:yyyyMMdd}#{time:HHmmss}#{id}',
  '{time:digits(19) nanos}#{id:digits(5)}#{text}',
  '{id:digits(8)}{time:yyyyMMddHHmmss}',
  '{text}{date:yyyyMMdd}',
  'tenant#{tenant:digits(5)}#device#{device:digits(6)}',
  'user{user:digits(10)}',
];

test.each(LINES)('%s is guessed from its keys', (line) => {
  const guesses = [30, 60, 500].map((count, seed) => guessed(keysOf(line, count, seed + 1)));
  // A few keys may not show every bucket of a salt.
  expect(guesses.slice(line.includes('= %') ? 2 : 0)).toEqual(
    guesses.slice(line.includes('= %') ? 2 : 0).map(() => line),
  );
});

test('samples may stop inside a part, and a few keys may be strays', () => {
  const line = LINES[0];
  const keys = keysOf(line, 60, 4);
  expect(
    guessed(
      keys.map((key, at) => (at % 3 === 0 ? key.slice(0, 3 + (at % 19)) : key)),
      'sometimes',
    ),
  ).toBe(line);
  expect(guessed(['meta', ...keys, '\xff\xfe'])).toBe(line);
  expect(guessed([...keys, ...keysOf('{id:uuid}', 20, 5)])).toBeUndefined();
});

test('texts that zero bytes part are not cut into numbers', () => {
  const next = random(4);
  const keyOf = () => [
    VALUES.text(next),
    pick(next, ['eu-west', 'us-east', 'ap']),
    `host${100 + Number(upTo(next, 900))}`,
  ];
  const keys = Array.from({ length: 60 }, () => keyOfBytes(Buffer.from(keyOf().join('\0'))));
  expect(guessed(keys)).toMatch(/^\{text\}\\x00\{text2\}\\x00[^\\]+$/);
});

test('random bytes and plain words get no guess', () => {
  const next = random(6);
  const bytes = (length) => keyOfBytes(Array.from({ length }, () => Math.floor(next() * 256)));
  for (const lengthOf of [() => 16, () => 11, () => 5 + Math.floor(next() * 20)])
    expect(guessed(Array.from({ length: 80 }, () => bytes(lengthOf())))).toBeUndefined();
  expect(guessed(['apple', 'fig', 'pear'])).toBeUndefined();
});

test('one key is taken apart too', () => {
  expect(guessed([parseEscaped('acme#\\x00\\x00\\x00\\x2a\\x7f\\xff\\xfecH\\xc2\\xcd\\x8e')])).toBe(
    '{text}#{id:int32}{time:int64 millis reversed}',
  );
});

test('bounds give the leading parts, and leave the rest open', () => {
  const ranges = [0, 1, 2, 3].map((salt) =>
    parseRange(`[\\x0${salt}acme#\\x00\\x00\\x00d, \\x0${salt}acme#\\x00\\x00\\x00\\xc7)`),
  );
  expect(guessLayout([boundGroup(ranges)]).layout.text).toBe('{salt:uint8 = % 4}{text}#{id:int32}{rest:bytes}');
});

test.each(['\x0bnordic|', '\x00baltic|', '\x03hamburg\x00'])(
  'the word in %j is not cut into numbers, though all keys share it',
  (start) => {
    const keys = keysOf('{id:int32}{time:int64 millis reversed}', 20, 3).map((rest) => start + rest);
    const { parts } = readLayout(guessed(keys));
    const numbers = parts.map(({ spec }) => spec.encoding).filter((encoding) => !encoding.startsWith('text'));
    expect(numbers).toEqual(['uint8', 'int32', 'int64']);
  },
);
