import { DIGITS_OF_LONG } from '../../layout/layout.ts';
import type { StoredPart } from '../state.ts';

export function isTextPart({ kind, width, hash }: StoredPart): boolean {
  if (kind === 'reversed-time') return width === DIGITS_OF_LONG;
  return kind === 'hash' ? hash?.isBinary === false : kind !== 'typed';
}

export function endingOf({ kind, delimiter, separator }: StoredPart): string {
  return kind === 'delimited' ? delimiter : (separator ?? '');
}

/** After parts have moved: the last ends the key, and each text part before it ends as those of `like` do. */
export function withEndings(layout: readonly StoredPart[], like: readonly StoredPart[]): StoredPart[] {
  const usual = like.map(endingOf).find(Boolean);
  return layout.map((part, at) => {
    const isLast = at === layout.length - 1;
    if (part.kind === 'delimited') return { ...part, delimiter: isLast ? '' : part.delimiter || (usual ?? '#') };
    const isSetApart = isTextPart(part) && like.every((other) => other.kind !== 'fixed' || endingOf(other) !== '');
    const separator = part.separator ?? (isSetApart ? usual : undefined);
    return { ...part, separator: isLast ? undefined : separator };
  });
}

/** The part at `first` changes places with the next. */
export function withSwapped(layout: readonly StoredPart[], first: number): StoredPart[] {
  return withEndings(layout.toSpliced(first, 2, layout[first + 1]!, layout[first]!), layout);
}
