import { existsSync, lstatSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { isFatal } from '../core/base/finding.ts';
import { whenLoaded } from '../core/base/on-demand.ts';
import { reportFinding } from '../core/base/report.ts';
import { list, printable } from '../core/base/words.ts';
import { formatRange } from '../core/ranges/notation.ts';
import { type ScanAnalysis, shownLayout } from '../scan/analysis/analyse.ts';
import { everyScan } from '../scan/analysis/every-scan.ts';
import { cutJob, restAfter } from '../scan/analysis/sets/cutting.ts';
import { fileNameFor, pieceNames, writePieces } from '../scan/edit/write-piece.ts';
import { exportPieces } from '../scan/explain/export/pieces.ts';
import { cuttingCaveats, pieceAmount, rangesInWords } from '../scan/explain/sets.ts';
import { scanView } from '../scan/view.ts';
import { exportNamed } from './export.ts';
import { warnOfUnusedValues } from './files.ts';
import { checkedLayoutOption, type InputOptions, readInput } from './inputs.ts';
import { keysOption, layoutsOf } from './keys-option.ts';
import { asJson, printTable } from './print.ts';
import { UsageError } from './usage-error.ts';

interface ShardOptions extends Omit<InputOptions, 'key' | 'column'> {
  readonly into?: number;
  readonly after?: string;
  readonly out?: string;
  readonly as?: string;
  readonly json?: boolean;
}

async function chosenScan(path: string, options: ShardOptions): Promise<ScanAnalysis> {
  const document = await readInput(path, options);
  const analysis = await whenLoaded(() => scanView.analyse(document));
  warnOfUnusedValues(options.value, [analysis]);
  const failure = analysis.findings.find(isFatal);
  if (document.tab !== 'scan' || analysis.isBlank || analysis.stream)
    throw new Error(`${path} holds no job that reads row keys.`);
  if (failure)
    throw new Error(
      `Cannot cut ${path}${failure.input === 'source' ? '' : `, because of its ${failure.input}`}. ${reportFinding(failure).message}`,
    );
  const names = (await whenLoaded(() => everyScan(analysis))).map(({ name }) => name);
  if (names.length > 1 && document.scan.table === null)
    throw new UsageError(`${path} has several scans. Choose one with --table: ${names.join(', ')}.`);
  return analysis;
}

async function writeFiles(folder: string, names: readonly string[], texts: readonly string[]): Promise<void> {
  const paths = names.map((name) => join(folder, name));
  await mkdir(folder, { recursive: true }).catch(({ code }: NodeJS.ErrnoException) => {
    throw new UsageError(
      `Cannot write to ${folder}: ${code === 'EACCES' ? 'permission is denied' : 'it is not a folder'}.`,
    );
  });
  const taken = paths.filter((path) => lstatSync(path, { throwIfNoEntry: false }));
  if (taken.length > 0)
    throw new UsageError(
      `Nothing was written, since ${list(taken)} ${taken.length === 1 ? 'exists' : 'exist'} already.`,
    );
  for (const [at, path] of paths.entries()) await writeFile(path, texts[at]!, { flag: 'wx' });
}

export async function shardCommand(path: string, options: ShardOptions): Promise<void> {
  const { into, after, out } = options;
  const target = exportNamed(options.as);
  if (into === undefined && after === undefined && !target)
    throw new UsageError(
      'Give --into N to cut the job, --after KEY for what is left of it, or --as FORM to convert it.',
    );
  await checkedLayoutOption(options.layout);
  const analysis = await chosenScan(path, options);
  const rest =
    after === undefined ? undefined : restAfter(analysis, keysOption('--after', after, layoutsOf([analysis])).start);
  const cutting = cutJob(analysis, { into: into ?? 1, rest });
  const { pieces } = cutting;
  const { texts, notes, why } = target
    ? { ...exportPieces(analysis, target, pieces), why: null }
    : await whenLoaded(() => writePieces(analysis, pieces));
  if (texts.length < pieces.length) throw new Error(notes.join(' '));
  const isOwnFile = existsSync(path) && !/\.(?:gz|keyspan\.\w+)$/.test(path);
  const names = pieceNames(
    target ? `job.${target.extension}` : isOwnFile ? basename(path) : fileNameFor(analysis),
    pieces.length,
  );
  if (out !== undefined && why === null && pieces.length > 0) await writeFiles(out, names, texts);
  const remarks = [
    ...cuttingCaveats({ ...analysis, cutting }),
    ...notes,
    ...(why
      ? [
          `The text cannot be cut${out === undefined ? '' : ', so nothing was written'}. ${why} --as FORM writes the ranges alone.`,
        ]
      : []),
  ];
  for (const remark of remarks) process.stderr.write(`${printable(remark)}\n`);
  process.exitCode = why === null && pieces.length > 0 ? 0 : 1;

  if (options.json) {
    const jobs = pieces.map(({ read, bytes }) => ({
      read: read.map(formatRange),
      estimatedBytes: bytes?.toString() ?? null,
    }));
    return void process.stdout.write(`${asJson({ jobs })}\n`);
  }
  if (pieces.length === 0 || (into === undefined && why !== null)) return;
  // What is left of a job is printed as it stands, so that it can be piped to a file.
  if (into === undefined && out === undefined) return void process.stdout.write(texts[0]!.replace(/\n?$/, '\n'));
  const layout = shownLayout(analysis);
  const isWritten = out !== undefined && why === null;
  const rows = pieces.map((piece, at) => [
    isWritten ? join(out, names[at]!) : `job ${at + 1}`,
    pieceAmount(piece, cutting),
    rangesInWords(piece.read, layout),
  ]);
  const hint =
    out === undefined && why === null
      ? `\n\n--out DIR writes each as ${target?.label ?? 'your own text, with its bounds changed'}.`
      : '';
  process.stdout.write(`${printTable([[isWritten ? 'File' : 'Job', 'Size', 'Reads']], rows)}${hint}\n`);
}
