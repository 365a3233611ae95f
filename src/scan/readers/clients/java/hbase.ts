import { constructors } from '../../../../code/java/library.ts';
import { methodsOf, named } from '../../../../code/library/pure.ts';
import { newClientObject, partOf } from '../../../../code/run/heap.ts';
import type { Builtin, Call, ClientObject, ClientType, Placed, Table, Value } from '../../../../code/run/model.ts';
import { isBytesType } from '../../../../code/run/types.ts';
import { contentOf, itemsOf } from '../../../../code/run/values.ts';
import { spanOf } from '../../../../code/syntax/nodes.ts';
import { rangeHolding } from '../../../../core/ranges/intersect.ts';
import { singleKey } from '../../../../core/ranges/range.ts';
import { negated, passingAny, within } from '../../../model/key-conditions.ts';
import { filterMismatch, residueOf, rowFiltersOf } from '../../hbase/filter.ts';
import { clientObjectOf, clientObjectsIn, isOfOtherType, isOfType } from '../arguments.ts';
import type { Client } from '../client.ts';
import { orPlain, type Element } from '../editing/elements.ts';
import {
  adopt,
  afterReading,
  mayBeOfStore,
  opensTable,
  recordScan,
  setting,
  tableNameOf,
  textMentions,
} from '../objects.ts';
import { ScanBuilder } from '../scan-builder.ts';
import { javaByteArray } from '../write.ts';
import { FILTER_CONSTANTS, FILTER_FUNCTIONS, passedBy } from './hbase-filters.ts';
import { blankScan, CHANGES_NO_KEY, GETTERS, keysOfScan, newScan, SCAN, SETTING_TIMES } from './hbase-scan.ts';

/* The HBase client's calls that read, and its Get. */

const HBASE_MARK = /hbase/i;
const TABLE_TYPES = ['Table', 'HTable', 'HTableInterface', 'AsyncTable'];
const TABLE_TYPE = new RegExp(`\\b(?:${TABLE_TYPES.join('|')})\\b`);
const SCANNING_TYPE = /\b(?:Table|HTable|HTableInterface|AsyncTable|H?Region|RemoteHTable)\b/;
const WRITES = ['Put', 'Delete', 'Increment', 'Append', 'RowMutations'];

const GET: ClientType = {
  noun: 'Get',
  calls: {
    ...Object.fromEntries(Object.keys(SETTING_TIMES).map((name) => [name, (self: ClientObject) => self])),
    setFilter: setting('filter'),
    getRow: (self) => partOf(self, 'row').value,
  },
  getters: GETTERS,
  harmless: CHANGES_NO_KEY,
  isFixed: true,
  settle(self, machine) {
    const keys = new ScanBuilder(machine, javaByteArray);
    addGet(keys, self);
    recordScan(keys, { object: self, isHBase: true });
  },
};

function addGet(keys: ScanBuilder, get: ClientObject): void {
  const row = keys.bound(partOf(keys.using(get), 'row'));
  const filter = partOf(get, 'filter');
  const rows = { range: singleKey(row.key), isReversed: false };
  const passed = passedBy(keys, filter, rows);
  const { ranges } = passed;
  keys.rowFilters.push(...rowFiltersOf(passed, filter, true));
  // In a list of Gets, each has its own filter.
  const residue = residueOf(passed, filter);
  if (residue) keys.require(passingAny([negated(within([rows.range])), residue]));
  const element: Element = {
    ...spanOf(get.span),
    write: ({ range, kind }, spell) =>
      kind === 'key' ? `new Get(${orPlain(spell, javaByteArray)(range.start)})` : null,
  };
  if (row.key === '' || keys.isUnknown || rangeHolding(ranges, row.key) >= 0)
    keys.addKey(get.span, row, 'HBase', { element });
  else keys.findings.push(...filterMismatch(rows, passed, spanOf(filter), () => null));
}

const readsGets: Builtin = (call) => {
  const [argument] = call.args;
  if (!argument) return undefined;
  const isOnTable =
    call.args.length === 1 &&
    call.name !== 'batch' &&
    isOfType(call.self, TABLE_TYPE) &&
    textMentions(call.machine, HBASE_MARK);
  const holdsGet = isOfType(argument, /\bGet\b/) || clientObjectsIn(argument.value).some(({ of }) => of === GET);
  if (!isOnTable && !holdsGet) return undefined;
  const keys = new ScanBuilder(call.machine, javaByteArray);
  const isList = argument.value.kind === 'box';
  for (const item of isList ? (keys.items(argument, 'a list of Gets') ?? []) : [argument]) {
    const get =
      item.value.kind === 'unknown' && WRITES.includes(item.value.type ?? '') ? undefined : keys.object(item, GET);
    if (get) addGet(keys, get);
  }
  recordScan(keys, { call, object: argument.value.kind === 'client' ? argument.value : undefined, isHBase: true });
  return afterReading(call);
};

function newGet(call: Call): Value | undefined {
  const { machine, args } = call;
  const [row] = args;
  if (!row || args.length !== 1 || isOfType(row, /^Get$/)) return undefined;
  if (row.value.kind !== 'client') return newClientObject(machine, GET, call, { row, filter: undefined });
  if (row.value.of !== GET) return undefined;
  row.value.isUsed = true;
  return newClientObject(machine, GET, call, { row: partOf(row.value, 'row'), filter: partOf(row.value, 'filter') });
}

function isBytes(argument: Placed): boolean {
  const content = contentOf(argument.value);
  if (content.kind === 'text') return content.isBytes;
  return content.kind === 'unknown' && (isBytesType(content.type) || !content.isSource) && !content.alternatives;
}

/** `at` is where a call takes its scan, if it surely takes one. */
function readsScan(at?: number): Builtin {
  return (call) => {
    const { machine, args } = call;
    const holdsScan = ({ value }: Placed): boolean =>
      [clientObjectOf(machine, value), ...clientObjectsIn(value)].some((object) => object?.of === SCAN);
    const argument =
      args.find(holdsScan) ??
      args.find((each) => isOfType(each, /^Scan$/)) ??
      (at === undefined || (at === 0 && !mayBeOfStore(call, HBASE_MARK, SCANNING_TYPE)) ? undefined : args[at]);
    if (!argument || argument.value.kind === 'number') return undefined;
    const table = tableNameOf(call.self) ?? (argument === args[0] ? undefined : tableNameOf(args[0]));
    const content = contentOf(argument.value);
    // `getScanner` also takes a column family, with or without a qualifier.
    const isFamily = call.name === 'getScanner' && !holdsScan(argument) && (args.length > 1 || isBytes(argument));
    for (const item of content.kind === 'tuple' ? itemsOf(content) : [argument]) {
      const unseen = new ScanBuilder(machine).orEverything();
      const object = isFamily ? undefined : unseen.object(item, SCAN);
      recordScan(object ? keysOfScan(machine, object, call.name === 'initTableMapperJob') : unseen, {
        call,
        object,
        table,
        isHBase: true,
      });
    }
    return afterReading(call);
  };
}

const OF_JOBS: Table = {
  ...named('initTableMapperJob initTableSnapshotMapperJob', readsScan(1)),
  ...named('convertScanToString toScan', readsScan()),
};

export const HBASE: Client = {
  functions: {
    ...FILTER_FUNCTIONS,
    ...Object.fromEntries(Object.entries(OF_JOBS).map(([name, reads]) => [`.${name}`, reads])),
    'new .Scan': newScan,
    'new .Get': newGet,
    'TableName.valueOf': ({ args }) =>
      args.length === 1 && args[0]!.value.kind === 'text' ? args[0]!.value : undefined,
    'new .HTable': (call) => opensTable({ ...call, args: call.args.slice(1) }),
  },
  constants: FILTER_CONSTANTS,
  types: TABLE_TYPES,
  inert: {
    ...constructors(
      [...WRITES, 'KeyValue', 'ImmutableBytesWritable', 'HColumnDescriptor', 'HTableDescriptor'],
      'looks',
    ),
    ...methodsOf(
      [
        ...WRITES,
        ...TABLE_TYPES,
        'Result',
        'Admin',
        'HBaseAdmin',
        'BufferedMutator',
        'RegionLocator',
        'TableName',
      ].join(' '),
      '*',
      'looks',
    ),
    ...methodsOf(
      'CellUtil',
      'matchingRows matchingRow matchingFamily matchingQualifier matchingColumn matchingValue',
      'looks',
    ),
  },
  outside: {
    ...OF_JOBS,
    getTable: opensTable,
    // A write's builder gives the write back.
    ...named('addColumn addColumns addFamily setDurability setTTL setAttribute', ({ self }: Call) =>
      isOfType(self, new RegExp(`^(?:${WRITES.join('|')})$`)) ? self!.value : undefined,
    ),
    getScanner: readsScan(0),
    ...named('scan scanAll setScan find rowCount hbaseRDD', readsScan()),
    ...named('get getAll exists existsAll batch', readsGets),
    ...named(
      'withStartRow withStopRow setStartRow setStopRow setRowPrefixFilter setStartStopRowForPrefixScan',
      (call: Call) => (isOfOtherType(call.self, /\bScan$/) ? undefined : adopt(call, blankScan)),
    ),
  },
};
