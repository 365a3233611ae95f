import grammar from 'tree-sitter-go/tree-sitter-go.wasm?deflated';
import { GO } from '../../../../code/go/library.ts';
import { lowerGo } from '../../../../code/go/statements.ts';
import { listOf } from '../../../../code/library/lists.ts';
import { named } from '../../../../code/library/pure.ts';
import { newClientObject, partOf } from '../../../../code/run/heap.ts';
import type { Builtin, Call, ClientType, Placed } from '../../../../code/run/model.ts';
import { listIn } from '../../../../code/run/sequences.ts';
import { alternativesOf, placed, unknownOf } from '../../../../code/run/values.ts';
import { spanOf } from '../../../../code/syntax/nodes.ts';
import type { Edit } from '../../../../core/base/finding.ts';
import { WHOLE_TABLE, type RowRange } from '../../../../core/ranges/range.ts';
import { zeroLimit } from '../../../model/filters.ts';
import { clientObjectsIn, isOfOtherType, originOf } from '../arguments.ts';
import { addFilter } from '../bigtable-filters.ts';
import { libraryOf, type Client } from '../client.ts';
import { keyElement, orPlain, type Element } from '../editing/elements.ts';
import { loaderOf } from '../loader.ts';
import { afterReading, opensTable, opensView, recordScan } from '../objects.ts';
import { isAbsent, newRangeGroup, ScanBuilder, type CodeRange } from '../scan-builder.ts';
import { goRangeName, goString, writeGoRange } from '../write.ts';
import { GO_FILTERS } from './filters.ts';

/* Go's Bigtable client. */

const ROWS: ClientType = {
  noun: 'RowSet',
  getters: /^(?:String|Contains|Unbounded)$/,
  calls: {},
  isFixed: true,
  settle(self, machine) {
    const keys = new ScanBuilder(machine);
    keys.addParts(placed(self, self.span), ROWS);
    recordScan(keys, { object: self, isWeak: true });
  },
};

/** Whether the value goes to a variable, a field or a result whose type is `RowRange`. */
function mustBeOneRange(text: string, at: number): boolean {
  const before = text.slice(Math.max(0, at - 2000), at);
  const signature = before.match(/\bfunc\b.*/g)?.at(-1) ?? '';
  return /\breturn\s+$/.test(before) ? /RowRange\b/.test(signature) : /(?:RowRange\s*=|\w:)\s*$/.test(before);
}

function rangeElement({ machine: { text }, whole, from, name }: Call): Element {
  const ofPackage = text.slice(whole.from, from);
  return {
    ...spanOf(whole),
    write: (shape, spell) => ofPackage + writeGoRange(shape, orPlain(spell, goString)),
    // One row is a list of keys, and no range.
    asList:
      name === 'SingleRow' || mustBeOneRange(text, whole.from)
        ? undefined
        : (items) => `${ofPackage}RowRangeList{${items.join(', ')}}`,
  };
}

function making(read: (keys: ScanBuilder, call: Call, more: Partial<CodeRange>) => void): Builtin {
  return (call) => {
    const keys = new ScanBuilder(call.machine, goString);
    if (call.unseen) keys.markUnknown(call.unseen);
    read(keys, call, {
      element: rangeElement(call),
      asPrefix: (start) => [[{ ...spanOf(call), insert: `PrefixRange(${start})` }]],
    });
    return newRangeGroup(ROWS, call.whole, keys);
  };
}

function ranging(startOpen: boolean, endClosed: boolean): Builtin {
  return making((keys, { args, from, name, whole }, more) => {
    const flip = (range: RowRange): Edit[] => [{ from, to: from + name.length, insert: goRangeName(range) }];
    keys.addRange(whole, keys.bound(args[0]), keys.bound(args[1]), { ...more, startOpen, endClosed, flip });
  });
}

function addRows(keys: ScanBuilder, rows: Placed): void {
  const { value } = rows;
  if (value.kind === 'record' && value.cells.size === 0)
    return keys.add({ range: WHOLE_TABLE, kind: 'range', ...spanOf(rows) });
  const type = value.kind === 'box' || value.kind === 'unknown' ? (value.type ?? '') : '';
  const areKeys = /RowList$|\[\]string/.test(type);
  if (value.kind !== 'box' && !areKeys) return keys.addParts(rows, ROWS);
  const items = keys.items(rows, areKeys ? undefined : 'a list of ranges');
  for (const item of items ?? []) {
    if (areKeys || item.value.kind === 'text')
      keys.addKey(item, keys.bound(item), 'Bigtable', { element: keyElement(item, goString) });
    else addRows(keys, item);
  }
  if (items?.length === 0)
    keys.findings.push({
      code: 'reads-nothing',
      title: 'The list is empty',
      detail: 'The client sends no request for it, and gives no error.',
      span: spanOf(rows),
    });
}

const LIMIT: ClientType = { noun: 'limit', calls: {}, isFixed: true };

const IDLE: ClientType = { noun: 'option', calls: {}, isFixed: true };

/** A type of the text's own may be an interface that a table fits. */
function isOfTable({ self }: Call): boolean {
  return !isOfOtherType(self, /^(?:bigtable\.)?\w+$/) && !/spanner|bigquery/.test(originOf(self));
}
/** An option that is not known may be a filter. */
function mayBeFilter({ value }: Placed): boolean {
  return alternativesOf(value).some((each) =>
    each.kind === 'client' ? each.of !== LIMIT && each.of !== IDLE : each.kind !== 'nothing',
  );
}

function addOptions(keys: ScanBuilder, options: readonly Placed[], { unseen }: Call): void {
  // Each filter takes the place of the one before.
  const filter = options.findLast(mayBeFilter);
  if (unseen?.span) addFilter(keys, placed(unknownOf([unseen]), unseen.span));
  else addFilter(keys, filter);
  for (const option of options) {
    const limit =
      option.value.kind === 'client' && option.value.of === LIMIT ? partOf(option.value, 'rows').value : undefined;
    if (limit?.kind === 'number' && limit.value < 0) keys.refuse('The client refuses a negative limit', option);
    else if (limit?.kind === 'number' && limit.value === 0n) {
      keys.findings.push(zeroLimit(spanOf(option)));
      [keys.ranges, keys.isAll] = [[], false];
    } else if (alternativesOf(option.value).some((each) => each.kind === 'client' && each.of === LIMIT))
      keys.limit(option);
  }
}

const readsRows: Builtin = (call) => {
  const [, rows, visit, ...options] = call.args;
  if (!rows || !visit || (!isOfTable(call) && clientObjectsIn(rows.value).length === 0)) return undefined;
  const keys = new ScanBuilder(call.machine, goString);
  if (isAbsent(rows)) keys.orEverything(rows, 'The client takes nil for the whole table.');
  else addRows(keys, rows);
  addOptions(keys, options, call);
  recordScan(keys, { call: { ...call, unseen: undefined } });
  return afterReading(call);
};

const readsRow: Builtin = (call) => {
  const [, key, ...options] = call.args;
  if (!key) return undefined;
  // Spanner's takes a table, a key and columns.
  const takesColumns = options.some(({ value }) => value.kind === 'box' || value.kind === 'record');
  if (takesColumns || !isOfTable(call) || options.some((each) => /spanner/.test(originOf(each)))) return undefined;
  const keys = new ScanBuilder(call.machine, goString);
  keys.addKey(key, keys.bound(key));
  addOptions(keys, options, call);
  recordScan(keys, { call: { ...call, unseen: undefined } });
  return afterReading(call);
};

const converting: Builtin = (call) => {
  const [list] = call.args;
  // A conversion shares its slice's items.
  if (list?.value.kind === 'box') return { ...list.value, type: call.name };
  const items = list && (list.value.kind === 'nothing' ? [] : listIn(call.machine, list.value, list, true));
  return items && listOf(call, items, call.name);
};

const CLIENT: Client = {
  functions: {
    ...named('.NewRange .NewClosedOpenRange', ranging(false, false)),
    '.NewOpenRange': ranging(true, false),
    '.NewClosedRange': ranging(false, true),
    '.NewOpenClosedRange': ranging(true, true),
    '.InfiniteRange': making((keys, { args, whole }, more) =>
      keys.addRange(whole, keys.bound(args[0]), keys.bound(undefined), more),
    ),
    '.InfiniteReverseRange': making((keys, { args, whole }, more) =>
      keys.addRange(whole, keys.bound(undefined), keys.bound(args[0]), { ...more, endClosed: true }),
    ),
    '.PrefixRange': making((keys, { args, whole }, more) => keys.addPrefix(whole, keys.bound(args[0]), more)),
    '.SingleRow': making((keys, { args, whole }, more) => keys.addKey(whole, keys.bound(args[0]), 'Bigtable', more)),
    '.LimitRows': (call) => newClientObject(call.machine, LIMIT, call, { rows: call.args[0] }),
    ...named('.RowList .RowRangeList', converting),
    '.ReverseScan': (call) => newClientObject(call.machine, IDLE, call, {}),
    '.WithFullReadStats': (call) => afterReading(call) && newClientObject(call.machine, IDLE, call, {}),
    ...GO_FILTERS,
  },
  outside: {
    ...named('Open OpenTable', opensTable),
    OpenAuthorizedView: opensView(0),
    ReadRows: readsRows,
    ReadRow: readsRow,
  },
};

export const load = loaderOf(grammar, lowerGo, libraryOf(GO, [CLIENT]));
