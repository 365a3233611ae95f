import { explore } from '../../../code/run/explore.ts';
import type { Library } from '../../../code/run/model.ts';
import { Provenance } from '../../../code/run/provenance.ts';
import type { Program } from '../../../code/tree.ts';
import { GivenValues } from '../../../text/needs.ts';
import { outermost, overlapping, passageAt, withInnerPassages, type Passage } from '../../../text/passages/passage.ts';
import type { TextReading } from '../../model/reading.ts';
import { scriptPassages } from '../flink/passages.ts';
import { projectionOfSql } from './sql/script.ts';
import { isSqlStatement } from './sql/statements.ts';

/** The literals that no scan is made of. The code is followed without values, so that it takes every branch that some would. */
export function passagesInCode(text: string, program: Program, library: Library, reading: TextReading): Passage[] {
  const provenance = new Provenance();
  const { results } = explore(text, program.statements, library, new GivenValues(), provenance);
  const sql = projectionOfSql(
    text,
    results.map((own) => own.filter(isSqlStatement)),
  );
  const own = program.passages();
  const passages = sql ? withInnerPassages(text, own, sql, scriptPassages(sql.text, reading)) : own;
  const needed = outermost(provenance.neededLiterals());
  const spared = outermost(provenance.spared);
  return [
    ...passages.filter((passage) => [needed, spared].every((spans) => overlapping(spans, passage).length === 0)),
    ...spared.flatMap((part) => passageAt(text, part, 'literal')),
  ];
}
