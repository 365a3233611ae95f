import { parseTimestamp } from '../../core/base/calendar.ts';
import { parseDecimal } from '../../core/base/decimal.ts';
import { uncertain, type Diagnostic } from '../../core/base/finding.ts';
import { groupBy } from '../../core/base/search.ts';
import { quote } from '../../core/base/words.ts';
import { DATE_ORDERS, isoOfSavedDate } from '../../text/saved-dates.ts';
import { boundaryTexts, type RawChunk } from './model.ts';

/* What a spreadsheet or a script does to boundaries as it saves them: undone where it can be, and named where not. */

const NO_VALUE = /^(?:none|nan|nat|nil|null|n\/a|<na>|[<(]null[>)]|undefined|[-–—*]|[+-]?inf(?:inity)?)$/i;
const SCIENTIFIC = /^-?\d(?:[.,](\d+))?E\+(\d+)$/i;
/** Spreadsheets turn to scientific notation from 12 digits on, and a double keeps no more than 16. */
const FIRST_ROUNDED_EXPONENT = 11;
const FIRST_INEXACT_EXPONENT = 16;

export function asBeforeSaving(saved: readonly RawChunk[], diagnostics: Diagnostic[]): RawChunk[] {
  const chunks = withOpenEnds(saved).map(markedIfRounded);
  return [...groupBy(chunks, ({ table }) => table).values()].flatMap((own) => {
    const plain = withPlainNumbers(withIsoDates(own, diagnostics), diagnostics);
    diagnostics.push(...zeroedDigits(plain));
    return plain;
  });
}

/** A word such as `None` is a key only where one chunk ends with it and the next starts with it. */
function withOpenEnds(chunks: readonly RawChunk[]): RawChunk[] {
  const keys = new Set(
    chunks
      .filter(({ id, table, start }, at) => {
        const before = chunks[at - 1];
        return before?.table === table && before.end?.[0] === start?.[0] && !/(?:^|:)0$/.test(id);
      })
      .map(({ start }) => start?.[0]),
  );
  const side = (fields: RawChunk['start']): RawChunk['start'] =>
    fields?.length === 1 && NO_VALUE.test(fields[0]!) && !keys.has(fields[0]) ? null : fields;
  return chunks.map((chunk) => ({ ...chunk, start: side(chunk.start), end: side(chunk.end) }));
}

function isRounded(text: string): boolean {
  const [, fraction = '', exponent = 0] = SCIENTIFIC.exec(text) ?? [];
  return Number(exponent) >= Math.min(FIRST_INEXACT_EXPONENT, Math.max(FIRST_ROUNDED_EXPONENT, fraction.length + 1));
}

function markedIfRounded(chunk: RawChunk): RawChunk {
  const rounded = boundaryTexts(chunk).find(isRounded);
  if (rounded === undefined) return chunk;
  const whyLost = `${quote(rounded)} is a long number that a spreadsheet has rounded. Import the column as text, and save it again.`;
  return { ...chunk, whyLost };
}

function chunkBoundedBy(chunks: readonly RawChunk[], text: string): RawChunk | undefined {
  return chunks.find((chunk) => boundaryTexts(chunk).includes(text));
}

function rewritten(chunks: readonly RawChunk[], rewrite: (text: string) => string): RawChunk[] {
  const side = (fields: RawChunk['start']): RawChunk['start'] => fields?.map(rewrite) ?? null;
  return chunks.map((chunk) => ({ ...chunk, start: side(chunk.start), end: side(chunk.end) }));
}

/** In order of preference. Points that could all be decimal points are left as they are. */
const NUMBER_STYLES = [
  { name: 'full-width digits', pattern: /^-?[\d０-９]+$/, group: /\s/g },
  { name: 'thousands separators', pattern: /^-?\d{1,3}(?:[,'’\s]\d{3})*(?:\.\d+)?$/, group: /[,'’\s]/g },
  { name: 'a decimal comma', pattern: /^-?(?:\d+|\d{1,3}(?:[.\s]\d{3})*)(?:,\d+)?$/, group: /[.\s]/g },
];

/** Left alone, a number in a locale's style would sort as a string. */
function withPlainNumbers(chunks: readonly RawChunk[], diagnostics: Diagnostic[]): readonly RawChunk[] {
  const texts = chunks.flatMap(boundaryTexts);
  const note = (text: string, reading: string, other: string): void => {
    const span = chunkBoundedBy(chunks, text);
    const detail = `${other} Save the list with plain numbers for a sure answer.`;
    diagnostics.push({ code: 'ambiguous', title: `${quote(text)} is read as ${reading}`, detail, span });
  };
  const styled = texts.find((text) => parseDecimal(text) === null);
  if (styled === undefined) {
    const dotted =
      texts.every((text) => /^-?\d{1,3}(?:\.\d{3})?$/.test(text)) && texts.find((text) => text.includes('.'));
    if (dotted) note(dotted, 'a fraction', 'Its point could be a thousands separator.');
    return chunks;
  }
  const style = NUMBER_STYLES.find(({ pattern }) => texts.every((text) => pattern.test(text)));
  if (!style) return chunks;
  const plain = (text: string): string => text.replace(style.group, '').replace(',', '.').normalize('NFKC');
  note(styled, plain(styled), `It is read as a number with ${style.name}.`);
  return rewritten(chunks, plain);
}

/** A spreadsheet keeps 15 digits of a number, and writes zeros for the rest. */
function zeroedDigits(chunks: readonly RawChunk[]): Diagnostic[] {
  const texts = chunks.flatMap(boundaryTexts);
  const telling = texts.find((text) => /^-?\d{12}(?!000)\d{3}0{2,}$/.test(text));
  if (!telling || !texts.every((text) => /^-?\d{1,15}0*$/.test(text))) return [];
  const why =
    'Every boundary has only zeros after its 15th digit, as a spreadsheet leaves it. A key near one may be in the next chunk.';
  const span = chunkBoundedBy(chunks, telling);
  return [uncertain(`${quote(telling)} may have been rounded`, why, 'use the log, or import the column as text', span)];
}

/** Of the orders of day and month that read every boundary, the first under which no chunk runs backwards. */
function withIsoDates(chunks: readonly RawChunk[], diagnostics: Diagnostic[]): readonly RawChunk[] {
  const texts = chunks.flatMap(boundaryTexts);
  if (texts.every((text) => parseTimestamp(text) !== null)) return chunks;
  const readings = DATE_ORDERS.filter((order) => texts.every((text) => isoOfSavedDate(text, order) !== null)).map(
    (order) => rewritten(chunks, (text) => isoOfSavedDate(text, order)!),
  );
  const ascending = readings.filter((each) => each.every(({ start, end }) => !start || !end || start[0]! <= end[0]!));
  const [taken, other] = ascending.length > 0 ? ascending : readings;
  const otherTexts = other?.flatMap(boundaryTexts);
  const takenTexts = taken?.flatMap(boundaryTexts) ?? [];
  const at = otherTexts?.findIndex((text, index) => text !== takenTexts[index]) ?? -1;
  if (at >= 0) {
    diagnostics.push({
      code: 'ambiguous',
      title: `The date ${quote(texts[at]!)} is read month first, as ${takenTexts[at]}`,
      detail: `Day first it is ${otherTexts![at]}, and no date in the list tells which is meant. To get that reading, save the dates as year-month-day.`,
      span: chunkBoundedBy(chunks, texts[at]!),
    });
  }
  return taken ?? chunks;
}
