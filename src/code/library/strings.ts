import CRC32 from 'crc-32';
import type { Span } from '../../core/base/finding.ts';
import { compare } from '../../core/base/search.ts';
import { meter } from '../meter.ts';
import { numberOf, parseNumber } from '../numbers.ts';
import { step } from '../run/budget.ts';
import { newList, setCell } from '../run/heap.ts';
import type { Builtin, Call, Machine, Placed, Unknown, Value } from '../run/model.ts';
import { repeated } from '../run/operators.ts';
import { lengthOf, sliceOf, wholeNumber } from '../run/sequences.ts';
import { joined, printed } from '../run/texts.ts';
import { causesOf, placed, tupleAt, unknownOf } from '../run/values.ts';
import { hasSurrogates, plainText, sliceText, truthOf, type NumberType, type Text } from '../scalars.ts';
import {
  asBytes,
  asInt,
  asLength,
  asNumeric,
  asText,
  asTextOrUnknown,
  asWhole,
  changing,
  pure,
  unfit,
} from './pure.ts';

// What the languages' string methods have in common. Each language names them in its own table.

/** A method that also works on the known part of a text with holes, such as a statement with a parameter in it. */
function keepingHoles(work: (text: Text, call: Call) => Text | Unknown): Builtin {
  return pure((call) => {
    const self = asTextOrUnknown(call.self);
    if (self.kind === 'text') return work(self, call);
    const result = work(self.draft ?? unfit(), call);
    return { ...unknownOf(self.causes, causesOf(result)), draft: result.kind === 'text' ? result : result.draft };
  });
}

export const trim = keepingHoles((text, { args }) => {
  const kept = text.text.trim();
  // They disagree on which other characters are space.
  if (args.length > 0 || /^[^!-~]|[^!-~]$/.test(kept)) unfit();
  const from = text.text.length - text.text.trimStart().length;
  return sliceText(text, from, from + kept.length);
});

/** Takes off the indent that all lines share. */
export const dedent = keepingHoles((text, { machine, whole }) => {
  const indent = (text.text.match(/^ *(?=\S)/gm) ?? []).reduce((least, each) => Math.min(least, each.length), Infinity);
  const lines = cutAt(machine, text, '\n', whole).map((line) => sliceText(line, Math.min(indent, line.text.length)));
  return joinedWith(lines, plainText('\n'), whole);
});

function cutAt(machine: Machine, text: Text, mark: string, span: Span): Text[] {
  if (mark === '') unfit();
  meter.steps += text.text.length >> 7;
  let from = 0;
  return text.text.split(mark).map((part) => {
    const piece = sliceText(text, from, from + part.length);
    from += part.length + mark.length;

    step(machine, span);
    return piece;
  });
}

function joinedWith(parts: readonly (Text | Unknown)[], separator: Text | Unknown, span: Span): Text | Unknown {
  if (parts.length === 0) return plainText('', separator.kind === 'text' && separator.isBytes);
  return joined(
    parts.flatMap((part, at) => (at === 0 ? [part] : [separator, part])),
    span,
  );
}

/** A string, or one of Java's characters. */
function asMark(call: Call, argument: Placed | undefined): Text | Unknown {
  const isCharacter = argument?.value.kind === 'number' && argument.value.type === 'char';
  return isCharacter ? printed(call.machine, argument.value)! : asTextOrUnknown(argument);
}

export const replaceAll = keepingHoles((text, call) => {
  const [mark, replacement] = [asMark(call, call.args[0]), asMark(call, call.args[1])];
  if (call.args.length > 2 || mark.kind !== 'text') unfit();
  return joinedWith(cutAt(call.machine, text, mark.text, call.whole), replacement, call.whole);
});

export const split = pure((call) => {
  const { machine, args, self, whole } = call;
  const mark = asText(args[0]).text;
  const isJava = machine.library.language === 'java';
  // Java takes a pattern, and drops the empty parts at the end.
  const escaped = isJava ? /^\\([.$|()[{^?*+\\])$/.exec(mark)?.[1] : undefined;
  if (args.length > 1 || call.named.size > 0 || (isJava && !escaped && /[.$|()[{^?*+\\]/.test(mark))) return undefined;
  const parts = cutAt(machine, asText(self), escaped ?? mark, whole);
  while (isJava && parts.length > 1 && parts.at(-1)!.text === '') parts.pop();
  // Java gives an array, which `Arrays.asList` spreads.
  return newList(machine, tupleAt(whole, parts), !isJava);
});

export function joinItems(call: Call, items: readonly Placed[], separator: Text | Unknown): Value {
  const { machine, whole } = call;
  const isPrinted = machine.library.language === 'javascript';
  const parts = items.map((item) => {
    if (isPrinted && item.value.kind === 'nothing') return plainText('');
    return isPrinted && item.value.kind === 'number' ? printed(machine, item.value)! : asTextOrUnknown(item);
  });
  return joinedWith(parts, separator, whole);
}

function mappingAscii(change: (text: string) => string): Builtin {
  return pure(({ self }) => {
    const { text, isBytes } = asText(self);
    return /[^ -~\s]/.test(text) ? undefined : plainText(change(text), isBytes);
  });
}

export const upperCase = mappingAscii((text) => text.toUpperCase());
export const lowerCase = mappingAscii((text) => text.toLowerCase());

/** `(width, fill)`. */
export function padding(side: 'padStart' | 'padEnd', usualFill = ' '): Builtin {
  return pure((call) => {
    const self = asText(call.self);
    const fill = call.args[1] ? asMark(call, call.args[1]) : plainText(usualFill);
    if (fill.kind !== 'text' || hasSurrogates(self.text) || (usualFill === '0' && /^[+-]/.test(self.text))) unfit();
    return plainText(self.text[side](asLength(call, call.args[0]), fill.text), self.isBytes);
  });
}

export function testing(test: 'startsWith' | 'endsWith' | 'includes'): Builtin {
  return pure(({ self, args }) =>
    args.length === 1 ? truthOf(asBytes(self).text[test](asBytes(args[0]).text)) : undefined,
  );
}

/** Where a mark is, or -1. A value of no declared type may be a list, whose places are others. */
export function locating(search: 'indexOf' | 'lastIndexOf'): Builtin {
  return pure((call) => {
    const [self, mark] = [asText(call.self), asMark(call, call.args[0])];
    const isUntyped = call.self!.value.kind === 'text' && call.self!.value.given;
    if (call.args.length > 1 || isUntyped || mark.kind !== 'text' || mark.isBytes !== self.isBytes) return undefined;
    return hasSurrogates(self.text) ? undefined : wholeNumber(call.machine, self.text[search](mark.text));
  });
}

/** Takes any of the argument's characters off the ends, as Python's `rstrip` and Go's `TrimRight` do. */
export function stripping(...ends: readonly ('start' | 'end')[]): Builtin {
  return pure(({ self, args, machine }) => {
    const [text, marks] = [asText(self), asText(args[0])];
    const hasWideMark = machine.library.language === 'go' ? /[\x80-\xff]/.test(marks.text) : hasSurrogates(marks.text);
    if (self!.value.kind === 'box' || marks.isBytes !== text.isBytes || hasWideMark) return undefined;
    let [from, to] = [0, text.text.length];
    while (ends.includes('start') && from < to && marks.text.includes(text.text[from]!)) from++;
    while (ends.includes('end') && from < to && marks.text.includes(text.text[to - 1]!)) to--;
    meter.steps += (text.text.length - (to - from)) >> 3;
    return sliceText(text, from, to);
  });
}

export function removing(affix: 'prefix' | 'suffix'): Builtin {
  return pure(({ self, args }) => {
    const [text, mark] = [asText(self), asText(args[0])];
    if (self!.value.kind === 'box' || mark.isBytes !== text.isBytes) return undefined;
    if (affix === 'prefix') return text.text.startsWith(mark.text) ? sliceText(text, mark.text.length) : text;
    return text.text.endsWith(mark.text) ? sliceText(text, 0, text.text.length - mark.text.length) : text;
  });
}

export const repeat = pure((call) =>
  repeated(call.machine, asText(call.self), asNumeric(call, call.args[0]), call.whole),
);
export const concat = pure(({ self, args, whole }) => joined([self, ...args].map(asTextOrUnknown), whole));
export const length: Builtin = ({ machine, self }) => self && lengthOf(machine, self.value);

/** `(from, to)`, where neither is negative. */
export const substring = pure((call) => {
  const [from, to] = [asInt(call, call.args[0], 0), asInt(call, call.args[1], Infinity)];
  // Java throws past the end.
  const isPastEnd =
    call.machine.library.language === 'java' &&
    Math.max(from, to === Infinity ? 0 : to) > asText(call.self).text.length;
  return from < 0 || to < from || isPastEnd ? undefined : sliceOf(call.machine, asText(call.self), from, to);
});

export const printing: Builtin = ({ machine, args }) =>
  args.length === 1 ? printed(machine, args[0]!.value) : undefined;

/** `(number, radix)`. */
export const digits = pure((call) => {
  const radix = asInt(call, call.args[1], 10);
  return radix < 2 || radix > 36
    ? undefined
    : plainText(asWhole(call, call.args[0]).toString(radix), call.machine.library.language === 'go');
});

export function parsing(type: NumberType): Builtin {
  return pure(({ args }) => {
    if (args.length !== 1) return undefined;
    const { value } = args[0]!;
    return value.kind === 'number' ? numberOf(value.value, type) : parseNumber(asText(args[0]).text, type);
  });
}

export const absolute = pure((call) => {
  const { value, type } = asNumeric(call, call.args[0]);
  // Java widens a shorter number first.
  return ['int32', 'int64', 'big', 'float64'].includes(type) ? numberOf(value < 0 ? -value : value, type) : undefined;
});

/** The unsigned CRC-32 that salts are made of. */
export function checksum(type: NumberType): Builtin {
  return pure(({ args }) => (args.length === 1 ? numberOf(CRC32.bstr(asBytes(args[0]).text) >>> 0, type) : undefined));
}

export function extreme(sign: 1 | -1): Builtin {
  return pure((call) => {
    const numbers = call.args.map((each) => asNumeric(call, each));
    const isOneType = numbers.length > 1 && numbers.every(({ type }) => type === numbers[0]!.type);
    return isOneType
      ? numbers.reduce((best, each) => (compare(each.value, best.value) === sign ? each : best))
      : undefined;
  });
}

/** Adds to a string builder or a buffer that grows. */
export function appending(partOf: (call: Call) => Text | Unknown | undefined): Builtin {
  return changing((box, call) => {
    const part = box.grows ? partOf(call) : undefined;
    if (!part) return undefined;
    setCell(call.machine, box.cell, placed(joined([asTextOrUnknown(call.self), part], call.whole), call));
    return box;
  });
}
