import { type Diagnostic, type Edit, InputError, replacementOf, uncertain } from '../../../core/base/finding.ts';
import { checkCount, LIMITS, MIB } from '../../../core/base/limits.ts';
import { skippedLines } from '../../../core/base/lines.ts';
import { formatKey, quoteKey } from '../../../core/keys/escaped.ts';
import { keyOfText } from '../../../core/keys/key.ts';
import { intersect, isWithin, subtract } from '../../../core/ranges/intersect.ts';
import { contains, isEmpty, isWholeTable, keyInside, type RowRange } from '../../../core/ranges/range.ts';
import { FIT } from '../../../text/detection.ts';
import { aroundTags } from '../../../text/passages/passage.ts';
import { unwrapped } from '../../../text/quoting/piped-hbase.ts';
import { withoutShellPrompts, writeRubyString } from '../../../text/quoting/ruby.ts';
import { Scanner } from '../../../text/scanner.ts';
import {
  attemptCommand,
  directionOf,
  linesWithoutCommand,
  scansByTable,
  type TableCommand,
} from '../../model/commands.ts';
import { rowFilter, rowLimit, type RowFilter } from '../../model/filters.ts';
import type { ScanFormat } from '../../model/format.ts';
import { conditionOfReads, type FilteredRead } from '../../model/key-conditions.ts';
import { shapeOf, type SourcedRange } from '../../model/ranges.ts';
import type { ScanList } from '../../model/reading.ts';
import { shellPassages } from '../shell-passages.ts';
import { withPlaceholders } from '../templates/read-template.ts';
import { readCommand, type HbaseCommand } from './command.ts';
import { changingRows, HBASE_LIMITS, hbaseEditor } from './edit.ts';
import { cutByFilter, filterMismatch, residueOf, rowFiltersOf } from './filter.ts';
import { withoutIdleOperands } from './filter-operands.ts';
import { writeHbaseCommand } from './write.ts';

const COMMAND = /(?:^|;)[ \t]*(?=(?:\w+\.)?(?:scan|get|count)[ \t(\u00a0]+['"\u2018\u201c{\w])/gm;
const SPACE = /[ \t\n]+|#[^\n]*|\\\n/y;

export const hbaseShell: ScanFormat = {
  name: 'hbase-shell',
  label: 'HBase shell',
  syntaxOf: () => 'code',
  dropsRepeats: true,
  keyLimit: LIMITS.keyBytes,
  fit(text) {
    const head = text.slice(0, MIB);
    const isCommand = /(?:^|[>*] )[ \t]*(?:scan|get|count)[ \t(\u00a0]+['"\u2018\u201c]/m.test(head);
    const isPiped = /\bhbase[ \t]+shell\b/.test(head) && /\b(?:scan|get|count)[ (]+\\?['"]/.test(head);
    if (isCommand || isPiped) return FIT.marked;
    return /\b(?:STARTROW|STOPROW|ENDROW|STARTKEY|ENDKEY|ROWPREFIXFILTER)\b\W{0,3}=>/.test(head)
      ? FIT.mentioned
      : FIT.none;
  },
  read: withPlaceholders(
    (text) => (/\bhbase[ \t]+shell\b.{0,400}<<|\|\s*[^\s|]*hbase[ \t]+shell\b/.test(text) ? 'bash' : 'ruby'),
    read,
  ),
  passagesIn: (text) => aroundTags(text, shellPassages),
  limits: HBASE_LIMITS,
  exportAs: {
    label: 'HBase shell',
    extension: 'rb',
    write: (ranges, { settings: { table = 'TABLE' } }) =>
      ranges.map((range) => writeHbaseCommand(range, writeRubyString(keyOfText(table)))).join('\n'),
  },
};

/** Only a command that may raise a finding is kept whole. Any other is read again when it is changed. */
interface ListedCommand extends SourcedRange, TableCommand {
  readonly unusual: { readonly command: HbaseCommand; readonly misread: readonly Diagnostic[] } | undefined;
}

function read(paste: string): ScanList {
  const text = withoutShellPrompts(unwrapped(paste));
  const commands: ListedCommand[] = [];
  const commandAt = (from: number, misread: Diagnostic[] = []): HbaseCommand =>
    readCommand(new Scanner(text, SPACE, from), misread);
  const errors: Diagnostic[] = [];
  COMMAND.lastIndex = 0;
  for (let match = COMMAND.exec(text); match; match = COMMAND.exec(text)) {
    const misread: Diagnostic[] = [];
    const start = match.index + match[0].length;
    const command = attemptCommand(errors, () => commandAt(start, misread));
    COMMAND.lastIndex = command?.to ?? start + 1;
    if (!command) continue;
    const { range, kind, from, to, tableName, filter, limit, dropped } = command;
    const isPlain =
      misread.length === 0 &&
      !filter &&
      !limit &&
      timesOf(command).length === 0 &&
      (!dropped || isWholeTable([dropped]));
    const unusual = isPlain ? undefined : { command, misread };
    commands.push({
      range,
      kind,
      from,
      to,
      tableName,
      isReversed: command.isReversed,
      unusual,
      otherArguments: (command.isCount ? 'count' : '') + command.others.join() || undefined,
    });
    checkCount(commands.length, 'ranges');
  }
  if (commands.length === 0 && errors[0]) throw new InputError(errors[0]);
  if (commands.length === 0) throw new Scanner(text, SPACE).expected("a command such as scan 't', {STARTROW => 'a'}");
  const skipped = skippedLines(linesWithoutCommand(text, commands), 'Such a line is not a scan, count or get command.');
  const whole = (item: SourcedRange): HbaseCommand | undefined => (item.whyFixed ? undefined : commandAt(item.from));
  return scansByTable(commands, errors, (own) => {
    const unusual = own.flatMap((each) => each.unusual ?? []);
    const filtered = unusual.map(({ command }) => command).filter(({ filter }) => filter);
    const { table, tableName } = commandAt(own[0]!.from);
    return {
      kind: 'ranges',
      configured: filtered.length > 0 ? own.flatMap(filteredRanges) : own,
      keyFilters: filtered.map(({ range, filter }) => ({ rows: range, from: filter!.from, to: filter!.to })),
      condition: filtered.length > 0 ? conditionOfReads(own.map(filteredRead)) : undefined,
      rowFilters: [
        ...filtered.flatMap(({ filter, limit, kind }) =>
          rowFiltersOf(filter!.keys, filter!, limit !== null || kind === 'key'),
        ),
        ...unusual.flatMap(({ command }) => timesOf(command)),
      ],
      direction: directionOf(own),
      settings: { table: /^['"]/.test(table ?? '') ? tableName : undefined },
      diagnostics: [
        ...unusual.flatMap(({ command, misread }) => [
          ...misread,
          ...droppedBounds(command),
          ...filterFindings(text, command),
        ]),
        ...skipped,
      ],
      edit: hbaseEditor(paste, text, (item) => whole(item ?? own.at(-1)!)),
    };
  });
}

/** A row with no cell of these times is dropped. */
function timesOf({ options }: HbaseCommand): RowFilter[] {
  return options.filter(({ name }) => name === 'TIMERANGE' || name === 'TIMESTAMP').map((option) => rowFilter(option));
}

function filteredRanges(command: ListedCommand): SourcedRange[] {
  const { range, unusual } = command;
  const filter = unusual?.command.filter;
  if (!filter?.keys || isEmpty(range) || isWithin([range], filter.keys.ranges)) return [command];
  return cutByFilter(range, filter.keys.ranges, command);
}

function filteredRead(command: ListedCommand): FilteredRead {
  const filter = command.unusual?.command.filter;
  return {
    ranges: filteredRanges(command).map(({ range }) => range),
    condition: filter ? residueOf(filter.keys, filter) : undefined,
  };
}

function filterFindings(text: string, command: HbaseCommand): Diagnostic[] {
  const { range, filter, limit, isReversed } = command;
  const limits = limit ? [rowLimit(text.slice(limit.from, limit.to), limit)] : [];
  if (!filter || isEmpty(range)) return limits;
  if (!filter.keys)
    return [
      ...limits,
      uncertain(
        'Keyspan cannot evaluate this FILTER',
        'It may narrow the scan.',
        'write it as a filter string',
        filter,
      ),
    ];
  if (filter.keys.stopsEarly) limits.push(rowLimit(withoutIdleOperands(text.slice(filter.from, filter.to)), filter));
  const startAt = (wanted: RowRange): Edit[] | null => changingRows(text, command, shapeOf(wanted));
  return [...limits, ...filterMismatch({ range, isReversed }, filter.keys, filter, startAt)];
}

function droppedBounds(item: HbaseCommand): Diagnostic[] {
  const { dropped, range } = item;
  if (!dropped || ![dropped.start, dropped.end].some((key) => key !== '' && contains(range, key))) return [];
  const meant = intersect([range], [dropped]);
  const [extra] = subtract([range], meant);
  if (!extra) return [];
  const fix = { label: 'Read only the keys in both', replacements: [replacementOf(item, meant)] };
  return [
    {
      code: 'options-not-intersected',
      title: `The prefix ${quoteKey(range.start)} replaces STARTROW and STOPROW`,
      detail: 'The shell drops both, and reads the whole prefix.',
      span: item,
      proof: formatKey(keyInside(extra)),
      fix: meant.length > 0 ? fix : undefined,
    },
  ];
}
