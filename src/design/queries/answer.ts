import { attempt, type Diagnostic } from '../../core/base/finding.ts';
import { count, number, quote } from '../../core/base/words.ts';
import { isPrefix, isSingleKey, isWholeTable, type RowRange } from '../../core/ranges/range.ts';
import { formatBytes } from '../../layout/encodings/encoding.ts';
import { clausesOf, type QueryClause, writeQueryValue } from '../../layout/query/clauses.ts';
import {
  type Condition,
  type Conditions,
  conditionsOf,
  meets,
  oneValue,
  unionOf,
} from '../../layout/query/conditions.ts';
import { type QueryRanges, rangesOf } from '../../layout/query/ranges.ts';
import { CutKeys, isComputed } from '../cut-keys.ts';
import type { KeyedRows } from '../keyed-rows.ts';

export interface Cost extends Pick<QueryRanges, 'ranges' | 'notes'> {
  /** The query that gives these ranges under its layout. */
  readonly query: string;
  /** Such as "8 ranges". */
  readonly shape: string;
  /** Such as "reads 5,010 keys to find the 6 you want". */
  readonly reads: string;
  readonly isCostly: boolean;
  /** A cheaper way, by asking each value that the keys have in a part that the query leaves open. */
  readonly otherwise?: Cost;
}

export interface QueryAnswer {
  readonly problem: string | undefined;
  /** Under the present layout, then under the other. */
  readonly costs: readonly Cost[];
}

const wantedCounts = new WeakMap<KeyedRows['cut'], Map<string, number>>();

export function answerQuery(text: string, layouts: readonly KeyedRows[]): QueryAnswer {
  const present = layouts[0]!;
  if (text.trim() === '') return { problem: undefined, costs: [] };
  const errors: Diagnostic[] = [];
  const costs = attempt(errors, () => {
    const clauses = clausesOf(
      text,
      present.cut.parts.map(({ name }) => name),
    );
    const known = wantedCounts.get(present.cut) ?? new Map<string, number>();
    const wanted = known.get(text) ?? countWanted(conditionsOf(clauses, present.cut.layout), present);
    wantedCounts.set(present.cut, known.set(text, wanted));
    return layouts.map((rows) => costOf(text, clauses, rows, wanted));
  });
  return { problem: errors[0] && `${errors[0].title}. ${errors[0].detail}`.trim(), costs: costs ?? [] };
}

function countWanted(conditions: Conditions, { cut, ranked }: KeyedRows): number {
  const asked = conditions.flatMap((condition, at) => (condition ? { condition, at } : []));
  // Text is the quickest to compare.
  const costRank = (condition: Condition): number => ('texts' in condition ? 0 : 1);
  asked.sort((a, b) => costRank(a.condition) - costRank(b.condition));
  let wanted = 0;
  for (let index = 0; index < cut.keys.length; index++) {
    const isFirst = ranked.firsts[ranked.ranks[index]!] === index;
    if (isFirst && cut.fits(index) && asked.every(({ condition, at }) => meets(condition, cut.valueAt(index, at))))
      wanted++;
  }
  return wanted;
}

function costOf(text: string, clauses: readonly QueryClause[], { cut, ranked }: KeyedRows, wanted: number): Cost {
  const asked = conditionsOf(clauses, cut.layout);
  const written = clauses
    .filter(({ name }) => cut.parts.some((part) => part.name === name))
    .map(({ from, to }) => text.slice(from, to));
  const priced = (triesAll: boolean): Cost => {
    const { ranges, notes, listed } = withValuesSeen(asked, cut, triesAll);
    const read = ranked.countIn(ranges);
    return {
      query: [...listed, ...written].join(' and '),
      ranges,
      notes,
      shape: shapeOf(ranges),
      reads: `reads ${count(read, 'key')} to find the ${number(wanted)} you want`,
      isCostly: isWholeTable(ranges) || read > 10 * wanted + 20,
    };
  };
  const cost = priced(false);
  const other = cost.isCostly ? attempt([], () => priced(true)) : undefined;
  return other && ranked.countIn(other.ranges) < ranked.countIn(cost.ranges) ? { ...cost, otherwise: other } : cost;
}

/** A part that has few values by design. */
const FIXED_SET = /^(?:label|salt|bucket|shard|hash)/i;

/** An open part takes each value that the keys have in it, if those are few by design, or with `triesAll`. `listed` says so as clauses. */
function withValuesSeen(conditions: Conditions, cut: CutKeys, triesAll: boolean): QueryRanges & { listed: string[] } {
  const found = rangesOf(conditions, cut.layout);
  const at = found.stopsAt;
  const part = cut.parts[at];
  const isOpen = part && !conditions[at] && at < conditions.findLastIndex(Boolean) && !isComputed(part);
  const seen =
    isOpen && (FIXED_SET.test(part.name) || (triesAll && part.encoding.kind !== 'time'))
      ? cut.valuesSeen(at)
      : undefined;
  if (!seen?.length || (2 * seen.length > cut.keys.length && seen.length > 1)) return { ...found, listed: [] };
  const { name, encoding } = part!;
  const later = withValuesSeen(
    conditions.with(
      at,
      unionOf(
        seen.map((bytes) => oneValue(encoding.read(bytes)!)),
        false,
      ),
    ),
    cut,
    triesAll,
  );
  return {
    ...later,
    notes: [
      `It reads the ${count(seen.length, 'value')} of ${quote(name)} that these keys have, and would miss any other value.`,
      ...later.notes,
    ],
    listed: [
      `${name} in (${seen
        .toSorted()
        .map((bytes) => writeQueryValue(formatBytes(encoding, bytes)!))
        .join(', ')})`,
      ...later.listed,
    ],
  };
}

function shapeOf(ranges: readonly RowRange[]): string {
  if (ranges.length === 0) return 'No key';
  if (isWholeTable(ranges)) return 'Whole table';
  if (ranges.every(isSingleKey)) return count(ranges.length, 'key');
  return ranges.every(isPrefix) ? count(ranges.length, 'prefix', 'prefixes') : count(ranges.length, 'range');
}
