import { statSync } from 'node:fs';
import { InputError } from '../core/base/finding.ts';
import { whenLoaded } from '../core/base/on-demand.ts';
import { groupBy } from '../core/base/search.ts';
import { numbered, printable } from '../core/base/words.ts';
import { formatRange } from '../core/ranges/notation.ts';
import { type Job, jobOf, readBaseline, readJob } from '../scan/analysis/job.ts';
import { faultsOf } from '../scan/analysis/sets/cover-findings.ts';
import { coverOf, isExact, type SetMember } from '../scan/analysis/sets/cover.ts';
import { memberOf, type NamedJob, setMembersOf } from '../scan/analysis/sets/members.ts';
import { coverCaveats, coverHeadline, FAULT_NAMES } from '../scan/explain/sets.ts';
import { scansIn } from '../scan/model/reading.ts';
import { scanQuestionOf, scanRequestOf } from '../scan/state.ts';
import { warnOfUnusedValues } from './files.ts';
import { checkedLayoutOption, type InputOptions, readInput } from './inputs.ts';
import { asJson, MOST_ROWS } from './print.ts';
import { filesAt } from './repository/folders.ts';
import { UsageError } from './usage-error.ts';

interface CoverOptions extends Pick<InputOptions, 'value' | 'layout' | 'table'> {
  readonly json?: boolean;
}

async function jobIn(path: string, { value, layout }: CoverOptions, whole?: Job): Promise<NamedJob> {
  try {
    const document = await readInput(path, { value, layout });
    const request = scanRequestOf(scanQuestionOf(document));
    return { name: path, job: await whenLoaded(() => (whole ? readBaseline(request, whole) : readJob(request))) };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { name: path, job: readJob({ source: '' }, [error.diagnostic]) };
  }
}

/** Of several scans, the one of `table`, or else of the table that the jobs read. */
function wholeOf({ name, job }: NamedJob, jobs: readonly NamedJob[], table: string | undefined): SetMember {
  const scans = scansIn(job.reading).filter(({ read }) => !read().isOnlyWritten);
  const tables = new Set(table === undefined ? setMembersOf(jobs, undefined).map((each) => each.table) : [table]);
  const [only, other] =
    scans.length > 1 ? scans.filter((scan) => scan.name === table || tables.has(scan.read().settings?.table)) : scans;
  if (scans.length > 1 && (!only || other))
    throw new UsageError(
      `${name} has several scans. Use --table to choose the target: ${scans.map((scan) => scan.name).join(', ')}.`,
    );
  return memberOf(name, only ? jobOf(job, only.read()) : job);
}

export async function coverCommand(wholePath: string, named: string[], options: CoverOptions): Promise<void> {
  const paths: string[] = [];
  for (const path of named)
    paths.push(
      ...(statSync(path, { throwIfNoEntry: false })?.isDirectory()
        ? (await filesAt([path])).map((file) => file.path)
        : [path]),
    );
  if ([wholePath, ...paths].filter((path) => path === '-').length > 1)
    throw new UsageError('Standard input can give only one of the files.');
  await checkedLayoutOption(options.layout);
  const ofWhole = await jobIn(wholePath, options);
  const jobs: NamedJob[] = [];
  const names = numbered(paths);
  for (const [at, path] of paths.entries())
    jobs.push({ ...(await jobIn(path, options, ofWhole.job)), name: names[at]! });
  const cover = await whenLoaded(() => {
    const whole = wholeOf(ofWhole, jobs, options.table);
    return coverOf(whole, setMembersOf(jobs, whole.table ?? options.table));
  });
  const texts = [ofWhole, ...jobs].map(({ job }) => job);
  warnOfUnusedValues(options.value, texts);
  if (cover.doubts.length > 0) process.exitCode = 2;
  else process.exitCode = isExact(cover) ? 0 : 1;

  if (options.json) {
    const [missed, twice, extra] = [cover.missed, cover.twice, cover.extra].map((ranges) => ranges.map(formatRange));
    for (const doubt of cover.doubts) process.stderr.write(`${printable(doubt)}\n`);
    return void process.stdout.write(`${asJson({ missed, twice, extra })}\n`);
  }
  const layout = texts.find((job) => job.layout)?.layout?.layout;
  const faults = faultsOf(cover, layout, MOST_ROWS + 1);
  const sections = [...groupBy(faults, ({ kind }) => kind)].map(([kind, own]) => {
    const lines = own
      .slice(0, MOST_ROWS)
      .map(
        ({ jobs: blamed, difference: { range, key, cause } }) =>
          `  ${range}, such as ${key}: ${blamed}.${cause ? ` ${cause}.` : ''}`,
      );
    return [
      `${FAULT_NAMES[kind]}:`,
      ...lines,
      ...(own.length > MOST_ROWS ? ['  … and more; --json lists them all'] : []),
    ]
      .map(printable)
      .join('\n');
  });
  const head = [coverHeadline(cover, layout), ...coverCaveats(cover)].map(printable).join('\n');
  process.stdout.write(`${[head, ...sections].join('\n\n')}\n`);
}
