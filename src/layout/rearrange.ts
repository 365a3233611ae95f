import { EMPTY_KEY, type Key } from '../core/keys/key.ts';
import { encodingNamed } from './encodings/table.ts';
import { endsItself, type Layout } from './layout.ts';
import type { PartSpec } from './notation.ts';

/** After parts have moved: the last ends the key, and each before it ends as those of `like` do, or as it must. */
export function withEndings(parts: readonly PartSpec[], like: Layout): PartSpec[] {
  const inner = like.parts.slice(0, -1);
  const usual = inner.find(({ ending }) => ending !== '')?.ending;
  const areAllApart = inner.every(({ encoding, ending }) => !encoding.isReadable || ending !== '');
  return parts.map((part, at) => {
    if (at === parts.length - 1) return { ...part, ending: like.parts.at(-1)!.ending };
    const encoding = encodingNamed(part.encoding, part.modifiers);
    const needsEnd = !endsItself({ encoding, ending: EMPTY_KEY });
    const isNewlyInner = !inner.some(({ name }) => name === part.name);
    const ending = needsEnd ? (usual ?? ('#' as Key)) : isNewlyInner && encoding.isReadable && areAllApart && usual;
    return { ...part, ending: (isNewlyInner ? '' : part.ending) || ending || EMPTY_KEY } as PartSpec;
  });
}
