import { relative, sep } from 'node:path';
import type { Severity } from '../../core/base/finding.ts';
import { groupBy } from '../../core/base/search.ts';
import { number, count, printable } from '../../core/base/words.ts';
import { formatRange } from '../../core/ranges/notation.ts';
import { usableLayout } from '../../layout/read-layout.ts';
import { warnOfUnusedValues } from '../files.ts';
import { checkedLayoutOption, type InputOptions, readSamplesFile } from '../inputs.ts';
import { asJson } from '../print.ts';
import { ProgressLine } from '../progress.ts';
import { filesAt } from '../repository/folders.ts';
import { type ScannedSource, scanSources } from '../repository/scanned-sources.ts';
import {
  isTestCode,
  isWorthKeeping,
  readSourceFile,
  type SourceFile,
  withSharedTables,
} from '../repository/sources.ts';
import { UsageError } from '../usage-error.ts';
import { brokenRules, type KeyRules } from './key-rules.ts';
import { type CheckedScan, checkedScansOf, lineOf, type Remark } from './remarks.ts';
import { piecesAmong } from './pieces.ts';
interface CheckOptions extends KeyRules, Pick<InputOptions, 'samples' | 'value' | 'layout'> {
  readonly failOn: 'warning' | 'error';
  readonly format: 'text' | 'github';
  readonly strict?: boolean;
  readonly json?: boolean;
}

const MOST_NOT_CHECKED = 20;
const GITHUB_LEVELS: Readonly<Record<Severity, string>> = { error: 'error', warning: 'warning', note: 'notice' };

function asAnnotation({ file, line, severity, code, message }: Remark): string {
  const escaped = (text: string, reserved: RegExp): string => printable(text).replace(reserved, encodeURIComponent);
  const place =
    file === null ? '' : ` file=${escaped(relative('.', file).replaceAll(sep, '/'), /[%:,]/g)},line=${line}`;
  return `::${GITHUB_LEVELS[severity]}${place}::${escaped(`${code}: ${message}`, /%/g)}`;
}

async function checkPaths(
  paths: readonly string[],
  options: CheckOptions,
): Promise<{ files: ScannedSource[]; passedOver: string[]; tests: number }> {
  const layout = await checkedLayoutOption(options.layout);
  const given = usableLayout(layout);
  const samples = await readSamplesFile(options.samples);
  const found = await filesAt(paths);
  const progress = new ProgressLine();
  const kept: SourceFile[] = [];
  const wanted = found.filter(({ inFolder = '' }) => !isTestCode(inFolder));
  for (const [at, each] of wanted.entries()) {
    progress.show(() => `Reading file ${number(at + 1)} of ${number(wanted.length)}`);
    const file = await readSourceFile(each);
    if (file && isWorthKeeping(file, given)) kept.push(file);
  }
  const files = await scanSources(withSharedTables(kept), { values: options.value, layout, samples }, (done) =>
    progress.show(() => `Checking file ${number(done + 1)} of the ${number(kept.length)} that may hold a scan`),
  );
  progress.clear();
  const withScans = new Set(files.map(({ path }) => path));
  return {
    files,
    passedOver: found.flatMap(({ path }) => (withScans.has(path) ? [] : path)),
    tests: found.length - wanted.length,
  };
}

export async function checkCommand(paths: string[], options: CheckOptions): Promise<void> {
  if (options.table !== undefined && !options.reads && !options.skips)
    throw new UsageError('--table limits --reads and --skips to one table, so give one of those too.');
  const { files, passedOver, tests } = await checkPaths(paths, options);
  const scans = files.flatMap((file) => checkedScansOf(file, options.samples).sort((a, b) => a.line - b.line));
  const { remarks: ofRules, needed } = brokenRules(scans, options);
  const notChecked = scans.filter((scan) => scan.doubt && !options.strict && !needed.has(scan));
  const checked = scans.filter((scan) => !notChecked.includes(scan));
  const pieces = piecesAmong(checked);
  // Several scans may share the text that a finding is about.
  const distinct = [
    ...groupBy(
      checked.flatMap((scan) => pieces.get(scan) ?? scan.remarks),
      lineOf,
    ).values(),
  ].map(([first]) => first!);
  const remarks = [
    ...[...groupBy(distinct, ({ file }) => file).values()].flatMap((own) => own.sort((a, b) => a.line! - b.line!)),
    ...ofRules,
  ];
  const standing = remarks.filter(({ allowed }) => !allowed);
  const passed = !standing.some(({ severity }) => severity === 'error' || severity === options.failOn);
  process.exitCode = passed ? 0 : 1;
  warnOfUnusedValues(
    options.value,
    files.map(({ analysis }) => analysis),
  );

  const named = (some: readonly CheckedScan[]): CheckedScan[] => some.filter(({ name }) => name !== null);
  if (options.json) {
    const report = {
      passed,
      scans: named(scans).map(({ file, name, line, analysis }) => ({
        file,
        name,
        line,
        read: analysis!.read.map(formatRange),
      })),
      findings: remarks,
      notChecked: notChecked.map(({ file, line, name, doubt }) => ({
        file,
        line,
        scan: name,
        code: doubt!.code,
        message: doubt!.message,
      })),
      passedOver,
    };
    return void process.stdout.write(`${asJson(report)}\n`);
  }
  const tally = (['error', 'warning', 'note'] as const).map((severity) =>
    count(standing.filter((each) => each.severity === severity).length, severity),
  );
  const summary = [
    `Checked ${count(named(checked).length, 'scan')} in ${count(new Set(checked.map(({ file }) => file)).size, 'file')}: ${tally.join(', ')}.`,
    remarks.length > standing.length && `${count(remarks.length - standing.length, 'warning')} allowed by a comment.`,
    pieces.size > 0 &&
      `${count(pieces.size, 'scan')} follow each other through a salt’s buckets, and were checked together.`,
    passedOver.length > tests && `Skipped ${count(passedOver.length - tests, 'file')} without a scan.`,
    tests > 0 && `Left out ${count(tests, 'file')} of test code; name one to check it.`,
  ];
  const lines = [
    ...standing.map(options.format === 'github' ? asAnnotation : lineOf),
    summary.filter(Boolean).join(' '),
    ...listNotChecked(notChecked),
  ];
  process.stdout.write(`${lines.join('\n')}\n`);
}

function listNotChecked(scans: readonly CheckedScan[]): string[] {
  if (scans.length === 0) return [];
  const hasNeeds = scans.some(({ analysis }) => analysis?.scan.kind === 'waiting');
  return [
    `Not checked: ${count(scans.length, 'scan')}.${hasNeeds ? ' --value gives a missing value.' : ''} --strict fails on these.`,
    // The dash keeps a file's name from passing for a command to a CI runner.
    ...scans
      .slice(0, MOST_NOT_CHECKED)
      .map(({ file, line, doubt }) => printable(`  - ${file}:${line}: ${doubt!.message}`)),
    ...(scans.length > MOST_NOT_CHECKED
      ? [`  … and ${number(scans.length - MOST_NOT_CHECKED)} more; --json lists them all`]
      : []),
  ];
}
