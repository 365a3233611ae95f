import type { Key } from '../../core/keys/key.ts';
import { isEmpty } from '../../core/ranges/range.ts';
import { boundGroup, evenSample, fitOf, keyGroup, MOST_TRIED, type KeyGroup } from '../../layout/fit.ts';
import type { LayoutGuess } from '../../layout/guess/guess.ts';
import { declaredLayout, keptGuess } from '../../layout/in-use.ts';
import type { ScanFacts } from './facts.ts';

/* A scan's keys, for a layout to be checked against or guessed from. */

export function keyGroupsOf({ samples, pins, written, second, where }: ScanFacts): KeyGroup[] {
  const items = [written, second, where?.ranges].flatMap((each) => evenSample(each ?? [], MOST_TRIED));
  const ranges = items.filter(({ isByParts, range }) => !isByParts && !isEmpty(range)).map(({ range }) => range);
  const sampled = keyGroup(
    'sample',
    evenSample(samples, MOST_TRIED + 1).map(({ key }) => key),
    'sometimes',
  );
  return [sampled, keyGroup('pinned key', pins, 'sometimes'), boundGroup(ranges)];
}

/** `otherKeys` are those of the plan's other views, which may be of another table. */
export function guessFor(facts: ScanFacts, otherKeys: readonly Key[] = []): LayoutGuess | undefined {
  const own = keyGroupsOf(facts);
  const withOthers = otherKeys.length > 0 ? keptGuess([...own, keyGroup('key', otherKeys, 'never')]) : undefined;
  const fitsOwn =
    withOthers && 20 * fitOf(withOthers.layout, own).misfits.length <= fitOf(withOthers.layout, own).tried;
  const { name = '', type } = facts.scan.keyColumn ?? {};
  return declaredLayout(name, type, own) ?? (fitsOwn ? withOthers : keptGuess(own));
}
