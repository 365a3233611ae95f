import { expect, test } from 'vitest';
import { applyEdits } from '../core/base/edits.ts';
import { random } from '../testing/samples.ts';
import { isSameWork, NO_HISTORY, record, redo, undo } from './history.ts';
import {
  asExample,
  itemsIn,
  showing,
  TEXT_SLOTS,
  textIn,
  withBookmarkMoved,
  withEditedText,
  withFields,
  withItems,
  withNewText,
  withoutForeign,
} from './inputs.ts';
import { makeDocument, TABS } from './schema.ts';

const FIRST = asExample(
  makeDocument({
    scan: { source: '[a, m)\n[q, z)', samples: 'g,1', pins: ['b'] },
    decode: { cells: 'r', ddl: 'CREATE' },
    chunks: { source: 'log', keys: ['1'] },
  }),
  'First',
);
const SOURCE = { view: 'scan', field: 'source' };
const LISTS = [
  { view: 'scan', field: 'pins' },
  { view: 'chunks', field: 'keys' },
];

/** Each gives the next document, and how the change is to be recorded. */
function editsOfEverySort(next) {
  const below = (limit) => Math.floor(next() * limit);
  const pick = (items) => items[below(items.length)];
  const word = () => Array.from({ length: below(6) }, () => pick(['a', 'b', '\n', '😀', ' '])).join('');
  const spliced = (document, pieces) => {
    const slot = pick(TEXT_SLOTS);
    const text = textIn(document, slot);
    const offsets = Array.from({ length: 2 * pieces }, () => below(text.length + 1)).sort((a, b) => a - b);
    const edits = Array.from({ length: pieces }, (_, at) => ({
      from: offsets[2 * at],
      to: offsets[2 * at + 1],
      insert: word(),
    }));
    return [withEditedText(document, slot, applyEdits(text, edits)), { edited: { slot, edits } }];
  };
  const sorts = [
    (document) => spliced(document, 1),
    (document) => spliced(document, 3),
    (document, slot = pick(TEXT_SLOTS)) => [
      showing(withNewText(document, slot, word(), pick([undefined, { kind: 'file', label: 'f' }])), slot),
    ],
    (document, slot = pick(LISTS)) => [withItems(document, slot, [...itemsIn(document, slot), word()])],
    (document, slot = pick(LISTS)) => [withItems(document, slot, itemsIn(document, slot).slice(1))],
    (document) => [withoutForeign(document, pick([...LISTS, ...TEXT_SLOTS]))],
    (document) => [withFields(document, 'scan', { format: pick([null, 'cbt']), baseline: pick([null, word()]) })],
    (document) => [withFields(document, 'decode', { value: word(), columnTypes: [{ column: word(), type: 'INT' }] })],
    (document) => [{ ...document, layout: `${document.layout.slice(below(2))}{${word()}}` }],
    (document) => [
      withFields({ ...document, tab: pick(TABS) }, 'scan', { activeKey: below(3), scale: pick(['edges', 'bytes']) }),
    ],
  ];
  return (document) => pick(sorts)(document);
}

test.each([1, 2, 3, 4, 5])('random edits are undone to the first document and redone to the last (seed %i)', (seed) => {
  const next = random(seed);
  const edit = editsOfEverySort(next);
  let timeline = { document: FIRST, history: NO_HISTORY };
  const afterStep = [FIRST];
  for (let turn = 0; turn < 400; turn++) {
    if (next() < 0.15) timeline = next() < 0.6 ? undo(timeline) : redo(timeline);
    else {
      const [document, how] = edit(timeline.document);
      timeline = record(timeline, document, { label: 'it', joinsLast: next() < 0.2, ...how });
      afterStep[timeline.history.done] = document;
    }
    expect(isSameWork(timeline.document, afterStep[timeline.history.done])).toBe(true);
  }
  // As after a reload.
  timeline = structuredClone(timeline);
  const total = timeline.history.steps.length;
  expect(total).toBeGreaterThan(100);
  while (timeline.history.done > 0) timeline = undo(timeline);
  expect(isSameWork(timeline.document, FIRST)).toBe(true);
  for (let done = 1; done <= total; done++) {
    timeline = redo(timeline);
    expect(isSameWork(timeline.document, afterStep[done])).toBe(true);
  }
  expect(isSameWork(timeline.document, FIRST)).toBe(false);
});

test('a step holds what changed, and not the text', () => {
  const document = makeDocument({ scan: { source: 'key a\n'.repeat(10_000) } });
  const { history } = record(
    { document, history: NO_HISTORY },
    withEditedText(document, SOURCE, `${document.scan.source}key b`),
    { label: 'typing' },
  );
  expect(JSON.stringify(history).length).toBeLessThan(300);
});

test('looking around is no step and keeps what can be redone, and Undo returns to where the change was made', () => {
  const typed = record({ document: FIRST, history: NO_HISTORY }, withEditedText(FIRST, SOURCE, '[a, b)'), {
    label: 'typing',
  });
  const elsewhere = record(typed, { ...typed.document, tab: 'chunks' }, { label: 'looking' });
  const undone = undo(elsewhere);
  expect([elsewhere.history, undone.document]).toEqual([typed.history, FIRST]);
  const zoomed = record(undone, withFields(undone.document, 'scan', { scale: 'bytes' }), { label: 'looking' });
  expect(redo(zoomed).document.scan).toMatchObject({ source: '[a, b)', scale: 'bytes' });
});

test('the line of the chosen scan moves with edits above it, and not with those below', () => {
  const source = 'a\n  scan\nb';
  const lineAfter = (from, to, insert) => {
    const edits = [{ from, to, insert }];
    const edited = withEditedText(makeDocument({ scan: { source, line: 2 } }), SOURCE, applyEdits(source, edits));
    return withBookmarkMoved(edited, SOURCE, source, edits).scan.line;
  };
  expect([lineAfter(0, 0, 'x\ny\n'), lineAfter(4, 4, 'x\n'), lineAfter(0, 2, ''), lineAfter(8, 8, '\n\n')]).toEqual([
    4, 3, 1, 2,
  ]);
});

test('a history that does not match its text changes nothing', () => {
  const { history } = record({ document: FIRST, history: NO_HISTORY }, withEditedText(FIRST, SOURCE, 'other'), {
    label: 'typing',
  });
  expect(() => undo({ document: FIRST, history })).toThrow(/does not match/);
});
