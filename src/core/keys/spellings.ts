import { attempt } from '../base/finding.ts';
import { C_DIALECT, unescapeBytes } from './backslash.ts';
import { fromBase64, fromHex, toBase64, toHex } from './encodings.ts';
import { formatBareKey, hexEscape, parseEscaped } from './escaped.ts';
import { bytesOf, keyOfBytes, keyOfText, readableTextOf, type Key } from './key.ts';

type SpellingName = 'escaped' | 'hex' | 'base64' | 'quoted' | 'bytes' | 'text';

export interface Spelling {
  readonly name: SpellingName;
  /** Matches text that is plainly meant in this spelling. */
  readonly announces?: RegExp;
  read(text: string): Key | null;
  /** Null when it cannot say these bytes. */
  write(this: void, key: Key): string | null;
}

/** Without an announcement, the order of preference. */
export const SPELLINGS: readonly Spelling[] = [
  { name: 'escaped', read: (text) => attempt([], () => parseEscaped(text)) ?? null, write: formatBareKey },
  { name: 'text', read: keyOfText, write: readableTextOf },
  { name: 'hex', announces: /^(?:0x|x'|[0-9a-f]{2}(?: +[0-9a-f]{2})+$)/i, read: readHex, write: (key) => toHex(key) },
  {
    name: 'base64',
    announces: /=$/,
    read: (text) => (text.trim() === '' ? null : fromBase64(text.trim())),
    write: toBase64,
  },
  { name: 'quoted', announces: /^/, read: readQuoted, write: (key) => `"${key.replace(/[^ !#-[\]-~]/g, hexEscape)}"` },
  {
    name: 'bytes',
    announces: /^/,
    read: readByteList,
    write: (key) => `[${new Int8Array(bytesOf(key).buffer).join(', ')}]`,
  },
];

/** Every valid reading of a text, best first. */
export function readKey(text: string): { spelling: string; key: Key }[] {
  const announced = SPELLINGS.filter(({ announces }) => announces?.test(text.trim()));
  const others = SPELLINGS.filter((spelling) => !announced.includes(spelling));
  return [...announced, ...others].flatMap((spelling) => {
    const key = spelling.read(text);
    return key === null ? [] : [{ spelling: spelling.name, key }];
  });
}

function readHex(text: string): Key | null {
  const body = text.trim().replace(/^x'(.*)'$/is, '$1');
  if (body === '') return text.trim() === '' ? null : fromHex('');
  const groups = body.split(/,?\s+|[:,]/).map((group) => group.replace(/^0x(?=.)/i, ''));
  return groups.every((group) => group !== '' && group.length % 2 === 0) ? fromHex(groups.join('')) : null;
}

function readQuoted(text: string): Key | null {
  const [, mark, body = ''] = /^b?(['"])(.*)\1$/is.exec(text.trim().replace(/^bytearray\((.*)\)$/s, '$1')) ?? [];
  if (!mark || body.replace(/\\./gs, '').includes(mark)) return null;
  return attempt([], () => unescapeBytes(body, C_DIALECT)) ?? null;
}

function readByteList(text: string): Key | null {
  const buffer = /^<Buffer ?([0-9a-f ]*)>$/i.exec(text.trim());
  if (buffer) return fromHex(buffer[1]!.replaceAll(' ', ''));
  const list = /^(?:Uint8Array\(\d+\)\s*|new byte\s*\[\]\s*|\[\](?:byte|uint8))?(?:\[([^\]]*)\]|\{([^}]*)\})$/.exec(
    text.trim(),
  );
  if (!list) return null;
  const items = (list[1] ?? list[2]!)
    .replace(/\(byte\)\s*/g, '')
    .split(/[\s,]+/)
    .filter(Boolean);
  const values = items.map((item) => (/^(?:-?\d+|0x[0-9a-f]+)$/i.test(item) ? Number(item) : NaN));
  return values.every((value) => value >= -128 && value <= 255)
    ? keyOfBytes(values.map((value) => value & 0xff))
    : null;
}

/** Text, and the spelling that the user chose for it, if any. */
export interface KeyText {
  readonly text: string;
  readonly spelling: string | null;
}

/** The spelling is only a choice where the text would be read otherwise without it. */
export function keyTextOf(key: Key): KeyText {
  const text = formatBareKey(key);
  return { text, spelling: readKey(text)[0]?.key === key ? null : 'escaped' };
}
