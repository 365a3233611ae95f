import type { Diagnostic } from '../../core/base/finding.ts';
import type { Scan } from './scan.ts';

/* What a reader makes of a whole text. */

export type TextReading = ScanList | NoScans;

export type ScanList = { readonly kind: 'single'; readonly scan: Scan } | NamedScans;

/** A text that can hold several scans. It holds at least one. */
export interface NamedScans {
  readonly kind: 'named';
  readonly scans: readonly NamedScan[];
  /** The index of the scan that answers to a name besides its own, or -1. */
  readonly indexOfAlias?: (name: string) => number;
  /** How the error for an unknown name starts. */
  readonly noSuchName: string;
}

export interface NamedScan {
  readonly name: string;
  /** Works the scan out on first use, since a text may hold thousands. */
  read(this: void): Scan;
}

interface NoScans {
  /** The text was read and has no scan, or its reader stopped at an error, or it fits no format. */
  readonly kind: 'no-scan' | 'unreadable' | 'unrecognised';
  readonly diagnostics: readonly Diagnostic[];
}

export function single(scan: Scan): ScanList {
  return { kind: 'single', scan };
}

export function namedScan(name: string, read: () => Scan): NamedScan {
  let scan: Scan | undefined;
  return { name, read: () => (scan ??= read()) };
}

export function hasScans(reading: TextReading): reading is ScanList {
  return reading.kind === 'single' || reading.kind === 'named';
}

export function scansIn(reading: TextReading): readonly NamedScan[] {
  if (reading.kind === 'single') return [{ name: reading.scan.settings?.table ?? 'scan', read: () => reading.scan }];
  return reading.kind === 'named' ? reading.scans : [];
}

/** -1 when no scan answers to the name. */
export function indexOfScan({ scans, indexOfAlias }: NamedScans, wanted: string): number {
  const own = scans.findIndex(({ name }) => name === wanted);
  return own < 0 && indexOfAlias ? indexOfAlias(wanted) : own;
}

export function mapScans(list: ScanList, change: (scan: Scan, index: number) => Scan): ScanList {
  if (list.kind === 'single') return single(change(list.scan, 0));
  return { ...list, scans: list.scans.map(({ name, read }, index) => namedScan(name, () => change(read(), index))) };
}
