import { isNeed, type Cause } from '../../../../code/causes.ts';
import type { Value } from '../../../../code/run/model.ts';
import { alternativesOf, causesOf } from '../../../../code/run/values.ts';
import type { Piece } from '../../../../code/scalars.ts';
import { spanOf } from '../../../../code/syntax/nodes.ts';
import {
  attempt,
  isFatal,
  isSameFinding,
  uncertain,
  type Diagnostic,
  type Span,
} from '../../../../core/base/finding.ts';
import { withoutLiterals } from '../../../../core/base/withheld.ts';
import { quote } from '../../../../core/base/words.ts';
import type { GivenValues } from '../../../../text/needs.ts';
import { Projection, type Stretch } from '../../../../text/projection.ts';
import { mapScans, single, type ScanList } from '../../../model/reading.ts';
import { contextOf, failedScan, needsOf, waitingFor, type Scan } from '../../../model/scan.ts';
import { readSqlScript } from '../../flink/format.ts';
import { readProjected } from '../../templates/projected.ts';
import { readTemplate } from '../../templates/read-template.ts';
import type { UnknownSpan } from '../../templates/template.ts';
import { textOfStatement, type SqlStatement } from './statements.ts';

/* The SQL statements of a file, read as one script. */

const NAMES_A_CONNECTOR = /'connector(?:\.type)?'\s*=\s*'(?:[^']*(?:bigtable|hbase)|\?|\$\{|\{\{)/i;
const TABLE_API = /\.\s*(?:where|filter)\s*\(\s*(?:\$|col\b|and|or|lit\b|call|Expressions|\w+\.\w+ *[=<>])/;

/** In the order in which they would run. A function that only declares tables goes before those that query them. */
function statementsToRun(entryPoints: readonly (readonly SqlStatement[])[]): SqlStatement[] {
  const textOf = ({ statement }: SqlStatement): string => textOfStatement(statement)?.text ?? '';
  const hasQuery = (own: readonly SqlStatement[]): boolean => own.some((each) => /\bSELECT\b/i.test(textOf(each)));
  const run = entryPoints.flat().filter(({ isOnlyNoticed }) => !isOnlyNoticed);

  const originsOf = ({ statement }: SqlStatement): number[] =>
    alternativesOf(statement).flatMap(
      (each) => textOfStatement(each)?.pieces.flatMap(({ literal }) => literal?.from ?? []) ?? [],
    );
  const used = new Set(run.flatMap(originsOf));
  // A string that is built in steps is noticed at each, and counts as it was last.
  const noticed = new Map(
    entryPoints
      .flat()
      .filter(({ isOnlyNoticed }) => isOnlyNoticed)
      .map((each) => [originsOf(each)[0], each]),
  );
  const unused = [...noticed].filter(([origin]) => origin !== undefined && !used.has(origin)).map(([, each]) => each);
  const tables = unused.filter((each) => NAMES_A_CONNECTOR.test(textOf(each)));
  const queries = hasQuery(run)
    ? []
    : unused.filter((each) => /^\s*(?:INSERT|SELECT)\b[^]*\bFROM\b/i.test(textOf(each)));
  // Each function keeps its own statements together, since another may declare a table of the same name.
  const [isTable, isQuery] = [new Set(tables), new Set(queries)];
  const lists = entryPoints.map((own) => [
    ...own.filter((each) => isTable.has(each)),
    ...own.filter(({ isOnlyNoticed }) => !isOnlyNoticed),
    ...own.filter((each) => isQuery.has(each)),
  ]);
  const declares = (own: readonly SqlStatement[]): boolean => own.some((each) => NAMES_A_CONNECTOR.test(textOf(each)));
  const querying = lists.filter(hasQuery);
  return [
    ...lists.filter((own) => !hasQuery(own)),
    ...querying.filter(declares),
    ...querying.filter((own) => !declares(own)),
  ].flat();
}

interface JoinedStatements {
  readonly stretches: readonly Stretch[];
  readonly holes: readonly UnknownSpan[];
  /** Why some statements could not be seen at all. */
  readonly causes: readonly Cause[];
}

/** The statements one after another, each piece with its place in the code. */
function scriptOf(text: string, statements: readonly SqlStatement[]): JoinedStatements {
  const values = statements.flatMap(({ statement }) => alternativesOf(statement));
  const stretches: Stretch[] = [];
  const holes: UnknownSpan[] = [];
  const causes: Cause[] = [];
  let length = 0;
  const quoted = new Set(
    values.flatMap((value) => textOfStatement(value)?.pieces.flatMap(({ hole }) => hole ?? []) ?? []),
  );
  for (const [at, { statement, span, result, view }] of statements.entries()) {
    // A query whose table another statement reads is a view.
    const isView = view !== undefined || causesOf(result).some((cause) => quoted.has(cause));
    const viewName = view?.kind === 'text' && /^\w+$/.test(view.text) ? view.text : `query${at}`;
    const heading = isView ? [{ text: `CREATE TEMPORARY VIEW \`${viewName}\` AS ` }] : [];
    const draft = textOfStatement(statement) ?? alternativesOf(statement).map(textOfStatement).findLast(Boolean);
    if (statement.kind === 'unknown' && !statement.draft)
      causes.push(...(statement.isSource ? [unseenStatement(text, span)] : statement.causes));
    const pieces: Piece[] = [...heading, ...(draft?.pieces ?? []), { text: '\n;\n' }];
    for (const piece of pieces) {
      const [cause] = piece.hole ?? [];
      if (cause)
        holes.push({
          from: length,
          to: length + piece.text.length,
          name: isNeed(cause) ? cause.name : `part ${holes.length + 1}`,
          causes: piece.hole!,
        });
      stretches.push(
        piece.written || !piece.hole
          ? piece
          : { ...piece, written: cause?.span && cause.span.from >= span.from ? cause.span : undefined },
      );
      length += piece.text.length;
    }
  }
  return { stretches, holes, causes };
}

function namesStore(text: string, statements: readonly SqlStatement[]): boolean {
  const mayNameStore = (value: Value): boolean =>
    NAMES_A_CONNECTOR.test(textOfStatement(value)?.text ?? '') ||
    causesOf(value).some((cause) => !isNeed(cause) && isFatal(cause) && /bigtable|hbase/i.test(text));
  return statements.some(({ statement }) => alternativesOf(statement).some(mayNameStore));
}

/** All the SQL that the code may run, on any path. */
export function projectionOfSql(
  text: string,
  entryPoints: readonly (readonly SqlStatement[])[],
): Projection | undefined {
  const statements = statementsToRun(entryPoints);
  const onEachPath = statements.flatMap((each) =>
    [...new Set([each.statement, ...alternativesOf(each.statement)])].map((statement) => ({ ...each, statement })),
  );
  return namesStore(text, statements) ? new Projection(text, scriptOf(text, onEachPath).stretches) : undefined;
}

/** Undefined when no statement names a Bigtable or an HBase table. */
export function readSqlInCode(
  text: string,
  entryPoints: readonly (readonly SqlStatement[])[],
  given: GivenValues,
): ScanList | undefined {
  const statements = statementsToRun(entryPoints);
  if (!namesStore(text, statements)) return undefined;

  const { stretches, holes, causes } = scriptOf(text, statements);
  // The causes of holes are placed in the code already, so the projection must not move them.
  const holeCauses = holes.flatMap((hole) => hole.causes);
  const placedNeeds = new Map(holeCauses.filter(isNeed).map((need) => [need.name, need]));
  const placedDoubts = [...new Set(holeCauses.filter((cause): cause is Diagnostic => !isNeed(cause)))];
  const errors: Diagnostic[] = [];
  const list = attempt(errors, () =>
    readProjected(new Projection(text, stretches), (script) =>
      readTemplate(script, 'sql', readSqlScript, given, holes),
    ),
  );
  const needs = causes.filter(isNeed);
  const doubts = causes.filter((cause): cause is Diagnostic => !isNeed(cause));
  if (!list && needs.length > 0) return single(waitingFor(needs));
  if (!list) return single(failedScan(doubts.some(isFatal) ? doubts : errors));
  const doubtsOfTableApi = tableApiDoubts(text, statements);
  return mapScans(list, (scan) => {
    const missing = [...needs, ...needsOf(scan).map((need) => placedNeeds.get(need.name) ?? need)];
    if (missing.length > 0) return waitingFor(missing, contextOf(scan));
    const placed = (own: Diagnostic): Diagnostic => placedDoubts.find((doubt) => isSameFinding(doubt, own)) ?? own;
    return {
      ...scan,
      diagnostics: [...scan.diagnostics.map(placed), ...doubts, ...doubtsOfTableApi(scan)],
    };
  });
}

function unseenStatement(text: string, span: Span): Diagnostic {
  return uncertain(
    `Keyspan cannot see the statement ${quote(withoutLiterals(text.slice(span.from, span.to)))}`,
    'It may read a table, or change one.',
    'paste its SQL',
    spanOf(span),
  );
}

/** A query that is run as it stands is safe from them. */
function tableApiDoubts(text: string, statements: readonly SqlStatement[]): (scan: Scan) => Diagnostic[] {
  const call = TABLE_API.exec(text);
  if (!call) return () => [];
  const span = { from: call.index + 1, to: call.index + call[0].length };
  const doubt = uncertain(
    'Keyspan does not follow filters of the Table API',
    'One may narrow a scan.',
    'write it as SQL',
    span,
  );
  const finals = statements
    .flatMap(({ statement, isFinal }) => (isFinal && textOfStatement(statement)) || [])
    .filter((each) => /^\s*(?:SELECT|INSERT)\b/i.test(each.text))
    .flatMap(({ pieces }) => pieces.flatMap(({ written }) => written ?? []));
  return ({ place }) => (place && finals.some(({ from, to }) => from <= place.from && place.from < to) ? [] : [doubt]);
}
