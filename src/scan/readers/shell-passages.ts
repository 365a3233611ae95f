import type { Span } from '../../core/base/finding.ts';
import { linesOf, type Line } from '../../core/base/lines.ts';
import { commentAt, passageAt, type Passage } from '../../text/passages/passage.ts';
import { idleOperands } from './hbase/filter-operands.ts';

/* What a script or a terminal's text holds beside the commands that read a table, and what those take that decides no key. */

const CBT = /(?:^|[\s/(`])cbt\s(?=[^]*?\b(?:read|lookup|count)\s)/;
const HBASE = /(?:^|[\s>*'";.])(?:scan|get|count)[ \t(]+\\?['"{]|^\s*(?:scan|get|count) \w+\s*(?:,|$)|\.scan\b/;
const MAPREDUCE = /(?:\b|-D)hbase\.mapreduce\.(?:scan\.row|Export\s)/;
const STARTS_SHELL = /\bhbase[ \t]+shell\b/;
const HERE_DOCUMENT = /(?<!<)<<-?[ \t]*['"\\]?(\w+)/g;

const QUOTED = String.raw`'[^']*'|"(?:[^"\\]|\\[^])*"`;
/** A comment, or a command up to the next pipe or semicolon. */
const COMMAND = new RegExp(String.raw`(?<=^|\s)#.*|(?:${QUOTED}|\\[^]|(?<=\S)#|>&|[^;|&#\\])+`, 'g');
const QUOTED_OR_COMMENT = new RegExp(`${QUOTED}|#.*`, 'g');
const WORD = new RegExp(String.raw`(?:${QUOTED}|\\.|[^\s\\])+`, 'g');
const TAKEN_ARGUMENT =
  /^(?:-*(?:project|instance)|start|end|prefix|regex|reversed|count|authorized-view|cells-per-column|keys-only|(?:-D)?hbase\.mapreduce\.scan\.row\.\w+)$/;
const PROMPT = /^(?:sudo|time|do|then)$|[$#>%]$/;
/** The tool, its class, a flag or a redirection. */
const NAME_IN_JOB =
  /^(?:(?:\S*\/)?(?:hbase|hadoop|yarn)|jar|org\.apache\.[\w.]+|--?[a-zA-Z][a-z.-]*|\d?[<>]+(?:&\d)?)$/;
const IDLE_OPTION =
  /\b(?!(?:START|STOP|END)(?:ROW|KEY)|ROWPREFIXFILTER|FILTER)[A-Z_]+['"]?\s*=>\s*(?:\{[^{}]*\}|\[[^[\]]*\]|'[^']*'|\\?"[^"]*")/g;

export function shellPassages(text: string): Passage[] {
  const delimiters = new Set(Array.from(text.matchAll(HERE_DOCUMENT), ([, name]) => name));
  const lines = logicalLines(text);
  // A leading # is root's prompt when no command stands without one.
  const isPrompt = !lines.some((line) => reads(line.text) && !/^\s*#/.test(line.text));
  return lines.flatMap((line) => {
    const isRead = reads(line.text);
    const lead = isPrompt && isRead ? /^\s*#?/.exec(line.text)![0].length : 0;
    if (delimiters.has(line.text.trim())) return [];
    if (/^\s*#/.test(line.text) && lead === 0) return commentAt(text, line);
    const assigned = /^\s*(?:export |readonly )?\w+=/.exec(line.text)?.[0];
    if (!isRead && !STARTS_SHELL.test(line.text))
      return assigned ? valueAt(text, { from: line.from + assigned.length, to: line.to }) : eachLine(text, line);
    return [...line.text.slice(lead).matchAll(COMMAND)].flatMap(({ 0: command, index }) => {
      const from = line.from + lead + index;
      return passagesOfCommand(text, { text: command, from, to: from + command.length });
    });
  });
}

function reads(command: string): boolean {
  return CBT.test(command) || HBASE.test(command) || MAPREDUCE.test(command);
}

/** A line goes on after a backslash or a pipe, and one of the HBase shell's while a bracket or a quote is open. */
function logicalLines(text: string): Line[] {
  const lines: Line[] = [];
  let [goesOn, isRuby, open] = [false, false, 0];
  for (const line of linesOf(text)) {
    const from = goesOn ? lines.pop()!.from : line.from;
    lines.push({ text: text.slice(from, line.to), from, to: line.to });
    if (!goesOn) [isRuby, open] = [HBASE.test(line.text), 0];
    const bare = line.text.replace(QUOTED_OR_COMMENT, '').trimEnd();
    if (isRuby) open += bare.split(/[{([]/).length - bare.split(/[})\]]/).length;
    goesOn = /[\\|]$/.test(bare) || (isRuby && (open > 0 || bare.endsWith(',')));
  }
  return lines;
}

function eachLine(text: string, { text: written, from }: Line): Passage[] {
  return [...linesOf(written)].flatMap((line) => {
    const to = from + line.to - Number(line.text.endsWith('\\'));
    return passageAt(text, { from: from + line.from, to }, 'line');
  });
}

/** Inside its quotes, if it has them. */
function valueAt(text: string, { from, to }: Span): Passage[] {
  const quotes = Number(/^(?:'[^']*'|"[^"]*")$/.test(text.slice(from, to)));
  return passageAt(text, { from: from + quotes, to: to - quotes }, 'literal');
}

function passagesOfCommand(text: string, command: Line): Passage[] {
  const { text: written, from } = command;
  if (written.startsWith('#')) return commentAt(text, command);
  const isCbt = CBT.test(written);
  const isJob = !isCbt && MAPREDUCE.test(written);
  if (!isCbt && !isJob && HBASE.test(written))
    return [...idleOptions(text, command), ...filterOperands(text, command), ...idleWords(text, leadOf(command))];
  if (!isCbt && !isJob && !STARTS_SHELL.test(written)) return eachLine(text, command);
  const tool = written.search(isCbt ? /cbt\s/ : /\b(?:hbase|hadoop|yarn)\s|$/);
  const start = written.slice(0, tool).search(/(?<!\S)\S*$/);
  return [
    ...idleWords(text, { text: written.slice(0, start), from, to: from + start }, PROMPT),
    ...idleWords(
      text,
      { text: written.slice(start), from: from + start, to: command.to },
      isJob ? NAME_IN_JOB : undefined,
    ),
  ];
}

/** What stands before a command of the HBase shell, such as settings and `echo`. */
function leadOf({ text, from }: Line): Line {
  const lead = text.slice(0, text.search(HBASE));
  return { text: lead, from, to: from + lead.length };
}

/** The values of settings and flags that no reader takes. With `kept`, also every other word that it does not match. */
function idleWords(text: string, { text: written, from }: Line, kept?: RegExp): Passage[] {
  let flag = '';
  let [last, beforeLast] = ['', ''];
  return [...written.matchAll(WORD)].flatMap(({ 0: word, index }) => {
    const span = { from: from + index, to: from + index + word.length };
    const [before, name] = [flag, /^['"]?([\w.-]+)=/.exec(word)];
    flag = /^-[\w-]+$/.test(word) ? word : '';
    const isKey = beforeLast === 'lookup';
    [beforeLast, last] = [last, word];
    const isFlagged = before !== '' && flag === '' && !TAKEN_ARGUMENT.test(before) && !/^(?:<<|['"]?$)/.test(word);
    // A flag's value may itself hold an equals sign.
    if (name && !(isFlagged && before !== '-D' && !word.startsWith('-'))) {
      const value = { from: span.from + name[0].length, to: span.to - Number(/^['"]/.test(word)) };
      return isKey || TAKEN_ARGUMENT.test(name[1]!) ? [] : valueAt(text, value);
    }
    return isFlagged || kept?.test(word) === false ? valueAt(text, span) : [];
  });
}

function filterOperands(text: string, { text: written, from }: Line): Passage[] {
  return idleOperands(written).flatMap((each) =>
    passageAt(text, { from: from + each.from, to: from + each.to }, 'literal'),
  );
}

function idleOptions(text: string, { text: written, from }: Line): Passage[] {
  return [...written.matchAll(IDLE_OPTION)].flatMap(({ 0: option, index }) => {
    const value = option.indexOf('=>');
    return [...option.slice(value).matchAll(/'([^']*)'|"([^"]*?)\\?"/dg)].flatMap(({ indices }) => {
      const [start, end] = (indices![1] ?? indices![2])!.map((at) => from + index + value + at);
      return passageAt(text, { from: start!, to: end! }, 'literal');
    });
  });
}
