import type { Edit, Span } from '../../../core/base/finding.ts';
import { lineAround } from '../../../core/base/lines.ts';
import { sliceKey, type Key } from '../../../core/keys/key.ts';
import { asHalfOpen, type RowRange } from '../../../core/ranges/range.ts';
import { splicingKey } from '../../../text/key-splice.ts';
import { addingLine, deleting, inserting } from '../../../text/list-edits.ts';
import { writeShellWord, type ShellWord } from '../../../text/quoting/bash.ts';
import { WITHOUT_FILTER } from '../../model/commands.ts';
import { candidatesOf, editingEach, replacing, type Editor } from '../../model/editor.ts';
import type { RangeShape, SourcedRange } from '../../model/ranges.ts';
import { forAnyVerb, writeCbtCommands, type WrittenCommand } from './write.ts';

export const CBT_LIMITS = 'cbt always includes the start and excludes the end, and no argument can hold a NUL.';

export interface PlacedCommand extends SourcedRange {
  /** `cbt` and its flags, the table, and the arguments that are not about the range, as written. */
  readonly written: WrittenCommand;
  /** The words that give `start`, `end` and `prefix`. A lookup's row goes by the empty name. */
  readonly words: ReadonlyMap<string, ShellWord>;
  readonly tableEnd: number;
}

/** For a range that takes another verb, or two commands. */
function replacingCommand(text: string, command: PlacedCommand, range: RowRange): Edit | null {
  const insert = writeCbtCommands(range, command.written);
  // In a pipeline or beside other commands, only one command can stand for one.
  return isAlone(text, command) || (insert && !insert.includes('\n')) ? replacing(command, insert) : null;
}

function isAlone(text: string, { from, to }: Span): boolean {
  const [before, after] = [text.slice(lineAround(text, from).from, from), text.slice(to, lineAround(text, to).to)];
  return /^\s*(?:[$%#]\s+)?$|[$%#]\s+$/.test(before) && /^\s*(?:#.*)?$/.test(after);
}

/** For a new range, `commandOf` gives the last command. */
export function cbtEditor(text: string, commandOf: (item: SourcedRange | undefined) => PlacedCommand): Editor {
  return editingEach(({ list, item, after }) => {
    if (list !== 'configured') return [];
    const command = commandOf(item);
    if (!after) return candidatesOf(isAlone(text, command) ? deleting(text, [command]) : null);
    if (item) return candidatesOf(changingWords(text, command, after), [replacingCommand(text, command, after.range)]);
    const { head, table } = command.written;
    const others = after.kind === 'key' ? forAnyVerb(command.written.others) : command.written.others;
    const cost =
      after.kind === 'key' && command.written.others.some((word) => /^\W?(?:regex|authorized-view)=/.test(word))
        ? WITHOUT_FILTER
        : undefined;
    const bounds = [...wordsFor(after)].map(([name, key]) => writeWord(name, key));
    const line = [head, after.kind === 'key' ? 'lookup' : 'read', table, ...bounds, ...others].join(' ');
    const exact = writeCbtCommands(after.range, { head, table, others });
    const lines = [line, exact].map((each) => [each === null ? null : addingLine(text, command, each)]);
    return candidatesOf(...lines).map((candidate) => ({ ...candidate, cost }));
  });
}

function wordsFor({ range, kind }: RangeShape): Map<string, Key> {
  if (kind !== 'range') return new Map([[kind === 'key' ? '' : 'prefix', range.start]]);
  const { start, end } = asHalfOpen(range);
  return new Map(Object.entries({ start, end }).filter(([, key]) => key !== ''));
}

function leadOf(name: string): string {
  return name === '' ? '' : `${name}=`;
}

function writeWord(name: string, key: Key): string {
  return leadOf(name) + writeShellWord(key);
}

/** Null when it would take another verb. */
function changingWords(
  text: string,
  { words, tableEnd, kind, written }: PlacedCommand,
  after: RangeShape,
): Edit[] | null {
  if ((kind === 'key') !== (after.kind === 'key')) return null;
  const wanted = wordsFor(after);
  if (written.isCount && after.kind === 'range' && wanted.size > 0) return null;
  const edits: Edit[] = [];
  const spare = [...words].flatMap(([name, word]) => (wanted.has(name) ? [] : [word]));
  let last = tableEnd;
  for (const [name, key] of wanted) {
    const own = words.get(name);
    const word = own ?? spare.pop();
    const old = own && sliceKey(own.bytes, leadOf(name).length);
    if (!word) edits.push(inserting(last, ` ${writeWord(name, key)}`));
    else if (old !== key)
      edits.push((old && splicingKey(text, word, old, key)) || replacing(word, writeWord(name, key))!);
    last = word?.to ?? last;
  }
  const lineStart = lineAround(text, tableEnd).from;
  // A word goes with the space or the continued line before it.
  const withLead = ({ from, to }: Span): Edit => ({
    from: lineStart + text.slice(lineStart, from).search(/(?<![ \t\n])(?:[ \t]|\\\n)+$/),
    to,
    insert: '',
  });
  return [...edits, ...spare.map(withLead)];
}
