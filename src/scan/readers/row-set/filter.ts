import { type DataNode, fieldOf, isNull, itemsOf, membersOf, plainName } from '../../../text/data-tree.ts';
import { keyOfField } from '../../../text/protobuf.ts';
import { BIGTABLE_CELL_FILTERS } from '../../model/filters.ts';
import {
  bigtablePattern,
  BLOCKS,
  CANNOT_TELL,
  conditional,
  type KeyCondition,
  ON_CELLS,
  PASSES,
  passingAll,
  passingAny,
  writtenAt,
} from '../../model/key-conditions.ts';

/** A request's RowFilter. One with no field passes every row. */
export function conditionOfFilter(node: DataNode): KeyCondition {
  const [member, other] = membersOf(node).filter(({ value }) => !isNull(value));
  if (node.kind !== 'object' || other) return CANNOT_TELL;
  if (!member) return PASSES;
  const { value } = member;
  const name = plainName(member.name);
  const parts = (): KeyCondition[] => membersOf(value).flatMap((each) => itemsOf(each.value).map(conditionOfFilter));
  const side = (field: string): KeyCondition | undefined =>
    fieldOf(value, field) && conditionOfFilter(fieldOf(value, field)!);
  switch (name) {
    case 'rowkeyregexfilter':
      return writtenAt(member, bigtablePattern(keyOfField(value)));
    case 'chain':
      return passingAll(parts());
    case 'interleave':
      return writtenAt(member, passingAny(parts()));
    case 'condition':
      return writtenAt(member, conditional(side('predicatefilter') ?? PASSES, side('truefilter'), side('falsefilter')));
    case 'passallfilter':
      return PASSES;
    case 'blockallfilter':
      return writtenAt(member, BLOCKS);
    default:
      return BIGTABLE_CELL_FILTERS.some((each) => each.toLowerCase() === name)
        ? ON_CELLS
        : writtenAt(member, CANNOT_TELL);
  }
}
