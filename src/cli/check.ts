import { messageOf, type Severity } from '../core/base/finding.ts';
import { reportFinding } from '../core/base/report.ts';
import { groupBy } from '../core/base/search.ts';
import { count, printable, quote } from '../core/base/words.ts';
import { parseRowKey, quoteKey } from '../core/keys/escaped.ts';
import { intersectCoalesced, subtract } from '../core/ranges/intersect.ts';
import { formatRange } from '../core/ranges/notation.ts';
import { isSingleKey, prefixRange, type RowRange, singleKey } from '../core/ranges/range.ts';
import type { Layout } from '../layout/layout.ts';
import { opensAsQuery } from '../layout/query/clauses.ts';
import { isLeadingParts, keyGivenByParts } from '../layout/query/typed-key.ts';
import { isAllowed } from '../scan/analysis/allowances.ts';
import { hasScans } from '../scan/model/reading.ts';
import { FIT } from '../text/detection.ts';
import { scanFile, warnOfUnusedValues, type ScannedFile } from './files.ts';
import { checkedLayoutOption, type InputOptions, readSamplesFile } from './inputs.ts';
import { asJson } from './print.ts';
import { UsageError } from './usage-error.ts';

interface CheckOptions extends Pick<InputOptions, 'samples' | 'value' | 'layout'> {
  readonly reads?: string[];
  readonly skips?: string[];
  readonly failOn: 'warning' | 'error';
  readonly json?: boolean;
}

interface Remark {
  /** Null for what is said of all the files together. */
  readonly file: string | null;
  readonly line: number | null;
  readonly scan: string | null;
  readonly severity: Severity;
  readonly code: string;
  readonly message: string;
  readonly allowed: boolean;
}

/** A connector that is Bigtable's, HBase's or a placeholder, or an option of a row range. */
const NAMES_A_CONNECTOR = /'connector[.\w]*'\s*=\s*(?:'[^']*(?:bigtable|hbase)|'?(?:\$\{|\{\{))|'scan\.row-/i;
const NAMES_A_STORE = /bigtable|hbase|\bscan[._]row|\bcbt\s/i;

/** A file that cannot be read fails the check only if it was plainly meant for a store. Most of a repository is not. */
function isPassedOver({ analysis: { reading, source, format, findings }, scans }: ScannedFile): boolean {
  if (findings.some(({ code }) => code === 'too-large')) return false;
  // A placeholder could stand for a whole table's DDL, but in most templates it does not.
  if (format.name === 'flink-sql' && scans.every((scan) => scan.analysis.scan.script === undefined))
    return !(NAMES_A_CONNECTOR.test(source) && (scans.length > 0 || !hasScans(reading)));
  // Other libraries have a `read_rows` or a `getScanner` too.
  if (scans.length > 0)
    return !NAMES_A_STORE.test(source) && scans.every(({ analysis }) => analysis.scan.kind === 'unseen');
  if (reading.kind !== 'unreadable' || source === '') return true;
  return !NAMES_A_STORE.test(source) && format.fit(source) < FIT.marked;
}

function remarksOn({ path, analysis, scans }: ScannedFile, samplesPath: string | undefined): Remark[] {
  const lines = analysis.source.includes('keyspan:') ? analysis.source.split('\n') : [];
  const remarks = (scans.length > 0 ? scans : [{ name: null, line: 1, analysis }]).flatMap((scan) =>
    scan.analysis.findings.map((finding): Remark => {
      const { severity, code, message, input, line } = reportFinding(finding);
      const isInSamples = input === 'samples' && samplesPath !== undefined && line !== null;
      const ownLine = input === 'source' ? (line ?? scan.line) : scan.line;
      const allowed = severity === 'warning' && isAllowed(lines, ownLine, finding.code);
      return {
        file: isInSamples ? samplesPath : path,
        line: isInSamples ? line : ownLine,
        scan: scan.name,
        severity,
        code,
        message,
        allowed,
      };
    }),
  );
  // Several scans may share the text that a finding is about.
  return [...groupBy(remarks, lineOf).values()].map(([first]) => first!).sort((a, b) => a.line! - b.line!);
}

/** One key, or with leading parts alone all the keys that have them. */
function keysOption(flag: string, text: string, layout: Layout | undefined): RowRange {
  try {
    const byParts = layout && keyGivenByParts(layout, text);
    return byParts !== undefined && isLeadingParts(layout!, byParts)
      ? prefixRange(byParts)
      : singleKey(byParts ?? parseRowKey(text));
  } catch (error) {
    throw new UsageError(`${flag} ${text}: ${messageOf(error)}`);
  }
}

function keyRemarks(files: readonly ScannedFile[], { reads = [], skips = [] }: CheckOptions): Remark[] {
  const scans = files.flatMap(({ path, scans: own }) => own.map((scan) => ({ ...scan, path })));
  const layouts = [...new Set(scans.flatMap(({ analysis }) => analysis.layout?.layout ?? []))];
  // Parts are those of the first layout that has them.
  const keysOf = (flag: string, text: string): RowRange =>
    keysOption(
      flag,
      text,
      layouts.find(({ parts }) =>
        opensAsQuery(
          text,
          parts.map(({ name }) => name),
        ),
      ) ?? layouts[0],
    );
  const base = { severity: 'error', allowed: false, file: null, line: null, scan: null } as const;
  const isRead = (keys: RowRange): boolean =>
    subtract(
      [keys],
      scans.flatMap(({ analysis }) => intersectCoalesced([keys], analysis.read)),
    ).length === 0;
  return [
    ...reads.flatMap((text) => {
      const keys = keysOf('--reads', text);
      const message = isSingleKey(keys)
        ? `No scan reads ${quoteKey(keys.start)}.`
        : `The scans do not read every key with ${quote(text)}.`;
      return isRead(keys) ? [] : { ...base, code: 'key-not-read', message };
    }),
    ...skips.flatMap((text) => {
      const keys = keysOf('--skips', text);
      const what = isSingleKey(keys) ? quoteKey(keys.start) : `keys with ${quote(text)}`;
      return scans
        .filter(({ analysis }) => intersectCoalesced([keys], analysis.read).length > 0)
        .map(({ path, line, name }) => ({
          ...base,
          file: path,
          line,
          scan: name,
          code: 'key-read',
          message: `${quote(name)} reads ${what}.`,
        }));
    }),
    ...(files.length === 0 ? [{ ...base, code: 'no-scan', message: 'No file holds a scan.' }] : []),
  ];
}

function lineOf({ file, line, severity, code, message }: Remark): string {
  return printable(`${file === null ? 'keyspan' : `${file}:${line}`}: ${severity} ${code}: ${message}`);
}

export async function checkCommand(paths: string[], options: CheckOptions): Promise<void> {
  await checkedLayoutOption(options.layout);
  const samplesText = await readSamplesFile(options.samples);
  const all: ScannedFile[] = [];
  for (const path of new Set(paths)) all.push(await scanFile(path, options, samplesText));
  const files = all.filter((file) => !isPassedOver(file));
  const remarks = [...files.flatMap((file) => remarksOn(file, options.samples)), ...keyRemarks(files, options)];
  const standing = remarks.filter(({ allowed }) => !allowed);
  const passed = !standing.some(({ severity }) => severity === 'error' || severity === options.failOn);
  process.exitCode = passed ? 0 : 1;
  warnOfUnusedValues(
    options.value,
    files.map(({ analysis }) => analysis),
  );

  const passedOver = all.filter((file) => !files.includes(file)).map(({ path }) => path);
  const scans = files.flatMap(({ path, scans: own }) =>
    own.map(({ name, line, analysis }) => ({ file: path, name, line, read: analysis.read.map(formatRange) })),
  );
  if (options.json) return void process.stdout.write(`${asJson({ passed, scans, findings: remarks, passedOver })}\n`);
  const tally = (['error', 'warning', 'note'] as const).map((severity) =>
    count(standing.filter((each) => each.severity === severity).length, severity),
  );
  const summary = [
    `Checked ${count(scans.length, 'scan')} in ${count(files.length, 'file')}: ${tally.join(', ')}.`,
    remarks.length > standing.length && `${count(remarks.length - standing.length, 'warning')} allowed by a comment.`,
    passedOver.length > 0 && `Passed over ${count(passedOver.length, 'file')} without a scan.`,
  ];
  process.stdout.write(`${[...standing.map(lineOf), summary.filter(Boolean).join(' ')].join('\n')}\n`);
}
