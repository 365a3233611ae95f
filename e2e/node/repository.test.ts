import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { ddl } from '../../src/testing/samples.ts';
import { run, sealedEnvironment, writeTree } from '../support/command.ts';

const query = (where, table = 't') => `-- a job\nINSERT INTO sink\nSELECT * FROM ${table} WHERE ${where};\n`;
const DAO = `import org.apache.hadoop.hbase.client.Scan;
class Dao { public void read(byte[] from) { table.getScanner(new Scan().withStartRow(from)); } }`;
const git = (cwd, ...args) =>
  execFileSync('git', ['-c', 'user.name=t', '-c', 'user.email=t@localhost', ...args], {
    cwd,
    env: sealedEnvironment(),
    stdio: 'pipe',
  });

function committed(files) {
  const cwd = writeTree(files);
  git(cwd, 'init');
  git(cwd, 'add', '.');
  git(cwd, 'commit', '-m', 'first');
  return cwd;
}

function json(cwd, ...args) {
  const { status, stdout, stderr } = run([...args, '--json'], { cwd });
  return { status, stderr, ...JSON.parse(stdout) };
}
const places = (items) => items.map(({ file, line, code }) => [`${file}:${line}`, code].filter(Boolean).join(' '));

describe('check on a folder', () => {
  const FILES = {
    '.gitignore': 'build/\n',
    'build/old.sql': ddl() + query("rowkey LIKE 'a%'"),
    'README.md': 'Run `cbt read t start=z end=a`.\ncbt read t start=z end=a',
    'sql/tables.sql': `-- tables\n${ddl()}${ddl().replace('TABLE t', 'TABLE unused')}`,
    'sql/a.sql': query("rowkey >= 'a' AND rowkey < 'c'"),
    'sql/other.sql': 'SELECT TOP 5 * FROM users;',
    'src/Dao.java': DAO,
    'src/test/DaoTest.java': DAO.replace('(from)', '(Bytes.toBytes("z")).withStopRow(Bytes.toBytes("a"))'),
  };

  test.each([
    ['a repository', committed],
    ['no repository', writeTree],
  ])('in %s, fails only on what it knows', (_, make) => {
    const cwd = make(FILES);
    const report = json(cwd, 'check', '.');
    expect(report).toMatchObject({ status: 0, findings: [] });
    expect(places(report.scans)).toEqual(['sql/a.sql:3', 'src/Dao.java:2']);
    expect(places(report.notChecked)).toEqual(['src/Dao.java:2 needs-value']);
    expect(run(['check', '.'], { cwd }).stdout).toMatch(
      /Not checked: 1 scan.*\n {2}- src\/Dao.java:2: “from” needs a value.*\n$/,
    );
    expect(places(json(cwd, 'check', '.', '--strict').findings)).toEqual(['src/Dao.java:2 needs-value']);
  });

  test('places a finding in the file that has its text, and goes on after a broken file', () => {
    const cwd = writeTree({
      'a,b.sql': query("rowkey LIKE '100%'"),
      'broken.sql': ddl().replace('TABLE t', 'TABLE b (('),
      'tables.sql': `\n\n${ddl('STRING', "'scan.row-prefix' = 'a;ab'")}`,
      'view.sql': "CREATE VIEW v AS SELECT * FROM t WHERE rowkey = 'ab';",
      'z.sql': query('cf.n > 1', 'v'),
    });
    const { findings, scans } = json(cwd, 'check', '.');
    expect(places(findings)).toEqual(
      expect.arrayContaining(['a,b.sql:3 not-pushed', 'broken.sql:1 syntax', 'tables.sql:4 overlap']),
    );
    expect(findings.filter(({ code }) => code === 'overlap')).toHaveLength(1);
    expect(scans.at(-1)).toMatchObject({ file: 'z.sql', read: ['[ab, ab]'] });
    expect(run(['check', '.', '--format', 'github'], { cwd }).stdout).toMatch(
      /^::warning file=a%2Cb.sql,line=3::not-pushed: .*100%25/m,
    );
  });

  test('never mixes two declarations of one table', () => {
    const files = { 'prod/t.sql': ddl('STRING', "'scan.row-prefix' = 'p'"), 'prod/q.sql': query("rowkey >= 'a'") };
    const cwd = writeTree({
      ...files,
      'copy/t.sql': `-- again\n${files['prod/t.sql']}`,
      'dev/t.sql': ddl('STRING', "'scan.row-prefix' = 'd'"),
    });
    expect(json(cwd, 'check', '.').notChecked).toMatchObject([
      { file: 'prod/q.sql', message: expect.stringContaining('declared differently') },
    ]);
    expect(json(cwd, 'check', 'prod', 'copy').scans).toMatchObject([{ file: 'prod/q.sql', read: ['[p, q)'] }]);
  });

  test('a rule fails on a scan that is not known only where it depends on that scan', () => {
    const other = ddl().replace('TABLE t', 'TABLE u').replace("'table' = 't'", "'table' = 'users'");
    const cwd = writeTree({
      'tables.sql': ddl() + other,
      'a.sql': query("rowkey = 'a'"),
      'b.sql': query("rowkey = '${K}'", 'u'),
    });
    const codes = (...args) => json(cwd, 'check', '.', ...args).findings.map(({ code }) => code);
    expect(codes('--reads', 'a')).toEqual([]);
    expect(codes('--reads', 'b')).toEqual(['needs-value', 'not-checked']);
    expect(codes('--skips', 'b')).toEqual(['needs-value', 'not-checked']);
    expect(codes('--skips', 'b', '--table', 't')).toEqual([]);
    expect(codes('--reads', 'a', '--table', 'users', '--value', 'K=b')).toEqual(['key-not-read']);
    expect(codes('--skips', 'b', '--table', 'nope')).toEqual(['no-scan']);
  });
});

describe('check does not pass on what it cannot see', () => {
  test('a query in code, in another dialect or without its table is listed, and a template of something else is not', () => {
    const cwd = writeTree({
      'tables.sql': ddl(),
      'Job.java': 'class Job { void run() { env.executeSql("INSERT INTO s SELECT * FROM t"); } }',
      'report.sql': "SELECT id FROM t WHERE status = 'x';",
      'hint.sql': "SELECT * FROM elsewhere /*+ OPTIONS('scan.row-prefix' = 'a') */;",
      'hbase.service.j2': 'ExecStart={{ HOME }}/bin/hbase master start{% if MODE == "backup" %} -backup{% endif %}',
    });
    const { status, notChecked } = json(cwd, 'check', '.');
    expect([status, notChecked.map(({ file }) => file)]).toEqual([0, ['Job.java', 'hint.sql', 'report.sql']]);
  });

  test('a rule takes a number for a BIGINT key and parts without spaces, and no upper bound for a proof', () => {
    const statusOf = (files, ...args) => run(['check', '.', ...args], { cwd: writeTree(files) }).status;
    expect(statusOf({ 'a.sql': ddl('BIGINT') + query('rowkey = 100') }, '--skips', '100')).toBe(1);
    expect(statusOf({ 'a.sql': ddl('BIGINT') + query('rowkey = 100') }, '--reads', '100')).toBe(0);
    const salted = '# keyspan: layout {salt:uint8 = crc32(id) % 4}{tenant}#{id:int64}\ntenant = acme';
    expect(statusOf({ 'a.txt': salted }, '--skips', 'tenant=acme, id=1')).toBe(1);
    expect(statusOf({ 'a.sql': ddl() + query("rowkey > 'a' LIMIT 5") }, '--reads', 'z')).toBe(1);
  });
});

describe('diff --git', () => {
  const TABLES = `-- keyspan: layout {tenant}#{id}\n${ddl()}`;
  const FILES = {
    'sql/tables.sql': TABLES,
    'sql/a.sql': query("rowkey >= 'acme#' AND rowkey < 'acme$'") + query("rowkey = '${K}'"),
    'sql/gone.sql': query("rowkey = 'g'"),
    'src/Dao.java': DAO,
  };
  const changed = ({ scans }) => scans.filter(({ added, dropped }) => added.length + dropped.length > 0);

  test('compares every scan, and doubts only those whose text or tables changed', () => {
    const cwd = committed(FILES);
    expect(json(cwd, 'diff', '--git', 'HEAD').status).toBe(0);
    writeTree({ 'sql/a.sql': FILES['sql/a.sql'].replaceAll('acme', 'beta'), 'new.sh': 'cbt read t prefix=n' }, cwd);
    rmSync(join(cwd, 'sql/gone.sql'));
    const report = json(cwd, 'diff', '--git', 'HEAD');
    expect(report.status).toBe(1);
    expect(changed(report)).toEqual([
      { file: 'new.sh', name: 't', added: ['[n, o)'], dropped: [] },
      { file: 'sql/a.sql', name: 't', added: ['[beta#, beta$)'], dropped: ['[acme#, acme$)'] },
      { file: 'sql/gone.sql', name: 't', added: [], dropped: ['[g, g]'] },
    ]);
    expect(changed(json(join(cwd, 'src'), 'diff', '--git', 'HEAD', '../sql')).map(({ file }) => file)).toEqual([
      '../sql/a.sql',
      '../sql/gone.sql',
    ]);
    const markdown = (...more) => run(['diff', '--git', 'HEAD', '--markdown', ...more], { cwd }).stdout;
    expect(markdown()).toContain('Adds `tenant beta`');
    expect(markdown()).not.toContain('http');
    expect(markdown('--base', 'https://tools.example/')).toContain('(<https://tools.example/#');

    writeTree({ 'sql/tables.sql': ddl('STRING', "'scan.row-prefix' = 'b'") }, cwd);
    expect(json(cwd, 'diff', '--git', 'HEAD')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('sql/a.sql:6: “K” needs a value'),
    });
  });

  test('finds the tables of a named query elsewhere, and doubts a change behind a view', () => {
    const cwd = committed({
      ...FILES,
      'v.sql': 'CREATE VIEW v AS SELECT * FROM t;',
      'q.sql': query("rowkey < 'a'", 'v'),
    });
    writeTree({ 'sql/gone.sql': query("rowkey = 'h'"), 'q.sql': query("rowkey < 'b'", 'v') }, cwd);
    expect(changed(json(cwd, 'diff', '--git', 'HEAD', 'sql/gone.sql'))).toMatchObject([{ added: ['[h, h]'] }]);
    expect(json(cwd, 'diff', '--git', 'HEAD', 'q.sql').status).toBe(2);
  });

  test('a file that has moved reads the same keys', () => {
    const cwd = committed(FILES);
    git(cwd, 'mv', 'src/Dao.java', 'Dao.java');
    git(cwd, 'mv', 'sql/a.sql', 'sql/b.sql');
    expect(json(cwd, 'diff', '--git', 'HEAD').status).toBe(0);
  });

  test('names an unknown revision, a folder that is no repository, and a missing git', () => {
    const failure = (cwd, revision, env) => run(['diff', '--git', revision], { cwd, env });
    expect(failure(committed(FILES), 'nope')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('no revision “nope”'),
    });
    expect(failure(writeTree(FILES), 'HEAD')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('not a git repository'),
    });
    expect(failure(writeTree(FILES), 'HEAD', { PATH: '' })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('needs git'),
    });
  });
});
