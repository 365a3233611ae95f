import { expect, test } from 'vitest';
import { byteFrame } from '../../../picture/byte-scale.ts';
import { keyStops } from '../../../picture/key-stops.ts';
import { withCaption } from '../../../picture/scene/caption.ts';
import { buildScene } from '../../../picture/scene/scene.ts';
import { stopFrame } from '../../../picture/stop-scale.ts';
import { analyseScan } from '../../analysis/analyse.ts';
import { sizesOf } from '../../analysis/sizes.ts';
import { scanDiagram } from './diagram.ts';

function look(request, { isBytes = false, viewport = null, width = 1000 } = {}) {
  const analysis = analyseScan(request);
  const diagram = scanDiagram(analysis, sizesOf(analysis));
  const stops = keyStops(diagram);
  const frameAt = (viewport) => (isBytes ? byteFrame(stops, viewport) : stopFrame(stops, null, viewport));
  const frame = frameAt(viewport);
  const scene = buildScene({ diagram, stops, frame, width, measure: (text) => text.length * 6.9 });
  return { frame, scene, words: scene.marks.flatMap((mark) => mark.text ?? []) };
}

test.each([
  ['[20190501, 20190601)', ['20190501', '20190601', '20190501 to 20190601']],
  ['[sensor#7#20190501, sensor#7#20190601)', ['sensor#7#', '20190501', '20190501 to 20190601']],
  ['(f, k]\n[k\\x00, p)', ['f to k', 'k\\x00 to p']],
  ['prefix user#\nkey k\n(x, *)', ['prefix user#', 'after x']],
])('%j is labelled with whole fields, and its bars with their keys', (source, words) => {
  expect(look({ source }).words).toEqual(expect.arrayContaining(words));
});

test('the byte scale opens on the keys, with characters for ticks', () => {
  const { frame } = look({ source: '[tenant#0042, tenant#0047)' }, { isBytes: true });
  expect(frame.at(2) - frame.at(1)).toBeGreaterThan(0.4);
  expect(frame.ticks(14).map(({ label }) => label)).toEqual(expect.arrayContaining(['0043', '0046']));
});

test('zoomed inside one range, keys and an overview say where the view is', () => {
  const viewport = [
    { stop: 'apple', at: -1 },
    { stop: 'pear', at: 2 },
  ];
  const { scene, words } = look({ source: '[apple, pear)' }, { viewport });
  expect(words).toEqual(expect.arrayContaining(['‹ apple', 'pear ›', 'apple to pear']));
  expect(scene.hits.some(({ target }) => target.kind === 'overview')).toBe(true);
});

test('on a phone, a pin at either edge keeps its flag', () => {
  const keys = ['a-very-early-key', 'zebra-crossing-key'];
  expect(look({ source: '[f, m)', keys }, { width: 372 }).words).toEqual(expect.arrayContaining(keys));
});

const evenRanges = (count) =>
  Array.from({ length: count }, (_, at) => `[k${1000 + 2 * at}, k${1001 + 2 * at})`).join('\n');

test('narrow bars have no caps, and very narrow ones are one block', () => {
  const { scene } = look({ source: evenRanges(40) });
  expect(scene.hits.filter(({ target }) => target.kind === 'bar')).toHaveLength(80);
  expect(scene.marks.filter(({ d }) => d?.includes('A'))).toEqual([]);
  expect(look({ source: evenRanges(99) }).scene.hits.filter(({ target }) => target.kind === 'run')).toHaveLength(2);
});

test('a lane of merged ranges is left out where the lane that is read repeats it', () => {
  expect(look({ source: '[a, f)\n[c, m)' }).words).not.toContain('Coalesced');
  expect(look({ source: '[a, f)\n[c, m)\nintersect\n[b, z)' }).words).toContain('Coalesced');
});

test('an exported picture wraps its legend, and names the findings that it marks', () => {
  const source = '[a, f)\n[c, m)';
  const { findings } = analyseScan({ source });
  const legend = Array.from({ length: 12 }, (_, at) => ({ name: `a long name ${at}`, paths: [] }));
  const verdict = { headline: 'Reads', detail: 'word '.repeat(300) };
  const caption = { verdict, legend, scaleNote: '', crumbs: [], findings };
  const { marks } = withCaption(look({ source }).scene, caption, (text) => text.length * 6.9);
  const texts = marks.filter(({ kind }) => kind === 'text');
  expect(texts.filter(({ x, width }) => x + width > 1000)).toEqual([]);
  expect(texts.at(-1).text).toBe(`A: ${findings[0].title}`);
});
