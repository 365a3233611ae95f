import { createServer } from 'vite';
import { ddl, job } from '../../src/testing/samples.ts';
import { LANGUAGES, sourceFile } from './code.ts';
import { ms, report, timeInTurns } from './measure.ts';

const times = (count, lineOf) => Array.from({ length: count }, (_, at) => lineOf(at)).join('\n');

const FILES = {
  ...Object.fromEntries(Object.keys(LANGUAGES).map((name) => [name, sourceFile(name, 5000)])),
  SQL: times(
    1667,
    (at) =>
      `${ddl('STRING', `'note' = 'n${at}'`).replace('TABLE t', `TABLE t${at}`)}SELECT 'x${at}' FROM t${at} WHERE rowkey > 'k${at}';`,
  ),
  shell: times(2500, (at) => `echo "step ${at}"\ncbt read t prefix=k${at}#`),
};

const PIPELINE = 'source:\n  type: mysql\n  tables: a.b\n';
/** Each with the line that patterns stumble on, and with a harmless one of its length. */
const BANNERS = {
  'dashes above a pipeline': (mark) => `# ${mark.repeat(80)}\n${PIPELINE}`,
  'dashes in a WITH clause': (mark) => job("rowkey = 'a'", 'STRING', `\n-- ${mark.repeat(80)}\n'a' = 'b'`),
  'Helm tags': (mark) =>
    `${times(60, (at) => (mark === '-' ? `a${at}: {{ .A }}-{{ .B }}` : `a${at}: some plain value.`))}\n${PIPELINE}`,
  'blank lines': (mark) =>
    `${(mark === '-' ? '     \n' : 'INFO \n').repeat(20_000)}RowRangeSplit{splitId='0', range=[a, m)}`,
};

/** The library does not export making a link, and only Vite can load the source with its grammars. */
async function loadSource() {
  const server = await createServer({
    server: { middlewareMode: true, ws: false, watch: null },
    ssr: { external: ['papaparse', 'protobufjs', 'yaml'] },
    logLevel: 'error',
  });
  const files = ['link', 'request', 'sharing/share', 'explain'];
  const modules = await Promise.all(files.map((file) => server.ssrLoadModule(`/src/document/${file}.ts`)));
  return Object.assign({ close: () => server.close() }, ...modules);
}

export default async function sharing() {
  const { close, documentOf, encodeFragment, explain, shareable } = await loadSource();
  let turn = 0;
  for (const [name, file] of Object.entries(FILES)) {
    const fresh = () => ({ source: file + '\n'.repeat(turn++) });
    const [answering, linking] = await timeInTurns(
      [() => explain(fresh()), () => encodeFragment(shareable(documentOf(fresh())).document)],
      3,
    );
    report(`a link to 5,000 lines of ${name}: of answering`, linking / answering, '≤', 5, ms(linking));
  }
  for (const [name, textOf] of Object.entries(BANNERS)) {
    const works = ['-', 'x'].map((mark) => async () => {
      for (let time = 0; time < 20; time++) await explain({ source: textOf(mark) + '\n'.repeat(turn++ % 50) });
    });
    const [odd, plain] = await timeInTurns(works, 3);
    report(`${name}: of plain text of that size`, odd / plain, '≤', 5, ms(odd / 20));
  }
  await close();
}
