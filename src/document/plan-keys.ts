import { attempt } from '../core/base/finding.ts';
import { parseEscaped } from '../core/keys/escaped.ts';
import type { Key } from '../core/keys/key.ts';
import { evenSample, keyGroup } from '../layout/fit.ts';
import { keptGuess, layoutInUse } from '../layout/in-use.ts';
import type { LayoutInUse } from '../layout/stored-layout.ts';
import { readKeys } from '../tables/keys/index.ts';
import { readCells } from '../tables/rows/index.ts';
import { readSamples } from '../tables/samples/index.ts';

export interface KeyTexts {
  readonly cells: string;
  readonly keys: string;
  readonly listed: string;
  readonly samples: string;
  /** One on each line, in the escaped spelling. */
  readonly pins: string;
}

const MOST_KEYS = 400;

/** An even spread of the row keys in some of a plan's inputs, and the layout that they suggest. */
export function planKeys({ cells, keys, listed, samples, pins }: KeyTexts): {
  keys: Key[];
  withSamples: Key[];
  guess: LayoutInUse | null;
} {
  const spread = (all: readonly Key[]): readonly Key[] => evenSample([...new Set(all)], MOST_KEYS);
  const rows = [
    ...spread(readCells(cells).cells.flatMap(({ key }) => key || [])),
    ...[keys, listed].flatMap((text) => {
      const input = readKeys({ keys: text, spelling: null, column: null });
      return text === listed && input.isColumnGuessed ? [] : spread(input.keys);
    }),
    ...pins.split('\n').flatMap((pin) => attempt([], () => parseEscaped(pin)) || []),
  ];
  const sampled = spread(readSamples(samples).samples.flatMap(({ key }) => key || []));
  const groups = [keyGroup('key', rows, 'never'), keyGroup('sample', sampled, 'sometimes')];
  return {
    keys: rows,
    withSamples: [...rows, ...sampled],
    guess: layoutInUse(undefined, groups, () => keptGuess(groups)),
  };
}
