import { itemsOf } from '../../../code/run/values.ts';
import { type Table } from '../../../code/run/model.ts';
import { named } from '../../../code/library/pure.ts';
import { meter } from '../../../code/meter.ts';
import { newClientObject } from '../../../code/run/heap.ts';
import type { Call, ClientObject, ClientType, Machine, Placed } from '../../../code/run/model.ts';
import { alternativesOf, contentOf, placed, textAt } from '../../../code/run/values.ts';
import type { Span } from '../../../core/base/finding.ts';
import type { Key } from '../../../core/keys/key.ts';
import { rowFilter } from '../../model/filters.ts';
import {
  bigtablePattern,
  BLOCKS,
  CANNOT_TELL,
  conditional,
  type KeyCondition,
  leavesOf,
  ON_CELLS,
  oneAmong,
  PASSES,
  passingAll,
  passingAny,
  type PlacedLeaf,
  writtenAt,
} from '../../model/key-conditions.ts';
import { isAbsent, ScanBuilder } from './scan-builder.ts';

/* What the clients' Bigtable filters share. A filter that is not in the text is not known, and is never asked for. */

const FILTER: ClientType = { noun: 'filter', calls: {}, harmless: /^(?:toProto|build)$/, isFixed: true };

/** A filter whose condition is worked out when it is used, since its parts may change until then. */
interface FilterObject extends ClientObject {
  conditionOf(inner: (part: Placed | undefined) => KeyCondition): KeyCondition;
}

export function newFilter(
  call: Call,
  conditionOf: FilterObject['conditionOf'],
  kind = FILTER,
  parts: Table<Placed | undefined> = {},
): ClientObject {
  return Object.assign(newClientObject(call.machine, kind, call.whole, parts), { conditionOf });
}

export function settledFilter(call: Call, condition: KeyCondition): ClientObject {
  return newFilter(call, () => condition);
}

/** The calls that each make a filter with this condition, whatever their arguments. */
export function filtersNamed(names: string, condition: KeyCondition): Table {
  return named(names, (call: Call) =>
    settledFilter(call, condition === ON_CELLS ? condition : writtenAt(call.whole, condition)),
  );
}

/** The bytes of a pattern or a key. Undefined when they are not known. */
export function bytesGiven(machine: Machine, argument: Placed | undefined): Key | undefined {
  machine.provenance?.need(argument?.value);
  if (!argument || contentOf(argument.value).kind !== 'text') return undefined;
  const { key, isKnown } = new ScanBuilder(machine).bound(argument);
  return isKnown ? key : undefined;
}

export function patternIn(machine: Machine, argument: Placed | undefined, span: Span): KeyCondition {
  const source = bytesGiven(machine, argument);
  return writtenAt(span, source === undefined ? CANNOT_TELL : bigtablePattern(source));
}

const MOST_PARTS = 2000;

/** `ofOther` reads what is no filter object, for a client that takes plain data. */
export function conditionOfArgument(
  machine: Machine,
  argument: Placed,
  ofOther: (part: Placed, inner: (part: Placed | undefined) => KeyCondition) => KeyCondition | undefined = () =>
    undefined,
): KeyCondition {
  let parts = 0;
  const inner = (part: Placed | undefined): KeyCondition => {
    if (!part || isAbsent(part)) return PASSES;
    meter.steps += 4;
    const { value } = part;
    // A filter may hold itself.
    if (++parts > MOST_PARTS) return writtenAt(part, CANNOT_TELL);
    if (value.kind === 'unknown' && value.alternatives) {
      machine.provenance?.need(value);
      const sides = value.alternatives.map((each) => inner(placed(each, part)));
      // One that is alone has been changed by a call that is not followed.
      return writtenAt(part, sides.length > 1 ? oneAmong(sides) : CANNOT_TELL);
    }
    if (value.kind === 'client' && 'conditionOf' in value && value.doubts.length === 0)
      return (value as FilterObject).conditionOf(inner);
    return ofOther(part, inner) ?? writtenAt(part, CANNOT_TELL);
  };
  return writtenAt(argument, inner(argument));
}

/** A chain or an interleave of a list of filters. */
export function joinedFilters(
  isChain: boolean,
  list: Placed | undefined,
  inner: (part: Placed) => KeyCondition,
): KeyCondition {
  if (!list || isAbsent(list)) return PASSES;
  const sides = alternativesOf(contentOf(list.value)).map((side) => {
    const items = contentOf(side);
    if (items.kind !== 'tuple') return CANNOT_TELL;
    // The clients take an empty one for a filter that passes all.
    return (isChain || items.length === 0 ? passingAll : passingAny)(itemsOf(items).map(inner));
  });
  return oneAmong(sides);
}

/** A side of a condition that is left out returns nothing. */
export function conditionFilter(
  [predicate, ...sides]: readonly (Placed | undefined)[],
  inner: (part: Placed | undefined) => KeyCondition,
): KeyCondition {
  const [ifTrue, ifFalse] = sides.map((side) => (isAbsent(side) ? BLOCKS : inner(side)));
  return conditional(inner(predicate), ifTrue, ifFalse);
}

/** The words of the clients' key filters, for one whose pattern is not known. */
const KEY_FILTER = /\.\s*key\s*\(\s*\)\s*\.\s*(?:regex|exactMatch)|RowKeyRegex|RowKeyFilter|\b(?:key|row)\s*:/;

/** It never narrows the ranges. */
export function addFilter(
  keys: ScanBuilder,
  argument: Placed | undefined,
  ofOther?: Parameters<typeof conditionOfArgument>[2],
): void {
  if (!argument || isAbsent(argument)) return;
  const condition = conditionOfArgument(keys.machine, argument, ofOther);
  const isOnKey = ({ leaf, span }: PlacedLeaf): boolean =>
    leaf.kind === 'unknown' ? KEY_FILTER.test(textAt(keys.machine, span!)) : leaf.kind !== 'cells';
  keys.rowFilters.push(rowFilter(argument, leavesOf(condition).some(isOnKey)));
  keys.require(condition);
}
