import { uncertain, type Span } from '../../core/base/finding.ts';
import { LIMITS } from '../../core/base/limits.ts';
import { WITHHELD_MARK } from '../../core/base/withheld.ts';
import { quote } from '../../core/base/words.ts';
import { isNeed, type Cause } from '../causes.ts';
import { percentFormat, withSpecification } from '../library/formats.ts';
import { meter } from '../meter.ts';
import { isFloat, numberOf } from '../numbers.ts';
import { ABSENT, plainBytes, truthOf } from '../scalars.ts';
import { CONSTANT_NAME, type Expression } from '../tree.ts';
import { assign, declare, placeOf } from './binding.ts';
import { step } from './budget.ts';
import { evaluateChain } from './chains.ts';
import { isOwnExit, mayLeave, mayThrow, within } from './exits.ts';
import { isUnsettled } from './fields.ts';
import { eitherValue } from './flow.ts';
import { callKey, closureOf } from './functions.ts';
import {
  changedCells,
  copied,
  fieldOf,
  filledField,
  lookUp,
  markNow,
  newBuffer,
  newList,
  newScope,
  newStruct,
  setCell,
} from './heap.ts';
import { invalidate, invalidateExposed } from './invalidation.ts';
import type { Machine, Placed, Scope, Unknown, Use, Value } from './model.ts';
import { askedFor, freeName, isWithheld, neededFor, withheld } from './needs.ts';
import { binary, branchOn, unary } from './operators.ts';
import { fieldName, listIn, newArray } from './sequences.ts';
import { spreadInto } from './spread.ts';
import { joinedPrints, printed } from './texts.ts';
import { cast, numberTypeOf } from './types.ts';
import {
  alternativesOf,
  asNumber,
  causesOf,
  contentOf,
  isMutable,
  placed,
  textAt,
  tupleOfItems,
  unknownOf,
} from './values.ts';

type Of<Kind extends Expression['kind']> = Expression & { kind: Kind };

export function evaluate(machine: Machine, expression: Expression, scope: Scope, use?: Use): Value {
  const { provenance } = machine;
  if (expression.kind === 'literal') {
    const { value } = expression;
    if (value.kind === 'text' && isWithheld(value.text)) return withheld(machine, expression, value);
    return provenance?.literal(value, expression) ?? value;
  }
  step(machine, expression);
  machine.depth++;
  const value = provenance
    ? provenance.step(() => valueOrNeed(machine, expression, scope, use))
    : valueOrNeed(machine, expression, scope, use);
  machine.depth--;
  return value;
}

function valueOrNeed(machine: Machine, expression: Exclude<Expression, Of<'literal'>>, scope: Scope, use?: Use): Value {
  return valueOf(machine, expression, scope, use) ?? neededFor(machine, expression, use, []);
}

/** Undefined for what is not understood. */
function valueOf(
  machine: Machine,
  expression: Exclude<Expression, { kind: 'literal' }>,
  scope: Scope,
  use: Use | undefined,
): Value | undefined {
  switch (expression.kind) {
    case 'name':
      return valueNamed(machine, expression, scope);
    case 'import':
      mayThrow(machine);
      return freeName(machine, expression.name, expression, expression.path, expression.origin);
    case 'pause':
      return pause(machine, expression, scope, use);
    case 'chain':
      return evaluateChain(machine, expression, scope, use);
    case 'operation':
      return operation(machine, expression, scope);
    case 'unary':
      return prefixed(machine, expression, scope, use);
    case 'choice': {
      const truth = condition(machine, expression.test, scope);
      const yes = (): Value => machine.evaluate(expression.yes, scope);
      const no = (): Value => machine.evaluate(expression.no, scope);
      if (typeof truth !== 'boolean') return eitherValue(machine, truth, yes, no);
      const value = truth ? yes() : no();
      return isWidened(machine, value, truth ? expression.no : expression.yes, scope) ? undefined : value;
    }
    case 'template':
      return template(machine, expression, scope);
    case 'list':
      return list(machine, expression, scope);
    case 'record':
      return record(machine, expression, scope);
    case 'convert':
      return cast(machine, machine.evaluate(expression.operand, scope), expression.type);
    case 'function':
      return closureOf(machine, expression.node, scope);
    case 'assign':
      return assignment(machine, expression, scope);
    case 'body':
      return within(machine, isOwnExit, () => machine.execute(expression.body, newScope(machine, scope, true)));
    case 'opaque':
      for (const part of expression.parts) {
        const value = machine.evaluate(part, scope);
        if (!expression.isPure) invalidate(machine, value, { span: expression });
      }
      if (!expression.isPure) invalidateExposed(machine, expression);
      if (expression.parts.length > 0) mayThrow(machine);
      return expression.error && unknownOf([expression.error]);
  }
}

function valueNamed(machine: Machine, expression: Of<'name'>, scope: Scope): Value {
  const { name } = expression;
  if (name === WITHHELD_MARK) return withheld(machine, expression);
  const { language } = machine.library;
  const cell = lookUp(scope, name) ?? (language === 'go' ? lookUp(scope, callKey(machine, name)) : undefined);
  if (cell && isUnsettled(machine, cell)) return askedFor(machine, cell, expression);
  const value = cell?.placed.value;
  if (!value) return name === 'super' ? superOf(machine, expression) : freeName(machine, name, expression);
  // A path on which a local of Python's is not set would raise an error here.
  const [only, other] =
    language === 'python' && scope.parent ? alternativesOf(value).filter((each) => each !== ABSENT) : [];
  return only && !other && value.kind === 'unknown' && value.alternatives?.includes(ABSENT) ? only : value;
}

/** Java gives a conditional the wider type of its two sides. */
function isWidened(machine: Machine, value: Value, other: Expression, scope: Scope): boolean {
  if (machine.library.language !== 'java' || value.kind !== 'number') return false;
  if (other.kind === 'chain' || other.kind === 'operation')
    return value.type === 'char' || value.type === 'int8' || value.type === 'int16';
  const cell = other.kind === 'name' ? lookUp(scope, other.name) : undefined;
  const known = other.kind === 'literal' ? other.value : cell?.placed.value;
  const type =
    known?.kind === 'number' ? known.type : numberTypeOf(machine, other.kind === 'convert' ? other.type : cell?.type);
  const isNarrower = type === 'int32' && (value.type === 'int64' || isFloat(value.type));
  return type !== undefined && type !== value.type && !isNarrower;
}

export function superOf({ context: { self } }: Machine, span: Span): Unknown {
  return { kind: 'unknown', causes: [{ name: 'super', span }], heir: self?.kind === 'record' ? self : undefined };
}

/** What a generator yields goes to code that is not followed. */
function pause(
  machine: Machine,
  { operand, isAwait }: Of<'pause'>,
  scope: Scope,
  use: Use | undefined,
): Value | undefined {
  const value = machine.evaluate(operand, scope, isAwait ? { ...use, isAwaited: true } : undefined);
  const { pauses } = machine.context;
  if (pauses) mayLeave(machine, 'return', [pauses], false);
  if (isAwait) return value;
  if (pauses && isMutable(value) && value.kind !== 'client') machine.entryPoint.exposed.add(value);
  mayThrow(machine);
  return undefined;
}

export function condition(machine: Machine, test: Expression, scope: Scope): boolean | readonly Cause[] {
  return branchOn(machine, valueOfTest(machine, test, scope), test);
}

export function valueOfTest(machine: Machine, test: Expression, scope: Scope): Value {
  const isTyped = machine.library.language === 'java' || machine.library.language === 'go';
  return machine.evaluate(test, scope, isTyped ? { type: 'boolean' } : undefined);
}

function operation(machine: Machine, { first, rest, from }: Of<'operation'>, scope: Scope): Value {
  let value = machine.evaluate(first, scope);
  for (const { operator, operand } of rest) {
    const constant =
      operator === 'case' && operand.kind === 'name' ? isConstantNamed(machine, value, operand.name, scope) : undefined;
    value =
      constant ?? operated(machine, operator, value, () => machine.evaluate(operand, scope), { from, to: operand.to });
  }
  return value;
}

/** Java's `case` names an enum's constant without its type. Undefined for a subject that is no enum. */
function isConstantNamed(machine: Machine, subject: Value, name: string, scope: Scope): Value | undefined {
  if (machine.library.language !== 'java') return undefined;
  const own = subject.kind === 'record' ? filledField(subject, CONSTANT_NAME)?.placed.value : subject;
  if (subject.kind === 'record') return own?.kind === 'text' ? truthOf(own.text === name) : undefined;
  if (lookUp(scope, name)) return undefined;
  if (subject.kind === 'text' && subject.given) return truthOf(subject.text === name);
  return subject.kind === 'unknown' ? unknownOf(subject.causes) : undefined;
}

function operated(machine: Machine, operator: string, left: Value, right: () => Value, span: Span): Value {
  if (operator === '??') {
    if (left.kind === 'unknown') return eitherValue(machine, left.causes, () => left, right);
    return left.kind === 'nothing' ? right() : left;
  }
  if (operator === '&&' || operator === '||') {
    const truth = branchOn(machine, left, span);
    if (typeof truth !== 'boolean') return eitherValue(machine, truth, () => left, right);
    return truth === (operator === '&&') ? right() : left;
  }
  const other = right();
  const isFormat =
    operator === '%' && machine.library.language === 'python' && left.kind === 'text' && !asNumber(machine, left);
  const value = isFormat ? percentFormat(machine, left, other, span) : binary(machine, operator, left, other, span);
  // Beam's Python pipelines and their like take objects through operators.
  if (!value || value.kind === 'unknown')
    for (const each of /^(?:[!=]==?|case|instanceof|in|not in)$/.test(operator) ? [] : [left, other])
      if (takesOperators(machine, each)) invalidate(machine, each, { span });
  if (!value || causesOf(value).some((cause) => !isNeed(cause) && cause.code === 'refused')) mayThrow(machine);
  else if (/^(?:\/\/?|%)$/.test(operator)) mayThrow(machine, value);
  return value ?? neededFor(machine, span, undefined, [left, other]);
}

/** Elsewhere an operator can only print an object. */
function takesOperators({ library }: Machine, value: Value): boolean {
  return (
    library.language === 'python' &&
    (value.kind === 'client' || value.kind === 'function' || (value.kind === 'record' && value.class !== undefined))
  );
}

function prefixed(machine: Machine, expression: Of<'unary'>, scope: Scope, use: Use | undefined): Value | undefined {
  const { operator, operand } = expression;
  const value = machine.evaluate(operand, scope, operator === '*' ? use : undefined);
  if (operator === '*') return value.kind === 'record' ? { ...value, isPointer: false } : value;
  if (operator === '<-') return neededFor(machine, expression, use, [], { identity: String(meter.steps) });
  if (operator !== '&') return unary(machine, operator, value);
  // An item's place may be given to another item, or left behind by `append`.
  const isItem = operand.kind === 'chain' && operand.links.some(({ kind }) => kind === 'index');
  if (value.kind === 'record' && !isItem) return { ...value, isPointer: true };
  if (value.kind === 'box' && (value.isValue || (value.grows && value.holds === 'bytes')))
    return value.isValue ? { ...value, isValue: false } : value;
  if (operand.kind !== 'name' && operand.kind !== 'chain') return value;
  // Whoever has the address may write to it, as a flag's parser does.
  const type = value.kind === 'text' ? 'string' : value.kind === 'box' ? value.type : undefined;
  const asked = neededFor(machine, operand, undefined, [], {
    type,
    identity: `changed at ${operand.from}`,
    isResult: false,
  });
  const mark = markNow(machine);
  assign(machine, operand, placed(asked, operand), scope);
  for (const [cell] of changedCells(machine, mark)) cell.isExposed = true;
  invalidate(machine, value, { span: expression });
  return asked;
}

function template(machine: Machine, expression: Of<'template'>, scope: Scope): Value | undefined {
  const parts = expression.parts.map(({ value: part, format }) => {
    const value = machine.evaluate(part, scope);
    const text = format ? withSpecification(machine, value, machine.evaluate(format, scope)) : printed(machine, value);
    // With its braces, since the printed form is asked for and not the value.
    const hole = { from: part.from - 1, to: (format ?? part).to + 1 };
    const hasBraces = machine.text[hole.from] === '{' && machine.text[hole.to - 1] === '}';
    return text ?? neededFor(machine, hasBraces ? hole : part, undefined, [value]);
  });
  return joinedPrints(machine, parts, expression);
}

function list(machine: Machine, { items, is, type }: Of<'list'>, scope: Scope): Value | undefined {
  const values: Placed[][] = [];
  let unknown: Unknown | undefined;
  for (const { value: item, spreads } of items) {
    const value = machine.evaluate(item, scope);
    const spread = spreads
      ? (listIn(machine, value, item) ?? unknownOf(causesOf(neededFor(machine, item, undefined, [value]))))
      : [placed(copied(machine, value), item)];
    if (Array.isArray(spread)) values.push(spread);
    else unknown = unknownOf(unknown?.causes ?? [], spread.causes);
  }
  const all = values.flat();
  meter.steps += all.length >> 2;
  if (unknown || all.length > LIMITS.items)
    return unknown && newList(machine, { ...unknown, reaches: all.map(({ value }) => value).filter(isMutable) });
  if (is === 'fixed') return tupleOfItems(all);
  if (is === 'growing' || is === 'set') return newList(machine, tupleOfItems(all, is === 'set' ? is : undefined));
  const array = newArray(machine, all, type);
  return array?.kind === 'box' ? { ...array, isFull: true, isValue: is === 'value' } : array;
}

function record(machine: Machine, { entries, type, ...span }: Of<'record'>, scope: Scope): Value {
  if (/\.(?:Builder|Buffer)$/.test(type ?? '')) return newBuffer(machine, plainBytes(''), 'bytes', true);
  const struct = newStruct(machine, { type });
  for (const { key, value: expression } of entries) {
    const written = key && machine.evaluate(key, scope);
    const name = written ? fieldName(machine, written) : undefined;
    if (written) machine.provenance?.name(struct, written);
    const value = machine.evaluate(expression, scope);
    if (name !== undefined) setCell(machine, fieldOf(struct, name), placed(copied(machine, value), expression));
    else if (key || !spreadInto(machine, struct, value)) {
      const unseen = uncertain(
        `Keyspan cannot see what ${quote(textAt(machine, key ?? expression))} adds to the object`,
        'It may decide what is read.',
        'list its fields explicitly',
        span,
      );
      setCell(machine, struct.rest, placed(unknownOf([unseen]), span));
      if (key && isMutable(value)) machine.entryPoint.exposed.add(value);
    }
  }
  return struct;
}

function assignment(
  machine: Machine,
  { target, value: source, operator, givesOld, isLocal, ...span }: Of<'assign'>,
  scope: Scope,
): Value {
  if (operator === undefined) {
    const use = target.kind === 'name' ? { variable: target.name, type: lookUp(scope, target.name)?.type } : undefined;
    // The place is worked out before the value, except in Python.
    const early =
      target.kind === 'chain' && machine.library.language !== 'python' ? placeOf(machine, target, scope) : undefined;
    const value = machine.evaluate(source, scope, use);
    if (early) early.write(placed(value, source));
    else if (isLocal && !isInComprehension(scope)) declare(machine, target, placed(value, source), scope);
    else assign(machine, target, placed(value, source), scope);
    return value;
  }
  const place = target.kind === 'chain' ? placeOf(machine, target, scope) : undefined;
  const old = place ? place.read() : machine.evaluate(target, scope);
  let value = operated(machine, operator, old, () => machine.evaluate(source, scope), span);
  if (old.kind === 'record' && machine.library.language === 'python') invalidate(machine, old, { span });
  // Python adds to a list in place.
  if (old.kind === 'box' && machine.library.language === 'python') {
    setCell(machine, old.cell, placed(contentOf(value), span));
    value = old;
  }
  // Java narrows the result to the variable's type.
  if (old.kind === 'number' && value.kind === 'number' && machine.library.language === 'java')
    value = numberOf(value.value, old.type);
  if (place) place.write(placed(value, span));
  else assign(machine, target, placed(value, span), scope);
  return givesOld ? old : value;
}

function isInComprehension({ cells }: Scope): boolean {
  return [...cells.keys()].includes('the list');
}
