import { collapse, type Diagnostic, type RangeFix, type Span, type TextFix } from '../../../core/base/finding.ts';
import { list, quote } from '../../../core/base/words.ts';
import { formatKey } from '../../../core/keys/escaped.ts';
import { type Key, textOf } from '../../../core/keys/key.ts';
import { intersectCoalesced, isWithin, rangeHolding } from '../../../core/ranges/intersect.ts';
import { isEmpty, isWholeTable, type RowRange, WHOLE_TABLE } from '../../../core/ranges/range.ts';
import { evenSample } from '../../../layout/fit.ts';
import { failedNarrowingOf } from '../../model/filters.ts';
import { type KeyCondition, leavesOf, mapCondition } from '../../model/key-conditions.ts';
import type { ScanFacts } from '../facts.ts';
import type { Job } from '../job.ts';
import { judgeOf, rangesAround } from '../outcomes.ts';
import { partAtDot } from '../../patterns/line-feed.ts';
import { matcherOf } from '../../patterns/matchers.ts';
import { fixFor, type ScanCheck } from './shared.ts';

/* Findings about the filters that look at the key. */

export function refusedPatterns({ condition }: Job): Diagnostic[] {
  return leavesOf(condition).flatMap(({ leaf, span }): Diagnostic[] => {
    const matcher = leaf.kind === 'pattern' ? matcherOf(leaf.pattern) : undefined;
    return matcher?.kind === 'refused'
      ? [{ code: 'refused', title: 'Bigtable refuses this key pattern', detail: matcher.why, span }]
      : [];
  });
}

export const unevaluatedFilter: ScanCheck = ({ condition, read, scan }) => {
  // A query's upper bound speaks for all of its WHERE, and any other doubt for the text that it points at.
  const isSaid = (span: Span | undefined): boolean =>
    scan.diagnostics.some(({ code, span: own }) => {
      const isOfIt = scan.keyColumn !== undefined || !own || !span || (own.from <= span.to && span.from <= own.to);
      return isOfIt && (code === 'uncertain' || code === 'upper-bound');
    });
  const open = leavesOf(read.length > 0 ? condition : undefined).filter(
    ({ leaf }) => leaf.kind === 'unknown' || (leaf.kind === 'pattern' && matcherOf(leaf.pattern).kind === 'java-only'),
  );
  return collapse(
    open.filter(({ span }) => !isSaid(span)),
    ({ leaf, span }) => ({
      code: 'key-filter',
      title: 'Keyspan cannot tell which keys this filter drops',
      detail: `${leaf.kind === 'pattern' ? 'Its pattern needs Java’s regex engine, and may be invalid there too.' : 'The text does not say what it does with a key.'} The ranges are read as shown, and fewer rows may come back.`,
      span,
    }),
  );
};

/** The part of what is read that the filters could return. Undefined when that is all of it, or a WHERE has findings of its own. */
function wantedRows({ condition, read, where }: ScanFacts): readonly RowRange[] | undefined {
  const around = condition && !where ? rangesAround(condition) : undefined;
  return around && !isWithin(read, around) ? intersectCoalesced(read, around) : undefined;
}

function narrowingFix({ written }: ScanFacts, wanted: readonly RowRange[], span: Span): RangeFix {
  const label = 'Read only the keys that can match';
  if (!written) return { label, replacements: [{ ...span, before: WHOLE_TABLE, after: wanted }] };
  const wide = written.filter(({ range }) => !isEmpty(range) && !isWithin([range], wanted));
  return fixFor(label, wide, ({ range }) => intersectCoalesced([range], wanted));
}

export const wastedRows: ScanCheck = (facts) => {
  const { read, scan, rowFilters, condition, wording } = facts;
  const wanted = wantedRows(facts);
  const leaves = leavesOf(condition).filter((each) => each.span);
  const span = (leaves.find(({ leaf }) => leaf.kind === 'pattern') ?? leaves[0])?.span ?? rowFilters[0];
  if (wanted?.length === 0)
    return [
      {
        code: 'reads-nothing',
        title: 'The filter and the rows share no key',
        detail: 'This scan returns no rows.',
        span,
      },
    ];
  const where =
    wanted &&
    `It can only match in ${list(
      wanted.slice(0, 3).map((range) => quote(wording.range(range))),
      3,
      wanted.length,
    )}.`;
  const fix = wanted && span && narrowingFix(facts, wanted, span);
  const cause = scan.kind === 'ranges' && isWholeTable(read) && (scan.failedNarrowing ?? failedNarrowingOf(rowFilters));
  if (cause)
    return [
      {
        code: 'full-scan',
        title: 'The whole table is read',
        detail: [cause.why, where].filter(Boolean).join(' '),
        span: cause.span,
        fix,
      },
    ];
  if (!fix || scan.diagnostics.some(({ code }) => code === 'not-pushed')) return [];
  const detail = `${where} The servers read and drop every other row.`;
  return [{ code: 'not-pushed', title: 'The scan covers more keys than its filter wants', detail, span, fix }];
};

const MOST_TRIED = 2000;

export const regexNewline: ScanCheck = (facts) => {
  const { condition, read, source, layout, wording } = facts;
  const dotted = leavesOf(condition).flatMap(({ leaf, span }) =>
    leaf.kind === 'pattern' && leaf.pattern.syntax === 'bigtable' && leaf.pattern.source.includes('.')
      ? { pattern: leaf.pattern.source, span }
      : [],
  );
  if (dotted.length === 0 || read.length === 0) return [];
  const isFailing = (sources: readonly Key[]): ((key: Key) => boolean) => {
    const [judge, ifDotAll] = [judgeOf(condition), judgeOf(withDotAll(condition!, sources))];
    return (key) => judge(key).isReturned !== ifDotAll(key).isReturned;
  };
  const given = [facts.pins, facts.listed.keys, facts.samples.map(({ key }) => key)].flatMap((keys) =>
    evenSample(
      keys.filter((key) => key.includes('\n') && rangeHolding(read, key) >= 0),
      MOST_TRIED,
    ),
  );
  const witness = given.find(isFailing(dotted.map(({ pattern }) => pattern)));
  const partOf = ({ pattern }: { pattern: Key }): string | undefined =>
    layout && partAtDot(pattern, layout.layout)?.name;
  const culprit =
    witness === undefined
      ? dotted.find(partOf)
      : (dotted.find(({ pattern }) => isFailing([pattern])(witness)) ?? dotted[0]);
  if (!culprit) return [];
  const evidence =
    witness === undefined
      ? `The part ${quote(partOf(culprit)!)} is binary, so some keys have that byte there, and do not match only because of it.`
      : `The key ${quote(wording.key(witness))} does not match only because of it.`;
  return [
    {
      code: 'regex-newline',
      title: 'A dot in the key pattern does not match the byte 0a',
      detail: `${evidence} Start the pattern with “(?s)”, or write “\\C” for any byte.`,
      span: culprit.span,
      proof: witness && formatKey(witness),
      fix: culprit.span && dotAllFix(source, culprit.span, culprit.pattern),
    },
  ];
};

function withDotAll(condition: KeyCondition, sources: readonly Key[]): KeyCondition {
  return mapCondition(condition, (leaf) =>
    leaf.kind === 'pattern' && leaf.pattern.syntax === 'bigtable' && sources.includes(leaf.pattern.source)
      ? { ...leaf, pattern: { syntax: 'bigtable', source: `(?s)${leaf.pattern.source}` as Key } }
      : leaf,
  );
}

/** Only where the whole pattern stands in one pair of quotes, as it is or with its backslashes doubled. */
function dotAllFix(source: string, { from, to }: Span, pattern: Key): TextFix | undefined {
  const [written, text] = [source.slice(from, to), textOf(pattern) ?? ''];
  const forms = [text, text.replaceAll('\\', '\\\\')].flatMap((each) =>
    Array.from('\'"`', (mark) => mark + each + mark),
  );
  const at = from + 1 + Math.max(...forms.map((form) => written.indexOf(form)));
  return at > from
    ? { label: 'Start it with (?s)', edits: [{ from: at, to: at, insert: '(?s)' }], keepsKeys: true }
    : undefined;
}
