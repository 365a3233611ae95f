import { describe, expect, test } from 'vitest';
import { readKeys } from '../../tables/keys/index.ts';
import { chunkLog } from '../../testing/cdc-log.ts';
import { makeDocument } from '../schema.ts';
import { VIEWS } from '../views.ts';
import { backupOf, describeSecrets, shareable } from './share.ts';

/* In each text, what stands between two § is not needed. */

const MARK = '__withheld__';
const whole = (text) => text.replaceAll('§', '');
const reportOf = (document) => VIEWS[document.tab].report(VIEWS[document.tab].analyse(document));

function sharedText(tab, field, text, others = {}) {
  const sent = makeDocument({ tab, [tab]: { ...others, [field]: text } });
  const { document } = shareable(sent);
  expect(reportOf(document)).toEqual(reportOf(sent));
  expect(shareable(document).document).toEqual(document);
  return document[tab][field];
}

const expectWithheld = (tab, field, others?) => (text) =>
  expect(sharedText(tab, field, whole(text), others)).toBe(text.replace(/§[^§]*§/g, MARK));

const COMMANDS = [
  '$ cbt §-access-token hunter2§ createtable §t§ splits=g,p',
  "echo §hunter2§ | §kinit§\ncreate '§t§', '§cf§', {ENCRYPTION_KEY => '§hunter2§'}, SPLITS => ['g', 'p']",
  `§kinit me hunter2§\necho "create '§t§', SPLITS => [\\"g\\", \\"p\\"], X_Y => '§hunter2§'" | hbase shell -n`,
  "hbase:001:0> create '§t§', {NUMREGIONS => 4, SPLITALGO => 'HexStringSplit', OWNER => '§hunter2§'}",
  "§kinit hunter2§\nhbase> get_splits '§t§'\nTotal number of splits = 3\ng\np\nTook 0.1 seconds",
];

describe('of a table or a tool’s output, only what is read travels', () => {
  test.each([
    'id,email,note,written\nu1,§a@x§,"§a, ""b""§",2026-01-03\nu2,§b@x§,§u2§,2026-01-02\nu3,,§c§,2026-01-01',
    'name,note\nann,§hunter2§\nbob,§hunter3§',
    'u1\t§hunter2§\nu2\t§hunter3§',
    'mysql> §SELECT * FROM u WHERE a = "hunter2";§\n+----+---+\n| id | a |\n+----+---+\n| u1 | §x§ |\n| u2 | §y§ |\n+----+---+',
    '[{"id": "u1", "a": "§hunter2§"}, {"a": "§hunter3§", "id": "u2"}]',
    '*** 1. row ***\nid: u1\n a: §hunter2§\n*** 2. row ***\nid: u2\n a: §hunter3§',
    "hbase:001:0> scan '§u§', {FILTER => '§hunter2§'}\nROW   COLUMN+CELL\n u1 column=f:a, timestamp=17, value=§a b§\n u2 column=f:a, timestamp=16, value=§c§\n2 row(s)",
    "hbase> get 'u', 'u1'\nCOLUMN  CELL\n f:a timestamp=17, value=§hunter2§\n1 row(s)",
    `$ cbt §-access-token hunter2§ read §u§\n${'-'.repeat(40)}\nu1\n  f:a   @ 2026/03/04-05:06:07.089000\n    "§hunter2§"`,
  ])('Design’s keys: %s', expectWithheld('design', 'keys'));

  test.each([
    `$ §X=hunter2§ cbt §-access-token hunter2§ read §u§ keys-only=true\n${'-'.repeat(40)}\nu1\n  f:a   @ 2026/03/04-05:06:07.089000\n    ""`,
  ])('Decode’s rows: %s', expectWithheld('decode', 'cells'));

  test('a wrapped value goes, and the key beside it stays', () => {
    const lines = (first, second, third) =>
      [
        'ROW                   COLUMN+CELL',
        ` a-key-that-is-longer column=f:q, timestamp=2026-03-04T05:06:07.089, value=${first}`,
        ` -than-its-column     ${second}`,
        `                      ${third}`,
        '1 row(s)',
      ].join('\n');
    expect(sharedText('design', 'keys', lines('hunte', 'r'.repeat(58), '2'))).toBe(lines(MARK, '', ''));
  });

  test('the columns of an aligned table stay in step', () => {
    const text = (note) => `a    note             id\n-    ----             --\n${note}  u1\n                      u2`;
    expect(sharedText('design', 'keys', text('1234 hunter2 hunter3'))).toBe(text(`     ${MARK}   `));
  });

  test.each([
    ...COMMANDS,
    'key,offset,note\ng,1,§hunter2§\np,2,§x§',
    '[{"rowKey": "Zw==", "offsetBytes": "1000", "note": "§hunter2§"}]',
    '§kinit hunter2§\n§url hunter2§ RowKeySample{key=g, offsetBytes=9}',
    "hbase> list_regions '§t§'\n  SERVER_NAME | START_KEY | END_KEY |\n ------------ | --------- | ------- |\n §db.a.company§ |           |       g |\n §db.b.company§ |         g |         |\n 2 rows",
  ])('the samples: %s', expectWithheld('scan', 'samples', { source: '[a, z)' }));

  test.each(COMMANDS)('the split points: %s', expectWithheld('design', 'splits', { keys: 'a\nz', splitBy: 'typed' }));

  test.each([
    'splitId,splitStart,splitEnd,url,records\nt:0,,10,§mysql://r:hunter2@h§,5\nt:1,10,,§hunter2§,7',
    '[{"splitId": "t:0", "splitStart": null, "splitEnd": ["a"], "url": "§hunter2§"}, {"splitId": "t:1", "splitStart": ["a"]}]',
  ])('a chunk list: %s', expectWithheld('chunks', 'source'));

  test.each(['note,id\n§hunter2§,1\n§hunter3§,2\n§x§,9'])(
    'the real keys: %s',
    expectWithheld('chunks', 'column', { source: chunkLog('a.b', [5]) }),
  );

  test.each(['min_key,max_key,row_count,note\n1,1000,500,§hunter2§'])(
    'the figures: %s',
    expectWithheld('chunks', 'result'),
  );
});

test('a withheld column that the receiver chooses is a missing value', () => {
  const { keys, diagnostics } = readKeys({ keys: `id,a\nu1,${MARK}\nu2,${MARK}`, spelling: null, column: 2 });
  expect([keys, diagnostics.map(({ code }) => code)]).toEqual([[], ['needs-value']]);
});

test.each(['needed', 'whole'])(
  'with the %s text, a value that sounds like a name leaves the line under it',
  (extent) => {
    const cells = 'ROW   COLUMN+CELL\n admin column=cf:password, timestamp=1, value=my-pass\n1 row(s)';
    expect(shareable(makeDocument({ tab: 'decode', decode: { cells } }), { extent }).document.decode.cells).toBe(cells);
  },
);

test.each([
  ['scan', 'samples', 'key,offset\n\\xzz,1\nhunter,2'],
  ['scan', 'keys', 'a\\xzz\nhunter'],
  ['design', 'keys', 'a\\xzz\nhunter'],
  ['design', 'splits', 'a\\xzz\nhunter'],
])('data that cannot be read is withheld whole: %s %s', (tab, field, text) => {
  const choices = { scan: { keysSpelling: 'hex' }, design: { spelling: 'hex', splitBy: 'typed' } }[tab];
  const { document, texts } = shareable(makeDocument({ tab, [tab]: { ...choices, [field]: text } }));
  expect(document[tab][field]).toBe(MARK);
  expect(texts).toMatchObject([{ isWhollyWithheld: true }]);
  expect(reportOf(document).findings.map(({ code }) => code)).toContain('needs-value');
});

test.each([
  'scan.row-prefix: a\nusers:\n  "mysql://root:hunter@db": 1\n  a8f3hunter93kd0: bob\n  admin:hunter!: x',
  '{"scan.row-prefix": "a", "tokens": {"9hunter8f3": true, "AKIAHUNTER7EXAMPLEHUNTER": true}}',
  'scan.row-prefix=a\n7f3hunter9c1=bob',
  '{"rows": {"rowKeys": ["YQ=="]}, "headers": {"Basic 8hunter==": true}}',
])('what stands in a name’s place and is no name is withheld: %s', (source) => {
  const sent = makeDocument({ scan: { source } });
  const { document } = shareable(sent);
  expect(document.scan.source).not.toMatch(/hunter/i);
  expect(reportOf(document).read).toEqual(reportOf(sent).read);
  expect(reportOf(sent).read).toHaveLength(1);
  expect(shareable(document).document).toEqual(document);
});

test('names stay', () => {
  const names = [
    'log4j2.rootLogger',
    's3a.endpoint',
    'serverID',
    'app.kubernetes.io/name',
    'SHA256_SUM',
    '名前',
    'a[0].b',
  ];
  const source = `scan.row-prefix: a\n${names.map((name) => `${name}: true`).join('\n')}`;
  expect(shareable(makeDocument({ scan: { source } })).document.scan.source).toBe(source);
});

test.each(['log in with dana and walrus', 'run as root, walrus', 'le mot de passe est walrus'])(
  'a comment on logging in stays at home: %s',
  (comment) => expect(sharedText('scan', 'source', `# ${comment}\n[a, b)`)).toBe(`# ${MARK}\n[a, b)`),
);

test('regions whose keys hold a pipe keep their columns, however many there are', () => {
  const row = (...cells) => ` ${cells.map((cell, at) => cell.padStart([30, 8, 8, 4, 3][at])).join(' | ')} |`;
  const regions = Array.from({ length: 300 }, (_, at) =>
    row(`hunter-${at}.example`, `a|${100 + at}`, `a|${101 + at}`, '10', '7'),
  );
  const dashes = [30, 8, 8, 4, 3].map((width) => '-'.repeat(width));
  const text = [row('SERVER_NAME', 'START_KEY', 'END_KEY', 'SIZE', 'REQ'), row(...dashes), ...regions].join('\n');
  expect(sharedText('scan', 'samples', text, { source: '[a, z)' })).not.toContain('hunter');
});

test.each([
  'key,note,db_password\nu1,hello,§secret0§\nu2,world,"§a,b§"',
  'key,größe,名前,pwd\nu1,1,a,§x§\nu2,2,b,§y§',
  'key;note;API token\nu1;hello;§x§\nu2;world;§y§',
  '| key | n | pwd |\n|---|---|---|\n| u1 | a | §x§ |\n| u2 | b | §y§ |',
])('with the whole text, and in a backup, a column that is named like a secret is blanked: %s', (text) => {
  const sent = makeDocument({ scan: { source: '[a, z)', keys: whole(text) } });
  for (const { document, texts } of [shareable(sent, { extent: 'whole' }), backupOf(sent)]) {
    expect(document.scan.keys).toBe(text.replace(/§[^§]*§/g, MARK));
    expect(describeSecrets(texts)).toEqual([expect.stringMatching(/^“(?:db_password|API token|pwd)” in the list/)]);
  }
});

test.each([
  'password\thunter1\napi_key\thunter2\nsecret\thunter3',
  'db,password,hunter1\napi,token,hunter2',
  'rowkey,setting,value\nacme,password,hunter1\nglobex,token,hunter2',
  'rowkey,db_password,note\nacme,hunter_secret,a\nglobex,hunter,b',
])('no value of a table of settings stays in the whole text: %s', (source) => {
  const { document, texts } = backupOf(makeDocument({ scan: { source } }));
  expect(`${document.scan.source} ${describeSecrets(texts).join()}`).not.toContain('hunter');
});

test('a column of passwords is not taken for the keys because it fits the layout', () => {
  const keys = 'user,password\nann,hunter#1\nbob,hunter#2';
  const { document } = shareable(makeDocument({ layout: '{t}#{id:digits}', scan: { source: 'prefix a', keys } }));
  expect(document.scan.keys).not.toContain('hunter');
});
