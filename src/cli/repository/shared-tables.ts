import { applyEdits } from '../../core/base/edits.ts';
import { groupBy } from '../../core/base/search.ts';
import { list, quote } from '../../core/base/words.ts';
import { mayBeSameTable, type OutlinedStatement, outlineOf } from '../../flink/outline.ts';
import { blank } from '../../text/noise.ts';

/* The SQL files of one call share their tables: a query is read behind the declarations that it needs. */

export interface Script {
  readonly path: string;
  readonly text: string;
}

/** The declarations that another file lends: its text, with every other statement turned to spaces. */
export type Loan = Script;

export interface Borrowing {
  /** In the order in which they must be run. */
  readonly loans: readonly Loan[];
  /** Every declaration in another file that it may mean, borrowed or not. */
  readonly declarations: readonly Declaration[];
  /** Why the script cannot be read with one table. */
  readonly conflicts: readonly { readonly offset: number; readonly why: string }[];
}

interface Declaration {
  readonly script: Script;
  readonly statement: OutlinedStatement;
}

export class SharedTables {
  private readonly outlines = new Map<Script, OutlinedStatement[]>();
  private readonly byName: Map<string, Declaration[]>;

  private readonly spares: ReadonlySet<Script>;

  /** `spares` lend only a table that none of the `scripts` declares. */
  constructor(scripts: readonly Script[], spares: readonly Script[] = []) {
    this.spares = new Set(spares);
    for (const script of [...scripts, ...spares]) this.outlines.set(script, outlineOf(script.text));
    const all = [...this.outlines].flatMap(([script, own]) => own.map((statement) => ({ script, statement })));
    this.byName = groupBy(
      all.filter(({ statement }) => statement.path.length > 0),
      ({ statement }) => statement.path.at(-1)!,
    );
  }

  /** Whether it has no query, and so could only be there for other files. */
  onlyDeclares(script: Script): boolean {
    return this.outlines.get(script)!.every(({ kind }) => kind !== 'query');
  }

  borrowingOf(script: Script): Borrowing {
    const needed = new Set<Declaration>();
    const seen = new Set<Declaration>();
    const conflicts: Borrowing['conflicts'][number][] = [];
    const declarations: Declaration[] = [];
    let isForStore = false;
    const follow = ({ script: reader, statement }: Declaration, offset: number): void => {
      for (const path of statement.reads) {
        const all = this.declarationsOf(path);
        if (all.some((each) => each.script === script && each.statement.kind !== 'alter')) continue;
        const own = all.filter((each) => each.script === reader && reader !== script);
        const found = own.length > 0 ? own : all.filter((each) => each.script !== script);
        declarations.push(...found.filter((each) => this.mayBeOfStore(each)));
        const byFile = [...groupBy(found, (each) => each.script).values()];
        const versions = [...groupBy(byFile, (same) => same.map((each) => each.statement.words).join()).values()];
        if (versions.length > 1 && found.some((each) => this.mayBeOfStore(each))) {
          const files = list(versions.map(([first]) => first![0]!.script.path));
          conflicts.push({
            offset,
            why: `${quote(path.join('.'))} is declared differently in ${files}. Check them apart.`,
          });
        }
        for (const each of versions.length === 1 ? byFile[0]!.filter((one) => !seen.has(one)) : []) {
          seen.add(each);
          follow(each, offset);
          needed.add(each);
          isForStore ||= this.mayBeOfStore(each);
        }
      }
    };
    for (const statement of this.outlines.get(script)!) follow({ script, statement }, statement.from);
    const loans = [...groupBy(isForStore ? needed : [], (each) => each.script)].map(([lender, lent]) =>
      this.loanOf(lender, lent),
    );
    return { loans, declarations, conflicts };
  }

  private declarationsOf(path: readonly string[]): Declaration[] {
    const all = this.byName.get(path.at(-1)!)?.filter(({ statement }) => mayBeSameTable(statement.path, path)) ?? [];
    const own = all.filter(({ script }) => !this.spares.has(script));
    return own.length > 0 ? own : all;
  }

  /** Code is not read with other files' tables, so its queries on those can only be pointed at. */
  queriesInCode(code: string): Borrowing['conflicts'] {
    if (!/\b(?:executeSql|sqlQuery|addInsertSql|execute_sql|sql_query|add_insert_sql)\s*\(/.test(code)) return [];
    return [...code.matchAll(/\b(?:FROM|JOIN)\s+`?(\w+)/gi)].flatMap(({ 1: name, index }) => {
      const declared = this.declarationsOf([name!]).find((each) => this.mayBeOfStore(each));
      if (!declared || new RegExp(String.raw`\bTABLE\s+(?:IF NOT EXISTS\s+)?\x60?${name}\b`, 'i').test(code)) return [];
      return {
        offset: index,
        why: `It queries ${quote(name!)}, which ${declared.script.path} declares. SQL in code is only read with tables of the same file.`,
      };
    });
  }

  private mayBeOfStore({ statement }: Declaration, seen = new Set<OutlinedStatement>()): boolean {
    if (seen.has(statement)) return false;
    seen.add(statement);
    return (
      NAMES_A_CONNECTOR.test(statement.words) ||
      statement.reads.some((path) => this.declarationsOf(path).some((each) => this.mayBeOfStore(each, seen)))
    );
  }

  /** A file without queries lends its settings too, as one that a session starts with does. */
  private loanOf(lender: Script, lent: readonly Declaration[]): Loan {
    const isKept = (statement: OutlinedStatement): boolean =>
      lent.some((each) => each.statement === statement) || (statement.kind === 'setting' && this.onlyDeclares(lender));
    const edits = this.outlines
      .get(lender)!
      .flatMap((statement) =>
        isKept(statement)
          ? []
          : { from: statement.from, to: statement.to, insert: blank(lender.text.slice(statement.from, statement.to)) },
      );
    return { path: lender.path, text: `${applyEdits(lender.text, edits).replace(/^ +$/gm, '')}\n;\n` };
  }
}

/** A connector that is Bigtable's, HBase's or a placeholder, or an option of a row range. */
export const NAMES_A_CONNECTOR =
  /'connector[.\w]*'\s*=\s*(?:'[^']*(?:bigtable|hbase)|'?(?:\$ ?\{|\{ ?\{))|'scan\.row-/i;
