import type { Builtin, Library, Standard, Table, Value } from '../../../code/run/model.ts';
import { groupBy } from '../../../core/base/search.ts';

/** A client, as a table of its calls. */
export type Client = Partial<Pick<Library, 'functions' | 'constants' | 'outside' | 'notice' | 'inert'>> & {
  /** For values that it stands in for with text. */
  readonly textMethods?: Table;
  /** Types that tell a function which reads, where the name of its call does not. */
  readonly types?: readonly string[];
};

/** Where two clients have a call of one name, the first that understands it answers. */
function merged(tables: readonly (Table | undefined)[]): Table {
  const byName = groupBy(
    tables.flatMap((table) => Object.entries(table ?? {})),
    ([name]) => name,
  );
  return Object.fromEntries(
    [...byName].map(([name, entries]): [string, Builtin] => [
      name,
      (call) => entries.reduce<Value | undefined>((result, [, builtin]) => result ?? builtin(call), undefined),
    ]),
  );
}

/** Calls of these names only count beside another word of a client's. */
const COMMON_WORDS = new Set(
  'new get set getAll table call apply find batch of create read builder Builder range valueOf column'.split(' '),
);
const WORDS_IN_STRINGS = 'hbase execution CREATE create SELECT select INSERT insert'.split(' ');

function wordsOf(clients: readonly Client[]): Set<string> {
  const names = clients.flatMap(({ functions, constants, outside }) =>
    Object.keys({ ...functions, ...constants, ...outside }),
  );
  return new Set([
    // Bigtable's filters have names such as “limit” and “value”, and make no read by themselves.
    ...names
      .flatMap((name) => name.replace(/(?<=^FILTERS)\..*/, '').match(/\w+/g) ?? [])
      .filter((word) => !COMMON_WORDS.has(word)),
    ...clients.flatMap(({ types }) => types ?? []),
    ...WORDS_IN_STRINGS,
  ]);
}

export function libraryOf(standard: Standard, clients: readonly Client[]): Library {
  return {
    ...standard,
    functions: merged([standard.functions, ...clients.map(({ functions }) => functions)]),
    constants: Object.fromEntries([standard, ...clients].flatMap(({ constants }) => Object.entries(constants ?? {}))),
    inert: Object.fromEntries([standard, ...clients].flatMap(({ inert }) => Object.entries(inert ?? {}))),
    methods: {
      ...standard.methods,
      text: merged([standard.methods.text, ...clients.map(({ textMethods }) => textMethods)]),
    },
    words: wordsOf(clients),
    outside: merged(clients.map(({ outside }) => outside)),
    notice: clients.find((client) => 'notice' in client)?.notice,
  };
}
