import { InputError } from '../core/base/finding.ts';
import { whenLoaded } from '../core/base/on-demand.ts';
import { list, quote } from '../core/base/words.ts';
import { documentOf } from '../document/request.ts';
import type { PlanDocument } from '../document/schema.ts';
import { analyseScan, failedAnalysis, type ScanAnalysis, type ScanRequest } from '../scan/analysis/analyse.ts';
import { everyScan, type ListedScan } from '../scan/analysis/every-scan.ts';
import type { Job } from '../scan/analysis/job.ts';
import { scanQuestionOf, scanRequestOf } from '../scan/state.ts';
import type { Values } from '../text/needs.ts';
import { type InputOptions, readInput } from './inputs.ts';

/** A file, and the scans in it. */
export interface ScannedFile {
  readonly path: string;
  readonly document: PlanDocument | undefined;
  readonly analysis: ScanAnalysis;
  /** Without the tables that are only written to. */
  readonly scans: readonly ListedScan[];
}

/** With the options' files read. */
export interface ScanOptions {
  readonly values: Values | undefined;
  readonly layout: string | undefined;
  readonly samples?: string;
}

export function scanFile(
  path: string,
  { value, layout }: Pick<InputOptions, 'value' | 'layout'>,
): Promise<ScannedFile> {
  return scanned(path, readInput(path, { value, layout }));
}

export function scanText(path: string, source: string, options: ScanOptions): Promise<ScannedFile> {
  return scanned(
    path,
    whenLoaded(() => documentOf({ source, ...options })),
  );
}

async function scanned(path: string, reading: Promise<PlanDocument>): Promise<ScannedFile> {
  try {
    const document = await reading;
    const own: ScanRequest = document.tab === 'scan' ? scanRequestOf(scanQuestionOf(document)) : { source: '' };
    return await whenLoaded(() => {
      const analysis = analyseScan({ ...own, baseline: undefined, set: undefined, cut: undefined });
      return {
        path,
        document,
        analysis,
        scans: everyScan(analysis).filter((scan) => !scan.analysis.scan.isOnlyWritten),
      };
    });
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { path, document: undefined, analysis: failedAnalysis(error.diagnostic), scans: [] };
  }
}

/** A value that nothing takes is most likely misspelt. */
export function warnOfUnusedValues(values: Values | undefined, plans: readonly Pick<Job, 'given'>[]): void {
  const used = new Set(plans.flatMap(({ given }) => given.map(({ name }) => name)));
  const unused = Object.keys(values ?? {}).filter((name) => !used.has(name));
  if (unused.length > 0) process.stderr.write(`The input has no value named ${list(unused.map(quote))}.\n`);
}
