import { EMPTY_KEY, type Key } from '../../core/keys/key.ts';
import { contains, keyInside, type RowRange } from '../../core/ranges/range.ts';
import { cutKey } from '../cut.ts';
import type { PartValue } from '../encodings/encoding.ts';
import type { Layout, Part } from '../layout.ts';
import { boundsOfTexts, type Condition } from '../query/conditions.ts';
import { exampleValue, joinPieces, Misfit, writeKey, writeValue, wrongSalt } from '../write-key.ts';
import { boxesOf } from './boxes.ts';

const MOST_TRIES = 300;

/** A key in a range that is not empty. Where one can be found, it fits the layout and has its right salt. */
export function exampleKeyIn(layout: Layout, range: RowRange): Key {
  const [box] = boxesOf(layout, range) ?? [];
  let fitting: Key | undefined;
  for (let turn = 0; box && turn < MOST_TRIES; turn++) {
    const pieces = layout.parts.map((part, at) => writeValue(part, valueFor(part, box[at], turn)));
    if (pieces.some((piece) => piece instanceof Misfit)) break;
    const keys = [joinPieces(layout, pieces as Key[]), writeKey(layout, pieces as Key[])].filter((key) =>
      contains(range, key),
    );
    const right = keys.find((key) => !wrongSalt(layout, cutKey(layout, key).pieces));
    if (right !== undefined) return right;
    fitting ??= keys[0];
  }
  return fitting ?? keyInside(range);
}

function valueFor({ encoding }: Part, condition: Condition | undefined, turn: number): PartValue {
  if (encoding.kind === 'text') {
    const {
      start = EMPTY_KEY,
      startOpen = true,
      end,
    } = condition && 'texts' in condition ? boundsOfTexts(condition.texts[0]!) : {};
    if (start === end) return start;
    return (start + (startOpen || turn > 0 || start === '' ? String(turn) : '')).padEnd(
      encoding.width ?? 0,
      '0',
    ) as Key;
  }
  const [low, high] = condition && 'intervals' in condition ? condition.intervals[0]! : encoding.limits;
  const [usual] = encoding.parse(exampleValue(encoding))!;
  const first = low === encoding.limits[0] && usual <= high && usual >= low ? usual : low;
  return first + BigInt(turn) > high ? high : first + BigInt(turn);
}
