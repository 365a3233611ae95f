import { collapse } from '../../../core/base/finding.ts';
import { findSkew } from '../../../core/base/skew.ts';
import { count, quote, size } from '../../../core/base/words.ts';
import { formatKey } from '../../../core/keys/escaped.ts';
import { isEmpty, keyInside } from '../../../core/ranges/range.ts';
import type { ScanCheck } from './shared.ts';

/* Findings about how the work is shared out. */

export const skew: ScanCheck = ({ splits, samples }) => {
  const skewed = findSkew(splits, (split) => split.estimatedBytes);
  if (!skewed) return [];
  const { item, amount, meanOfRest } = skewed;
  return [
    {
      code: 'skew',
      title: `Split ${item.id} is far larger than the rest`,
      detail: `Its section holds ${size(amount)} with no sample inside, against a mean of ${size(meanOfRest)}. One subtask reads all of it.`,
      input: 'samples',
      span: samples[item.section],
      proof: formatKey(keyInside(item.range)),
    },
  ];
};

export const idleSubtasks: ScanCheck = ({ splits, samplesInput, scan, source }) => {
  const subtasks = scan.settings?.parallelism ?? 0;
  if (samplesInput.samples.length === 0 || splits.length === 0 || splits.length >= subtasks) return [];
  const from = source.search(/parallelism/i);
  return [
    {
      code: 'idle-subtasks',
      title: `${subtasks - splits.length} of ${count(subtasks, 'subtask')} will have nothing to read`,
      detail: `The samples give only ${count(splits.length, 'split')}, and only one subtask reads a split.`,
      span: from < 0 ? undefined : { from, to: from + 'parallelism'.length },
    },
  ];
};

export const emptySplit: ScanCheck = ({ splits, samples, wording }) =>
  collapse(samples.length > 0 ? splits.filter(({ range }) => isEmpty(range)) : [], ({ id, range, section }) => ({
    code: 'empty-split',
    title: `Split ${id}, ${quote(wording.range(range))}, holds no key`,
    detail: `The sample ${quote(wording.bound(range.end))} is the very first key of its range, and the connector cuts there anyway. No row is lost.`,
    input: 'samples',
    span: samples[section],
    proof: formatKey(range.end),
  }));

export const fallingOffsets: ScanCheck = ({ samples, tableBytes, wording }) => {
  const known = samples.filter(({ offsetBytes }) => offsetBytes !== null);
  const falling = known.filter((sample, at) => {
    const next = known[at + 1]?.offsetBytes ?? tableBytes;
    return next !== null && next < sample.offsetBytes!;
  });
  return collapse(falling, (sample) => ({
    code: 'ambiguous',
    title: `The offset gets smaller after ${quote(wording.bound(sample.key))}`,
    detail:
      'An offset is the size of everything before its key, so it only grows. If these are sizes of single sections, add them up. As they are, that section has no size and others may be wrong.',
    input: 'samples',
    span: sample,
  }));
};
