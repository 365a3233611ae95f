import type { Diagnostic, Span } from '../../core/base/finding.ts';
import { tooLarge } from '../../core/base/limits.ts';
import { isNeed, type Cause } from '../causes.ts';
import { meter } from '../meter.ts';
import { spanOf } from '../syntax/nodes.ts';
import type { Machine } from './model.ts';

// The code is followed less and less far as the steps add up, so that any text ends quickly.

/** A loop may go over a list that is written out, so a longer text gets more. */
const TURNS = { inAnyText: 10_000, forEachCharacter: 1 / 4, most: 100_000 };
const FEW_TURNS = 16;
/** Most long loops have nothing to do with a scan, so the first try gives them little. */
const STEPS_FOR_A_QUICK_TRY = 1500;
const STEPS_FOR_AN_ENTRY_POINT = 600_000;
/** On the first try, one function may not use up what the others need. */
const QUICK_SHARE = 1 / 16;
const STEPS_FOR_A_TEXT = 1_500_000;
const STEPS_FOR_REHEARSALS = 20_000;
const STEPS_WHEN_SPENT = 200;
const STEPS_BETWEEN_CHECKS = 256;
/** How many allowances may be used before loops are cut short, calls are not followed, and the text is refused. */
const ALLOWANCES = { loops: 1, calls: 1.5, text: 4 };

/** How many allowances have been used. Both grow with the text, since straight code takes steps too. */
function allowancesUsed({ entryPoint, text }: Machine, share = 1): number {
  return Math.max(
    (meter.steps - entryPoint.steps) / (share * STEPS_FOR_AN_ENTRY_POINT + text.length),
    meter.steps / (share * STEPS_FOR_A_TEXT + (share < 1 ? 1 : 3) * text.length),
  );
}

export function mayTurnAgain(machine: Machine, turns: number): boolean {
  const { budget, entryPoint, context, text } = machine;
  if (isSpent(machine)) return false;
  if (budget.isQuick && meter.steps - entryPoint.steps > STEPS_FOR_A_QUICK_TRY + text.length) return false;
  if (allowancesUsed(machine) > ALLOWANCES.loops || context.fault) return turns < FEW_TURNS;
  return turns < TURNS.inAnyText || turns < Math.min(TURNS.most, text.length * TURNS.forEachCharacter);
}

/** Until then, a function is run to see what it changes. Afterwards, it is taken to change all that it names. */
export function mayRehearse({ text }: Machine): boolean {
  return meter.steps < STEPS_FOR_REHEARSALS + text.length;
}

/** For what a scan depends on. The conditions that it stands under count too. */
export function noteDependence({ budget, guards, entryPoint }: Machine, causes: readonly Cause[]): void {
  budget.isWanting ||= entryPoint.isSpent === true || (budget.isSetUpInPart === true && causes.length > 0);
  budget.isWanting ||= [causes, ...guards].some((some) =>
    some.some((cause) => !isNeed(cause) && cause.code === 'too-large'),
  );
}

/** From here on, calls are not followed. A function that is entered from outside still gets a few steps. */
export function isSpent(machine: Machine): boolean {
  const { budget, entryPoint } = machine;
  const isOver = allowancesUsed(machine, budget.isQuick ? QUICK_SHARE : 1) > ALLOWANCES.calls;
  entryPoint.isSpent ||= isOver && meter.steps - entryPoint.steps > STEPS_WHEN_SPENT;
  budget.isSetUpInPart ||= entryPoint.isSpent && entryPoint.time === 0;
  return entryPoint.isSpent;
}

export function step(machine: Machine, span: Span): void {
  if (++meter.steps < machine.budget.nextCheck) return;
  machine.budget.nextCheck = meter.steps + STEPS_BETWEEN_CHECKS;
  if (allowancesUsed(machine) > ALLOWANCES.text)
    throw tooLarge(
      'The code takes too many steps to follow',
      'Paste only the part that builds the scan.',
      spanOf(span),
    );
}

export function tooManyTurns(span: Span): Diagnostic {
  const detail = 'The limit is 10,000. It is higher for a literal list, and lower for a nested loop.';
  return { code: 'too-large', title: 'A loop has more iterations than Keyspan follows', detail, span: spanOf(span) };
}
