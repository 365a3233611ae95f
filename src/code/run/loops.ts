import { uncertain, type Span } from '../../core/base/finding.ts';
import { isNeed, type Cause } from '../causes.ts';
import { wholeOf } from '../numbers.ts';
import { plainBytes } from '../scalars.ts';
import type { ExitKind, Expression, Loop } from '../tree.ts';
import { declare } from './binding.ts';
import { mayTurnAgain, tooManyTurns } from './budget.ts';
import { counted } from './counting.ts';
import { within } from './exits.ts';
import { valueOfTest } from './expressions.ts';
import { inAnyOrder, repeatedly } from './flow.ts';
import { blockScope, changedCells, copied, fieldOf, markNow, newScope, setCell } from './heap.ts';
import type { ExitTarget, Machine, Placed, Scope, Unknown, Value } from './model.ts';
import { neededFor } from './needs.ts';
import { truthIn } from './operators.ts';
import { fieldsIn, isOrdered, keyOfField, listIn, unknownOrder, wholeNumber } from './sequences.ts';
import { itemTypeOf } from './types.ts';
import { asPartOf, contentOf, placed, tupleAt, tupleOfItems, unknownOf } from './values.ts';

type While = Span & Loop & { kind: 'while' };
type Each = Span & Loop & { kind: 'each' };

/** False when no path comes out. */
export function runLoop(machine: Machine, loop: Span & Loop, scope: Scope): boolean {
  const run = (): boolean => (loop.kind === 'while' ? runWhile(machine, loop, scope) : runEach(machine, loop, scope));
  return within(machine, takes(loop, 'break'), run) !== undefined;
}

function takes(loop: Loop, ...ways: readonly ExitKind[]): ExitTarget['takes'] {
  return (exit, label) => ways.includes(exit) && (label === undefined || label === loop.label);
}

function headingOf({ text }: Machine, { from, to }: Span): Span {
  const lineBreak = text.indexOf('\n', from);
  return { from, to: lineBreak < 0 ? to : Math.min(to, lineBreak) };
}

function runBody(machine: Machine, loop: Loop, scope: Scope): boolean {
  return (
    within(machine, takes(loop, 'continue'), () => machine.execute(loop.body, blockScope(machine, scope))) !== undefined
  );
}

function runOpen(machine: Machine, loop: Loop, causes: readonly Cause[], turn: () => boolean, hasRun: boolean): true {
  repeatedly(machine, causes, () => void within(machine, takes(loop, 'break'), turn), hasRun);
  return true;
}

function runWhile(machine: Machine, loop: While, around: Scope): boolean {
  let scope = around;
  let copies = loop.copiesVariables;
  const turn = (): boolean => {
    if (!runBody(machine, loop, scope)) return false;
    if (copies) scope = copyOfScope(machine, scope);
    return machine.execute(loop.step, scope);
  };
  const open = (causes: readonly Cause[], hasRun: boolean): true => {
    copies = false;
    return runOpen(machine, loop, causes, hasRun ? testedTurn : turn, hasRun);
  };
  const test = (): boolean | readonly Cause[] => !loop.test || truthIn(machine, valueOfTest(machine, loop.test, scope));
  const testedTurn = (): boolean => test() !== false && turn();
  const isEndless = !loop.test || loop.test.kind === 'literal';
  const own = machine.targets.at(-1)!;
  const pendingExits = (): number =>
    machine.targets.reduce((sum, { exits, failure }) => sum + (failure ? 0 : exits.length), 0);
  const exitsBefore = pendingExits();
  // Only an exit ends a loop without a test, and one that is not known may come at any turn.
  let isStuck = false;
  const mayHaveEnded = (): boolean => (isEndless ? isStuck || pendingExits() > exitsBefore : own.seen !== undefined);
  for (let turns = 0; ; turns++) {
    const truth = turns === 0 && loop.runsOnce ? true : test();
    if (truth === false) return true;
    // Nobody can give one value for an iterator's `hasNext()`.
    const isAskable =
      truth !== true && truth.every((cause) => !isNeed(cause) || !cause.isResult || cause.type !== 'boolean');
    if (isAskable && turns === 0) return open(truth, false);
    const heading = headingOf(machine, loop);
    if (truth !== true || mayHaveEnded()) {
      const cause = uncertain(
        'Later iterations of this loop read other keys',
        'How often it runs depends on something that is not in the text.',
        'paste the scan with the keys of one iteration',
        heading,
      );
      return open([cause], turns > 0);
    }
    if (!mayTurnAgain(machine, turns)) return open([tooManyTurns(heading)], turns > 0);
    const mark = markNow(machine);
    if (!turn()) return false;
    // The next turn would be the same.
    isStuck = isEndless && changedCells(machine, mark).size === 0;
  }
}

function copyOfScope(machine: Machine, { cells, parent }: Scope): Scope {
  const copy = newScope(machine, parent);
  for (const [name, cell] of cells)
    setCell(machine, Object.assign(fieldOf(copy, name), { type: cell.type }), cell.placed);
  return copy;
}

function runEach(machine: Machine, loop: Each, scope: Scope): boolean {
  // Go goes over a copy of an array.
  const source = copied(machine, machine.evaluate(loop.items, scope));
  const content = contentOf(source);
  const turn = (item: Placed): boolean => {
    const own = blockScope(machine, scope);
    machine.provenance?.derive(item.value, [source]);
    machine.provenance?.find(item.value, source);
    declare(machine, loop.target, item, own, loop.type);
    return runBody(machine, loop, own);
  };
  const found = loop.pairs ? pairsIn(machine, source, loop) : listIn(machine, source, loop.items, true);
  const items = found ?? listIn(machine, neededFor(machine, loop.items, undefined, [source]), loop.items) ?? [];
  const runRest = (causes: readonly Cause[], hasRun: boolean): true => {
    const type = itemTypeOf(source.kind === 'unknown' || source.kind === 'box' ? source.type : undefined);
    const item = asPartOf({ ...unknownOf(causes), type }, source);
    machine.provenance?.select(item, source, {});
    return runOpen(
      machine,
      loop,
      causes,
      () => turn(placed(loop.pairs ? tupleAt(loop.items, [item, item]) : item, loop.items)),
      hasRun,
    );
  };
  if (!Array.isArray(items)) return runRest(items.causes, false);
  const heading = headingOf(machine, loop);
  const inOrder = (): boolean => {
    for (let turns = 0; ; turns++) {
      if (source.kind === 'box' && !source.isIterator && hasChangedFrom(content, contentOf(source), turns))
        return runRest(
          [
            uncertain(
              'This loop changes the list that it iterates over',
              '',
              'paste the scan with its keys as literals',
              heading,
            ),
          ],
          true,
        );
      if (turns === items.length) return true;
      if (!mayTurnAgain(machine, turns)) return runRest([tooManyTurns(heading)], turns > 0);
      if (!turn(items[turns]!)) return false;
    }
  };
  if (items.length < 2 || isOrdered(machine, content)) return inOrder();
  const causes = [unknownOrder(heading)];
  return inAnyOrder(machine, causes, inOrder) || runRest(causes, false);
}

/** Whether a list has another length than before, or another item at `index`. */
function hasChangedFrom(before: Value, now: Value, index: number): boolean {
  if (before === now) return false;
  if (before.kind === 'text' && now.kind === 'text')
    return before.text.length !== now.text.length || before.text[index] !== now.text[index];
  if (before.kind !== 'tuple' || now.kind !== 'tuple') return true;
  return before.length !== now.length || (index < now.length && before.store[index]!.value !== now.store[index]!.value);
}

/** What Go's `range` gives. */
function pairsIn(machine: Machine, source: Value, { items: span, target }: Each): Placed[] | Unknown | undefined {
  const pair = (first: Value, item: Placed): Placed => placed(tupleOfItems([placed(first, span), item]), item);
  if (source.kind === 'record') {
    const fields = fieldsIn(source);
    const keyOf = (name: string): Value => (name.startsWith('\0n') ? keyOfField(name) : plainBytes(name));
    return Array.isArray(fields) ? fields.map(([name, field]) => pair(keyOf(name), field)) : fields;
  }
  // A string gives its characters, where its items are bytes.
  if (source.kind === 'text' && !source.given && /[\x80-\xff]/.test(source.text)) return undefined;
  const items =
    source.kind === 'number'
      ? counted(machine, 0n, wholeOf(source) ?? 0n, 1n, span)
      : listIn(machine, source, span, !isUsed(target));
  // A value of no declared type may stand for a map, whose keys it does not give.
  const key = source.kind === 'text' && source.given && target.kind === 'list' ? target.items[0]?.value : undefined;
  const firstAt = (at: number): Value =>
    key ? neededFor(machine, key, undefined, [], { identity: String(at) }) : wholeNumber(machine, at);
  return Array.isArray(items) ? items.map((item, at) => pair(firstAt(at), item)) : items;
}

/** Whether Go's `range` names the index, which depends on the order. */
function isUsed(target: Expression): boolean {
  const index = target.kind === 'list' ? target.items[0]?.value : undefined;
  return index?.kind === 'name' && index.name !== '_';
}
