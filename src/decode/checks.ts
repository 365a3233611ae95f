import { collapse, uncertain, type Diagnostic } from '../core/base/finding.ts';
import { capitalise, count, quote, shorten } from '../core/base/words.ts';
import { isDigitText, reversedMillis, unflipped } from '../core/cells/clues.ts';
import { widthOf } from '../core/cells/codec.ts';
import { formatMillis } from '../core/cells/value-text.ts';
import { formatKey, quoteKey } from '../core/keys/escaped.ts';
import { sliceKey } from '../core/keys/key.ts';
import { hasLostBytes, whyBytesAreLost } from '../core/keys/lost-bytes.ts';
import { isBinaryType, isCharacterType, isNumericType } from '../core/sql/types.ts';
import { columnName, ROW_KEY } from './cell-types.ts';
import type { ColumnReads, Decoded } from './model.ts';
import { plausibleReadings } from './value.ts';

/* Each finding says what Flink would do, and what the bytes more likely are. */

type CellCheck = (column: ColumnReads) => Diagnostic[];

function likelier({ bytes }: Decoded): string {
  const [best] = bytes.length > 1 || isDigitText(bytes) ? plausibleReadings(bytes) : [];
  return best ? ` The bytes look like ${best.type.name}: ${quote(shorten(best.value, 200))}.` : '';
}

function flinkReads({ value }: Decoded): string {
  return value === undefined ? 'Flink would fail the read' : `Flink reads ${quote(String(value))}`;
}

const decodeFailure: CellCheck = ({ column, type, reads }) =>
  collapse(
    reads.filter(({ failure, isUnknown }) => failure !== undefined && !isUnknown),
    (read) =>
      isCharacterType(type!)
        ? {
            code: 'not-utf8',
            title: `${capitalise(columnName(column))} is not UTF-8`,
            detail: `${read.failure}.${likelier(read)}`,
            span: read,
          }
        : {
            code: 'decode-failure',
            title: `The connector would fail on ${columnName(column)}`,
            detail: `${read.failure}.${read.hasWiderType ? '' : likelier(read)}`,
            span: read,
          },
  );

const trailingBytes: CellCheck = ({ column, type, reads }) => {
  const width = (type && widthOf(type)) ?? Infinity;
  return collapse(
    reads.filter(({ bytes, value }) => bytes.length > width && value !== undefined),
    (read) => ({
      code: 'trailing-bytes',
      title: `${count(read.bytes.length - width, 'byte')} of ${columnName(column)} ${read.bytes.length - width === 1 ? 'is' : 'are'} ignored`,
      detail: `${flinkReads(read)} from the first ${width} and drops ${quoteKey(sliceKey(read.bytes, width))}.${likelier(read) || (column === ROW_KEY ? ' It is more likely a composite key: declare it BYTES.' : ' The column more likely has a wider type.')}`,
      span: read,
    }),
  );
};

const keyCollision: CellCheck = ({ column, reads }) => {
  if (column !== ROW_KEY) return [];
  const firsts = new Map<Decoded['value'], Decoded>();
  const repeats: Decoded[] = [];
  for (const read of reads) {
    if (firsts.has(read.value)) repeats.push(read);
    else if (read.value !== undefined) firsts.set(read.value, read);
  }
  return collapse(repeats, (read) => ({
    code: 'key-collision',
    title: `Different row keys both decode to ${quote(String(read.value))}`,
    detail: `${quoteKey(firsts.get(read.value)!.bytes)} and ${quoteKey(read.bytes)} are one primary key to Flink, so one row may replace the other. The key holds more than its declared type.`,
    span: read,
    proof: formatKey(read.bytes),
  }));
};

const digitsAsText: CellCheck = ({ column, type, reads }) => {
  if (!type || (!isNumericType(type) && widthOf(type) === undefined)) return [];
  const digits = reads.filter(({ bytes, isUnknown }) => !isUnknown && isDigitText(bytes));
  // One or two bytes of a real number are often digits by chance, but hardly in every row.
  const isAll = digits.length === reads.filter(({ value }) => value !== null).length;
  return collapse(
    digits.filter(({ bytes }) => isAll || bytes.length > 2 || bytes.length !== widthOf(type)),
    (read) => ({
      code: 'digits-as-text',
      title: `${capitalise(columnName(column))} holds digits as text`,
      detail: `${flinkReads(read)}, but the bytes more likely are the text “${read.bytes}”. Declare it STRING and CAST it.`,
      span: read,
    }),
  );
};

const signFlipped: CellCheck = ({ column, type, reads }) => {
  if (type?.name !== 'INT' && type?.name !== 'BIGINT') return [];
  const width = widthOf(type)!;
  return collapse(
    reads.filter(({ bytes }) => unflipped(bytes, width) !== null),
    (read) => {
      const millis = width === 8 ? reversedMillis(read.bytes) : null;
      const meant =
        millis === null
          ? `“${unflipped(read.bytes, width)}”, as Phoenix writes it`
          : `the reversed timestamp “${formatMillis(millis)}”`;
      return {
        code: 'sign-flipped',
        title: `${capitalise(columnName(column))} seems to have its sign bit flipped`,
        detail: `${flinkReads(read)}, but the bytes more likely are ${meant}.`,
        span: read,
      };
    },
  );
};

const lostBytes: CellCheck = ({ column, type, reads }) =>
  collapse(
    reads.filter(
      ({ bytes, isUnknown }) =>
        hasLostBytes(bytes) && (isUnknown || !type || isCharacterType(type) || isBinaryType(type)),
    ),
    (read) => ({
      code: 'lost-bytes',
      title: `${capitalise(columnName(column))} has lost its bytes`,
      detail: `${whyBytesAreLost(read.bytes)} If that happened in copying, Flink reads other bytes than these, and the real ones are unknown.`,
      span: read,
    }),
  );

const notStored: CellCheck = ({ column, reads }) =>
  collapse(
    reads.filter((read) => read.notStored),
    (read) => {
      const { kind, cause } = read.notStored!;
      const again = `print it again without ${quote(cause)}`;
      if (kind === 'shifted')
        return {
          code: 'lost-bytes',
          title: `The line after ${columnName(column)} is out of the shell’s columns`,
          detail: 'It may hold the rest of the value. To be sure, copy the output from the terminal itself.',
          span: read,
        };
      if (kind === 'broken')
        return {
          code: 'lost-bytes',
          title: `The paste stops in the middle of ${columnName(column)}`,
          detail: `It ends in ${quote(cause)}, which is only part of an escape. To be sure, copy the whole line.`,
          span: read,
        };
      if (kind === 'absent')
        return uncertain(
          `${quote(cause)} printed no value for ${columnName(column)}`,
          'That does not mean that the cell is empty or NULL.',
          again,
          read,
        );
      if (kind === 'converted')
        return uncertain(
          `The shell printed ${columnName(column)} through ${quote(cause)}`,
          'Keyspan cannot get the bytes back from that.',
          again,
          read,
        );
      return {
        code: 'lost-bytes',
        title: `${quote(cause)} may have cut ${columnName(column)} short`,
        detail: `To be sure, ${again}.`,
        span: read,
      };
    },
  );

const hiddenPadding: CellCheck = ({ column, reads }) =>
  collapse(
    reads.filter(({ value, ifPadded }) => ifPadded !== undefined && value !== undefined),
    (read) => ({
      code: 'ambiguous',
      title: `${capitalise(columnName(column))} is read as ${quote(String(read.value))}, but may be ${quote(read.ifPadded!)}`,
      detail:
        "A last byte 20 is a space, which looks like the terminal's padding. Output that is piped to a file has none.",
      span: read,
    }),
  );

export const CELL_CHECKS: readonly CellCheck[] = [
  notStored,
  hiddenPadding,
  decodeFailure,
  lostBytes,
  keyCollision,
  digitsAsText,
  signFlipped,
  trailingBytes,
];
