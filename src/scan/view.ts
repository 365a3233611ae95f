import { caught, InputError } from '../core/base/finding.ts';
import { checkKeySize } from '../core/base/limits.ts';
import { withFileLines } from '../core/base/report.ts';
import { capitalise, count, quote, shorten } from '../core/base/words.ts';
import { formatKey } from '../core/keys/escaped.ts';
import { readKey } from '../core/keys/spellings.ts';
import { readableRange } from '../core/ranges/notation.ts';
import type { RowRange } from '../core/ranges/range.ts';
import { layoutComments } from '../layout/comments.ts';
import type { Layout } from '../layout/layout.ts';
import { keyGivenByParts } from '../layout/query/typed-key.ts';
import { usableLayout } from '../layout/read-layout.ts';
import { sentenceOf, spokenRange } from '../layout/tell/spoken.ts';
import { fitOfKeyList, listsWholeKeys } from '../tables/keys/detection.ts';
import { readKeys } from '../tables/keys/index.ts';
import { writeKeyList } from '../tables/keys/write-keys.ts';
import { fitOfSamples, readSamples } from '../tables/samples/index.ts';
import { writeSamples } from '../tables/samples/sample-table.ts';
import { bestFits, FIT, withoutPossible } from '../text/detection.ts';
import { withoutNoise } from '../text/noise.ts';
import { fingerprintOf, isBareKey, type View } from '../text/view.ts';
import { analyseScan, type ScanAnalysis, shownLayout } from './analysis/analyse.ts';
import { readJob } from './analysis/job.ts';
import { readByParts } from './explain/by-parts.ts';
import { asRangeList } from './explain/export/as-range-list.ts';
import { scanReport } from './explain/report.ts';
import { scanVerdict } from './explain/verdict.ts';
import { flinkSql } from './readers/flink/format.ts';
import { fitOfScan, isPlainlyJob, SCAN_FORMATS } from './readers/index.ts';
import { isByParts } from './readers/parts.ts';
import { CAVEAT_LINES, writeRangeList } from './readers/range-list.ts';
import { jobReading, neededValues } from './sharing.ts';
import {
  layoutOfScanIn,
  listRequestOf,
  type ScanDocument,
  scanQuestionOf,
  scanRequestOf,
  type ScanState,
  STORED_SCAN,
} from './state.ts';

const analyse = (document: ScanDocument): ScanAnalysis => analyseScan(scanRequestOf(scanQuestionOf(document)));

export const scanView: View<ScanDocument, ScanAnalysis> = {
  ...STORED_SCAN,
  formats: SCAN_FORMATS,
  targets: [
    {
      field: 'source',
      fit(text, { layout }) {
        const kept = layout?.isKept ? usableLayout(layout.text) : undefined;
        return isByParts(text, kept) && !listsWholeKeys(text, kept) ? FIT.certain : fitOfScan(text);
      },
      isPlainly: isPlainlyJob,
      joinsAs(text) {
        const [format] = bestFits(SCAN_FORMATS, withoutNoise(text).text).best;
        const isHalfAScript = format === flinkSql && !(/\bCREATE\s/i.test(text) && /\bSELECT\s/i.test(text));
        return format && (format.isOutput || isHalfAScript) ? format.name : null;
      },
    },
    { field: 'samples', standsAlone: true, fit: (text) => withoutPossible(fitOfSamples(text)) },
    {
      field: 'keys',
      keepsOutput: true,
      fit: (text, { isViewOpen, layout }) => (isViewOpen ? fitOfKeyList(text, usableLayout(layout?.text)) : FIT.none),
    },
    {
      field: 'pins',
      fit: (text, { isViewOpen }) => (isViewOpen && isBareKey(text) ? FIT.possible : FIT.none),
      tidy(text) {
        const { key } = readKey(text.trim())[0]!;
        checkKeySize(key.length);
        return formatKey(key);
      },
    },
  ],
  answersWithoutMain: ({ scan }) => `${scan.samples}${scan.keys ?? ''}`.trim() !== '',
  analyse: (document) => withFileLines(analyse(document), document.scan.origins['source']?.lines),
  verdict: (analysis) => scanVerdict(analysis),
  subject(analysis) {
    const { scan, choice, format, read } = analysis;
    const table = scan.settings?.table ?? choice?.chosen;
    if (analysis.isBlank && !analysis.hasFailed)
      return analysis.samples.length > 0 ? 'A table’s map' : 'A list of keys';
    if (analysis.set && table === undefined) return `A set of ${count(analysis.set.cover.jobs.length, 'job')}`;
    if (table !== undefined || !read[0]) return table ?? null;
    const layout = shownLayout(analysis);
    const told = layout && (readByParts(layout, read)?.what ?? titleOfRange(layout, read[0]));
    const first = readableRange(read[0]);
    if (told) return capitalise(shorten(told, LONGEST_TITLE));
    return first.includes('\\x')
      ? `${format.label}, ${count(read.length, 'range')}`
      : `${format.label} ${shorten(first, 40)}`;
  },
  report: scanReport,
  ask(document, { keys = [], format, table, values }) {
    const { scan } = document;
    const asked = {
      format: format ?? scan.format,
      table: table ?? scan.table,
      line: table === undefined ? scan.line : null,
      command: table === undefined ? scan.command : null,
      values: { ...scan.values, ...values },
      pins: [...scan.pins, ...keys.map((key) => pinOf(key, document))],
    };
    return { ...document, scan: { ...scan, ...asked } };
  },
  readInput(document, field) {
    const { scan } = document;
    if (field === 'source') return jobReading(scan.source, scan.format, scan.values, layoutIn(document));
    if (field === 'baseline')
      return jobReading(scan.baseline ?? '', scan.baselineFormat, scan.values, layoutIn(document));
    if (field === 'keys') {
      const listed = readKeys(listRequestOf(scan), readJob(scanRequestOf(scanQuestionOf(document))).layout?.layout);
      return fingerprintOf(listed.diagnostics, listed.keys, listed.unusedParts);
    }
    const { samples, diagnostics, unusedParts } = readSamples(scan.samples);
    return fingerprintOf(
      diagnostics,
      samples.map(({ key, offsetBytes }) => [key, offsetBytes]),
      unusedParts,
    );
  },
  withoutUnused(document) {
    const { scan } = document;
    if (Object.keys(scan.values).length === 0) return scan;
    const baseline = scan.baseline === null ? [] : [[scan.baseline, scan.baselineFormat] as const];
    const others = scan.otherJobs.map(({ source, format }) => [source, format] as const);
    return {
      ...scan,
      values: neededValues([[scan.source, scan.format], ...baseline, ...others], scan.values, layoutIn(document)),
    };
  },
  rangesAlone(document) {
    const { scan } = document;
    const analysis = analyse(document);
    const comment = analysis.layout?.origin === 'comment' ? `# keyspan: layout ${analysis.layout.layout.text}\n` : '';
    if (analysis.hasFailed) throw new Error('There are no ranges until the error is fixed.');
    const { baseline, set } = analysis;
    const before = baseline?.comparison || set?.cover.whole ? baseline!.job : undefined;
    const members = set ? membersAsLists(set) : { otherJobs: [], jobName: null };
    const texts = {
      source: analysis.isBlank ? '' : comment + asRangeList(analysis),
      keys: analysis.listed.keys.length > 0 ? writeKeyList(analysis.listed.keys) : null,
      samples: analysis.samplesInput.samples.length > 0 ? writeSamples(analysis.samplesInput.samples) : '',
      baseline: before ? asRangeList(before) : null,
    };
    const choices = {
      format: null,
      table: null,
      line: null,
      keysSpelling: texts.keys === null ? null : 'escaped',
      keysColumn: texts.keys === null ? null : 0,
      command: null,
      baselineCommand: null,
      baselineLine: null,
      baselineFormat: null,
      baselineTable: null,
      selection: null,
      values: {},
      origins: {},
    };
    return { ...scan, ...texts, ...choices, ...members };
  },
};

/** The job in the editor is told with its own lanes, unless it is no job of the set. */
function membersAsLists({ cover: { jobs, whole }, shown }: NonNullable<ScanAnalysis['set']>): Partial<ScanState> {
  if ([whole, ...jobs].some((each) => each?.read.length === 0))
    throw new Error('There are no ranges while a job has an error, or reads nothing.');
  const lists = jobs.map(({ name, read, doubt }) => ({
    name,
    source: `${doubt ? `${CAVEAT_LINES.uncertain}\n` : ''}${writeRangeList(read)}\n`,
    format: null,
  }));
  const own = lists[Math.max(0, shown)];
  return {
    otherJobs: lists.filter((each) => each !== own),
    jobName: own?.name ?? null,
    ...(shown < 0 && own && { source: own.source }),
  };
}

const LONGEST_TITLE = 70;

/** A range's leading parts, as many as fit a title. */
function titleOfRange(layout: Layout, range: RowRange): string | undefined {
  const parts = spokenRange(layout, range);
  const tooMany = parts?.findIndex((_, at) => sentenceOf(parts.slice(0, at + 1)).length > LONGEST_TITLE) ?? -1;
  return parts && sentenceOf(tooMany < 0 ? parts : parts.slice(0, Math.max(1, tooMany)));
}

export function layoutIn(document: ScanDocument): Layout | undefined {
  return usableLayout(layoutOfScanIn(document)) ?? usableLayout(layoutComments(document.scan.source)[0]?.text);
}

/** A key may be given by its parts. */
function pinOf(text: string, document: ScanDocument): string {
  const layout = typeof text === 'string' ? layoutIn(document) : undefined;
  const key = layout && caught(() => keyGivenByParts(layout, text));
  if (key instanceof Error)
    throw new InputError({ code: 'syntax', title: `${quote(text)} is no key`, detail: key.message, input: 'keys' });
  return key === undefined ? text : formatKey(key);
}
