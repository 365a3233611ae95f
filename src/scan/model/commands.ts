import { attempt, type Diagnostic, InputError, type Span, uncertain } from '../../core/base/finding.ts';
import { linesOutside } from '../../core/base/lines.ts';
import { groupBy } from '../../core/base/search.ts';
import { numbered } from '../../core/base/words.ts';
import type { EditCost } from './editor.ts';
import { namedScan, single, type ScanList } from './reading.ts';
import { failedScan, type RangeScan, type Scan } from './scan.ts';

/* What the readers of shell commands share. */

export interface TableCommand extends Span {
  /** Undefined when a variable gives it. */
  readonly tableName: string | undefined;
  readonly isReversed: boolean;
}

export function directionOf(commands: readonly TableCommand[]): RangeScan['direction'] {
  if (!commands.some(({ isReversed }) => isReversed)) return undefined;
  return commands.every(({ isReversed }) => isReversed) ? 'down' : 'unknown';
}

/** For a new command that the filter of the one before it would keep from reading its range. */
export const WITHOUT_FILTER: EditCost = {
  kind: 'written-out',
  why: 'A new command takes the options of the last one, and that one’s filter does not fit this range.',
  label: 'Add it without the filter',
};

export const NO_SUCH_TABLE = 'No command reads a table named';

/** Reads one command of several. Its error goes to `errors`, so that it does not hide the others. */
export function attemptCommand<Command>(errors: Diagnostic[], read: () => Command): Command | undefined {
  const command = attempt(errors, read);
  if (errors.at(-1)?.code === 'too-large' || errors.length > MOST_BAD_COMMANDS) throw new InputError(errors.at(-1)!);
  return command;
}

const MOST_BAD_COMMANDS = 200;

/** The commands on one table form a union, and each table is a scan of its own. So is each command that has an error. */
export function scansByTable<Command extends TableCommand>(
  commands: readonly Command[],
  errors: readonly Diagnostic[],
  scanOf: (own: readonly Command[]) => Scan,
): ScanList {
  const byTable = groupBy(commands, ({ tableName }) => tableName ?? 'table');
  if (byTable.size === 1 && errors.length === 0) return single(scanOf(commands));
  const doubts = errors.map(({ title, span }) =>
    uncertain('Another command has an error, and is left out', `${title}.`, 'mend it', span),
  );
  const withDoubts = (scan: Scan): Scan => ({ ...scan, diagnostics: [...scan.diagnostics, ...doubts] });
  const scans = [
    ...[...byTable].map(([name, own]) => namedScan(name, () => withDoubts(scanOf(own)))),
    ...numbered(errors.map(() => 'bad command')).map((name, at) =>
      namedScan(name, () => failedScan([errors[at]!], { place: errors[at]!.span })),
    ),
  ];
  return { kind: 'named', scans, noSuchName: NO_SUCH_TABLE };
}

/** The lines that no command stands on. A comment that Keyspan reads is in use too. */
export function linesWithoutCommand(text: string, commands: readonly Span[]): Span[] {
  return linesOutside(text, commands).filter(({ from, to }) => !/^\s*# *keyspan:/.test(text.slice(from, to)));
}
