import { sqlString } from '../../core/sql/tokens.ts';
import { OPTION_NAMES } from '../formats/cdc-job.ts';
import { SAMPLE_HEADER } from '../formats/key-column.ts';
import { figuresQuery, sampleQuery } from '../keys/queries.ts';
import { plainNumber } from './column-type.ts';
import type { Figures } from './cutting.ts';
import type { FigureName } from './figures.ts';
import type { Prediction } from './prediction.ts';

/* The texts that a prediction gives its user: options to paste back, and SQL to run. */

export interface Offered {
  readonly title: string;
  readonly text: string;
}

const OPTIONS = ['chunkSize', 'lowerBound', 'upperBound'] as const;

/** Once one is typed: those that are not at their default. In the job's syntax, or else in both. */
export function optionsOf({ figures, given, untyped, job, database, problems, definition }: Prediction): Offered[] {
  const isDefault = (name: (typeof OPTIONS)[number]): boolean => given[name]!.origin === 'default';
  const isOtherColumn =
    given.column?.origin === 'typed' &&
    (untyped.column ? untyped.column.text !== given.column.text : definition !== undefined);
  if (Object.keys(problems).length > 0 || !(isOtherColumn || OPTIONS.some((name) => given[name]!.origin === 'typed')))
    return [];
  const names = OPTIONS.filter((name) => !isDefault(name));
  const entries = (syntax: 'sql' | 'yaml'): [string, string][] => {
    const own = names.map((name): [string, string] => [
      OPTION_NAMES[name],
      String(figures?.[name] ?? plainNumber(given[name]!.text)),
    ]);
    if (!isOtherColumn) return own;
    // MySQL's pipeline names the key's column by table, and the first entry that matches counts.
    const table = given.table?.text ?? 'your_table';
    const others = (job?.tables ?? []).flatMap(({ name, texts }) =>
      name !== table && name && texts.column ? `${name}:${texts.column}` : [],
    );
    const isByTable = syntax === 'yaml' && database === 'mysql';
    return [
      ...own,
      [OPTION_NAMES.column, isByTable ? [`${table}:${given.column!.text}`, ...others].join(';') : given.column!.text],
    ];
  };
  const yamlValue = (value: string): string => (/^[\d.e+]+$/.test(value) ? value : JSON.stringify(value));
  const asSql = entries('sql').map((entry) => entry.map(sqlString).join(' = '));
  const asYaml = entries('yaml').map(([name, value]) => `${name}: ${yamlValue(value)}`);
  const bySyntax = {
    sql: { title: 'Options for the DDL', text: asSql.join(',\n') },
    yaml: { title: "Options for a pipeline's source", text: asYaml.join('\n') },
  };
  return job ? [bySyntax[job.syntax]] : Object.values(bySyntax);
}

/** Undefined for the databases that Keyspan writes no SQL for. */
export function queriesOf({
  given,
  type,
  rows,
  database,
}: Prediction): { figures: Offered; keys: Offered } | undefined {
  if (database !== 'mysql' && database !== 'postgres') return undefined;
  const place = { table: given.table?.text ?? '', column: given.column?.text ?? null, database };
  const isBinary = type?.field === 'binary';
  return {
    figures: { title: 'SQL for the figures', text: figuresQuery(place, isBinary) },
    keys: { title: 'SQL for real keys', text: sampleQuery(place, isBinary, SAMPLE_HEADER, rows) },
  };
}

/** What Flink CDC refuses as an option, though its splitter could work with it. */
export function refusedOptions({ chunkSize, lowerBound, upperBound }: Figures): Partial<Record<FigureName, string>> {
  return {
    ...(chunkSize === 1 && { chunkSize: 'Flink CDC refuses a chunk size of 1' }),
    ...(lowerBound > 1 && { lowerBound: 'Flink CDC refuses a lower bound above 1' }),
    ...(upperBound < 1 && { upperBound: 'Flink CDC refuses an upper bound below 1' }),
  };
}
