import { whenLoaded } from '../core/base/on-demand.ts';
import { printable } from '../core/base/words.ts';
import { analyseCells } from '../decode/analyse.ts';
import { ROW_KEY } from '../decode/cell-types.ts';
import { ROW_EXPORTS } from '../decode/export.ts';
import { cellReport } from '../decode/report.ts';
import { rowsOf } from '../decode/rows.ts';
import { analyseValue } from '../decode/value.ts';
import { scriptWithin } from '../scan/readers/script-within.ts';
import { checkedLayoutOption, readTextFile } from './inputs.ts';
import { printCells, printValue } from './print-cells.ts';
import { asJson, printFindings } from './print.ts';
import { UsageError } from './usage-error.ts';

interface DecodeOptions {
  readonly types?: readonly string[];
  readonly layout?: string;
  readonly json?: boolean;
  readonly csv?: boolean;
}

export async function decodeCommand(path: string, options: DecodeOptions): Promise<void> {
  if ([path, ...(options.types ?? []), options.layout].filter((each) => each === '-').length > 1)
    throw new UsageError('Standard input can give only one of the inputs.');
  const layout = await checkedLayoutOption(options.layout);
  const source =
    options.types && (await Promise.all(options.types.map((file) => readTextFile(file, 'source')))).join('\n');
  const text = await readTextFile(path, 'text');
  const analysis = await whenLoaded(() => analyseCells({ text, source, layout }, scriptWithin));
  const { cells, findings } = analysis;
  process.exitCode = cells.length === 0 || findings.some(({ severity }) => severity === 'error') ? 1 : 0;
  if (options.json) return void process.stdout.write(`${asJson(cellReport(analysis))}\n`);
  if (options.csv) {
    for (const finding of printFindings(findings)) process.stderr.write(`${finding}\n`);
    const csv = cells.length > 0 ? ROW_EXPORTS.CSV(analysis, rowsOf(analysis)) : '';
    // A file gets the cells' text as it is, and a terminal nothing that it would act on.
    return void process.stdout.write(process.stdout.isTTY ? csv.split('\n').map(printable).join('\n') : csv);
  }
  const [only, other] = cells;
  const isOneValue =
    only?.column === ROW_KEY &&
    !other &&
    only.value === undefined &&
    findings.every(({ severity }) => severity === 'note');
  const value = isOneValue ? await whenLoaded(() => analyseValue({ bytes: only.bytes, layout, source })) : undefined;
  process.stdout.write(`${value ? printValue(only!.bytes, value) : printCells(analysis)}\n`);
}
