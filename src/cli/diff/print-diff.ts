import { attempt, isFatal } from '../../core/base/finding.ts';
import { whenLoaded } from '../../core/base/on-demand.ts';
import type { PlacedFinding } from '../../core/base/report.ts';
import { number, count, printable } from '../../core/base/words.ts';
import { formatRange } from '../../core/ranges/notation.ts';
import { withFields } from '../../document/inputs.ts';
import { encodeFragment, linkTo, LONGEST_LINK } from '../../document/link.ts';
import type { PlanDocument } from '../../document/schema.ts';
import { shareable } from '../../document/sharing/share.ts';
import type { ScanAnalysis } from '../../scan/analysis/analyse.ts';
import { summarise } from '../../scan/analysis/comparison.ts';
import type { Difference } from '../../scan/analysis/differences.ts';
import {
  caveatsOfChange,
  describeChange,
  isChanged,
  layoutOfChange,
  type ScanChange,
} from '../../scan/explain/diff.ts';
import { markdownCode, markdownProse } from '../../scan/explain/export/markdown.ts';
import type { InputOptions } from '../inputs.ts';
import { asJson } from '../print.ts';

/** A change to a scan, with its file where several are compared. */
export interface FileChange extends ScanChange {
  readonly file?: string;
}

export interface DiffOptions extends Pick<InputOptions, 'value' | 'layout'> {
  readonly base: string;
  readonly git?: string;
  readonly markdown?: boolean;
  readonly json?: boolean;
}

const MOST_RANGES = 25;
const MOST_LINKS = 10;

/** For each change, a link that shows the new scan against the old. Null where it would be too long. */
export async function linksTo(
  changes: readonly ScanChange[],
  old: PlanDocument | undefined,
  next: PlanDocument | undefined,
  base: string,
): Promise<Map<ScanChange, string | null>> {
  if (changes.length === 0 || !old || !next) return new Map();
  const both = withFields(next, 'scan', {
    baseline: old.scan.source,
    baselineFormat: old.scan.format,
    values: { ...old.scan.values, ...next.scan.values },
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

function asText(change: FileChange, link: string | null | undefined): string {
  const { rows, unlisted } = rowsOf(change);
  const lines = [
    ...rows.map(({ sign, range, key, cause }) => `${sign} ${range}, such as ${key}${cause ? `. ${cause}.` : ''}`),
    unlisted > 0 && `and ${number(unlisted)} more; --json lists them all`,
    link === null ? TOO_LONG : link,
  ];
  const heading = `${change.file ? `${change.file}: ` : ''}${change.name}: ${describeChange(change)}`;
  return [heading, ...lines.flatMap((line) => (line ? `  ${line}` : []))].map(printable).join('\n');
}

function asMarkdown(change: FileChange, link: string | null | undefined): string {
  const { rows, unlisted } = rowsOf(change);
  const items = [
    ...rows.map(
      ({ sign, range, key, cause }) =>
        `- ${sign} ${markdownCode(range)}, such as ${markdownCode(key)}${cause ? `. ${cause}.` : ''}`,
    ),
    ...(unlisted > 0 ? [`- and ${number(unlisted)} more`] : []),
  ];
  const file = change.file ? ` in ${markdownCode(printable(change.file))}` : '';
  const blocks = [
    `#### ${markdownCode(printable(change.name))}${file}: ${markdownProse(printable(describeChange(change)))}`,
    items.join('\n'),
    link === null ? TOO_LONG : link && `[Open in Keyspan](<${link}>)`,
  ];
  return blocks.filter(Boolean).join('\n\n');
}

export interface Diff {
  readonly changes: readonly FileChange[];
  /** Why it is not sure that those are all. */
  readonly doubts: readonly string[];
  readonly links: ReadonlyMap<ScanChange, string | null>;
}

/** Also sets the exit code. */
export function printDiff({ changes, doubts, links }: Diff, options: DiffOptions): void {
  const changed = changes.filter(isChanged);
  if (doubts.length > 0) process.exitCode = 2;
  else process.exitCode = changed.length > 0 ? 1 : 0;
  if (options.json) {
    const scans = changes.flatMap(({ file, name, comparison }) =>
      comparison
        ? { file, name, added: comparison.added.map(formatRange), dropped: comparison.dropped.map(formatRange) }
        : [],
    );
    for (const doubt of doubts) process.stderr.write(`${printable(doubt)}\n`);
    return void process.stdout.write(`${asJson({ scans })}\n`);
  }
  const known =
    changed.length === 0
      ? `${count(changes.length, 'scan reads', 'scans read')} the same keys`
      : `${number(changed.length)} of ${count(changes.length, 'scan')} ${changed.length === 1 ? 'reads' : 'read'} other keys`;
  const headline =
    doubts.length > 0
      ? 'Keyspan cannot tell whether the same keys are read'
      : changes.length > 0
        ? known
        : 'No file holds a scan';
  const write = options.markdown ? asMarkdown : asText;
  const notes = [...doubts, ...changes.flatMap(caveatsOfChange)];
  const blocks = [
    options.markdown ? `### ${headline}` : headline,
    notes.map((note) => (options.markdown ? `- ${markdownProse(printable(note))}` : printable(note))).join('\n'),
    ...changed.map((change) => write(change, links.get(change))),
  ];
  process.stdout.write(`${blocks.filter(Boolean).join('\n\n')}\n`);
}

/** Why what a scan reads is not known for sure. */
export function doubtsIn({ findings }: ScanAnalysis): PlacedFinding[] {
  return findings.filter(
    (finding) => isFatal(finding) || finding.code === 'uncertain' || finding.code === 'lost-bytes',
  );
}
