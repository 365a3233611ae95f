import { attempt, type Span } from '../../core/base/finding.ts';
import { linesOf } from '../../core/base/lines.ts';
import type { Key } from '../../core/keys/key.ts';
import { AS_BYTES, type Wording } from '../../core/ranges/wording.ts';
import { cutKey, startsOf } from '../../layout/cut.ts';
import type { Layout } from '../../layout/layout.ts';
import { clausesOf, opensAsQuery } from '../../layout/query/clauses.ts';
import { isLeadingParts, keyTypedByParts, typedByParts } from '../../layout/query/typed-key.ts';
import { usableLayout } from '../../layout/read-layout.ts';
import { spokenKey, type SpokenPart, wordingOf } from '../../layout/tell/spoken.ts';
import type { Diagram } from '../../picture/diagram.ts';
import { type KeyStops, keyStops } from '../../picture/key-stops.ts';
import { partStops } from '../../picture/part-stops.ts';
import { headOf } from '../../text/noise.ts';

/* All that the page does with a layout. It is fetched apart, since the first picture can do without. */

export interface PartsReader {
  readonly layout: Layout;
  /** Whether keys are shown by parts. They can be typed so in any case. */
  readonly isShown: boolean;
  readonly wording: Wording;
  /** Undefined for a key that does not fit. */
  partsOf(key: Key, mayStop: boolean): SpokenPart[] | undefined;
  /** For each byte, the part that it belongs to, or -1. */
  partOfEachByte(key: Key): number[];
  /** Undefined for a text that is not meant so. */
  keyTyped(text: string): Key | Error | undefined;
  /** Whether it is the values of leading parts alone. */
  isLeading(key: Key): boolean;
  /** Undefined unless it reads back as the very key. */
  typed(key: Key): string | undefined;
  stopsOf(diagram: Diagram): KeyStops;
  /** Where the names of parts stand in some queries. */
  namesIn(queries: string): (Span & { readonly part: number })[];
}

const LINES_TINTED = 300;

export function partsReader(text: string, isShown: boolean): PartsReader | undefined {
  const layout = usableLayout(text);
  if (!layout) return undefined;
  const names = layout.parts.map(({ name }) => name);
  return {
    layout,
    isShown,
    wording: isShown ? wordingOf(layout) : AS_BYTES,
    partsOf: (key, mayStop) => spokenKey(layout, key, mayStop),
    partOfEachByte(key) {
      const { fit, pieces } = cutKey(layout, key);
      const parts = Array<number>(key.length).fill(-1);
      if (fit !== 'none')
        startsOf(layout, pieces).forEach((from, part) => parts.fill(part, from, from + pieces[part]!.length));
      return parts;
    },
    keyTyped: (typed) => keyTypedByParts(layout, typed),
    isLeading: (key) => isLeadingParts(layout, key),
    typed: (key) => typedByParts(layout, key),
    stopsOf: (diagram) => (isShown ? partStops(diagram, layout) : keyStops(diagram)),
    namesIn: (queries) =>
      Array.from(linesOf(headOf(queries)))
        .slice(0, LINES_TINTED)
        .filter((line) => opensAsQuery(line.text, names))
        .flatMap((line) => attempt([], () => clausesOf(queries, names, line)) ?? [])
        .map(({ name, from }) => ({ from, to: from + name.length, part: names.indexOf(name) })),
  };
}
