import { uncertain, type Diagnostic, type Span } from '../../core/base/finding.ts';
import type { GivenValues } from '../../text/needs.ts';
import { meter } from '../meter.ts';
import { ABSENT } from '../scalars.ts';
import type { FunctionNode, Statement } from '../tree.ts';
import { callBack, invalidateUnrun, rehearse } from './callbacks.ts';
import { instantiate } from './classes.ts';
import { isOwnExit, withContext, within } from './exits.ts';
import { evaluate } from './expressions.ts';
import { invoke } from './functions.ts';
import { changesSince, markNow, newScope, rollBack, setCell } from './heap.ts';
import type { Cell, ClassValue, Closure, EntryPoint, Library, Machine, Mark, Placed, Struct } from './model.ts';
import { askedFor, isWritten } from './needs.ts';
import { Provenance } from './provenance.ts';
import { namesClient, relevanceIn, sharedScopes } from './relevance.ts';
import { execute } from './statements.ts';
import { openChangedFields } from './subclasses.ts';
import { doubt, isSame, placed, unknownOf } from './values.ts';

/** For the functions that read nothing, and are only run to see what they change. Later ones are taken to change all that they name. */
const STEPS_FOR_EFFECTS = 30_000;

/** What following a text has turned up. */
export interface Explored {
  /** What the clients saw, for the top level and for each function that was entered from outside. */
  readonly results: readonly (readonly object[])[];

  /** The functions whose parameters a call in the text has filled. */
  readonly filled: readonly Span[];
  /** The needs that are themselves a condition. */
  readonly switches: ReadonlySet<string>;
  /** True if only other entry points use this value. `at` is an index into `results`. */
  isOfOthers(this: void, at: number, name: string): boolean;
}

/**
 * Follows the top level, and then every function that nothing has called, with needs for its parameters. Each starts
 * from the state that the top level left. If one changes that state, all are followed again with it unknown.
 */
export function explore(
  text: string,
  program: readonly Statement[],
  library: Library,
  given: GivenValues,
  provenance?: Provenance,
): Explored {
  const inputs = { text, library, given, provenance };
  const quick = newMachine(inputs, true);
  const explored = exploreWith(quick, program);
  return quick.budget.isWanting ? exploreWith(newMachine(inputs, false), program) : explored;
}

function exploreWith(machine: Machine, program: readonly Statement[]): Explored {
  const top = machine.entryPoint;
  const scope = newScope(machine, undefined, true);
  within(machine, isOwnExit, () => machine.execute(program, scope));
  replay(machine);

  const instances = [...machine.classes].flatMap((owner) => makeStandIn(machine, owner, top) ?? []);
  machine.entryPoint = top;
  const entered = enterUncalled(machine, top);
  // Where the text makes an instance of its own, that one's scans stand for the constructor's.
  const uncalled = instances.filter(({ owner, entryPoint }) =>
    owner.node.constructors.every((each) => isLastRunBy(machine, each, entryPoint)),
  );
  const outermost = [top, ...uncalled.map(({ entryPoint }) => entryPoint)];
  for (const entryPoint of outermost) {
    machine.entryPoint = entryPoint;
    settle(machine);
  }
  const all = [...outermost, ...entered.values()];
  const shares = [top, ...instances.map(({ entryPoint }) => entryPoint)];
  const asks = (entryPoints: readonly EntryPoint[], name: string): boolean =>
    entryPoints.some(({ needs }) => needs.has(name));
  return {
    results: all.map(({ results }) => results),

    filled: [...machine.filled],
    switches: machine.switches,
    isOfOthers: (at, name) => !asks([all[at]!, ...shares], name) && asks(all, name),
  };
}

/** Enters each function that nothing has called, and that may have to do with a scan. */
function enterUncalled(machine: Machine, top: EntryPoint): Map<FunctionNode, EntryPoint> {
  const known = new Set(machine.closures.keys());
  const { reading, changing } = relevanceIn(machine);
  const mayRead = (node: FunctionNode): boolean => (known.has(node) ? reading.has(node) : namesClient(machine, node));
  let stepsForEffects = STEPS_FOR_EFFECTS + machine.text.length;
  const shared = new Map<Cell, Placed>();
  /** A program's `main` runs once and first, so it does not see what it changes itself, or what other programs would. */
  const ofMain = publicVariables(machine);
  const entered = new Map<FunctionNode, EntryPoint>();
  // A function may only turn out to have such callers once a later one has run.
  for (let count = -1; count < entered.size;) {
    count = entered.size;
    for (const [node, closure] of machine.closures) {
      if (entered.has(node) || (machine.invoked.has(node) && !hasUnseenCallers(machine, closure))) continue;
      const before = meter.steps;
      if (mayRead(node)) entered.set(node, enter(machine, closure, top, isMain(node) ? ofMain : shared, []));
      else if (changing.has(node) || !known.has(node)) {
        entered.set(node, enter(machine, closure, top, shared, [], stepsForEffects > 0));
        stepsForEffects -= meter.steps - before;
      }
    }
  }
  // One that a later function turned out to call is shown with that function's arguments.
  for (const [node, entryPoint] of entered) {
    if (!isLastRunBy(machine, node, entryPoint) && !hasUnseenCallers(machine, machine.closures.get(node)!))
      entered.delete(node);
  }
  for (const node of [...entered.keys()].filter(mayRead)) {
    const unsure = isMain(node) ? [...shared] : [...shared, ...ofMain];
    if (unsure.length > 0) entered.set(node, enter(machine, machine.closures.get(node)!, top, new Map(), unsure));
  }
  for (const [{ owner }, span] of [...shared, ...ofMain])
    if (owner) doubt(owner, [changedElsewhere(owner.of.noun, span)]);
  return entered;
}

function publicVariables(machine: Machine): Map<Cell, Placed> {
  const cells = [...sharedScopes(machine)].flatMap(({ cells }) => [...cells.values()]);
  const isWrittenOut = ({ placed: { value } }: Cell): boolean => value !== ABSENT && value.kind !== 'unknown';
  return new Map(
    cells.filter((cell) => cell.access === 'public' && isWrittenOut(cell)).map((cell) => [cell, cell.placed]),
  );
}

function isMain({ name, self }: FunctionNode): boolean {
  return name === 'main' && !self;
}

function isLastRunBy({ invoked }: Machine, node: FunctionNode, entryPoint: EntryPoint): boolean {
  return (invoked.get(node) ?? entryPoint) === entryPoint;
}

/** A call on an instance of a subclass is not followed, so the method's other callers do not show all that it reads. */
function hasUnseenCallers({ given, filled, open }: Machine, { owner, nodes }: Closure): boolean {
  return (
    owner?.isAltered === true ||
    open.has(nodes[0]!) ||
    (given.steering?.ignoresCallers === true && filled.has(nodes[0]!))
  );
}

function newEntryPoint(time: number, steps: number): EntryPoint {
  return {
    time,
    steps,
    needs: new Map(),
    freeNames: new Map(),
    adopted: new Map(),
    objects: [],
    results: [],
    exposed: new Set(),
    rehearsed: new Map(),
    replays: [],
  };
}

function newMachine(inputs: Pick<Machine, 'text' | 'library' | 'given' | 'provenance'>, isQuick: boolean): Machine {
  meter.steps = 0;
  const machine: Machine = {
    text: inputs.text,
    library: inputs.library,
    given: inputs.given,
    provenance: inputs.provenance,
    trail: [],
    clock: 0,
    budget: { isQuick, isWanting: false, nextCheck: 0 },
    depth: 0,
    guards: [],
    targets: [],
    tries: 0,
    context: { functions: [], path: '' },
    entryPoint: newEntryPoint(0, 0),
    closures: new Map(),
    invoked: new Map(),
    filled: new Set(),
    classes: new Set(),
    open: new Set(),
    unrun: new Set(),
    switches: new Set(),
    evaluate: (expression, scope, use) => evaluate(machine, expression, scope, use),
    execute: (statements, scope) => execute(machine, statements, scope),
    invoke: (closure, call) => invoke(machine, closure, call),
    callBack: (closure, span) => callBack(machine, closure, span),
    rehearse: (closure, span) => rehearse(machine, closure, span),
  };
  return machine;
}

/** `changed` gets the cells from before that it changes. `unsure` are those that some function is known to change. */
function enter(
  machine: Machine,
  closure: Closure,
  top: EntryPoint,
  changed: Map<Cell, Placed>,
  unsure: readonly [Cell, Placed][],
  isRun = true,
): EntryPoint {
  const { owner } = closure;
  const node = closure.nodes[0]!;
  const isOnlyConstructor = owner?.node.constructors.length === 1 && owner.node.constructors[0] === node;
  if (owner && !owner.standIn)
    for (const result of makeStandIn(machine, owner, top)?.entryPoint.results ?? []) top.results.push(result);
  const mark = markNow(machine);
  const entryPoint = (machine.entryPoint = newEntryPoint(++machine.clock, meter.steps));
  if (isOnlyConstructor) return entryPoint;
  for (const [cell, span] of unsure) makeUnknown(machine, cell, span);
  const bound = { ...closure, self: owner?.standIn ?? owner };
  if (!isRun || !invoke(machine, bound))
    withContext(machine, { isRehearsal: true }, () => invalidateUnrun(machine, bound, node));
  replay(machine);
  markKept(machine, mark, node);
  settle(machine);
  for (const [cell, content] of rollBack(machine, mark)) {
    const old = cell.placed.value;
    const isOpenAnyway = old === ABSENT || (old.kind === 'unknown' && old.isSource);
    if (cell.born < mark.time && !isOpenAnyway && !isSame(old, content.value)) changed.set(cell, content);
  }
  return entryPoint;
}

/** Gives the entry point that made it, unless the text has called a constructor already. */
function makeStandIn(
  machine: Machine,
  owner: ClassValue,
  top: EntryPoint,
): { owner: ClassValue; entryPoint: EntryPoint } | undefined {
  const isCalled = owner.node.constructors.some((each) => machine.invoked.has(each));
  const entryPoint = (machine.entryPoint = newEntryPoint(top.time, meter.steps));
  owner.standIn = instantiate(machine, owner) as Struct | undefined;
  owner.isAltered = owner.standIn && openChangedFields(machine, owner, owner.standIn);
  return isCalled ? undefined : { owner, entryPoint };
}

/** An object that a function leaves in a field is not finished if other functions go on with it. */
function markKept(machine: Machine, mark: Mark, { from, to }: Span): void {
  for (const [{ born, name }, { value }] of changesSince(machine, mark)) {
    if (born >= mark.time || value.kind !== 'client' || !/^\w+$/.test(name)) continue;
    meter.steps += machine.text.length >> 8;
    const calls = [...machine.text.matchAll(new RegExp(`\\b${name}\\s*\\.\\s*(\\w+)`, 'g'))];
    if (calls.some(({ 1: method, index }) => (index < from || index > to) && !value.of.harmless?.test(method!))) {
      value.isKept = true;
      doubt(value, [changedElsewhere(value.of.noun, value.span)]);
    }
  }
}

function makeUnknown(machine: Machine, cell: Cell, span: Span): void {
  meter.steps++;
  if (cell.owner) doubt(cell.owner, [changedElsewhere(cell.owner.of.noun, span)]);
  else if (!isWritten(cell.name)) setCell(machine, cell, placed(unknownOf([changedElsewhere('value', span)]), span));
  else setCell(machine, cell, placed(askedFor(machine, cell, span), span));
}

function changedElsewhere(noun: string, span: Span): Diagnostic {
  return uncertain(
    `The ${noun} is shared, and a function changes it`,
    'What is read depends on which function runs first.',
    `build the ${noun} where it is used`,
    span,
  );
}

function replay({ entryPoint }: Machine): void {
  for (const run of entryPoint.replays.splice(0)) run();
}

function settle(machine: Machine): void {
  const { objects } = machine.entryPoint;
  // Last first, since an object that holds another is made after it.
  for (const each of objects.toReversed()) {
    if (!each.isUsed) withContext(machine, each.context, () => each.of.settle!(each, machine));
  }
}
