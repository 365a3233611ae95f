import { isFatal, uncertain } from '../../core/base/finding.ts';
import { quote } from '../../core/base/words.ts';
import { isNeed, type Cause } from '../causes.ts';
import { ABSENT } from '../scalars.ts';
import { spanOf } from '../syntax/nodes.ts';
import { isSpent } from './budget.ts';
import { withContext } from './exits.ts';
import { changedCells, markNow, mergePaths, rollBack, setCell } from './heap.ts';
import type { Cell, Changes, Machine, Placed, Value } from './model.ts';
import { askedFor, isWritten } from './needs.ts';
import { alternativesOf, contentOf, isSame, oneOf, placed, unknownOf } from './values.ts';

// Paths through the code: both sides of an unknown condition, and loops of unknown length.

/** Rounds past these are only run while the budget lasts. */
const MOST_ROUNDS = 5;

/** Runs both sides, each of which says whether it goes on. */
export function either(machine: Machine, causes: readonly Cause[], ...sides: readonly (() => boolean)[]): boolean {
  const mark = markNow(machine);
  const paths: Changes[] = [];
  // A list of its own, by which `openConditions` tells this time from others.
  machine.guards.push([...causes]);
  for (const side of sides) {
    const goesOn = side();
    const changes = rollBack(machine, mark);
    if (goesOn) paths.push(changes);
  }
  machine.guards.pop();
  mergePaths(machine, mark, paths, causes);
  return paths.length > 0;
}

/**
 * What is not known, and decides whether the code comes to this place: the branches that it is in, and the exits that it may have
 * taken. Each list is the same object for as long as its condition stands.
 */
export function openConditions({ guards, targets, context }: Machine): (readonly Cause[])[] {
  const isDelay = (cause: Cause): boolean => cause === context.pauses || context.delays?.includes(cause) === true;
  const ofExits = targets.filter(({ failure }) => !failure).map(({ causes }) => causes);
  return [...guards, ...ofExits].filter((causes) => !causes.every(isDelay));
}

export function eitherValue(machine: Machine, causes: readonly Cause[], ...sides: readonly (() => Value)[]): Value {
  const values: Value[] = [];
  const runs = sides.map((side) => (): boolean => {
    values.push(side());
    return true;
  });
  either(machine, causes, ...runs);
  return oneOf(values, causes);
}

/**
 * For a loop over items whose order is not known. It may only add to lists, maps and unions. If it does more, or is left early, all
 * is taken back, and the result is false.
 */
export function inAnyOrder(machine: Machine, causes: readonly Cause[], run: () => boolean): boolean {
  const { results, objects } = machine.entryPoint;
  const counts = [results.length, objects.length] as const;
  const mark = markNow(machine);
  machine.guards.push(causes);
  const isWhole = run();
  machine.guards.pop();
  const changed = [...changedCells(machine, mark)].filter(([, old]) => old.value !== ABSENT);
  const grows = ([
    {
      placed: { value },
    },
    old,
  ]: [Cell, Placed]): boolean =>
    value.kind === 'unknown' ||
    (value.kind === 'tuple' && old.value.kind === 'tuple' && value.length > old.value.length);
  if (!isWhole || !changed.every(grows)) {
    rollBack(machine, mark);
    [results.length, objects.length] = counts;
    return false;
  }
  for (const [cell] of changed) {
    const { value } = cell.placed;
    if (value.kind === 'tuple') setCell(machine, cell, placed({ ...value, order: value.order ?? 'any' }, cell.placed));
  }
  return true;
}

/**
 * For code that runs an unknown number of times. Its first turn counts as it stands. It is then run again with all that
 * it changes made unknown, until it changes nothing more. `hasRun` is set when the first turn is already past.
 */
export function repeatedly(machine: Machine, causes: readonly Cause[], turn: () => void, hasRun = false): void {
  const changed = new Map<Cell, Value[]>();
  const { time } = markNow(machine);
  machine.guards.push(causes);
  for (let round = 0, known = -1; changed.size > known && (round === 0 || changed.size > 0); round++) {
    if (round >= MOST_ROUNDS && isSpent(machine)) break;
    known = changed.size;
    const mark = markNow(machine);
    for (const [cell, values] of changed) setCell(machine, cell, placed(oneOf(values, causes), cell.placed));
    if (hasRun || round > 0) withContext(machine, { repeat: machine.context.repeat ?? causes }, turn);
    else turn();
    for (const [cell, { value }] of rollBack(machine, mark)) {
      if (cell.born >= time || isSame(value, cell.placed.value)) continue;
      changed.set(cell, [...(changed.get(cell) ?? [cell.placed.value]), value]);
    }
  }
  machine.guards.pop();
  for (const [cell, values] of changed)
    setCell(machine, cell, placed(afterwards(machine, cell, values, causes), cell.placed));
}

/**
 * What a loop leaves is asked for by the inputs that decide its turns. Failing those, a variable is asked for by its name, unless
 * it only counts, and a list by whatever decides its length.
 */
function afterwards(machine: Machine, cell: Cell, values: readonly Value[], causes: readonly Cause[]): Value {
  const kinds = values.flatMap(alternativesOf).map((value) => contentOf(value).kind);
  const hasObject = cell.owner !== undefined || kinds.some((kind) => ['client', 'record', 'function'].includes(kind));
  const isByInputs = causes.every((cause) => (isNeed(cause) ? !cause.isResult : isFatal(cause)));
  const isDecided = kinds.includes('tuple') && causes.some((cause) => isNeed(cause) || isFatal(cause));
  if (hasObject || isByInputs || isDecided || !isWritten(cell.name)) return oneOf(values, causes);
  const span = causes[0]!.span ?? cell.placed;
  if (!kinds.includes('number')) return askedFor(machine, cell, span, `changed at ${span.from}`);
  return unknownOf([
    uncertain(
      `${quote(cell.name)} is changed by a loop that runs an unknown number of times`,
      '',
      'write its value as a literal',
      spanOf(span),
    ),
  ]);
}
