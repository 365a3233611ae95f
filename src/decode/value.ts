import { caught } from '../core/base/finding.ts';
import { isDigitText } from '../core/cells/clues.ts';
import { COMMON_TYPES, decoder, widthOf } from '../core/cells/codec.ts';
import { smallestDecimalType, storedDecimal } from '../core/cells/decimal-cell.ts';
import { formatValue } from '../core/cells/value-text.ts';
import { bytesOf, type Key } from '../core/keys/key.ts';
import { isCharacterType, isNumericType, parseType } from '../core/sql/types.ts';
import { cutKey, startsOf } from '../layout/cut.ts';
import { formatBytes } from '../layout/encodings/encoding.ts';
import { keyGroup } from '../layout/fit.ts';
import { guessLayout } from '../layout/guess/guess.ts';
import { layoutInUse } from '../layout/in-use.ts';
import type { Layout } from '../layout/layout.ts';
import { notationOf } from '../layout/notation.ts';
import { usableLayout } from '../layout/read-layout.ts';
import type { LayoutInUse } from '../layout/stored-layout.ts';
import { wordingOf } from '../layout/tell/spoken.ts';
import { type CellFields, type CellType, fieldsOfCell, TEXT } from './guess/cell-type.ts';
import { rankedGuesses, readOrNot } from './guess/guess-column.ts';
import { isProtoFile, messagesIn } from './structures/proto-text.ts';
import type { Message } from './structures/shapes.ts';

/* One value, with no column to judge it by. */

export interface ValueReading {
  readonly type: string;
  /** The value, or why there is none. */
  readonly text: string;
  /** Any further bytes are ignored. 0 after a failure. */
  readonly usedBytes: number;
  readonly note: string;
}

export interface ValueAnalysis {
  /** The best reading, field by field or part by part. Undefined for bytes that nothing explains. */
  readonly best: (CellFields & { readonly type: string; readonly text: string; readonly why: string }) | undefined;
  readonly plausible: readonly ValueReading[];
  /** Flink's other types that take more than half of the bytes, and then the rest. */
  readonly unlikely: readonly ValueReading[];
  readonly folded: readonly ValueReading[];
  /** Guessed from this key alone. */
  readonly layout: LayoutInUse | null;
}

export interface ValueRequest {
  readonly bytes: Key;
  /** The one in use, if any. */
  readonly layout?: string;
  /** May be a `.proto` file. */
  readonly source?: string;
}

/** One value cannot save as many bits as a column. */
const LEAST_SAVING = 2;

export function plausibleReadings(bytes: Key, messages?: readonly Message[]): { type: CellType; value: string }[] {
  const readings = rankedGuesses(bytes === '' ? [] : [bytes], { messages }, LEAST_SAVING).flatMap(({ type }) => {
    const value = readOrNot(type, bytes);
    return value === undefined ? [] : { type, value };
  });
  return readings.filter(({ value }, at) => readings.findIndex((other) => other.value === value) === at);
}

export function analyseValue({ bytes, layout: text, source = '' }: ValueRequest): ValueAnalysis {
  const plausible = plausibleReadings(bytes, isProtoFile(source) ? messagesIn(source, []) : []);
  const [first] = plausible;
  const given = usableLayout(text);
  const groups = [keyGroup('key', [bytes], 'never')];
  const mayBeComposite = (!first || first.type === TEXT) && bytes !== '' && !(given && fieldsOfKey(given, bytes));
  const guess = mayBeComposite ? guessLayout(groups) : undefined;
  const layout = [given, guess && isComposite(guess.layout, first?.type === TEXT) ? guess.layout : undefined].find(
    (each) => each && fieldsOfKey(each, bytes),
  );
  const byParts = layout && {
    ...fieldsOfKey(layout, bytes)!,
    type: 'A key of several parts',
    text: wordingOf(layout).key(bytes),
    why:
      layout === given
        ? 'It fits the key layout.'
        : 'Its parts are guessed from this one key. More keys under Many rows give a better guess.',
  };
  const fields = first && caught(() => fieldsOfCell(first.type, bytes));
  const whole = first && {
    ...(fields instanceof Error ? { bytes, fields: [] } : fields!),
    type: first.type.name,
    text: first.value,
    why: 'This is the likeliest reading of one value. A whole column under Many rows gives a better guess.',
  };
  const family = (type: string): string => type.replace(/^DECIMAL.*/, 'DECIMAL');
  const others = flinkReadings(bytes).filter(({ type }) =>
    plausible.every((each) => family(each.type.name) !== family(type)),
  );
  return {
    best: byParts ?? whole,
    plausible: plausible.map(({ type, value }) => ({
      type: type.name,
      text: value,
      usedBytes: bytes.length,
      note: type.flinkType ? '' : 'Flink has no type for it.',
    })),
    unlikely: others.filter(({ usedBytes }) => 2 * usedBytes > bytes.length),
    folded: others.filter(({ usedBytes }) => 2 * usedBytes <= bytes.length).sort((a, b) => b.usedBytes - a.usedBytes),
    layout: layout && layout !== given ? layoutInUse(undefined, groups, () => guess) : null,
  };
}

/** One text is not cut just because its letters give way to digits. */
function isComposite({ parts }: Layout, isText: boolean): boolean {
  return (
    parts.length > 1 &&
    (!isText || parts.some(({ ending, encoding }) => /[^ .]/.test(ending) || encoding.kind === 'time'))
  );
}

/** Undefined unless the key fits. */
export function fieldsOfKey(layout: Layout, key: Key): CellFields | undefined {
  const { fit, pieces } = cutKey(layout, key);
  const starts = startsOf(layout, pieces);
  const fields = pieces.map((piece, at) => {
    const { name, encoding, spec } = layout.parts[at]!;
    const [from, to] = [starts[at]!, starts[at]! + piece.length].map((offset) => Math.min(offset, key.length)) as [
      number,
      number,
    ];
    return { depth: 0, name, value: formatBytes(encoding, piece)!, readAs: notationOf(spec), from, to };
  });
  return fit === 'whole' ? { bytes: key, fields } : undefined;
}

function flinkReadings(bytes: Key): ValueReading[] {
  const stored = caught(() => storedDecimal(bytesOf(bytes)));
  // With no type declared, a decimal is shown at its own scale, in the smallest type that holds it.
  const decimal =
    stored instanceof Error || stored.scale > 38 ? null : smallestDecimalType(stored, Math.max(0, stored.scale));
  return [...COMMON_TYPES, ...(decimal ? [decimal] : [])].map((name) => {
    const type = parseType(name);
    const value = caught(() => decoder(type, 'IGNORE')(bytesOf(bytes)));
    if (value instanceof Error)
      return {
        type: name,
        text: value.message,
        usedBytes: 0,
        note: isCharacterType(type) ? 'Flink would pass the bytes on unchecked.' : '',
      };
    const note = isNumericType(type) && isDigitText(bytes) ? `More likely the text “${bytes}”.` : '';
    return {
      type: name,
      text: formatValue(type, value),
      usedBytes: type.name === 'BOOLEAN' ? 1 : (widthOf(type) ?? bytes.length),
      note,
    };
  });
}
