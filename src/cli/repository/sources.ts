import { readFileSync } from 'node:fs';
import { InputError, messageOf } from '../../core/base/finding.ts';
import { LIMITS } from '../../core/base/limits.ts';
import { normaliseText } from '../../core/base/lines.ts';
import { GO_MARKS, JAVA_MARKS, JAVASCRIPT_MARKS, type Marks, PYTHON_MARKS } from '../../scan/readers/clients/marks.ts';
import { unreadClientIn } from '../../scan/readers/clients/unread.ts';
import { flinkSql } from '../../scan/readers/flink/format.ts';
import { rangeList } from '../../scan/readers/range-list.ts';
import { FIT } from '../../text/detection.ts';
import { textOfFile } from '../../text/file-text.ts';
import { opensAsYaml } from '../../text/yaml-sql.ts';
import { readJobFile } from '../inputs.ts';
import type { FoundFile } from './folders.ts';
import { type Borrowing, SharedTables } from './shared-tables.ts';

/* The files of one call that may hold a scan, each as the text that is to be read. */

export interface SourceFile extends FoundFile {
  /** Empty when there is a problem. */
  readonly text: string;
  /** Why it could not be read. */
  readonly problem?: string;
}

export interface Source extends SourceFile, Borrowing {
  /** Whether it is SQL without a query. */
  readonly onlyDeclares: boolean;
}

export const NAMES_A_STORE = /bigtable|hbase|\bscan[._]row|\bcbt\s/i;
/** What the formats have that need name no store: shell commands, row sets, layouts and range lists. */
const OTHER_MARKS =
  /^[ \t]*(?:scan|get|count)[ \t(]+['"]|\brow_?(?:ranges|keys)"?\s*[:{]|keyspan: layout|\brow-(?:prefix|range)/im;
const SCAN_WORDS =
  /\b(?:Scan|Get) \w+[,;)]|\b(?:CREATE|create) (?:TEMPORARY |temporary )?(?:TABLE|table)\b|scan\.row|BigtableSource/;
const CODE_MARKS: readonly (readonly [extension: RegExp, marks: Marks])[] = [
  [/\.java$/, JAVA_MARKS],
  [/\.py$/, PYTHON_MARKS],
  [/\.go$/, GO_MARKS],
  [/\.[cm]?[jt]sx?$/, JAVASCRIPT_MARKS],
];
/** Code in a language that is not read. */
export const OTHER_CODE = /\.(?:scala|kts?|groovy|clj|cs|c|cc|cpp|h|hpp|rs|php|swift)$/;

export function isCode(path: string): boolean {
  return CODE_MARKS.some(([extension]) => extension.test(path));
}

const TEST_PATH =
  /(?:^|[\\/])(?:(?:[\w-]+[-_])?tests?|__tests__|testdata|it)[\\/]|(?:[a-z\d](?:Tests?|IT)\.java|_test\.(?:go|py)|\.(?:test|spec)\.\w+)$|(?:^|[\\/])test_\w+\.py$/;

/** Tests build wrong scans on purpose. `path` is from the folder that the user has named. */
export function isTestCode(path: string): boolean {
  return (isCode(path) || OTHER_CODE.test(path)) && TEST_PATH.test(path);
}

/** Undefined for a file that is no text. */
export async function sourceFileOf(file: FoundFile, bytes: Uint8Array): Promise<SourceFile | undefined> {
  if (bytes.length > LIMITS.textBytes) return undefined;
  let text = '';
  for await (const piece of textOfFile([bytes])) text += piece;
  return text.includes('\0') ? undefined : { ...file, text: normaliseText(text) };
}

/** One that the user has named may be anything that `explain` takes, such as a gzipped log. */
export async function readSourceFile(file: FoundFile): Promise<SourceFile | undefined> {
  try {
    return file.isNamed
      ? { ...file, text: await readJobFile(file.path) }
      : await sourceFileOf(file, readFileSync(file.path));
  } catch (error) {
    if (error instanceof InputError && error.diagnostic.code !== 'too-large') return undefined;
    return {
      ...file,
      text: '',
      problem:
        (error as NodeJS.ErrnoException).code === 'EACCES' ? 'Permission to read it is denied.' : messageOf(error),
    };
  }
}

export function isSql({ path, text, isNamed }: SourceFile): boolean {
  return (
    /\.(?:sql|fql|ddl)(?:\.\w+)?$/i.test(path) ||
    (isNamed && !isCode(path) && !opensAsYaml(text) && flinkSql.fit(text) === FIT.strong)
  );
}

/** A quick look, so that most of a repository need not be parsed. */
export function isWorthKeeping(file: SourceFile): boolean {
  const { path, text, isNamed, problem } = file;
  if (isNamed || problem || isSql(file)) return true;
  const [, marks] = CODE_MARKS.find(([extension]) => extension.test(path)) ?? [];
  const mayRead = ({ hints, fragment }: Marks): boolean =>
    hints.test(text) || fragment?.test(text) === true || SCAN_WORDS.test(text) || unreadClientIn(text) !== undefined;
  if (marks) return marks.calls.test(text) || (NAMES_A_STORE.test(text) && mayRead(marks));
  if (NAMES_A_STORE.test(text)) return true;
  return (
    !OTHER_CODE.test(path) &&
    (OTHER_MARKS.test(text) || (/\.(?:txt|ranges)$/.test(path) && rangeList.fit(text) === FIT.certain))
  );
}

export function withSharedTables(files: readonly SourceFile[]): Source[] {
  const scripts = new Set(files.filter(isSql));
  const tables = new SharedTables([...scripts]);
  return files.map((file) =>
    scripts.has(file)
      ? { ...file, ...tables.borrowingOf(file), onlyDeclares: tables.onlyDeclares(file) }
      : { ...file, loans: [], declarations: [], conflicts: [], onlyDeclares: false },
  );
}

export function wholeText({ loans, text }: Source): string {
  return loans.map((loan) => loan.text).join('') + text;
}

/** Where a line of the whole text stands. */
export function placeOfLine({ path, loans }: Source, line: number): { file: string; line: number } {
  let left = line;
  for (const loan of loans) {
    const lines = loan.text.split('\n').length - 1;
    if (left <= lines) return { file: loan.path, line: left };
    left -= lines;
  }
  return { file: path, line: left };
}
