import type { Key } from '../core/keys/key.ts';
import type { SqlType } from '../core/sql/tree.ts';
import { isBinaryType, isCharacterType } from '../core/sql/types.ts';
import { evenSample, fitOf, type KeyGroup } from './fit.ts';
import { styleOf } from './guess/candidates.ts';
import { guessLayout, type LayoutGuess } from './guess/guess.ts';
import type { Layout } from './layout.ts';
import { NOT_IN_NAME } from './notation.ts';
import { usableLayout } from './read-layout.ts';
import type { LayoutInUse } from './stored-layout.ts';

/* The layout that a view works with: a given one, or else a guess. */

export interface KnownLayout {
  readonly layout: Layout;
  readonly origin: 'given' | 'comment';
}

let last: { keys: string; guess: LayoutGuess | undefined } | undefined;

/** Most edits to a plan leave its keys as they are. */
export function keptGuess(groups: readonly KeyGroup[]): LayoutGuess | undefined {
  // No key holds U+0100, so it keeps them apart.
  const keys = groups.map(({ noun, keys: own, total }) => [noun, total, ...own].join('\u0100')).join('\u0101');
  if (last?.keys !== keys) last = { keys, guess: guessLayout(groups) };
  return last.guess;
}

const ENOUGH_ROWS = 8;

/** `others` are keys of the plan's other views, which may be of another table. They count if one layout fits both. */
export function guessWithOthers(own: readonly KeyGroup[], others: KeyGroup): LayoutGuess | undefined {
  const rows = own.flatMap(({ keys, stops }) => (stops === 'usually' ? [] : keys));
  const isText = (keys: readonly Key[]): boolean => styleOf(evenSample(keys, ENOUGH_ROWS * 5)).isText;
  // Some layout of raw bytes fits any two tables.
  const areAlike = others.keys.length > 0 && (rows.length < ENOUGH_ROWS || isText(rows) === isText(others.keys));
  const both = areAlike ? keptGuess([...own, others]) : undefined;
  const fit = both && fitOf(both.layout, own);
  return fit && 20 * fit.misfits.length <= fit.tried ? both : keptGuess(own);
}

export function layoutInUse(
  known: KnownLayout | undefined,
  groups: readonly KeyGroup[],
  guess: () => LayoutGuess | undefined,
): LayoutInUse | null {
  if (known)
    return {
      text: known.layout.text,
      origin: known.origin,
      fit: fitOf(known.layout, groups).inWords,
      labelsKeys: true,
    };
  const guessed = guess();
  if (!guessed) return null;
  const fit = guessed.fit.inWords + (mayLackBuckets(guessed) ? ', but the salt may have more buckets' : '');
  return { text: guessed.layout.text, origin: 'guess', fit, labelsKeys: guessed.isBinary };
}

/** Under a hash that is not known, the buckets are only those seen. Few keys can all miss one more. */
function mayLackBuckets({ layout, fit }: LayoutGuess): boolean {
  const { values, compute } = layout.parts[0]!.salt ?? {};
  return values !== undefined && !compute && (values.length / (values.length + 1)) ** fit.tried > 0.01;
}

/** A DDL whose key is a number or a time says all. */
export function declaredLayout(
  name: string,
  type: SqlType | undefined,
  groups: readonly KeyGroup[],
): LayoutGuess | undefined {
  if (!type || isCharacterType(type) || isBinaryType(type)) return undefined;
  const layout = usableLayout(`{${name.replace(NOT_IN_NAME, '_')}:${type.text}}`);
  const fit = layout && fitOf(layout, groups);
  return fit && 20 * fit.misfits.length <= fit.tried ? { layout, fit, isBinary: true } : undefined;
}
