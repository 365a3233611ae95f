import type { Span } from '../../core/base/finding.ts';
import { groupBy } from '../../core/base/search.ts';
import { hasScans } from '../../scan/model/reading.ts';
import { FIT } from '../../text/detection.ts';
import { type ScannedFile, type ScanOptions, scanText } from '../files.ts';
import { NAMES_A_CONNECTOR } from './shared-tables.ts';
import { isCode, NAMES_A_STORE, OTHER_CODE, type Source, wholeText } from './sources.ts';

/* The scans of a repository's files. */

export interface ScannedSource extends ScannedFile {
  readonly source: Source;
}

/** Without a scan of a declaration that other files' queries are the scans of. Files that hold none are left out. */
export async function scanSources(
  sources: readonly Source[],
  options: ScanOptions,
  onProgress?: (done: number) => void,
): Promise<ScannedSource[]> {
  const lent = groupBy(
    sources.flatMap(({ declarations }) => declarations),
    ({ script }) => script.path,
  );
  const scanned: ScannedSource[] = [];
  for (const [at, source] of sources.entries()) {
    onProgress?.(at);
    const file = await scanText(source.path, wholeText(source), options);
    const borrowed = wholeText(source).length - source.text.length;
    const isLent = ({ from }: Span): boolean =>
      lent
        .get(source.path)
        ?.some(
          ({ statement }) =>
            source.onlyDeclares || (statement.from <= from - borrowed && from - borrowed < statement.to),
        ) ?? false;
    const scans = file.scans.filter(({ analysis: { scan, findings } }) => {
      if (scan.place === undefined || scan.place.from !== scan.tablePlace?.from)
        return !(source.onlyDeclares && lent.has(source.path));
      return scan.place.from >= borrowed && (!isLent(scan.place) || findings.some(({ code }) => code === 'refused'));
    });
    const own = { ...file, scans, source };
    if (
      source.problem ||
      source.conflicts.length > 0 ||
      (scans.length === file.scans.length ? !isPassedOver(own) : scans.length > 0)
    )
      scanned.push(own);
  }
  return scanned;
}

/** A file that cannot be read counts only if it was plainly meant for a store. Most of a repository is not. */
function isPassedOver({
  analysis: { reading, source: text, format, findings },
  scans,
  source: { path, isNamed },
}: ScannedSource): boolean {
  if (findings.some(({ code }) => code === 'too-large')) return false;
  // A placeholder could stand for a whole table's DDL, but in most templates it does not.
  if (format.name === 'flink-sql' && scans.every((scan) => scan.analysis.scan.script === undefined))
    return !(NAMES_A_CONNECTOR.test(text) && (scans.length > 0 || !hasScans(reading)));
  // Code that only quotes a command or an option is no job in that format.
  if (!isNamed && (isCode(path) || OTHER_CODE.test(path)) && !format.isOnDemand) return true;
  // Any template could be a job, if its placeholders stood for one.
  if (
    !isNamed &&
    !format.isOnDemand &&
    format.fit(text) < FIT.marked &&
    scans.every(({ analysis }) => analysis.hasFailed)
  )
    return true;
  // Other libraries have a `read_rows` or a `getScanner` too.
  if (scans.length > 0)
    return !NAMES_A_STORE.test(text) && scans.every(({ analysis }) => analysis.scan.kind === 'unseen');
  if (reading.kind !== 'unreadable' || text === '') return true;
  return isNamed
    ? !NAMES_A_STORE.test(text) && format.fit(text) < FIT.marked
    : !NAMES_A_STORE.test(text) || format.fit(text) < FIT.marked;
}
