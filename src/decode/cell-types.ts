import { attempt, caught, type Diagnostic, messageOf } from '../core/base/finding.ts';
import { quote } from '../core/base/words.ts';
import { checkSupported, type TrailingBytes } from '../core/cells/codec.ts';
import type { SqlType } from '../core/sql/tree.ts';
import { parseType } from '../core/sql/types.ts';
import { entryFromSql } from '../flink/option-entry.ts';
import { schemaOf } from '../flink/schema.ts';
import { findScan, readScript } from '../flink/script.ts';
import { readSettings } from '../flink/settings.ts';
import { withoutNoise } from '../text/noise.ts';

/** Stands for the row key among column names. No cell's column can be empty, except in a plain list of keys. */
export const ROW_KEY = '';

export interface CellTypes {
  /** The table that they were declared for. */
  readonly table: string | null;
  readonly byColumn: ReadonlyMap<string, SqlType>;
  readonly trailing: TrailingBytes;
  readonly nullLiteral: string;
}

export const NO_TYPES: CellTypes = { table: null, byColumn: new Map(), trailing: 'IGNORE', nullLiteral: 'null' };

/** Of several tables, the one that declares most of the columns; among equals, the one asked for. */
export function declaredTypes(
  ddl: string,
  wanted: string | undefined,
  columns: ReadonlySet<string>,
  diagnostics: Diagnostic[],
): CellTypes {
  const script = attempt(diagnostics, () => readScript(withoutNoise(ddl).text, 'types'), 'source');
  if (!script) return NO_TYPES;
  const preferred = wanted === undefined ? undefined : findScan(script.scans, wanted);
  const candidates = [...(preferred ? [preferred] : []), ...script.scans].map((scan) => {
    const own: Diagnostic[] = [];
    const schema = attempt(own, () => schemaOf(scan.table, own));
    return { scan, own, schema, matches: schema?.cells.filter(({ name }) => columns.has(name)).length ?? 0 };
  });
  const { scan, own, schema } = candidates.reduce((best, next) => (next.matches > best.matches ? next : best));
  const entries = scan.table.options.map(entryFromSql).filter(({ name }) => !name.startsWith('scan.'));
  const settings = readSettings(new Map(entries.map((entry) => [entry.name, entry])), own);
  for (const each of own) diagnostics.push({ ...each, input: 'source' });
  const byColumn = new Map(schema?.cells.map(({ name, type }) => [name, type]));
  if (schema?.key) byColumn.set(ROW_KEY, schema.key.type);
  return {
    table: scan.table.path.at(-1)!,
    byColumn,
    trailing: settings.rejectsTrailingBytes ? 'REJECT' : 'IGNORE',
    nullLiteral: settings.nullLiteral ?? 'null',
  };
}

/** A Flink type that the user has picked counts as declared. `others` are the picks that Flink has no type for. */
export function withPickedTypes(
  types: CellTypes,
  picked: readonly { column: string; type: string }[],
  diagnostics: Diagnostic[],
): CellTypes & { readonly others: ReadonlyMap<string, string> } {
  const byColumn = new Map(types.byColumn);
  const others = new Map<string, string>();
  for (const { column, type } of picked.filter((each) => each.type.trim() !== '')) {
    byColumn.delete(column);
    const parsed = caught(() => parseType(type));
    // Flink's types are written in capitals, and its errors say more of those.
    if (parsed instanceof Error && /[a-z]|^JSON$/.test(type.replace(/\(.*/, ''))) {
      others.set(column, type);
      continue;
    }
    const failure = parsed instanceof Error ? parsed : caught(() => checkSupported(column || 'row key', parsed));
    if (failure instanceof Error)
      diagnostics.push({
        code: 'refused',
        title: `${quote(type)} cannot be the type of ${columnName(column)}`,
        detail: messageOf(failure),
      });
    else byColumn.set(column, parsed as SqlType);
  }
  return { ...types, byColumn, others };
}

export function columnName(column: string): string {
  return column === ROW_KEY ? 'the row key' : quote(column);
}
