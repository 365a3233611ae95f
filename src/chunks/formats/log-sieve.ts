import { checkCount, LIMITS, MIB, tooLarge } from '../../core/base/limits.ts';
import { detached } from '../../core/base/lines.ts';
import { droppedLinesNote } from './cdc-log.ts';
import { BEGUN_MARK, forEachFact, keptLine, type LogFact } from './log-facts.ts';
import { lastTimeTextIn, timeTextAt } from '../../text/log-time.ts';
import { identityOf } from './model.ts';
import { keptFailure, timeOfRecordAt } from './stack-trace.ts';

const KEPT_CUT_OFFS = 1000;
const KEPT_FAILURES = 100;
const CUT_OFF_LENGTH = 400;
const LONGEST_CARRY = 4 * MIB;

/** A record of indented JSON must stay whole, since its time is on another line than its message. */
function recordEndIn(piece: string): string {
  const isIndented = /\n +"/.test(piece.slice(0, 4096));
  return (isIndented ? ['\n  },', '\n}'].find((end) => piece.includes(end)) : undefined) ?? '\n';
}

/** Takes a log in pieces and keeps each useful fact once, with no more of its log prefix than the time. */
export class LogSieve {
  /** For each kept line, its number in the log. */
  readonly sourceLines: number[] = [];
  private readonly kept: string[] = [];
  private readonly chunkLines = new Map<string, number>();
  /** By chunk: the kept line of its last reading. */
  private readonly readerLines = new Map<string, number>();
  /** By table: the key's type, which is kept once, and the splitter's lines since it last began. */
  private readonly keyTypes = new Map<string, string>();
  private readonly splitterLines = new Map<string, Set<string>>();
  private readonly failureLines = new Set<string>();
  private hasCdcFailure = false;
  private endTime = '';
  private keptLength = 0;
  private cutOffs = 0;
  private carry = '';
  private line = 1;
  private usedLines = 0;
  private lastUsedLine = 0;

  get hasFacts(): boolean {
    return this.chunkLines.size + this.readerLines.size + this.splitterLines.size > 0 || this.hasCdcFailure;
  }

  push(piece: string): void {
    const mark = recordEndIn(piece);
    const first = piece.indexOf(mark) + mark.length;
    const end = piece.lastIndexOf(mark) + mark.length;
    if (first >= mark.length) {
      // Apart, so that the piece is not copied to join it to the carry.
      this.sift(this.carry + piece.slice(0, first));
      this.sift(piece.slice(first, end));
      this.carry = piece.slice(end);
    } else this.carry += piece;
    if (this.carry.length < LONGEST_CARRY) return;
    // One line can list every split. It is cut before the last one that has begun.
    const cut = Math.max(this.carry.lastIndexOf('SnapshotSplit') - 'Finished'.length, this.carry.length - MIB);
    this.sift(this.carry.slice(0, cut));
    this.carry = this.carry.slice(cut);
  }

  /** The kept lines, which read as the log does. */
  end(): string {
    this.sift(this.carry === '' ? '' : `${this.carry}\n`);
    const dropped = this.line - 1 - this.usedLines;
    return [...this.kept, ...(dropped > 0 ? [droppedLinesNote(dropped, this.endTime)] : []), ''].join('\n');
  }

  private sift(text: string): void {
    let lineBreak = text.indexOf('\n');
    let lineStart = 0;
    const countLinesBefore = (offset: number): void => {
      for (; lineBreak >= 0 && lineBreak < offset; lineBreak = text.indexOf('\n', lineStart)) {
        this.line++;
        lineStart = lineBreak + 1;
      }
    };
    forEachFact(text, (fact, { from, to }) => {
      countLinesBefore(from);
      if (fact.kind === 'cut-off') {
        if (this.cutOffs >= KEPT_CUT_OFFS) return;
        this.cutOffs++;
      }
      if (this.lastUsedLine !== this.line) this.usedLines++;
      this.lastUsedLine = this.line;
      if (fact.kind === 'cut-off') this.keep(detached(text.slice(from, Math.min(to, from + CUT_OFF_LENGTH)).trimEnd()));
      else if (fact.kind === 'failure') this.keepFailure(fact, timeOfRecordAt(text, from));
      else if (fact.kind === 'splitter') this.keepSplitter(fact);
      else if (fact.kind === 'reader') this.keepReader(fact, timeTextAt(text, from, lineStart));
      else this.keepChunk(fact, fact.subtask === null ? '' : timeTextAt(text, from, lineStart));
    });
    countLinesBefore(text.length);
    this.endTime = detached(lastTimeTextIn(text)) || this.endTime;
  }

  /** Each assignment has a line. Any other mention of a chunk is kept only until one comes. */
  private keepChunk({ chunk, subtask }: LogFact & { kind: 'chunk' }, time: string): void {
    const identity = identityOf(chunk);
    const known = this.chunkLines.get(identity);
    const old = known === undefined ? undefined : this.kept[known]!;
    const addsType = chunk.keyType !== null && this.keyTypes.get(chunk.table) !== chunk.keyType;
    if (old !== undefined && subtask === null && !addsType) return;
    // An assignment's line goes on after the brace, with its subtask.
    const wasAssigned = old?.endsWith('}') === false;
    if (wasAssigned && !addsType && old.startsWith(time) && old.endsWith(` ${subtask}`)) return;
    if (addsType) this.keyTypes.set(detached(chunk.table), detached(chunk.keyType));
    const keepsType = addsType || old?.includes('splitKeyType=');
    const line = keptLine(keepsType ? chunk : { ...chunk, keyType: null }, subtask, time);
    this.chunkLines.set(identity, this.keep(line, wasAssigned ? undefined : known));
    checkCount(this.chunkLines.size, 'chunks');
  }

  /** A reading keeps one line, its latest, since that also tells when it began. */
  private keepReader({ line: { id, stage, isFirst }, text }: LogFact & { kind: 'reader' }, time: string): void {
    const known = this.readerLines.get(id);
    const old = known === undefined ? '' : this.kept[known]!;
    const line = [time, time && ' ', text].join('');
    if (old.startsWith(line)) return;
    const isFinished = old.includes('Finished exporting');
    // Without times, a second try cannot be told from a log that is saved newest first.
    if (time === '' && isFinished && stage !== 'done') return;
    const goesOn = old !== '' && (time === '' || (!isFirst && !isFinished && old.slice(0, time.length) <= time));
    const hasBegun = stage !== 'begun' && (isFirst || (goesOn && /Exporting data|\(begun\)$/.test(old)));
    const index = this.keep(hasBegun ? [line, BEGUN_MARK].join('') : line, goesOn ? known : undefined);
    this.readerLines.set(known === undefined ? detached(id) : id, index);
  }

  private keepFailure({ failure }: LogFact & { kind: 'failure' }, time: string): void {
    const line = keptFailure(failure, time);
    this.hasCdcFailure ||= failure.frame !== '';
    if (this.failureLines.has(line) || this.failureLines.size >= KEPT_FAILURES) return;
    this.failureLines.add(line);
    this.keep(line);
  }

  private keepSplitter({ table, figures, text }: LogFact & { kind: 'splitter' }): void {
    const known = this.splitterLines.get(table);
    if (known?.has(text)) return;
    const lines = known && figures.min === undefined ? known : new Set<string>();
    const line = detached(text);
    this.splitterLines.set(detached(table), lines.add(line));
    this.keep(line);
  }

  /** Adds a line, or replaces the one at `index`. */
  private keep(line: string, index = this.kept.length): number {
    this.keptLength += line.length - (this.kept[index]?.length ?? -1);
    if (this.keptLength > LIMITS.textBytes)
      throw tooLarge("The log's useful lines are over the limit of 64 MiB", 'Filter it to one table first.');
    this.kept[index] = line;
    this.sourceLines[index] = this.line;
    return index;
  }
}
