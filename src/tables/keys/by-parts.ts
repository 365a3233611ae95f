import { caught, syntaxError } from '../../core/base/finding.ts';
import { checkCount } from '../../core/base/limits.ts';
import { type Line, linesOf, skippedLines, trimLine } from '../../core/base/lines.ts';
import { quote } from '../../core/base/words.ts';
import { joinKeys, type Key, sliceKey } from '../../core/keys/key.ts';
import { cutKey, startsOf } from '../../layout/cut.ts';
import { formatBytes } from '../../layout/encodings/encoding.ts';
import type { Layout, Part } from '../../layout/layout.ts';
import { writeQueryValue } from '../../layout/query/clauses.ts';
import { keyTypedByParts } from '../../layout/query/typed-key.ts';
import { buildKey, UNKNOWN_HASH } from '../../layout/write-key.ts';
import { unusedCells } from '../../text/passages/table.ts';
import { checkWidth, headerName, readTable } from '../../text/table.ts';
import { type KeysInput, NO_KEYS, spanOf } from './model.ts';

/* Keys that are listed by their parts: as a table with a column for each, or as `tenant = acme, device = 7` on each line. */

/** Undefined for a text that is neither. */
export function readKeysByParts(text: string, layout: Layout): KeysInput | undefined {
  return fromLines(text, layout) ?? fromTable(text, layout);
}

function fromLines(text: string, layout: Layout): KeysInput | undefined {
  const first = /^[ \t]*(\w{1,60}) = /.exec(text.trimStart())?.[1];
  if (!layout.parts.some(({ name }) => name === first)) return undefined;
  const lines = Array.from(linesOf(text), trimLine).filter((line) => line.text !== '');
  const salt = saltLeftOut(layout, (name) => new RegExp(`\\b${name} ?=`).test(lines[0]!.text));
  const lead = salt ? `${salt.name} = ${writeQueryValue(firstBucketOf(salt))}, ` : '';
  const input = keysOf(
    lines,
    (line) => keyTypedByParts(layout, lead + line.text) ?? new Error('It does not start with a part’s name.'),
  );
  return salt ? withKeyForEachBucket(input, layout, salt) : input;
}

/** A salt that cannot be worked out, and has few enough buckets to try them all. */
function saltLeftOut({ parts }: Layout, isGiven: (name: string) => boolean): Part | undefined {
  return parts.find(({ name, salt }) => salt?.values && !salt.compute && !isGiven(name));
}

function firstBucketOf({ encoding, salt }: Part): string {
  return formatBytes(encoding, salt!.values![0]!)!;
}

function withKeyForEachBucket(input: KeysInput, layout: Layout, part: Part): KeysInput {
  const [at, buckets] = [layout.parts.indexOf(part), part.salt!.values!];
  checkCount(input.keys.length * buckets.length, 'keys');
  const keys = input.keys.flatMap((key, entry) => {
    const { pieces } = cutKey(layout, key);
    if (pieces[at] !== buckets[0])
      throw syntaxError(`Give ${quote(part.name)} on every line, or on none`, spanOf(input, entry));
    const from = startsOf(layout, pieces)[at]!;
    return buckets.map((bucket) => joinKeys(sliceKey(key, 0, from), bucket, sliceKey(key, from + pieces[at]!.length)));
  });
  const spans = Int32Array.from(
    { length: 2 * keys.length },
    (_, edge) => input.spans![2 * Math.floor(edge / 2 / buckets.length) + (edge % 2)]!,
  );
  return { ...input, keys, spans, keysPerEntry: buckets.length };
}

function fromTable(text: string, layout: Layout): KeysInput | undefined {
  const needed = layout.parts.filter(({ salt }) => !salt?.compute).map(({ name }) => headerName(name));
  const namesParts = (names: readonly string[] | string): boolean =>
    needed.filter((name) => names.includes(name)).length > 1;
  if (!namesParts(headerName(text.slice(0, 4000)))) return undefined;
  const table = readTable(text, { isHeader: namesParts });
  const { names, rows, skipped, header } = table;
  // A column of whole keys counts before the parts beside it.
  if (!names || !namesParts(names) || names.some((name) => /^(?:row)?key/.test(name))) return undefined;
  const isGiven = (name: string): boolean => names.includes(headerName(name));
  const salt = saltLeftOut(layout, isGiven);
  const missing = layout.parts.find((part) => part !== salt && !part.salt?.compute && !isGiven(part.name));
  if (missing)
    throw syntaxError(
      `The table has no column for the part ${quote(missing.name)}`,
      header,
      missing.salt ? UNKNOWN_HASH : 'Give its columns and the layout’s parts the same names.',
    );
  const columns = layout.parts.map(({ name }) => names.indexOf(headerName(name)));
  const input = keysOf(rows, (row) => {
    checkWidth(row, names);
    return caught(() =>
      buildKey(
        layout,
        layout.parts.map((part, at) => (part === salt ? firstBucketOf(part) : row.cells[columns[at]!])),
      ),
    );
  });
  return {
    ...(salt ? withKeyForEachBucket(input, layout, salt) : input),
    byParts: { header },
    unusedParts: () => unusedCells(text, table, columns),
    diagnostics: skippedLines(skipped, 'Such a line is treated as a title or a total.'),
  };
}

function keysOf<Each extends Line>(lines: readonly Each[], keyOf: (line: Each) => Key | Error): KeysInput {
  checkCount(lines.length, 'keys');
  const keys = lines.map((line) => {
    const key = keyOf(line);
    if (key instanceof Error) throw syntaxError('These parts do not make a key', line, key.message);
    return key;
  });
  const spans = Int32Array.from(lines.flatMap(({ from, to }) => [from, to]));
  return { ...NO_KEYS, keys, spans, byParts: {}, label: 'keys by their parts', spelling: 'escaped' };
}
