import { uncertain } from '../../core/base/finding.ts';
import { quote } from '../../core/base/words.ts';
import { meter } from '../meter.ts';
import { UNDEFINED } from '../scalars.ts';
import { spanOf } from '../syntax/nodes.ts';
import type { Expression, FunctionNode, Parameter } from '../tree.ts';
import { declare } from './binding.ts';
import { fieldOf, newStruct, setCell } from './heap.ts';
import type { Call, Closure, Machine, Placed, Scope, Value } from './model.ts';
import { isWritten, needed } from './needs.ts';
import { newArray } from './sequences.ts';
import { isByteArray, isBytesType, isTextType, numberTypeOf } from './types.ts';
import { placed, textAt, tupleOfItems, unknownOf } from './values.ts';

// Matching a call's arguments to a function's parameters.

export function bindParameters(
  machine: Machine,
  closure: Closure,
  node: FunctionNode,
  scope: Scope,
  call: Call | undefined,
): void {
  for (const [at, { target, type }] of node.parameters.entries()) {
    const content = call && argumentFor(call, closure, node.parameters, at, scope);
    declare(machine, target, content ?? placed(askedParameter(machine, node, target, type), target), scope, type);
  }
}

function askedParameter(machine: Machine, node: FunctionNode, target: Expression, type: string | undefined): Value {
  if (target.kind === 'name' && !isWritten(target.name))
    return unknownOf([
      uncertain(
        `Other code gives ${quote(textAt(machine, target))} its argument`,
        '',
        'write the keys as literals',
        spanOf(target),
      ),
    ]);
  const isEntered = machine.context.functions.length === 1;
  const identity = isEntered ? '' : `parameter at ${target.from}`;
  return needed(machine, textAt(machine, target), target, {
    type,
    identity,
    owner: (isEntered && node.name) || undefined,
  });
}

function argumentFor(
  call: Call,
  { defaults }: Closure,
  parameters: readonly Parameter[],
  at: number,
  scope: Scope,
): Placed | undefined {
  const { machine, args, named, unseen } = call;
  const parameter = parameters[at]!;
  const { target, type, fallback, gathers } = parameter;
  const { language } = machine.library;
  const nameOf = (each: Expression): string => (each.kind === 'name' ? each.name : '');
  if (gathers && unseen) return undefined;
  if (gathers === 'named') {
    const others = newStruct(machine);
    for (const [name, content] of named)
      if (!parameters.some((each) => nameOf(each.target) === name)) setCell(machine, fieldOf(others, name), content);
    return placed(others, call);
  }
  if (gathers) {
    const rest = args.slice(at);
    if (language === 'python') return placed(tupleOfItems(rest), call);
    const isWholeArray = language === 'java' && rest.length === 1 && isArrayOf(rest[0]!.value, type);
    const array = isWholeArray ? rest[0]!.value : newArray(machine, rest, type);
    return array && placed(array, call);
  }
  const isAfterGathering = parameters.slice(0, at).some((each) => each.gathers);
  const content = named.get(nameOf(target)) ?? (isAfterGathering ? undefined : args[at]);
  const isMissing =
    !content || (content.value.kind === 'nothing' && content.value.isUndefined && language === 'javascript');
  if (!isMissing || unseen) return content;
  return (
    defaults?.get(parameter) ??
    (fallback ? placed(machine.evaluate(fallback, scope), fallback) : placed(UNDEFINED, call))
  );
}

function isArrayOf(value: Value, type: string | undefined): boolean {
  if (value.kind === 'unknown') return value.type === type;
  return (
    value.kind === 'box' && (isByteArray(type) ? value.holds === 'bytes' : value.holds === 'items' && !value.grows)
  );
}

/** Undefined unless just one fits. */
export function overloadFor(
  machine: Machine,
  nodes: readonly FunctionNode[],
  { args }: Call,
): FunctionNode | undefined {
  if (machine.library.language !== 'java') return nodes[0];
  meter.steps += nodes.length >> 1;
  const exact = nodes.filter(({ parameters }) => parameters.length === args.length && !parameters.at(-1)?.gathers);
  const variadic = nodes.filter(({ parameters }) => parameters.at(-1)?.gathers && parameters.length <= args.length + 1);
  const candidates = exact.length > 0 ? exact : variadic;
  if (candidates.length === 1 && exact.length + variadic.length === 1) return candidates[0];
  // Which one is called then goes by the argument's declared type, which is not followed.
  if (
    candidates.length > 1 &&
    candidates.some(({ parameters }) =>
      parameters.some(({ type }) => /^(?:Object|Number|Comparable|Serializable|[A-Z])$/.test(type ?? '')),
    )
  )
    return undefined;
  const fitting = candidates.filter(({ parameters }) =>
    parameters.every(({ type }, at) => mayTake(machine, type, args[at]?.value)),
  );
  if (fitting.length > 0) return fitting.length === 1 ? fitting[0] : undefined;
  const widening = candidates.filter(({ parameters }) =>
    parameters.every(({ type }, at) => mayTake(machine, type, args[at]?.value) || widens(type, args[at]?.value)),
  );
  return widening.length === 1 ? widening[0] : undefined;
}

function widens(type: string | undefined, value: Value | undefined): boolean {
  return value?.kind === 'number' && value.type === 'int32' && (type === 'long' || type === 'double');
}

function mayTake(machine: Machine, type: string | undefined, value: Value | undefined): boolean {
  const numberType = numberTypeOf(machine, type);
  if (value?.kind === 'unknown') return (value.draft ? 'String' : (value.type ?? type)) === type;
  if (value?.kind === 'number') return numberType === value.type;
  if (value?.kind === 'text')
    return value.given !== undefined || (value.isBytes ? isBytesType(type) && !isByteArray(type) : isTextType(type));
  return !numberType && !isTextType(type) && isByteArray(type) === (value?.kind === 'box' && value.holds === 'bytes');
}
