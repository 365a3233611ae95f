import { refusal } from '../../base/finding.ts';
import { list, quote } from '../../base/words.ts';
import { whyUnsupported } from '../../cells/codec.ts';
import type { Field } from '../../sql/tree.ts';
import { connectorOf, type TableDefinition } from './catalog.ts';

export interface TableSchema {
  /** Null for an HBase table that leaves its key out, or when the columns come from elsewhere. */
  readonly key: Field | null;
  /** Named `family:qualifier`. */
  readonly cells: readonly Field[];
}

/** The one physical column that is not a ROW is the key, and each ROW is a column family. */
export function schemaOf(table: TableDefinition): TableSchema {
  const physical = table.columns.flatMap(({ name, span, role, type }) =>
    role === 'physical' && type ? [{ name, span, type }] : [],
  );
  const keys = physical.filter(({ type }) => type.name !== 'ROW');
  const [key = null, extra] = keys;
  const rule = 'A table has exactly one physical column that is not a ROW: its key. Each ROW is a column family.';
  if (extra) throw refusal(`${list(keys.map(({ name }) => quote(name)))} could each be the row key`, extra.span, rule);
  const mayLackKey = connectorOf(table) === 'hbase' || table.doubts.length > 0 || physical.length === 0;
  if (!key && !mayLackKey) throw refusal(`${quote(table.path.join('.'))} has no row-key column`, table.span, rule);
  if (key && table.primaryKey && table.primaryKey.names.join('\n') !== key.name) {
    throw refusal(`The primary key must be the row key, ${quote(key.name)}`, table.primaryKey.span);
  }
  const cells = physical.flatMap((family) =>
    family.type.fields.map((field) => ({ ...field, name: `${family.name}:${field.name}` })),
  );
  for (const { name, type, span } of key ? [key, ...cells] : cells) {
    const reason = whyUnsupported(type);
    const aliases = name.includes(':') ? ` (${quote(name)})` : '';
    if (reason)
      throw refusal(
        `The connector cannot store the column ${quote(name.replace(':', '.'))}${aliases}`,
        span,
        `${reason}.`,
      );
  }
  return { key, cells };
}
