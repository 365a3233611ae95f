import { refusal, type Diagnostic } from '../core/base/finding.ts';
import { numbered, quote } from '../core/base/words.ts';
import type { CreateTable, Query, Select, Statement, TableSource } from '../core/sql/tree.ts';
import { entryFromSql, repeatedOptions } from './option-entry.ts';
import { DeclaredTable, idOf, Tables, UNKNOWN, type Address, type TableDefinition } from './tables.ts';

export interface TableUse {
  readonly source: TableSource;
  readonly select: Select;
  readonly isInner: boolean;
  /** Whether the script has set `execution.runtime-mode` to batch by then. */
  readonly isBatch: boolean;
  /** Unless it has set `table.dynamic-table-options.enabled` to false. */
  readonly allowsHints: boolean;
}

export interface TableScan {
  readonly name: string;
  readonly table: TableDefinition;
  /** Null for a table that the script declares and never reads. */
  readonly use: TableUse | null;
  readonly isOnlyWritten: boolean;
  /** For a table that is never read: an undeclared one that is, and may have been meant for it. */
  readonly readInstead?: string;
}

export function optionOf(table: Pick<TableDefinition, 'options'>, wanted: string): string | undefined {
  return table.options.findLast(({ name }) => name.value === wanted)?.value.value;
}

/** Forks of the HBase connector, and its older option name, count as HBase. */
export function connectorOf(table: TableDefinition): 'bigtable' | 'hbase' | null {
  const connector = optionOf(table, 'connector') ?? optionOf(table, 'connector.type') ?? '';
  if (connector === 'bigtable') return connector;
  return /(?:^|[-_.])hbase/i.test(connector) ? 'hbase' : null;
}

/** The scans of a script in the order of its statements, then the Bigtable and HBase tables that it does not read. */
export function scansOf(
  statements: readonly Statement[],
  isWanted = (table: TableDefinition): boolean => connectorOf(table) !== null,
): TableScan[] {
  const session = new Session(isWanted);
  for (const statement of statements) session.run(statement);
  return session.scans();
}

/** The lowest is listed first. Each reason to come later outweighs all those after it. */
function rank({ isOnlyWritten, use, table }: Omit<TableScan, 'name'>): number {
  return (
    (isOnlyWritten ? 8 : 0) + (use ? 0 : 4) + (connectorOf(table) === 'hbase' ? 2 : 0) + (use?.source.lookup ? 1 : 0)
  );
}

/** Follows a script's statements, as a Flink session would. A name that it never declares is in some catalog. */
class Session {
  /** The current catalog and database. */
  private place = [UNKNOWN, UNKNOWN];
  private isBatch = false;
  private allowsHints = true;
  private readonly isWanted: (table: TableDefinition) => boolean;
  private readonly undeclared: string[] = [];
  private readonly tables = new Tables();
  private readonly views = new Map<string, Query>();
  private readonly found: Omit<TableScan, 'name'>[] = [];
  private readonly written = new Set<string>();
  /** A view or a named query gives its scans once, however often it is used. */
  private readonly visited = new Set<Query>();

  constructor(isWanted: (table: TableDefinition) => boolean) {
    this.isWanted = isWanted;
  }

  run(statement: Statement): void {
    switch (statement.kind) {
      case 'create-table':
        return this.create(statement);
      case 'create-view':
        return void this.views.set(this.identify(statement.path), statement.query);
      case 'query':
        if (statement.sink) this.written.add(this.identify(statement.sink));
        return this.visit(statement.query);
      case 'set':
        if (statement.name === null || statement.name === 'execution.runtime-mode')
          this.isBatch = statement.value?.toLowerCase() === 'batch';
        if (statement.name === null || statement.name === 'table.dynamic-table-options.enabled')
          this.allowsHints = statement.value?.toLowerCase() !== 'false';
        return;
      case 'drop':
        return this.drop(statement.path);
      case 'use':
        this.place = statement.catalog
          ? [statement.path[0]!, UNKNOWN]
          : [...this.place.slice(0, 1), ...statement.path].slice(-2);
        return;
      case 'alter-table':
        return this.alter(statement);
    }
  }

  scans(): TableScan[] {
    for (const view of this.views.values()) this.visit(view, false);
    const read = new Set(this.found.map(({ table }) => table));
    const unread = this.tables
      .all()
      .filter(({ definition }) => this.isWanted(definition) && !read.has(definition))
      .map(({ address, definition }) => ({
        table: definition,
        use: null,
        isOnlyWritten: this.written.has(idOf(address)),
        readInstead: this.undeclared[0],
      }));
    const scans = [...this.found, ...unread].sort((a, b) => rank(a) - rank(b));
    const names = numbered(scans.map(({ table }) => table.path.at(-1)!));
    return scans.map((scan, at) => ({ ...scan, name: names[at]! }));
  }

  private addressOf(path: readonly string[]): Address {
    return [...this.place.slice(0, Math.max(0, 3 - path.length)), ...path];
  }

  private identify(path: readonly string[]): string {
    return idOf(this.addressOf(path));
  }

  private table(path: readonly string[]): TableDefinition | undefined {
    return this.tables.find(this.addressOf(path))?.definition;
  }

  private drop(path: readonly string[]): void {
    const table = this.tables.find(this.addressOf(path));
    if (table) this.tables.remove(table);
  }

  private create({ path, span, ifNotExists, columns, primaryKey, watermark, options, like, query }: CreateTable): void {
    const address = this.addressOf(path);
    if (ifNotExists && this.tables.has(address)) return;
    const base = like ? this.table(like.path) : undefined;
    const inherited = like?.keepsOptions ? (base?.options ?? []) : [];
    const ownNames = new Set(columns.map(({ name }) => name));
    const title = `${quote(like?.path.join('.') ?? '')} is not declared here`;
    const doubt: Diagnostic = {
      code: 'upper-bound',
      title,
      detail: 'Keyspan cannot see the columns and options that LIKE copies from it.',
      span,
    };
    const definition: TableDefinition = {
      path,
      span,
      columns: [...(base?.columns.filter(({ name }) => !ownNames.has(name)) ?? []), ...columns],
      primaryKey: primaryKey ?? base?.primaryKey ?? null,
      watermark: watermark ?? (like?.keepsWatermark ? base?.watermark : null) ?? null,
      options: [...inherited, ...options],
      doubts: like && !base ? [doubt] : (base?.doubts ?? []),
      repeats: repeatedOptions(options.map(entryFromSql)),
    };
    this.tables.add(new DeclaredTable(address, definition));
    if (!query) return;
    this.written.add(idOf(address));
    this.visit(query);
  }

  private alter(statement: Statement & { kind: 'alter-table' }): void {
    const { path, span, set, reset, renameTo, changesColumns, watermark } = statement;
    const table = this.tables.find(this.addressOf(path));
    if (!table) return;
    if (reset.includes('connector')) throw refusal('ALTER TABLE cannot reset the connector', span);
    const doubt: Diagnostic = {
      code: 'upper-bound',
      title: 'ALTER TABLE changes the columns',
      detail: 'Keyspan uses them as first declared.',
      span,
    };
    const changes = { ...(renameTo && { path: renameTo }), ...(watermark !== undefined && { watermark }) };
    table.alter(changes, set, reset, changesColumns ? doubt : undefined);
    this.tables.remove(table);
    if (renameTo) table.address = this.addressOf(renameTo);
    this.tables.add(table);
  }

  private visit(root: Query, isUsed = true): void {
    // A stack of our own: a chain of views can be longer than any nesting.
    const pending = [{ query: root, isInner: !isUsed, named: new Map<string, Query>() }];
    for (let next = pending.pop(); next; next = pending.pop()) {
      const { query, isInner } = next;
      if (this.visited.has(query)) continue;
      this.visited.add(query);
      const named =
        query.named.length === 0
          ? next.named
          : new Map([...next.named, ...query.named.map((each) => [each.name, each.query] as const)]);
      const inner: Query[] = [];
      for (const select of query.selects) {
        for (const source of select.tables) {
          const shadow = source.path.length === 1 ? named.get(source.path[0]!) : undefined;
          const view = (shadow === query ? undefined : shadow) ?? this.views.get(this.identify(source.path));
          const table = view ? undefined : this.table(source.path);
          if (view) inner.push(view);
          else if (!table) this.undeclared.push(source.path.join('.'));
          else if (this.isWanted(table))
            this.found.push({
              table,
              use: { source, select, isInner, isBatch: this.isBatch, allowsHints: this.allowsHints },
              isOnlyWritten: false,
            });
        }
        for (const each of [...select.derived, ...select.subqueries]) inner.push(each);
      }
      for (const each of inner.reverse()) pending.push({ query: each, isInner: true, named });
    }
  }
}
