import type { DocumentInput } from '../../document/schema.ts';

export interface Example {
  readonly title: string;
  readonly lesson: string;
  readonly document: DocumentInput;
}

export function ddl(table: string, columns: string, options: readonly string[] = []): string {
  const all = [
    "'connector' = 'bigtable'",
    "'project' = 'acme-prod'",
    "'instance' = 'iot'",
    `'table' = '${table}'`,
    ...options,
  ];
  return `CREATE TABLE ${table} (\n  ${columns},\n  PRIMARY KEY (rowkey) NOT ENFORCED\n) WITH (\n  ${all.join(',\n  ')}\n);\n`;
}
