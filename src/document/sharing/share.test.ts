import { describe, expect, test } from 'vitest';
import { chunkLog, exported, NOISE } from '../../testing/cdc-log.ts';
import { ddl, job } from '../../testing/samples.ts';
import { explain } from '../explain.ts';
import { encodeFragment } from '../link.ts';
import { documentOf } from '../request.ts';
import { makeDocument } from '../schema.ts';
import { backupOf, describeSecrets, shareable } from './share.ts';
import { loadCodeReaders } from '../../testing/code.ts';

await loadCodeReaders();

const MARK = '__withheld__';
const shared = (source, options) => shareable(documentOf({ source }), options);
const blanked = (source) => shareable(makeDocument({ scan: { source } }), { extent: 'whole' }).document.scan.source;
const linkOf = (source, options) => `#${encodeFragment(shareable(documentOf({ source }), options).document)}`;

const OPTIONS = [
  "'pwd' = 'S3CRET'",
  "'db.pass'='S3''CRET'",
  "'dbPass' =\n 'S3CRET'",
  "'sink.basic-auth.user-info' = 'u:S3CRET'",
  "'header.Authorization' = 'Token S3CRET'",
  "'url' = 'jdbc:sqlserver://h;user=u;password={a;S3CRET};encrypt=true'",
  "'url' = 'jdbc:mysql://h/db?password=S3CRET&ssl=1'",
  "'url' = 'jdbc:mysql://root:S3/C@RET@h:3306/db'",
  "'url' = 'redis://:S3CRET@h'",
  "'url' = 'jdbc:oracle:thin:scott/S3CRET@//h:1521/x'",
  "'url' = 'jdbc:db2://h:50000/db:password=S3CRET;'",
  "'url' = 'https://h/x?sv=1&sig=S3CRET'",
  "'url' = 'https://h/x?key=S3CRET'",
  "'conn' = 'AccountName=a;AccountKey=S3CRET=='",
  `'properties.sasl.jaas.config' = 'a.PlainLoginModule required\n username="u" password="S3CRET";'`,
  `'x' = 'a.PlainLoginModule required password="S3CRET";'`,
  `'x' = '{"private_key": "-----BEGIN PRIVATE KEY-----\\nS3CRET\\n-----END PRIVATE KEY-----"}'`,
  "'fs.azure.account.key.a.blob.core.windows.net' = 'S3CRET'",
  "'s3.access-key' = 'S3CRET'",
];

const LINES = [
  'db.password=#S3CRET',
  'export STRIPE_KEY=S3CRET',
  '{"url": "mysql:\\/\\/root:S3CRET@h"}',
  'curl -su admin:S3CRET h',
  'next=login%3Fpassword%3DS3CRET%26a%3D1',
  'echo S3CRET | docker login --password-stdin',
  'ldapsearch -D me -w S3CRET',
  'store.load(in, "S3CRET".toCharArray());',
  'https://hooks.slack.com/services/T0/B0/S3CRET',
  "'password' 'S3CRET'",
  "CREATE USER flink WITH PASSWORD 'S3CRET';",
  "CREATE USER 'f'@'%' IDENTIFIED WITH mysql_native_password BY 'S3CRET';",
  'ALTER USER scott IDENTIFIED BY S3CRET;',
  "SET 'db.password' = 'S3CRET';",
  'database.password S3CRET',
  'database.password : a S3CRET',
  'export PGPASSWORD=S3CRET',
  'MYSQL_PWD="S3CRET" mysql -h h',
  'ENV DB_PASSWORD S3CRET',
  'machine h login u password S3CRET',
  'the password is S3CRET',
  "it's password=S3CRET",
  '<property><name>fs.s3a.secret.key</name><value>S3CRET</value></property>',
  '<password><![CDATA[S3<CRET]]></password>',
  '<property name="db.password" value="S3CRET"/>',
  '{"name": "DB_PASSWORD", "value": "S3CRET"}',
  '{"password": "a\\"S3CRET", "x": 1}',
  '{"message": "config {\\"password\\":\\"S3CRET\\"}"}',
  'Map.of("user", "u", "password", "S3CRET");',
  'props.put(SslConfigs.SSL_KEYSTORE_PASSWORD_CONFIG, "S3CRET");',
  'props.put("password", new Password("S3CRET"));',
  'builder.password("a" + "S3CRET").port(1)',
  'new BasicAWSCredentials("id", "S3CRET")',
  'DriverManager.getConnection(url, "u", "S3CRET");',
  'private static final String DB_PASS = "S3CRET";',
  'val password: String = "S3CRET"',
  'var password string = "S3CRET"',
  'password := `S3CRET`',
  'conf["password"] = b"S3CRET"',
  "connect(user='u', passwd='S3CRET')",
  "requests.get(url, auth=('u', 'S3CRET'))",
  "password = os.getenv('PW', 'S3CRET')",
  "{ :password => 'S3CRET' }",
  'dsn := "root:S3CRET@tcp(h:3306)/db"',
  'sqlplus scott/S3CRET@h',
  'mysql -uroot -pS3CRET',
  "mysqldump -u root -p'S3CRET' db",
  'sshpass -p S3CRET ssh h',
  'redis-cli -h h -a S3CRET',
  'curl -u admin:S3CRET h',
  'curl -H "Authorization: Bearer S3CRET" h',
  "curl -H 'X-Api-Key: S3CRET' h",
  'flink run -Ddb.password=S3CRET j.jar',
  'flink run j.jar --mysql-conf password=S3CRET --table t',
  'args=[--user, u, --password, S3CRET]',
  'command: ["--password", "S3CRET"]',
  'INFO - Loading configuration property: db.password, S3CRET',
  'INFO X - config {password=S3CRET, user=me}',
  'INFO X - user:u password:S3CRET',
  '| db.password | S3CRET |',
  'db.password\tS3CRET',
  '‘password’ = ‘S3CRET’',
];

const BLOCKS = [
  'source:\n  password: # prod\n    S3CRET\n  x: 1',
  'source:\n  password: |\n    a\n    S3CRET\n  x: 1',
  'a:\n  credentials:\n    json: S3CRET\n  x: 1',
  'env:\n  - name: MYSQL_PASSWORD\n    value: S3CRET',

  'args:\n  - --password\n  - S3CRET',
  'password:a\\\n S3CRET\nx=1',
  'flink run j.jar --password \\\n  S3CRET',
  'props.setProperty(\n  "database.password",\n  "S3CRET");',
  'String password =\n    "S3CRET";',
  '<name>a.password</name>\n<value>\n  S3CRET\n</value>',
  '-----BEGIN RSA PRIVATE KEY-----\nS3CRET\n-----END RSA PRIVATE KEY-----',
  'secret = """\nS3CRET\n"""',
];

const LOG = '2026-03-04 05:06:07,089 INFO X - ';
const KEYS = "rowkey IN ('token=1', 'password:x') AND rowkey <> 'secret=2'";

describe.each(['needed', 'whole'])('with the %s text, a secret stays out and the report stays the same', (extent) => {
  const expectSafe = async (source) => {
    expect(JSON.stringify(shared(source, { extent }).document)).not.toMatch(/S3|RET/);
    expect(await explain({ source: linkOf(source, { extent }) })).toEqual(await explain({ source }));
  };
  test.each(OPTIONS)('in the option %s', (option) =>
    expectSafe(`CREATE TABLE s (id INT) WITH ('connector' = 'x', ${option});\n${job(KEYS)}`),
  );
  test.each([...LINES, ...BLOCKS])('in a comment: %s', (text) => expectSafe(`/*\n${text}\n*/\n${job(KEYS)}`));
  test.each(LINES)('in a log: %s', (text) =>
    expectSafe(`${LOG}Opening a read of p.i.t over (token=1, token=2).\n${text}\n`),
  );
  test.each([
    'TOKEN=S3CRET cbt -auth-token S3CRET -x-secret=S3CRET read t prefix=token=1',
    "'scan.row-range.start-closed' = 'token=1', 'password' = 'S3CRET', 'scan.row-range.end-open' = 'token=2'",
    'scan.row-prefix=token=1\nauth.token=S3CRET',
    'source:\n  password: S3CRET\n  scan.row-prefix:\n    - token=abc',
    '# password=S3CRET\n[token=a, token=b)',
    `${LOG}password=S3CRET RowRangeSplit{splitId='0', range=[a, b)}`,
    `${LOG}database.password=S3CRET\n${chunkLog('auth.tokens', ['token=5'], 'STRING')}`,
    job("rowkey = 'a' AND cf.password = 'S3CRET'").replace('s STRING', 'password STRING'),
  ])('beside keys: %s', expectSafe);
});

test.each([...OPTIONS, ...LINES, ...BLOCKS])('a secret stays out of a text that cannot be read: %s', (text) => {
  expect(blanked(text)).not.toMatch(/S3|RET/);
  expect(blanked(text).split('\n').length).toBe(text.split('\n').length);
  expect(blanked(blanked(text))).toBe(blanked(text));
});

const inJava = (statement) =>
  `class A { void f(Table t) { ${statement} t.get(new Get(Bytes.toBytes(USER_KEY + id))); } }`;
const inPython = (statement) => `import happybase\n${statement}\ntable.row(b"a")`;

test.each([
  "'password' = '§hun''ter2§', 'a' = 'b'",
  "WITH ('db.Secret-Key'='§hunter2§",
  'INFO config {password=§hunter2§, user=me}',
  "'url' = 'jdbc:mysql://h/db?password=§hunter2§&ssl=1'",
  "'url' = 'jdbc:mysql://me:§hunter2§@h/db'",
  "CREATE USER a IDENTIFIED WITH mysql_native_password BY '§x§'",
  '.password("§hunter2§").port(1)',
  inJava('String pageToken = next();\nString USER_KEY = "user#";\nb.host("db").password("§hunter2§").table("t");'),
  inPython('user, password = "§root§", "§hunter2§"'),
  inPython('password: str = "§hunter2§"\nhost = "db"'),
  inPython('# Fetch the token first.\ndef get_token(x):\n    return call("a")'),
])('only the secret goes from the whole of %s', (text) =>
  expect(blanked(text.replaceAll('§', ''))).toBe(text.replace(/§[^§]*§/g, MARK)),
);

test.each([
  '[token=a, token=b)',
  'prefix secret=1',
  '.rowRange("token", "user")',
  'cbt lookup t token=abc',
  "scan 't', {STARTROW => 'token=1'}",
  "'password' = '${DB_PASSWORD}', 'scan.row-prefix' = 'a'",
  `${ddl().replaceAll('rowkey', 'token_id')}SELECT * FROM t;\nSELECT * FROM t WHERE\n  token_id = 'abc';`,
  job("UPPER(rowkey) = 'token=1'"),
  'CREATE TABLE users (\n  password STRING,\n  api_token VARCHAR(9)\n) oops',
  'String pageToken = next();',
  'http://h:8081/jobs?mail=a@b.example',
  `scan 't', {FILTER => "PrefixFilter('token:a')"}`,
  '# users are identified by email\n[a, b)',
  '# beeline -u jdbc:hive2://h\n[a, b)',
  'ROW_KEY=abc',
])('nothing is blanked in %s', (text) => expect(blanked(text)).toBe(text));

test('one password is singled out among 20,000 keys that look like secrets', () => {
  const keys = Array.from({ length: 20_000 }, (_, at) => `key token=${at}`).join('\n');
  const { document, texts } = shared(`# token=S3CRET\n${keys}`, { extent: 'whole' });
  expect(document.scan.source).toBe(`# token=${MARK}\n${keys}`);
  expect(describeSecrets(texts)).toEqual(['“token” in the job, line 1']);
});

test("a cell that is named like a secret travels, and a plan's name is looked at", () => {
  const cells = ' r column=m:password, timestamp=1, value=abc';
  const { document } = shareable(makeDocument({ name: 'prod password=S3CRET', tab: 'decode', decode: { cells } }));
  expect([document.name, document.decode.cells]).toEqual([`prod password=${MARK}`, cells]);
});

test('every input is looked at', () => {
  const { document, texts } = shareable(
    makeDocument({
      scan: { source: '[a, z)', samples: '# password=S3CRET\ntoken=1,5', baseline: '# pwd: S3CRET\nkey token=1' },
      decode: {
        cells: 'export PASSWORD=S3CRET\n r column=m:s, timestamp=1, value=token=1',
        ddl: ddl('STRING', "'pwd' = 'S3CRET'"),
      },
      chunks: { source: chunkLog('a.b', [5]), event: '{"after": {"id": 7, "password": "S3CRET"}}' },
    }),
    { withOtherViews: true },
  );
  expect(JSON.stringify(document).match(/S3CRET|token=1|"id\\": 7/g)).toEqual([
    'token=1',
    'token=1',
    'token=1',
    '"id\\": 7',
  ]);
  expect(texts.filter(({ passages }) => passages > 0).map(({ label }) => label)).toEqual([
    'the samples',
    'the baseline',
    'the rows',
    'the types',
    'the change event',
  ]);
});

test('the ranges alone give the same keys and splits, and none of the text', async () => {
  const source = job(
    "rowkey > 'b' AND rowkey <> 'c'",
    'STRING',
    "'scan.row-ranges' = '[a,m);[k,p)', 'owner' = 'Internal'",
  );
  const whole = documentOf({ source, samples: '# Internal\ng,5\n,9', keys: ['c'] });
  const { document } = shareable({ ...whole, name: 'Internal' }, { extent: 'ranges' });
  expect(JSON.stringify(document)).not.toMatch(/Internal|CREATE/);
  const [before, after] = await Promise.all(
    [whole, document].map((each) => explain({ source: `#${encodeFragment(each)}` })),
  );
  for (const field of ['configured', 'filter', 'read', 'splits', 'keys']) expect(after[field]).toEqual(before[field]);
  expect(() => linkOf(job('FALSE'), { extent: 'ranges' })).toThrow(/cannot be empty/);
});

test('the chunks alone hold the same keys', async () => {
  const source = NOISE + chunkLog('a.b', ['10', '9'], 'STRING') + exported('a.b:1', 7);
  const [before, after] = await Promise.all(
    [source, linkOf(source, { extent: 'ranges' })].map((text) => explain({ source: text, keys: ['2'] })),
  );
  expect([after.chunks, after.keys]).toEqual([before.chunks, [{ key: '2', chunk: 'a.b:1' }]]);
});

test('a comment of plain words travels, and so does one for Keyspan', () => {
  const source = `-- The EU's rows only (2 of them), as agreed.\n-- ==========\n-- keyspan: allow full-scan\n${job("rowkey = 'a'")}`;
  expect(shared(source).document.scan.source).toBe(source);
});

test('a withheld line that continues a command is a missing value', async () => {
  const source = `${MARK}\ncbt read t prefix=a\\\n${MARK}`;
  expect((await explain({ source })).findings[0].code).toBe('needs-value');
});

test('a password that sounds like one is not listed as a name', () => {
  const source = job("rowkey = 'a'", 'STRING', "'password' = 'hunter2secret',\n'scan.row-prefix' = 'a'");
  expect(shared(source, { extent: 'whole' }).texts[0].secrets).toEqual([{ name: 'password', line: 2 }]);
});

test.each([
  ['uncertain', 'import happybase\nfor k in ["a", "b"]:\n    if skip(k):\n        continue\n    table.row(k)'],
  ['upper-bound', 'cbt read t prefix=a count=5'],
])('the ranges alone keep the finding %s', async (code, source) => {
  const { findings } = await explain({ source: linkOf(source, { extent: 'ranges' }) });
  expect(findings.map((finding) => finding.code)).toEqual([code]);
});

test('the ranges alone keep a filter, and the chunks alone a prediction’s doubt', async () => {
  expect((await explain({ source: linkOf(job("rowkey > 'a' AND cf.n = 1"), { extent: 'ranges' }) })).residual).toBe(
    true,
  );
  const column = `sampled_key\n${Array.from({ length: 40 }, (_, at) => at ** 5).join('\n')}`;
  const predicted = makeDocument({
    tab: 'chunks',
    chunks: { column, result: 'min_key,max_key,row_estimate\n0,90224199,40000' },
  });
  const { findings } = await explain({
    source: `#${encodeFragment(shareable(predicted, { extent: 'ranges' }).document)}`,
  });
  expect(findings.map(({ code }) => code)).toContain('uncertain');
});

test('the keys alone leave out those of a live table, unless they are asked for', () => {
  const origins = { keys: { kind: 'live', label: 'Read from t', isPrivate: true } };
  const live = makeDocument({ tab: 'design', design: { keys: 'ann\nbob', origins } });
  expect(shareable(live, { extent: 'ranges' })).toMatchObject({
    leftOut: ['the keys'],
    document: { design: { keys: '' } },
  });
  expect(shareable(live, { extent: 'ranges', withPrivate: true }).document.design.keys).toContain('ann');
});

test('a text that cannot be read is withheld whole, and reads back as a missing value', async () => {
  const source = `${job("rowkey = 'a'")} oops 'S3CRET'`;
  expect(shared(source).document.scan.source).toBe(MARK);
  expect(await explain({ source: linkOf(source) })).toMatchObject({ read: [], findings: [{ code: 'needs-value' }] });
  expect(JSON.stringify(await explain({ source }))).not.toContain('S3CRET');
});

test('a DDL that is no job still gives Decode its types', () => {
  const source = "CREATE TABLE t (k STRING, m ROW<n BIGINT>) WITH ('pwd' = 'S3CRET')";
  const { document } = shareable(
    makeDocument({ tab: 'decode', scan: { source }, decode: { cells: ' r column=m:n, timestamp=1, value=a' } }),
  );
  expect([document.scan.source, document.decode.ddl]).toEqual([MARK, source.replace('S3CRET', MARK)]);
});

test.each([
  job(`rowkey = '${MARK}'`),
  `scan.row-prefix=a${MARK}`,
  `cbt read t prefix=${MARK}`,
  `P=${MARK}\ncbt read t prefix=$P`,
  `scan 't', {STARTROW => '${MARK}'}`,
  `{"rows": {"rowKeys": ["${MARK}"]}}`,
  `key ${MARK}`,
  `import happybase\ntable.row(b"${MARK}")`,
  `import happybase\ntable.row(b"a${MARK}")`,
  `import happybase\ntable.row(str(${MARK}))`,
])('the mark is a missing value, and never a key: %s', async (source) => {
  expect(await explain({ source })).toMatchObject({ read: [], findings: [{ code: 'needs-value' }] });
});

test('a backup holds all the work, and only recognised secrets are blanked', () => {
  const origins = { cells: { kind: 'live', label: 'Read from t', isPrivate: true } };
  const work = makeDocument({
    scan: {
      source: job("rowkey = 'a'", 'STRING', "'owner' = 'ann', 'pwd' = 'S3CRET'"),
      values: { OLD: 'x', DB_PASSWORD: 'S3CRET' },
    },
    decode: { cells: ' r column=m:n, timestamp=1, value=a', origins },
    design: { keys: 'a\nb', generator: { count: 10, seed: 1 }, splits: 'm', splitBy: 'balanced' },
  });
  const { document, texts } = backupOf(work);
  const scan = { ...work.scan, source: work.scan.source.replace('S3CRET', MARK), values: { OLD: 'x' } };
  expect(document).toEqual({ ...work, scan });
  expect(describeSecrets(texts)).toEqual(['“pwd” in the job, line 2', '“DB_PASSWORD” in the values']);
});

test('a comment in prose travels, with its dates, names and ticket', () => {
  const source = '# Backfill for Q3 2026 (BILL-4711): row_key starts at de#20260101, see scan.row-prefix.\n[a, m)\n';
  expect(shareable(makeDocument({ scan: { source } })).document.scan.source).toBe(source);
});
