import { itemsOf } from '../../../../code/run/values.ts';
import { newClientObject, partOf } from '../../../../code/run/heap.ts';
import type { Call, ClientObject, ClientType, Machine, Value } from '../../../../code/run/model.ts';
import type { Text } from '../../../../code/scalars.ts';
import { count, number } from '../../../../core/base/words.ts';
import { type Key, textOf } from '../../../../core/keys/key.ts';
import { bigtablePattern, CANNOT_TELL, type KeyCondition, matching } from '../../../model/key-conditions.ts';
import { type KeyFilter, residualFilter } from '../../../model/key-filters.ts';
import { patternFilter } from '../../hbase/filter.ts';
import { bytesGiven } from '../bigtable-filters.ts';
import { setting, textMentions } from '../objects.ts';
import { ScanBuilder } from '../scan-builder.ts';

/* The HBase client's filters that match the key against a pattern. */

export const PATTERN_FLAGS = { CASE_INSENSITIVE: 2, DOTALL: 32 } as const;

/** A RowFilter with a SubstringComparator or a RegexStringComparator. */
export function comparatorFilter(
  machine: Machine,
  comparison: string,
  comparator: ClientObject,
  isOverBigtable: boolean,
): KeyFilter {
  const [name, bits, engine, charset] = ['name', 'second', 'third', 'charset'].map(
    (part) => partOf(comparator, part).value,
  ) as [Text, Value, Value, Value];
  const bytes = bytesGiven(machine, partOf(comparator, 'first'));
  const isSubstring = name.text === 'SubstringComparator';
  for (const value of [bits, charset]) machine.provenance?.need(value);
  const flags = bits.kind === 'nothing' ? PATTERN_FLAGS.DOTALL : bits.kind === 'number' ? Number(bits.value) : -1;
  const charsetName = charset.kind === 'nothing' ? 'UTF-8' : charset.kind === 'text' ? charset.text : '';
  const isLatin1 = /^(?:ISO.?8859.1|latin1)$/i.test(charsetName);
  const isKnown =
    engine.kind === 'nothing' &&
    (flags & ~(PATTERN_FLAGS.CASE_INSENSITIVE | PATTERN_FLAGS.DOTALL)) === 0 &&
    (isLatin1 || /^UTF.?8$/i.test(charsetName));
  if (bytes === undefined || !isKnown) return residualFilter(CANNOT_TELL);
  // Bigtable's client hands the pattern to the service, with any bytes on both sides.
  if (isOverBigtable)
    return residualFilter(
      isSubstring || bits.kind !== 'nothing' || isLatin1 ? CANNOT_TELL : bigtablePattern(`\\C*${bytes}\\C*` as Key),
    );
  const own = {
    isDotAll: (flags & PATTERN_FLAGS.DOTALL) > 0,
    ignoresCase: (flags & PATTERN_FLAGS.CASE_INSENSITIVE) > 0,
    isLatin1,
  };
  return patternFilter(comparison, isSubstring ? 'substring' : 'java', textOf(bytes), own);
}

const PAIR: ClientType = {
  noun: 'pair',
  shares: ['first', 'second'],
  calls: {
    setFirst: setting('first'),
    setSecond: setting('second'),
    getFirst: (self) => partOf(self, 'first').value,
    getSecond: (self) => partOf(self, 'second').value,
  },
};

/** Many libraries have a Pair, and only a FuzzyRowFilter needs HBase's. */
export function newPair(call: Call): Value | undefined {
  const [first, second] = call.args;
  return textMentions(call.machine, /\bFuzzyRowFilter\b/)
    ? newClientObject(call.machine, PAIR, call, { first, second })
    : undefined;
}

export function fuzzyCondition(keys: ScanBuilder, filter: ClientObject, isOverBigtable: boolean): KeyCondition {
  const list = partOf(filter, 'first').value;
  if (list.kind !== 'tuple') return CANNOT_TELL;
  const pairs: [Key, Key][] = [];
  for (const { value } of itemsOf(list)) {
    if (value.kind !== 'client' || value.of !== PAIR || value.doubts.length > 0) return CANNOT_TELL;
    const [key, mask] = ['first', 'second'].map((part) => bytesGiven(keys.machine, partOf(value, part)));
    if (key === undefined || mask === undefined) return CANNOT_TELL;
    if (key.length !== mask.length)
      keys.refuse(
        'FuzzyRowFilter refuses a key and a mask of different lengths',
        value.span,
        `The key has ${count(key.length, 'byte')}, and the mask ${number(mask.length)}.`,
      );
    if (Array.from(mask).some((byte) => byte > '\x01')) return CANNOT_TELL;
    pairs.push([key, mask]);
  }
  return pairs.length > 0 ? matching({ syntax: 'fuzzy', pairs, takesShorter: !isOverBigtable }) : CANNOT_TELL;
}
