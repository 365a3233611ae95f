import { styleText } from 'node:util';
import { placeInWords, type PlacedFinding } from '../core/base/report.ts';
import type { Verdict } from '../core/base/verdict.ts';
import { number, printable } from '../core/base/words.ts';

/* Text for people. Every piece passes through `printable`, so that no key can drive the terminal. */

export const MOST_ROWS = 25;
const WIDEST_COLUMN = 72;
const SEVERITY_STYLES = { error: 'red', warning: 'yellow', note: 'cyan' } as const;

const CERTAINTY: Readonly<Record<Verdict['kind'], string>> = {
  known: 'This answer is known.',
  probable: 'This answer is probable, not certain.',
  refused: 'There is no answer.',
  none: '',
};

function styled(style: Parameters<typeof styleText>[0], text: string): string {
  const hasColour = process.stdout.isTTY && !process.env['NO_COLOR'] && process.env['TERM'] !== 'dumb';
  return hasColour ? styleText(style, printable(text), { validateStream: false }) : printable(text);
}

export function printVerdict({ kind, headline, detail }: Verdict, about: string): string {
  const footer = `${CERTAINTY[kind]} ${about}`.trim();
  return [styled('bold', headline), printable(detail), footer && styled('dim', footer)].filter(Boolean).join('\n');
}

/** A titled table of the first few items. */
export function printSection<T>(
  title: string,
  items: readonly T[],
  cellsOf: (item: T) => readonly string[],
  whenEmpty = 'none',
): string {
  const rows = items.slice(0, MOST_ROWS).map((item) => cellsOf(item).map(printable));
  const widthOf = (column: number): number =>
    Math.min(WIDEST_COLUMN, Math.max(...rows.map((row) => row[column]?.length ?? 0)));
  const lines = rows.map((row) =>
    row
      .map((cell, column) => cell.padEnd(widthOf(column)))
      .join('  ')
      .trimEnd(),
  );
  if (items.length > MOST_ROWS) lines.push(`… and ${number(items.length - MOST_ROWS)} more; --json lists them all`);
  return [
    styled('bold', title),
    ...(lines.length > 0 ? lines : [whenEmpty].filter(Boolean)).map((line) => `  ${line}`),
  ].join('\n');
}

/** All of its rows, under one or more lines of headings. */
export function printTable(headings: readonly (readonly string[])[], body: readonly (readonly string[])[]): string {
  const rows = [...headings, ...body].map((row) => row.map(printable));
  const widths = rows[0]!.map((_, column) =>
    Math.min(
      WIDEST_COLUMN,
      rows.reduce((most, row) => Math.max(most, row[column]!.length), 0),
    ),
  );
  const lines = rows.map((row) =>
    row
      .map((cell, column) => cell.padEnd(widths[column]!))
      .join('  ')
      .trimEnd(),
  );
  return lines.map((line, at) => (at < headings.length ? styled(at === 0 ? 'bold' : 'dim', line) : line)).join('\n');
}

export function printLines(title: string, lines: readonly string[], whenEmpty?: string): string {
  return printSection(title, lines, (line) => [line], whenEmpty);
}

export function printFindings(
  findings: readonly PlacedFinding[],
  verdict?: Verdict,
  printFix?: (finding: PlacedFinding) => string[],
): string[] {
  if (findings.length === 0 && verdict) return [printable(verdict.withoutFindings)];
  return findings.map((finding) => {
    const { severity, code, title, detail, line, input, proof } = finding;
    const place = line === null ? '' : ` (${placeInWords(input, line)})`;
    const more = [detail, proof && `A key that shows it: ${proof}`, ...(printFix?.(finding) ?? [])];
    const head = `${styled(SEVERITY_STYLES[severity], `${severity} ${code}`)}${place}: ${printable(title)}`;
    return [head, ...more.flatMap((text) => (text ? [`  ${printable(text)}`] : []))].join('\n');
  });
}

/** JSON leaves these controls as they are, and a terminal would act on them. */
export function asJson(report: unknown): string {
  return JSON.stringify(report, null, 2).replace(
    /[\x7f-\x9f]/g,
    (control) => `\\u00${control.charCodeAt(0).toString(16)}`,
  );
}
