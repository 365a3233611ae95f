import { InputError, refusal, syntaxError, type Diagnostic, type Edit, type Span } from '../../../core/base/finding.ts';
import { list, quote } from '../../../core/base/words.ts';
import { type Key, sliceKey, textOf } from '../../../core/keys/key.ts';
import { intersectCoalesced } from '../../../core/ranges/intersect.ts';
import { isPrefix, isSameRange, sameEnd, sameStart, spanning, type RowRange } from '../../../core/ranges/range.ts';
import { Scanner } from '../../../text/scanner.ts';
import { rowFilter, type RowFilter } from '../../model/filters.ts';
import {
  CANNOT_TELL,
  type JavaFlags,
  type KeyCondition,
  leavesOf,
  matching,
  ON_CELLS,
  writtenAt,
} from '../../model/key-conditions.ts';
import {
  allOf,
  anyOf,
  type Comparison,
  comparisonFilter,
  inclusiveStopFilter,
  type KeyFilter,
  NO_FILTER,
  prefixFilter,
  regexComparison,
  residualFilter,
  type ScannedRows,
  whileMatching,
} from '../../model/key-filters.ts';
import type { SourcedRange } from '../../model/ranges.ts';

/* HBase's filters by their names, and its filter language. */

const CUT_BY_FILTER = 'A filter decides this range together with the rows. Change the filter in the text.';
/** All that the filter language knows, each with `Filter` after it. */
export const LANGUAGE_FILTERS =
  `KeyOnly FirstKeyOnly Prefix ColumnPrefix MultipleColumnPrefix ColumnCountGet Page ColumnPagination InclusiveStop
Timestamps Row Family Qualifier Value ColumnRange SingleColumnValue SingleColumnValueExclude DependentColumn ColumnValue`
    .split(/\s+/)
    .map((name) => `${name}Filter`);
/** These change what a row holds, but return every row. */
const KEEPS_ROWS = /^(?:First)?KeyOnlyFilter$/;
const ON_KEY = /^(?:Prefix|InclusiveStop|Row|FuzzyRow|RandomRow)Filter$/;

export function namedFilter(name: string, key: Key | undefined, rows: ScannedRows): KeyFilter {
  if (name === 'PrefixFilter' && key !== undefined) return prefixFilter(key);
  if (name === 'InclusiveStopFilter' && key !== undefined) return inclusiveStopFilter(key, rows);
  if (name === 'PageFilter') return { ...NO_FILTER, stopsEarly: true };
  return KEEPS_ROWS.test(name) ? NO_FILTER : residualFilter(ON_KEY.test(name) ? CANNOT_TELL : ON_CELLS);
}

/** A RowFilter with a substring or a regex. `source` is null when it is not known. */
export function patternFilter(
  comparison: string,
  syntax: 'substring' | 'java',
  source: string | null,
  flags?: JavaFlags,
): KeyFilter {
  const isNegated = comparison === '!=';
  if (source === null || (!isNegated && comparison !== '=')) return residualFilter(CANNOT_TELL);
  return residualFilter(
    syntax === 'java' ? regexComparison(source, isNegated, flags) : matching({ syntax, source }, isNegated),
  );
}

/** What is left to check of a key that the filter's ranges hold. */
export function residueOf(keys: KeyFilter | null, span: Span): KeyCondition | undefined {
  const residue = keys ? keys.residue : CANNOT_TELL;
  const isOnKey = leavesOf(residue).some(({ leaf }) => leaf.kind === 'pattern' || leaf.kind === 'unknown');
  return isOnKey ? writtenAt(span, residue!) : undefined;
}

/** The filter, if it drops rows by more than their key's range. `keys` is null for one that Keyspan cannot evaluate. */
export function rowFiltersOf(keys: KeyFilter | null, span: Span, hasLimit: boolean): RowFilter[] {
  if (keys && !keys.residue) return [];
  // A FuzzyRowFilter seeks past the rows that it drops.
  const seeks = leavesOf(keys?.residue).some(({ leaf }) => leaf.kind === 'pattern' && leaf.pattern.syntax === 'fuzzy');
  return [rowFilter(span, keys !== null && !keys.stopsEarly && !hasLimit && !seeks)];
}

/** `source` has a byte in each character. SKIP and WHILE bind most tightly, then AND, then OR. */
export function parseFilter(source: Key, rows: ScannedRows): KeyFilter {
  const scanner = new Scanner(source, /\s+/y);
  const refused = (title: string, detail: string): InputError => refusal(title, { from: 0, to: 0 }, detail);
  const joined = <Part>(word: RegExp, part: () => Part): Part[] => {
    const parts = [part()];
    while (scanner.match(word)) parts.push(part());
    return parts;
  };
  const any = (isInBrackets: boolean): KeyFilter => {
    const terms = joined(/OR\b/y, () => joined(/AND\b/y, one));
    if (isInBrackets && terms.length > 1 && terms.at(-1)!.length > 1)
      throw refused(
        'HBase fails on OR and then AND inside one pair of brackets',
        'Put the AND in brackets of its own.',
      );
    return anyOf(terms.map(allOf));
  };
  const one = (): KeyFilter => {
    const wrapper = scanner.match(/(?:SKIP|WHILE)\b/y);
    if (wrapper) return wrapper === 'WHILE' ? whileMatching(scanner.nested(one), rows) : scanner.nested(one);
    if (scanner.accept('(')) {
      const inner = scanner.nested(() => any(true));
      scanner.expect(')');
      return inner;
    }
    const name = scanner.match(/\w+/y);
    if (!name) throw scanner.expected('the name of a filter');
    if (!LANGUAGE_FILTERS.includes(name)) {
      const meant = LANGUAGE_FILTERS.find((each) => each.toLowerCase() === name.toLowerCase());
      throw refused(
        `HBase's filter language has no ${quote(name)}`,
        meant ? `Its names are case-sensitive: write ${quote(meant)}.` : `It has ${list(LANGUAGE_FILTERS, 19)}.`,
      );
    }
    scanner.expect('(');
    const written = scanner.match(/(?:'[^']*'|[^')])+/y) ?? '';
    scanner.expect(')');
    const [, comparison, literal] = /^(?:([<>!]?=|[<>])\s*,\s*)?'((?:[^']|'')*)'\s*$/.exec(written) ?? [];
    const key = literal?.replaceAll("''", "'") as Key | undefined;
    if ((key === undefined || comparison) && /^(?:Prefix|InclusiveStop)Filter$/.test(name))
      throw syntaxError(`Expected one key in single quotes in ${name}`);
    const comparator = name === 'RowFilter' && comparison ? /^binary(prefix)?:/i.exec(key!) : null;
    if (comparator)
      return comparisonFilter(
        comparison as Comparison,
        sliceKey(key!, comparator[0].length),
        comparator[1] !== undefined,
      );
    const [head, syntax] =
      (name === 'RowFilter' && comparison && /^(substring|regexstring(?:nocase)?):/i.exec(key!)) || [];
    if (!head) return namedFilter(name, key, rows);
    if (comparison !== '=' && comparison !== '!=')
      throw refused(
        `HBase takes ${quote(syntax!)} only with = and !=`,
        'For an order, use “binary” or “binaryprefix”.',
      );
    const flags = { isDotAll: true, ignoresCase: /nocase/i.test(head) };
    return patternFilter(
      comparison,
      /^s/i.test(head) ? 'substring' : 'java',
      textOf(sliceKey(key!, head.length)),
      flags,
    );
  };
  const filter = any(false);
  if (!scanner.atEnd()) throw scanner.expected('AND or OR, in capitals');
  return filter;
}

/** What a filter leaves of a scan's rows. No one bound in the text gives these ranges. */
export function cutByFilter(
  rows: RowRange,
  passed: readonly RowRange[],
  { from, to, otherArguments }: Span & Pick<SourcedRange, 'otherArguments'>,
): SourcedRange[] {
  return intersectCoalesced([rows], passed).map((range) => ({
    range,
    kind: isPrefix(range) ? 'prefix' : 'range',
    from,
    to,
    otherArguments,
    whyFixed: CUT_BY_FILTER,
  }));
}

/** Says so when a filter passes none of a scan's rows, or makes the server read many in vain. `editsFor` would give the scan other rows. */
export function filterMismatch(
  { range: rows, isReversed }: ScannedRows,
  { ranges, wastes }: KeyFilter,
  span: Span,
  editsFor: (rows: RowRange) => Edit[] | null,
): Diagnostic[] {
  const kept = intersectCoalesced([rows], ranges);
  if (kept.length === 0)
    return [
      {
        code: 'reads-nothing',
        title: 'The filter and the rows share no key',
        detail: 'This scan returns no rows.',
        span,
      },
    ];
  const hull = spanning(kept[0]!, kept.at(-1)!);
  const startsThere = isReversed ? sameEnd(hull, rows) : sameStart(hull, rows);
  if (!wastes || (wastes === 'all' ? isSameRange(hull, rows) : startsThere)) return [];
  const edits = editsFor(wastes === 'all' ? hull : spanning(hull, rows));
  const [title, detail, label] =
    wastes === 'all'
      ? [
          'The scan covers more keys than its filter wants',
          'A RowFilter neither seeks nor ends the scan, so the servers read and drop every other row.',
          'Scan only these keys',
        ]
      : [
          'The scan starts before the keys that its filter wants',
          'Servers without HBASE-28621 do not seek to a PrefixFilter. They read and drop every row on the way there.',
          'Start at the prefix',
        ];
  return [{ code: 'not-pushed', title, detail, span, fix: edits ? { label, edits, keepsKeys: true } : undefined }];
}
