import { keyOfBytes, keyOfText } from '../core/keys/key.ts';
import { readLayout } from '../layout/read-layout.ts';
import { Misfit, writeKey, writeValue } from '../layout/write-key.ts';

/* Random layouts, and keys that fit them. `next` is a seeded generator. */

export const pick = (next, items) => items[Math.floor(next() * items.length)];

const FIXED = [
  ['uint8', 'int8', 'int16', 'int32', 'int64', 'uint64', 'int32le', 'int32 desc', 'int16 reversed', 'uuid'],
  ['int64 millis', 'int64 millis reversed', 'uint32 seconds', 'int64 nanos', 'float32', 'float64', 'DATE', 'BOOLEAN'],
  ['digits(3)', 'hex(2)', 'digits(13) millis', 'digits millis reversed', 'text(2)', 'bytes(1)', 'text(2) desc'],
  ['yyyyMMdd', 'yyyy-MM', "'yyyy-MM-dd HH:mm'", 'HHmmss', 'dd.MM.yyyy', 'yyyy-MM-ddTHH:mm:ss.SSSZ', 'TIME(3)'],
  ['phoenix.INTEGER', 'phoenix.DOUBLE', 'phoenix.TIMESTAMP', 'phoenix.DATE desc', 'phoenix.UNSIGNED_INT'],
].flat();
const SELF_ENDING = ['varint', 'ordered-code', 'ordered-code micros', 'ordered-code desc'];
const OPEN = ['text', 'text', 'text', 'bytes', 'digits', 'phoenix.DECIMAL'];
const SALTS = [
  'uint8 = % 3',
  'uint8 = crc32(a) % 3',
  'digits(1) = md5(rest) % 2',
  'uint8 = phoenix(rest) % 4',
  'hex(1) = md5(a)',
];

export function randomLayout(next) {
  const names = ['a', 'b', 'c'].slice(0, 1 + Math.floor(next() * 3));
  if (next() < 0.12)
    return readLayout(orderedSchema(names.map((name) => [name, pick(next, ['string', 'bytes', 'ordered', 'long'])])));
  const parts = names.map((name, at) => {
    const isLast = at === names.length - 1;
    if (next() < 0.6) return `{${name}:${pick(next, [...FIXED, ...SELF_ENDING])}}${pick(next, ['', '', '#'])}`;
    const hasTail = at === names.length - 2 && next() < 0.2;
    if (hasTail) return `{${name}}{tail:int16}`;
    return `{${name}:${pick(next, OPEN)}}${pick(next, [...(isLast ? ['', '', ''] : []), '#', '|', '\\x00', '::'])}`;
  });
  const line = parts.slice(0, parts.findIndex((part) => part.includes('tail')) + 1 || undefined).join('');
  return readLayout(pick(next, ['', '', 'k#']) + (next() < 0.3 ? `{salt:${pick(next, SALTS)}}` : '') + line);
}

const SCHEMA_TYPES = {
  string: '{stringType: {encoding: {utf8Bytes: {}}}}',
  bytes: '{bytesType: {encoding: {raw: {}}}}',
  ordered: '{int64Type: {encoding: {orderedCodeBytes: {}}}}',
  long: '{int64Type: {encoding: {bigEndianBytes: {}}}}',
};

export function orderedSchema(fields) {
  const lines = fields.map(([name, type]) => `- fieldName: ${name}\n  type: ${SCHEMA_TYPES[type]}\n`);
  return `encoding:\n  orderedCodeBytes: {}\nfields:\n${lines.join('')}`;
}

const TEXTS = ['', 'a', 'ab', 'a b', 'a!', 'a~', 'ab\0', 'b', 'ba', 'é', "o'x", 'm, n', '${x}', 'A\\', 'zz'];

/** From few, so that keys share values, and with the edges among them. */
export function randomValue(next, { encoding }) {
  if (encoding.kind === 'text')
    return encoding.isReadable || next() < 0.7
      ? keyOfText(pick(next, TEXTS))
      : keyOfBytes([pick(next, [0, 1, 0x7f, 0xff])]);
  const [least, most] = encoding.limits;
  const usual =
    ['2026-03-04T05:06:07.089Z', '05:06:07', '1.5', '100'].map((text) => encoding.parse(text)?.[0]).find(Boolean) ?? 0n;
  const value = pick(next, [usual, usual, usual, 0n, 9n, 255n, least, most]) + BigInt(Math.floor(next() * 5) - 2);
  return value < least ? least : value > most ? most : value;
}

/** With the values that it was written from. One in ten has another salt than its own. */
export function randomKey(next, layout) {
  for (;;) {
    const values = layout.parts.map((part) => (part.salt ? undefined : randomValue(next, part)));
    const pieces = layout.parts.map((part, at) =>
      part.salt ? pick(next, part.salt.values) : writeValue(part, values[at]),
    );
    const isCanonical = (piece, at) =>
      !(piece instanceof Misfit) && (values[at] === undefined || layout.parts[at].encoding.read(piece) === values[at]);
    if (!pieces.every(isCanonical)) continue;
    const key = writeKey(
      next() < 0.1 ? { ...layout, parts: layout.parts.map((part) => ({ ...part, salt: undefined })) } : layout,
      pieces,
    );
    if (key !== '') return { key, values };
  }
}
