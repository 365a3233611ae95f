import { syntaxError, type Edit, type Span } from '../../../core/base/finding.ts';
import { checkKeySize } from '../../../core/base/limits.ts';
import { lineAround, type Line } from '../../../core/base/lines.ts';
import { quote } from '../../../core/base/words.ts';
import { toHex } from '../../../core/keys/encodings.ts';
import { EMPTY_KEY, type Key, keyOfText, sliceKey, textOf } from '../../../core/keys/key.ts';
import { asHalfOpen, WHOLE_TABLE } from '../../../core/ranges/range.ts';
import { splicingKey } from '../../../text/key-splice.ts';
import { requireLiteral, shellWords, type ShellWord } from '../../../text/quoting/bash.ts';
import { hbaseRows, misreadBinary, toBytesBinary } from '../../../text/quoting/hbase.ts';
import { candidatesOf, editingEach } from '../../model/editor.ts';
import { rowFilter } from '../../model/filters.ts';
import { writtenAt } from '../../model/key-conditions.ts';
import { prefixFilter, regexComparison } from '../../model/key-filters.ts';
import type { SourcedRange } from '../../model/ranges.ts';
import type { Scan } from '../../model/scan.ts';
import { cutByFilter, filterMismatch } from '../hbase/filter.ts';
import { readProperties } from './properties.ts';

/* The row bounds of HBase's MapReduce jobs: as `-D` flags, properties, or in a Hadoop XML file. */

export const MAPREDUCE_BOUND =
  /(?<!")hbase\.mapreduce\.scan\.row\.(?:start|stop)(?:\s*[=:]|<\/name>)|(?<=\bhbase\s{1,80})org\.apache\.hadoop\.hbase\.mapreduce\.Export\s/;
const EXPORT = /\bhbase\.mapreduce\.Export(?=\s)/;

const PROPERTY = /hbase\.mapreduce\.scan(?:\.row\.(start|stop))?(?:[ \t]*[=:][ \t]*|<\/name>\s*<value>([^<]*))/g;
const XML_ENTITIES: Readonly<Record<string, string>> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" };

interface RowProperty extends Span {
  readonly text: Key;
  /** How a backslash is written there. Undefined in a shell word, where that depends on its quotes. */
  readonly backslash?: string;
}

export function readMapReduce(text: string): Scan {
  const bounds = new Map<string, RowProperty>();
  for (const match of text.matchAll(PROPERTY)) {
    const line = lineAround(text, match.index);
    if (/^\s*[#!]/.test(line.text) && !/\bhbase\s/.test(line.text)) continue;
    if (match[1] === undefined)
      throw syntaxError(
        '“hbase.mapreduce.scan” holds a serialised scan, which Keyspan does not read',
        line,
        'While it is set, the job ignores its start and stop rows.',
      );
    bounds.set(match[1], boundAt(text, match, line));
  }
  const given = [...bounds.values()].sort((a, b) => a.from - b.from);
  const command = EXPORT.exec(text);
  if (given.length === 0 && !command)
    throw syntaxError('Expected “hbase.mapreduce.scan.row.start” or “.stop” outside a comment');
  for (const bound of given) checkKeySize(bound.text.length, bound);
  const start = toBytesBinary(bounds.get('start')?.text ?? EMPTY_KEY);
  const stop = toBytesBinary(bounds.get('stop')?.text ?? EMPTY_KEY);
  const whyFixed = 'These properties hold one range, and only a row that they already name can be changed here.';
  const place = given.length > 0 ? { from: given[0]!.from, to: given.at(-1)!.to } : lineAround(text, command!.index);
  const rows: SourcedRange = { range: hbaseRows(start, stop), kind: 'range', from: place.from, to: place.to, whyFixed };
  const diagnostics = given.flatMap((bound) => misreadBinary(bound.text, bound));
  const filter = exportFilterIn(text);
  if (filter) requireLiteral(text, filter);
  const isPattern = filter?.bytes.startsWith('^');
  if (filter && !isPattern) {
    const passed = prefixFilter(toBytesBinary(filter.bytes));
    const mismatch = filterMismatch({ range: rows.range, isReversed: false }, passed, filter, () => null);
    return {
      kind: 'ranges',
      configured: cutByFilter(rows.range, passed.ranges, filter),
      keyFilters: [{ rows: rows.range, from: filter.from, to: filter.to }],
      diagnostics: [...diagnostics, ...misreadBinary(filter.bytes, filter), ...mismatch],
    };
  }
  return {
    kind: 'ranges',
    configured: given.length > 0 ? [rows] : null,
    rowFilters: filter && [rowFilter(filter, true)],
    // The tool takes the caret for a mark, and drops it.
    condition: filter && writtenAt(filter, regexComparison(textOf(sliceKey(filter.bytes, 1)), false)),
    diagnostics,
    edit: editingEach(({ item, after }) => {
      const wanted = asHalfOpen(after?.range ?? WHOLE_TABLE);
      const starts = wanted.start === start ? [] : [changingRow(text, bounds.get('start'), wanted.start)];
      const stops = wanted.end === stop ? [] : [changingRow(text, bounds.get('stop'), wanted.end)];
      return item ? candidatesOf([...starts, ...stops]) : [];
    }),
  };
}

/** After its flags, Export takes a table, a folder, versions, two times, and then a prefix or a pattern. */
export function exportFilterIn(text: string): ShellWord | undefined {
  const command = EXPORT.exec(text);
  const words = command ? shellWords(text, command.index + command[0].length) : [];
  const operands = words.filter(
    (word, at) =>
      !word.bytes.startsWith('-') && !/^-(?:D|conf|fs|jt|files|libjars|archives)$/.test(words[at - 1]?.bytes ?? ''),
  );
  const filter = operands[5];
  return filter?.bytes === '' && !filter.expansion ? undefined : filter;
}

function changingRow(text: string, bound: RowProperty | undefined, key: Key): Edit | null {
  if (!bound) return null;
  const { from, to, backslash } = bound;
  const written = key.replace(/[^\w#.:+/-]/g, (byte) => `\\x${toHex(byte as Key).toUpperCase()}`);
  if (backslash !== undefined) return { from, to, insert: written.replaceAll('\\', backslash) };
  const isWrittenAsItReads = text.startsWith(bound.text, from) && !written.includes('\\');
  return isWrittenAsItReads
    ? { from, to: from + bound.text.length, insert: written }
    : splicingKey(text, bound, bound.text, written);
}

function boundAt(text: string, match: RegExpExecArray, line: Line): RowProperty {
  const to = match.index + match[0].length;
  const [, side, xml] = match;
  if (xml !== undefined) {
    const value = xml.replace(/&(amp|lt|gt|quot|apos);/g, (_, name: string) => XML_ENTITIES[name]!);
    return { text: keyOfText(value), from: to - xml.length, to, backslash: '\\' };
  }
  const lead = /(?:-D[ \t]*|\S[ \t]+)['"]?$|['"]$/.exec(text.slice(line.from, match.index));
  if (!lead) {
    const value = readProperties(line.text).entries[0]!.value;
    return { text: keyOfText(value), from: to, to: line.to, backslash: '\\\\' };
  }
  const [word] = shellWords(text, match.index - (/['"]$/.test(lead[0]) ? 1 : 0));
  requireLiteral(text, word!);
  const name = `hbase.mapreduce.scan.row.${side}=`;
  if (!word!.bytes.startsWith(name)) throw syntaxError(`Expected ${quote(name)}, with no space`, line);
  return { text: sliceKey(word!.bytes, name.length), from: to, to: word!.to };
}
