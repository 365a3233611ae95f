import { refusal, uncertain, type Diagnostic, type Span } from '../../core/base/finding.ts';
import { LIMITS } from '../../core/base/limits.ts';
import { compare } from '../../core/base/search.ts';
import { quote } from '../../core/base/words.ts';
import { isNeed, type Cause } from '../causes.ts';
import { meter } from '../meter.ts';
import { bitsOf, floatArithmetic, integerArithmetic, isFloat, numberOf } from '../numbers.ts';
import { asUtf8, plainText, truthOf, type NumberType, type Numeric, type Text } from '../scalars.ts';
import { CONSTANT_NAME, type ClassNode } from '../tree.ts';
import { entriesOf, filledField, newBuffer, newList } from './heap.ts';
import type { Machine, Struct, Table, Value } from './model.ts';
import { fieldName } from './sequences.ts';
import { joined, joinedPrints, LONGEST_TEXT, textTooLong } from './texts.ts';
import { isTextType } from './types.ts';
import {
  appended,
  asNumber,
  asPartOf,
  contentOf,
  entryOf,
  isSame,
  itemsOf,
  tupleOfItems,
  unknownAmong,
  unknownOf,
} from './values.ts';

const COMPARISONS: Table<(order: number) => boolean> = {
  '<': (order) => order < 0,
  '<=': (order) => order <= 0,
  '>': (order) => order > 0,
  '>=': (order) => order >= 0,
};

const JAVA_WIDTHS: readonly NumberType[] = ['float64', 'float32', 'int64', 'big'];

/** Whether a condition holds, or else why that is not known. */
export function truthIn({ library }: Machine, value: Value): boolean | readonly Cause[] {
  if (value.kind === 'box' && library.language === 'javascript') return true;
  const content = contentOf(value);
  switch (content.kind) {
    case 'unknown':
      return content.draft?.pieces.some(({ text, hole }) => text !== '' && !hole) ? true : content.causes;
    case 'truth':
      return content.value;
    case 'nothing':
      return false;
    case 'number':
      return Boolean(content.value);
    case 'text':
      return content.text !== '' && !(content.given && /^(?:false|0)$/i.test(content.text));
    case 'tuple':
      return content.length > 0;
    case 'record':
      if (library.language !== 'python') return true;
      if (!content.class) return truthOfDictionary(content);
      // What it inherits may give it a length.
      return content.class.node.hasHooks || content.class.node.parents.length > 0
        ? [unknownTruth(content.class.node)]
        : true;
    default:
      return true;
  }
}

function unknownTruth({ name, from }: ClassNode): Diagnostic {
  return uncertain(`Keyspan cannot tell whether a ${quote(name)} counts as true`, '', 'compare it with “None”', {
    from,
    to: from,
  });
}

/** As `truthIn`, for the condition that is written at `span`. The reading may be steered there. */
export function branchOn(machine: Machine, value: Value, span: Span): boolean | readonly Cause[] {
  const truth = truthIn(machine, value);
  const { steering } = machine.given;
  if (typeof truth !== 'boolean') machine.provenance?.branch(value, truth);
  if (value.kind === 'unknown' && value.isSource && !isTextType(value.type))
    for (const need of value.causes.filter(isNeed)) machine.switches.add(need.name);
  if (!steering) return truth;
  const waitsFor = typeof truth === 'boolean' ? [] : truth.filter(isNeed).map(({ name }) => name);
  const written = machine.text.slice(span.from, span.to).replace(/(?<!\))\)+$/, '');
  const [lead, not] = /^\(*(?:(!|not\s+)\(*)?/.exec(written)!;
  const condition = written.slice(lead.length);
  // `!reversed` goes with `reversed`, but `!a && b` does not go with `a && b`.
  const isNegated = not !== undefined && /^[\w.]+$/.test(condition!);
  const decided = steering.decide(isNegated ? condition! : (not ?? '') + condition, waitsFor);
  return decided === undefined ? truth : decided !== isNegated;
}

function truthOfDictionary(dictionary: Struct): boolean | readonly Cause[] {
  const values = [dictionary.rest.placed, ...entriesOf(dictionary).map(([, field]) => field)].map(({ value }) => value);
  return unknownAmong(values)?.causes ?? values.length > 1;
}

/** Undefined for an operation that is not understood. */
export function unary(machine: Machine, operator: string, value: Value): Value | undefined {
  if (operator === '!') {
    const truth = truthIn(machine, value);
    return typeof truth === 'boolean' ? truthOf(!truth) : unknownOf(truth);
  }
  if (!['-', '+', '~'].includes(operator)) return undefined;
  const number = asNumber(machine, value);
  if (!number) return unknownAmong([value]);
  const type = commonType(machine, number, number);
  if (operator === '~') return arithmetic(machine, '^', number, numberOf(-1, type));
  return numberOf(operator === '-' ? -number.value : number.value, type);
}

/** Undefined for an operation that is not understood. */
export function binary(machine: Machine, operator: string, one: Value, other: Value, span: Span): Value | undefined {
  const [left, right] = [contentOf(one), contentOf(other)];
  if (operator === 'case')
    return machine.library.language === 'javascript'
      ? binary(machine, '===', one, other, span)
      : equality(machine, one, other);
  if (/^[!=]==?$/.test(operator)) {
    if (operator.length === 3 && one.kind === 'nothing' && other.kind === 'nothing')
      return truthOf(isSame(one, other) === (operator[0] === '='));
    if (machine.library.language === 'java' && isSame(one, other) && mayBeTwoObjects(one, other)) return undefined;
    const truth = equality(machine, one, other);
    return truth?.kind === 'truth' ? truthOf(truth.value === (operator[0] === '=')) : truth;
  }
  const [leftNumber, rightNumber] = [asNumber(machine, left), asNumber(machine, right)];
  const isJoin = operator === '+' && left.kind === 'text' && right.kind === 'text';
  // Two values of no declared type that look like numbers may be added or joined, so the result is asked for.
  if (leftNumber && rightNumber && isJoin) return undefined;
  if (leftNumber && rightNumber) return arithmetic(machine, operator, leftNumber, rightNumber);
  if (operator === '+') return sum(machine, one, other, span);
  const unknown = unknownAmong([left, right]);
  if (unknown) return unknown;
  if (operator === '*' && machine.library.language === 'python')
    return rightNumber
      ? repeated(machine, left, rightNumber, span)
      : leftNumber && repeated(machine, right, leftNumber, span);
  // JavaScript looks for an index in an array.
  if (
    (operator === 'in' || operator === 'not in') &&
    (machine.library.language === 'python' || right.kind === 'record')
  ) {
    const truth = holds(machine, right, left);
    return operator === 'in' ? truth : truth && unary(machine, '!', truth);
  }
  const comparison = entryOf(COMPARISONS, operator);
  return comparison && left.kind === 'text' && right.kind === 'text'
    ? truthOf(comparison(compare(left.text, right.text)))
    : undefined;
}

/** Java's `==` compares references. Equal strings are only sure to be one if both are literals, and boxed numbers if they are small. */
function mayBeTwoObjects(one: Value, other: Value): boolean {
  if (one.kind === 'number' && other.kind === 'number')
    return Boolean(one.isBoxed && other.isBoxed) && (one.value < -128 || one.value > 127);
  const isLiteral = ({ pieces, given }: Text): boolean =>
    given !== undefined || pieces.every(({ literal }) => literal && literal === pieces[0]!.literal);
  return one.kind === 'text' && other.kind === 'text' && !(isLiteral(one) && isLiteral(other));
}

export function equality(machine: Machine, one: Value, other: Value): Value | undefined {
  const hasKnownKind = (value: Value): boolean =>
    value.kind !== 'unknown' || value.draft !== undefined || value.isPresent === true;
  if ((one.kind === 'nothing' && hasKnownKind(other)) || (other.kind === 'nothing' && hasKnownKind(one))) {
    const [left, right] = [contentOf(one), contentOf(other)];
    // An empty slice may or may not be nil.
    const mayBeNil =
      machine.library.language === 'go' && [left, right].some((each) => each.kind === 'tuple' && each.length === 0);
    return mayBeNil ? undefined : truthOf(one.kind === other.kind);
  }
  const named = comparedWithConstant(one, other) ?? comparedWithConstant(other, one);
  if (named) return named;
  const unknown = unknownAmong([one, other]);
  if (unknown) return unknown;
  if (one.kind === 'text' && other.kind === 'text')
    return truthOf(
      one.given || other.given || machine.library.language === 'go'
        ? asUtf8(one).text === asUtf8(other).text
        : isSame(one, other),
    );
  const [left, right] = [asNumber(machine, one), asNumber(machine, other)];
  if (left && right) return truthOf(compare(left.value, right.value) === 0);
  const isTruth = (value: Value): boolean =>
    value.kind === 'truth' || (value.kind === 'text' && value.given !== undefined);
  return isTruth(one) && isTruth(other) ? truthOf(truthIn(machine, one) === truthIn(machine, other)) : undefined;
}

/** An enum's constant is never asked for: the user names one. Undefined when `constant` is none. */
function comparedWithConstant(value: Value, constant: Value): Value | undefined {
  const nameOf = (each: Value): Value | undefined =>
    each.kind === 'record' ? filledField(each, CONSTANT_NAME)?.placed.value : undefined;
  const type = value.kind === 'unknown' ? value.type : value.kind === 'text' ? value.given?.need.type : undefined;
  const [member] = constant.kind === 'unknown' && constant.isSource ? constant.causes : [];
  const outside =
    type !== undefined &&
    member &&
    isNeed(member) &&
    member.name.startsWith(`${type}.`) &&
    /^\w+$/.test(member.name.slice(type.length + 1))
      ? member.name.slice(type.length + 1)
      : undefined;
  const own = nameOf(constant);
  const name = own?.kind === 'text' ? own.text : outside;
  if (name === undefined) return undefined;
  if (value.kind === 'unknown') return unknownOf(value.causes);
  if (nameOf(value)) return truthOf(value === constant);
  return value.kind === 'text' && value.given ? truthOf(value.text === name) : undefined;
}

/** Whether a list, a text or a dictionary holds something. */
export function holds(machine: Machine, whole: Value, part: Value): Value | undefined {
  if (whole.kind === 'text' && part.kind === 'text') return truthOf(whole.text.includes(part.text));
  const name = fieldName(machine, part);
  if (whole.kind === 'record' && !whole.class && name !== undefined) {
    const field = filledField(whole, name);
    return unknownAmong([whole.rest.placed.value, field?.placed.value]) ?? truthOf(field !== undefined);
  }
  if (whole.kind !== 'tuple') return unknownAmong([whole, part]);
  // In Java a `Long` never equals an `Integer`.
  const isOfOtherType = (value: Value): boolean =>
    machine.library.language === 'java' &&
    value.kind === 'number' &&
    part.kind === 'number' &&
    value.type !== part.type;
  const tests = itemsOf(whole).map(({ value }) => (isOfOtherType(value) ? undefined : equality(machine, value, part)));
  meter.steps += tests.length;
  if (tests.some((test) => test?.kind === 'truth' && test.value)) return truthOf(true);
  return tests.includes(undefined) ? undefined : (unknownAmong(tests) ?? truthOf(false));
}

function sum(machine: Machine, one: Value, other: Value, span: Span): Value | undefined {
  const [left, right] = [contentOf(one), contentOf(other)];
  const { language } = machine.library;
  const isText = (value: Value): boolean =>
    value.kind === 'text' || (value.kind === 'unknown' && value.draft !== undefined);
  if (language === 'python' && left.kind === 'tuple' && right.kind === 'tuple') {
    const both = { ...appended(left, itemsOf(right)), order: left.order ?? (right.order && 'any') };
    if (both.length > LIMITS.items || right.order === 'set') return undefined;
    return one.kind === 'box' ? newList(machine, both) : both;
  }
  if (!isText(left) && !isText(right)) {
    const unknown = unknownAmong([left, right]);
    return unknown && asPartOf(asPartOf(unknown, right), left);
  }
  if (language === 'java' || language === 'javascript') return joinedPrints(machine, [one, other], span);
  if ((left.kind !== 'text' && left.kind !== 'unknown') || (right.kind !== 'text' && right.kind !== 'unknown'))
    return undefined;
  const isMixed =
    left.kind === 'text' && right.kind === 'text' && left.isBytes !== right.isBytes && !left.given && !right.given;
  if (isMixed && language === 'python')
    return unknownOf([
      refusal('Python cannot add bytes and a string', span, 'It raises a TypeError. Encode the string first.')
        .diagnostic,
    ]);
  const text = joined([left, right], span);
  return one.kind === 'box' ? newBuffer(machine, text, 'bytes', true) : text;
}

export function repeated(machine: Machine, content: Value, times: Numeric, span: Span): Value | undefined {
  const count = Math.max(0, Number(times.value));
  meter.steps += content.kind === 'tuple' ? Math.min(count * content.length, LIMITS.keyBytes) >> 2 : 0;
  if (content.kind === 'text')
    return content.text.length * count > LONGEST_TEXT
      ? textTooLong(span)
      : plainText(content.text.repeat(content.text === '' ? 0 : count), content.isBytes);
  if (content.kind !== 'tuple' || Math.max(1, content.length) * count > LIMITS.keyBytes) return undefined;
  return newList(machine, tupleOfItems(Array.from({ length: count }, () => itemsOf(content)).flat()));
}

function commonType({ library }: Machine, left: Numeric, right: Numeric): NumberType {
  const types = [left.type, right.type];
  if (library.language === 'java') return JAVA_WIDTHS.find((type) => types.includes(type)) ?? 'int32';
  return left.type === 'big' ? right.type : left.type;
}

function arithmetic(machine: Machine, operator: string, left: Numeric, right: Numeric): Value | undefined {
  const { language } = machine.library;
  const comparison = entryOf(COMPARISONS, operator);
  if (comparison) return truthOf(comparison(compare(left.value, right.value)));
  const isShift = operator.startsWith('<<') || operator.startsWith('>>');
  const floors = language === 'python';
  const type = floors && operator === '/' ? 'float64' : commonType(machine, left, isShift ? left : right);
  const isBitwise = isShift || ['&', '|', '^'].includes(operator);
  if (isFloat(type) && !(isBitwise && language === 'javascript')) {
    const result = floatArithmetic(operator, Number(left.value), Number(right.value), floors);
    return result === undefined || !Number.isFinite(result) ? undefined : numberOf(result, type);
  }
  // JavaScript does its bit operations on 32 bits.
  const working = isFloat(type) ? 'int32' : type;
  const bits = bitsOf(working);
  let first = BigInt(numberOf(left.value, working).value);
  let second = BigInt(numberOf(right.value, 'big').value);
  if (isShift && bits && language !== 'go') second &= BigInt(bits - 1);
  if (operator === '>>>' && bits) first = BigInt.asUintN(bits, first);
  const result = integerArithmetic(operator === '>>>' && bits ? '>>' : operator, first, second, floors);
  if (result === undefined) return undefined;
  return numberOf(isFloat(type) && operator !== '>>>' ? numberOf(result, working).value : result, type);
}
