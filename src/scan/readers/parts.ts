import { attempt, type Diagnostic, type Edit, InputError, type Span, syntaxError } from '../../core/base/finding.ts';
import { checkCount } from '../../core/base/limits.ts';
import { linesOf, trimLine, type Line } from '../../core/base/lines.ts';
import { groupBy } from '../../core/base/search.ts';
import { count, list, number, quote } from '../../core/base/words.ts';
import { coalesce } from '../../core/ranges/coalesce.ts';
import { type RowRange } from '../../core/ranges/range.ts';
import { layoutComments } from '../../layout/comments.ts';
import { formatPartValue } from '../../layout/encodings/encoding.ts';
import type { Layout } from '../../layout/layout.ts';
import {
  clausesOf,
  firstLines,
  opensAsQuery,
  opensWithQuery,
  type QueryClause,
  RANGE_ENTRY,
  writeQueryValue,
} from '../../layout/query/clauses.ts';
import { conditionsOf, valuesOf, type Conditions } from '../../layout/query/conditions.ts';
import { matches, rangesOf, type QueryRanges } from '../../layout/query/ranges.ts';
import { readLayout, usableLayout } from '../../layout/read-layout.ts';
import { MOST_TOLD, toldLines } from '../../layout/tell/lines.ts';
import { FIT } from '../../text/detection.ts';
import { addingLine, deleting } from '../../text/list-edits.ts';
import {
  candidatesOf,
  combined,
  type EditCandidate,
  type Editor,
  type RangeChange,
  replacing,
} from '../model/editor.ts';
import { rowFilter } from '../model/filters.ts';
import type { ScanFormat } from '../model/format.ts';
import { conditionOfReads, type KeyCondition, passingAll, writtenAt } from '../model/key-conditions.ts';
import { shapeOf, type SourcedRange } from '../model/ranges.ts';
import { single, type ScanList } from '../model/reading.ts';
import { rangeEntry, rangeList, writeEntries } from './range-list.ts';
import { readTemplate } from './templates/read-template.ts';

/* Queries by the parts of a key, one on each line. A line may also be one of a range list. */

interface QueryLine extends Span, QueryRanges {
  readonly clauses: readonly QueryClause[];
  readonly conditions: Conditions;
}

const LIKE_A_QUERY = /^[\w ]{1,60}?(?:!?=|[<>]| between | in ?\(| starts with | like ['"])/i;

export const partsFormat: ScanFormat = {
  name: 'parts',
  label: 'Query by parts',
  syntaxOf: () => 'keys',
  fit: (text) => (isByParts(text, usableLayout(layoutComments(text)[0]?.text)) ? FIT.certain : FIT.none),
  read: (text, given, _paste, layout) =>
    readTemplate(text, 'keys', (filled) => read(filled, layout ?? layoutIn(text)), given),
  passagesIn: rangeList.passagesIn,
  limits: 'A query by parts cannot hold this range together with the conditions that are checked afterwards.',
  exportAs: {
    label: 'Query by parts',
    extension: 'txt',
    write(ranges, { layout: text }) {
      const layout = usableLayout(text);
      if (!layout) throw new Error('It needs a key layout. Type one at the top, or keep the guess.');
      if (ranges.length > MOST_TOLD) throw new Error(`At most ${number(MOST_TOLD)} ranges can be shown by parts.`);
      return [
        ...(layout.isSchema ? [] : [`# keyspan: layout ${layout.text}`]),
        ...toldLines(layout, coalesce(ranges)),
      ].join('\n');
    },
  },
};

export function isByParts(text: string, layout: Layout | undefined): boolean {
  return (
    layout !== undefined &&
    opensWithQuery(
      text,
      layout.parts.map(({ name }) => name),
    )
  );
}

/** It has an operator after any name, or starts with a part's name and goes on. */
export function looksLikeQuery(text: string, layout?: Layout): boolean {
  const line = firstLines(text)[0]?.toLowerCase() ?? '';
  return LIKE_A_QUERY.test(line) || (layout?.parts ?? []).some(({ name }) => line.startsWith(`${name.toLowerCase()} `));
}

function layoutIn(text: string): Layout {
  const [comment, ...later] = layoutComments(text);
  const other = later.find((each) => each.text !== comment!.text);
  if (other)
    throw syntaxError(
      'The queries of one text share one layout',
      other,
      'They are one scan of one table. Put those under this layout in a file of their own.',
    );
  const errors: Diagnostic[] = [];
  const layout = comment && attempt(errors, () => readLayout(comment.text));
  if (layout) return layout;
  const how = 'Type one under Key layout or keep the guess, pass --layout, or put “# keyspan: layout …” above it.';
  throw errors[0]
    ? syntaxError(errors[0].title, comment, errors[0].detail)
    : syntaxError('A query by parts needs a key layout', undefined, how);
}

function read(text: string, layout: Layout): ScanList {
  const names = layout.parts.map(({ name }) => name);
  const queries: QueryLine[] = [];
  const configured: SourcedRange[] = [];
  let last: Line | undefined;
  for (const line of Array.from(linesOf(text), trimLine).filter(
    (each) => each.text !== '' && !each.text.startsWith('#'),
  )) {
    last = line;
    if (RANGE_ENTRY.test(line.text) && !opensAsQuery(line.text, names)) configured.push(rangeEntry(text, line));
    else {
      const query = queryAt(text, line, layout);
      queries.push(query);
      const own =
        layout.parts.every(({ salt }, at) => !salt || !query.conditions[at]) && ({ hasOwnBuckets: true } as const);
      for (const range of query.ranges)
        configured.push({ range, kind: 'range', from: line.from, to: line.to, isByParts: true, ...own });
    }
    checkCount(configured.length, 'ranges', line);
  }
  if (!last) throw syntaxError('Expected a query', undefined, `Write one like “${names.at(-1)} = …”.`);
  const filtering = queries.filter(({ filtered, ranges }) => filtered.length > 0 && ranges.length > 0);
  const reads = [
    { ranges: configured.flatMap(({ range, isByParts: isOfQuery }) => (isOfQuery ? [] : range)), condition: undefined },
    ...queries.map((query) => ({
      ranges: query.ranges,
      condition: filtering.includes(query) ? conditionOf(query, layout) : undefined,
    })),
  ];
  return single({
    kind: 'ranges',
    configured,
    rowFilters: filtering.map((query) => rowFilter(query)),
    condition: conditionOfReads(reads.filter(({ ranges }) => ranges.length > 0)),
    diagnostics: [
      ...queries.flatMap(nothingAsked),
      ...filtering.slice(0, 20).map((query) => filterNote(query, layout)),
    ],
    edit: editorOf(text, layout, queries, last),
  });
}

function queryAt(text: string, { from, to }: Line, layout: Layout): QueryLine {
  const clauses = clausesOf(
    text,
    layout.parts.map(({ name }) => name),
    { from, to },
  );
  const conditions = conditionsOf(clauses, layout);
  const errors: Diagnostic[] = [];
  const found = attempt(errors, () => rangesOf(conditions, layout));
  if (!found) throw new InputError({ ...errors[0]!, span: { from, to } });
  return { ...found, clauses, conditions, from, to };
}

function conditionOf({ clauses }: QueryLine, layout: Layout): KeyCondition {
  return passingAll(
    clauses.map((clause) => {
      const facts = conditionsOf([clause], layout);
      return writtenAt(clause, { kind: 'test', facts, holds: (key) => matches(facts, layout, key) ?? null });
    }),
  );
}

function nothingAsked({ ranges, from, to }: QueryLine): Diagnostic[] {
  const detail = 'Its conditions contradict each other, or ask for a value that the part cannot hold.';
  return ranges.length > 0
    ? []
    : [{ code: 'reads-nothing', title: 'No key can match this query', detail, span: { from, to } }];
}

function filterNote(query: QueryLine, layout: Layout): Diagnostic {
  const { filtered, stopsAt, clauses, conditions, notes } = query;
  const names = filtered.map((at) => layout.parts[at]!.name);
  const stop = layout.parts[stopsAt]!;
  const open = conditions[stopsAt] ? 'a range of values' : 'no value';
  const cause = filtered.includes(stopsAt)
    ? (notes.at(-1) ?? '')
    : `The query gives ${open} for ${quote(stop.name)}, so later parts cannot narrow the ranges.`;
  const listing = listedInstead(query, layout);
  return {
    code: 'key-filter',
    title: `${list(names.map(quote))} ${names.length > 1 ? 'are' : 'is'} checked after the rows are read`,
    detail:
      `${cause} So rows that fail are read and then dropped, and an export has only the ranges. ${listing?.cost ?? ''}`.trim(),
    span: clauses.find(({ name }) => name === names[0]),
    fix: listing && { label: `List the values of ${stop.name}`, edits: listing.edits },
  };
}

/** Where a list of the values in place of their range makes the ranges exact. */
function listedInstead(
  { stopsAt, clauses, conditions, ranges }: QueryLine,
  layout: Layout,
): { edits: Edit[]; cost: string } | undefined {
  const { name, encoding } = layout.parts[stopsAt]!;
  const values = conditions[stopsAt] && valuesOf(conditions[stopsAt], MOST_TOLD);
  if (!values || encoding.kind === 'text') return undefined;
  const listed = { intervals: values.map((value) => [value as bigint, value as bigint] as const) };
  const exact = attempt([], () => rangesOf(conditions.with(stopsAt, listed), layout));
  if (!exact || exact.filtered.length > 0) return undefined;
  const insert = `${name} in (${values.map((value) => writeQueryValue(formatPartValue(encoding, value))).join(', ')})`;
  const edits = clauses.flatMap((clause, at) => {
    if (clause.name !== name) return [];
    return clauses.findIndex((each) => each.name === name) === at
      ? { from: clause.from, to: clause.to, insert }
      : { from: clauses[at - 1]!.to, to: clause.to, insert: '' };
  });
  return {
    edits,
    cost: `Listing the ${count(values.length, 'value')} of ${quote(name)} makes them exact, with ${count(exact.ranges.length, 'range')} in place of ${number(ranges.length)}.`,
  };
}

/** A query's line is told anew. What parts cannot say to the byte stands as a range. */
function editorOf(text: string, layout: Layout, queries: readonly QueryLine[], last: Span): Editor {
  const editLine = (changes: readonly RangeChange[]): EditCandidate[] => {
    const { list: union, item } = changes[0]!;
    if (union !== 'configured') return [];
    const query = queries.find(({ from }) => from === item?.from);
    const changed = new Set(changes.map((change) => change.item?.range));
    const kept = query?.ranges.filter((range) => !changed.has(range)) ?? [];
    const added = changes.flatMap(({ after }) => after?.range ?? []);
    const filter =
      query?.clauses.filter(({ name }) => query.filtered.some((at) => layout.parts[at]!.name === name)) ?? [];
    const told = (ranges: readonly RowRange[]): string[] =>
      toldLines(layout, coalesce(ranges)).map((line) =>
        [line, ...filter.map(({ from, to }) => text.slice(from, to))].join(' and '),
      );
    const asRanges = (ranges: readonly RowRange[]): string[] =>
      ranges.length > 0 ? [writeEntries(ranges.map(shapeOf))] : [];
    if (kept.length + added.length === 0) return candidatesOf(deleting(text, [item!]));
    const tries = [
      told([...kept, ...added]),
      ...(filter.length > 0 ? [] : [[...told(kept), ...asRanges(added)], asRanges([...kept, ...added])]),
    ];
    return candidatesOf(
      ...tries.map((lines) => [item ? replacing(item, lines.join('\n')) : addingLine(text, last, lines.join('\n'))]),
    );
  };
  return (changes) => combined([...groupBy(changes, ({ item }) => item?.from).values()].map(editLine));
}
