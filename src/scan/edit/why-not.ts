import { quoteKey } from '../../core/keys/escaped.ts';
import { textOf } from '../../core/keys/key.ts';
import { isWholeTable } from '../../core/ranges/range.ts';
import type { Job } from '../analysis/job.ts';
import { isOrderedKey } from '../readers/flink/where/operands.ts';
import { itemsBehind } from './intended.ts';
import type { RangeEdit } from './model.ts';

interface Clues {
  /** Whether the change could be written with other brackets. */
  readonly lacksBracket: boolean;
  /** Why the one way that works must be agreed to. */
  readonly cost: string | undefined;
  readonly failsElsewhere: boolean;
}

/** Why a text cannot simply say an edit. */
export function whyNotWritten(job: Job, edit: RangeEdit, { lacksBracket, cost, failsElsewhere }: Clues): string {
  const { format } = job;
  if (format.isOutput) return 'A log only records what a job was given, so changing it would change nothing.';
  if (cost && !lacksBracket) return cost;
  if (failsElsewhere && !lacksBracket)
    return 'The change would be right for the values that are given now. But Keyspan cannot show that it would be right for other values, and on every path.';
  if (edit.list === 'filter') return whyNotInFilter(job, edit);
  const bracket = format.limits ?? 'This call cannot include or exclude that key.';
  if (lacksBracket) return bracket;

  const [item] = itemsBehind(job, edit);
  if (item?.whyFixed) return item.whyFixed;
  if (item && job.written!.some((other) => other.from === item.from && other.range !== item.range))
    return 'The same text gives other ranges too, as in a loop, and they would all change.';
  if (job.given.length > 0 && item && edit.after)
    return 'That part of the key comes from a value that the text does not give. Change it under Values.';
  if (item && edit.after && /\$[\w{]/.test(job.source.slice(item.from, item.to)))
    return 'That part of the key comes from a variable. Change it where it is set.';
  const { start = '', end = '' } = edit.after?.range ?? {};
  if (format.limits && (start + end).includes('\0')) return format.limits;
  if (edit.after && isWholeTable([edit.after.range]))
    return 'Beside other ranges, this text cannot have one that holds every key.';
  if (!edit.before) return 'Keyspan finds no place in this text for another range. Many calls take only one.';
  if (edit.after) return 'Keyspan finds no safe way to write the new range where this one stands.';
  return job.written?.length === 1
    ? 'The text would no longer be a scan without this range.'
    : 'Keyspan finds no safe way to take this range out of the text.';
}

function whyNotInFilter({ format, scan, where }: Job, { after }: RangeEdit): string {
  const { keyColumn, failedNarrowing } = scan.kind === 'ranges' ? scan : {};
  if (!keyColumn)
    return `Only a range list or a query can intersect two unions, and this text is read as ${format.label}.`;
  const { type } = keyColumn;
  if (!isOrderedKey(type))
    return `On a ${type.text} key, Flink pushes at most =, <> and IN, so WHERE cannot read this range.`;
  const binary = [after?.range.start, after?.range.end].find((key) => key !== undefined && textOf(key) === null);
  if (binary !== undefined && type.name === 'VARCHAR')
    return `${quoteKey(binary)} is not UTF-8, so it cannot be written as a string literal.`;
  if (where?.ranges.length === 0 && failedNarrowing) return failedNarrowing.why;
  return where
    ? 'Flink would not push the changed clause as these keys, or the comparison is not written out in one piece.'
    : 'The script has no query on this table whose WHERE Flink would push.';
}
