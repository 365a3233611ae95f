import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { analyseChunks } from '../chunks/analyse.ts';
import { chunkDiagram } from '../chunks/picture/diagram.ts';
import { attempt } from '../core/base/finding.ts';
import { whenLoaded } from '../core/base/on-demand.ts';
import { analyseCells } from '../decode/analyse.ts';
import { cellDetail } from '../decode/detail.ts';
import { ROW_EXPORTS } from '../decode/export.ts';
import { rowsOf } from '../decode/rows.ts';
import { analyseValue } from '../decode/value.ts';
import { READING_PROTO, readingBytes, scanOf } from '../testing/columns.ts';
import { analyseDesign } from '../design/analyse.ts';
import { designResult } from '../design/result.ts';
import { designRequestOf } from '../design/state.ts';
import { decodeCells, explain, readKey } from '../index.ts';
import { analyseScan } from '../scan/analysis/analyse.ts';
import { sizesOf } from '../scan/analysis/sizes.ts';
import { keyVerdict } from '../scan/explain/key-verdict.ts';
import { scanDiagram } from '../scan/explain/picture/diagram.ts';
import { chunkLog, exported, finished } from '../testing/cdc-log.ts';
import { CODE_PASTES, loadCodeReaders, METER_REPORTS } from '../testing/code.ts';
import { keyLines, timeFirst } from '../testing/design.ts';
import { CBT_READ } from '../testing/files.ts';
import { REGIONS, SAMPLE_PASTES, SCAN_PASTES, SPLITS } from '../testing/pastes.ts';
import { random } from '../testing/samples.ts';
import { TYPED_DDL } from '../testing/typed-row.ts';
import { readPlanFile, writePlanFile } from './plan-file.ts';
import { route } from './router.ts';
import { makeDocument } from './schema.ts';
import { shareable } from './sharing/share.ts';
import { FORMAT_NAMES } from './views.ts';

await loadCodeReaders();

/** For a longer run: FUZZ_RUNS=3000 FUZZ_SEED=2 npx vitest run fuzz */
const RUNS = Number(process.env.FUZZ_RUNS ?? 40);
const SEED = Number(process.env.FUZZ_SEED ?? 1);

/** A kind with more seed texts than this divides its runs among them, which keeps the test quick. */
const MOST_SHARES = 12;

const SPLICES = [
  ...'\'"`\\()[]{}<>,;:=#$*|- \n\t\0\u00a0\u2019\ufffd'.split(''),
  '\\x',
  '\\u',
  '/*',
  '--',
  '${a}',
  '{{ if a }}',
  '=>',
  'null',
  'NOT ',
  ' OR ',
  '9'.repeat(30),
  '1e99999',
  '😀',
  '\ud800',
  '__proto__',
  'constructor',
];

function mutated(text, next) {
  const at = (limit) => Math.floor(next() * limit);
  let result = text;
  for (let changes = 1 + at(3); changes > 0; changes--) {
    const [from, length] = [at(result.length + 1), at(12)];
    const edits = [
      () => result.slice(0, from),
      () => result.slice(from),
      () => result.slice(0, from) + result.slice(from + length),
      () => result.slice(0, from) + SPLICES[at(SPLICES.length)] + result.slice(from),
      () => result.slice(0, from) + SPLICES[at(SPLICES.length)] + result.slice(from + length),
      () => result.slice(0, from) + result.slice(from, from + length).repeat(at(300)) + result.slice(from),
    ];
    result = edits[at(edits.length)]();
  }
  return result;
}

function drawScan(request) {
  const analysis = analyseScan({ ...request, keys: ['b', '\\xff'] });
  return analysis.hasFailed
    ? analysis.findings
    : [scanDiagram(analysis, sizesOf(analysis)), analysis.pins.map((key) => keyVerdict(analysis, key))];
}

function readScan(source, next) {
  return [
    route(source, { tab: 'decode', shown: [] }),
    shareable(makeDocument({ scan: { source: `${source} password=x token: 'y'` } })),
    drawScan({ source, values: { a: '\\xff', meter: 'm', n: '1', fast: 'true' } }),
    explain({ source, format: FORMAT_NAMES[Math.floor(next() * FORMAT_NAMES.length)] }),
  ];
}

const CHUNKS = [
  chunkLog('a.b', ['1E-8', '5.5'], 'DECIMAL(9, 8)') + exported('a.b:1', 7),
  finished('a.b:0', null, 'b') + finished('a.b:1', 'b', 'A'),
  'splitId,splitStart,splitEnd\na.b:0,,2026-03-04\na.b:1,2026-03-04,',
  '[{"splitId": "0", "splitEnd": [1, "m"]}, {"splitId": "1", "splitStart": [1, "m"]}]',
];
const CELLS = [
  CBT_READ,
  "get 't', 'r'\nCOLUMN                CELL\n m:dec                timestamp=1, value=\\x00\\x00\\x00\\x02\\x04\n",
  'ROW  COLUMN+CELL\n r column=m:day, timestamp=1, value=\\x00\\x00P$\n',
];

test.each([
  ['scans', SCAN_PASTES.map(([, text]) => text), readScan],
  ['code and templates', [...CODE_PASTES.map(([, text]) => text), METER_REPORTS], readScan],
  ['samples', [...SAMPLE_PASTES, REGIONS, SPLITS], (samples) => [drawScan({ source: '[a, z)', samples })]],
  [
    'chunks',
    CHUNKS,
    (source) => [
      explain({ source, keys: [source.slice(-4)] }),
      chunkDiagram(analyseChunks({ source, keys: ['1', 'b'] })),
    ],
  ],
  [
    'cells',
    CELLS,
    (text, next) => [decodeCells({ text, source: next() < 0.5 ? TYPED_DDL : mutated(TYPED_DDL, next) })],
  ],
  [
    'cells that hold structures, and their .proto file',
    [READING_PROTO],
    (source, next) => {
      const damaged = (bytes) => Buffer.from(mutated(bytes.toString('latin1'), next), 'latin1');
      const values = [
        readingBytes({
          device: 7,
          celsius: 1.5,
          place: { site: 'a' },
          samples: [1, 300],
          limits: { a: 2 },
          at: { seconds: 9 },
        }),
        Buffer.from('{"a":[1,{"b":"é"}]}'),
      ];
      const cellsOf = (change) =>
        Object.fromEntries(
          [...values, ...values.map((bytes) => gzipSync(bytes))].map((bytes, at) => [`d:c${at}`, change(bytes)]),
        );
      const text = scanOf([...Array(4).fill(cellsOf((bytes) => bytes)), cellsOf(damaged)]);
      return [
        whenLoaded(() => {
          const analysis = analyseCells({ text, source });
          const rows = rowsOf(analysis);
          return [
            JSON.parse(ROW_EXPORTS.JSON(analysis, rows)),
            rows.at(-1).cells.map((cell) => cellDetail(analysis, rows, { cell, isKey: false })),
            analyseValue({ bytes: analysis.cells.at(-1).bytes, source }),
          ];
        }),
      ];
    },
  ],
  [
    'keys',
    ["b'k\\x00\\377'", '[107, 0, -1]', '<Buffer 6b 00>', "x'6b00ff'", 'awD/'],
    (text) => readKey(text).map(({ key }) => analyseValue({ bytes: key })),
  ],
  [
    'keys and queries to design by',
    [timeFirst(40), `rowkey,ts\n${keyLines(40, (at) => `a\\x00${at},${at}`)}`, CBT_READ],
    (keys, next) => {
      const queries = [mutated("id in (d-1, 'x') and time between 2026-03-04 and 20260305", next)];
      const request = designRequestOf(makeDocument({ design: { keys, queries } }).design, '');
      return designResult(analyseDesign(request)).ideas.map(({ layout }) =>
        designResult(analyseDesign({ ...request, trial: layout })),
      );
    },
  ],
  [
    'layouts',
    [
      '{salt:uint8 = crc32(device) % 8}{tenant}#{device:int64}{time:int64 millis reversed}',
      "k\\x00{tenant:text(2)}{device:digits(4)}|{time:'yyyy-MM-dd HH:mm'}",
    ],
    (layout, next) => [
      explain({
        layout,
        source: mutated('tenant in (ab, cd) and device between 1 and 9 and time > 2026-03-04', next),
        keys: ['ab'],
      }),
    ],
  ],
  [
    'plan files',
    [writePlanFile(makeDocument({ scan: { source: '[a, m)', pins: ['b'] }, chunks: { keys: ['1'] } }))],
    (text) => [attempt([], () => readPlanFile(text))],
  ],
])(`mutated %s raise no exception (seed ${SEED})`, { timeout: 60_000 + RUNS * 100 }, async (_, seeds, read) => {
  const next = random(SEED);
  const crashes = [];
  const runs = RUNS * Math.min(seeds.length, MOST_SHARES);
  for (let run = 0; run < runs && crashes.length < 3; run++) {
    const text = mutated(seeds[run % seeds.length], next);
    try {
      for (const result of read(text, next)) await Promise.resolve(result);
    } catch (error) {
      crashes.push([text.slice(0, 400), error.stack.split('\n', 3).join()]);
    }
  }
  expect(crashes).toEqual([]);
});
