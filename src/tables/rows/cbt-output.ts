import { attempt, type Span } from '../../core/base/finding.ts';
import { checkCount } from '../../core/base/limits.ts';
import { lineAround, linesOf, type Line } from '../../core/base/lines.ts';
import { C_DIALECT, unescapeBytes } from '../../core/keys/backslash.ts';
import { hexEscape, LITERAL_ESCAPE } from '../../core/keys/escaped.ts';
import { keyOfText, type Key } from '../../core/keys/key.ts';
import { FIT } from '../../text/detection.ts';
import { headOf } from '../../text/noise.ts';
import { passageAt, type Passage } from '../../text/passages/passage.ts';
import { wordsOutside } from '../../text/passages/terminal.ts';
import type { CellsFormat, CellsInput, RawCell } from './model.ts';

/*
 *   ----------------------------------------
 *   dev#1                                       older versions print key and column raw, newer ones Go-quoted
 *     m:n              @ 2026/03/04-05:06:07.089000
 *       "\x00\x07"
 */

const RULE = /^ *-{40}\s*$/;
const CELL_TIME = / @ (\d{4,}\/\d\d\/\d\d-[\d:.]+)\s*$/;

export const cbtOutput: CellsFormat = {
  label: 'cbt output',
  fit: (text) => (new RegExp(CELL_TIME.source, 'm').test(headOf(text)) ? FIT.certain : FIT.none),
  read,
};

const NO_VALUES = /\bkeys-only=['"]?(?:true|t|1)\b/i;
const KEYS_ONLY = { kind: 'absent', cause: 'keys-only' } as const;

function unquote(text: string): Key | undefined {
  const isQuoted =
    text.length >= 2 &&
    text.startsWith('"') &&
    text.endsWith('"') &&
    !/["\\]/.test(text.slice(1, -1).replace(/\\./gs, ''));
  return isQuoted ? attempt([], () => unescapeBytes(text.slice(1, -1), C_DIALECT)) : undefined;
}

function read(text: string): CellsInput {
  const cells: RawCell[] = [];
  const skipped: Span[] = [];
  const commands: Line[] = [];
  /** The lines after the rule, until the first cell shows how they are quoted. A raw key may hold line breaks. */
  let keyLines: Line[] | null = null;
  let key: Key | null = null;
  let head: { column: Key; timestamp: string; line: Line } | null = null;
  let indent = 0;
  let hasNoValues = false;
  const dropUnused = (): void => {
    skipped.push(
      ...(head ? [head.line] : []),
      ...(keyLines ?? []).filter((line) => line.text.trim() !== '').slice(0, 1000),
    );
    head = keyLines = null;
  };
  for (const line of linesOf(text)) {
    const time = CELL_TIME.exec(line.text);
    const value = head ? unquote(line.text.trim()) : undefined;
    if (head && value !== undefined) {
      cells.push({
        key,
        column: head.column,
        value,
        timestamp: head.timestamp,
        notStored: hasNoValues ? KEYS_ONLY : undefined,
        from: head.line.from,
        to: line.to,
      });
      checkCount(cells.length, 'cells');
      head = null;
    } else if (RULE.test(line.text)) {
      dropUnused();
      keyLines = [];
      key = null;
      indent = line.text.indexOf('-');
    } else if (time) {
      const printed = line.text.slice(0, time.index).trim();
      const quoted = unquote(printed);
      if (keyLines) key = keyOf(keyLines, indent, quoted !== undefined);
      keyLines = null;
      dropUnused();
      head = { column: quoted ?? keyOfText(printed), timestamp: time[1]!, line };
    } else if (keyLines) keyLines.push(line);
    else if (/\bcbt\s.{0,400}\b(?:read|lookup)\b/.test(line.text)) {
      hasNoValues = NO_VALUES.test(line.text);
      commands.push(line);
    } else if (line.text.trim() !== '') skipped.push(line);
  }
  dropUnused();
  const unusedParts = (): Passage[] => commands.flatMap(argumentsOf);
  return {
    cells,
    skipped,
    unusedParts,
    besideKeys: () => [...unusedParts(), ...cells.flatMap((cell) => valueOf(text, cell))],
  };
}

/** All but the one that says whether values were printed. */
function argumentsOf({ text, from }: Line): Passage[] {
  const used = NO_VALUES.exec(text);
  const words = wordsOutside(text, used ? [{ from: used.index, to: used.index + used[0].length }] : []);
  return words.map((word) => ({ ...word, from: from + word.from, to: from + word.to }));
}

function valueOf(text: string, { to }: RawCell): Passage[] {
  const { text: quoted, from } = lineAround(text, to);
  return passageAt(text, { from: from + quoted.indexOf('"') + 1, to: from + quoted.lastIndexOf('"') }, 'literal');
}

function keyOf(lines: readonly Line[], indent: number, isQuoted: boolean): Key {
  const filled = lines.filter((line) => line.text !== '');
  // Blank lines around a key come from the paste; only among several lines are they the key's own.
  const printed = (filled.length > 1 ? lines : filled)
    .map((line) => line.text)
    .join('\n')
    .slice(indent);
  // Output that was tidied by hand may quote only the keys that need it.
  return (isQuoted || LITERAL_ESCAPE.test(printed) ? unquote(printed.trim()) : undefined) ?? keyOfText(printed);
}

/** As a newer cbt prints them, which loses no byte. */
export function writeCbtOutput(
  rows: readonly { key: Key; cells: readonly Pick<RawCell, 'column' | 'value' | 'timestamp'>[] }[],
): string {
  const lines = rows.flatMap(({ key, cells }) => [
    '-'.repeat(40),
    goQuoted(key),
    ...cells.flatMap(({ column, value, timestamp }) => [
      `  ${goQuoted(column)} @ ${timestamp}`,
      `    ${goQuoted(value)}`,
    ]),
  ]);
  return `${lines.join('\n')}\n`;
}

function goQuoted(bytes: string): string {
  return `"${bytes.replace(/[^ !#-[\]-~]/g, hexEscape)}"`;
}

/** The rule, and the key that runs from it to the row's first cell. */
const RAW_ROW = /(^|\n)(-{40}\r?\n)([^]*?)(?=\r?\n {2}\S[^\n]* @ \d{4}\/)/g;
/** The indent, a column without quotes, and the time. */
const RAW_COLUMN = /^( {2})([^\s"](?:.*?\S)??) +(@ \d{4}\/\d\d\/\d\d-[\d:.]+\r?)$/gm;

/**
 * An older cbt prints keys and columns raw, and text cannot hold every byte. This quotes them in a file's own bytes, as a
 * newer cbt does. Undefined when the bytes are no such output.
 */
export function withRawKeysQuoted(file: Key): Key | undefined {
  if (file.search(RAW_COLUMN) < 0 || file.search(RAW_ROW) < 0) return undefined;
  return file
    .replace(RAW_ROW, (_, lead: string, rule: string, key: string) => lead + rule + goQuoted(key))
    .replace(
      RAW_COLUMN,
      (_, indent: string, column: string, time: string) => `${indent}${goQuoted(column)} ${time}`,
    ) as Key;
}
