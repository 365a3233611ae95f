import { expect, test } from 'vitest';
import { whenLoaded } from '../../src/core/base/on-demand.ts';
import { undo } from '../../src/document/history.ts';
import { decodeLink } from '../../src/document/link.ts';
import { readPlanFile } from '../../src/document/plan-file.ts';
import { BLANK } from '../../src/document/schema.ts';
import { shareable } from '../../src/document/sharing/share.ts';
import { readDocument, readTimeline } from '../../src/document/stored.ts';
import { fixture } from '../support/command.ts';

const LAYOUT = '{tenant}#{salt:bytes(2)}{id:INT}';

test('the frozen version 1 link, plan file and draft open whole', async () => {
  const { scan, decode, ...rest } = JSON.parse(fixture('v1/plan.keyspan.json'));
  const { samplesOrigin, baseline, ...sameInScan } = scan;
  const { cellsArePrivate: _, ...sameInDecode } = decode;
  const fetched = { kind: 'live', label: samplesOrigin, table: { project: 'p', instance: 'i', table: 't' } };
  const migrated = {
    ...rest,
    keyspan: 3,
    name: null,
    layout: LAYOUT,
    showsBytes: false,
    scan: {
      ...sameInScan,
      baseline: baseline.source,
      baselineFormat: 'range-list',
      baselineTable: null,
      line: null,
      baselineLine: null,
      command: null,
      baselineCommand: null,
      cutInto: null,
      boundaries: null,
      otherJobs: [],
      jobName: null,
      isSet: false,
      isSetOfPieces: false,
      values: {},
      keys: null,
      keysSpelling: null,
      keysColumn: null,
      isOfTrial: false,
      isByBucket: true,
      piecesAs: null,
      origins: { samples: fetched },
    },
    decode: { ...sameInDecode, listSpelling: null, sort: null, filter: '', origins: {} },
    chunks: { ...BLANK.chunks, ...rest.chunks },
    design: BLANK.design,
  };
  expect(await whenLoaded(() => decodeLink(fixture('v1/link.txt')))).toEqual(migrated);
  expect(readPlanFile(fixture('v1/plan.keyspan.json'))).toEqual(migrated);
  expect(readDocument(JSON.parse(fixture('v1/draft.json')).document, 'draft')).toEqual(migrated);
});

test('live rows in a version 1 draft stay private, and views that it never opened are blank', () => {
  const decode = { cells: 'r1', value: 'ab', cellsArePrivate: true };
  const document = readDocument({ keyspan: 1, tab: 'decode', decode, chunks: null }, 'draft');
  expect([document.decode.cells, document.chunks.source]).toEqual(['r1', '']);
  expect(shareable(document).document.decode).toMatchObject({ cells: '', value: '' });
});

test('the frozen version 2 link, plan file and saved plan open whole', async () => {
  const frozen = {
    ...JSON.parse(fixture('v2/plan.keyspan.json')),
    keyspan: 3,
    layout: LAYOUT,
    design: { values: { tenant: 'acme' } },
  };
  expect(await whenLoaded(() => decodeLink(fixture('v2/link.txt')))).toMatchObject(frozen);
  expect(readPlanFile(fixture('v2/plan.keyspan.json'))).toMatchObject(frozen);
  expect(readDocument(JSON.parse(fixture('v2/saved-plan.json')).record.document, 'saved plan')).toMatchObject(frozen);
});

test('the frozen version 3 link, plan file and saved plan open whole', () => {
  const frozen = JSON.parse(fixture('v3/plan.keyspan.json'));
  const { record, steps } = JSON.parse(fixture('v3/saved-plan.json'));
  const saved = readTimeline(record.document, { steps, done: record.done }, 'saved plan');
  for (const document of [
    decodeLink(fixture('v3/link.txt')),
    readPlanFile(fixture('v3/plan.keyspan.json')),
    saved.document,
  ])
    expect(document).toMatchObject(frozen);
  expect(undo(saved).document.layout).toBe('');
});
