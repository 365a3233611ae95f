import type { Key } from '../../core/keys/key.ts';
import { isEmpty } from '../../core/ranges/range.ts';
import { boundGroup, evenSample, keyGroup, MOST_TRIED, type KeyGroup } from '../../layout/fit.ts';
import type { LayoutGuess } from '../../layout/guess/guess.ts';
import { declaredLayout, guessWithOthers } from '../../layout/in-use.ts';
import type { ScanFacts } from './facts.ts';

/* A scan's keys, for a layout to be checked against or guessed from. */

export function keyGroupsOf({ samples, pins, listed, written, second, where }: ScanFacts): KeyGroup[] {
  const items = [written, second, where?.ranges].flatMap((each) => evenSample(each ?? [], MOST_TRIED));
  const ranges = items.filter(({ isByParts, range }) => !isByParts && !isEmpty(range)).map(({ range }) => range);
  const sampled = keyGroup(
    'sample',
    evenSample(samples, MOST_TRIED + 1).map(({ key }) => key),
    'sometimes',
  );
  return [
    keyGroup('key', listed.keys, 'never'),
    sampled,
    keyGroup('pinned key', pins, 'sometimes'),
    boundGroup(ranges),
  ];
}

export function guessFor(facts: ScanFacts, otherKeys: readonly Key[] = []): LayoutGuess | undefined {
  const own = keyGroupsOf(facts);
  const { name = '', type } = facts.scan.keyColumn ?? {};
  return declaredLayout(name, type, own) ?? guessWithOthers(own, keyGroup('key', otherKeys, 'never'));
}
