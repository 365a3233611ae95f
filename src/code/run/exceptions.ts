import { uncertain, type Span } from '../../core/base/finding.ts';
import type { Cause } from '../causes.ts';
import { spanOf } from '../syntax/nodes.ts';
import type { Statement } from '../tree.ts';
import { enter, mayThrow, sealed } from './exits.ts';
import { either } from './flow.ts';
import { blockScope, markNow, mergePaths, rollBack } from './heap.ts';
import type { Machine, Scope } from './model.ts';
import { needed } from './needs.ts';
import { truthIn } from './operators.ts';
import { textAt } from './values.ts';

// Whatever is not followed may throw. A handler starts from the state at any such place, and counts if it goes on.

type Try = Statement & { kind: 'try' };

export function runTry(machine: Machine, statement: Try, scope: Scope): boolean {
  if (statement.after.length === 0) return runHandled(machine, statement, scope);
  let hasRun = false;
  const finalize = (): boolean => {
    hasRun = true;
    return runBlock(machine, statement.after, scope);
  };
  enter(machine, () => false, { finalize });
  const goesOn = runHandled(machine, statement, scope);
  machine.targets.pop();
  if (!goesOn && !hasRun) forScansOnly(machine, finalize, statement);
  return goesOn && finalize();
}

function runBlock(machine: Machine, block: readonly Statement[], scope: Scope): boolean {
  return machine.execute(block, blockScope(machine, scope));
}

/** No path that the text shows comes here. */
function forScansOnly(machine: Machine, run: () => boolean, span: Span): void {
  const mark = markNow(machine);
  machine.guards.push([{ name: textAt(machine, span), span }]);
  sealed(machine, run);
  machine.guards.pop();
  rollBack(machine, mark);
}

function runHandled(machine: Machine, { body, handlers, otherwise = [] }: Try, scope: Scope): boolean {
  const asked = handlers.map((handler) => ({
    handler,
    truth: truthIn(machine, needed(machine, textAt(machine, handler), handler, { type: 'boolean', isResult: true })),
  }));
  const chosen = asked.find(({ truth }) => truth === true);
  const open = chosen ? [chosen] : asked.filter(({ truth }) => truth !== false);
  if (open.length === 0) return runBlock(machine, body, scope) && runBlock(machine, otherwise, scope);

  const failure = chosen
    ? [
        uncertain(
          'The text does not say where this “try” fails',
          '',
          'paste the scan with its keys as literals',
          spanOf(chosen.handler),
        ),
      ]
    : open.flatMap(({ truth }) => truth as readonly Cause[]);
  const target = enter(machine, (exit) => exit === 'throw', { failure });
  machine.tries++;
  const goesOn = chosen
    ? sealed(machine, () => runBlock(machine, body, scope)) && false
    : runBlock(machine, body, scope);
  machine.tries--;
  machine.targets.pop();
  const { exits, mark, causes } = target;
  const handling = ({ handler }: (typeof open)[number]): boolean => runBlock(machine, handler.body, scope);
  if (exits.length === 0) {
    if (chosen) return handling(chosen);
    for (const each of open) forScansOnly(machine, () => handling(each), each.handler);
    return goesOn && runBlock(machine, otherwise, scope);
  }

  const finished = rollBack(machine, mark);
  const succeeding = (): boolean => {
    if (goesOn) mergePaths(machine, mark, [finished], causes);
    return goesOn && runBlock(machine, otherwise, scope);
  };
  const failing = open.map((each) => (): boolean => {
    mergePaths(
      machine,
      mark,
      exits.map(({ changes }) => changes!),
      causes,
    );
    // It may be of a kind that this handler does not catch.
    mayThrow(machine);
    return handling(each);
  });
  return either(machine, causes, succeeding, ...failing);
}
