import type { Diagnostic } from '../core/base/finding.ts';
import type { Need } from '../text/needs.ts';
import { meter } from './meter.ts';

/** Why a value is not known: it is a need, or it comes from an error or a doubt. */
export type Cause = Need | Diagnostic;

/** A value that depends on more is no better explained by naming them all. */
const MOST_CAUSES = 24;

export function isNeed(cause: Cause): cause is Need {
  return 'name' in cause;
}

export function identityOf(cause: Cause): string {
  return isNeed(cause) ? cause.name : cause.title;
}

export function joinCauses(...lists: readonly (readonly Cause[])[]): readonly Cause[] {
  const filled = lists.filter((causes) => causes.length > 0);
  const [first = [], ...others] = filled;
  let all = first;
  for (const causes of others) {
    if (causes === first || all.length >= MOST_CAUSES) continue;
    meter.steps += (causes.length * all.length) >> 3;
    for (const cause of causes) {
      if (all.length >= MOST_CAUSES) break;
      if (!all.some((each) => each === cause || identityOf(each) === identityOf(cause))) all = [...all, cause];
    }
  }
  return all;
}
