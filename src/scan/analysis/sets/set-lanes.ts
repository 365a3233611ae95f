import { count, shorten } from '../../../core/base/words.ts';
import { EMPTY_KEY } from '../../../core/keys/key.ts';
import { halfOpen, spanning } from '../../../core/ranges/range.ts';
import { headed, type ScanLane } from '../lanes.ts';
import { type Cover, jobsAround, jobsReading, type SetMember } from './cover.ts';
import type { JobCut } from './cutting.ts';

/** With more jobs, only those at a gap or an overlap get a lane. */
const MOST_JOB_LANES = 24;
const LONGEST_TITLE = 24;

export function laneOfMember({ name }: SetMember): string {
  return `job ${name}`;
}

/** `shown` is the job in the editor. */
export function coverLanes(cover: Cover, shown: SetMember | undefined): ScanLane[] {
  const { whole, missed, twice, extra } = cover;
  const faults = (
    [
      [{ id: 'missed', title: 'Read by none', tone: 'removed' }, missed],
      [{ id: 'twice', title: 'Read twice', tone: 'filter' }, twice],
      [{ id: 'extra', title: 'Outside the target', tone: 'added' }, extra],
    ] as const
  ).flatMap(([heading, ranges]) => {
    // Under a salt, one gap of the verdict may lie in several ranges.
    const subtitle = `in ${count(ranges.length, 'range')}`;
    return ranges.length > 0 ? { ...headed(heading, ranges), subtitle } : [];
  });
  const jobs = jobsWithLanes(cover, shown).map((job) => {
    const lane = headed(
      { id: laneOfMember(job), title: shorten(job.name, LONGEST_TITLE), tone: 'coalesced' },
      job.read,
    );
    return { ...lane, subtitle: job.hasFailed ? 'no answer' : job === shown ? 'in the editor' : lane.subtitle };
  });
  const first = whole ? [headed({ id: 'whole', title: 'Target', tone: 'configured' }, whole.read)] : [];
  return [...first, ...faults, ...jobs].map((lane) => ({ ...lane, role: 'set' }));
}

function jobsWithLanes(cover: Cover, shown: SetMember | undefined): readonly SetMember[] {
  const { jobs, missed, twice, extra } = cover;
  if (jobs.length <= MOST_JOB_LANES) return jobs;
  const blamed = [
    ...missed.slice(0, MOST_JOB_LANES).flatMap((range) => Object.values(jobsAround(cover, range))),
    ...[twice, extra].flatMap((ranges) =>
      ranges.slice(0, MOST_JOB_LANES).flatMap((range) => jobsReading(cover, range)),
    ),
  ];
  const kept = new Set([...new Set([shown, ...blamed].filter(Boolean))].slice(0, MOST_JOB_LANES));
  return jobs.filter((job) => kept.has(job));
}

/** The pieces lie end to end, from the first key that is read to the last. */
export function piecesLane({ pieces }: JobCut): ScanLane {
  const ranges = pieces.map(({ slice, read }, at) =>
    spanning(
      at === 0 ? read[0]! : slice,
      at === pieces.length - 1 ? read.at(-1)! : halfOpen(EMPTY_KEY, pieces[at + 1]!.slice.start),
    ),
  );
  const subtitle = count(pieces.length, 'piece');
  return {
    id: 'jobs',
    title: 'Jobs',
    subtitle,
    tone: 'coalesced',
    noun: 'job',
    isTiling: true,
    edits: 'boundaries',
    role: 'pieces',
    ranges,
  };
}
