// Measures ratios within one run, and prints each beside its target. Name sections to run only those.
import { cpus } from 'node:os';
import { results } from './measure.ts';

const SECTIONS = [
  'algebra',
  'explain',
  'corners',
  'code',
  'sharing',
  'layouts',
  'cells',
  'keys',
  'sets',
  'chunks',
  'design',
  'log',
  'proxy',
  'page',
];

console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0].model}`);
for (const name of process.argv.length > 2 ? process.argv.slice(2) : SECTIONS) {
  if (!SECTIONS.includes(name)) throw new Error(`The sections are ${SECTIONS.join(', ')}`);
  console.log(`\n${name}`);
  const start = process.uptime();
  await (await import(`./${name}.ts`)).default();
  console.log(`  in ${Math.round(process.uptime() - start)} s`);
}
console.log(
  `\n${results.filter(Boolean).length} of ${results.length} targets met, in ${Math.round(process.uptime())} s`,
);
