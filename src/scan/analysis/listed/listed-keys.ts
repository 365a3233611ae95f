import type { Diagnostic } from '../../../core/base/finding.ts';
import { count, quote } from '../../../core/base/words.ts';
import { sortedOrder } from '../../../core/keys/sort.ts';
import type { Layout } from '../../../layout/layout.ts';
import { readKeys } from '../../../tables/keys/index.ts';
import { type KeysInput, type KeysRequest, NO_KEYS, spanOf } from '../../../tables/keys/model.ts';
import type { Key } from '../../../core/keys/key.ts';

/** The user's list of keys. */
export interface KeyList {
  readonly input: KeysInput;
  /** In key order, each once. */
  readonly keys: readonly Key[];
  /** The same, with only one key for an entry that is tried in every bucket. */
  readonly entries: readonly Key[];
  /** Whether one of `keys` is among those. */
  isEntry(this: void, key: Key): boolean;
}

const NONE_LISTED: KeyList = { input: NO_KEYS, keys: [], entries: [], isEntry: () => true };

export function readListedKeys(
  request: KeysRequest | undefined,
  layout: Layout | undefined,
  report?: (phase: string) => void,
): KeyList {
  if (!request?.keys.trim()) return NONE_LISTED;
  report?.('Reading the keys');
  const input = readKeys(request, layout);
  report?.(`Sorting ${count(input.keys.length, 'key')}`);
  const keys: Key[] = [];
  for (const index of sortedOrder(input.keys)) if (input.keys[index] !== keys.at(-1)) keys.push(input.keys[index]!);
  if (input.isColumnGuessed && input.keys.length > 2 * keys.length)
    return { ...NONE_LISTED, input: { ...input, keys: [], diagnostics: [noKeyColumn(input, keys.length)] } };
  if (input.keysPerEntry === 1) return { input, keys, entries: keys, isEntry: () => true };
  const firsts = new Set(input.keys.filter((_, at) => at % input.keysPerEntry === 0));
  const isEntry = (key: Key): boolean => firsts.has(key);
  return { input, keys, entries: keys.filter(isEntry), isEntry };
}

/** A column that mostly repeats is a part of the keys at best. */
function noKeyColumn(input: KeysInput, distinct: number): Diagnostic {
  const { columns, column, keys } = input;
  return {
    code: 'syntax',
    title: 'No column is named like a key',
    detail: `The first, ${quote(columns[column - 1]!)}, has only ${count(distinct, 'value')} in ${count(keys.length, 'row')}. If the columns are a key’s parts, type or keep a layout, and give its parts their names. If one holds whole keys, name it “key”.`,
    span: spanOf(input, 0),
  };
}
