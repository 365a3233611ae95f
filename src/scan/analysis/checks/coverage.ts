import { collapse, type Diagnostic } from '../../../core/base/finding.ts';
import { capitalise, count, quote } from '../../../core/base/words.ts';
import { formatKey } from '../../../core/keys/escaped.ts';
import { isSuccessor } from '../../../core/keys/key.ts';
import { sortedOrder } from '../../../core/keys/sort.ts';
import { coalesce } from '../../../core/ranges/coalesce.ts';
import { intersectCoalesced } from '../../../core/ranges/intersect.ts';
import {
  compareEnds,
  compareStarts,
  contains,
  endPosition,
  isEmpty,
  keyInside,
  startPosition,
  type RowRange,
} from '../../../core/ranges/range.ts';
import type { SourcedRange } from '../../model/ranges.ts';
import type { ScanFacts } from '../facts.ts';
import { fixFor, type ScanCheck } from './shared.ts';

/* Findings about what the ranges cover together. */

export const emptyRange: ScanCheck = ({ written, configured, second, wording }) => {
  // Those that are configured are the written ones that hold a key.
  const empty = [written?.length === configured.length ? [] : written, second].flatMap(
    (items) => items?.filter(({ range }) => isEmpty(range)) ?? [],
  );
  return collapse(empty, (item) => ({
    code: 'empty-range',
    title: `${quote(wording.range(item.range))} holds no key`,
    detail: item.whyEmpty ?? `${whyEmpty(item.range)} It is left out.`,
    span: item,
  }));
};

function whyEmpty({ start, end }: RowRange): string {
  if (start === end) return 'It starts and ends at one key, and excludes it.';
  return start < end
    ? 'No key lies between a key and itself plus a zero byte.'
    : 'Its start sorts after its end, byte by byte.';
}

export const readsNothing: ScanCheck = ({ hasFailed, read, coalesced, filter, second, where, wording }) => {
  if (hasFailed || read.length > 0 || coalesced.length === 0 || !filter) return [];
  const name = second ? 'the list after “intersect”' : 'WHERE';
  const place = second?.[0] ?? where;
  const [first] = filter;
  if (!first)
    return [
      { code: 'reads-nothing', title: `No key satisfies ${name}`, detail: 'The job reads no rows.', span: place },
    ];
  const detail = `${capitalise(name)} admits ${quote(wording.range(first))}${filter.length > 1 ? ' and more' : ''}, which no configured range reaches.`;
  return [
    {
      code: 'reads-nothing',
      title: `The configured ranges and ${name} share no key`,
      detail,
      span: place,
      proof: formatKey(keyInside(first)),
    },
  ];
};

export const overlap: ScanCheck = (facts) => {
  const { hasFailed, configured, coalesced, filter } = facts;
  if (hasFailed || configured[0]?.kind === 'split') return [];
  const second = facts.second?.filter(({ range }) => !isEmpty(range));
  return [
    ...merged(facts, configured, coalesced.length),
    ...(second && filter ? merged(facts, second, filter.length) : []),
  ];
};

function merged(facts: ScanFacts, items: readonly SourcedRange[], remaining: number): Diagnostic[] {
  if (items.length <= remaining) return [];
  const order = items === facts.configured ? facts.ordered.order : sortedOrder(items.map(({ range }) => range.start));
  let widest = items[order[0]!]!;
  for (const index of order.subarray(1)) {
    const item = items[index]!;
    if (coalesce([widest.range, item.range]).length === 1)
      return [describeMerge(facts, widest, item, items.length - remaining)];
    if (compareEnds(item.range, widest.range) > 0) widest = item;
  }
  return [];
}

function describeMerge({ wording }: ScanFacts, earlier: SourcedRange, later: SourcedRange, merges: number): Diagnostic {
  const describe = ({ kind, range }: SourcedRange): string =>
    kind === 'prefix' || kind === 'key'
      ? `the ${kind} ${quote(wording.bound(range.start))}`
      : quote(wording.range(range));
  const covers = (a: SourcedRange, b: SourcedRange): boolean =>
    compareStarts(a.range, b.range) <= 0 && compareEnds(a.range, b.range) >= 0;
  const [outer, inner] = covers(later, earlier) && !covers(earlier, later) ? [later, earlier] : [earlier, later];
  const [shared] = intersectCoalesced([outer.range], [inner.range]);
  const base = { code: 'overlap', span: inner, count: merges, proof: shared && formatKey(keyInside(shared)) } as const;
  if (covers(outer, inner)) {
    const isSameRead = inner.otherArguments === outer.otherArguments;
    const detail = `It lies inside ${describe(outer)}${isSameRead ? ' and is merged away' : ', whose command has other arguments and may return other cells'}.`;
    return {
      ...base,
      title: `${capitalise(describe(inner))} adds no rows`,
      detail,
      fix: isSameRead && !inner.isByParts ? fixFor('Remove it', [inner], () => []) : undefined,
    };
  }
  const title = `${capitalise(describe(inner))} ${shared ? 'overlaps' : 'continues'} ${describe(outer)}`;
  return { ...base, title, detail: `The ${count(2, 'range')} are merged, so no row is read twice.` };
}

/** A closed start right after a key that is left out ends in a zero byte. */
function mayFollowOneKey({ start, startOpen }: RowRange): boolean {
  return startOpen || start.charCodeAt(start.length - 1) === 0;
}

export const oneKeyGap: ScanCheck = ({ read, configured, filter, second, where, wording }) => {
  if (!filter && !configured.some(({ range }) => mayFollowOneKey(range))) return [];
  const gaps = read.filter((range, at) => {
    const next = read[at + 1];
    return next && mayFollowOneKey(next) && isSuccessor(endPosition(range), startPosition(next));
  });
  return collapse(gaps, (before) => {
    const key = endPosition(before);
    const written = [...configured, ...(second ?? where?.ranges ?? [])];
    return {
      code: 'one-key-gap',
      title: `Exactly one key is left out: ${quote(wording.key(key))}`,
      detail: 'The ranges on either side both exclude it.',
      span: written.find(({ kind, range }) =>
        kind === 'excluded' ? range.start === key : range.end === before.end && !contains(range, key),
      ),
      proof: formatKey(key),
    };
  });
};
