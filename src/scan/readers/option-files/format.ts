import { attempt, collapse, uncertain } from '../../../core/base/finding.ts';
import { quote } from '../../../core/base/words.ts';
import { parseOptionFragment } from '../../../core/sql/options.ts';
import { entryFromSql, repeatedOptions, SQL_SYNTAX, type OptionEntry } from '../../../flink/option-entry.ts';
import { isTakenOption } from '../../../flink/settings.ts';
import { parseJsonValues, type DataNode } from '../../../text/data-tree.ts';
import { FIT } from '../../../text/detection.ts';
import { headOf } from '../../../text/noise.ts';
import { aroundTags, type Passage } from '../../../text/passages/passage.ts';
import { propertyPassages, xmlPassages, yamlPassages } from '../../../text/passages/settings.ts';
import { sqlPassages } from '../../../text/passages/sql.ts';
import { parseYaml } from '../../../text/yaml.ts';
import type { ScanFormat } from '../../model/format.ts';
import { single } from '../../model/reading.ts';
import type { Scan } from '../../model/scan.ts';
import { OPTION_LIMITS } from '../flink/options/edit.ts';
import type { WrittenOptions } from '../flink/options/model.ts';
import { readScanOptions } from '../flink/options/scan-options.ts';
import { writeWholeOptions } from '../flink/options/write.ts';
import { shellPassages } from '../shell-passages.ts';
import { withPlaceholders } from '../templates/read-template.ts';
import { JSON_SYNTAX, optionsFromTree, YAML_SYNTAX } from './from-tree.ts';
import { exportFilterIn, MAPREDUCE_BOUND, readMapReduce } from './mapreduce.ts';
import { readProperties } from './properties.ts';

const MARKS = [
  /\bscan[._-](?:row|mode\b)[\w.-]{0,40}['"]?\s*[=:]/i,
  /scan\.(?:row[\w.-]{0,40}|parallelism)['"\u2019\u201d]?\s*[=:]|^[ \t]*['\u2018]?[\w.-]{0,100}scan\.row/m,
  /^[ \t]*scan:[ \t]*$|"scan"\s*:\s*\{/m,
  /(?:^|[\s'"\u2018])connector['"\u2019]?\s*[=:]\s*['"\u2018]?bigtable\b/,
];

/** Connector options alone: `'k' = 'v'` fragments, JSON, properties or YAML. */
export const options: ScanFormat = {
  name: 'options',
  label: 'Connector options',
  syntaxOf: (text) => (/'\s*=\s*'/.test(text.slice(0, 2000)) ? 'sql' : 'code'),
  fit(text) {
    const head = headOf(text);
    if (MAPREDUCE_BOUND.test(head)) return FIT.marked;
    if (!MARKS.some((mark) => mark.test(head))) return FIT.none;
    return /^[ \t{]*['"]?(?:[\w.-]{0,100}scan[.:"]|connector\b)/m.test(head) ? FIT.marked : FIT.mentioned;
  },
  read: withPlaceholders(
    (text) => (/-D\s*['"]?hbase\.mapreduce|\.mapreduce\.Export\s/.test(text) ? 'bash' : 'options'),
    (text) => single(read(text)),
  ),
  passagesIn: (text) => aroundTags(text, passagesIn),
  limits: OPTION_LIMITS,
  exportAs: {
    label: 'Connector options',
    extension: 'sql',
    write: (ranges) =>
      writeWholeOptions(ranges)
        .map(([name, value]) => SQL_SYNTAX.writeEntry(name, value))
        .join(',\n'),
  },
};

/** An escape that the syntax itself uses up never reaches a key, so the check on keys cannot see it. */
function withEscapesChecked(written: WrittenOptions, escape: RegExp, consequence: string): Scan {
  const input = readAlone(written);
  const escapeIn = ({ valueSpan }: OptionEntry): string | undefined =>
    escape.exec(written.text.slice(valueSpan.from, valueSpan.to))?.at(-1);
  const misread = collapse(
    written.entries.filter((entry) => entry.name.startsWith('scan.row') && escapeIn(entry)),
    (entry) => ({
      code: 'literal-escape',
      title: `${quote(escapeIn(entry)!)} is not one byte here`,
      detail: `${consequence} Binary keys need the BASE64 key encoding.`,
      span: entry.valueSpan,
    }),
  );
  return { ...input, diagnostics: [...input.diagnostics, ...misread] };
}

function readAlone(written: WrittenOptions): Scan {
  const input = readScanOptions(written);
  const isOfOther = written.entries.length > 0 && !written.entries.some(({ name }) => isTakenOption(name));
  const doubts = isOfOther
    ? [
        uncertain(
          'The text has no option of the connector',
          'Without one, the whole table is read.',
          'choose the text’s real format',
          written.entries[0],
        ),
      ]
    : [];
  return { ...input, diagnostics: [...input.diagnostics, ...repeatedOptions(written.entries), ...doubts] };
}

const JSON_LINE = /^(?:\{|\[|["\u201c][^"\u201d]*["\u201d]\s*:)/;
/** `name:value` or `name value`. */
const PROPERTY_WITHOUT_EQUALS = /^[\w.-]+:(?=\S)|^scan\.[\w.-]+ +[^\s:]/;
const ANY_PROPERTY = /^[ \t]*[\w.-]+[ \t\u00a0]*=/m;
const YAML_LINE = /^(?:- +)?(?:[\w.-]+|'[^']*') *:/;

/** The first line that is no comment tells it. */
function syntaxIn(text: string): 'mapreduce' | 'json' | 'properties' | 'yaml' | 'sql' {
  const head = headOf(text);
  if (MAPREDUCE_BOUND.test(head)) return 'mapreduce';
  const first = /^[ \t]*(?!#|!|--|\/\/)(\S.*)/m.exec(head)?.[1]?.slice(0, 400) ?? '';
  if (JSON_LINE.test(first)) return 'json';
  if (PROPERTY_WITHOUT_EQUALS.test(first) || ANY_PROPERTY.test(head)) return 'properties';
  return YAML_LINE.test(first) ? 'yaml' : 'sql';
}

function passagesIn(text: string): Passage[] {
  const syntax = syntaxIn(text);
  if (syntax === 'sql') return sqlPassages(text, { isOption: isTakenOption, keyColumns: new Set() });
  if (syntax !== 'mapreduce') return (syntax === 'properties' ? propertyPassages : yamlPassages)(text, isTakenOption);
  const isBound = (name: string): boolean => name.startsWith('hbase.mapreduce.scan.row.');
  if (text.includes('</name>')) return xmlPassages(text, isBound);
  if (/^[ \t]*hbase\.mapreduce\.scan\.row/m.test(text)) return propertyPassages(text, isBound);
  const filter = attempt([], () => exportFilterIn(text));
  return shellPassages(text).filter(({ from, to }) => !filter || to <= filter.from || filter.to <= from);
}

function read(text: string): Scan {
  const syntax = syntaxIn(text);
  if (syntax === 'mapreduce') return readMapReduce(text);
  if (syntax === 'json') {
    const values = parseJsonValues(text);
    const root: DataNode =
      values.length === 1 ? values[0]! : { kind: 'array', items: values, from: 0, to: text.length };
    return readAlone(optionsFromTree(text, root, JSON_SYNTAX));
  }
  if (syntax === 'properties') {
    return withEscapesChecked(
      readProperties(text),
      /(?<!\\)\\x[0-9a-f]{2}/i,
      'A properties file drops the backslash and keeps the rest as text.',
    );
  }
  if (syntax === 'yaml') {
    const written = optionsFromTree(text, parseYaml(text), YAML_SYNTAX);
    return withEscapesChecked(
      written,
      /^"[^"]*?(?<!\\)(\\x[89a-f][0-9a-f])/i,
      'YAML makes it a character, which is two bytes of UTF-8.',
    );
  }
  return readAlone({
    text,
    syntax: SQL_SYNTAX,
    entries: parseOptionFragment(text).map(entryFromSql),
  });
}
