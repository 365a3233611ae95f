import { deflateSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { decodeLink, encodeFragment, hasLink } from './link.ts';
import { readPlanFile, writePlanFile } from './plan-file.ts';
import { makeDocument } from './schema.ts';

const linkOf = (content, version = 2) => `#v${version}.${deflateSync(content).toString('base64url')}`;

const DOCUMENT = makeDocument({
  name: 'Orders',
  tab: 'chunks',
  scan: { source: '[a, é)\n[q, z)', pins: ['b'], baseline: '' },
  decode: { ddl: '' },
  chunks: { source: 'splitId,splitStart,splitEnd\na.b:0,,9' },
});
const LINK = `https://elsewhere.example/tools/#${encodeFragment(DOCUMENT)}`;

test.each([
  LINK,
  `<${LINK.replace(/.{70}/g, '$&\n')}>`,
  `> ${LINK.replace(/.{70}/g, '$&\r\n> ')}\n\nThanks`,
  `Have a look (${LINK}).`,
  `see ${LINK} and tell me what you think, please`,
  `[Open in Keyspan](<${LINK}>)`,
  `"${LINK}",`,
  LINK.slice(LINK.indexOf('#')),
])('a link opens however it is passed on (%#)', (text) => {
  expect([hasLink(text), decodeLink(text)]).toEqual([true, DOCUMENT]);
});

test('words after a link do no harm, at whatever length it ends', () => {
  for (let length = 1; length < 40; length++) {
    const document = makeDocument({ scan: { source: `key ${(7n ** 99n).toString(36).slice(0, length)}` } });
    for (const after of ['', ' a', ' is it', '\nok then'])
      expect(decodeLink(`#${encodeFragment(document)}${after}`)).toEqual(document);
  }
});

test('a plan file opens however it is saved', () => {
  const file = writePlanFile(DOCUMENT);
  const sorted = JSON.stringify(
    Object.fromEntries(Object.entries(JSON.parse(file)).sort(([a], [b]) => a.localeCompare(b))),
  );
  for (const text of [`\ufeff${file.replaceAll('\n', '\r\n')}`, sorted, `My plan:\n\`\`\`json\n${file}\`\`\`\nThanks`])
    expect(readPlanFile(text)).toEqual(DOCUMENT);
});

test('no flipped bit and no cut gives another document', () => {
  const document = makeDocument({ scan: { source: '[a, m)\n[q, z)' } });
  const fragment = encodeFragment(document);
  const packed = Buffer.from(fragment.slice(3), 'base64url');
  const outcomeOf = (link) => {
    try {
      return JSON.stringify(decodeLink(link)) === JSON.stringify(document) ? 'same' : 'different';
    } catch (error) {
      return error.message.slice(0, 20);
    }
  };
  const flips = Array.from({ length: packed.length * 8 }, (_, bit) =>
    Buffer.from(packed.map((byte, at) => (at === bit >> 3 ? byte ^ (1 << (bit % 8)) : byte))),
  );
  const outcomes = new Set(flips.map((bytes) => outcomeOf(`#v1.${bytes.toString('base64url')}`)));
  expect([...outcomes].filter((outcome) => outcome !== 'same')).toEqual(['This link is damaged']);
  for (let length = 3; length < fragment.length; length++)
    expect(outcomeOf(`#${fragment.slice(0, length)}`)).toBe('This link is damaged');
});

test('newer and malformed work is refused by name', () => {
  expect(() => decodeLink('#v4.abc')).toThrow(/newer Keyspan/);
  expect(() => readPlanFile('{"keyspan": 4}')).toThrow(/newer Keyspan/);
  expect(() => decodeLink(linkOf('{"keyspan":1,"scan":{"pins":7}}', 1))).toThrow(/damaged.*scan\.pins/);
  expect(() => decodeLink(linkOf('{"keyspan":2,"scan":{"pins":7}}'))).toThrow(/damaged.*scan\.pins/);
});

test.each(['"tab":"later"', '"later":{}', '"scan":{"later":{"a":"b"}}', '"scan":{"scale":"time"}'])(
  'what a later release adds to version 3 is called newer, and not damaged or dropped: %s',
  (addition) => expect(() => readPlanFile(`{"keyspan":3,${addition}}`)).toThrow(/newer Keyspan/),
);

test('a link that inflates to 64 MiB is stopped', () => {
  expect(() => decodeLink(linkOf(Buffer.alloc(64 * 2 ** 20, ' ')))).toThrow(/8 MiB/);
});

test('text that only resembles a link is none', () => {
  expect(['#v1.2 of the ranges\n[a, b)', 'prefix a#v1.b', '[a, b)'].filter(hasLink)).toEqual([]);
});
