import { lookalikeAt } from '../../core/base/expected.ts';
import { attempt, InputError, syntaxError, type Diagnostic } from '../../core/base/finding.ts';
import { layoutComments } from '../../layout/comments.ts';
import type { Layout } from '../../layout/layout.ts';
import { usableLayout } from '../../layout/read-layout.ts';
import { bestFits, FIT, formatNamed, readWithBest, type Fit } from '../../text/detection.ts';
import { GivenValues } from '../../text/needs.ts';
import { hasLogPrefix, headOf, withoutNoise } from '../../text/noise.ts';
import { otherToolIn, WHAT_IS_READ } from '../../text/other-tools.ts';
import { isBareKey } from '../../text/view.ts';
import type { ScanFormat } from '../model/format.ts';
import { hasScans, mapScans, scansIn, type TextReading } from '../model/reading.ts';
import { cbt } from './cbt/format.ts';
import { go, java, javaScript, python } from './clients/formats.ts';
import { connectorLog, LOOKED_FOR } from './connector-log.ts';
import { flinkSql } from './flink/format.ts';
import { hbaseShell } from './hbase/format.ts';
import { options } from './option-files/format.ts';
import { isByParts, looksLikeQuery, partsFormat } from './parts.ts';
import { rangeList } from './range-list.ts';
import { rowSet } from './row-set/format.ts';
import { readBothShells, SHELLS } from './shell-script.ts';

export const SCAN_FORMATS: readonly ScanFormat[] = [
  options,
  flinkSql,
  java,
  python,
  go,
  javaScript,
  hbaseShell,
  cbt,
  rowSet,
  partsFormat,
  rangeList,
  connectorLog,
];

export interface FormattedReading {
  /** Only a stand-in when the text fits no format. */
  readonly format: ScanFormat;
  readonly reading: TextReading;
}

/** A word of some format is not enough, unless the text also reads. */
export function fitOfScan(paste: string): Fit {
  const { text } = withoutNoise(paste);
  const { fit, best } = bestFits(SCAN_FORMATS, text);
  if (fit <= FIT.possible) return FIT.none;
  const isOtherTool = otherToolIn(text) !== undefined;
  // Notes can open with "key" or "prefix" too.
  const mayBeProse = fit === FIT.mentioned || /^(?:#.*\n\s*)*(?:key|prefix) [a-z]+\s/.test(headOf(paste));
  if (!isOtherTool && !mayBeProse) return fit;
  if (best.some(({ isOnDemand }) => isOnDemand)) return fit === FIT.certain ? fit : FIT.none;
  const { reading } = readText(paste);
  const { diagnostics } = hasScans(reading) ? scansIn(reading)[0]!.read() : reading;
  const isProse = mayBeProse && diagnostics.some(({ code }) => code === 'syntax');
  return reading.kind === 'unrecognised' || isProse ? FIT.none : fit;
}

/** A list or a tuple of two items in any language. */
const PAIRS = /^(?:\s*(?:\[[^\n()[\]]*\]|\([^\n()[\]]*\))[,;]?)+\s*$/;

/** SQL that names no store is none, nor is a pair such as `[1, 2]`, though they fit a format. */
export function isPlainlyJob(paste: string): boolean {
  const { text } = withoutNoise(paste);
  const [format] = bestFits(SCAN_FORMATS, text).best;
  if (format === rangeList) return !PAIRS.test(headOf(text));
  if (format === flinkSql) return /'connector[\w.]*'\s*=\s*'[^']*(?:bigtable|hbase|\$\{|\{\{)/i.test(text);
  return format?.isOnDemand ? /bigtable|hbase|scan|rows?\b/i.test(text) : hasScans(readText(paste).reading);
}

/** `name` overrules detection. */
export function readText(paste: string, name?: string, given = new GivenValues(), layout?: Layout): FormattedReading {
  const { text, diagnostics } = withoutNoise(paste);
  const chosen = name === undefined ? undefined : attempt(diagnostics, () => formatNamed(SCAN_FORMATS, name));
  if (name !== undefined && !chosen) return unreadable(diagnostics);
  if (text.trim() === '') {
    const detail = 'Paste a Flink SQL script, connector options or ranges such as “[a, m)”.';
    return unreadable([syntaxError('There is nothing to read', undefined, detail).diagnostic], chosen);
  }
  const { fit, best } = chosen ? { fit: FIT.certain, best: [chosen] } : formatsOf(text, layout);
  const otherTool = chosen ? undefined : otherToolIn(text);
  if (otherTool && fit < FIT.marked) return unrecognised(otherTool);
  if (best.length === 0) return withoutFormat(paste, text, given);
  const ofBoth = SHELLS.every((each) => best.includes(each)) ? readBothShells(text, given) : undefined;
  const withNotes = (reading: TextReading): TextReading =>
    hasScans(reading)
      ? mapScans(reading, (scan) => ({ ...scan, diagnostics: [...diagnostics, ...scan.diagnostics] }))
      : { ...reading, diagnostics: [...diagnostics, ...reading.diagnostics] };
  if (ofBoth) return { format: hbaseShell, reading: withNotes(ofBoth) };
  const remedy = 'Choose the format to get the other reading.';
  const read = (each: ScanFormat): TextReading => each.read(text, given, paste, layout);
  // Code without a scan is no rival.
  const rivals =
    best.length > 1
      ? best.filter((each) => !each.isOnDemand || attempt([], () => read(each))?.kind !== 'no-scan')
      : best;
  const { format, value: reading } = readWithBest(
    rivals.length > 0 ? rivals : best.slice(0, 1),
    read,
    diagnostics,
    remedy,
  );
  if (!reading) return otherTool ? unrecognised(otherTool) : unreadable(diagnostics, format);
  if (otherTool && reading.kind === 'no-scan') return unrecognised(otherTool);
  return { format, reading: withNotes(reading) };
}

/** A query by parts is known by its layout's names. With a layout, a misspelt name still gets that reader's error. */
function formatsOf(text: string, layout: Layout | undefined): { fit: Fit; best: ScanFormat[] } {
  const byParts = { fit: FIT.certain, best: [partsFormat] };
  if (isByParts(text, layout)) return byParts;
  const found = bestFits(SCAN_FORMATS, text);
  if (found.best.includes(partsFormat)) return byParts;
  if (found.fit > FIT.mentioned) return found;
  const [comment] = layoutComments(text);
  return (layout ?? comment) && looksLikeQuery(text, layout ?? usableLayout(comment?.text)) ? byParts : found;
}

export function unreadable(diagnostics: readonly Diagnostic[], format = rangeList): FormattedReading {
  return { format, reading: { kind: 'unreadable', diagnostics } };
}

function unrecognised({ diagnostic }: InputError): FormattedReading {
  return { format: rangeList, reading: { kind: 'unrecognised', diagnostics: [diagnostic] } };
}

/** No reader's error would help, since the text was not written for any of them. */
function withoutFormat(paste: string, text: string, given: GivenValues): FormattedReading {
  // A script may open with statements that are too rare to recognise it by.
  const reading = attempt([], () => flinkSql.read(text, given, paste));
  if (reading && scansIn(reading)[0]?.read().script !== undefined) return { format: flinkSql, reading };
  const start = { from: text.search(/\S/), to: text.search(/\S/) + 1 };
  if (hasLogPrefix(paste)) {
    const detail = `Keyspan looked for ${LOOKED_FOR} from the Bigtable connector, and for “MySqlSnapshotSplit{…}” and the like from Flink CDC.`;
    return unreadable([syntaxError('The log holds no range and no chunk', start, detail).diagnostic], connectorLog);
  }
  const lookalike = lookalikeAt(text, text.search(/[\u00a0\u2018\u201c]/));
  const lines = headOf(text).trim().split('\n', 20);
  const ofKey =
    lines.every(isBareKey) &&
    (lines.length > 1
      ? 'If it is a list of keys, pass it with --keys, or paste it outside this field. '
      : 'To read one key, write “key” before it, or “prefix” for all that start with it. ');
  const hint =
    ofKey ||
    (looksLikeQuery(text) ? 'For a query by parts, type a key layout, keep the guessed one, or pass --layout. ' : '');
  const detail = `${lookalike ? `${lookalike.message} ` : ''}${hint}${WHAT_IS_READ} Choose a format to see where its reader stops.`;
  const title = `The text fits no format that Keyspan knows${!ofKey && hint ? ', unless it is a query that lacks its layout' : ''}`;
  return unrecognised(syntaxError(title, start, detail));
}
