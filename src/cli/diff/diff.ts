import { reportFinding } from '../../core/base/report.ts';
import { changesBetween, isChanged } from '../../scan/explain/diff.ts';
import { scanFile, type ScannedFile, warnOfUnusedValues } from '../files.ts';
import { checkedLayoutOption } from '../inputs.ts';
import { linkBase } from '../link.ts';
import { UsageError } from '../usage-error.ts';
import { type DiffOptions, doubtsIn, linksTo, printDiff } from './print-diff.ts';
import { diffWithRevision } from './revision.ts';

/** As the other side of a file that is added or deleted is. */
function isBlank({ document }: ScannedFile): boolean {
  return document?.tab === 'scan' && document.scan.source.trim() === '';
}

function doubtsAbout(file: ScannedFile): string[] {
  const { path, analysis, scans } = file;
  if (isBlank(file)) return [];
  const doubts = (scans.length > 0 ? scans.map((scan) => scan.analysis) : [analysis]).flatMap(doubtsIn);
  if (scans.length === 0 && doubts.length === 0) return [`${path}: The file holds no scan.`];
  return doubts.map((finding) => `${path}:${finding.line ?? 1}: ${reportFinding(finding).message}`);
}

export async function diffCommand(paths: string[], options: DiffOptions): Promise<void> {
  const base = linkBase(options.base);
  if (options.git !== undefined)
    return printDiff(await diffWithRevision(options.git, paths, { ...options, base }), options);
  if (paths.length !== 2) throw new UsageError('Name two files, the old and the new, or a revision with --git.');
  if (paths.every((path) => path === '-')) throw new UsageError('Standard input can give one of the files, not both.');
  await checkedLayoutOption(options.layout);
  const old = await scanFile(paths[0]!, options);
  const next = await scanFile(paths[1]!, options);
  const doubts =
    isBlank(old) && isBlank(next) ? ['Both files are empty.'] : [...new Set([old, next].flatMap(doubtsAbout))];
  const changes = [old, next].every((file) => file.scans.length > 0 || isBlank(file))
    ? changesBetween(old.scans, next.scans)
    : [];
  warnOfUnusedValues(options.value, [old.analysis, next.analysis]);
  const links = await linksTo(options.json ? [] : changes.filter(isChanged), old.document, next.document, base);
  printDiff({ changes, doubts, links }, options);
}
