import { itemsOf } from '../../../../code/run/values.ts';
import { named } from '../../../../code/library/pure.ts';
import { newClientObject, partOf } from '../../../../code/run/heap.ts';
import type { Call, ClientObject, ClientType, Method, Placed, Table } from '../../../../code/run/model.ts';
import { contentOf, placed } from '../../../../code/run/values.ts';
import { singleKey } from '../../../../core/ranges/range.ts';
import { BIGTABLE_CELL_FILTERS } from '../../../model/filters.ts';
import {
  BLOCKS,
  CANNOT_TELL,
  type KeyCondition,
  ON_CELLS,
  PASSES,
  within,
  writtenAt,
} from '../../../model/key-conditions.ts';
import {
  bytesGiven,
  conditionFilter,
  conditionOfArgument,
  filtersNamed,
  joinedFilters,
  newFilter,
  patternIn,
  settledFilter,
} from '../bigtable-filters.ts';
import { noParts, setting, withPart } from '../objects.ts';
import { isAbsent } from '../scan-builder.ts';

/* Bigtable's filters in Java: the client's FILTERS, and the protobuf builders that Beam takes. */

/** Whatever is called on it, it stays a filter on cells. */
const ON_CELLS_BUILDER: ClientType = { noun: 'filter', calls: {}, harmless: /^/, isFixed: true };

const KEY_BUILDER: ClientType = {
  noun: 'filter',
  isFixed: true,
  calls: {
    regex: (_, call) => settledFilter(call, patternIn(call.machine, call.args[0], call)),
    exactMatch(_, call) {
      const key = bytesGiven(call.machine, call.args[0]);
      return settledFilter(call, writtenAt(call, key ? within([singleKey(key)]) : CANNOT_TELL));
    },
    sample: (_, call) => settledFilter(call, writtenAt(call, CANNOT_TELL)),
  },
};

const adding: Method = (self, { machine, args: [part] }) => part && withPart(machine, self, part);

const LIST: ClientType = {
  noun: 'filter',
  harmless: /^(?:toProto|build)$/,
  calls: {
    ...named('filter addFilters', adding),
    addAllFilters(self, { machine, args: [list] }) {
      const items = list && contentOf(list.value);
      if (items?.kind !== 'tuple') return undefined;
      for (const item of itemsOf(items)) withPart(machine, self, item);
      return self;
    },
  },
};

function newList(isChain: boolean): (call: Call) => ClientObject {
  return (call) => {
    const self: ClientObject = newFilter(call, (inner) => joinedFilters(isChain, partOf(self, 'parts'), inner), LIST, {
      parts: noParts(call),
    });
    return self;
  };
}

const CONDITION: ClientType = {
  noun: 'filter',
  harmless: LIST.harmless,
  calls: {
    setPredicateFilter: setting('predicate'),
    ...named('then setTrueFilter', setting('ifTrue')),
    ...named('otherwise setFalseFilter', setting('ifFalse')),
  },
};

function newCondition(call: Call): ClientObject {
  const sides = (): Placed[] => ['predicate', 'ifTrue', 'ifFalse'].map((name) => partOf(self, name));
  const self: ClientObject = newFilter(call, (inner) => conditionFilter(sides(), inner), CONDITION, {
    predicate: call.args[0],
    ...named('ifTrue ifFalse', undefined),
  });
  return self;
}

function settling(conditionOf: (call: Call) => KeyCondition): Method {
  return setting('kind', (call) => placed(settledFilter(call, conditionOf(call)), call));
}

/** Its fields are one of a kind, so each setter takes the place of the one before. */
const MESSAGE: ClientType = {
  noun: 'filter',
  harmless: /^build$/,
  calls: {
    ...named('setChain setInterleave setCondition', setting('kind')),
    ...named(
      BIGTABLE_CELL_FILTERS.map((name) => `set${name}`).join(' '),
      settling(() => ON_CELLS),
    ),
    setRowKeyRegexFilter: settling((call) => patternIn(call.machine, call.args[0], call)),
    setPassAllFilter: settling(() => PASSES),
    setBlockAllFilter: settling((call) => writtenAt(call, BLOCKS)),
  },
};

function newMessage(call: Call): ClientObject {
  const self: ClientObject = newFilter(call, (inner) => inner(partOf(self, 'kind')), MESSAGE, { kind: undefined });
  return self;
}

export const BIGTABLE_FILTERS: Table = {
  'FILTERS.key': (call) => newClientObject(call.machine, KEY_BUILDER, call.whole, {}),
  ...named(
    'FILTERS.family FILTERS.qualifier FILTERS.timestamp FILTERS.value FILTERS.offset FILTERS.limit FILTERS.label',
    (call: Call) => newFilter(call, () => ON_CELLS, ON_CELLS_BUILDER),
  ),
  ...filtersNamed('FILTERS.pass', PASSES),
  ...filtersNamed('FILTERS.block', BLOCKS),
  ...named('FILTERS.chain Chain.newBuilder', newList(true)),
  ...named('FILTERS.interleave Interleave.newBuilder', newList(false)),
  ...named('FILTERS.condition Condition.newBuilder', newCondition),
  'FILTERS.fromProto': ({ args }) => args[0]?.value,
  'RowFilter.newBuilder': newMessage,
};

/** The client copies a filter when it is given one, so later changes to it do not count. */
export const settingFilter = setting('filter', (call) => {
  const [filter] = call.args;
  return filter && !isAbsent(filter)
    ? placed(settledFilter(call, conditionOfArgument(call.machine, filter)), filter)
    : filter;
});
