import { argumentOf } from '../../../../code/library/pure.ts';
import { newList, partOf } from '../../../../code/run/heap.ts';
import type { Call, ClientObject, ClientType, Table } from '../../../../code/run/model.ts';
import { placed, tupleOfItems } from '../../../../code/run/values.ts';
import { BLOCKS, ON_CELLS, PASSES } from '../../../model/key-conditions.ts';
import {
  conditionFilter,
  filtersNamed,
  joinedFilters,
  newFilter,
  patternIn,
  settledFilter,
} from '../bigtable-filters.ts';

/* The row filters of Python's two Bigtable clients. */

const ON_CELLS_NAMES = `.FamilyNameRegexFilter .ColumnQualifierRegexFilter .TimestampRangeFilter .ColumnRangeFilter .ValueRegexFilter .ExactValueFilter
.LiteralValueFilter .ValueRangeFilter .CellsRowOffsetFilter .CellsRowLimitFilter .CellsColumnLimitFilter .StripValueTransformerFilter .ApplyLabelFilter`;

/** It keeps the list that it is given, so code that changes that list changes the filter. */
const COMBINATION: ClientType = { noun: 'filter', calls: {}, shares: ['filters'], fields: ['filters'] };

function combining(isChain: boolean): (call: Call) => ClientObject {
  return (call) => {
    const filters = argumentOf(call, 0, 'filters') ?? placed(newList(call.machine, tupleOfItems([])), call);
    const self: ClientObject = newFilter(
      call,
      (inner) => joinedFilters(isChain, partOf(self, 'filters'), inner),
      COMBINATION,
      { filters },
    );
    return self;
  };
}

export const PYTHON_FILTERS: Table = {
  ...filtersNamed(ON_CELLS_NAMES, ON_CELLS),
  ...filtersNamed('.PassAllFilter', PASSES),
  ...filtersNamed('.BlockAllFilter', BLOCKS),
  '.RowKeyRegexFilter': (call) => settledFilter(call, patternIn(call.machine, argumentOf(call, 0, 'regex'), call)),
  '.RowFilterChain': combining(true),
  '.RowFilterUnion': combining(false),
  '.ConditionalRowFilter'(call) {
    const predicate = argumentOf(call, 0, 'base_filter') ?? call.named.get('predicate_filter');
    const sides = [predicate, argumentOf(call, 1, 'true_filter'), argumentOf(call, 2, 'false_filter')];
    return newFilter(call, (inner) => conditionFilter(sides, inner));
  },
};
