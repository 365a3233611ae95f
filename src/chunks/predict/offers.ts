import { sqlString } from '../../core/sql/tokens.ts';
import type { ChunkAnalysis } from '../analyse.ts';
import { OPTION_NAMES } from '../formats/cdc-job.ts';
import { SAMPLE_HEADER } from '../formats/key-column.ts';
import { figuresQuery, sampleQuery } from '../keys/queries.ts';
import type { Figures } from './cutting.ts';
import type { FigureName } from './figures.ts';
import type { Prediction } from './prediction.ts';

/* The texts that a prediction gives its user: options to paste back, and SQL to run. */

export interface Offered {
  readonly title: string;
  readonly text: string;
}

export type OfferedQuery = Offered & { readonly isNeeded: boolean };

const OPTIONS = ['chunkSize', 'lowerBound', 'upperBound'] as const;

/** Those that are typed or set in the job, or are not the default. In the job's syntax, or else in both. */
export function optionsOf({ figures, given, untyped, job }: Prediction): Offered[] {
  if (!figures) return [];
  const isDefault = (name: (typeof OPTIONS)[number]): boolean => given[name]!.origin === 'default';
  const isOtherColumn =
    given.column?.origin === 'typed' && untyped.column !== undefined && untyped.column.text !== given.column.text;
  const names = OPTIONS.some((name) => !isDefault(name)) ? OPTIONS.filter((name) => !isDefault(name)) : OPTIONS;
  const entries = (syntax: 'sql' | 'yaml'): [string, string][] => {
    const own = names.map((name): [string, string] => [OPTION_NAMES[name], String(figures[name])]);
    // A pipeline names the key's column by table.
    const prefix = syntax === 'yaml' ? `${given.table?.text ?? 'your_table'}:` : '';
    if (isOtherColumn) own.push([OPTION_NAMES.column, prefix + given.column!.text]);
    return own;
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

/** None for the other databases. */
export function queriesOf({ prediction, keyType, chunks, runs }: ChunkAnalysis): OfferedQuery[] {
  if (!keyType.isMySql) return [];
  const { given, type, figures, cutting, real } = prediction;
  const place = { table: given.table?.text ?? '', column: given.column?.text ?? null, isMySql: true };
  const isBinary = type?.field === 'binary';
  const isBare = chunks.length + runs.length === 0;
  return [
    { title: 'SQL for the figures', text: figuresQuery(place, isBinary), isNeeded: isBare && !figures },
    {
      title: 'SQL for real keys',
      text: sampleQuery(place, isBinary, SAMPLE_HEADER, figures?.rows),
      isNeeded: isBare && cutting?.method === 'uneven' && !real,
    },
  ];
}

/** What Flink CDC refuses as an option, though its splitter could work with it. */
export function refusedOptions({ chunkSize, lowerBound, upperBound }: Figures): Partial<Record<FigureName, string>> {
  return {
    ...(chunkSize === 1 && { chunkSize: 'Flink CDC refuses a chunk size of 1' }),
    ...(lowerBound > 1 && { lowerBound: 'Flink CDC refuses a lower bound above 1' }),
    ...(upperBound < 1 && { upperBound: 'Flink CDC refuses an upper bound below 1' }),
  };
}

/** The bound that makes the split uneven, where that is what the table's large chunk asks for. */
export function cureOf({ findings, sizes, table, prediction: { figures } }: ChunkAnalysis): FigureName | undefined {
  const large = findings.find(({ code }) => code === 'large-chunk');
  if (!large || !figures || sizes.large[0]!.table !== (table ?? '')) return undefined;
  return (['lowerBound', 'upperBound'] as const).find((name) => large.subject === name && figures[name] !== 1);
}
