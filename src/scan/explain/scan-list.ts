import type { Span } from '../../core/base/finding.ts';
import type { PlacedFinding } from '../../core/base/report.ts';
import { count } from '../../core/base/words.ts';
import { distinctNeeds, type Need } from '../../text/needs.ts';
import { analyseJob, type ScanAnalysis } from '../analysis/analyse.ts';
import { commandName, commandsOf } from '../analysis/commands.ts';
import { everyScan, hasWarnings, tallyOf, type ListedScan } from '../analysis/every-scan.ts';
import { commandJob, type Job, valuesOf } from '../analysis/job.ts';
import { needsOf, placeOf } from '../model/scan.ts';
import { thumbnailsOf } from './picture/thumbnails.ts';
import { scanHeadline } from './verdict.ts';

interface ScanRow {
  readonly name: string;
  /** What it is chosen by: its scan's name, and for one command of that scan, its index. */
  readonly scan: string;
  readonly command: number | null;
  readonly isShown: boolean;
  readonly line: number;
  readonly span: Span | undefined;
  readonly headline: string;
  readonly bars: readonly (readonly [from: number, to: number])[];
  readonly worst: Pick<PlacedFinding, 'severity' | 'title'> | null;
}

export interface ScanList extends ReturnType<typeof tallyOf> {
  readonly rows: readonly ScanRow[];
  readonly unlisted: number;
  /** Whether the scan on show shares its table with another, or has several commands. */
  readonly mayBeSet: boolean;
}

/** A field beside the editor. */
export interface ValueField extends Need {
  readonly line: number;
  readonly isInBaseline: boolean;
}

const MOST_ROWS = 200;

/** Each command is read by going over the whole text again. */
const MOST_COMMANDS = 50;

/** Null for a text with one scan of one command. Of very many, those that need a look are listed first of all. */
export function scanListOf(shown: ScanAnalysis): ScanList | null {
  const analysis = shown.union ? analyseJob(shown.union, shown.samplesAndPins) : shown;
  const all = everyScan(analysis);
  const commands = analysis.configured.length > MOST_COMMANDS * MOST_COMMANDS ? [] : commandsOf(analysis);
  const hasCommands = commands.length > 1 && commands.length <= MOST_COMMANDS;
  if (all.length < 2 && !hasCommands) return null;
  const rank = (scan: ListedScan): number => {
    if (scan.analysis === analysis) return 0;
    return hasWarnings(scan) ? 1 : 2;
  };
  const kept = new Set(all.toSorted((a, b) => rank(a) - rank(b)).slice(0, MOST_ROWS));
  const withCommands = (scan: ListedScan): (ListedScan & Pick<ScanRow, 'scan' | 'command'>)[] => {
    const union = { ...scan, scan: scan.name, command: null };
    if (scan.analysis !== analysis || !hasCommands) return [union];
    const alone = commands.map(({ from }, command) => ({
      ...union,
      name: commandName(command),
      command,
      line: analysis.lines.lineOf(from),
      analysis: analyseJob(commandJob(analysis, command), analysis.samplesAndPins),
    }));
    return [{ ...union, name: `${scan.name}, all together` }, ...alone];
  };
  const scans = all.filter((scan) => kept.has(scan)).flatMap(withCommands);
  const thumbnails = thumbnailsOf(scans.map((scan) => scan.analysis.read));
  const rows = scans.map(({ name, scan, command, line, analysis: own }, at): ScanRow => {
    const [worst] = own.findings;
    const place = placeOf(own.scan);
    return {
      name,
      scan,
      command,
      isShown: shown.union ? command === shown.request.command : own === shown,
      line,
      span: place && { from: place.from, to: place.to },
      headline: scanHeadline(own),
      bars: thumbnails[at]!,
      worst: worst ? { severity: worst.severity, title: worst.title } : null,
    };
  });
  const table = analysis.scan.settings?.table;
  const sharesTable = all.some(
    ({ analysis: other }) =>
      other !== analysis && (other.scan.settings?.table ?? table) === (table ?? other.scan.settings?.table),
  );
  const tally = tallyOf(all);
  return {
    ...tally,
    all: all.length < 2 ? `${count(commands.length, 'command')} in this text` : tally.all,
    rows,
    unlisted: all.length - kept.size,
    mayBeSet: sharesTable || hasCommands,
  };
}

/** What the chosen scans wait for, and the values that they have taken. */
export function valueFieldsOf(analysis: ScanAnalysis): ValueField[] {
  const fieldsOf = (job: Job, isInBaseline: boolean): ValueField[] =>
    distinctNeeds([...needsOf(job.scan), ...valuesOf(job)]).map(({ name, type, problem, span: { from, to } }) => ({
      name,
      type,
      problem,
      span: { from, to },
      line: job.lines.lineOf(from),
      isInBaseline,
    }));
  const own = fieldsOf(analysis, false);
  const others = analysis.baseline ? fieldsOf(analysis.baseline.job, true) : [];
  return [...own, ...others.filter(({ name }) => !own.some((field) => field.name === name))];
}
