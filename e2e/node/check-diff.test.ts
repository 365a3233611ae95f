import { describe, expect, test } from 'vitest';
import { METER_REPORTS, TABLE } from '../../src/testing/code.ts';
import { run, scratchFile } from '../support/command.ts';

const script = (...wheres) =>
  scratchFile(`${TABLE});\n${wheres.map((where) => `SELECT * FROM t WHERE ${where}\n;`).join('\n')}`, 'job.sql');
const statusOf = (...args) => run(args).status;

describe('check', () => {
  test('names the file and the line of each finding in every scan', () => {
    const file = scratchFile(METER_REPORTS, 'MeterReports.java');
    const { status, stdout } = run(['check', file, '--value', 'meter=m-4']);
    expect(status).toBe(1);
    expect(stdout.replaceAll(file, 'F').match(/^F:\d+: \S+ \S+:/gm)).toEqual([
      'F:10: note overlap:',
      'F:14: warning prefix-end:',
      'F:18: warning full-scan:',
    ]);
    expect(statusOf('check', file, '--value', 'meter=m-4', '--fail-on', 'error')).toBe(0);
    expect(statusOf('check', file, '--fail-on', 'error')).toBe(0);
    expect(statusOf('check', file, '--fail-on', 'error', '--strict')).toBe(1);
  });

  test('a comment accepts a warning on its line or the next, and no error', () => {
    const allow = '-- keyspan: allow not-pushed, keyspan: allow full-scan';
    expect(statusOf('check', script(`rk LIKE 'a%' ${allow}`))).toBe(0);
    expect(statusOf('check', script(`${allow}\nrk LIKE 'a%'`))).toBe(0);
    expect(statusOf('check', script(`${allow}\n\nrk LIKE 'a%'`))).toBe(1);
    expect(statusOf('check', script("rk LIKE 'a%' -- keyspan: allow full-scan"))).toBe(1);
    expect(statusOf('check', script("rk = '${K}' -- keyspan: allow needs-value"), '--strict')).toBe(1);
  });

  test('holds the scans to the keys that they must read and skip', () => {
    const file = script("rk = 'a'", "rk = 'b'");
    expect(statusOf('check', file, '--reads', 'a', '--reads', 'b', '--skips', 'c')).toBe(0);
    expect(run(['check', file, '--reads', 'c']).stdout).toContain('No scan reads “c”');
    expect(run(['check', file, '--skips', 'b']).stdout).toContain('job.sql:4: error key-read: “t#2” reads “b”');
    expect(statusOf('check', file, '--reads', '\\q')).toBe(2);
  });

  test('passes over other files, but needs one scan, and fails on a broken one', () => {
    const others = [
      'Notes on HBase',
      'CREATE TABLE a (id serial) INHERITS (b);',
      'import org.apache.hadoop.hbase.client.Put;\nclass A { int n = sheet.getRows(1); }',
      'import csv\nreader.read_rows(5)',
      'image: {{ .Values.image }}\nreplicas: ${COUNT}',
      `${TABLE});\nINSERT INTO t VALUES ('a', ROW(1));`,
      Buffer.from([0, 1, 0, 255]),
      '',
    ].map((text) => scratchFile(text));
    expect(run(['check', script("rk = 'a'"), ...others])).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('Skipped 8 files'),
    });
    expect(statusOf('check', ...others)).toBe(1);
    expect(statusOf('check', script("rk = 'a'"), script('rk = = 1'))).toBe(1);
  });
});

describe('diff', () => {
  const before = script("rk = 'a'", "rk >= 'm'");
  const after = script("rk = 'a'", "rk LIKE 'm%'");

  test('says which keys each scan gains and loses', () => {
    const { status, stdout } = run(['diff', before, after, '--json']);
    expect([status, JSON.parse(stdout)]).toEqual([
      1,
      {
        scans: [
          { name: 't', added: [], dropped: [] },
          { name: 't#2', added: ['(*, m)'], dropped: [] },
        ],
      },
    ]);
  });

  test('links to the change', () => {
    const { stdout } = run(['diff', before, after, '--markdown']);
    expect(stdout).toContain('`t#2`: Adds 1 range, and now reads the whole table');
    const report = JSON.parse(run(['explain', /<(http.*)>/.exec(stdout)[1], '--json']).stdout);
    expect(report.baseline).toMatchObject({ read: ['[m, *)'], added: ['(*, m)'] });
  });

  test('takes an empty file as the other side of one that is added or deleted', () => {
    const [empty, one] = [scratchFile(''), scratchFile('prefix a')];
    const changes = (...files) => JSON.parse(run(['diff', ...files, '--json']).stdout).scans;
    expect(changes(empty, one)).toMatchObject([{ added: ['[a, b)'], dropped: [] }]);
    expect(changes(one, empty)).toMatchObject([{ added: [], dropped: ['[a, b)'] }]);
    expect([statusOf('diff', empty, one), statusOf('diff', empty, empty)]).toEqual([1, 2]);
  });

  test('pairs the only two scans across formats, and says when it cannot tell', () => {
    const code = scratchFile('def f(p):\n    table.scan(row_prefix=p)');
    expect(statusOf('diff', scratchFile('prefix a'), code, '--value', 'p=a')).toBe(0);
    expect(statusOf('diff', scratchFile('prefix a'), code)).toBe(2);
    expect(statusOf('diff', scratchFile('prefix a'), scratchFile('table.getRows(options);'))).toBe(2);
    expect(statusOf('diff', before, scratchFile('Notes'))).toBe(2);
  });
});

test('--reads and --skips take parts, and leading parts stand for all their keys', () => {
  const job = scratchFile(
    '# keyspan: layout {tenant}#{id:int16}{day:yyyyMMdd}\ntenant = a and id = 5 and day > 2026-03-04\n',
  );
  const statusOf = (...flags) => run(['check', job, ...flags]).status;
  expect(
    ['tenant = a, id = 5', 'tenant=a,id=5', 'tenant = a, id = 6', 'tenat = a'].map((key) => statusOf('--skips', key)),
  ).toEqual([1, 1, 0, 2]);
  expect(['tenant = a, id = 5', 'tenant = a, id = 5, day = 2026-03-05'].map((key) => statusOf('--reads', key))).toEqual(
    [1, 0],
  );
});

test('diff says when only a filter has changed', () => {
  const [old, next] = ['x', 'y'].map((value) => scratchFile(`a = 1 and c = ${value}`));
  expect(run(['diff', old, next, '--layout', '{a}#{b}#{c}']).stdout).toMatch(/the same keys[^]*has other filters/);
});
