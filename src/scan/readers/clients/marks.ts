import { MIB } from '../../../core/base/limits.ts';
import { detached } from '../../../core/base/lines.ts';
import { FIT, type Fit } from '../../../text/detection.ts';

/* Telling code by its clients' calls, before any grammar is loaded. */

/** Strings, comments of any of the languages or of SQL, and the lines of a stack trace. */
const NOT_CODE =
  /"""[^]*?(?:"""|$(?![^]))|'''[^]*?'''|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`[^`]*`|\/\*[^]*?\*\/|(?:\/\/|(?<=^|\s)(?:#|-- )).*|^[ \t]*at [\w.$<>/]+\(.*/gm;

/** Each string becomes `""`, and each comment goes. */
function withoutStrings(text: string): string {
  return text.replace(NOT_CODE, (found) => (/^["'`]/.test(found) ? '""' : ''));
}

export interface Marks {
  /** Calls that only a client's code has, outside strings. */
  readonly calls: RegExp;
  /** Calls that other code has too. */
  readonly hints: RegExp;
  /** What only a file in this language has. With a store's name anywhere in the text, it is enough. */
  readonly file: RegExp;
  /** What is enough in the same way for a few lines. It is looked for in strings too. */
  readonly fragment?: RegExp;
}

export const JAVA_MARKS: Marks = {
  calls:
    /\bnew (?:[\w.]+\.)?(?:Scan|Get)\s*\(|\b(?:Scan|Get)::new\b|\.\s*(?:(?:with|set)(?:Start|Stop)Row|setRowPrefixFilter|setStartStopRowForPrefixScan|getScanner|readRows?(?:Async)?|executeSql|sqlQuery|rowRange|forConnector)\s*\(|\bQuery\s*\.\s*create\s*\(|BigtableSource\s*\.\s*(?:<[^;\n]{0,200}>\s*)?builder|\b(?:ByteStringRange|ByteKeyRange|BigtableIO|CloudBigtableScanConfiguration)\s*\.\s*\w+\s*[(.]|\bSCAN_ROW_ST(?:ART|OP)\b/,
  hints:
    /(?:\.\s*|^[ \t]*)(?:prefix|rowRange|rowKey)\s*\(|(?:^|[^.\w]|\w\.|\)\s*\.)range\s*\(\s*(?:"|null\b|ByteString)|\bunbounded\(\)/m,
  file: /^[ \t]*(?:package|import)(?: static)? [\w.*]+;|^[ \t]*public (?:\w+ )*class \w+/m,
  fragment: /\b(?:String|var)\s+\w+\s*=\s*(?:String\.format\(\s*)?"+\s*CREATE\s|\.set\(\s*"hbase\.mapreduce\.scan/i,
};

export const PYTHON_MARKS: Marks = {
  calls:
    /\.\s*(?:read_rows?(?:_stream|_sharded)?|yield_rows|row_exists|add_row_(?:key|range\w*)|execute_sql|sql_query|for_connector)\s*\(|\b(?:RowSet\(\s*\)|ReadRowsQuery\()|[(,]\s*(?:row_(?:prefix|start|stop)|start_key|end_key)\s*=|\.(?:rows?|scan)\(\s*(?:\[\s*)?b""|\bhappybase\b/,
  hints: /\.(?:rows?|cells|scan)\(|\bRowRange\(/,
  file: /^[ \t]*(?:from [\w.]+ import |(?:async )?def \w+\([^)\n]{0,2000}\).*:[ \t]*$)/m,
  fragment: /^[ \t]*\w+ = [fr]?(?:"{3}|'{3}|\(\s*f?"|")\\?\s*CREATE\s/im,
};

export const GO_MARKS: Marks = {
  calls: /\bbigtable\.(?:\w*Range\(|Row(?:Range)?List[{(]|SingleRow\()|\.ReadRows?\(\s*[a-z][\w.()]*\s*,/,
  hints: /\.ReadRows?\(/,
  file: /^package \w+$(?=[^]*^(?:func|import)\b)/m,
};

export const JAVASCRIPT_MARKS: Marks = {
  calls:
    /\.\s*getRows\s*\(\s*[{\w]|(?:[tT]able\w*|tbl|\))\s*\.\s*(?:getRows|createReadStream)\s*\(|\.\s*createReadStream\s*\(\s*\{|\.row\(.*\)\s*\.\s*(?:get|exists)\(/,
  hints: /\.\s*(?:getRows|createReadStream|row)\s*\(/,
  file: /\brequire\(""\)|^[ \t]*import\s[^;]{0,2000}?\bfrom ""/m,
};

const ALL_MARKS = [JAVA_MARKS, PYTHON_MARKS, GO_MARKS, JAVASCRIPT_MARKS];
const LONGEST_LOOK = 4 * MIB;
const STORES = /bigtable|hbase/i;
/** Each language asks about the same text in turn, so its strings are taken out only once. */
let last: { readonly head: string; readonly code: string; readonly files: readonly Marks[] } | undefined;

export function fitOfCode(text: string, marks: Marks): Fit {
  const head = text.slice(0, LONGEST_LOOK);
  // Code has a bracket after a name or an assignment, and a list of keys seldom has.
  const hasMark = ['(', '{', '='].some((mark) => head.includes(mark));
  if (!hasMark || !/\w\s?[({]|[\w\]]\s=\s/.test(head)) return FIT.none;
  if (last?.head !== head) {
    const bare = withoutStrings(head);
    last = { head: detached(head), code: bare, files: ALL_MARKS.filter(({ file }) => file.test(bare)) };
  }
  const { code, files } = last;
  const isOwnFile = files.includes(marks);
  if (files.length > 0 && !isOwnFile) return FIT.none;
  // A sentence may name a call too.
  const isProse = !/[;={]|^[ \t]*[\w.]*[.(]|\):$/m.test(code);
  if (marks.calls.test(code)) {
    if (isOwnFile) return FIT.certain;
    return isProse ? FIT.mentioned : FIT.strong;
  }
  if ((isOwnFile || marks.fragment?.test(head)) && STORES.test(head)) return FIT.strong;
  if (!marks.hints.test(code)) return FIT.none;
  return marks === JAVA_MARKS && /(?:^[ \t]*|[\w)])\.\s*(?:prefix|rowKey)\s*\((?:"|ByteString)/m.test(code)
    ? FIT.marked
    : FIT.mentioned;
}
