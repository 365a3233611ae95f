import type { Steering, Used, Values } from '../../text/needs.ts';
import { jobOf, readJobText, valuesOf, type Job, type JobText } from '../analysis/job.ts';
import { hasScans, scansIn } from '../model/reading.ts';
import { failedScan, needsOf, type Scan } from '../model/scan.ts';

/* A text with values, or code with callers, stands for many jobs. An edit must be right for all of them. */

/** The edited scan before and after the edit, with other values or on another path. */
export interface VariantJobs {
  readonly before: Job;
  readonly after: Job;
  /** Set when one value differs a little and all else is the same, so that whatever differs in a key comes from it. */
  readonly nudge: Nudge | undefined;
}

export interface Nudge {
  readonly from: string;
  readonly to: string;
}

type Holds = (variant: VariantJobs) => boolean;

/** Undefined when the variant says nothing, as when its value does not fit. */
type Verdict = boolean | undefined;

const MOST_PATHS = 64;
/** A path may need values, and with those further ones. */
const MOST_ROUNDS_OF_NEEDS = 4;
const FAR_VALUES = ['!', '~~~', '0', '999999999'];
const NULL_WORD = /^(?:null|None|nil|undefined)$/;

export function holdsInEveryVariant(job: Job, edited: string, holds: Holds, triesFarValues = false): boolean {
  const used = valuesOf(job);
  const hasCaller = job.scan.kind === 'ranges' && job.scan.caller !== undefined;
  if (used.length === 0 && !hasCaller) return true;
  const reader = new VariantReader(job, edited, holds);
  const values = job.request.values ?? {};
  const holdsForOthers = ({ name, written }: Used): boolean => {
    const given = (value: string, nudge?: Nudge): Verdict =>
      reader.check({ ...values, [name]: value }, undefined, nudge);
    const nudged = nudgesOf(written).reduce<Verdict>(
      (verdict, to) => verdict ?? given(to, { from: written, to }),
      undefined,
    );
    return nudged !== false && ['', ...(triesFarValues ? FAR_VALUES : [])].every((value) => given(value) !== false);
  };
  return used.every(holdsForOthers) && (!job.format.isOnDemand || holdsOnEveryPath(reader, values, hasCaller));
}

/** Values that sort right beside this one, so that the ranges keep their order. */
function nudgesOf(value: string): string[] {
  if (NULL_WORD.test(value)) return [];
  if (/^(?:true|false)$/i.test(value)) return [String(!/^t/i.test(value))];
  if (/^\d+$/.test(value)) return [1n, -1n].map((step) => String(BigInt(value) + step).padStart(value.length, '0'));
  const [, body = '', closing = ''] = /^(\[.*?)(["']? {0,80}\])$/s.exec(value) ?? [value, value];
  const otherLetter = body.replace(/\w(?=\W*$)/, (last) => (last === 'A' ? 'Q' : 'A'));
  return [body + (body.endsWith('0') ? '1' : '0') + closing, otherLetter + closing];
}

/** Tries each combination of the conditions that the scan depends on, as far as the code comes to them. */
function holdsOnEveryPath(reader: VariantReader, given: Values, ignoresCallers: boolean): boolean {
  const conditions = reader.openConditions(ignoresCallers);
  const values = Object.fromEntries(Object.entries(given).filter(([, value]) => !NULL_WORD.test(value)));
  const pending = [new Map<string, boolean>()];
  for (let paths = 0; pending.length > 0; paths++) {
    const decisions = pending.pop()!;
    const inherited = decisions.size;
    const decide = (condition: string): boolean | undefined => {
      if (conditions.has(condition) && !decisions.has(condition)) decisions.set(condition, true);
      return decisions.get(condition);
    };
    if (paths === MOST_PATHS || reader.check(values, { ignoresCallers, decide }) === false) return false;
    const taken = [...decisions];
    for (let at = inherited; at < taken.length; at++)
      pending.push(new Map([...taken.slice(0, at), [taken[at]![0], false]]));
  }
  return true;
}

class VariantReader {
  private readonly job: Job;
  private readonly edited: string;
  private readonly holds: Holds;

  constructor(job: Job, edited: string, holds: Holds) {
    this.job = job;
    this.edited = edited;
    this.holds = holds;
  }

  /** The conditions that, with no value given, wait for one which the scan waits for too. */
  openConditions(ignoresCallers: boolean): Set<string> {
    const waiting: [condition: string, names: readonly string[]][] = [];
    const decide = (condition: string, names: readonly string[]): undefined => void waiting.push([condition, names]);
    const jobs = this.pairs({}, { ignoresCallers, decide })?.flat() ?? [];
    const needed = new Set(jobs.flatMap(({ scan }) => needsOf(scan).map(({ name }) => name)));
    return new Set(
      waiting.filter(([, names]) => names.some((name) => needed.has(name))).map(([condition]) => condition),
    );
  }

  /** A value that only this variant needs gets a stand-in. On a path, a scan that stays unknown cannot be shown right. */
  check(given: Values, steering?: Steering, nudge?: Nudge): Verdict {
    let values = given;
    for (let round = 0; round < MOST_ROUNDS_OF_NEEDS; round++) {
      const pairs = this.pairs(values, steering);
      if (!pairs) return false;
      const missing = pairs.flat().flatMap(({ scan }) => needsOf(scan).filter(({ problem }) => !problem));
      if (missing.length === 0) return this.verdictOn(pairs, steering !== undefined, round === 0 ? nudge : undefined);
      values = {
        ...values,
        ...Object.fromEntries(missing.map(({ name, type }) => [name, /^bool/i.test(type ?? '') ? 'true' : '7'])),
      };
    }
    return false;
  }

  private verdictOn(pairs: readonly (readonly [Job, Job])[], isPath: boolean, nudge: Nudge | undefined): Verdict {
    const verdicts = pairs.map(([before, after]): Verdict => {
      const { kind } = before.scan;
      if (kind === 'unseen' || kind === 'waiting') return isPath ? false : undefined;
      if (kind === 'failed' && this.job.scan.kind !== 'failed') return undefined;
      // An extreme value that is refused reads no wrong key.
      if (after.scan.kind === 'failed' && !isPath && !nudge) return undefined;
      return (kind === 'failed' || after.scan.kind === 'ranges') && this.holds({ before, after, nudge });
    });
    return verdicts.includes(false) ? false : verdicts.find(Boolean);
  }

  /** Each scan at the edited one's place, with its edited twin. Undefined when the texts differ in their scans. */
  private pairs(values: Values, steering: Steering | undefined): (readonly [Job, Job])[] | undefined {
    const { job } = this;
    const read = (source: string): JobText => readJobText({ ...job.request, source, values }, steering);
    const [before, after] = [read(job.source), read(this.edited)];
    const [old, next] = [scansIn(before.reading), scansIn(after.reading)];
    if (old.length === 0) return [];
    if (!hasScans(after.reading))
      return [[jobOf(before, old[0]!.read()), jobOf(after, failedScan(after.reading.diagnostics))]];
    if (old.length !== next.length) return undefined;
    const isEdited = (scan: Scan): boolean => old.length === 1 || scan.place?.from === job.scan.place?.from;
    return old.flatMap(({ read: scan }, at) =>
      isEdited(scan()) ? [[jobOf(before, scan()), jobOf(after, next[at]!.read())] as const] : [],
    );
  }
}
