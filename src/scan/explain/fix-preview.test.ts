import { expect, test } from 'vitest';
import { job } from '../../testing/samples.ts';
import { analyseScan } from '../analysis/analyse.ts';
import { writeFix } from '../edit/write-fix.ts';
import { previewOfFix } from './fix-preview.ts';

const lineOf = ({ lead, inserted, tail }) => lead + inserted + tail;

function previewsIn(source) {
  const analysis = analyseScan({ source });
  const offers = analysis.findings.flatMap((finding) => writeFix(analysis, finding)?.offers ?? []);
  return offers.flatMap(({ edits }) => previewOfFix(analysis, edits, 3).shown.map(lineOf));
}

test.each(['hunter2', '__withheld__'])('a preview leaves out the literal %s on either side', (literal) => {
  const source = job(`cf.s LIKE '${literal}' AND rowkey LIKE 'a%' AND cf.s > '${literal}'`);
  expect(previewsIn(source)).toEqual([
    expect.stringMatching(/LIKE '…' AND rowkey >= 'a' AND rowkey < 'b' AND cf\.s > '…';$/),
  ]);
});

test('a preview leaves out a literal that the edit writes again', () => {
  const source = job("cf.s = 'hunter2' AND rowkey > 'a'");
  const edit = {
    from: source.indexOf('cf.s ='),
    to: source.lastIndexOf(';'),
    insert: "rowkey > 'a' AND cf.s = 'hunter2'",
  };
  expect(previewOfFix(analyseScan({ source }), [edit], 3).shown[0].inserted).toBe("rowkey > 'a' AND cf.s = '…'");
});
