import type { ChunkAnalysis } from '../chunks/analyse.ts';
import { nextStepOf } from '../chunks/diagnosis/next-step.ts';
import { describeReaders, formatChunk, type Lookup } from '../chunks/key-lookup.ts';
import { explanationOf } from '../chunks/predict/explanation.ts';
import { FIGURE_NAMES } from '../chunks/predict/figures.ts';
import { optionsOf, refusedOptions } from '../chunks/predict/offers.ts';
import { describeTimeTaken, timeOpen } from '../chunks/runs/incidents.ts';
import { type ChunkRun, describeTries, timeTakenBy } from '../chunks/runs/runs.ts';
import type { Chunk } from '../chunks/table-chunks.ts';
import { chunkVerdict } from '../chunks/verdict.ts';
import { groupBy } from '../core/base/search.ts';
import { count, duration, list } from '../core/base/words.ts';
import { formatLogTime } from '../text/log-time.ts';
import { printFindings, printLines, printSection, printVerdict } from './print.ts';

export function printChunks(analysis: ChunkAnalysis): string {
  const others = analysis.tables.length > 1 ? ` --table takes ${list(analysis.tables, 12)}.` : '';
  const verdict = chunkVerdict(analysis);
  const about = analysis.hasLog ? `Read as ${analysis.format.label}.` : '';
  const lookups = analysis.lookups.filter(({ failure }) => failure === null).map(printLookup);
  const working = analysis.hasFailed
    ? []
    : [...printLists(analysis), ...printRuns(analysis), ...printEvent(analysis), ...lookups];
  return [
    printVerdict(verdict, about + others),
    ...printCutting(analysis),
    ...working,
    ...printFindings(analysis.findings, verdict),
    ...printNextStep(analysis),
  ].join('\n\n');
}

function printNextStep(analysis: ChunkAnalysis): string[] {
  const { text, query } = nextStepOf(analysis) ?? {};
  return text === undefined ? [] : [printLines('Next', [text, ...(query?.text.split('\n') ?? [])])];
}

function printLists({ chunks, isPredicted, prediction, difference }: ChunkAnalysis): string[] {
  const sign = prediction.real?.weight === 1 ? '' : '≈ ';
  const rowsOf = ({ records, estimate }: Chunk): string => {
    if (records !== null) return count(records, 'row');
    return estimate === undefined ? '' : sign + count(estimate, 'row');
  };
  const cellsOf = (chunk: Chunk): string[] => [
    chunk.splitId,
    formatChunk(chunk),
    rowsOf(chunk),
    chunk.millis === null ? '' : `${chunk.millis / 1000} s`,
  ];
  const sections: string[] = [];
  if (chunks.length > 0) sections.push(printSection(isPredicted ? 'Predicted chunks' : 'Chunks', chunks, cellsOf));
  if (difference && !isPredicted && prediction.chunks.length > 0)
    sections.push(printSection('Predicted chunks', prediction.chunks, cellsOf));
  return sections;
}

function printCutting(analysis: ChunkAnalysis): string[] {
  const { prediction } = analysis;
  if (!prediction.figures && !prediction.splitter && !prediction.job && !prediction.definition && analysis.hasLog)
    return [];
  const figures = FIGURE_NAMES.flatMap((name) => (prediction.given[name] ? [{ name, ...prediction.given[name] }] : []));
  const refused = Object.values(prediction.figures ? refusedOptions(prediction.figures) : {}).map((why) => `${why}.`);
  const isChanged = figures.some(({ origin }) => origin === 'typed');
  const explanation = [...explanationOf(prediction, analysis.work.size > 0), ...refused];
  return [
    ...(explanation.length > 0 ? [printLines('How it is cut', explanation)] : []),
    printSection('Figures, which --value NAME=TEXT changes', figures, ({ name, text, origin }) => [name, text, origin]),
    ...(isChanged ? optionsOf(prediction) : []).map(({ title, text }) => printLines(title, text.split('\n'))),
  ];
}

/** A line for each subtask, and one for each run that stands out. */
function printRuns({ runs, incidents }: ChunkAnalysis): string[] {
  const timed = runs.filter(({ start }) => start !== null);
  if (timed.length === 0) return [];
  const nameOf = (subtask: number | null): string => (subtask === null ? 'some subtask' : `subtask ${subtask}`);
  const subtasks = [...groupBy(timed, ({ subtask }) => subtask)].sort(([a], [b]) => (a ?? Infinity) - (b ?? Infinity));
  const notable = timed.filter(
    (run) =>
      run.turn > 0 ||
      run.outcome === 'interrupted' ||
      run === incidents.slowest ||
      (run.outcome === 'open' && run.millis !== null),
  );
  const fateOf = (run: ChunkRun): string => {
    if (run.outcome === 'open')
      return run.millis === null ? 'assigned' : `not finished after ${duration(timeOpen(run, incidents.endTime))}`;
    if (run.outcome === 'interrupted') return 'interrupted';
    return timeTakenBy(run) === null ? 'end not logged' : describeTimeTaken(run);
  };
  const bySubtask = printSection('When each chunk ran', subtasks, ([subtask, own]) => [
    nameOf(subtask),
    describeTries(own),
    `from ${formatLogTime(own[0]!.start!)}`,
    `to ${own.at(-1)!.end === null ? 'the end of the log' : formatLogTime(own.at(-1)!.end!)}`,
  ]);
  if (notable.length === 0) return [bySubtask];
  const byRun = printSection('Slow, repeated or unfinished chunks', notable, (run) => [
    run.id,
    nameOf(run.subtask),
    formatLogTime(run.start!),
    fateOf(run),
    run.turn > 0 ? `try ${run.turn + 1}` : '',
  ]);
  return [bySubtask, byRun];
}

function printLookup({ text, chunk, reason, collations, select, collationSql }: Lookup): string {
  const lines = [
    reason,
    ...collations.map(
      (each) =>
        `MySQL ${each.name}: ${describeReaders(each)}${each.differs ? ', which differs' : ''}${each.isApproximate ? ' (approximate)' : ''}`,
    ),
    ...(select?.split('\n') ?? []),
    ...(collationSql && collations.some(({ differs }) => differs)
      ? ['-- To find the collation:', ...collationSql.split('\n')]
      : []),
  ];
  return printLines(`Key ${text}: ${chunk ? `in ${chunk}` : 'in no chunk'}`, lines);
}

function printEvent({ event }: ChunkAnalysis): string[] {
  if (!event) return [];
  const { failure, notes, keys, questions, otherTables } = event;
  const lines = [
    ...(failure === null ? notes : [failure]),
    ...(keys.length === 0 ? questions.map(({ text }) => `${text} Answer that in the page.`) : []),
    ...otherTables.map((table) => `Use --table ${table} to look it up there.`),
  ];
  return [printLines('Change event', lines)];
}
