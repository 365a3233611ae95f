/* How likely it is that keys which are picked blindly have something in common. All are natural logarithms. */

/** Of the many things that are tried, one that is likelier than this is put down to chance. */
export const BY_CHANCE = Math.log(0.001);

/** Some of the keys, as far as they were looked at. */
export interface Tally {
  readonly looked: number;
  /** Those with the trait. */
  readonly having: number;
}

/** That all of `own` keys have a trait, when they are drawn from among themselves and the others. */
export function chanceOfAll(own: number, others: Tally): number {
  let chance = 0;
  for (let drawn = 0; drawn < own; drawn++)
    chance += Math.log((own + others.having - drawn) / (own + others.looked - drawn));
  return chance;
}
