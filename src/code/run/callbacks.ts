import { uncertain, type Diagnostic, type Span } from '../../core/base/finding.ts';
import { spanOf } from '../syntax/nodes.ts';
import type { FunctionNode } from '../tree.ts';
import { mayRehearse, noteDependence } from './budget.ts';
import { withContext } from './exits.ts';
import { repeatedly } from './flow.ts';
import { changedCells, markNow, rollBack } from './heap.ts';
import { invalidate, invalidateCell, invalidateMentioned } from './invalidation.ts';
import type { Closure, Machine } from './model.ts';
import { namesClient } from './relevance.ts';

// The text's functions, where outside code decides whether and when they run.

function calledElsewhere(span: Span): Diagnostic {
  const why = 'The text does not say when it runs, or how often.';
  return uncertain(
    'A function that other code calls changes what is read',
    why,
    'paste the scan with the keys of one run',
    spanOf(span),
  );
}

/** A function that outside code is given may run any number of times, now or later. */
export function callBack(machine: Machine, closure: Closure, span: Span): void {
  const [node] = closure.nodes as [FunctionNode];
  if (machine.context.functions.includes(node) || machine.unrun.has(node)) return;
  // One that the file declares is entered on its own, once all that it uses is there.
  const isDeclared = node.name !== null && !closure.scope.parent && !closure.self;
  if (isDeclared) {
    machine.open.add(node);
    return rehearse(machine, closure, span);
  }

  if (machine.unrun.size > 0 || (!mayRehearse(machine) && (machine.context.isRehearsal || !namesClient(machine, node))))
    return invalidateUnrun(machine, closure, span);
  const cause = calledElsewhere(span);
  const run = (): void => runUncalled(machine, closure, span);
  deferring(machine, cause, () => repeatedly(machine, [cause], run), run);
}

function runUncalled(machine: Machine, closure: Closure, span: Span): void {
  if (!machine.invoke(closure)) invalidateUnrun(machine, closure, span);
}

/** For a function of the text's that is not followed here. */
export function invalidateUnrun(machine: Machine, { nodes, scope, self }: Closure, span: Span): void {
  const own = machine.library.language === 'java' && self?.kind === 'record' ? self : scope;
  const { unrun, context } = machine;
  const isOutermost = unrun.size === 0;
  const fresh = nodes.filter((node) => !unrun.has(node) && unrun.add(node));
  for (const node of fresh) invalidateMentioned(machine, node, own, { span });
  if (fresh.length > 0 && self?.kind === 'record' && own !== self) invalidate(machine, self, { span });
  if (!isOutermost) return;
  // Their scans are found when they are entered on their own.
  for (const node of context.isRehearsal ? [] : unrun) {
    machine.open.add(node);
    if (machine.entryPoint.isSpent && namesClient(machine, node)) noteDependence(machine, []);
  }
  unrun.clear();
}

/** For code that may run later than here. What it changes may change again, and what it reads may have changed by then. */
export function deferring(machine: Machine, cause: Diagnostic, run: () => void, replay = run): void {
  const { entryPoint } = machine;
  const { deferral = ++machine.clock, delays = [] } = machine.context;
  const context = { ...machine.context, deferral, delays: [...delays, cause] };
  const seen = entryPoint.results.length;
  const mark = markNow(machine);
  withContext(machine, context, run);
  for (const [cell] of changedCells(machine, mark)) cell.isExposed = true;
  if (entryPoint.results.length === seen || context.repeat || context.isRehearsal) return;
  const { length } = machine.trail;
  entryPoint.replays.push(() => {
    const later = { at: Math.min(length, machine.trail.length), time: mark.time };
    if (changedCells(machine, later).size === 0) return;
    const before = markNow(machine);
    withContext(machine, { ...context, repeat: [cause] }, replay);
    rollBack(machine, before);
  });
}

/** Makes unknown what a function would change, and keeps nothing else of its run. */
export function rehearse(machine: Machine, closure: Closure, span: Span): void {
  const { entryPoint } = machine;
  const { results, objects, rehearsed, needs } = entryPoint;
  const [node] = closure.nodes as [FunctionNode];
  const selves = rehearsed.get(node) ?? new Set();
  if ((closure.self && selves.has(closure.self)) || machine.context.functions.includes(node)) return;
  rehearsed.set(node, selves.add(closure.self));
  if (!mayRehearse(machine) || machine.unrun.size > 0)
    return withContext(machine, { isRehearsal: true }, () => invalidateUnrun(machine, closure, span));
  const counts = [results.length, objects.length] as const;
  const mark = markNow(machine);
  entryPoint.needs = new Map();
  withContext(machine, { isRehearsal: true }, () =>
    repeatedly(machine, [calledElsewhere(span)], () => runUncalled(machine, closure, span)),
  );
  entryPoint.needs = needs;
  [results.length, objects.length] = counts;
  const changed = [...changedCells(machine, mark).keys()];
  rollBack(machine, mark);
  for (const cell of changed) invalidateCell(machine, cell, { span });
}
