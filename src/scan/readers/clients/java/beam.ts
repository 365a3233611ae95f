import { firstArgument, named } from '../../../../code/library/pure.ts';
import { newClientObject, partOf, setParts } from '../../../../code/run/heap.ts';
import type { Call, ClientObject, ClientType, Machine, Method, Placed } from '../../../../code/run/model.ts';
import { resultOf } from '../../../../code/run/needs.ts';
import { contentOf, doubt, itemsOf, placed, textAt } from '../../../../code/run/values.ts';
import { NOTHING, truthOf } from '../../../../code/scalars.ts';
import { spanOf } from '../../../../code/syntax/nodes.ts';
import { uncertain, type Span } from '../../../../core/base/finding.ts';
import { bytesOf, type Key } from '../../../../core/keys/key.ts';
import { quoteRange } from '../../../../core/ranges/notation.ts';
import { compareStarts, endsBefore, halfOpen, isEmpty, WHOLE_TABLE } from '../../../../core/ranges/range.ts';
import { clientObjectsIn } from '../arguments.ts';
import { addFilter } from '../bigtable-filters.ts';
import type { Client } from '../client.ts';
import { orPlain, type Element } from '../editing/elements.ts';
import { afterReading, recordScan, setting, tableNameOf } from '../objects.ts';
import {
  builderOfGroup,
  isAbsent,
  newRangeGroup,
  rangeGroupKind,
  ScanBuilder,
  type CodeRange,
} from '../scan-builder.ts';
import { unfollowedRead } from '../unfollowed.ts';
import { javaByteArray } from '../write.ts';
import { keysOfScan, SCAN } from './hbase-scan.ts';

/* Beam's two Bigtable sources. */

const HARMLESS =
  /^(?:with(?:ProjectId|InstanceId|AppProfileId|BigtableOptions(?:Configurator)?|MaxBufferElementCount|outValidation|Emulator|AttemptTimeout|OperationTimeout|Configuration|ExperimentalSkipLargeRows))$/;

function byteKey(key: Key): string {
  return `ByteKey.copyFrom(new byte[] {${Array.from(bytesOf(key), (byte) => (byte < 128 ? byte : byte - 256)).join(', ')}})`;
}

/** Each change gives a copy. */
const KEY_RANGE: ClientType = {
  noun: 'key range',
  isFixed: true,
  calls: {
    withStartKey(self, call) {
      self.isUsed = true;
      return newKeyRange(call, call.args[0], partOf(self, 'end'));
    },
    withEndKey(self, call) {
      self.isUsed = true;
      return newKeyRange(call, partOf(self, 'start'), call.args[0]);
    },
  },
  settle(self, machine) {
    const keys = new ScanBuilder(machine, byteKey);
    addKeyRange(keys, placed(self, self.span));
    recordScan(keys, { object: self, isWeak: true });
  },
};

function newKeyRange({ machine, whole }: Call, start: Placed | undefined, end: Placed | undefined): ClientObject {
  return newClientObject(machine, KEY_RANGE, whole, { start, end });
}

function addKeyRange(keys: ScanBuilder, argument: Placed): void {
  if (argument.value.kind === 'unknown' && argument.value.path?.endsWith('ALL_KEYS'))
    return keys.add({ range: WHOLE_TABLE, kind: 'range', ...spanOf(argument) });
  const range = keys.object(argument, KEY_RANGE);
  if (!range) return;
  const [start, end] = [keys.bound(partOf(range, 'start')), keys.bound(partOf(range, 'end'))];
  if (end.key !== '' && start.key > end.key)
    keys.refuse(
      `Beam refuses ${quoteRange(halfOpen(start.key, end.key))}`,
      range.span,
      'Its start sorts after its end, byte by byte.',
    );
  keys.addRange(range.span, start, end, { endSpan: end.text && spanOf(end), element: rangeElement(range.span) });
}

function rangeElement(span: Span): Element {
  return {
    ...spanOf(span),
    write({ range }, spell) {
      const keys = [range.start, range.end].map((key) => (key === '' ? 'ByteKey.EMPTY' : orPlain(spell, byteKey)(key)));
      return range.startOpen || range.endClosed ? null : `ByteKeyRange.of(${keys.join(', ')})`;
    },
  };
}

/** BigtableIO.Read never changes, so a call whose result is dropped does nothing. */
function copying(name: string): Method {
  return (self, call) => {
    const { machine, use, self: receiver } = call;
    const [argument] = call.args;
    if (!argument) return undefined;
    if (use?.isDiscarded && self.name !== undefined && machine.text[receiver!.to - 1] !== ')')
      return name === 'table' ? self : setParts(machine, self, { dropped: placed(truthOf(true), call) });
    const parts = Object.fromEntries([...self.cells].map(([each, cell]) => [each, cell.placed]));
    const copy = newClientObject(machine, READ, self.span, {
      ...parts,
      [name]: placed(contentOf(argument.value), argument),
    });
    self.isUsed = true;
    doubt(copy, self.doubts);
    return copy;
  };
}

const READ: ClientType = {
  noun: 'read',
  harmless: HARMLESS,
  calls: {
    ...named('withKeyRange withKeyRanges', copying('ranges')),
    withRowFilter: copying('filter'),
    withTableId: copying('table'),
  },
  settle: recordRead,
};

function recordRead(self: ClientObject, machine: Machine, call?: Call): void {
  const keys = new ScanBuilder(machine, byteKey);
  keys.using(self);
  const ranges = partOf(self, 'ranges');
  const dropped = partOf(self, 'dropped');
  const listed = ranges.value.kind === 'tuple' ? itemsOf(ranges.value) : [ranges];
  const items = isAbsent(ranges) ? undefined : listed;
  if (items?.length === 0) keys.refuse('Beam refuses an empty list of key ranges', ranges);
  for (const item of items ?? []) addKeyRange(keys, item);
  if (!keys.isUnknown && overlaps(keys.ranges))
    keys.doubt(
      uncertain(
        "Beam's key ranges overlap",
        'Its manual forbids that, and rows may be read twice.',
        'merge them',
        spanOf(ranges),
      ),
    );
  if (!items)
    keys.orEverything(
      isAbsent(dropped) ? undefined : dropped,
      'This call gives a changed copy, and the copy is dropped.',
    );
  addFilter(keys, partOf(self, 'filter'));
  recordScan(keys, { object: self, call, isSplit: true, table: tableNameOf(partOf(self, 'table')) });
}

function overlaps(items: readonly CodeRange[]): boolean {
  const ranges = items
    .map(({ range }) => range)
    .filter((range) => !isEmpty(range))
    .sort(compareStarts);
  return ranges.some((range, at) => at > 0 && !endsBefore(ranges[at - 1]!, range.start));
}

const SCANNED = rangeGroupKind('scan');

function scanning(keysOfCall: (call: Call) => ScanBuilder): Method {
  return (self, call) =>
    setParts(call.machine, self, { scan: placed(newRangeGroup(SCANNED, call, keysOfCall(call)), call) });
}

const CONFIGURATION: ClientType = {
  noun: 'configuration',
  harmless: HARMLESS,
  calls: {
    withTableId: setting('table'),
    withScan: scanning(({ machine, args: [argument], whole }) => {
      const unseen = new ScanBuilder(machine);
      const scan = unseen.object(argument ?? placed(NOTHING, whole), SCAN);
      if (!scan) return unseen;
      const keys = keysOfScan(machine, scan);
      const isPlain = keys.ranges.length <= 1 && keys.ranges.every(({ range }) => !range.startOpen && !range.endClosed);
      const filters = clientObjectsIn(partOf(scan, 'filter').value);
      if (!isPlain || filters.some(({ span }) => textAt(machine, span).includes('MultiRowRange')))
        keys.doubt(
          uncertain(
            'Beam may not keep these bounds',
            'According to its source code, splitting rebuilds the scan as “[start, stop)”, without inclusive flags or listed ranges.',
            'use BigtableIO.read().withKeyRanges',
            spanOf(argument!),
          ),
        );
      return keys;
    }),
    withKeys: scanning((call) => {
      const keys = new ScanBuilder(call.machine, javaByteArray);
      keys.addRange(call, keys.bound(call.args[0]), keys.bound(call.args[1]));
      return keys;
    }),
    build(self, call) {
      self.name ??= call.use?.variable;
      CONFIGURATION.settle!(self, call.machine);
      return resultOf(call);
    },
  },
  settle(self, machine) {
    const keys = new ScanBuilder(machine);
    const scan = partOf(keys.using(self), 'scan');
    if (!isAbsent(scan)) keys.addParts(scan, SCANNED);
    keys.isAll = isAbsent(scan) || (scan.value.kind === 'client' && builderOfGroup(scan.value).isAll);
    recordScan(keys, { object: self, table: tableNameOf(partOf(self, 'table')) });
  },
};

export const BEAM: Client = {
  functions: {
    'BigtableIO.read': (call) =>
      newClientObject(call.machine, READ, call.whole, named('ranges filter table dropped', undefined)),
    // With a scan, that scan is what is listed.
    'HBaseIO.read': unfollowedRead(/^(?![^]*\.withScan\()/),
    'ByteKeyRange.of': (call) => newKeyRange(call, call.args[0], call.args[1]),
    'ALL_KEYS.withStartKey': (call) => newKeyRange(call, call.args[0], undefined),
    'ALL_KEYS.withEndKey': (call) => newKeyRange(call, undefined, call.args[0]),
    'StaticValueProvider.of': firstArgument,
    'new CloudBigtableScanConfiguration.Builder': (call) =>
      newClientObject(call.machine, CONFIGURATION, call.whole, named('scan table', undefined)),
  },
  outside: {
    apply(call) {
      const argument = call.args.at(-1);
      if (!argument || !clientObjectsIn(argument.value).some(({ of }) => of === READ)) return undefined;
      const unseen = new ScanBuilder(call.machine);
      const read = unseen.object(argument, READ);
      if (read) recordRead(read, call.machine, call);
      else recordScan(unseen, { call });
      return afterReading(call);
    },
  },
};
