import { ok } from 'node:assert';
import { decodeCells } from 'keyspan';
import { COLUMNS, scanOf } from '../../src/testing/columns.ts';
import { ddl, random } from '../../src/testing/samples.ts';
import { ms, report, timeInTurns } from './measure.ts';

export default async function cells() {
  const next = random(1);
  const columns = ['BIGINT', 'DOUBLE', 'STRING', 'TIMESTAMP(3)', 'JSON'].map((type) =>
    COLUMNS.find(([name]) => name === type),
  );
  const source = ddl('STRING', '', columns.map(([type], at) => `c${at} ${type.replace('JSON', 'STRING')}`).join(', '));
  const [few, many] = [10_000, 100_000].map((count) =>
    scanOf(
      Array.from({ length: count / columns.length }, () =>
        Object.fromEntries(columns.map(([, make], at) => [`cf:c${at}`, make(next)[0]])),
      ),
    ),
  );
  const decoding = (request, field) => async () =>
    ok((await decodeCells(request)).cells.every((cell) => cell[field] !== undefined));
  const [ofFew, guessed, declared] = await timeInTurns(
    [decoding({ text: few }, 'guess'), decoding({ text: many }, 'guess'), decoding({ text: many, source }, 'value')],
    3,
  );
  report(
    '100,000 cells: guessed types over declared ones',
    guessed / declared,
    '≤',
    1.5,
    `${ms(guessed)} against ${ms(declared)}`,
  );
  report('ten times the cells, with guessed types', guessed / ofFew, '≤', 15, `${ms(ofFew)} to ${ms(guessed)}`);
}
