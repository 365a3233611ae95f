import type { Edit } from '../../../core/base/finding.ts';
import { lineAround } from '../../../core/base/lines.ts';
import type { Key } from '../../../core/keys/key.ts';
import { asHalfOpen } from '../../../core/ranges/range.ts';
import { splicingKey } from '../../../text/key-splice.ts';
import { addingLine, deleting, editedSlice, inserting, settingItems } from '../../../text/list-edits.ts';
import { RUBY_LIST, writeRubyString } from '../../../text/quoting/ruby.ts';
import { WITHOUT_FILTER } from '../../model/commands.ts';
import { candidatesOf, editingEach, replacing, type EditCandidate, type Editor } from '../../model/editor.ts';
import type { RangeShape, SourcedRange } from '../../model/ranges.ts';
import { type HbaseCommand, otherOptionsOf, type WrittenOption } from './command.ts';

export const HBASE_LIMITS = 'A scan in the HBase shell always includes its start row and excludes its stop row.';

const ALIASES: Readonly<Record<string, string>> = { STARTKEY: 'STARTROW', ENDKEY: 'STOPROW' };
const ABOUT_CELLS = /^['"]?(?:COLUMNS?|VERSIONS|TIMERANGE|TIMESTAMP|FORMATTER\w*)\b/;
const isAboutCells = (option: string): boolean => ABOUT_CELLS.test(option);
const isForward = (option: string): boolean => !/^['"]?REVERSED\b/.test(option);

/** `text` is the paste with what bash takes off turned to spaces. For a new range, `commandOf` gives the last command. */
export function hbaseEditor(
  paste: string,
  text: string,
  commandOf: (item: SourcedRange | undefined) => HbaseCommand | undefined,
): Editor {
  return editingEach(({ list, item, after }) => {
    const command = commandOf(item);
    if (list !== 'configured' || !command) return [];
    const lineOf = (within: string): string => lineAround(within, command.to).text;
    const isInQuotes = lineOf(paste).trimEnd().length > lineOf(text).trimEnd().length;
    if (!after) {
      const semicolon = /^[ \t]*;/.exec(text.slice(command.to, command.to + 80))?.[0] ?? '';
      return candidatesOf(
        deleting(/hbase\s+shell/.test(lineAround(paste, command.from).text) ? text : paste, [
          { from: command.from, to: command.to + semicolon.length },
        ]),
      );
    }
    if (item) return candidatesOf(changingRows(text, command, after), [getAsScan(command, after)]);
    const adding = (keeps: (option: string) => boolean): EditCandidate[] => {
      const added = writeCommand(command, after, keeps);
      return candidatesOf([isInQuotes ? inserting(command.to, `; ${added}`) : addingLine(paste, command, added)]);
    };
    const unfiltered = command.filter ? adding(isAboutCells) : [];
    return [...adding(isForward), ...unfiltered.map((candidate) => ({ ...candidate, cost: WITHOUT_FILTER }))];
  });
}

function getAsScan(command: HbaseCommand, after: RangeShape): Edit | null {
  return command.kind === 'key' ? replacing(command, writeCommand(command, after)) : null;
}

function rowsFor({ range, kind }: RangeShape, isGet: boolean, isReversed: boolean): Map<string, Key> {
  if (isGet) return new Map([['', range.start]]);
  if (kind === 'prefix' && !isReversed) return new Map([['ROWPREFIXFILTER', range.start]]);
  const { start, end } = isReversed ? { start: range.end, end: range.start } : asHalfOpen(range);
  return new Map(Object.entries({ STARTROW: start, STOPROW: end }).filter(([, key]) => key !== ''));
}

function writeOption(name: string, key: Key): string {
  return `${name} => ${writeRubyString(key)}`;
}

/** On the same table as another, and for the same cells. */
function writeCommand(command: HbaseCommand, shape: RangeShape, keeps = isForward): string {
  const { table, tableName } = command;
  const others = otherOptionsOf(command).filter(
    (option) => keeps(option) && (shape.kind !== 'key' || !/^\W?LIMIT\b/.test(option)),
  );
  const isGet = shape.kind === 'key';
  const rows = isGet ? [] : [...rowsFor(shape, false, false)].map(([name, key]) => writeOption(name, key));
  const options = [...rows, ...others];
  const rest = [
    ...(isGet ? [writeRubyString(shape.range.start)] : []),
    ...(options.length > 0 ? [`{${options.join(', ')}}`] : []),
  ];
  const verb = isGet ? 'get' : command.isCount ? 'count' : 'scan';
  return table === null ? `${tableName}.${verb}(${rest.join(', ')})` : `${verb} ${[table, ...rest].join(', ')}`;
}

/** Null when it would take another verb. */
export function changingRows(text: string, command: HbaseCommand, after: RangeShape): Edit[] | null {
  const { kind, isReversed, tableEnd } = command;
  if (kind === 'key' && after.kind !== 'key') return null;
  const options = command.options.map((option) => ({ ...option, name: ALIASES[option.name] ?? option.name }));
  const wanted = new Map<string, string | null>(options.filter(({ row }) => row).map(({ name }) => [name, null]));
  for (const [name, key] of rowsFor(after, kind === 'key', isReversed)) {
    const option = options.findLast((each) => each.name === name);
    wanted.set(name, option ? withRow(text, option, key) : writeOption(name, key));
  }
  const brace = text.slice(tableEnd, options[0]?.from ?? command.to).indexOf('{');
  if (brace >= 0) return settingItems(text, options, wanted, RUBY_LIST, tableEnd + brace + 1);
  if (options.length > 0) return settingItems(text, options, wanted, RUBY_LIST);
  return [inserting(tableEnd, `, {${[...wanted.values()].join(', ')}}`)];
}

function withRow(text: string, option: WrittenOption, key: Key): string {
  const row = option.row!;
  if (row.key === key) return text.slice(option.from, option.to);
  return editedSlice(text, option, splicingKey(text, row, row.key, key) ?? replacing(row, writeRubyString(key))!);
}
