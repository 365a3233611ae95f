import { uncertain, type Diagnostic, type Span } from '../../core/base/finding.ts';
import { quote } from '../../core/base/words.ts';
import { isNeed } from '../causes.ts';
import { meter } from '../meter.ts';
import { UNDEFINED } from '../scalars.ts';
import { spanOf } from '../syntax/nodes.ts';
import type { FunctionNode } from '../tree.ts';
import { bindParameters, overloadFor } from './arguments.ts';
import { isSpent } from './budget.ts';
import { deferring } from './callbacks.ts';
import { isOwnExit, mayLeave, withContext, within } from './exits.ts';
import { workOutDefaults } from './fields.ts';
import { copied, fieldOf, newScope, setCell } from './heap.ts';
import type { Call, ClassValue, Closure, Machine, Placed, Scope, Value } from './model.ts';
import { freeName, needed, resultOf } from './needs.ts';
import { converted } from './types.ts';
import { placed, textAt } from './values.ts';

// The text's own functions.

const MOST_REENTRIES = 3;
const MOST_OPEN_CALLS = 6;
const MOST_DEPTH = 300;

export function isTooDeep(machine: Machine): boolean {
  return machine.depth > MOST_DEPTH || isSpent(machine);
}

/** Java and Go keep functions apart from variables. */
export function callKey({ library }: Machine, name: string): string {
  return library.language === 'java' || library.language === 'go' ? `${name}()` : name;
}

export function closureOf(machine: Machine, node: FunctionNode, scope: Scope, owner?: ClassValue): Closure {
  const defaults = owner?.defaults ?? workOutDefaults(machine, node, scope, new Map());
  const closure: Closure = { kind: 'function', nodes: [node], scope, owner, defaults };
  if (!machine.closures.has(node)) machine.closures.set(node, closure);
  return closure;
}

export function defineFunction(machine: Machine, key: string, closure: Closure, scope: Scope): void {
  const cell = fieldOf(scope, key);
  const earlier = cell.placed.value;
  const isOverload = machine.library.language === 'java' && earlier.kind === 'function';
  setCell(
    machine,
    cell,
    placed(isOverload ? { ...closure, nodes: [...earlier.nodes, ...closure.nodes] } : closure, closure.nodes[0]!),
  );
}

export function invoke(machine: Machine, closure: Closure, call?: Call): Value | undefined {
  const node = call ? overloadFor(machine, closure.nodes, call) : closure.nodes[0];
  const { functions } = machine.context;
  if (!node || isTooDeep(machine) || (call && node.isWrapped)) return undefined;
  // With unknown arguments every branch is taken, so the calls multiply at each level.
  const isOpen = machine.guards.length > 0 && call?.args.some(({ value }) => value.kind === 'unknown');
  meter.steps += functions.length >> 2;
  if (functions.filter((each) => each === node).length >= (isOpen ? 1 : MOST_REENTRIES)) return undefined;
  if (isOpen && functions.length >= MOST_OPEN_CALLS) return undefined;
  // Python's `Base.method(instance)`.
  if (call?.args[0] && closure.self?.kind === 'class' && node.self && !node.isStatic)
    return invoke(machine, { ...closure, self: call.args[0].value }, { ...call, args: call.args.slice(1) });
  if (!call || !node.suspends || (node.suspends === 'async' && call.use?.isAwaited)) {
    const result = runBody(
      machine,
      closure,
      node,
      call,
      node.suspends && !call && machine.guards.length > 0 ? runsInParts(machine, node) : undefined,
    );
    if (result) return converted(machine, result, node.returns);
    return call ? resultOf(call) : UNDEFINED;
  }
  const pauses = runsInParts(machine, call.whole);
  deferring(machine, pauses, () => void runBody(machine, closure, node, call, pauses));
  return resultOf(call);
}

function runsInParts(machine: Machine, span: Span): Diagnostic {
  const title = `${quote(textAt(machine, span))} can pause, and other code runs in between`;
  return uncertain(
    title,
    'What is read depends on their order.',
    'paste the scan with its keys as literals',
    spanOf(span),
  );
}

function runBody(
  machine: Machine,
  closure: Closure,
  node: FunctionNode,
  call: Call | undefined,
  pauses?: Diagnostic,
): Value | undefined {
  const { context, entryPoint } = machine;
  const isFilled = call !== undefined && node.name !== null && node.parameters.length > 0;
  if (!context.isRehearsal) machine.invoked.set(node, entryPoint);
  if (isFilled && !context.isRehearsal) machine.filled.add(node);
  const seen = entryPoint.results.length;
  const own = {
    functions: [...context.functions, node],
    path: `${context.path}/${(call ?? node).from}`,
    caller: context.caller ?? (isFilled ? spanOf(call) : undefined),
    self: closure.self ?? context.self,
    pauses,
  };
  const result = withContext(machine, own, () =>
    within(machine, isOwnExit, () => {
      const scope = scopeOfCall(machine, closure, node);
      bindParameters(machine, closure, node, scope, call);
      // Only an async function of JavaScript's starts at once.
      if (pauses && (node.suspends === 'generator' || machine.library.language !== 'javascript'))
        mayLeave(machine, 'return', [pauses]);
      return machine.execute(node.body(), scope);
    }),
  );
  machine.provenance?.forgetOperands();
  const isDerived = ({ value }: Placed): boolean =>
    value.kind === 'unknown' && !value.isSource && value.causes.some((cause) => isNeed(cause) && cause.isResult);
  if (isFilled && node.isPublic && entryPoint.results.length > seen && !context.isRehearsal) {
    const isAnswered = node.parameters.some(
      ({ target }) => target.kind === 'name' && machine.given.has(target.name) && !entryPoint.needs.has(target.name),
    );
    if (isAnswered || [...call.args, ...call.named.values()].some(isDerived)) machine.open.add(node);
  }
  return result;
}

function scopeOfCall(machine: Machine, { scope: around, self, owner }: Closure, node: FunctionNode): Scope {
  const { language } = machine.library;
  const scope = newScope(
    machine,
    language === 'java' && self?.kind === 'record' && !node.isStatic ? self : around,
    true,
  );
  if (node.self?.target.kind === 'name') {
    const { target, type, isCopied } = node.self;
    let object = (node.isStatic ? owner : self) ?? needed(machine, target.name, target, { type });
    if (language === 'go' && object.kind === 'record') object = copied(machine, { ...object, isPointer: !isCopied });
    setCell(machine, fieldOf(scope, target.name), placed(object, target));
  } else if (node.bindsThis)
    setCell(machine, fieldOf(scope, 'this'), placed(self ?? freeName(machine, 'this', node), node));
  return scope;
}
