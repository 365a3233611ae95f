import type { PlacedFinding } from '../core/base/report.ts';
import { duration, number, size } from '../core/base/words.ts';
import { keyOfText, type Key } from '../core/keys/key.ts';
import { formatRange } from '../core/ranges/notation.ts';
import { layoutInUse } from '../layout/in-use.ts';
import { MOST_TOLD, toldLines } from '../layout/tell/lines.ts';
import { sentenceOf, spokenKey } from '../layout/tell/spoken.ts';
import { type ScanAnalysis, shownLayout } from '../scan/analysis/analyse.ts';
import { summariseBaseline } from '../scan/analysis/comparison.ts';
import { everyScan, hasWarnings, tallyOf, type ListedScan } from '../scan/analysis/every-scan.ts';
import { namesOf, type ScanLane } from '../scan/analysis/lanes.ts';
import { keyGroupsOf } from '../scan/analysis/layout.ts';
import { isWholeSection } from '../scan/analysis/sizes.ts';
import { tableMapOf } from '../scan/analysis/table-map.ts';
import { writeFix } from '../scan/edit/write-fix.ts';
import { previewOfFix } from '../scan/explain/fix-preview.ts';
import { keyVerdict } from '../scan/explain/key-verdict.ts';
import { groupSummaries, type GroupSummary, traitsInWords } from '../scan/explain/listed/summary.ts';
import { mapSummary } from '../scan/explain/table-map.ts';
import { scanHeadline, scanVerdict } from '../scan/explain/verdict.ts';
import { needsOf } from '../scan/model/scan.ts';
import { writeShellWord } from '../text/quoting/bash.ts';
import { printFindings, printLines, printSection, printVerdict } from './print.ts';

const MOST_CHANGES = 3;

export function printScan(analysis: ScanAnalysis): string {
  const { choice } = analysis;
  const others = choice && choice.names.length > 1 ? ` --table takes ${choice.names.join(', ')}.` : '';
  const answer = scanVerdict(analysis);
  const verdict = printVerdict(
    answer,
    analysis.reading.kind === 'unrecognised' || analysis.isBlank ? '' : `Read as ${analysis.format.label}.${others}`,
  );
  return [
    verdict,
    ...printLayout(analysis),
    ...printScans(everyScan(analysis)),
    ...printNeeds(analysis),
    ...printComparison(analysis),
    ...printGroups(analysis),
    ...(analysis.hasFailed ? [] : analysis.isBlank ? printMap(analysis) : printWorking(analysis)),
    ...printFindings(analysis.findings, answer, (finding) => printFix(analysis, finding)),
  ].join('\n\n');
}

/** What is read, as lines that can be read back. A guess at keys that are text would only repeat them. */
function printLayout(analysis: ScanAnalysis): string[] {
  const layout = shownLayout(analysis);
  if (!layout || analysis.hasFailed || analysis.stream) return [];
  const { origin, fit } = layoutInUse(analysis.layout, keyGroupsOf(analysis), analysis.guess)!;
  const line = layout.isSchema ? layout.parts.map(({ name }) => name).join(' · ') : layout.text;
  const title = [origin === 'guess' ? 'Guessed layout' : 'Layout', fit].filter(Boolean).join(', which ');
  return [
    printLines(title, [line]),
    ...(analysis.read.length <= MOST_TOLD && !analysis.isBlank
      ? [printLines(`Read${analysis.set ? ' by the open job' : ''}, by parts`, toldLines(layout, analysis.read))]
      : []),
  ];
}

function printFix(analysis: ScanAnalysis, finding: PlacedFinding): string[] {
  const { why, offers = [] } = writeFix(analysis, finding) ?? {};
  const lines = offers.map(({ label, edits }) => {
    const { shown, more } = previewOfFix(analysis, edits, MOST_CHANGES);
    const inserted = shown
      .filter((each) => each.inserted !== '')
      .map(({ lead, inserted: own, tail }) => `  ${lead}${own}${tail}`);
    return [`Fix: ${label}`, ...(more === 0 ? inserted : [])];
  });
  return [...(why ? [why] : []), ...lines.flat()];
}

function printScans(scans: readonly ListedScan[]): string[] {
  if (scans.length < 2) return [];
  const { all, troubled } = tallyOf(scans);
  const rowOf = (scan: ListedScan): string[] => [
    scan.name,
    `line ${scan.line}`,
    scanHeadline(scan.analysis),
    hasWarnings(scan) ? scan.analysis.findings[0]!.title : '',
  ];
  return [printSection(troubled ? `${all}, ${troubled}` : all, scans, rowOf)];
}

function printNeeds({ scan }: ScanAnalysis): string[] {
  const needs = needsOf(scan);
  if (needs.length === 0) return [];
  return [
    printSection('Give these', needs, ({ name, type }) => [`--value ${writeShellWord(keyOfText(name))}=…`, type ?? '']),
  ];
}

function printGroups(analysis: ScanAnalysis): string[] {
  const groups = analysis.isBlank ? [] : groupSummaries(analysis);
  const rowOf = ({ count: keys, what, source, traits, tried }: GroupSummary): string[] => {
    const shared = traitsInWords(traits);
    const subject = tried === null ? 'They all' : `The ${number(tried)} tried all`;
    return [number(keys), `${what}${source ? `, line ${source.line}` : ''}.${shared && ` ${subject} ${shared}.`}`];
  };
  return groups.length > 0 ? [printSection('Your keys, by what happens to them', groups, rowOf)] : [];
}

function printMap(analysis: ScanAnalysis): string[] {
  const { noun, blocks, total } = mapSummary(analysis, tableMapOf(analysis)!);
  const title = `Where the data is, by ${noun}${total > blocks.length ? `: the largest ${blocks.length} of ${number(total)}` : ''}`;
  return [printSection(title, blocks, (block) => [block.value, block.shareLabel, block.amountLabel])];
}

function printWorking(analysis: ScanAnalysis): string[] {
  return [
    ...analysis.lanes.map((lane) => printLane(analysis, lane)),
    ...analysis.pins.map((pin) => printKey(analysis, pin)),
  ];
}

function printLane(analysis: ScanAnalysis, lane: ScanLane): string {
  const partitions = analysis.stream?.partitions;
  const said = analysis.layout ? analysis.wording.range : formatRange;
  if (lane.role === 'written' && lane.items === partitions)
    return printSection(lane.title, partitions, ({ name, range, watermark, lag }) => [
      `partition ${name}`,
      formatRange(range),
      watermark ?? '',
      lag ? `${duration(lag)} behind` : '',
    ]);
  if (lane.role === 'written') {
    const names = namesOf(lane);
    return printSection(lane.title, [...lane.items.keys()], (at) => [names[at]!, said(lane.items[at]!.range)]);
  }
  if (lane.role !== 'splits') return printSection(lane.title, lane.ranges, (range) => [said(range)]);
  return printSection(lane.title, analysis.splits, ({ id, range, estimatedBytes, section }) => {
    const sign = isWholeSection(analysis, section, range) ? '≈' : '≤';
    return [id, said(range), estimatedBytes === null ? '' : `${sign} ${size(estimatedBytes)}`];
  });
}

function printKey(analysis: ScanAnalysis, pin: Key): string {
  const { key, outcome, lanes, afterRestore } = keyVerdict(analysis, pin);
  const rows = lanes.map(({ lane, isIn, reason }) => [lane, isIn ? 'in' : 'out', reason]);
  if (afterRestore) rows.push(['Restore here', '', `leaves ${afterRestore}`]);
  const inWords = analysis.layout && spokenKey(analysis.layout.layout, pin, true);
  return printSection(
    `Key ${key}${inWords ? ` (${sentenceOf(inWords)})` : ''}: ${outcome.toLowerCase()}`,
    rows,
    (row) => row,
  );
}

function printComparison({ baseline, layout, set }: ScanAnalysis): string[] {
  if (!baseline || set) return [];
  const { comparison, findings, caveats } = baseline;
  const headline = `Against the baseline: ${summariseBaseline(baseline, 0, layout?.layout)?.headline ?? 'Fix the error to compare'}`;
  const own = findings.map((finding) => ({ ...finding, title: `In the baseline: ${finding.title}` }));
  return [printLines(headline, comparison ? caveats : [], ''), ...printFindings(own)];
}
