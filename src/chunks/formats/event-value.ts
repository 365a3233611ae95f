import { formatDate, formatTime, formatTimestamp } from '../../core/base/calendar.ts';
import { formatDecimal, parseDecimal } from '../../core/base/decimal.ts';
import { syntaxError } from '../../core/base/finding.ts';
import { quote } from '../../core/base/words.ts';
import { signedOf } from '../../core/cells/clues.ts';
import { fromBase64, toHex } from '../../core/keys/encodings.ts';
import { fieldOf, scalarOf, type DataNode } from '../../text/data-tree.ts';
import type { FieldType } from '../keys/split-value.ts';

/* A column's value in a Debezium event, as the text that a boundary would have. */

export interface ValueContext {
  readonly type: FieldType;
  /** The user's answer to a `unit` question. */
  readonly unit: string | null;
  /** The declared scale of a DECIMAL key. */
  readonly scale: number | null;
}

export interface Question {
  readonly about: 'column' | 'unit';
  readonly text: string;
  readonly choices: readonly string[];
}

const NANOS_BY_UNIT: Readonly<Record<string, bigint>> = {
  seconds: 10n ** 9n,
  milliseconds: 10n ** 6n,
  microseconds: 1000n,
  nanoseconds: 1n,
};

const AS_WRITTEN = 'a number';
const SCALES = Array.from({ length: 31 }, (_, scale) => String(scale));

export function textOfField(node: DataNode | undefined, name: string): string | undefined {
  const field = fieldOf(node, name);
  return field && 'text' in field ? field.text : undefined;
}

interface Conversion {
  readonly value: string | null;
  readonly note: string;
  readonly question?: Question;
}

export function converted(node: DataNode, schema: DataNode | undefined, context: ValueContext): Conversion {
  const logical = textOfField(schema, 'name')?.replace(/^.*\./, '') ?? '';
  if (logical === 'VariableScaleDecimal' || fieldOf(node, 'scale'))
    return decimal(textOfField(node, 'value') ?? '', textOfField(node, 'scale') ?? '0');
  const text = scalarOf(node, 'a key value');
  const isNumberKey = context.type === 'integer' || context.type === 'decimal';
  if (node.kind === 'word' && /^-?\d+$/.test(text) && /^(?:date|timestamp|time)$/.test(context.type))
    return temporal(BigInt(text), logical, context);
  if (node.kind === 'string' && isNumberKey) return numberInString(text, schema, context);
  const bytes = context.type === 'binary' ? fromBase64(text) : null;
  if (bytes !== null) return { value: `x'${toHex(bytes)}'`, note: 'from Base64' };
  return {
    value: text,
    note:
      context.type === 'timestamp' && /Z$|[+-]\d\d:\d\d$/.test(text)
        ? 'in UTC; the log may print another time zone'
        : '',
  };
}

/** Debezium writes a decimal in Base64 or in digits, and some Base64 is all digits. */
function numberInString(text: string, schema: DataNode | undefined, context: ValueContext): Conversion {
  const isDigits = parseDecimal(text) !== null && !textOfField(schema, 'name')?.endsWith('Decimal');
  const mayBeBase64 = !schema && context.type === 'decimal' && fromBase64(text) !== null;
  if (isDigits && !mayBeBase64) return { value: text, note: '' };
  const scale = textOfField(fieldOf(schema, 'parameters'), 'scale') ?? context.scale?.toString();
  if (scale !== undefined && !isDigits) return decimal(text, scale);
  const scales = scale === undefined ? SCALES : ['Base64'];
  const question: Question = {
    about: 'unit',
    text: isDigits
      ? `${quote(text)} is both a number and Base64. Which is it${scale === undefined ? ', and in Base64 of what scale' : ''}?`
      : 'The decimal is in Base64, with no schema. What is its scale?',
    choices: isDigits ? [AS_WRITTEN, ...scales] : scales,
  };
  const answer = question.choices.find((choice) => choice === context.unit);
  if (answer === undefined) return { value: null, note: '', question };
  return {
    ...(answer === AS_WRITTEN ? { value: text, note: 'as written' } : decimal(text, scale ?? answer)),
    question,
  };
}

function decimal(base64: string, scale: string): Conversion {
  const bytes = fromBase64(base64);
  if (!bytes || !/^-?\d{1,3}$/.test(scale))
    throw syntaxError(`Expected a number or a Base64 decimal, but found ${quote(base64)}`);
  return {
    value: formatDecimal({ unscaled: signedOf(bytes), scale: Number(scale) }),
    note: `as a Base64 decimal of scale ${scale}`,
  };
}

function temporal(amount: bigint, logical: string, { type, unit: answer }: ValueContext): Conversion {
  if (logical === 'Date' || (type === 'date' && logical === ''))
    return { value: formatDate(amount), note: 'as days since 1970' };
  const prefix = /^(Micro|Nano|)Time(?:stamp)?$/.exec(logical)?.[1];
  const unit = prefix === undefined ? (answer ?? '') : `${prefix.toLowerCase() || 'milli'}seconds`;
  const question: Question | undefined =
    prefix === undefined
      ? {
          about: 'unit',
          text: `The event has no schema for ${amount}. What is its unit?`,
          choices: Object.keys(NANOS_BY_UNIT),
        }
      : undefined;
  if (!Object.hasOwn(NANOS_BY_UNIT, unit)) return { value: null, note: '', question };
  return {
    value: (type === 'time' ? formatTime : formatTimestamp)(amount * NANOS_BY_UNIT[unit]!),
    note: `as ${unit}`,
    question,
  };
}
