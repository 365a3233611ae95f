import { type Span, syntaxError } from '../../../core/base/finding.ts';
import { MIB } from '../../../core/base/limits.ts';
import { firstWhere } from '../../../core/base/search.ts';
import { quote } from '../../../core/base/words.ts';
import { type Fit, FIT } from '../../../text/detection.ts';
import { otherToolIn } from '../../../text/other-tools.ts';
import { closingOf, commaSeparated, outerWords, statementsOf, type Word, wordsOf } from './statements.ts';

/* What a database's own CREATE TABLE says about how Flink CDC will cut it. All else is passed over. */

export interface DefinedColumn extends Span {
  readonly name: string;
  readonly type: string;
  readonly collation: string | undefined;
  readonly isNotNull: boolean;
  /** Whether the database numbers it. */
  readonly isSerial: boolean;
}

/** One that keeps all the rows in the order of its first column. */
export interface DefinedIndex {
  readonly columns: readonly string[];
  readonly kind: 'primary' | 'unique' | 'plain';
}

export interface DefinedTable extends Span {
  readonly name: string;
  readonly columns: DefinedColumn[];
  readonly indexes: DefinedIndex[];
}

export interface Definitions {
  /** Undefined when the text would do for both. */
  readonly database: 'mysql' | 'postgres' | undefined;
  readonly tables: readonly DefinedTable[];
  /** The statements that are read, in text order. */
  readonly used: readonly Span[];
  /** The strings and comments in those. */
  readonly literals: readonly Word[];
}

const CREATE_TABLE = /\bCREATE\s+(?:\w+\s+){0,3}?TABLE\s/i;
const OF_FLINK = /\bNOT\s+ENFORCED\b(?!\s*\*\/)|\bWITH\s*\(\s*(?:'|--)|\bROW\s*<|\bWATERMARK\s+FOR\b/i;
const OF_MYSQL =
  /\bENGINE\s*=|\bAUTO_INCREMENT\b|\bCHARSET\b|\bUNSIGNED\b|\b(?:DATETIME|TINYINT|LONGTEXT)\b|\bKEY\s+[`\w]+\s*\(|`/i;
const OF_POSTGRES =
  /\b(?:BIG|SMALL)?SERIAL\b|\bcharacter varying\b|\bUSING btree \(|\bOWNER TO\b|\bwith(?:out)? time zone\b|\b(?:timestamptz|jsonb|bytea|int[248])\b|\w\s+uuid\b|::|\bAS IDENTITY\b|\bpublic"?\.|\bpg_catalog\b/i;
const OF_OTHERS =
  /\bVARCHAR2\b|\bNUMBER\s*\(|\]\s*\.\s*\[|\bIDENTITY\s*\(\s*\d|\bUNIQUEIDENTIFIER\b|\b(?:NON)?CLUSTERED\b/i;

/** Where the user is looking at chunks, one that is cut off before its key counts too. */
export function fitOfDefinition(text: string, isViewOpen: boolean): Fit {
  const head = text.slice(0, MIB);
  if (
    !CREATE_TABLE.test(head) ||
    OF_FLINK.test(head) ||
    /'connector|\bSTORED\s+(?:BY|AS)\b/i.test(head) ||
    otherToolIn(text)
  )
    return FIT.none;
  const opensSo = /^(?:[^\n"'=(]{0,80}\W|'[^\n']{0,80}', ')?CREATE\s/im.test(head);
  const isOfDatabase =
    (isViewOpen && /\bTABLE\s+\S+\s*\(/i.test(head)) ||
    /\bPRIMARY\s+KEY\b|\bENGINE\s*=/i.test(head) ||
    OF_POSTGRES.test(head) ||
    /\bAUTO_INCREMENT\b/i.test(head);
  return opensSo && isOfDatabase && !/^[ \t]*(?:import|package|def|func|const)\s/m.test(head) ? FIT.certain : FIT.none;
}

/** Flink's own statements are passed over, so there may be no table. */
export function readDefinitions(paste: string): Definitions {
  const text = unescaped(paste);
  const all = wordsOf(text, OF_MYSQL.test(text));
  const statements = statementsOf(all).filter((words) => !OF_FLINK.test(text.slice(words[0]!.from, words.at(-1)!.to)));
  const bare = statements
    .flatMap((words) => words.map((word) => (word.kind === 'string' ? "''" : text.slice(word.from, word.to + 1))))
    .join('');
  const database = OF_MYSQL.test(bare) ? 'mysql' : OF_POSTGRES.test(bare) ? 'postgres' : undefined;
  const reader = new DefinitionReader(text, database === 'postgres');
  const used = statements.flatMap((words) => reader.read(words) ?? []);
  const foreign = used.find(
    ({ from, to }) => OF_OTHERS.test(text.slice(from, to).replace(/'[^']*'/g, '')) && !/`|\bENGINE\b/i.test(bare),
  );
  if (foreign)
    throw syntaxError(
      'This is a table of Oracle or SQL Server',
      foreign,
      'Keyspan reads the definitions of MySQL and Postgres. Paste the job’s Flink DDL.',
    );
  const isUsed = ({ from }: Span): boolean =>
    (used[firstWhere(0, used.length, (at) => used[at]!.to > from)]?.from ?? Infinity) <= from;
  return {
    database,
    tables: reader.tables,
    used,
    literals: all.filter((word) => (word.kind === 'string' || word.kind === 'comment') && isUsed(word)),
  };
}

/** In batch mode MySQL's client escapes line breaks, and Workbench copies a row as quoted strings. Every offset is kept. */
function unescaped(paste: string): string {
  const bare = paste.replace(
    /(?<=^'[^\n']{0,80}', )'(CREATE .*)'$/gm,
    (_, own: string) => ` ${own.replaceAll("\\'", " '")} `,
  );
  return bare.includes('(\\n') ? bare.replaceAll('\\n', '  ') : bare;
}

/** An ALTER TABLE that starts so can change a column's name or type, or take an index away. */
const UNFOLLOWED = /^(?:CHANGE|RENAME|CONVERT|DROP (?!PRIMARY|FOREIGN|CHECK|PARTITION)|ALTER .*\bTYPE\b)/;
const INDEX_WORDS =
  /^(?:CONSTRAINT|PRIMARY|UNIQUE|KEY|INDEX|FOREIGN|CHECK|FULLTEXT|SPATIAL|VECTOR|EXCLUDE|LIKE|PERIOD)$/;
const TYPE_WORDS = /^(?:UNSIGNED|SIGNED|ZEROFILL|VARYING|PRECISION|WITH|WITHOUT|TIME|ZONE|\.|\[|\])$/;

class DefinitionReader {
  readonly tables: DefinedTable[] = [];
  private readonly text: string;
  private readonly isPostgres: boolean;
  private readonly byName = new Map<string, DefinedTable>();
  private schema: string | undefined;

  constructor(text: string, isPostgres: boolean) {
    this.text = text;
    this.isPostgres = isPostgres;
  }

  /** Returns what it has read of the statement, if anything. */
  read(words: readonly Word[]): Span | undefined {
    const lead = words.slice(0, 5).map(({ tag }) => tag);
    const span = { from: words[0]!.from, to: words.at(-1)!.to };
    if (lead[0] === 'USE') return words.length === 2 ? ((this.schema = words[1]!.text), span) : undefined;
    if (lead[0] === 'ALTER') return this.alter(words.slice(2)) ? span : undefined;
    if (lead.slice(1, 3).includes('INDEX')) return this.createIndex(words) ? span : undefined;
    const at = lead.indexOf('TABLE');
    return at > 0 && !lead.slice(1, at).some((tag) => !/^(?:OR|REPLACE|TEMP(?:ORARY)?|UNLOGGED)$/.test(tag))
      ? this.create(words, at + 1)
      : undefined;
  }

  private nameOf({ kind, text }: Word): string {
    return this.isPostgres && kind === 'word' ? text.toLowerCase() : text;
  }

  /** The name that starts some words, and the words after it. */
  private pathIn(given: readonly Word[]): { name: string; rest: readonly Word[] } {
    const words = given.slice(given.findIndex(({ tag }) => !/^(?:IF|NOT|EXISTS|ONLY)$/.test(tag)));
    let end = 1;
    while (words[end]?.tag === '.') end += 2;
    const parts = words.slice(0, end).flatMap((word, at) => (at % 2 === 0 ? this.nameOf(word) : []));
    return {
      name: [...(parts.length === 1 && this.schema ? [this.schema] : []), ...parts].join('.'),
      rest: words.slice(end),
    };
  }

  private create(words: readonly Word[], nameAt: number): Span | undefined {
    const { name, rest } = this.pathIn(words.slice(nameAt));
    // A copy of another table or a partition has no columns of its own, and a client's heading says "Create Table" too.
    if (rest[0]?.tag !== '(' || rest[1]?.tag === 'LIKE') return undefined;
    const closing = closingOf(rest, 0);
    if (closing < 0)
      throw syntaxError(`The columns of ${quote(name)} have no closing bracket`, rest[0], 'The text may be cut off.');
    const options = outerWords(rest.slice(closing + 1, closing + 60));
    const end = rest.slice(closing).findLast(({ from }) => !this.text.slice(rest[closing]!.from, from).includes('\n'))!;
    const table: DefinedTable = { name, columns: [], indexes: [], from: words[0]!.from, to: end.to };
    for (const item of commaSeparated(rest.slice(1, closing))) this.add(table, item, this.collationIn(options));
    if (table.columns.length === 0) throw syntaxError(`${quote(name)} has no columns`, rest[0]);
    const unknown = primaryKeyOf(table)?.find((each) => !columnNamed(table, each));
    if (unknown !== undefined)
      throw syntaxError(
        `The primary key of ${quote(name)} names ${quote(unknown)}, which is not one of its columns`,
        rest.find((word) => this.nameOf(word) === unknown),
        'A comma may be missing before that column.',
      );
    this.tables.push(table);
    this.byName.set(name, table);
    return table;
  }

  private alter(words: readonly Word[]): boolean {
    const { name, rest } = this.pathIn(words);
    const table = this.byName.get(name);
    return table !== undefined && commaSeparated(rest).filter((item) => this.change(table, item)).length > 0;
  }

  /** Returns whether the change matters. */
  private change(table: DefinedTable, item: readonly Word[]): boolean {
    const tags = item.map(({ tag }) => tag).join(' ');
    const subject = item.slice(item[1]?.tag === 'COLUMN' ? 2 : 1);
    if (UNFOLLOWED.test(tags))
      throw syntaxError(
        `Keyspan does not follow this change to ${quote(table.name)}`,
        item[0],
        'Paste the table’s definition as it is now.',
      );
    if (tags.startsWith('DROP PRIMARY')) removeFrom(table.indexes, ({ kind }) => kind === 'primary');
    else if (tags.startsWith('MODIFY ')) {
      const old = columnNamed(table, subject[0]!.text);
      removeFrom(table.columns, (column) => column === old);
      this.addColumn(table, subject, old?.collation);
    } else if (tags.startsWith('ADD ')) this.add(table, subject, undefined);
    else return false;
    return true;
  }

  private createIndex(words: readonly Word[]): boolean {
    const { name, rest } = this.pathIn(words.slice(words.findIndex(({ tag }) => tag === 'ON') + 1));
    const table = this.byName.get(name);
    const tags = outerWords(rest).map(({ tag }) => tag);
    const isOrdered =
      !tags.includes('WHERE') && (!tags.includes('USING') || tags.includes('BTREE')) && words[1]!.tag !== 'FULLTEXT';
    if (table && isOrdered) this.addIndex(table, rest, words[1]!.tag === 'UNIQUE' ? 'unique' : 'plain');
    return table !== undefined;
  }

  private add(table: DefinedTable, item: readonly Word[], collation: string | undefined): void {
    const tags = outerWords(item).map(({ tag }) => tag);
    // In Postgres, “key” and “index” can name a column.
    const isIndex =
      INDEX_WORDS.test(tags[0] ?? '') &&
      !(/^(?:KEY|INDEX|PERIOD|VECTOR)$/.test(tags[0]!) && (this.isPostgres || !item.some(({ tag }) => tag === '(')));
    if (!isIndex) return this.addColumn(table, item, collation);
    const kind = tags[0] === 'CONSTRAINT' ? tags.slice(1, 3).find((tag) => INDEX_WORDS.test(tag)) : tags[0];
    if (kind === 'PRIMARY' || kind === 'UNIQUE') this.addIndex(table, item, kind === 'PRIMARY' ? 'primary' : 'unique');
    // MySQL gives a foreign key an index.
    else if (kind === 'KEY' || kind === 'INDEX' || (kind === 'FOREIGN' && !this.isPostgres))
      this.addIndex(table, item, 'plain');
  }

  private addIndex(table: DefinedTable, words: readonly Word[], kind: DefinedIndex['kind']): void {
    const opening = words.findIndex(({ tag }) => tag === '(');
    const items = opening < 0 ? [] : commaSeparated(words.slice(opening + 1, closingOf(words, opening)));
    // An expression, or the start of a column, gives no order of the column itself.
    const isWhole = ([first, second]: readonly Word[]): boolean =>
      first!.tag !== '(' && (kind === 'primary' || second?.tag !== '(');
    const columns = items.map((item) => (isWhole(item) ? this.nameOf(item[0]!) : ''));
    if (columns[0]) table.indexes.push({ columns, kind });
  }

  private addColumn(table: DefinedTable, [first, ...rest]: readonly Word[], ofTable: string | undefined): void {
    if (!first || first.kind === 'sign' || rest[0]?.kind === 'sign' || !rest[0])
      throw syntaxError(
        'Expected a column’s name and its type',
        first ?? table,
        `This is in the columns of ${quote(table.name)}.`,
      );
    let end = 1;
    for (; rest[end]?.tag === '(' || TYPE_WORDS.test(rest[end]?.tag ?? '') || rest[end - 1]?.tag === '.'; end++)
      if (rest[end]?.tag === '(') end = Math.max(end, closingOf(rest, end));
    const name = this.nameOf(first);
    const type = this.text
      .slice(rest[0].from, rest[Math.min(end, rest.length) - 1]!.to)
      .split(/\(\s*'/, 1)[0]!
      .trimEnd();
    const key = rest.find(
      (word, at) =>
        word.tag === 'KEY' &&
        (rest[at + 1]?.tag === '(' || rest[at + 2]?.tag === '(') &&
        !/^(?:CHECK|DEFAULT|AS)$/.test(rest[at + 1]!.tag),
    );
    if (key) throw syntaxError('Expected a comma before this key', key, `It follows the column ${quote(name)}.`);
    const traits = outerWords(rest.slice(end));
    const tags = ` ${traits.map(({ tag }) => tag).join(' ')} `;
    const isSerial = /serial/i.test(type) || / (?:AUTO_INCREMENT|IDENTITY|NEXTVAL) /.test(tags);
    const isPrimary = tags.includes(' PRIMARY KEY ');
    const isNotNull = isPrimary || isSerial || tags.includes(' NOT NULL ');
    table.columns.push({
      name,
      type,
      collation: this.collationIn(traits) ?? ofTable,
      isNotNull,
      isSerial,
      from: first.from,
      to: rest.at(-1)!.to,
    });
    if (isPrimary || tags.includes(' UNIQUE '))
      table.indexes.push({ columns: [name], kind: isPrimary ? 'primary' : 'unique' });
  }

  /** A character set alone brings its default collation, whatever the table's is. */
  private collationIn(words: readonly Word[]): string | undefined {
    const at = words.findIndex(({ tag }) => tag === 'COLLATE');
    const named = words.slice(at + 1).filter(({ tag }) => tag !== '=');
    if (at >= 0) return (named[1]?.tag === '.' ? named[2] : named[0])?.text.replaceAll("'", '');
    return words.some(({ tag }) => tag === 'SET' || tag === 'CHARSET') ? DEFAULT_COLLATION : undefined;
  }
}

const DEFAULT_COLLATION = '';

function removeFrom<Item>(items: Item[], isMeant: (item: Item) => boolean): void {
  const at = items.findIndex(isMeant);
  if (at >= 0) items.splice(at, 1);
}

export function columnNamed({ columns }: DefinedTable, name: string): DefinedColumn | undefined {
  return (
    columns.find((each) => each.name === name) ?? columns.find((each) => each.name.toLowerCase() === name.toLowerCase())
  );
}

export function primaryKeyOf({ indexes }: DefinedTable): readonly string[] | undefined {
  return indexes.find(({ kind }) => kind === 'primary')?.columns;
}

/** Those that start with a column. */
export function indexesOn({ indexes }: DefinedTable, { name }: DefinedColumn): DefinedIndex[] {
  return indexes.filter(({ columns }) => columns[0]!.toLowerCase() === name.toLowerCase());
}

export function isUniqueIn(table: DefinedTable, column: DefinedColumn): boolean {
  return indexesOn(table, column).some(({ kind, columns }) => kind !== 'plain' && columns.length === 1);
}
