import { groupBy } from '../core/base/search.ts';
import { count, number, printable } from '../core/base/words.ts';
import { readableTextOf } from '../core/keys/key.ts';
import type { CellAnalysis } from './analyse.ts';
import { ROW_KEY } from './cell-types.ts';
import { guessColumn, readOrNot } from './guess/guess-column.ts';
import type { DecodedCell } from './model.ts';
import { layoutOfTable } from './rows.ts';

/* The Flink DDL that reads some rows as they are shown. */

interface Declaration {
  readonly type: string;
  readonly comment?: string;
}

const MOST_DECLARED = 1000;

function identifier(name: string): string {
  return `\`${name.replaceAll('`', '``')}\``;
}

function literal(text: string): string {
  return `'${text.replaceAll("'", "''")}'`;
}

/** Throws for a plain list, which has no columns. */
export function asDdl(analysis: CellAnalysis): string {
  const { cells, label, types } = analysis;
  if (cells[0]?.column === ROW_KEY)
    throw new Error('A plain list has no columns. Paste the output of a scan, or of cbt read.');
  const byColumn = groupBy(
    cells.filter(({ isOlder }) => !isOlder),
    ({ column }) => column,
  );
  const canBeNamed = ([column, own]: [string, DecodedCell[]]): boolean =>
    readableTextOf(own[0]!.raw.column) === column && /^[^:]+:./.test(column);
  const named = [...byColumn]
    .filter(canBeNamed)
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .slice(0, MOST_DECLARED);
  const families = groupBy(named, ([column]) => column.slice(0, column.indexOf(':')));
  if (families.size === 0)
    throw new Error('A DDL cannot name these columns: their qualifiers are empty, or are not text.');
  let keyName = 'rowkey';
  while (families.has(keyName)) keyName += '_';
  const line = (name: string, { type, comment }: Declaration, ending: string): string =>
    `${identifier(name)} ${type}${ending}${comment ? ` -- ${printable(comment)}` : ''}`;
  const fields = [...families].flatMap(([family, own]) => [
    `${identifier(family)} ROW<`,
    ...own.map(
      ([column, values], at) =>
        `  ${line(column.slice(family.length + 1), declarationOfColumn(analysis, column, values), at < own.length - 1 ? ',' : '')}`,
    ),
    '>,',
  ]);
  const table = cells.find(({ raw }) => raw.table !== undefined)?.raw.table ?? types.table ?? 'my_table';
  const options = /hbase/i.test(label)
    ? { connector: 'hbase-2.2', 'table-name': table, 'zookeeper.quorum': 'localhost:2181' }
    : { connector: 'bigtable', project: 'my-project', instance: 'my-instance', table };
  // The connector would read the text `null` as NULL.
  const hasNullText = cells.some(({ guess }) => guess?.value === types.nullLiteral);
  const nullLiteral = hasNullText ? '<null>' : types.nullLiteral;
  const settings = Object.entries({
    ...options,
    ...(nullLiteral !== 'null' && { 'null-string-literal': nullLiteral }),
  });
  const layout = layoutOfTable(analysis);
  const left = byColumn.size - named.length;
  return [
    ...(layout && !layout.isSchema ? [`-- keyspan: layout ${layout.text}`] : []),
    ...(left > 0
      ? [
          `-- Left out: ${count(left, 'column')} past the first ${number(MOST_DECLARED)}, or with a name that a DDL cannot hold.`,
        ]
      : []),
    `CREATE TABLE ${identifier(table)} (`,
    ...[
      line(keyName, declarationOfKey(analysis), ','),
      ...fields,
      `PRIMARY KEY (${identifier(keyName)}) NOT ENFORCED`,
    ].map((each) => `  ${each}`),
    ') WITH (',
    settings.map(([name, value]) => `  ${literal(name)} = ${literal(value)}`).join(',\n'),
    ');\n',
  ].join('\n');
}

function declarationOfColumn(
  { types, guessed }: CellAnalysis,
  column: string,
  cells: readonly DecodedCell[],
): Declaration {
  const declared = types.byColumn.get(column);
  const { type } = guessed.get(column) ?? {};
  if (declared) return { type: declared.text };
  if (!type) return { type: 'BYTES', comment: 'No type fits its values.' };
  if (!type.flinkType) return { type: 'BYTES', comment: `It holds ${type.name}, which the connector has no type for.` };
  const unread = cells.filter(({ guess }) => guess && guess.value === undefined).length;
  const notes = [
    type.name !== type.flinkType && `It holds ${type.name}.`,
    unread > 0 && `${count(unread, 'value is', 'values are')} no ${type.name}, and may fail the read or be misread.`,
  ];
  return { type: type.flinkType, comment: notes.filter(Boolean).join(' ') };
}

/** Only a type that reads every key whole will do, since Flink would take two keys for one. */
function declarationOfKey({ types, keys }: CellAnalysis): Declaration {
  const declared = types.byColumn.get(ROW_KEY);
  if (declared) return { type: declared.text };
  const all = [...keys.keys()];
  const [guess] = guessColumn(all);
  const isWhole = guess?.type.flinkType !== undefined && all.every((key) => readOrNot(guess.type, key) !== undefined);
  return isWhole
    ? { type: guess.type.flinkType! }
    : { type: 'BYTES', comment: 'The key is neither text nor a single value that the connector can read.' };
}
