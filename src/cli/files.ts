import { InputError } from '../core/base/finding.ts';
import { whenLoaded } from '../core/base/on-demand.ts';
import { list, quote } from '../core/base/words.ts';
import type { PlanDocument } from '../document/schema.ts';
import { analyseScan, failedAnalysis, type ScanAnalysis, type ScanRequest } from '../scan/analysis/analyse.ts';
import { everyScan, type ListedScan } from '../scan/analysis/every-scan.ts';
import { scanQuestionOf, scanRequestOf } from '../scan/state.ts';
import type { Values } from '../text/needs.ts';
import { readInput, type InputOptions } from './inputs.ts';

/** A file, and the scans in it. */
export interface ScannedFile {
  readonly path: string;
  readonly document: PlanDocument | undefined;
  readonly analysis: ScanAnalysis;
  /** Without the tables that are only written to. */
  readonly scans: readonly ListedScan[];
}

export async function scanFile(
  path: string,
  { value, layout }: Pick<InputOptions, 'value' | 'layout'>,
  samples?: string,
): Promise<ScannedFile> {
  try {
    const document = await readInput(path, { value, layout });
    const own: ScanRequest = document.tab === 'scan' ? scanRequestOf(scanQuestionOf(document)) : { source: '' };
    const analysis = await whenLoaded(() =>
      analyseScan({ ...own, samples: samples ?? own.samples, baseline: undefined }),
    );
    return {
      path,
      document,
      analysis,
      scans: everyScan(analysis).filter((scan) => !scan.analysis.scan.isOnlyWritten),
    };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { path, document: undefined, analysis: failedAnalysis(error.diagnostic), scans: [] };
  }
}

/** A value that nothing takes is most likely misspelt. */
export function warnOfUnusedValues(values: Values | undefined, plans: readonly ScanAnalysis[]): void {
  const used = new Set(plans.flatMap(({ given }) => given.map(({ name }) => name)));
  const unused = Object.keys(values ?? {}).filter((name) => !used.has(name));
  if (unused.length > 0) process.stderr.write(`Nothing takes a value named ${list(unused.map(quote))}.\n`);
}
