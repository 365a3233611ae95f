import { checkKeySize } from '../core/base/limits.ts';
import { withFileLines } from '../core/base/report.ts';
import { shorten } from '../core/base/words.ts';
import { formatKey } from '../core/keys/escaped.ts';
import { readKey } from '../core/keys/spellings.ts';
import { formatRange } from '../core/ranges/notation.ts';
import { fitOfSamples, readSamples } from '../tables/samples/index.ts';
import { writeSamples } from '../tables/samples/sample-table.ts';
import { bestFits, FIT, withoutPossible } from '../text/detection.ts';
import { withoutNoise } from '../text/noise.ts';
import { fingerprintOf, isBareKey, type View } from '../text/view.ts';
import { analyseScan, type ScanAnalysis } from './analysis/analyse.ts';
import { asRangeList } from './explain/export/as-range-list.ts';
import { scanReport } from './explain/report.ts';
import { scanVerdict } from './explain/verdict.ts';
import { flinkSql } from './readers/flink/format.ts';
import { fitOfScan, isPlainlyJob, SCAN_FORMATS } from './readers/index.ts';
import { jobReading, neededValues } from './sharing.ts';
import { scanRequestOf, STORED_SCAN, type ScanState } from './state.ts';

interface ScanDocument {
  readonly scan: ScanState;
}

export const scanView: View<ScanDocument, ScanAnalysis> = {
  ...STORED_SCAN,
  formats: SCAN_FORMATS,
  targets: [
    {
      field: 'source',
      fit: fitOfScan,
      isPlainly: isPlainlyJob,
      joinsAs(text) {
        const [format] = bestFits(SCAN_FORMATS, withoutNoise(text).text).best;
        const isHalfAScript = format === flinkSql && !(/\bCREATE\s/i.test(text) && /\bSELECT\s/i.test(text));
        return format && (format.isOutput || isHalfAScript) ? format.name : null;
      },
    },
    { field: 'samples', fit: (text) => withoutPossible(fitOfSamples(text)) },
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
  analyse: ({ scan }) => withFileLines(analyseScan(scanRequestOf(scan)), scan.origins['source']?.lines),
  verdict: (analysis) => scanVerdict(analysis),
  subject({ scan, choice, format, read }) {
    const table = scan.settings?.table ?? choice?.chosen;
    return table ?? (read[0] ? `${format.label} ${shorten(formatRange(read[0]), 40)}` : null);
  },
  report: scanReport,
  ask(document, { keys = [], format, table, values }) {
    const { scan } = document;
    const asked = {
      format: format ?? scan.format,
      table: table ?? scan.table,
      line: table === undefined ? scan.line : null,
      values: { ...scan.values, ...values },
      pins: [...scan.pins, ...keys],
    };
    return { ...document, scan: { ...scan, ...asked } };
  },
  readInput({ scan }, field) {
    if (field === 'source') return jobReading(scan.source, scan.format, scan.values);
    if (field === 'baseline') return jobReading(scan.baseline ?? '', scan.baselineFormat, scan.values);
    const { samples, diagnostics, unusedParts } = readSamples(scan.samples);
    return fingerprintOf(
      diagnostics,
      samples.map(({ key, offsetBytes }) => [key, offsetBytes]),
      unusedParts,
    );
  },
  withoutUnused({ scan }) {
    if (Object.keys(scan.values).length === 0) return scan;
    const baseline = scan.baseline === null ? [] : [[scan.baseline, scan.baselineFormat] as const];
    return { ...scan, values: neededValues([[scan.source, scan.format], ...baseline], scan.values) };
  },
  rangesAlone({ scan }) {
    const analysis = analyseScan(scanRequestOf(scan));
    if (analysis.hasFailed) throw new Error('There are no ranges until the error is fixed.');
    const before = analysis.baseline?.comparison ? analysis.baseline.job : undefined;
    const texts = {
      source: asRangeList(analysis),
      samples: analysis.samplesInput.samples.length > 0 ? writeSamples(analysis.samplesInput.samples) : '',
      baseline: before ? asRangeList(before) : null,
    };
    const choices = {
      format: null,
      table: null,
      line: null,
      baselineLine: null,
      baselineFormat: null,
      baselineTable: null,
      selection: null,
      values: {},
      origins: {},
    };
    return { ...scan, ...texts, ...choices };
  },
};
