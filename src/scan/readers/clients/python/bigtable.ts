import { argumentOf, named } from '../../../../code/library/pure.ts';
import { newClientObject, partOf, setParts } from '../../../../code/run/heap.ts';
import { notInTable } from '../../../../code/run/invalidation.ts';
import type {
  Builtin,
  Call,
  ClientObject,
  ClientType,
  Machine,
  Method,
  Placed,
  Value,
} from '../../../../code/run/model.ts';
import { isBytesType, isTextType } from '../../../../code/run/types.ts';
import { contentOf, itemsOf, placed, textAt } from '../../../../code/run/values.ts';
import { NOTHING, truthOf } from '../../../../code/scalars.ts';
import { spanOf } from '../../../../code/syntax/nodes.ts';
import type { Span } from '../../../../core/base/finding.ts';
import { quote } from '../../../../core/base/words.ts';
import { quoteKey } from '../../../../core/keys/escaped.ts';
import { keyOfText } from '../../../../core/keys/key.ts';
import { between, halfOpen, WHOLE_TABLE } from '../../../../core/ranges/range.ts';
import { inserting } from '../../../../text/list-edits.ts';
import { clientObjectOf, clientObjectsIn, isOfOtherType, originOf } from '../arguments.ts';
import { addFilter } from '../bigtable-filters.ts';
import type { Client } from '../client.ts';
import { flipping } from '../editing/bounds.ts';
import { keyElement, orPlain, type Element } from '../editing/elements.ts';
import {
  adopt,
  afterReading,
  BIGTABLE,
  noParts,
  opensTable,
  opensView,
  recordScan,
  textMentions,
  withPart,
} from '../objects.ts';
import { isAbsent, isPresent, newRangeGroup, rangeGroupKind, ScanBuilder, type Bound } from '../scan-builder.ts';
import { unfollowedRead } from '../unfollowed.ts';
import { pythonBytes, writePythonBounds, writeRowSetCall } from '../write.ts';
import { addingKeyword, argumentsBy, keywordFlag, restating, withKeyword } from './arguments.ts';
import { PYTHON_FILTERS } from './bigtable-filters.ts';

/* Python's two Bigtable clients: the classic one with its RowSet, and the data client with its ReadRowsQuery. */

const DATA_CLIENT = /bigtable\.data\b|BigtableDataClient|ReadRowsQuery|\bawait\b/;

const TABLE_TYPE = /\b(?:Table|TableAsync|AuthorizedView(?:Async)?)\b/;

/** Few libraries have methods of these names. BigQuery's and Spanner's are known by their packages. */
function isOfTable({ self }: Call): boolean {
  return !isOfOtherType(self, TABLE_TYPE) && !/bigquery|spanner/.test(originOf(self));
}

/** The classic client encodes a str as ASCII. */
function asciiBound(keys: ScanBuilder, argument: Placed | undefined): Bound {
  const bound = keys.bound(argument);
  if (bound.text && !bound.text.isBytes && !bound.text.given && /[\x80-\xff]/.test(bound.key)) {
    const fix = { label: 'Encode it as UTF-8', edits: [inserting(bound.to, '.encode()')] };
    const isAtom = /^(?:\w+|\w?(["'])[^"']*\1)$/.test(textAt(keys.machine, bound));
    keys.refuse(
      `The classic client refuses ${quote(bound.text.text)} as a key`,
      bound,
      'It takes a str only if it is ASCII.',
      isAtom ? fix : undefined,
    );
  }
  return bound;
}

/** Both clients have a RowRange. Which one it is shows when it is used. */
interface RowRangeCall extends ClientObject {
  readonly call: Call;
}

const ROW_RANGE: ClientType = {
  noun: 'RowRange',
  calls: {},
  isFixed: true,
  settle(self, machine) {
    const keys = new ScanBuilder(machine, pythonBytes);
    const { call } = self as RowRangeCall;
    addRangeCall(
      keys,
      call,
      textMentions(machine, DATA_CLIENT) || call.named.has('start_is_inclusive') || call.named.has('end_is_inclusive'),
    );
    recordScan(keys, { object: keys.using(self), isWeak: true });
  },
};

function addRangeCall(keys: ScanBuilder, call: Call, isData: boolean, element = rowRangeElement(call, isData)): void {
  const [startFlag, endFlag] = isData
    ? (['start_is_inclusive', 'end_is_inclusive'] as const)
    : (['start_inclusive', 'end_inclusive'] as const);
  const given = argumentsBy(keys, call, ['start_key', 'end_key', startFlag, endFlag]);
  const [start, end] = [given.start_key, given.end_key].map((each) =>
    isData ? keys.bound(each) : asciiBound(keys, each),
  ) as [Bound, Bound];
  // None is no flag to the data client, and false to the classic one.
  const isNone = !isData && given[startFlag]?.value.kind === 'nothing';
  const flags = {
    startOpen: isNone || !keys.flag(given[startFlag], true),
    endClosed: keys.flag(given[endFlag], false),
  };
  if (isData && end.key !== '' && start.key > end.key)
    keys.refuse(
      'RowRange refuses a start key that sorts after its end key',
      call,
      `${quoteKey(start.key)} is after ${quoteKey(end.key)}, byte by byte.`,
    );
  const flip = flipping(
    flags,
    keywordFlag(call, given[startFlag], startFlag),
    keywordFlag(call, given[endFlag], endFlag),
  );
  const names = { start: 'start_key', end: 'end_key', flags: { start: startFlag, end: endFlag } };
  const restate = restating(call, given, names, between(start.key, flags.startOpen, end.key, flags.endClosed));
  keys.addRange(call, start, end, { ...flags, flip, restate, element, endSpan: end.text && spanOf(end) });
}

function rowRangeElement({ machine: { text }, whole, from, name }: Call, isData: boolean): Element {
  const callee = text.slice(whole.from, from) + name;
  const isOfQuery = /row_ranges\s*=\s*$/.test(text.slice(Math.max(0, whole.from - 40), whole.from));
  return {
    ...spanOf(whole),
    write: ({ range }, spell) =>
      `${callee}(${writePythonBounds(range, isData ? 'is_inclusive' : 'inclusive', orPlain(spell, pythonBytes))})`,
    asList: isOfQuery ? (items) => `[${items.join(', ')}]` : undefined,
  };
}

function rowSetElement(call: Call): Element {
  return { ...spanOf(call), write: ({ range }, spell) => writeRowSetCall(range, orPlain(spell, pythonBytes)) };
}

function addRowRange(keys: ScanBuilder, argument: Placed | undefined, isData: boolean): void {
  const range = argument && keys.object(argument, ROW_RANGE);
  if (range) addRangeCall(keys, (range as RowRangeCall).call, isData);
}

/** The end is the prefix with its last character raised, which is not always its last byte. */
function addTextPrefix(keys: ScanBuilder, call: Call): void {
  const prefix = keys.bound(argumentOf(call, 0, 'row_key_prefix'), (key) =>
    /[^ -}]/.test(key) ? null : pythonBytes(key).slice(1),
  );
  if (!prefix.isKnown) return;
  const characters = Array.from(prefix.text?.text ?? '');
  const next = (characters.pop()?.codePointAt(0) ?? Infinity) + 1;
  if (prefix.text?.isBytes || next > 0x10ffff || next === 0xd800)
    return keys.refuse(
      'add_row_range_with_prefix takes only a str that is not empty',
      call,
      'For bytes, give the start and the end key.',
    );
  keys.addPrefix(call, prefix, {
    element: rowSetElement(call),
    range: halfOpen(prefix.key, keyOfText(characters.join('') + String.fromCodePoint(next))),
  });
}

const PART = rangeGroupKind('range');

function adding(read: (keys: ScanBuilder, call: Call) => void): Method {
  return (self, call) => {
    const keys = new ScanBuilder(call.machine, pythonBytes);
    read(keys, call);
    return withPart(call.machine, self, placed(newRangeGroup(PART, call, keys), call));
  };
}

const ROW_SET: ClientType = {
  noun: 'RowSet',
  calls: {
    add_row_key: adding((keys, call) =>
      keys.addKey(call, asciiBound(keys, argumentOf(call, 0, 'row_key')), 'Bigtable', { element: rowSetElement(call) }),
    ),
    add_row_range: adding((keys, call) => addRowRange(keys, argumentOf(call, 0, 'row_range'), false)),
    add_row_range_from_keys: adding((keys, call) => addRangeCall(keys, call, false, rowSetElement(call))),
    add_row_range_with_prefix: adding(addTextPrefix),
  },
  fields: ['row_keys', 'row_ranges'],
  settle: (self, machine) => recordScan(keysOfUnion(new ScanBuilder(machine), self), { object: self }),
};

const QUERY: ClientType = {
  noun: 'ReadRowsQuery',
  calls: {
    add_key: adding((keys, call) => {
      const key = keys.bound(argumentOf(call, 0, 'row_key'));
      keys.addKey(call, key, 'Bigtable', { element: keyElement(key, pythonBytes) });
    }),
    add_range: adding((keys, call) => addRowRange(keys, argumentOf(call, 0, 'row_range'), true)),
    shard: (self, call) => setParts(call.machine, self, { isSharded: placed(truthOf(true), call) }),
  },
  fields: ['limit', 'filter'],
  settle: (self, machine) => recordScan(keysOfUnion(new ScanBuilder(machine), self), { object: self }),
};

function newUnion(machine: Machine, kind: ClientType, span: Span, born?: number): ClientObject {
  return newClientObject(
    machine,
    kind,
    span,
    { parts: noParts(span), ...named('limit filter isMeant isSharded row_keys row_ranges', undefined) },
    born,
  );
}

function keysOfUnion(keys: ScanBuilder, union: ClientObject): ScanBuilder {
  const isMeant = union.of === ROW_SET || !isAbsent(partOf(union, 'isMeant'));
  keys.addParts(partOf(keys.using(union), 'parts'), PART);
  const [rowKeys, rowRanges] = [partOf(union, 'row_keys'), partOf(union, 'row_ranges')];
  const assigned = [rowKeys, rowRanges].find((list) => !isAbsent(list));
  // Which of the added ones the list has replaced is not followed.
  if (assigned && keys.ranges.length > 0) keys.markUnknown(notInTable(keys.machine, union, assigned));
  for (const key of (!isAbsent(rowKeys) && keys.items(rowKeys)) || []) keys.addKey(key, asciiBound(keys, key));
  for (const range of (!isAbsent(rowRanges) && keys.items(rowRanges, 'a list of ranges')) || [])
    addRowRange(keys, range, false);
  keys.orEverything(
    isMeant ? union.span : undefined,
    `This ${union.of.noun} holds no key and no range, which the client takes for the whole table.`,
  );
  keys.limit(withKeyword(keys.machine, partOf(union, 'limit')));
  addFilter(keys, partOf(union, 'filter'));
  return keys;
}

function newQuery(call: Call): Value {
  const { machine } = call;
  const keys = new ScanBuilder(machine, pythonBytes);
  const given = argumentsBy(keys, call, ['row_keys', 'row_ranges', 'limit', 'row_filter']);
  // Each takes one value or a list.
  const listed = (argument: Placed | undefined, things?: string): Placed[] => {
    if (!argument || isAbsent(argument)) return [];
    const content = contentOf(argument.value);
    if (content.kind === 'tuple' && (argument.value.kind === 'tuple' || content.order === 'set'))
      keys.refuse(
        `ReadRowsQuery refuses a ${content.order === 'set' ? 'set' : 'tuple'}`,
        argument,
        'It takes one value, or a list.',
      );
    return content.kind === 'client' || (content.kind === 'text' && !content.given)
      ? [argument]
      : (keys.items(argument, things) ?? []);
  };
  for (const key of listed(given.row_keys))
    keys.addKey(key, keys.bound(key), 'Bigtable', { element: keyElement(key, pythonBytes) });
  for (const range of listed(given.row_ranges, 'a list of ranges')) addRowRange(keys, range, true);
  keys.extend = ({ range, kind }, spell) => {
    const write = orPlain(spell, pythonBytes);
    const name = kind === 'key' ? 'row_keys' : 'row_ranges';
    const item = kind === 'key' ? write(range.start) : `RowRange(${writePythonBounds(range, 'is_inclusive', write)})`;
    return given[name] ? null : addingKeyword(call, `${name}=[${item}]`);
  };
  const self = setParts(machine, newUnion(machine, QUERY, call), {
    limit: given.limit,
    filter: given.row_filter,
    isMeant: given.row_keys ?? given.row_ranges,
  });
  return withPart(machine, self, placed(newRangeGroup(PART, call, keys), call));
}

const readsQuery: Builtin = (call) => {
  const argument = argumentOf(call, 0, call.name === 'read_rows_sharded' ? 'sharded_query' : 'query');
  if (!argument) return undefined;
  const content = contentOf(argument.value);
  for (const item of content.kind === 'tuple' ? itemsOf(content) : [argument]) {
    const keys = new ScanBuilder(call.machine);
    const object = keys.object(item, QUERY);
    recordScan(object ? keysOfUnion(keys, object) : keys, {
      call: { ...call, unseen: undefined },
      object,
      isSplit: object && !isAbsent(partOf(object, 'isSharded')),
    });
  }
  return afterReading(call);
};

/** Both clients have a `read_rows`. Only the data client's takes a query. */
function takesQuery(call: Call): boolean {
  const { machine, args } = call;
  const [first] = args;
  if (call.named.has('query')) return true;
  if (!first) return false;
  const { value } = first;
  if ([clientObjectOf(machine, value), ...clientObjectsIn(value)].some((object) => object?.of === QUERY)) return true;
  const isKnownOther = value.kind === 'box' || (value.kind === 'text' && !value.given);
  const isClassic =
    /\b(?:start_key|end_key|RowSet|row_set)\b|\.instance\(/.test(machine.text) && !textMentions(machine, DATA_CLIENT);
  return (
    args.length === 1 &&
    call.named.size === 0 &&
    !isKnownOther &&
    value.kind === 'unknown' &&
    value.isSource === true &&
    !isTextType(value.type) &&
    !isBytesType(value.type) &&
    !isClassic
  );
}

const readsRows: Builtin = (call) => {
  const { machine } = call;
  if (!isOfTable(call) && !['start_key', 'end_key', 'row_set'].some((name) => call.named.has(name))) return undefined;
  if (takesQuery(call)) return readsQuery(call);
  const keys = new ScanBuilder(machine, pythonBytes);
  const given = argumentsBy(keys, call, [
    'start_key',
    'end_key',
    'limit',
    'filter_',
    'end_inclusive',
    'row_set',
    'retry',
  ]);
  const names = { start: 'start_key', end: 'end_key', flags: { end: 'end_inclusive' } };
  const object = isAbsent(given.row_set) ? undefined : keys.object(given.row_set!, ROW_SET);
  if (object) keysOfUnion(keys, object);
  if (object && (isPresent(given.start_key) || isPresent(given.end_key)))
    keys.refuse('read_rows refuses a start or an end key beside a row_set', call, 'Add the range to the RowSet.');
  else if (!isAbsent(given.start_key) || !isAbsent(given.end_key)) {
    const [start, end] = [asciiBound(keys, given.start_key), asciiBound(keys, given.end_key)];
    const flags = { startOpen: false, endClosed: keys.flag(given.end_inclusive, false) };
    keys.addRange(call, start, end, {
      ...flags,
      endSpan: end.text && spanOf(end),
      restate: restating(call, given, names, between(start.key, false, end.key, flags.endClosed)),
      flip: flipping(flags, () => null, keywordFlag(call, given.end_inclusive, 'end_inclusive')),
    });
  } else if (!object) keys.orEverything().extend = restating(call, given, names, WHOLE_TABLE);
  keys.limit(withKeyword(machine, given.limit));
  addFilter(keys, given.filter_);
  recordScan(keys, { call, object });
  return afterReading(call);
};

const readsRow: Builtin = (call) => {
  const { machine, name } = call;
  const key = argumentOf(call, 0, 'row_key');
  if (!key || key.value.kind === 'number' || !isOfTable(call)) return undefined;
  const keys = new ScanBuilder(machine, pythonBytes);
  const isData = name === 'row_exists' || call.named.has('row_filter') || textMentions(machine, DATA_CLIENT);
  keys.addKey(key, isData ? keys.bound(key) : asciiBound(keys, key));
  addFilter(keys, argumentOf(call, 1, isData ? 'row_filter' : 'filter_'));
  recordScan(keys, { call });
  return afterReading(call);
};

export const BIGTABLE_PYTHON: Client = {
  functions: {
    ...PYTHON_FILTERS,
    '.RowSet': (call) => newUnion(call.machine, ROW_SET, call),
    '.RowRange': (call) => Object.assign(newClientObject(call.machine, ROW_RANGE, call, {}), { call }),
    '.ReadRowsQuery': newQuery,
    '.ReadFromBigtable': unfollowedRead(BIGTABLE),
  },
  outside: {
    table: opensTable,
    get_authorized_view: opensView(1),
    execute_query: unfollowedRead(/BigtableDataClient/),
    get_table: (call) =>
      opensTable({ ...call, args: [argumentOf(call, 1, 'table_id') ?? call.args[0] ?? placed(NOTHING, call)] }),
    ...named('read_rows yield_rows', readsRows),
    ...named('read_rows_stream read_rows_sharded', readsQuery),
    ...named('read_row row_exists', readsRow),
    ...named(Object.keys(ROW_SET.calls).join(' '), (call: Call) =>
      adopt(call, (machine, span, born) => newUnion(machine, ROW_SET, span, born)),
    ),
  },
};
