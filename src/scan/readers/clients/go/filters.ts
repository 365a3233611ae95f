import type { Call, ClientObject, Table } from '../../../../code/run/model.ts';
import { placed, tupleOfItems } from '../../../../code/run/values.ts';
import { BLOCKS, CANNOT_TELL, ON_CELLS, PASSES, writtenAt } from '../../../model/key-conditions.ts';
import {
  conditionFilter,
  filtersNamed,
  joinedFilters,
  newFilter,
  patternIn,
  settledFilter,
} from '../bigtable-filters.ts';

/* The filters of Go's Bigtable client. */

const ON_CELLS_NAMES = `.FamilyFilter .ColumnFilter .ValueFilter .LatestNFilter .LabelFilter .StripValueFilter .TimestampRangeFilter
.TimestampRangeFilterMicros .ColumnRangeFilter .ValueRangeFilter .CellsPerRowOffsetFilter .CellsPerRowLimitFilter`;

function combining(isChain: boolean): (call: Call) => ClientObject {
  return (call) =>
    newFilter(call, (inner) =>
      call.unseen
        ? writtenAt(call.whole, CANNOT_TELL)
        : joinedFilters(isChain, placed(tupleOfItems(call.args), call), inner),
    );
}

export const GO_FILTERS: Table = {
  ...filtersNamed(ON_CELLS_NAMES, ON_CELLS),
  ...filtersNamed('.PassAllFilter', PASSES),
  ...filtersNamed('.BlockAllFilter', BLOCKS),
  '.RowKeyFilter': (call) => settledFilter(call, patternIn(call.machine, call.args[0], call)),
  '.ChainFilters': combining(true),
  '.InterleaveFilters': combining(false),
  '.ConditionFilter': (call) => newFilter(call, (inner) => conditionFilter(call.args, inner)),
  '.RowFilter': (call) => newFilter(call, (inner) => inner(call.args[0])),
};
