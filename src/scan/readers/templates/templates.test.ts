import { expect, test } from 'vitest';
import { makeDocument } from '../../../document/schema.ts';
import { shareable } from '../../../document/sharing/share.ts';
import { explain } from '../../../index.ts';
import { TABLE } from '../../../testing/code.ts';

const r = String.raw;
const query = (where, options = '') => `${TABLE}${options});\nSELECT * FROM t ${where}`;

test.each([
  [query('', ", 'scan.row-prefix' = '${P:-eu}#'"), { P: "it's" }, ["[it's#, it's$)"]],
  [query('', ", 'scan.row-prefix' = {{ .Values.tenant | squote }}"), { '.Values.tenant': 'a' }, ['[a, b)']],
  [
    query('', "{% if narrow %}, 'scan.row-prefix' = 'a'{% else %}, 'scan.row-prefix' = 'x'{% endif %}"),
    { narrow: 'false' },
    ['[x, y)'],
  ],
  [query('', ", 'scan.row-prefix' = '${P}', 'scan.row-key-encoding' = 'BASE64'"), { P: '/w==' }, [r`[\xff, *)`]],
  [query("WHERE rk >= '${LOW}' AND cf.n > ${MIN}"), { LOW: 'k' }, ['[k, *)']],
  [query("WHERE '${MODE}' = 'all' OR rk > 'k'"), { MODE: 'all' }, ['(*, *)']],
  [query('WHERE rk = ${N}').replace('rk STRING', 'rk INT'), { N: '1' }, [r`[\x00\x00\x00\x01, \x00\x00\x00\x02)`]],
  [query('${FILTER}'), { FILTER: "WHERE rk = 'a'" }, ['[a, a]']],
  ['scan.row-prefix: {{ tenant | quote }}', { tenant: 'a: "b' }, ['[a: "b, a: "c)']],
  ['{"scan.row-prefix": "${P}", "project": "${PROJECT}"}', { P: 'a"' }, ['[a", a#)']],
  ['prefix ${P}', { P: r`\xff\x00` }, [r`[\xff\x00, \xff\x01)`]],
  ['cbt -project $PROJECT read t prefix="$P#"', { P: '$(x) ;' }, ['[$(x) ;#, $(x) ;$)']],
  [`hbase shell <<EOF\nscan '$TABLE', {STARTROW => '$FROM'}\nEOF`, { FROM: 'a' }, ['[a, *)']],
])('%s needs only what reaches a bound', async (source, values, read) => {
  const waiting = await explain({ source });
  expect([waiting.needs.map(({ name }) => name), waiting.read]).toEqual([Object.keys(values), []]);
  expect(await explain({ source, values })).toMatchObject({ read, needs: [] });
});

test('each scan waits for its own values, and findings stay on their lines', async () => {
  const source = `-- \${UNUSED}\n${query("WHERE rk = '${KEY}';")}\nSELECT * FROM t\nWHERE rk LIKE 'a%' AND cf.n = \${N}`;
  const { scans } = await explain({ source });
  expect(scans.map(({ name, findings }) => [name, findings.map(({ code, line }) => `${code} ${line}`)])).toEqual([
    ['t', ['needs-value 3']],
    ['t#2', ['not-pushed 5', 'full-scan 5']],
  ]);
});

test('a loop in a template is not passed over', async () => {
  const { findings } = await explain({ source: `${TABLE});\n{% for x in xs %}SELECT * FROM t;{% endfor %}` });
  expect(findings).toMatchObject([{ code: 'uncertain', line: 2 }]);
});

test('a log is no template', async () => {
  expect((await explain({ source: "RowRangeSplit{splitId='0', range=[${a}, z)}" })).read).toEqual(['[${a}, z)']);
});

test('a link holds the values that the text takes, and no other', () => {
  const scan = { source: 'prefix ${P}', values: { P: 'a', OLD: 'b' } };
  expect(shareable(makeDocument({ scan })).document.scan.values).toEqual({ P: 'a' });
});
