import { named } from '../../../../code/library/pure.ts';
import { newBuffer, newClientObject, partOf, setParts } from '../../../../code/run/heap.ts';
import type { Call, ClientObject, ClientType, Machine, Method, Placed, Value } from '../../../../code/run/model.ts';
import { resultOf } from '../../../../code/run/needs.ts';
import { isBytesType } from '../../../../code/run/types.ts';
import {
  alternativesOf,
  contentOf,
  doubt,
  itemsOf,
  placed,
  textAt,
  tupleOfItems,
} from '../../../../code/run/values.ts';
import { asUtf8, NOTHING, plainBytes, truthOf, type Text } from '../../../../code/scalars.ts';
import { spanOf, spanOver } from '../../../../code/syntax/nodes.ts';
import { uncertain, type Diagnostic, type Edit, type Span } from '../../../../core/base/finding.ts';
import { formatKey, quoteKey } from '../../../../core/keys/escaped.ts';
import { prefixEnd, type Key } from '../../../../core/keys/key.ts';
import { isWithin } from '../../../../core/ranges/intersect.ts';
import { between, halfOpen, isEmpty, isWholeTable, type RowRange, type Side } from '../../../../core/ranges/range.ts';
import { inserting } from '../../../../text/list-edits.ts';
import { replacing } from '../../../model/editor.ts';
import { rowFilter, rowLimit } from '../../../model/filters.ts';
import { cutByFilter, filterMismatch, residueOf, rowFiltersOf } from '../../hbase/filter.ts';
import { clientObjectOf, clientObjectsIn } from '../arguments.ts';
import { flagEdits, flipping } from '../editing/bounds.ts';
import { C_LIST, linkAround, orPlain, removingElement } from '../editing/elements.ts';
import { recordScan, setting, settingLimit } from '../objects.ts';
import { isAbsent, ScanBuilder, type Bound, type CodeRange } from '../scan-builder.ts';
import { javaByteArray, writeHBaseSide } from '../write.ts';
import { passedBy } from './hbase-filters.ts';
import { settingSides } from './sides.ts';

/* The HBase client's Scan. */

const NEUTRAL = `addFamily addColumn setMaxVersions readAllVersions readVersions
  setBatch setMaxResultsPerColumnFamily setRowOffsetPerColumnFamily setCaching setMaxResultSize setFamilyMap setCacheBlocks
  setAllowPartialResults setLoadColumnFamiliesOnDemand setRaw setSmall setAttribute setId setAuthorizations setACL setConsistency
  setReplicaId setIsolationLevel setPriority setScanMetricsEnabled setEnableScanMetricsByRegion setAsyncPrefetch setReadType
  setNeedCursorResult setCheckExistenceOnly setQueryMetricsEnabled`;
export const CHANGES_NO_KEY = new RegExp(`^(?:${NEUTRAL.split(/\s+/).join('|')})$`);
export const GETTERS = new RegExp(
  `^(?:get(?:Families|FamilyMap|TimeRange|ColumnFamilyTimeRange|MaxVersions|Batch|Caching|CacheBlocks|MaxResultSize|MaxResultsPerColumnFamily|RowOffsetPerColumnFamily|Limit|Attribute|AttributesMap|Id|ReadType|ScanMetrics|Consistency|Priority|Fingerprint|StopRow)|has(?:Filter|Families)|is(?:Reversed|Raw|Small|GetScan|CheckExistenceOnly)|include(?:Start|Stop)Row|numFamilies|to(?:JSON|Map))$`,
);

const NOWHERE: Span = { from: 0, to: 0 };

/** A flag that no argument gives is placed where one could be added, or nowhere. */
function flagAt(value: boolean, at?: number): Placed {
  return placed(truthOf(value), at === undefined ? NOWHERE : { from: at, to: at });
}

function withRow(side: 'start' | 'stop', isDeprecated: boolean): Method {
  return (self, call) => {
    const { machine } = call;
    const [row, flag] = call.args;
    if (!row) return undefined;
    const isInclusive = flag ?? flagAt(side === 'start', isDeprecated ? undefined : row.to);
    setParts(machine, self, { [side]: row, [`${side}Inclusive`]: isInclusive });
    if (side === 'stop') setParts(machine, self, { prefix: undefined });
    if (!isDeprecated) return self;
    // The older setters make a scan with equal rows read that row.
    const hasPrefix = !isAbsent(partOf(self, 'prefix'));
    const [start, stop] = [partOf(self, 'start'), partOf(self, hasPrefix ? 'prefix' : 'stop')].map(({ value }) =>
      contentOf(value),
    );
    const keyOf = (text: Text): Key => asUtf8(text).text as Key;
    const areEqual =
      start?.kind === 'text' &&
      stop?.kind === 'text' &&
      start.text !== '' &&
      keyOf(start) === (hasPrefix ? prefixEnd(keyOf(stop)) : keyOf(stop));
    return areEqual ? setParts(machine, self, { stopInclusive: flagAt(true) }) : self;
  };
}

const withPrefix: Method = (self, call) => {
  const [prefix] = call.args;
  if (!prefix) return undefined;
  const earlier = isAbsent(partOf(self, 'prefix'))
    ? tupleOfItems([partOf(self, 'start'), partOf(self, 'stop')])
    : NOTHING;
  return setParts(call.machine, self, {
    start: prefix,
    stop: undefined,
    prefix,
    startInclusive: flagAt(true),
    stopInclusive: flagAt(false),

    replaced: placed(earlier, call),
  });
};

/** A row with no cell of these times is dropped. */
export const SETTING_TIMES = named(
  'setTimeRange setTimestamp setTimeStamp setColumnFamilyTimeRange',
  setting('times', (call) => placed(truthOf(true), call)),
);

/** While `prefix` is set, the stop row is the one that follows it. */
export const SCAN: ClientType = {
  noun: 'scan',
  harmless: CHANGES_NO_KEY,
  getters: GETTERS,
  calls: {
    withStartRow: withRow('start', false),
    withStopRow: withRow('stop', false),
    setStartRow: withRow('start', true),
    setStopRow: withRow('stop', true),
    ...named('setRowPrefixFilter setStartStopRowForPrefixScan', withPrefix),
    getStartRow: (self, call) => rowOf(self, 'start', call),
    getStopRow: (self, call) => (isAbsent(partOf(self, 'prefix')) ? rowOf(self, 'stop', call) : undefined),
    getFilter: (self, call) => (self.doubts.length > 0 ? resultOf(call) : partOf(self, 'filter').value),
    ...SETTING_TIMES,
    setReversed: setting('reversed'),
    setFilter: (self, call) =>
      call.args[0] && setParts(call.machine, self, { filter: call.args[0], filterCall: placed(NOTHING, call) }),
    ...named('setLimit setOneRowLimit', settingLimit),
  },
  settle: (self, machine) => recordScan(keysOfScan(machine, self), { object: self, isHBase: true }),
};

function rowOf(scan: ClientObject, side: 'start' | 'stop', call: Call): Value {
  if (scan.doubts.length > 0) return resultOf(call);
  return isAbsent(partOf(scan, side)) ? newBuffer(call.machine, plainBytes('')) : partOf(scan, side).value;
}

const SCAN_PARTS = 'start stop prefix startInclusive stopInclusive replaced reversed filter filterCall limit times';

export function blankScan(machine: Machine, span: Span, born?: number): ClientObject {
  return newClientObject(machine, SCAN, span, named(SCAN_PARTS, undefined), born);
}

export function newScan(call: Call): Value {
  const { machine } = call;
  const [first, second] = call.args;
  const self = blankScan(machine, call);
  const set = (name: string, argument: Placed): unknown => SCAN.calls[name]!(self, { ...call, args: [argument] });
  const other = clientObjectOf(machine, first?.value);
  if (other?.of === SCAN) {
    other.isUsed = true;
    doubt(self, other.doubts);
    self.isFromOutside = other.isFromOutside;
    return setParts(machine, self, Object.fromEntries([...other.cells].map(([name, cell]) => [name, cell.placed])));
  }
  const get = other?.of.noun === 'Get' ? other : undefined;
  if (get) get.isUsed = true;
  const row = get ? partOf(get, 'row') : first;
  const isObject =
    second === undefined &&
    first?.value.kind === 'unknown' &&
    (/^(?:Scan|Get)$/.test(first.value.type ?? '') || clientObjectsIn(first.value).length > 0);
  if (isObject) {
    doubt(self, [new ScanBuilder(machine).unseen(first, 'a scan')]);
    self.isFromOutside = true;
  } else if (row) set('setStartRow', row);
  if (row && get) {
    set('setStopRow', row);
    setParts(machine, self, { filter: partOf(get, 'filter') });
  }
  if (second) set(isFilter(second) ? 'setFilter' : 'setStopRow', second);
  return self;
}

function isFilter({ value }: Placed): boolean {
  return alternativesOf(value).some(
    (each) =>
      each.kind === 'client' ||
      each.kind === 'record' ||
      (each.kind === 'unknown' && each.type !== undefined && !isBytesType(each.type)),
  );
}

/** A MapReduce job cuts the scan at its regions, and gives each task only two rows. */
function asInJob(keys: ScanBuilder, rows: CodeRange, isReversed: boolean): CodeRange {
  const { start, end, startOpen, endClosed } = rows.range;
  const span = spanOf(rows);
  if (isReversed)
    keys.doubt(
      uncertain(
        'A MapReduce job does not reverse a scan',
        'It reads nothing unless one region holds both rows.',
        'scan forwards',
        span,
      ),
    );
  if (isReversed || (!startOpen && !endClosed)) return rows;
  if (start === end) {
    keys.doubt(
      uncertain(
        'This job starts and stops at one row',
        'Whether its task reads that row differs between versions.',
        'use a Get',
        span,
      ),
    );
    return rows;
  }
  const whyFixed = 'A MapReduce job always includes the start row and excludes the stop row.';
  const effects = [
    startOpen && `reads ${quoteKey(start)}, which a resumed job has read before`,
    endClosed && `leaves out ${quoteKey(end)}`,
  ];
  keys.findings.push({
    code: startOpen ? 'read-twice' : 'closed-end',
    title: `The job ignores the scan's flags, and ${effects.filter(Boolean).join(', and ')}`,
    detail: `${whyFixed} Add a zero byte to the row instead.`,
    span,
    proof: formatKey(startOpen ? start : end),
  });
  return { ...rows, range: halfOpen(start, end), flip: undefined, restate: undefined, whyFixed };
}

export function keysOfScan(machine: Machine, scan: ClientObject, isInJob = false): ScanBuilder {
  const keys = new ScanBuilder(machine, javaByteArray);
  const part = (name: string): Placed => partOf(scan, name);
  keys.using(scan);
  const isReversed = keys.flag(part('reversed'), false);
  keys.isReversed = isReversed;
  const written = rowsOf(keys, scan, isReversed);
  const rows = isInJob ? asInJob(keys, written, isReversed) : written;
  const scanned = { range: rows.range, isReversed };
  const filter = part('filter');
  const filterCall = part('filterCall');
  const passed = passedBy(keys, filter, scanned);
  const span = spanOf(filterCall.to > filterCall.from && !isAbsent(filter) ? filterCall : filter);
  keys.limit(part('limit'));
  keys.rowFilters.push(
    ...rowFiltersOf(keys.causes.length > 0 && passed.residue ? null : passed, span, !isAbsent(part('limit'))),
  );
  keys.require(residueOf(passed, span));
  if (!isAbsent(part('times'))) keys.rowFilters.push(rowFilter(part('times')));
  if (!isWithin([rows.range], passed.ranges)) keys.keyFilters.push({ rows: rows.range, ...span });
  if (passed.stopsEarly) keys.findings.push(rowLimit(textAt(machine, filter), spanOf(filter)));

  const isWhole = isWholeTable([rows.range]);
  if (isEmpty(rows.range) || isWithin([rows.range], passed.ranges)) keys.ranges = isWhole ? [] : [rows];
  else if (passed.items.length > 0 && isWithin(passed.ranges, [rows.range])) keys.ranges = [...passed.items];
  else keys.ranges = cutByFilter(rows.range, passed.ranges, span);
  keys.isAll = isWhole && isWholeTable(passed.ranges);
  if (keys.isAll) keys.extend = rows.restate;
  const [only] = passed.items;
  const isPlain =
    isWhole &&
    !isReversed &&
    only?.start &&
    passed.items.length === 1 &&
    only.from === filter.from &&
    machine.text.startsWith('setFilter', span.from);
  const edit = isPlain
    ? replacing(span, `setRowPrefixFilter(${machine.text.slice(only.start.from, only.start.to)})`)
    : null;
  if (!isEmpty(rows.range) && !keys.isUnknown)
    keys.findings.push(...filterMismatch(scanned, passed, span, () => edit && [edit]));
  return keys;
}

/** What the start and stop rows say, before any filter. */
function rowsOf(keys: ScanBuilder, scan: ClientObject, isReversed: boolean): CodeRange {
  const { machine } = keys;
  const part = (name: string): Placed => partOf(scan, name);
  const start = keys.bound(part('start'));
  const prefix = isAbsent(part('prefix')) ? undefined : keys.bound(part('prefix'));
  const stop: Bound = prefix ? { ...prefix, key: prefixEnd(prefix.key), text: undefined } : keys.bound(part('stop'));
  const includesStart = keys.flag(part('startInclusive'), true);
  const includesStop = keys.flag(part('stopInclusive'), false);
  const written = [start, stop].filter(({ text }) => text).sort((a, b) => a.from - b.from);
  const span = written.length > 0 ? spanOver(written) : scan.span;
  const flip =
    (name: string) =>
    (wanted: boolean): Edit[] | null => {
      const flag = part(name);
      return flag.to === 0
        ? null
        : flagEdits(machine, flag.from < flag.to ? flag : undefined, wanted, (word) => inserting(flag.to, `, ${word}`));
    };
  if (prefix?.isKnown && prefix.key === '')
    keys.failedNarrowing = { span, why: 'The prefix is empty, and every key starts with that.' };
  if (isReversed) {
    const range = between(stop.key, !includesStop, start.key, includesStart);
    const whyEmpty = prefix
      ? 'A reversed scan goes down from its start row, and a prefix puts the stop row above it. Start at the key after the prefix, and stop at the prefix.'
      : 'A reversed scan goes down from its start row, so its stop row must be the lower one.';
    const forward = restating(machine.text, scan, mirrored(range), start, stop)!;
    return {
      range,
      kind: 'range',
      ...span,
      restate: prefix ? undefined : (shape, spell) => forward({ ...shape, range: mirrored(shape.range) }, spell),
      start: stop,
      end: start,
      whyEmpty,
      flip: flipping(range, flip('stopInclusive'), flip('startInclusive')),
    };
  }
  const range = between(start.key, !includesStart, stop.key, includesStop);
  if (prefix) keys.findings.push(...replacedByPrefix(scan, prefix));
  const restate = restating(machine.text, scan, range, start, prefix ? undefined : stop);
  if (prefix && prefix.from === start.from) return { range, kind: 'prefix', ...span, start, restate };

  return {
    range,
    kind: 'range',
    ...span,
    endSpan: stop.text && spanOf(stop),
    start,
    end: stop,
    asPrefix: (expression) => makingPrefix(machine.text, start, stop, expression),
    restate,
    flip: flipping(range, flip('startInclusive'), flip('stopInclusive')),
  };
}

/** The prefix sets both rows. So it takes the place of the start row's call, and a later start row for paging still counts. */
function makingPrefix(text: string, start: Bound, stop: Bound, expression: string): (Edit[] | null)[] {
  const [startCall, stopCall] = [start, stop].map((bound) => {
    const link = linkAround(text, bound);
    return link && /^\.(?:with|set)St(?:art|op)Row/.test(text.slice(link.from, link.to)) ? link : undefined;
  });
  if (!stopCall) return [];
  const insert = `.setRowPrefixFilter(${expression})`;
  const removal = removingElement(text, stopCall, C_LIST);
  return [startCall && removal ? [{ ...startCall, insert }, ...removal] : null, [{ ...stopCall, insert }]];
}

/** A reversed scan's start row is the end of its range. */
function mirrored({ start, startOpen, end, endClosed }: RowRange): RowRange {
  return between(end, !endClosed, start, !startOpen);
}

/** Without `stop`, the scan has a prefix, whose call gives way to a start and a stop row. */
function restating(text: string, scan: ClientObject, old: RowRange, start: Bound, stop?: Bound): CodeRange['restate'] {
  return ({ range }, spell) => {
    const link = (side: Side): string => writeHBaseSide(range, side, orPlain(spell, javaByteArray));
    if (stop)
      return settingSides(
        text,
        { head: scan.span, range: old, bounds: { start, end: stop }, noKey: 'new byte[0]', link },
        range,
      );
    const call = linkAround(text, start);
    if (!call) return null;
    return isWholeTable([range])
      ? removingElement(text, call, C_LIST)
      : [{ ...call, insert: link('start') + link('end') }];
  };
}

function replacedByPrefix(scan: ClientObject, prefix: Bound): Diagnostic[] {
  const replaced = partOf(scan, 'replaced');
  const rows = replaced.value.kind === 'tuple' ? itemsOf(replaced.value).map(({ value }) => contentOf(value)) : [];
  if (!rows.some((row) => row.kind === 'text' && row.text !== prefix.key && row.text.startsWith(prefix.key))) return [];
  const title = `The prefix ${quoteKey(prefix.key)} replaces the rows that were set before it`;
  return [
    {
      code: 'options-not-intersected',
      title,
      detail: 'The whole prefix is read. Set the prefix first, and then the start or the stop row.',
      span: spanOf(replaced),
    },
  ];
}
