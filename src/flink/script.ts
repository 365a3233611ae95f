import { InputError, syntaxError } from '../core/base/finding.ts';
import { parseScript } from '../core/sql/script.ts';
import { blank } from '../text/noise.ts';
import { connectorOf, scansOf, type TableScan } from './catalog.ts';
import type { TableDefinition } from './tables.ts';

/** What the SQL client prints around the statements: prompts, messages and result tables. */
const CLIENT_OUTPUT =
  /^(?:[ \t]*Flink SQL>|>|\[(?:INFO|ERROR)\] .*|\+-[-+]*\+[ \t]*$|\| .*\|[ \t]*$|(?:\d+ rows? in set|Empty set|Received a total of \d+ rows?).*)/gm;

export function withoutClientOutput(paste: string): string {
  return paste.includes('Flink SQL>') ? paste.replace(CLIENT_OUTPUT, blank) : paste;
}

/**
 * The Bigtable and HBase scans of a script, and the text that their spans point into. For `types`, queries are passed
 * over, and a table with column families counts even if it names no connector.
 */
export function readScript(paste: string, purpose: 'scans' | 'types'): { text: string; scans: TableScan[] } {
  const text = withoutClientOutput(paste);
  const givesTypes = (table: TableDefinition): boolean =>
    connectorOf(table) !== null ||
    (table.options.every(({ name }) => name.value !== 'connector') && table.columns.length > 0);
  const scans = purpose === 'scans' ? scansOf(parseScript(text)) : scansOf(parseScript(text, true), givesTypes);
  if (scans.length > 0) return { text, scans };
  const from = Math.max(0, text.search(/\S/));
  const detail = "Keyspan needs its DDL, with “'connector' = 'bigtable'”, to know the row key and the scan options.";
  const { diagnostic } = syntaxError('Expected a CREATE TABLE for a Bigtable table', { from, to: from + 1 }, detail);
  throw new InputError({ ...diagnostic, isOwnLimit: true });
}

export function findScan(scans: readonly TableScan[], wanted: string): TableScan | undefined {
  const bare = wanted.replaceAll('`', '');
  return (
    scans.find(({ name }) => name === wanted || name === bare) ??
    scans.find(({ table }) => `.${table.path.join('.')}`.endsWith(`.${bare}`)) ??
    scans.find(({ table }) => table.options.some(({ name, value }) => name.value === 'table' && value.value === wanted))
  );
}
