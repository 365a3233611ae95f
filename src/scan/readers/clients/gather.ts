import { type Cause, isNeed } from '../../../code/causes.ts';
import { uncertain } from '../../../core/base/finding.ts';
import { groupBy } from '../../../core/base/search.ts';
import { quote } from '../../../core/base/words.ts';
import { WHOLE_TABLE } from '../../../core/ranges/range.ts';
import type { Used } from '../../../text/needs.ts';
import { conditionOfReads, factsOfCondition, type FilteredRead } from '../../model/key-conditions.ts';
import type { RecordedScan } from './objects.ts';
import { ScanBuilder } from './scan-builder.ts';

/* From each time that the code comes to a scan, to the scans that are listed. */

/** The turns of a loop make one scan. A turn that only stands for many, or for a later time, must read the same as the first. */
export function gathered(recorded: readonly RecordedScan[]): RecordedScan[] {
  return [...groupBy(recorded, ({ identity }) => identity).values()].map(([first, ...later]) => {
    const { keys } = first!;
    const turns = [first!, ...later].map((each) => each.keys);
    // Each turn's filter holds for that turn's ranges alone.
    const condition =
      later.length > 0 && turns.some((turn) => turn.condition)
        ? conditionOfReads(turns.map(filteredRead))
        : keys.condition;
    const factsOfRun = (scan: RecordedScan): string[] => [factsOf(scan), `${scan.deferral} ${factsOf(scan)}`];
    const seen = new Set(later.length > 0 ? factsOfRun(first!) : []);
    if (first!.repeat && keys.ranges.length === 0) keys.doubt(...first!.repeat);
    for (const each of later) {
      const [facts = '', ofRun = ''] = factsOfRun(each);
      const isNew = !seen.has(each.repeat && each.deferral !== undefined ? ofRun : facts);
      seen.add(facts).add(ofRun);
      if (!isNew) continue;
      keys.doubt(...(each.repeat ?? causesOfSkipping(first!, each)));
      if (!each.repeat) keys.merge(each.keys);
      keys.isAll ||= !each.repeat && each.keys.isAll;
    }
    keys.condition = condition;
    return first!;
  });
}

function filteredRead({ isAll, ranges, condition }: ScanBuilder): FilteredRead {
  return { ranges: isAll ? [WHOLE_TABLE] : ranges.map(({ range }) => range), condition };
}

/** A condition that stands over one turn and not over another may leave that turn out. A person can answer it, or else it is a doubt. */
function causesOfSkipping(one: RecordedScan, other: RecordedScan): Cause[] {
  const isShared = (causes: readonly Cause[]): boolean =>
    [one, other].every(({ conditions }) => conditions.includes(causes));
  const causes = [...one.conditions, ...other.conditions]
    .filter((each) => !isShared(each))
    .flat()
    .filter((cause) => !isNeed(cause) || !cause.isFailure);
  if (causes.every((cause) => isNeed(cause) && !cause.isResult)) return causes;
  const title = 'Some iterations of the loop may not read';
  const detail = 'What is shown is what they all would read. The text does not decide the condition.';
  return [uncertain(title, detail, 'paste the scan with its keys as literals', causes[0]!.span ?? one.site)];
}

function factsOf({ keys: { ranges, isAll, causes, condition } }: RecordedScan): string {
  return JSON.stringify([
    ranges.map(({ range }) => range),
    isAll,
    factsOfCondition(condition),
    causes.map((cause) => (isNeed(cause) ? cause.name : cause.title)),
  ]);
}

function isWaiting({ keys }: RecordedScan): boolean {
  return keys.causes.some(isNeed);
}

/**
 * A scan that is come to twice, and reads the same both times, is one. Where its function is also entered on its own, that comes
 * first if it has all its values, and stands for the calls that lack some.
 */
export function withoutTwins(recorded: readonly RecordedScan[]): RecordedScan[] {
  return [...groupBy(recorded, ({ site }) => site.from).values()].flatMap((twins) => {
    if (twins.length === 1) return twins;
    const distinct = [...groupBy(twins, (each) => `${each.table} ${factsOf(each)}`).values()].map(([first]) => first!);
    const entered = distinct.filter(({ caller }) => !caller);
    const called = distinct.filter((each) => each.caller && (entered.length === 0 || !isWaiting(each)));
    return entered.some((each) => isWaiting(each) || each.keys.isUnknown)
      ? [...called, ...entered]
      : [...entered, ...called];
  });
}

/** Beside reads that are surely of a table, one on some other object may be another library's. Gives those. */
export function doubtUnsure(scans: readonly RecordedScan[]): Set<RecordedScan> {
  const tables = new Set(scans.filter(({ isUnsure }) => !isUnsure).map(({ receiver }) => receiver));
  const unsure = scans.filter(({ isUnsure, receiver }) => isUnsure && tables.size > 0 && !tables.has(receiver));
  for (const { keys, receiver = '', site } of unsure)
    keys.doubt(
      uncertain(
        `Keyspan cannot see that ${quote(receiver)} is a table`,
        'Other objects have a method of this name.',
        'paste the code that makes it',
        site,
      ),
    );
  return new Set(unsure);
}

/** Parameters of one name in different functions are different values. Gives the names that need their function's. */
export function sharedParameterNames(scans: readonly RecordedScan[], used: readonly Used[]): Set<string> {
  const needs = [...scans.flatMap(({ keys }) => keys.causes.filter(isNeed)), ...used].filter(
    ({ owner }) => owner !== undefined,
  );
  const byName = groupBy(needs, ({ name }) => name.slice(name.lastIndexOf('.') + 1));
  return new Set(
    [...byName].filter(([, twins]) => new Set(twins.map(({ owner }) => owner)).size > 1).map(([name]) => name),
  );
}
