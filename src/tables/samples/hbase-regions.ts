import { syntaxError, type Span } from '../../core/base/finding.ts';
import { checkCount, checkKeySize } from '../../core/base/limits.ts';
import { linesOf } from '../../core/base/lines.ts';
import { list, quote } from '../../core/base/words.ts';
import { interpretEscapes } from '../../core/keys/escaped.ts';
import { keyOfText } from '../../core/keys/key.ts';
import { FIT } from '../../text/detection.ts';
import { entriesOf, isMetaScan, outputBlocks } from '../../text/hbase-columns.ts';
import { headOf } from '../../text/noise.ts';
import { wordsOutside } from '../../text/passages/terminal.ts';
import type { SamplesFormat, SourcedSample } from './model.ts';

/* Region boundaries as the HBase shell prints them. */

function sampleAt(printed: string, { from, to }: Span): SourcedSample {
  const key = interpretEscapes(keyOfText(printed));
  checkKeySize(key.length, { from, to });
  return { key, offsetBytes: null, from, to };
}

const TOTAL = /^[ \t]*Total number of splits = \d+[ \t]*$/m;
const CHATTER = /^\s*(?:Took [\d.]+ seconds|=> \[|hbase[\w():]*(?::\d+)?[>*]|\d+ row\(s\))/;

export const getSplits: SamplesFormat = {
  label: 'HBase get_splits',
  fit: (text) => (TOTAL.test(headOf(text)) ? FIT.strong : FIT.none),
  read(text) {
    const total = TOTAL.exec(text)!;
    const samples: SourcedSample[] = [];
    for (const line of linesOf(text)) {
      if (line.from <= total.index || line.text.trim() === '') continue;
      if (CHATTER.test(line.text)) break;
      samples.push(sampleAt(line.text.trim(), line));
      checkCount(samples.length, 'samples');
    }
    const heading = { from: total.index, to: total.index + total[0].length };
    return {
      samples,
      unusedParts: () => wordsOutside(text, [heading, ...samples]),
      label: getSplits.label,
      diagnostics: [],
    };
  },
};

const REGION = /NAME => '([^,']*),.*?', ?STARTKEY => '(.*?)', ?ENDKEY => '(.*?)'(\}|, ?[A-Z_]+ =>.*)/;

/** The `info:regioninfo` cells of `hbase:meta`, wrapped by a terminal or not. */
export const metaRows: SamplesFormat = {
  label: 'hbase:meta rows',
  fit: (text) => (isMetaScan(text) ? FIT.certain : FIT.none),
  read(text) {
    const entries = outputBlocks(text).flatMap(entriesOf);
    const regions = entries.flatMap((entry) => {
      const [, table, start, end, rest] = REGION.exec(`${entry.left} ${entry.right}`) ?? [];
      // A region that has split stays listed for a while, beside its daughters.
      const isLive =
        table !== undefined && !/OFFLINE => true/.test(rest!) && !/column=info:(?:split|merge)/.test(entry.right);
      return isLive ? [{ table, bounds: [start!, end!], entry }] : [];
    });
    const tables = [...new Set(regions.map(({ table }) => table))].filter((table) => !table.startsWith('hbase:'));
    if (tables.length !== 1) {
      const title =
        tables.length === 0
          ? 'Expected a whole region, with STARTKEY and ENDKEY'
          : `These are the regions of ${list(tables.map(quote))}`;
      throw syntaxError(title, entries[0], "Paste one table's, from “scan 'hbase:meta', {ROWPREFIXFILTER => 't,'}”.");
    }
    const samples = regions
      .filter(({ table }) => table === tables[0])
      .flatMap(({ bounds, entry }) => bounds.map((bound) => sampleAt(bound, entry)));
    checkCount(samples.length / 2, 'samples');
    return { samples, label: metaRows.label, diagnostics: [] };
  },
};
