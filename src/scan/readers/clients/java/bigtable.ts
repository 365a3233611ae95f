import { named } from '../../../../code/library/pure.ts';
import { newClientObject, partOf, setParts } from '../../../../code/run/heap.ts';
import type {
  Builtin,
  Call,
  ClientObject,
  ClientType,
  Machine,
  Method,
  Placed,
  Table,
} from '../../../../code/run/model.ts';
import { resultOf } from '../../../../code/run/needs.ts';
import { doubt, placed, textAt } from '../../../../code/run/values.ts';
import { NOTHING, truthOf } from '../../../../code/scalars.ts';
import { spanOf, spanOver } from '../../../../code/syntax/nodes.ts';
import { refusal, type Edit, type Span } from '../../../../core/base/finding.ts';
import { quote } from '../../../../core/base/words.ts';
import { prefixEnd } from '../../../../core/keys/key.ts';
import { quoteRange } from '../../../../core/ranges/notation.ts';
import { between, halfOpen, isEmpty } from '../../../../core/ranges/range.ts';
import { clientObjectOf, clientObjectsIn, isOfOtherType, isOfType, originOf } from '../arguments.ts';
import { addFilter } from '../bigtable-filters.ts';
import type { Client } from '../client.ts';
import { flipping } from '../editing/bounds.ts';
import { addingLinks, orPlain, type Element } from '../editing/elements.ts';
import {
  adopt,
  afterReading,
  BIGTABLE,
  isFreeInFragment,
  mayBeOfStore,
  noParts,
  opensView,
  recordScan,
  setting,
  settingLimit,
  textMentions,
  withPart,
} from '../objects.ts';
import { isAbsent, newRangeGroup, rangeGroupKind, ScanBuilder, type CodeRange, type Speller } from '../scan-builder.ts';
import { unfollowedRead } from '../unfollowed.ts';
import {
  javaByteString,
  javaKey,
  javaString,
  writeByteStringRange,
  writeByteStringSide,
  writeJavaCall,
} from '../write.ts';
import { BIGTABLE_FILTERS, settingFilter } from './bigtable-filters.ts';
import { settingSides } from './sides.ts';

/* The Bigtable client's Query, and the Flink connector's builder. Each is a union of what it is given. */

const DATA_CLIENT = /\bBigtableDataClient$/;

const speller: Speller = (key, old) => (old.isBytes ? javaByteString(key) : javaString(key));

/** A side's flag is placed at the name of the method that set it. */
function withSide(side: 'start' | 'end', isInclusive: boolean): Method {
  return (self, call) => {
    const flag = placed(truthOf(isInclusive), { from: call.from, to: call.from + call.name.length });
    return extended(
      call,
      setParts(call.machine, self, {
        [side]: call.args[0],
        [`${side}Inclusive`]: flag,
        ...(side === 'end' && { prefix: undefined }),
      }),
    );
  };
}

/** `written` covers the range for as long as it is made in one chain. */
function extended({ machine, whole }: Call, self: ClientObject): ClientObject {
  const isOneChain = whole.from === self.span.from;
  return setParts(machine, self, { written: placed(NOTHING, isOneChain ? whole : self.span) });
}

const BYTE_STRING_RANGE: ClientType = {
  noun: 'range',
  getters: /^get(?:Start|End)(?:Bound)?$/,
  calls: {
    ...named('startClosed startUnbounded', withSide('start', true)),
    ...named('endOpen endUnbounded', withSide('end', false)),
    startOpen: withSide('start', false),
    endClosed: withSide('end', true),
    of: (self, call) =>
      extended(
        call,
        setParts(call.machine, self, {
          ...named('prefix startInclusive endInclusive', undefined),
          start: call.args[0],
          end: call.args[1],
        }),
      ),
  },
  settle(self, machine) {
    const keys = new ScanBuilder(machine, speller);
    const written = partOf(keys.using(self), 'written');
    addByteStringRange(keys, self, written, {});
    recordScan(keys, { object: self, isWeak: true });
  },
};

function newRange({ machine, whole }: Call, parts: Table<Placed | undefined>): ClientObject {
  return newClientObject(machine, BYTE_STRING_RANGE, whole, {
    ...named('start end prefix startInclusive endInclusive', undefined),
    written: placed(NOTHING, whole),
    ...parts,
  });
}

function addByteStringRange(keys: ScanBuilder, range: ClientObject, span: Span, more: Partial<CodeRange>): void {
  const part = (name: string): Placed => partOf(range, name);
  const start = keys.bound(part('start'));
  const prefix = isAbsent(part('prefix')) ? undefined : keys.bound(part('prefix'));
  if (prefix?.from === start.from) return keys.addPrefix(span, prefix, more);
  const end = prefix ? { ...prefix, key: prefixEnd(prefix.key), text: undefined } : keys.bound(part('end'));
  const flags = {
    startOpen: !keys.flag(part('startInclusive'), true),
    endClosed: keys.flag(part('endInclusive'), false),
  };
  const renaming =
    (side: string) =>
    (isInclusive: boolean): Edit[] | null => {
      const flag = part(`${side}Inclusive`);
      return isAbsent(flag) ? null : [{ ...spanOf(flag), insert: `${side}${isInclusive ? 'Closed' : 'Open'}` }];
    };
  const restate: CodeRange['restate'] = (shape, spell) =>
    settingSides(
      keys.machine.text,
      {
        head: range.span,
        range: between(start.key, flags.startOpen, end.key, flags.endClosed),
        bounds: { start, end },
        link: (side, wanted) => writeByteStringSide(wanted, side, orPlain(spell, javaKey)),
      },
      shape.range,
    );
  keys.addRange(span, start, end, {
    ...flags,
    ...more,
    restate,
    flip: flipping(flags, renaming('start'), renaming('end')),
  });
}

const PART = rangeGroupKind('range');

/** With its dot. */
function linkOf({ machine: { text }, from, to }: Call): Span {
  const dot = text.slice(Math.max(0, from - 200), from).search(/\.\s*$/);
  return { from: dot < 0 ? from : Math.max(0, from - 200) + dot, to };
}

function adding(read: (keys: ScanBuilder, call: Call, span: Span, more: Partial<CodeRange>) => void): Method {
  return (self, call) => {
    if (call.args.length === 0) return undefined;
    const keys = new ScanBuilder(call.machine, speller);
    const isQuery = self.of === QUERY || call.name === 'range' || call.name === 'rowKey';
    const method = isQuery ? 'range' : 'rowRange';
    const link = linkOf(call);
    const element: Element = { write: (shape, spell) => writeJavaCall(shape, method, spell), ...link };
    read(keys, call, link, { isInUnion: true, element: link.from < call.from ? element : undefined });
    return withPart(call.machine, self, placed(newRangeGroup(PART, call, keys), call));
  };
}

const addRange = adding((keys, call, span, more) => {
  const { args, name } = call;
  if (args.length === 1) {
    const range = keys.object(args[0]!, BYTE_STRING_RANGE);
    return range && addByteStringRange(keys, range, span, more);
  }
  const [start, end] = [keys.bound(args[0]), keys.bound(args[1])];
  keys.addRange(span, start, end, {
    asPrefix: (expression) => [[{ ...spanOf(call), insert: `prefix(${expression})` }]],
    ...more,
  });
  if (name !== 'rowRange' || keys.isUnknown || (start.key !== '' && end.key !== '')) return;
  const isLiteral = [start, end].every(
    ({ text }) => text?.pieces.every(({ written }) => written && written.from > call.from) ?? true,
  );
  const fix = {
    label: 'Leave that side unbounded',
    edits: [{ ...spanOver(args), insert: writeByteStringRange(halfOpen(start.key, end.key)) }],
  };
  keys.refuse(
    "The connector's builder refuses an empty key in rowRange",
    spanOver(args),
    'An unbounded side needs a ByteStringRange.',
    isLiteral ? fix : undefined,
  );
});

const UNION_CALLS: Table<Method> = {
  prefix: adding((keys, { args }, span, more) => keys.addPrefix(span, keys.bound(args[0]), more)),
  rowKey: adding((keys, { args }, span, more) => keys.addKey(span, keys.bound(args[0]), 'Bigtable', more)),
  ...named('range rowRange', addRange),
  filter: settingFilter,
  limit: settingLimit,
};

/** For a method of a Query that the connector's builder lacks. */
const notOfBuilder: Method = (self, call) => {
  const { diagnostic } = refusal(
    `The connector's builder has no ${quote(call.name)}`,
    spanOf(call),
    'It takes ranges by “prefix” and “rowRange”.',
  );
  doubt(self, [diagnostic]);
  return self;
};

function recordUnion(self: ClientObject, machine: Machine, call?: Call): void {
  const keys = new ScanBuilder(machine);
  keys.addParts(partOf(keys.using(self), 'parts'), PART);
  keys.orEverything();
  keys.extend = (shape) =>
    addingLinks(machine.text, self.span, [writeJavaCall(shape, self.of === QUERY ? 'range' : 'rowRange')]);
  addFilter(keys, partOf(self, 'filter'));
  const limit = partOf(self, 'limit');
  if (limit.value.kind === 'number' && limit.value.value < 1)
    keys.refuse('Query refuses a limit below 1', limit, 'Leave the limit out to read every row.');
  keys.limit(limit);
  const reader = call?.self && /\breadRowCallable\s*\([^()]*\)$/.exec(textAt(machine, call.self));
  if (reader)
    keys.findings.push({
      code: 'upper-bound',
      title: '“readRowCallable” reads one row at most',
      detail: 'It gives the first row of what is shown.',
      span: spanOf(call.self),
    });
  const empty = self.of === BUILDER && !keys.isUnknown ? keys.ranges.find(({ range }) => isEmpty(range)) : undefined;
  if (empty)
    keys.refuse(
      `The connector's builder refuses the empty range ${quoteRange(empty.range)}`,
      empty,
      'Its start must sort before its end, byte by byte.',
    );
  recordScan(keys, {
    object: self,
    call,
    target: partOf(self, 'table'),
    isSplit: self.of !== QUERY || !isAbsent(partOf(self, 'isSharded')),
    isWeak: !isAbsent(partOf(self, 'isWeak')),
  });
}

const QUERY: ClientType = {
  noun: 'query',
  harmless: /^reversed$/,
  getters: /^(?:createPaginator|getBound|getTableId|toProto)$/,
  calls: {
    ...UNION_CALLS,
    shard: (self, call) => setParts(call.machine, self, { isSharded: placed(truthOf(true), call) }) && resultOf(call),
  },
  settle: recordUnion,
};

const BUILDER: ClientType = {
  noun: 'builder',
  harmless:
    /^(?:deserializer|appProfileId|emulatorEndpoint|serviceAccountKeyFile|max(?:Rows|Bytes)PerFetch|exportClientMetricsToFlink|sampler|opener)$/,
  calls: {
    ...UNION_CALLS,
    ...named('rowKey range limit reversed', notOfBuilder),
    table: setting('table'),
    build(self, call) {
      self.name ??= call.use?.variable;
      recordUnion(self, call.machine, call);
      return resultOf(call);
    },
  },
  settle: recordUnion,
};

/** A few lines may not show which of the two they build. */
const QUERY_OR_BUILDER: ClientType = {
  ...BUILDER,
  harmless: new RegExp(`${BUILDER.harmless!.source}|^reversed$`),
  calls: { ...BUILDER.calls, ...UNION_CALLS },
};

function newUnion(
  machine: Machine,
  kind: ClientType,
  span: Span,
  parts: Table<Placed | undefined> = {},
  born?: number,
): ClientObject {
  return newClientObject(
    machine,
    kind,
    span,
    { ...named('filter limit table isWeak isSharded', undefined), parts: noParts(span), ...parts },
    born,
  );
}

/**
 * Many things have a `prefix` or a `range`. Its object counts by its declared type. One without a type counts in a few lines that
 * declare nothing, and then only if they hold no other scan.
 */
const adoptBuilder: Builtin = (call) => {
  const { machine, self, whole, name, args } = call;
  const isKey = ({ value }: Placed): boolean =>
    value.kind !== 'number' && value.kind !== 'function' && value.kind !== 'truth';
  const isTyped = isOfType(self, /^(?:Query|BigtableSourceBuilder|BigtableSource\.Builder)\b/);
  const isFragment = machine.context.functions.length === 0;
  const isChainAlone = !self || machine.text[linkOf({ ...call, from: whole.from }).from] === '.';
  const isName = self !== undefined && /^(?:this\.)?\w+$/.test(textAt(machine, self));
  const isOwn = name === 'rowRange' && !isOfOtherType(self, /^$/);
  const isPossible =
    isOwn ||
    (!isOfOtherType(self, /^$/) &&
      originOf(self) === '' &&
      (isName || isChainAlone) &&
      (isFragment || textMentions(machine, BIGTABLE)));
  if (!(isTyped || isPossible) || args.length === 0 || !args.every(isKey)) return undefined;
  const isNew = isFragment && (isChainAlone || isFreeInFragment(call));
  const parts = { isWeak: isTyped || isOwn || (isFragment && isChainAlone) ? undefined : placed(truthOf(true), call) };
  return adopt(
    call,
    (_, span, born) => newUnion(machine, isOfType(self, /^Query$/) ? QUERY : QUERY_OR_BUILDER, span, parts, born),
    isNew,
  );
};

function readsQuery(isSure: boolean): Builtin {
  return (call) => {
    const { machine } = call;
    const [argument] = call.args;
    if (!argument) return undefined;
    const holdsQuery =
      clientObjectOf(machine, argument.value) ?? clientObjectsIn(argument.value).find(({ of }) => of === QUERY);
    const isUnion = holdsQuery?.of === QUERY || holdsQuery?.of === QUERY_OR_BUILDER;
    const isRead = isSure
      ? !isOfOtherType(call.self, DATA_CLIENT)
      : /\breadRows?Callable\b/.test(textAt(machine, call.self ?? call));
    if (!isUnion && !(isRead && (textMentions(machine, BIGTABLE) || isOfType(argument, /^Query$/)))) return undefined;
    const unseen = new ScanBuilder(machine);
    const query = unseen.object(argument, QUERY, QUERY_OR_BUILDER);
    if (query) recordUnion(query, machine, call);
    else recordScan(unseen, { call });
    return afterReading(call);
  };
}

const readsRow: Builtin = (call) => {
  const { machine, name } = call;
  const [table, key, filter] = call.args;
  if (!key || key.value.kind === 'number' || !mayBeOfStore(call, BIGTABLE, DATA_CLIENT)) return undefined;
  // Files and caches have an `exists` too.
  const isUndeclared = textMentions(machine, BIGTABLE) && originOf(call.self) === '' && table?.value.kind === 'text';
  if (name.startsWith('exists') && !isOfType(call.self, DATA_CLIENT) && !isUndeclared) return undefined;
  const keys = new ScanBuilder(machine, speller);
  keys.addKey(key, keys.bound(key));
  addFilter(keys, filter);
  recordScan(keys, { call, target: table });
  return afterReading(call);
};

const ADOPTING = named('prefix rowRange range rowKey', adoptBuilder);

export const BIGTABLE_JAVA: Client = {
  functions: {
    ...ADOPTING,
    ...BIGTABLE_FILTERS,
    'Query.create': (call) => newUnion(call.machine, QUERY, call.whole, { table: call.args[0] }),
    'BigtableSource.builder': (call) => newUnion(call.machine, BUILDER, call.whole),
    'ByteStringRange.create': (call) => newRange(call, { start: call.args[0], end: call.args[1] }),
    'ByteStringRange.prefix': (call) => newRange(call, { start: call.args[0], prefix: call.args[0] }),
    ...named('ByteStringRange.unbounded unbounded', (call: Call) => newRange(call, {})),
    'AuthorizedViewId.of': opensView(0),
    ...named('TableId.of TableDestination.of', ({ args }: Call) =>
      args.at(-1)?.value.kind === 'text' ? args.at(-1)!.value : undefined,
    ),
  },
  outside: {
    ...ADOPTING,
    ...named('readRows readRowsAsync', readsQuery(true)),
    ...named('call futureCall', readsQuery(false)),
    newBulkReadRowsBatcher: unfollowedRead(/newBulkReadRowsBatcher/),
    ...named('readRow readRowAsync exists existsAsync', readsRow),
  },
};
