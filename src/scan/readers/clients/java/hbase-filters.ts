import type { Cause } from '../../../../code/causes.ts';
import { named } from '../../../../code/library/pure.ts';
import { meter } from '../../../../code/meter.ts';
import { numberOf } from '../../../../code/numbers.ts';
import { step } from '../../../../code/run/budget.ts';
import { newClientObject, partOf } from '../../../../code/run/heap.ts';
import type { Builtin, Call, ClientObject, ClientType, Placed, Table, Value } from '../../../../code/run/model.ts';
import {
  alternativesOf,
  causesOf,
  contentOf,
  entryOf,
  itemsOf,
  placed,
  textAt,
  unknownOf,
} from '../../../../code/run/values.ts';
import { plainText, type Scalar, type Text } from '../../../../code/scalars.ts';
import { spanOf } from '../../../../code/syntax/nodes.ts';
import { uncertain, type Diagnostic, type Span } from '../../../../core/base/finding.ts';
import { LIMITS } from '../../../../core/base/limits.ts';
import { coalesce } from '../../../../core/ranges/coalesce.ts';
import { intersectCoalesced, isSameUnion } from '../../../../core/ranges/intersect.ts';
import { quoteRange } from '../../../../core/ranges/notation.ts';
import { compareEnds, compareStarts, isWholeTable, WHOLE_TABLE } from '../../../../core/ranges/range.ts';
import { CANNOT_TELL, oneAmong, PASSES } from '../../../model/key-conditions.ts';
import {
  allOf,
  anyOf,
  type Comparison,
  comparisonFilter,
  type KeyFilter,
  NO_FILTER,
  residualFilter,
  type ScannedRows,
  whileMatching,
} from '../../../model/key-filters.ts';
import { LANGUAGE_FILTERS, namedFilter } from '../../hbase/filter.ts';
import { flagEdits, flipping } from '../editing/bounds.ts';
import { noParts, setting, textMentions, withPart } from '../objects.ts';
import { newRangeGroup, rangeGroupKind, ScanBuilder, type CodeRange } from '../scan-builder.ts';
import { javaByteArray, javaString, writeHBaseRowRange } from '../write.ts';
import { comparatorFilter, fuzzyCondition, newPair, PATTERN_FLAGS } from './hbase-patterns.ts';

/* The HBase client's filters, as far as they decide which keys come back. */

/** Those that the filter language lacks. */
const JAVA_FILTERS = 'MultiRowRange FuzzyRow WhileMatch Skip RandomRow FirstKeyValueMatchingQualifiers'
  .split(' ')
  .map((name) => `${name}Filter`);
const COMPARATORS = ['BinaryComparator', 'BinaryPrefixComparator', 'SubstringComparator', 'RegexStringComparator'];
const COMPARISONS: Table<Comparison> = {
  LESS: '<',
  LESS_OR_EQUAL: '<=',
  EQUAL: '=',
  NOT_EQUAL: '!=',
  GREATER_OR_EQUAL: '>=',
  GREATER: '>',
};
/** HBase's API as Bigtable's client gives it. */
const OVER_BIGTABLE = /\bcom\.google\.cloud\.bigtable\.(?:hbase|beam)\b|\bBigtableConfiguration\b|\bCloudBigtable/;

/** What a filter lets through. `items` are its ranges as the code has them, where it keeps them all. */
export interface Passed extends KeyFilter {
  readonly items: readonly CodeRange[];
}

const PASSES_ALL: Passed = { ...NO_FILTER, items: [] };

/** A filter or a comparator. `name` is its class, and `first` and `second` are its arguments. */
const FILTER: ClientType = {
  noun: 'filter',
  calls: { setCharset: setting('charset') },
  harmless: /^set(?:FilterIfMissing|LatestVersionOnly|Reversed)$/,
  isFixed: true,
};

const FILTER_LIST: ClientType = {
  noun: 'filter',
  calls: { addFilter: (self, call) => call.args[0] && withMembers(self, call, call.args) },
  getters: /^(?:getOperator|hasFilterRow|isReversed)$/,
};

const ROW_RANGE = rangeGroupKind('range');

function withMembers(self: ClientObject, { machine }: Call, args: readonly Placed[]): ClientObject {
  for (const argument of args) {
    const content = contentOf(argument.value);
    for (const member of content.kind === 'tuple' ? itemsOf(content) : [argument]) withPart(machine, self, member);
  }
  return self;
}

function newFilterList(call: Call): Value {
  const operator = call.args[0]?.value;
  const hasOperator =
    operator?.kind === 'text' || (operator?.kind === 'unknown' && operator.type?.endsWith('Operator') === true);
  const self = newClientObject(call.machine, FILTER_LIST, call, {
    operator: hasOperator ? call.args[0] : undefined,
    parts: noParts(call),
  });
  return withMembers(self, call, hasOperator ? call.args.slice(1) : call.args);
}

function newRowRange(call: Call): Value | undefined {
  const { machine, args } = call;
  if (args.length !== 4) return undefined;
  const keys = new ScanBuilder(machine, (key, old) => (old.isBytes ? javaByteArray(key) : javaString(key)));
  const [start, end] = [keys.bound(args[0]), keys.bound(args[2])];
  const flags = { startOpen: !keys.flag(args[1], true), endClosed: keys.flag(args[3], false) };
  const name = /^new\s+([\w.]+)/.exec(textAt(machine, call))?.[1];
  keys.addRange(call, start, end, {
    ...flags,
    flip: flipping(
      flags,
      (wanted) => flagEdits(machine, args[1], wanted),
      (wanted) => flagEdits(machine, args[3], wanted),
    ),
    element: {
      ...spanOf(call),
      write({ range }, spell) {
        // Both must be strings, or both byte arrays.
        const keysOf = new Map(
          [range.start, range.end].map((key) => [key, key === '' ? start.spell(key) : spell(key)]),
        );
        const isSpelt = ![...keysOf.values()].includes(null);
        return writeHBaseRowRange(range, name, (key) => (isSpelt ? keysOf.get(key)! : javaByteArray(key)));
      },
    },
  });
  const isBackward = end.key !== '' && (start.key > end.key || (start.key === end.key && !flags.endClosed));
  if (isBackward && !keys.isUnknown)
    keys.refuse(
      `MultiRowRangeFilter refuses ${quoteRange(keys.ranges[0]!.range)}`,
      call,
      'Its start must sort before its stop, byte by byte.',
    );
  return newRangeGroup(ROW_RANGE, call, keys);
}

function newFilter(name: string): Builtin {
  return (call) => {
    const [first, second] = call.args;
    // A list of ranges is copied, where an array of bytes is kept.
    const own =
      first && /^(?:MultiRowRange|FuzzyRow)Filter$/.test(name) ? placed(contentOf(first.value), first) : first;
    return newClientObject(call.machine, FILTER, call, {
      name: placed(plainText(name), call),
      first: own,
      second,
      third: call.args[2],
      charset: undefined,
    });
  };
}

export const FILTER_FUNCTIONS: Table = {
  ...Object.fromEntries(
    [...LANGUAGE_FILTERS, ...JAVA_FILTERS, ...COMPARATORS].map((name) => [`new .${name}`, newFilter(name)]),
  ),
  'new .FilterList': newFilterList,
  'new .RowRange': newRowRange,
  ...named('Pair.newPair', newPair),
  'new .Pair': newPair,
};

export const FILTER_CONSTANTS: Table<Scalar> = Object.fromEntries([
  ...['MUST_PASS_ONE', 'MUST_PASS_ALL'].map((name) => [`.${name}`, plainText(name)] as const),
  ...Object.entries(PATTERN_FLAGS).map(([name, bit]) => [`Pattern.${name}`, numberOf(bit, 'int32')] as const),
  ...Object.keys(COMPARISONS).flatMap((name) =>
    ['CompareOperator.', 'CompareOp.', ''].map((owner) => [owner + name, plainText(name)] as const),
  ),
]);

export function passedBy(keys: ScanBuilder, filter: Placed, rows: ScannedRows, depth = 0): Passed {
  const { value } = filter;
  if (value.kind === 'nothing') return PASSES_ALL;
  const each = (inner: Value): Passed => passedBy(keys, placed(inner, filter), rows, depth + 1);
  if (value.kind === 'unknown' && value.alternatives && depth < LIMITS.nesting)
    return eitherOf(keys, value.alternatives.map(each), value.causes);
  if (value.kind !== 'client' || (value.of !== FILTER && value.of !== FILTER_LIST) || depth >= LIMITS.nesting) {
    keys.doubt(
      ...(value.kind === 'unknown' && !value.isSource ? value.causes : [keys.unseen(filter, 'a filter that it knows')]),
    );
    return { ...PASSES_ALL, residue: CANNOT_TELL };
  }
  keys.using(value);
  meter.steps += 4;
  step(keys.machine, filter);
  if (value.of === FILTER) return passedByOne(keys, value, rows, depth);
  const operator = partOf(value, 'operator').value;
  const members = partOf(value, 'parts').value;
  keys.doubt(...causesOf(operator));
  const lists = alternativesOf(members).map((list) => {
    if (list.kind !== 'tuple') return each(unknownOf(causesOf(list)));
    const parts = itemsOf(list).map((member) => passedBy(keys, member, rows, depth + 1));
    return combined(parts, operator.kind === 'text' && operator.text.endsWith('ONE') && parts.length > 0);
  });
  return eitherOf(keys, lists, causesOf(members));
}

/** A branch between filters only matters where they differ in keys. */
function eitherOf(keys: ScanBuilder, sides: readonly Passed[], causes: readonly Cause[]): Passed {
  if (!sides.every(({ ranges }) => isSameUnion(ranges, sides[0]!.ranges))) keys.markUnknown(...causes);
  const residue = sides.some((side) => side.residue)
    ? oneAmong(sides.map((side) => side.residue ?? PASSES))
    : undefined;
  return { ...anyOf(sides), residue, ranges: sides[0]!.ranges, items: sides[0]!.items };
}

function combined(parts: readonly Passed[], isUnion: boolean): Passed {
  const whole = isUnion ? anyOf(parts) : allOf(parts);
  const narrowing = parts.filter((part) => !isWholeTable(part.ranges));
  const keepsItems = isUnion
    ? !isWholeTable(whole.ranges) && narrowing.every(({ items }) => items.length > 0)
    : narrowing.length === 1;
  return { ...whole, items: keepsItems ? narrowing.flatMap(({ items }) => items) : [] };
}

function passedByOne(keys: ScanBuilder, filter: ClientObject, rows: ScannedRows, depth: number): Passed {
  const { machine } = keys;
  const name = (partOf(filter, 'name').value as Text).text;
  const first = partOf(filter, 'first');
  const isOverBigtable = textMentions(machine, OVER_BIGTABLE);
  if (isOverBigtable && (name === 'InclusiveStopFilter' || name === 'SkipFilter'))
    keys.refuse(
      `Bigtable's HBase client refuses ${name}`,
      filter.span,
      name === 'SkipFilter' ? '' : 'Use “withStopRow(key, true)”.',
    );
  if (name === 'WhileMatchFilter' || name === 'SkipFilter') {
    const inner = passedBy(keys, first, rows, depth + 1);
    return name === 'SkipFilter' ? inner : { ...whileMatching(inner, rows), items: inner.items };
  }
  if (name === 'RowFilter') return { ...passedByComparison(keys, filter, isOverBigtable), items: [] };
  const own = new ScanBuilder(machine, javaByteArray);
  let passed: KeyFilter = namedFilter(name, undefined, rows);
  if (name === 'PrefixFilter' || name === 'InclusiveStopFilter') {
    const bound = own.bound(first);
    if (bound.isKnown) passed = namedFilter(name, bound.key, rows);
    if (name === 'PrefixFilter') own.addPrefix(filter.span, bound);
    // There it becomes the request's range, except in Beam.
    if (isOverBigtable && !textMentions(machine, /CloudBigtable/)) passed = { ...passed, wastes: undefined };
  } else if (name === 'MultiRowRangeFilter') {
    addRowRanges(own, filter.span, first);
    if (!isOverBigtable && isMergedWrongly(own.ranges))
      own.doubt(
        uncertain(
          'These ranges overlap, and differ in which bounds they include',
          'MultiRowRangeFilter merges such ranges wrongly.',
          'merge them yourself',
          filter.span,
        ),
      );
    passed = { ...NO_FILTER, ranges: own.isUnknown ? [WHOLE_TABLE] : coalesce(own.ranges.map(({ range }) => range)) };
  } else if (name === 'FuzzyRowFilter') passed = residualFilter(fuzzyCondition(own, filter, isOverBigtable));
  keys.takeNotes(own);
  return { ...passed, items: own.ranges };
}

function notEvaluated(name: string, span: Span): Diagnostic {
  return uncertain(
    `Keyspan does not evaluate this ${name}`,
    'Fewer keys may come back than are shown.',
    'give the scan a start and a stop row in its place',
    span,
  );
}

/** A substring or a regex is a pattern, which leaves the ranges as they are. */
function passedByComparison(keys: ScanBuilder, filter: ClientObject, isOverBigtable: boolean): KeyFilter {
  const [operator, comparator] = [partOf(filter, 'first').value, partOf(filter, 'second').value];
  const comparison = operator.kind === 'text' ? entryOf(COMPARISONS, operator.text) : undefined;
  const name =
    comparator.kind === 'client' && comparator.of === FILTER ? (partOf(comparator, 'name').value as Text).text : '';
  if (isOverBigtable && comparison && comparison !== '=')
    keys.refuse(
      "Bigtable's HBase client takes a RowFilter only with EQUAL",
      filter.span,
      'Give the scan a start and a stop row in its place.',
    );
  if (comparator.kind === 'client' && /^(?:Substring|RegexString)Comparator$/.test(name))
    return comparatorFilter(keys.machine, comparison ?? '', comparator, isOverBigtable);
  if (!comparison || comparator.kind !== 'client' || !name.startsWith('Binary')) {
    keys.doubt(notEvaluated('RowFilter', filter.span));
    return residualFilter(CANNOT_TELL);
  }
  const { key, isKnown } = keys.bound(partOf(comparator, 'first'));
  return isKnown ? comparisonFilter(comparison, key, name === 'BinaryPrefixComparator') : NO_FILTER;
}

function isMergedWrongly(items: readonly CodeRange[]): boolean {
  const sorted = items.map(({ range }) => range).sort(compareStarts);
  let [widest] = sorted;
  return sorted.slice(1).some((range) => {
    const overlaps = intersectCoalesced([widest!], [range]).length > 0;
    const differs = range.startOpen !== widest!.startOpen || range.endClosed !== widest!.endClosed;
    if (compareEnds(range, widest!) > 0) widest = range;
    return overlaps && differs;
  });
}

function addRowRanges(keys: ScanBuilder, span: Span, list: Placed): void {
  const content = contentOf(list.value);
  const items = keys.items(
    list,
    content.kind === 'unknown' && content.type === 'byte[][]' ? undefined : 'a list of ranges',
  );
  if (items?.length === 0) keys.refuse('MultiRowRangeFilter refuses an empty list', span);
  for (const item of items ?? []) {
    const isPrefix =
      contentOf(item.value).kind === 'text' ||
      (item.value.kind === 'unknown' && !item.value.isSource && !item.value.alternatives);
    if (isPrefix) keys.addPrefix(item, keys.bound(item));
    else keys.addParts(item, ROW_RANGE);
  }
}
