import { expected } from '../../../core/base/expected.ts';
import { type Diagnostic, InputError, refusal, type Span } from '../../../core/base/finding.ts';
import { checkCount, checkKeySize, MIB } from '../../../core/base/limits.ts';
import { skippedLines } from '../../../core/base/lines.ts';
import { list, quote } from '../../../core/base/words.ts';
import { quoteKey } from '../../../core/keys/escaped.ts';
import { copyOfKey, EMPTY_KEY, sliceKey, textOf, type Key } from '../../../core/keys/key.ts';
import { halfOpen, prefixRange, singleKey } from '../../../core/ranges/range.ts';
import type { ScanSettings } from '../../../flink/settings.ts';
import { FIT } from '../../../text/detection.ts';
import { aroundTags } from '../../../text/passages/passage.ts';
import { requireLiteral, shellWords, type ShellWord } from '../../../text/quoting/bash.ts';
import {
  attemptCommand,
  directionOf,
  linesWithoutCommand,
  scansByTable,
  type TableCommand,
} from '../../model/commands.ts';
import {
  authorizedView,
  rowFilter,
  rowLimit,
  zeroLimit,
  type FailedNarrowing,
  type RowFilter,
} from '../../model/filters.ts';
import type { ScanFormat } from '../../model/format.ts';
import {
  bigtablePattern,
  CANNOT_TELL,
  conditionOfReads,
  type KeyCondition,
  writtenAt,
} from '../../model/key-conditions.ts';
import type { RangeShape, SourcedRange } from '../../model/ranges.ts';
import type { ScanList } from '../../model/reading.ts';
import { shellPassages } from '../shell-passages.ts';
import { withPlaceholders } from '../templates/read-template.ts';
import { CBT_LIMITS, cbtEditor, type PlacedCommand } from './edit.ts';
import { writeCbt } from './write.ts';

/** After any prompt, variable settings, `sudo` or the like. */
const COMMAND = /(?:^|;|&&)(?:[^\n'";]{0,200}?[ \t(])??(?=(?:[^\s'"]{0,200}\/)?cbt[ \t\u00a0])/gm;
const LIVE_COMMAND = /^(?![ \t]*#)[^\n]{0,200}?\bcbt[ \t]/m;
const BOUNDS = ['start', 'end', 'prefix'];
const OF_ANY_READ = ['columns', 'cells-per-column', 'app-profile', 'format-file', 'keys-only', 'include-stats'];
const ARGUMENTS: ReadonlyMap<string, readonly string[]> = new Map([
  ['read', [...BOUNDS, 'regex', 'reversed', 'count', 'authorized-view', ...OF_ANY_READ]],
  ['lookup', OF_ANY_READ],
  ['count', ['prefix', 'app-profile']],
]);

export const cbt: ScanFormat = {
  name: 'cbt',
  label: 'cbt',
  syntaxOf: () => 'code',
  dropsRepeats: true,
  fit(text) {
    const head = text.slice(0, MIB);
    if (!/(?:^|[\s/])cbt\s(?:[^\n]|\\\n){0,400}?\b(?:read|lookup|count)\s/.test(head)) return FIT.none;
    return /^(?![ \t]*(?:\/\/|\/?\*|--))[^\n'"]{0,200}?\bcbt\s/m.test(head) ? FIT.marked : FIT.mentioned;
  },
  read: withPlaceholders(() => 'bash', read),
  passagesIn: (text) => aroundTags(text, shellPassages),
  limits: CBT_LIMITS,
  exportAs: { label: 'cbt', extension: 'sh', write: writeCbt },
};

interface CbtCommand extends SourcedRange, TableCommand {
  readonly settings: ScanSettings;
  readonly failedNarrowing: FailedNarrowing | undefined;
  readonly regex: RowFilter | undefined;
  readonly condition: KeyCondition | undefined;
  readonly readsNothing: boolean;
}

interface ParsedCommand {
  readonly command: CbtCommand;
  readonly diagnostics: readonly Diagnostic[];
  /** How it is written, which only a change to the text needs. */
  placed(this: void): PlacedCommand;
}

function read(text: string): ScanList {
  const commands: CbtCommand[] = [];
  const findings = new Map<number, readonly Diagnostic[]>();
  const errors: Diagnostic[] = [];
  const hasLiveCommand = LIVE_COMMAND.test(text);
  COMMAND.lastIndex = 0;
  for (let match = COMMAND.exec(text); match; match = COMMAND.exec(text)) {
    // A leading # is a comment beside other commands, and root's prompt when there are none.
    const isComment = hasLiveCommand && /^\s*#/.test(match[0]);
    const from = match.index + match[0].length;
    const words = isComment ? [] : (attemptCommand(errors, () => shellWords(text, from)) ?? []);
    const found = attemptCommand(errors, () => parse(text, words, commands.at(-1)));
    if (found) commands.push(found.command);
    checkCount(commands.length, 'ranges');
    if (found?.diagnostics.length) findings.set(found.command.from, found.diagnostics);
    COMMAND.lastIndex = Math.max(words.at(-1)?.to ?? 0, from + 1);
  }
  if (commands.length === 0 && errors[0]) throw new InputError(errors[0]);
  if (commands.length === 0)
    throw expected('a command such as cbt read t prefix=u', text, Math.max(0, text.search(/\S/)));
  const skipped = skippedLines(
    linesWithoutCommand(text, commands),
    'Such a line is not a cbt read, lookup or count command.',
  );
  // Read again, so that a million commands need not keep their words.
  const placed = ({ from }: Span): PlacedCommand => parse(text, shellWords(text, from))!.placed();
  return scansByTable(withInstancesApart(commands), errors, (own) => ({
    kind: 'ranges',
    configured: own.filter(({ readsNothing }) => !readsNothing),
    rowFilters: own.flatMap(({ regex }) => regex ?? []),
    condition: own.some(({ condition }) => condition)
      ? conditionOfReads(
          own.flatMap(({ range, condition, readsNothing }) => (readsNothing ? [] : { ranges: [range], condition })),
        )
      : undefined,
    failedNarrowing: own.find(({ failedNarrowing }) => failedNarrowing)?.failedNarrowing,
    settings: own[0]!.settings,
    direction: directionOf(own),
    diagnostics: [...own.flatMap(({ from }) => findings.get(from) ?? []), ...skipped],

    edit: cbtEditor(text, (item) => placed(item ?? own.at(-1)!)),
  }));
}

/** Tables of one name in different instances are different tables. */
function withInstancesApart(commands: readonly CbtCommand[]): readonly CbtCommand[] {
  const placeOf = ({ settings }: CbtCommand): string => [settings.project, settings.instance].filter(Boolean).join('/');
  const distinct = [...new Set(commands.map(({ settings }) => settings))];
  // A command that names none takes it from .cbtrc, and may mean any.
  const differ = (name: 'project' | 'instance'): boolean =>
    new Set(distinct.flatMap((settings) => settings[name] ?? [])).size > 1;
  if (!differ('project') && !differ('instance')) return commands;
  return commands.map((each) => ({ ...each, tableName: [placeOf(each), each.tableName].filter(Boolean).join('/') }));
}

function parse(text: string, words: readonly ShellWord[], before?: CbtCommand): ParsedCommand | undefined {
  const diagnostics: Diagnostic[] = [];
  const written = ({ from, to }: Span): string => text.slice(from, to);
  const flags = new Map<string, string | undefined>();
  const verbAt = readFlags(words, flags);
  const [verb, table, ...rest] = words.slice(verbAt);
  const allowed = verb && ARGUMENTS.get(verb.bytes);
  if (!verb || !allowed) return undefined;
  const span = { from: words[0]!.from, to: words.at(-1)!.to };
  const row = verb.bytes === 'lookup' ? rest.shift() : undefined;
  if (!table || (verb.bytes === 'lookup' && !row))
    throw refusal(`cbt ${verb.bytes} needs a table${verb.bytes === 'lookup' ? ' and a row key' : ''}`, span);

  const byName = new Map(rest.map((word) => [argumentName(text, word, verb.bytes, allowed), word]));
  const keyOf = (word: ShellWord | undefined, skipped: number): Key =>
    word ? literalKey(text, word, skipped, diagnostics) : EMPTY_KEY;
  const [start, end, prefix] = BOUNDS.map((name) => keyOf(byName.get(name), name.length + 1)) as [Key, Key, Key];
  const key = keyOf(row, 0);
  if (row && key === '') throw refusal('The row key comes out empty, and Bigtable refuses that', row);
  if (prefix !== '' && start + end !== '')
    throw refusal('cbt refuses a prefix beside a start or an end', span, 'Give either.');
  const emptied = BOUNDS.map((name) => byName.get(name)).find(
    (word) => word?.bytes.endsWith('=') && word.bytes.indexOf('=') === word.bytes.length - 1,
  );
  // cbt takes an empty argument as unset.
  const regex =
    byName.get('regex')?.bytes === 'regex=' && !byName.get('regex')!.expansion ? undefined : byName.get('regex');
  const limit = byName.get('count');
  const valueOf = (name: string): string | undefined => {
    const word = byName.get(name);
    return word?.expansion ? undefined : word?.bytes.slice(name.length + 1) || undefined;
  };
  if (!/^\+?(?:\d[\d_]*|0x[\da-f]+)$/i.test(valueOf('count') ?? '1'))
    throw refusal(`cbt refuses ${quote(written(limit!))}`, limit!, 'It takes a number of rows.');
  if (!/^(?:[01tTfF]|true|false|TRUE|FALSE|True|False)$/.test(valueOf('reversed') ?? '0'))
    throw refusal(
      `cbt refuses ${quote(written(byName.get('reversed')!))}`,
      byName.get('reversed')!,
      'It takes “true” or “false”.',
    );
  const isLimited = limit !== undefined && limit.bytes !== 'count=';
  const readsNothing = Number(valueOf('count')) === 0;
  if (isLimited) diagnostics.push(readsNothing ? zeroLimit(limit) : rowLimit(written(limit), limit));
  const view = byName.get('authorized-view');
  if (view && view.bytes !== 'authorized-view=') diagnostics.push(authorizedView(view));
  const failedNarrowing = emptied && {
    span: emptied,
    why: `${quote(written(emptied))} comes out empty${emptied.isCutAtNul ? ', because an argument ends at a NUL' : ''}, and cbt takes that as unset.`,
  };
  const settings = {
    project: flags.get('project'),
    instance: flags.get('instance'),
    table: table.expansion ? undefined : (textOf(table.bytes) ?? undefined),
  };
  const isAsBefore = (['project', 'instance', 'table'] as const).every(
    (name) => before?.settings[name] === settings[name],
  );
  const { range, kind } = shapeOfArguments(row && key, prefix, start, end);
  const others = [...byName].filter(([name]) => !BOUNDS.includes(name)).map(([, word]) => written(word));
  const command: CbtCommand = {
    otherArguments: (verb.bytes === 'count' ? [verb.bytes] : others).join() || undefined,
    range,
    kind,
    from: span.from,
    to: span.to,
    settings: before && isAsBefore ? before.settings : settings,
    failedNarrowing,
    readsNothing,
    isReversed: byName.has('reversed') && !/^[0f]/i.test(valueOf('reversed') ?? ''),
    tableName: written(table).replace(/['"]/g, ''),
    regex: regex && rowFilter(regex, !isLimited),
    condition: regex && writtenAt(regex, regex.expansion ? CANNOT_TELL : bigtablePattern(valueOf('regex') as Key)),
  };
  const placed = (): PlacedCommand => ({
    ...command,
    written: {
      head: words.slice(0, verbAt).map(written).join(' '),
      table: written(table),
      isCount: verb.bytes === 'count',
      others,
    },
    words: new Map(row ? [['', row]] : [...byName].filter(([name]) => BOUNDS.includes(name))),
    tableEnd: table.to,
  });
  return { command, diagnostics, placed };
}

/** Fills `flags`, where a value that a variable gives is undefined. Returns the index of the first word after them. */
function readFlags(words: readonly ShellWord[], flags: Map<string, string | undefined>): number {
  let at = 1;
  while (words[at]?.bytes.startsWith('-')) {
    const [name = '', inline] = words[at]!.bytes.replace(/^-+/, '').split('=');
    if (inline === undefined) at++;
    const holder = words[at];
    flags.set(name, holder?.expansion ? undefined : (inline ?? holder?.bytes));
    at++;
  }
  return at;
}

function shapeOfArguments(row: Key | undefined, prefix: Key, start: Key, end: Key): RangeShape {
  if (row !== undefined) return { range: singleKey(row), kind: 'key' };
  return prefix === ''
    ? { range: halfOpen(start, end), kind: 'range' }
    : { range: prefixRange(prefix), kind: 'prefix' };
}

function argumentName(text: string, word: ShellWord, verb: string, allowed: readonly string[]): string {
  const name = word.bytes.slice(0, Math.max(0, word.bytes.indexOf('=')));
  if (allowed.includes(name)) return name;
  requireLiteral(text, word);
  throw refusal(
    `cbt ${verb} has no argument ${quote(name === '' ? text.slice(word.from, word.to) : `${name}=…`)}`,
    word,
    `It takes ${list(allowed, allowed.length)}.`,
  );
}

function literalKey(text: string, word: ShellWord, skipped: number, diagnostics: Diagnostic[]): Key {
  requireLiteral(text, word);
  const key = copyOfKey(sliceKey(word.bytes, skipped));
  checkKeySize(key.length, word);
  const written = text.slice(word.from, word.to);
  if (word.isCutAtNul) {
    const detail = `An argument ends at a NUL, so cbt gets ${key === '' ? 'nothing' : `only ${quoteKey(key)}`}. No quoting can pass one.`;
    diagnostics.push({ code: 'lost-bytes', title: `The shell cuts ${quote(written)} short`, detail, span: word });
  }
  const bare = written.includes('\\') && /(?<!\\)\\x[0-9a-f]{2}/i.exec(written.replace(/'[^']*'|"[^"]*"/g, ''))?.[0];
  if (bare) {
    const detail = `Outside “$'…'” the shell drops the backslash, and cbt gets ${quoteKey(key)}.`;
    const value = written.slice(skipped);
    const fix = /^(?:\w|\\x(?!00))+$/.test(value)
      ? { label: 'Write the bytes', edits: [{ from: word.from + skipped, to: word.to, insert: `$'${value}'` }] }
      : undefined;
    diagnostics.push({ code: 'literal-escape', title: `${quote(bare)} is not a byte here`, detail, span: word, fix });
  }
  return key;
}
