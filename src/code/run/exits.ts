import { joinCauses, type Cause } from '../causes.ts';
import { UNDEFINED } from '../scalars.ts';
import type { ExitKind } from '../tree.ts';
import { changesSince, markNow, mergePaths, rollBack } from './heap.ts';
import type { Cell, Context, ExitTarget, Machine, Placed, Value } from './model.ts';
import { oneOf, placed } from './values.ts';

// Leaving code early: by `return`, `break` and `continue`, or by an exception.

/** Later exits are merged as they come, so that a long loop with one in it takes linear time. */
const MOST_EXITS = 24;

/** For a function, whose exceptions go on to its caller. */
export function isOwnExit(exit: ExitKind): boolean {
  return exit !== 'throw';
}

/** The caller takes it off `targets` again. */
export function enter(
  machine: Machine,
  takes: ExitTarget['takes'],
  more?: Pick<ExitTarget, 'finalize' | 'failure'>,
): ExitTarget {
  const target = { takes, mark: markNow(machine), guards: machine.guards.length, causes: [], exits: [], ...more };
  machine.targets.push(target);
  return target;
}

/** Runs code that the exits which it `takes` leave. Gives their value, or undefined when no path comes out. */
export function within(machine: Machine, takes: ExitTarget['takes'], run: () => boolean): Value | undefined {
  const target = enter(machine, takes);
  const goesOn = run();
  machine.targets.pop();
  const { exits, mark, causes } = target;
  if (exits.length === 0) return goesOn ? UNDEFINED : undefined;
  if (exits[0]!.changes === null) return exits[0]!.value;
  const last = rollBack(machine, mark);
  const paths = goesOn ? [...exits, { changes: last, value: UNDEFINED }] : exits;
  mergePaths(
    machine,
    mark,
    paths.map(({ changes }) => changes!),
    causes,
  );
  return oneOf(
    paths.map(({ value }) => value),
    causes,
  );
}

/** Runs code whose exits lead nowhere. */
export function sealed(machine: Machine, run: () => boolean): boolean {
  enter(machine, isOwnExit);
  const goesOn = run();
  machine.targets.pop();
  return goesOn;
}

export function leave(
  machine: Machine,
  exit: ExitKind,
  label: string | undefined,
  value: Value,
  finalizes = true,
): void {
  const { targets, guards } = machine;
  const at = targets.findLastIndex((each) => each.takes(exit, label));
  const target = targets[at];
  if (!target) return;
  const causes = joinCauses(...targets.slice(at).map((each) => each.causes), ...guards.slice(target.guards));
  for (let inner = targets.length - 1; finalizes && inner > at; inner--) {
    const { finalize } = targets[inner]!;
    if (!finalize) continue;
    const passed = targets.splice(inner);
    guards.push(causes);
    const goesOn = finalize();
    guards.pop();
    targets.push(...passed);
    if (!goesOn) return;
  }
  // A list of its own, by which `openConditions` tells that one more exit may have been taken.
  target.causes = [...joinCauses(target.causes, causes)];
  if (target.exits.length >= MOST_EXITS) return mergeExit(machine, target, value);
  const isOnlyPath = causes.length === 0 && exit !== 'throw';
  target.exits.push({ changes: isOnlyPath ? null : changesSince(machine, target.mark), value });
}

/** One last exit stands for all later ones. A cell that it lacks counts as unchanged, which can only make less known. */
function mergeExit({ trail }: Machine, target: ExitTarget, value: Value): void {
  const { exits, mark, causes } = target;
  if (!target.seen) exits.push({ changes: new Map(), value });
  const seen = (target.seen ??= new Set());
  const last = exits.pop()!;
  const changes = last.changes as Map<Cell, Placed>;
  for (let at = trail.length - 1; at >= mark.at && !seen.has(trail[at]!); at--) {
    const { cell } = trail[at]!;
    const earlier = changes.get(cell);
    seen.add(trail[at]!);
    changes.set(cell, earlier ? placed(oneOf([earlier.value, cell.placed.value], causes), earlier) : cell.placed);
  }
  exits.push({ changes, value: oneOf([last.value, value], causes) });
}

/** An exit that may or may not be taken here. The path goes on. */
export function mayLeave(machine: Machine, exit: ExitKind, causes: readonly Cause[], finalizes = true): void {
  const mark = markNow(machine);
  machine.guards.push(causes);
  leave(machine, exit, undefined, UNDEFINED, finalizes);
  machine.guards.pop();
  rollBack(machine, mark);
}

export function withContext<T>(machine: Machine, more: Partial<Context>, run: () => T): T {
  const { context } = machine;
  machine.context = { ...context, ...more };
  const result = run();
  machine.context = context;
  return result;
}

/** For a place that has given `result`. One that only waits for other values is settled by them. */
export function mayThrow(machine: Machine, result?: Value): void {
  if (machine.tries === 0 || (result && result.kind !== 'unknown')) return;
  const failure = failureOf(machine);
  if (failure) mayLeave(machine, 'throw', !result || result.isSource ? failure : result.causes);
}

function failureOf({ targets }: Machine): readonly Cause[] | undefined {
  return targets.findLast(({ failure }) => failure)?.failure;
}
