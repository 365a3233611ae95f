import { attempt, isFatal } from '../core/base/finding.ts';
import { whenLoaded } from '../core/base/on-demand.ts';
import { reportFinding } from '../core/base/report.ts';
import { count, number, printable } from '../core/base/words.ts';
import { formatRange } from '../core/ranges/notation.ts';
import { withFields } from '../document/inputs.ts';
import { encodeFragment, linkTo, LONGEST_LINK } from '../document/link.ts';
import { shareable } from '../document/sharing/share.ts';
import { summarise } from '../scan/analysis/comparison.ts';
import type { Difference } from '../scan/analysis/differences.ts';
import {
  caveatsOfChange,
  changesBetween,
  describeChange,
  isChanged,
  layoutOfChange,
  type ScanChange,
} from '../scan/explain/diff.ts';
import { markdownCode, markdownProse } from '../scan/explain/export/markdown.ts';
import { scanFile, warnOfUnusedValues, type ScannedFile } from './files.ts';
import { checkedLayoutOption, type InputOptions } from './inputs.ts';
import { linkBase } from './link.ts';
import { asJson } from './print.ts';
import { UsageError } from './usage-error.ts';

interface DiffOptions extends Pick<InputOptions, 'value' | 'layout'> {
  readonly base: string;
  readonly markdown?: boolean;
  readonly json?: boolean;
}

const MOST_RANGES = 25;
const MOST_LINKS = 10;

/** As the other side of a file that is added or deleted is. */
function isBlank({ document }: ScannedFile): boolean {
  return document?.tab === 'scan' && document.scan.source.trim() === '';
}

/** Why what a file reads is not known for sure. */
function doubtsAbout(file: ScannedFile): string[] {
  const { path, analysis, scans } = file;
  if (isBlank(file)) return [];
  const findings = (scans.length > 0 ? scans.map((scan) => scan.analysis) : [analysis]).flatMap(
    (each) => each.findings,
  );
  const doubts = findings.filter(
    (finding) => isFatal(finding) || finding.code === 'uncertain' || finding.code === 'lost-bytes',
  );
  if (scans.length === 0 && doubts.length === 0) return [`${path}: The file holds no scan.`];
  return [...new Set(doubts.map((finding) => `${path}:${finding.line ?? 1}: ${reportFinding(finding).message}`))];
}

/** For each change, a link that shows the new scan against the old. Null where it would be too long. */
async function linksTo(
  changes: readonly ScanChange[],
  old: ScannedFile,
  next: ScannedFile,
  base: string,
): Promise<Map<ScanChange, string | null>> {
  if (changes.length === 0 || !old.document || !next.document) return new Map();
  const both = withFields(next.document, 'scan', {
    baseline: old.document.scan.source,
    baselineFormat: old.document.scan.format,
    values: { ...old.document.scan.values, ...next.document.scan.values },
  });
  const { document } = await whenLoaded(() => shareable(both));
  const { baseline, baselineFormat } = document.scan;
  const alone = { baseline: null, baselineFormat: null };
  return new Map(
    changes.slice(0, MOST_LINKS).map((change) => {
      const { before, after } = change;
      const fields = after
        ? { table: after.name, ...(before ? { baselineTable: before.name } : alone) }
        : { ...alone, source: baseline, format: baselineFormat, table: change.name };
      const fragment = attempt([], () => encodeFragment(withFields(document, 'scan', fields)));
      return [change, fragment !== undefined && fragment.length <= LONGEST_LINK ? linkTo(base, fragment) : null];
    }),
  );
}

function rowsOf(change: ScanChange): { rows: (Difference & { sign: string })[]; unlisted: number } {
  const {
    added = [],
    dropped = [],
    unlisted = 0,
  } = change.comparison ? summarise(change.comparison, MOST_RANGES, layoutOfChange(change)) : {};
  return {
    rows: [...added.map((each) => ({ ...each, sign: 'Adds' })), ...dropped.map((each) => ({ ...each, sign: 'Drops' }))],
    unlisted,
  };
}

const TOO_LONG = 'The files are too large for a link.';

function asText(change: ScanChange, link: string | null | undefined): string {
  const { rows, unlisted } = rowsOf(change);
  const lines = [
    ...rows.map(({ sign, range, key, cause }) => `${sign} ${range}, such as ${key}${cause ? `. ${cause}.` : ''}`),
    unlisted > 0 && `and ${number(unlisted)} more; --json lists them all`,
    link === null ? TOO_LONG : link,
  ];
  return [`${change.name}: ${describeChange(change)}`, ...lines.flatMap((line) => (line ? `  ${line}` : []))]
    .map(printable)
    .join('\n');
}

function asMarkdown(change: ScanChange, link: string | null | undefined): string {
  const { rows, unlisted } = rowsOf(change);
  const items = [
    ...rows.map(
      ({ sign, range, key, cause }) =>
        `- ${sign} ${markdownCode(range)}, such as ${markdownCode(key)}${cause ? `. ${cause}.` : ''}`,
    ),
    ...(unlisted > 0 ? [`- and ${number(unlisted)} more`] : []),
  ];
  const blocks = [
    `#### ${markdownCode(printable(change.name))}: ${markdownProse(printable(describeChange(change)))}`,
    items.join('\n'),
    link === null ? TOO_LONG : link && `[Open in Keyspan](<${link}>)`,
  ];
  return blocks.filter(Boolean).join('\n\n');
}

export async function diffCommand(oldPath: string, newPath: string, options: DiffOptions): Promise<void> {
  const base = linkBase(options.base);
  if (oldPath === '-' && newPath === '-') throw new UsageError('Standard input can give one of the files, not both.');
  await checkedLayoutOption(options.layout);
  const old = await scanFile(oldPath, options);
  const next = await scanFile(newPath, options);
  const doubts =
    isBlank(old) && isBlank(next) ? ['Both files are empty.'] : [...new Set([old, next].flatMap(doubtsAbout))];
  const changes = [old, next].every((file) => file.scans.length > 0 || isBlank(file))
    ? changesBetween(old.scans, next.scans)
    : [];
  const changed = changes.filter(isChanged);
  if (doubts.length > 0) process.exitCode = 2;
  else process.exitCode = changed.length > 0 ? 1 : 0;
  warnOfUnusedValues(options.value, [old.analysis, next.analysis]);

  if (options.json) {
    const scans = changes.flatMap(({ name, comparison }) =>
      comparison
        ? { name, added: comparison.added.map(formatRange), dropped: comparison.dropped.map(formatRange) }
        : [],
    );
    for (const doubt of doubts) process.stderr.write(`${printable(doubt)}\n`);
    return void process.stdout.write(`${asJson({ scans })}\n`);
  }
  const links = await linksTo(changed, old, next, base);
  const known =
    changed.length === 0
      ? `${count(changes.length, 'scan reads', 'scans read')} the same keys`
      : `${number(changed.length)} of ${count(changes.length, 'scan')} ${changed.length === 1 ? 'reads' : 'read'} other keys`;
  const headline = doubts.length > 0 ? 'Keyspan cannot tell whether the same keys are read' : known;
  const write = options.markdown ? asMarkdown : asText;
  const notes = [...doubts, ...changes.flatMap(caveatsOfChange)];
  const blocks = [
    options.markdown ? `### ${headline}` : headline,
    notes.map((note) => (options.markdown ? `- ${markdownProse(printable(note))}` : printable(note))).join('\n'),
    ...changed.map((change) => write(change, links.get(change))),
  ];
  process.stdout.write(`${blocks.filter(Boolean).join('\n\n')}\n`);
}
