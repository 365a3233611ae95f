import { reportFinding, type Finding } from '../../core/base/report.ts';
import { formatKey } from '../../core/keys/escaped.ts';
import { formatRange } from '../../core/ranges/notation.ts';
import type { RowRange } from '../../core/ranges/range.ts';
import { MOST_TOLD, toldLines } from '../../layout/tell/lines.ts';
import type { ScanAnalysis } from '../analysis/analyse.ts';
import type { Baseline } from '../analysis/comparison.ts';
import { everyScan } from '../analysis/every-scan.ts';
import { splitHolding } from '../analysis/facts.ts';
import { judgeOf } from '../analysis/outcomes.ts';
import { LEDGER_STATES, type ChangeStream, type Partition } from '../model/change-stream.ts';
import { needsOf } from '../model/scan.ts';
import { partitionHolding, type PartitionOfKey } from './stream-reasons.ts';

interface ReportedPartition {
  id: string | null;
  range: string;
  state: PartitionOfKey['state'];
}

export interface ScanReport {
  kind: 'scan';
  format: string;
  configured: string[];
  coalesced: string[];
  filter: string[] | null;
  read: string[];
  residual: boolean;
  splits: { id: string; range: string; estimatedBytes: string | null }[];
  /** `partition` is only there for a change stream's log. */
  keys: {
    key: string;
    read: boolean;
    returned: boolean | null;
    split: string | null;
    partition?: ReportedPartition | null;
  }[];
  findings: Finding[];
  /** Given, or else guessed. */
  layout: string | null;
  /** `read` as lines of the `parts` format. Null with no layout, or past 1,000 ranges. */
  byParts: string[] | null;
  /** Every scan, in text order. The other fields are the chosen one's. */
  scans: { name: string; line: number; read: string[]; findings: Finding[] }[];
  /** The values that are still missing. */
  needs: { name: string; line: number }[];
  /** Only for a change stream's log: the ledger's partitions, the uncovered ranges, then the readers' partitions. */
  partitions?: (ReportedPartition & { lowWatermark: string | null; lagMillis: number | null })[];
  /** Only for a link or a plan file with a baseline. The lists are empty when either side has an error. */
  baseline?: { read: string[]; added: string[]; dropped: string[]; findings: Finding[] };
}

export function scanReport(analysis: ScanAnalysis): ScanReport {
  const configured = analysis.configured.map(({ range, formatted }) => formatted ?? formatRange(range));
  const coalesced = formatCoalesced(analysis, configured);
  const filter = analysis.filter?.map(formatRange) ?? null;
  const read = formatAgain(analysis.read, analysis.filter ?? analysis.coalesced, filter ?? coalesced);
  const { stream } = analysis;
  const layout = analysis.layout?.layout ?? analysis.guess()?.layout;
  const isUncut = analysis.splits.length === read.length;
  return {
    kind: 'scan',
    format: analysis.format.name,
    configured: analysis.written ? configured : [...coalesced],
    coalesced,
    filter,
    read,
    residual: analysis.rowFilters.length > 0,
    splits: analysis.splits.map(({ id, range, estimatedBytes }, index) => ({
      id,
      range: isUncut ? read[index]! : formatRange(range),
      estimatedBytes: estimatedBytes?.toString() ?? null,
    })),
    keys: (analysis.listed.keys.length > 0 ? [...analysis.pins, ...analysis.listed.input.keys] : analysis.pins).map(
      (key) => {
        const split = splitHolding(analysis, key)?.id ?? null;
        const partition = stream && partitionHolding(stream, key);
        return {
          key: formatKey(key),
          read: split !== null,
          returned: split !== null && judgeOf(analysis.condition)(key).isReturned,
          split,
          ...(stream && { partition: partition ? { ...partition, range: formatRange(partition.range) } : null }),
        };
      },
    ),
    findings: analysis.findings.map(reportFinding),
    layout: layout?.text ?? null,
    byParts: layout && read.length <= MOST_TOLD ? toldLines(layout, analysis.read) : null,
    scans: everyScan(analysis).map(({ name, line, analysis: own }) => ({
      name,
      line,
      read: own === analysis ? [...read] : own.read.map(formatRange),
      findings: own.findings.map(reportFinding),
    })),
    needs: needsOf(analysis.scan).map(({ name, span }) => ({ name, line: analysis.lines.lineOf(span.from) })),
    ...(stream && { partitions: partitionsReport(stream) }),
    ...(analysis.baseline && { baseline: baselineReport(analysis.baseline) }),
  };
}

/** A range that merged with no other is one of those configured, whose `texts` are there already. */
function formatCoalesced({ coalesced, ordered }: ScanAnalysis, texts: readonly string[]): string[] {
  if (coalesced !== ordered.merged) return coalesced.map(formatRange);
  return coalesced.map((range, at) => {
    const origin = ordered.originOf(at);
    return origin === undefined ? formatRange(range) : texts[origin]!;
  });
}

function formatAgain(ranges: readonly RowRange[], earlier: readonly RowRange[], texts: readonly string[]): string[] {
  if (ranges === earlier) return [...texts];
  return ranges.map((range, at) => (range === earlier[at] ? texts[at]! : formatRange(range)));
}

function baselineReport({ job, comparison, findings }: Baseline): NonNullable<ScanReport['baseline']> {
  return {
    read: job.read.map(formatRange),
    added: comparison?.added.map(formatRange) ?? [],
    dropped: comparison?.dropped.map(formatRange) ?? [],
    findings: findings.map(reportFinding),
  };
}

function partitionsReport({ ledger, gaps, holes, ended, partitions }: ChangeStream): ScanReport['partitions'] {
  const rows = (
    state: ReportedPartition['state'],
    items: readonly (Partial<Partition> & { range: RowRange })[],
  ): NonNullable<ScanReport['partitions']> =>
    items.map(({ id = null, range, watermark = null, lag = null }) => ({
      id,
      range: formatRange(range),
      state,
      lowWatermark: watermark,
      lagMillis: lag,
    }));
  return [
    ...LEDGER_STATES.flatMap((state) => rows(state, ledger?.states[state] ?? [])),
    ...rows('uncovered', [...gaps, ...holes.map((range) => ({ range }))]),
    ...rows('ended', ended),
    ...rows('reading', partitions),
  ];
}
