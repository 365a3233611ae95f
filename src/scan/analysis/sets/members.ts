import { type FindingCode, isFatal } from '../../../core/base/finding.ts';
import { coalesce } from '../../../core/ranges/coalesce.ts';
import { scansIn } from '../../model/reading.ts';
import { refusedPatterns } from '../checks/filters.ts';
import { boundsWithLostBytes } from '../checks/spelling.ts';
import { commandName, commandsOf } from '../commands.ts';
import { type Job, jobOf } from '../job.ts';
import type { SetMember } from './cover.ts';

/* The jobs of a set, out of the texts that hold them. */

export interface NamedJob {
  readonly name: string;
  readonly job: Job;
}

const DOUBTS: Partial<Record<FindingCode, string>> = {
  uncertain: 'is only probable',
  'upper-bound': 'may read less than its ranges',
  'lost-bytes': 'has lost bytes',
};

export function memberOf(
  name: string,
  job: Job,
  place: SetMember['place'] = { text: name, scan: null, command: null },
): SetMember {
  const diagnostics = [...job.scan.diagnostics, ...refusedPatterns(job), ...boundsWithLostBytes(job)];
  const failure = diagnostics.find(isFatal);
  const doubt = failure ?? diagnostics.find(({ code }) => DOUBTS[code]);
  const line = doubt?.span ? ` (line ${job.lines.lineOf(doubt.span.from)})` : '';
  return {
    name,
    read: failure ? [] : job.read,
    doubt: doubt ? `${DOUBTS[doubt.code] ?? 'has no answer'}. ${doubt.title}${line}` : null,
    hasFailed: failure !== undefined,
    isFiltered: job.rowFilters.length > 0,
    table: job.scan.settings?.table,
    instance: job.scan.settings?.instance,
    project: job.scan.settings?.project,
    place,
  };
}

/**
 * Each scan of `table` is a job, or each scan at all without one. A text that has none of that table gives all its own, so
 * that the mismatch shows. The commands of a text that stands alone are a job each.
 */
export function setMembersOf(texts: readonly NamedJob[], table: string | undefined): SetMember[] {
  return texts.flatMap(({ name: text, job: chosen }) => {
    const job = chosen.union ?? chosen;
    const scans = scansIn(job.reading).filter(({ read }) => !read().isOnlyWritten);
    const ofTable = scans.filter(
      ({ name, read }) => table === undefined || name === table || (read().settings?.table ?? table) === table,
    );
    const taken = ofTable.length > 0 ? ofTable : scans;
    if (taken.length === 0) return memberOf(text, job);
    return taken.flatMap(({ name, read }) => {
      const own = jobOf(job, read());
      const place = { text, scan: job.choice ? name : null, command: null };
      const member = memberOf(taken.length === 1 ? text : texts.length === 1 ? name : `${text}: ${name}`, own, place);
      const commands = texts.length === 1 ? commandsOf(own) : [];
      if (commands.length < 2) return member;
      return commands.map(({ ranges }, command) => ({
        ...member,
        name: commandName(command),
        read: coalesce(ranges),
        place: { ...place, command },
      }));
    });
  });
}

/** The index of the job that a text's chosen scan and command are, or -1. */
export function indexOfMember(members: readonly SetMember[], { name, job }: NamedJob): number {
  return members.findIndex(
    ({ place }) =>
      place.text === name &&
      place.scan === (job.choice?.chosen ?? null) &&
      place.command === (job.union ? job.request.command : null),
  );
}
