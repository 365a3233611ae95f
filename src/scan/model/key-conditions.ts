import type { Span } from '../../core/base/finding.ts';
import { groupBy } from '../../core/base/search.ts';
import type { Key } from '../../core/keys/key.ts';
import { coalesce } from '../../core/ranges/coalesce.ts';
import { complement } from '../../core/ranges/intersect.ts';
import { isEmpty, type RowRange } from '../../core/ranges/range.ts';

/*
 * What a key that is read must meet to be returned. Every reader says it in these terms. Filters on cells do not count: a key
 * passes if some row with that key could.
 */

/** Null when Keyspan cannot tell. */
export type Truth = boolean | null;

export type KeyPattern =
  /** RE2 over bytes, which must match the whole key. */
  | { readonly syntax: 'bigtable'; readonly source: Key }
  /** Found anywhere in the key's text. */
  | { readonly syntax: 'java'; readonly source: string; readonly flags: JavaFlags }
  | { readonly syntax: 'substring'; readonly source: string }
  /** In a mask, 0 is a fixed byte and 1 is any. */
  | {
      readonly syntax: 'fuzzy';
      readonly pairs: readonly (readonly [Key, mask: Key])[];
      readonly takesShorter: boolean;
    };

export interface JavaFlags {
  readonly isDotAll: boolean;
  readonly ignoresCase?: boolean;
  /** Set when the key is decoded as ISO-8859-1, and not as UTF-8. */
  readonly isLatin1?: boolean;
}

export type ConditionLeaf =
  | { readonly kind: 'cells' }
  | { readonly kind: 'unknown' }
  /** Coalesced. */
  | { readonly kind: 'ranges'; readonly ranges: readonly RowRange[] }
  | { readonly kind: 'pattern'; readonly pattern: KeyPattern; readonly isNegated: boolean }
  /** One that its reader evaluates. `facts` tell it from another. */
  | { readonly kind: 'test'; readonly facts: unknown; holds(this: void, key: Key): Truth };

export type KeyCondition =
  | ConditionLeaf
  | { readonly kind: 'all' | 'any'; readonly parts: readonly KeyCondition[] }
  | { readonly kind: 'written'; readonly span: Span; readonly inner: KeyCondition };

export const PASSES: KeyCondition = { kind: 'all', parts: [] };
export const BLOCKS: KeyCondition = { kind: 'any', parts: [] };
export const ON_CELLS: KeyCondition = { kind: 'cells' };
export const CANNOT_TELL: KeyCondition = { kind: 'unknown' };

function junction(kind: 'all' | 'any', given: readonly KeyCondition[]): KeyCondition {
  const parts = given.flatMap((part) => (part.kind === kind ? part.parts : part));
  return parts.length === 1 ? parts[0]! : { kind, parts };
}

export const passingAll = (parts: readonly KeyCondition[]): KeyCondition => junction('all', parts);
export const passingAny = (parts: readonly KeyCondition[]): KeyCondition => junction('any', parts);

export function within(ranges: readonly RowRange[]): KeyCondition {
  return { kind: 'ranges', ranges };
}

export function matching(pattern: KeyPattern, isNegated = false): KeyCondition {
  return { kind: 'pattern', pattern, isNegated };
}

export function bigtablePattern(source: Key): KeyCondition {
  return matching({ syntax: 'bigtable', source });
}

export function writtenAt({ from, to }: Span, inner: KeyCondition): KeyCondition {
  return { kind: 'written', span: { from, to }, inner };
}

export function negated(condition: KeyCondition): KeyCondition {
  switch (condition.kind) {
    case 'all':
    case 'any':
      return { kind: condition.kind === 'all' ? 'any' : 'all', parts: condition.parts.map(negated) };
    case 'written':
      return { ...condition, inner: negated(condition.inner) };
    case 'ranges':
      return within(complement(condition.ranges));
    case 'pattern':
      return { ...condition, isNegated: !condition.isNegated };
    case 'test':
      return CANNOT_TELL;
    default:
      return condition;
  }
}

/** Bigtable's condition filter. A side that is left out returns nothing. */
export function conditional(predicate: KeyCondition, ifTrue = BLOCKS, ifFalse = BLOCKS): KeyCondition {
  // What passes both sides passes, even where the predicate is not known.
  const sides = [
    [predicate, ifTrue],
    [negated(predicate), ifFalse],
    [ifTrue, ifFalse],
  ];
  return passingAny(sides.map(passingAll));
}

/** For code that chooses among filters by something that is not known. */
export function oneAmong(sides: readonly KeyCondition[]): KeyCondition {
  if (!sides.some(looksAtKey) || sides.every((side) => factsOfCondition(side) === factsOfCondition(sides[0]!)))
    return sides[0]!;
  return passingAny([passingAll(sides), passingAll([CANNOT_TELL, passingAny(sides)])]);
}

export interface PlacedLeaf {
  readonly leaf: ConditionLeaf;
  /** The innermost text that it is written in. */
  readonly span: Span | undefined;
}

export function leavesOf(condition: KeyCondition | undefined, span?: Span): PlacedLeaf[] {
  if (!condition) return [];
  if (condition.kind === 'written') return leavesOf(condition.inner, condition.span);
  return 'parts' in condition ? condition.parts.flatMap((part) => leavesOf(part, span)) : [{ leaf: condition, span }];
}

export function looksAtKey(condition: KeyCondition): boolean {
  if (condition.kind === 'written') return looksAtKey(condition.inner);
  if (!('parts' in condition)) return condition.kind !== 'cells';
  return (condition.kind === 'any' && condition.parts.length === 0) || condition.parts.some(looksAtKey);
}

export function mapCondition(
  condition: KeyCondition,
  ofLeaf: (leaf: ConditionLeaf) => KeyCondition,
  ofSpan = (span: Span): Span => span,
): KeyCondition {
  if (condition.kind === 'written')
    return writtenAt(ofSpan(condition.span), mapCondition(condition.inner, ofLeaf, ofSpan));
  if (!('parts' in condition)) return ofLeaf(condition);
  return { kind: condition.kind, parts: condition.parts.map((part) => mapCondition(part, ofLeaf, ofSpan)) };
}

/** Equal for two that pass the same keys for the same reasons, wherever they are written. */
export function factsOfCondition(condition: KeyCondition | undefined): string {
  return JSON.stringify(condition ?? null, (name, value: unknown) =>
    name === 'span' ? undefined : typeof value === 'bigint' ? String(value) : value,
  );
}

/** Some rows, and the filter that they are read with. */
export interface FilteredRead {
  readonly ranges: readonly RowRange[];
  readonly condition: KeyCondition | undefined;
}

/** A key is returned if any of the reads returns it. Undefined when no filter looks at the key. */
export function conditionOfReads(reads: readonly FilteredRead[]): KeyCondition | undefined {
  const factsOfRead = ({ condition }: FilteredRead): string =>
    condition && looksAtKey(condition) ? factsOfCondition(condition) : '';
  if (reads.every(({ condition }) => !condition || !looksAtKey(condition))) return undefined;
  const alike = [...groupBy(reads, factsOfRead).values()];
  if (alike.length === 1) return reads[0]!.condition;
  const rowsOf = (own: readonly FilteredRead[]): RowRange[] =>
    coalesce(own.flatMap(({ ranges }) => ranges).filter((range) => !isEmpty(range)));
  return passingAny(alike.map((own) => passingAll([within(rowsOf(own)), own[0]!.condition ?? PASSES])));
}
