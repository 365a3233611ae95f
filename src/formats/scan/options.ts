import { parseOptionFragment } from '../../sql/options.ts';
import { parseJsonValues } from '../data-tree.ts';
import { headOf } from '../noise.ts';
import { entryFromSql, SQL_SYNTAX } from '../options/entry.ts';
import { JSON_SYNTAX, optionsFromTree } from '../options/from-tree.ts';
import { readProperties } from '../options/properties.ts';
import { readScanOptions } from '../options/scan-options.ts';
import { parseYaml, YAML_SYNTAX } from '../options/yaml.ts';
import type { ScanFormat, ScanInput } from './model.ts';

/** Connector options alone: `'k' = 'v'` fragments, JSON, properties or YAML. */
export const options: ScanFormat = {
  name: 'options',
  recognises: (text) =>
    /scan\.(?:row|parallelism)|^ *scan:\s+row-|"scan"\s*:\s*\{|\bconnector\W{1,6}bigtable/m.test(headOf(text)),
  read,
};

function read(text: string): ScanInput {
  const first = /^[ \t]*(?!#|!|--|\/\/)(\S.*)/m.exec(headOf(text))?.[1]?.slice(0, 400) ?? '';
  if (/^(?:\{|\[|["\u201c][^"\u201d]*["\u201d]\s*:)/.test(first)) {
    const values = parseJsonValues(text);
    return readScanOptions(
      optionsFromTree(
        text,
        values.length === 1 ? values[0]! : { kind: 'array', items: values, from: 0, to: text.length },
        JSON_SYNTAX,
      ),
    );
  }
  if (/^[\w.-]+[ \t\u00a0]*(?:=|:(?=\S))/.test(first)) {
    const properties = readProperties(text);
    const input = readScanOptions(properties);
    return { ...input, diagnostics: [...input.diagnostics, ...properties.diagnostics] };
  }
  if (/^(?:- +)?(?:[\w.-]+|'[^']*') *:/.test(first))
    return readScanOptions(optionsFromTree(text, parseYaml(text), YAML_SYNTAX));
  return readScanOptions({
    text,
    syntax: SQL_SYNTAX,
    entries: parseOptionFragment(text).map(entryFromSql),
    isOneList: true,
  });
}
