import { expect, test } from 'vitest';
import { keyOfText } from '../core/keys/key.ts';
import { readableKey } from '../core/keys/escaped.ts';
import { piecesOfLabel } from './key-stops.ts';
import { layOutLabels } from './scene/label-layout.ts';
import { Sheet } from './scene/marks.ts';

const laidOut = (keys, step) =>
  layOutLabels(
    keys.map((key, stop) => ({ stop, x: 100 + step * stop, rank: 0, pieces: piecesOfLabel(readableKey(key)) })),
    7,
    [0, 2000],
  );
const CUT_ESCAPE = /\\(?!x[\da-f]{2})|(?<!\\)x[\da-f]{2}|…[\da-f]{1,2}\\/;

test('brackets keep the digits that tell their groups apart', () => {
  const keys = ['08611', '08612', '08613'].flatMap((tenant) =>
    ['01', '02'].map((month) => `${tenant}#sensors#2026-${month}`),
  );
  expect(laidOut(keys, 50).brackets.map(({ text }) => text.slice(0, 5))).toEqual(['08611', '08612', '08613']);
});

test('no label is cut inside an escape', () => {
  const keys = Array.from(
    { length: 12 },
    (_, at) => `${String.fromCharCode(0x80 + (at >> 2))}\x90\x91\x92${String.fromCharCode(0xa0 + at)}\xf0\xf1`,
  );
  const sheet = new Sheet((text) => 7 * text.length);
  for (let step = 22; step < 140; step += 3) {
    const { labels, brackets } = laidOut(keys, step);
    const texts = [...labels, ...brackets].map(({ text }) => text);
    expect([...texts, sheet.fit(readableKey(keys[0]), 'key', step)].filter((text) => CUT_ESCAPE.test(text))).toEqual(
      [],
    );
  }
});

test('letters of any script are shown as letters', () => {
  expect(laidOut(['münchen#', '用户#'].map(keyOfText), 300).labels.map(({ text }) => text)).toEqual([
    'münchen#',
    '用户#',
  ]);
});
