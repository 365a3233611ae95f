import { attempt, type Span } from '../../core/base/finding.ts';
import { LIMITS } from '../../core/base/limits.ts';
import { skippedLines } from '../../core/base/lines.ts';
import { numbered } from '../../core/base/words.ts';
import { GivenValues } from '../../text/needs.ts';
import { NO_SUCH_TABLE } from '../model/commands.ts';
import { namedScan, scansIn, type ScanList, type TextReading } from '../model/reading.ts';
import { cbt } from './cbt/format.ts';
import { hbaseShell } from './hbase/format.ts';

export const SHELLS = [hbaseShell, cbt];

/** A script that runs both tools has the scans of both. Undefined when either cannot read it. */
export function readBothShells(text: string, given: GivenValues): ScanList | undefined {
  const readings = SHELLS.map((format) => attempt([], () => format.read(text, given, text)));
  if (!readings.every((reading) => reading !== undefined)) return undefined;
  const found = readings.flatMap((reading, at) => scansIn(reading).map((scan) => ({ ...scan, format: SHELLS[at]! })));
  const skipped = skippedLines(skippedByBoth(readings), 'Such a line is not a command that reads a table.');
  const scans = numbered(found.map(({ name }) => name)).map((name, at) =>
    namedScan(name, () => {
      const { read, format } = found[at]!;
      const diagnostics = [...read().diagnostics.filter(({ code }) => code !== 'skipped-lines'), ...skipped];
      return { ...read(), diagnostics, keyLimit: format.keyLimit ?? LIMITS.bigtableKeyBytes };
    }),
  );
  return { kind: 'named', scans, noSuchName: NO_SUCH_TABLE };
}

function skippedByBoth(readings: readonly TextReading[]): Span[] {
  const [first = [], second = []] = readings.map((reading) =>
    scansIn(reading)[0]!
      .read()
      .diagnostics.flatMap(({ skipped }) => skipped ?? []),
  );
  const starts = new Set(second.map(({ from }) => from));
  return first.filter(({ from }) => starts.has(from));
}
