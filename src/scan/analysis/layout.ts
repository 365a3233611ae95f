import type { Diagnostic } from '../../core/base/finding.ts';
import { quote } from '../../core/base/words.ts';
import type { Key } from '../../core/keys/key.ts';
import { isEmpty } from '../../core/ranges/range.ts';
import { boundGroup, evenSample, keyGroup, MOST_TRIED, type KeyGroup } from '../../layout/fit.ts';
import type { LayoutGuess } from '../../layout/guess/guess.ts';
import { declaredLayout, guessWithOthers } from '../../layout/in-use.ts';
import { isByParts } from '../readers/parts.ts';
import type { ScanFacts } from './facts.ts';
import type { Job } from './job.ts';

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
    // Beside samples, a column that may not hold keys at all would only spoil the guess.
    keyGroup('key', listed.input.isColumnGuessed && samples.length > 0 ? [] : listed.entries, 'never'),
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

/** What to say of a query that names the parts of a guess, which never decides what is read. */
export function unkeptGuess(
  { source }: Job,
  guess: LayoutGuess | undefined,
): Pick<Diagnostic, 'title' | 'detail'> | undefined {
  if (!guess || !isByParts(source, guess.layout)) return undefined;
  return {
    title: 'Keep the guessed layout to use this query',
    detail: `If ${quote(guess.layout.text)} is right, press Keep beside it, or pass it as --layout.`,
  };
}
