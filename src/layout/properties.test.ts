import { expect, test } from 'vitest';
import { formatKey } from '../core/keys/escaped.ts';
import { prefixEnd } from '../core/keys/key.ts';
import { coalesce } from '../core/ranges/coalesce.ts';
import { rangeHolding } from '../core/ranges/intersect.ts';
import { formatRange, parseRange } from '../core/ranges/notation.ts';
import { between, prefixRange } from '../core/ranges/range.ts';
import { pick, randomKey, randomLayout, randomValue } from '../testing/layouts.ts';
import { random } from '../testing/samples.ts';
import { cutKey } from './cut.ts';
import { formatPartValue } from './encodings/encoding.ts';
import { clausesOf, writeQueryValue } from './query/clauses.ts';
import { conditionsOf } from './query/conditions.ts';
import { matches, rangesOf } from './query/ranges.ts';
import { keyTypedByParts, typedByParts } from './query/typed-key.ts';
import { toldLines } from './tell/lines.ts';
import { wordingOf } from './tell/spoken.ts';
import { wrongSalt } from './write-key.ts';

const LAYOUTS = Number(process.env.LAYOUTS ?? 400);

function forLayouts(seed, check) {
  const next = random(seed);
  for (let turn = 0; turn < LAYOUTS; turn++) {
    const layout = randomLayout(next);
    check(
      layout,
      Array.from({ length: 40 }, () => randomKey(next, layout)),
      next,
    );
  }
}

function queryOf(layout, line) {
  const conditions = conditionsOf(
    clausesOf(
      line,
      layout.parts.map(({ name }) => name),
    ),
    layout,
  );
  return { conditions, ...rangesOf(conditions, layout) };
}

test('a written key reads back, as values and as typed parts', () => {
  forLayouts(1, (layout, keys) => {
    for (const { key, values } of keys) {
      const { fit, pieces } = cutKey(layout, key);
      const read = pieces.map((piece, at) =>
        layout.parts[at].salt ? undefined : layout.parts[at].encoding.read(piece),
      );
      expect({ fit, read }, `${layout.text} ${formatKey(key)}`).toEqual({ fit: 'whole', read: values });
      expect(keyTypedByParts(layout, typedByParts(layout, key) ?? ''), `${layout.text} ${formatKey(key)}`).toBe(key);
    }
  });
});

test('ranges that are told by parts select the same fitting keys', () => {
  let [lines, inParts] = [0, 0];
  forLayouts(2, (layout, keys, next) => {
    const bound = () => {
      const { key } = pick(next, keys);
      const start = next() < 0.4 ? key : key.slice(0, Math.floor(next() * (key.length + 1)));
      return next() < 0.25 ? prefixEnd(start) : start;
    };
    const range = () => {
      const [low, high] = [bound(), bound()].sort((a, b) => (a < b ? -1 : 1));
      return next() < 0.3 ? prefixRange(low) : between(low, next() < 0.3, high, next() < 0.3);
    };
    for (let turn = 0; turn < 6; turn++) {
      const ranges = coalesce(Array.from({ length: 1 + (turn % 3) }, range));
      const told = toldLines(layout, ranges);
      const queries = told.map((line) => (/^[[(]/.test(line) ? { ranges: [parseRange(line)] } : queryOf(layout, line)));
      const isSelected = (key) =>
        queries.some(
          (query) =>
            rangeHolding(query.ranges, key) >= 0 && (!query.conditions || matches(query.conditions, layout, key)),
        );
      const wrong = keys.find(({ key }) => isSelected(key) !== rangeHolding(ranges, key) >= 0);
      expect(
        wrong && formatKey(wrong.key),
        `${layout.text}\n${ranges.map(formatRange).join(' ')}\n${told.join('\n')}\n`,
      ).toBeUndefined();
      for (const each of ranges) expect(wordingOf(layout).range(each)).not.toMatch(/^$|undefined/);
      lines += told.length;
      inParts += queries.filter(({ conditions }) => conditions).length;
    }
  });
  expect(inParts / lines).toBeGreaterThan(0.5);
});

test("a query's ranges lack no key that matches, and hold no other unless it says so", () => {
  forLayouts(3, (layout, keys, next) => {
    const clause = (part) => {
      const values = [0, 1].map(() => randomValue(next, part)).sort((a, b) => (a < b ? -1 : 1));
      const [low, high] = values.map((value) => writeQueryValue(formatPartValue(part.encoding, value)));
      const forms = [
        `= ${low}`,
        `= ${high}`,
        `in (${low}, ${high})`,
        `between ${low} and ${high}`,
        `< ${high}`,
        `<= ${low}`,
        `> ${low}`,
        `>= ${high}`,
      ];
      return `${part.name} ${pick(next, part.encoding.kind === 'text' ? [...forms, `starts with ${low}`] : forms)}`;
    };
    for (let turn = 0; turn < 8; turn++) {
      const asked = layout.parts.filter(({ salt, name }) => !salt && (name === 'a' || next() < 0.6));
      const line = asked.map(clause).join(' and ');
      const { conditions, ranges, filtered } = queryOf(layout, line);
      const wrong = keys.find(({ key }) => {
        const [isRead, isWanted] = [rangeHolding(ranges, key) >= 0, matches(conditions, layout, key)];
        return isWanted ? !isRead && !wrongSalt(layout, cutKey(layout, key).pieces) : isRead && filtered.length === 0;
      });
      expect(
        wrong && formatKey(wrong.key),
        `${layout.text}\n${line}\n${ranges.map(formatRange).join(' ')}\n`,
      ).toBeUndefined();
    }
  });
});
