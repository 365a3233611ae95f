import { groupBy } from '../../core/base/search.ts';
import { count, list, quote } from '../../core/base/words.ts';
import { quoteKey } from '../../core/keys/escaped.ts';
import { intersectCoalesced, subtract } from '../../core/ranges/intersect.ts';
import { formatRange } from '../../core/ranges/notation.ts';
import { isSingleKey, type RowRange } from '../../core/ranges/range.ts';
import { keysOption, layoutsOf } from '../keys-option.ts';
import type { CheckedScan, Remark } from './remarks.ts';

/* `--reads` and `--skips`. */

export interface KeyRules {
  readonly reads?: string[];
  readonly skips?: string[];
  readonly table?: string;
}

const OF_ALL_FILES = { severity: 'error', allowed: false, file: null, line: null, scan: null } as const;

/** By its name in the store or in a script. Undefined when the text does not say. */
function isOfTable({ name, analysis }: CheckedScan, wanted: string): boolean | undefined {
  const table = analysis?.scan.settings?.table;
  if (table === wanted || name?.replace(/#\d+$/, '') === wanted) return true;
  return table === undefined ? undefined : false;
}

/** The broken rules, and the scans that are not known although a rule depends on them. */
export function brokenRules(
  all: readonly CheckedScan[],
  { reads = [], skips = [], table }: KeyRules,
): { remarks: Remark[]; needed: Set<CheckedScan> } {
  const scans = all.filter((scan) => table === undefined || isOfTable(scan, table) !== false);
  const known = scans.filter(({ doubt }) => !doubt);
  const unknown = scans.filter(({ doubt }) => doubt);
  const ofTable = known.filter((scan) => table === undefined || isOfTable(scan, table));
  const analyses = scans.flatMap(({ analysis }) => analysis ?? []);
  const layouts = layoutsOf(analyses);

  const readOf = ({ analysis }: CheckedScan, keys: RowRange): RowRange[] => intersectCoalesced([keys], analysis!.read);
  // A scan's own layout comes first, since a number is one key on a BIGINT column and another on a string.
  const keysFor = (flag: string, text: string, { analysis }: CheckedScan): RowRange =>
    keysOption(flag, text, [...layoutsOf([analysis!]), ...(text.includes('=') ? layouts : [])]);
  const isBounded = ({ analysis }: CheckedScan): boolean =>
    analysis!.findings.some(({ code }) => code === 'upper-bound');
  const covers = (some: readonly CheckedScan[], text: string): boolean =>
    [...groupBy(some, (scan) => formatRange(keysFor('--reads', text, scan))).values()].some((own) => {
      const keys = keysFor('--reads', text, own[0]!);
      return (
        subtract(
          [keys],
          own.flatMap((scan) => readOf(scan, keys)),
        ).length === 0
      );
    });
  const needed = new Set<CheckedScan>();
  const undecided = (question: string): Remark => {
    for (const scan of unknown) needed.add(scan);
    const message = `Keyspan cannot tell whether ${question}, since ${count(unknown.length, 'scan is', 'scans are')} not known.`;
    return { ...OF_ALL_FILES, code: 'not-checked', message };
  };
  const named = (keys: RowRange, text: string, some: string): string =>
    isSingleKey(keys) ? quoteKey(keys.start) : `${some} with ${quote(text)}`;
  const remarks = [
    ...reads.flatMap((text) => {
      const keys = keysOption('--reads', text, text.includes('=') ? layoutsOf(analyses) : []);
      if (
        covers(
          ofTable.filter((scan) => !isBounded(scan)),
          text,
        )
      )
        return [];
      if (covers(ofTable, text)) {
        const message = `Keyspan cannot tell whether a scan reads ${named(keys, text, 'every key')}. For the scans that may read it, only an upper bound is known.`;
        return { ...OF_ALL_FILES, code: 'not-checked', message };
      }
      if (unknown.length > 0) return undecided(`a scan reads ${named(keys, text, 'every key')}`);
      const of = table === undefined ? '' : ` of ${quote(table)}`;
      const message = isSingleKey(keys)
        ? `No scan${of} reads ${quoteKey(keys.start)}.`
        : `The scans${of} do not read every key with ${quote(text)}.`;
      return { ...OF_ALL_FILES, code: 'key-not-read', message };
    }),
    ...skips.flatMap((text) => {
      const keys = keysOption('--skips', text, text.includes('=') ? layoutsOf(analyses) : []);
      const what = named(keys, text, 'keys');
      const reading = known
        .filter((scan) => readOf(scan, keysFor('--skips', text, scan)).length > 0)
        .map((scan) => {
          const { file, line, name } = scan;
          const mayBe = ofTable.includes(scan) ? '' : ` Its table is not named, and may be ${quote(table!)}.`;
          return {
            ...OF_ALL_FILES,
            file,
            line,
            scan: name,
            code: 'key-read',
            message: `${quote(name!)} reads ${what}.${mayBe}`,
          };
        });
      return [...reading, ...(unknown.length > 0 ? [undecided(`a scan reads ${what}`)] : [])];
    }),
  ];
  return { remarks: [...remarks, ...withoutScans(all, scans, table)], needed };
}

function withoutScans(all: readonly CheckedScan[], kept: readonly CheckedScan[], table: string | undefined): Remark[] {
  if (kept.length > 0) return [];
  const tables = [...new Set(all.flatMap(({ analysis }) => analysis?.scan.settings?.table ?? []))];
  const message =
    all.length === 0
      ? 'No file holds a scan.'
      : `No scan reads the table ${quote(table!)}. They read ${list(tables.map(quote), 8)}.`;
  return [{ ...OF_ALL_FILES, code: 'no-scan', message }];
}
