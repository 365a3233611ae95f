import { pack, type PackedTexts } from '../../core/base/packed.ts';
import type { PlacedFinding } from '../../core/base/report.ts';
import { failureVerdict, noVerdict, type Verdict } from '../../core/base/verdict.ts';
import { size } from '../../core/base/words.ts';
import { isWholeTable } from '../../core/ranges/range.ts';
import type { ScanSettings } from '../../flink/settings.ts';
import { layoutInUse } from '../../layout/in-use.ts';
import type { Layout } from '../../layout/layout.ts';
import type { LayoutInUse } from '../../layout/stored-layout.ts';
import type { Diagram } from '../../picture/diagram.ts';
import type { TableMap } from '../../picture/shares.ts';
import type { KeysInput } from '../../tables/keys/model.ts';
import { formatChoice, type FormatChoice } from '../../text/detection.ts';
import { type ScanAnalysis, shownLayout } from '../analysis/analyse.ts';
import type { ScanChoice } from '../analysis/choice.ts';
import { MOST_OPENED, summariseBaseline, type Baseline, type ComparisonSummary } from '../analysis/comparison.ts';
import type { Job } from '../analysis/job.ts';
import { keyGroupsOf } from '../analysis/layout.ts';
import { groupedKeys } from '../analysis/listed/groups.ts';
import { type ScanSizes, sizesOf } from '../analysis/sizes.ts';
import { tableMapOf } from '../analysis/table-map.ts';
import { placeOf } from '../model/scan.ts';
import type { RowKeyColumn } from '../model/where.ts';
import { SCAN_FORMATS } from '../readers/index.ts';
import { rangeList } from '../readers/range-list.ts';
import { readByGuess } from './by-parts.ts';
import { keyVerdict, type KeyVerdict } from './key-verdict.ts';
import { keyHistogram } from './listed/places.ts';
import { groupSummaries, type GroupSummary } from './listed/summary.ts';
import { bucketsDiagram } from './picture/buckets.ts';
import { axisOf, scanDiagram } from './picture/diagram.ts';
import { foldedMapDiagram } from './picture/folded-map.ts';
import { scanListOf, valueFieldsOf, type ScanList, type ValueField } from './scan-list.ts';
import { type CuttingResult, cuttingResult, type SetResult, setResult } from './sets.ts';
import { type MapSummary, mapSummary } from './table-map.ts';
import { scanVerdict } from './verdict.ts';

export interface ShownChoice extends ScanChoice {
  /** Where the chosen scan stands. Undefined when no scan has the chosen name. */
  readonly line: number | undefined;
}

export type SpareFilter = 'union' | 'where';

interface BaselineResult {
  readonly format: FormatChoice;
  readonly choice: ShownChoice | undefined;
  readonly findings: readonly PlacedFinding[];
  /** Null while either side has an error. */
  readonly summary: ComparisonSummary | null;
  /** Whether some of its differences are told by parts. */
  readonly isByParts: boolean;
  readonly caveats: readonly string[];
}

interface ListedResult extends Pick<
  KeysInput,
  'label' | 'keysPerEntry' | 'spelling' | 'spellings' | 'columns' | 'column'
> {
  /** In key order, each once. */
  readonly keys: PackedTexts;
  readonly repeats: number;
  /** Empty after an error. */
  readonly groups: readonly GroupSummary[];
  readonly groupOf: Uint8Array;
}

/** What the Scan view shows, in a form that is cheap to send. */
export interface ScanResult {
  /** Whether there is no job yet, and only an axis to draw on. */
  readonly isBlank: boolean;
  /** Whether it has no range of its own, and reads the whole table. */
  readonly readsAll: boolean;
  /** Whether values that the user can type would give the ranges. */
  readonly isWaiting: boolean;
  readonly keyColumn: RowKeyColumn | undefined;
  readonly baseline: BaselineResult | null;
  readonly format: FormatChoice;
  readonly choice: ShownChoice | undefined;
  /** Whether the text could take a second union or a WHERE, and has none. */
  readonly spareFilter: SpareFilter | null;
  readonly scans: ScanList | null;
  /** The index of the command that is read alone. */
  readonly command: number | null;
  readonly cutting: CuttingResult | null;
  readonly set: SetResult | null;
  readonly values: readonly ValueField[];
  readonly settings: ScanSettings;
  readonly verdict: Verdict;
  readonly findings: readonly PlacedFinding[];
  /** The letters of the findings that have a fix, which is written on request. */
  readonly fixable: readonly string[];
  /** Null after a fatal error. */
  readonly diagram: Diagram | null;
  /** The same, with a row for each bucket of a leading salt. */
  readonly buckets: Diagram | null;
  readonly layout: LayoutInUse | null;
  /** What is read, by a layout that is only guessed. */
  readonly guessNote: string | null;
  readonly keys: readonly KeyVerdict[];
  /** Null without a list of keys. */
  readonly listed: ListedResult | null;
  /** Null without a map. */
  readonly map: MapSummary | null;
  readonly samples: { readonly label: string; readonly keys: PackedTexts; readonly offsets: PackedTexts };
}

const NOTHING_YET = noVerdict(
  'Paste a job to begin',
  'Or paste a table’s samples or a list of keys, draw a range below, drop a file anywhere, or open one of the Examples. Nothing you paste leaves this browser.',
);

/** A fix can hold a million ranges, which need not be sent. */
function withoutFixes(findings: readonly PlacedFinding[]): PlacedFinding[] {
  return findings.map((finding) => ({ ...finding, fix: null }));
}

function choiceOf({ choice, scan, lines }: Job): ShownChoice | undefined {
  const place = placeOf(scan);
  return choice && { ...choice, line: place && lines.lineOf(place.from) };
}

function spareFilterOf({ scan, format, filter }: Job): SpareFilter | null {
  if (scan.kind !== 'ranges' || filter) return null;
  if (format === rangeList) return 'union';
  return scan.hasQuery ? 'where' : null;
}

function formatOf({ format, source, reading }: Job): FormatChoice {
  const choice = formatChoice(SCAN_FORMATS, format, source);
  return reading.kind === 'unrecognised' ? { ...choice, label: null, syntax: 'code' } : choice;
}

function baselineResult(baseline: Baseline, layout: Layout | undefined): BaselineResult {
  const { job, findings, caveats } = baseline;
  const summary = summariseBaseline(baseline, MOST_OPENED, layout);
  return {
    format: formatOf(job),
    choice: choiceOf(job),
    findings: withoutFixes(findings),
    summary,
    isByParts: summary !== null && [...summary.added, ...summary.dropped].some(({ parts }) => parts),
    caveats,
  };
}

export function scanResult(analysis: ScanAnalysis): ScanResult {
  const { isBlank } = analysis;
  const map = analysis.hasFailed ? undefined : tableMapOf(analysis);
  const sizes = sizesOf(analysis);
  const [shown, guess] = [shownLayout(analysis), analysis.guess()];
  const findings = analysis.findings.filter(({ input }) => !isBlank || input !== 'source');
  return {
    keyColumn: analysis.scan.kind === 'ranges' ? analysis.scan.keyColumn : undefined,
    spareFilter: spareFilterOf(analysis),
    baseline: analysis.baseline && baselineResult(analysis.baseline, shown),
    isBlank,
    readsAll: analysis.written === null && isWholeTable(analysis.read),
    isWaiting: analysis.scan.kind === 'waiting',
    format: formatOf(analysis),
    choice: choiceOf(analysis),
    scans: scanListOf(analysis),
    command: analysis.union ? analysis.request.command! : null,
    cutting: cuttingResult(analysis),
    set: setResult(analysis),
    values: valueFieldsOf(analysis),
    settings: analysis.scan.settings ?? {},
    verdict: isBlank && !map ? (failureVerdict(findings) ?? NOTHING_YET) : scanVerdict(analysis, sizes),
    findings: withoutFixes(findings),
    fixable: findings.flatMap(({ letter, fix }) => (fix && !analysis.format.isOutput ? letter : [])),
    diagram: analysis.hasFailed && !isBlank ? null : diagramWithData(analysis, sizes, map),
    listed: listedResult(analysis),
    map: map ? mapSummary(analysis, map) : null,
    buckets: shown && !analysis.hasFailed ? byBucket(analysis, shown, map) : null,
    layout: layoutInUse(analysis.layout, keyGroupsOf(analysis), analysis.guess),
    guessNote:
      guess && !analysis.stream && !analysis.request.showsBytes ? readByGuess(guess.layout, analysis.read) : null,
    keys: analysis.hasFailed || isBlank ? [] : analysis.pins.map((key) => keyVerdict(analysis, key)),
    samples: sampleList(analysis),
  };
}

function byBucket(analysis: ScanAnalysis, layout: Layout, map: TableMap | undefined): Diagram | null {
  if (analysis.isBlank) return map ? foldedMapDiagram(analysis, layout, map) : null;
  return analysis.layout ? bucketsDiagram(analysis, layout) : null;
}

function diagramWithData(analysis: ScanAnalysis, sizes: ScanSizes | null, map: TableMap | undefined): Diagram {
  const axis = axisOf(analysis);
  return { ...scanDiagram(analysis, sizes, axis), map, histogram: keyHistogram(analysis, axis) };
}

function listedResult(analysis: ScanAnalysis): ListedResult | null {
  const { keys, entries, isEntry, input } = analysis.listed;
  const { label, spelling, spellings, columns, column } = input;
  if (keys.length === 0) return null;
  const groups = groupSummaries(analysis);
  // The analysis is kept, and what is sent is handed over.
  const groupOf = groups.length > 0 ? groupedKeys(analysis).groupOf.slice() : new Uint8Array(0);
  return {
    label,
    spelling,
    spellings,
    columns,
    column,
    keys: pack(entries),
    keysPerEntry: input.keysPerEntry,
    repeats: (input.keys.length - keys.length) / input.keysPerEntry,
    groups,
    groupOf: input.keysPerEntry > 1 ? groupOf.filter((_, at) => isEntry(keys[at]!)) : groupOf,
  };
}

function sampleList({ samples, tableBytes, samplesInput }: ScanAnalysis): ScanResult['samples'] {
  const rows = tableBytes === null ? samples : [...samples, { key: '', offsetBytes: tableBytes }];
  return {
    label: samplesInput.label,
    keys: pack(rows.map(({ key }) => key)),
    offsets: pack(rows.map(({ offsetBytes }) => (offsetBytes === null ? '' : size(offsetBytes)))),
  };
}
