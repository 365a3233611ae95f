import { firstWhere } from '../../core/base/search.ts';
import type { Key } from '../../core/keys/key.ts';
import { contains, endsBefore, type RowRange } from '../../core/ranges/range.ts';
import type { SectionSplit } from '../../core/ranges/splits.ts';
import type { Job } from './job.ts';
import type { SamplesInput, SourcedSample } from '../../tables/samples/model.ts';
import type { KeyList } from './listed/listed-keys.ts';

/** The lanes with their samples and pinned keys: what the checks look at. */
export interface ScanFacts extends Job {
  /** After a fatal error, `read` and `splits` are empty. */
  readonly hasFailed: boolean;
  readonly samplesInput: SamplesInput;
  /** The samples that can cut, in key order. */
  readonly samples: readonly SourcedSample[];
  readonly tableBytes: bigint | null;
  readonly splits: readonly SectionSplit[];
  readonly pins: readonly Key[];
  readonly listed: KeyList;
  /** Set when the listed keys were read from the table. Only all of them stand for it. */
  readonly fetchedKeys: 'all' | 'some' | undefined;
  /** Whether there is no job yet. */
  readonly isBlank: boolean;
  /** What all the jobs read together, where this is one of a set. */
  readonly readBySet?: readonly RowRange[];
}

export function splitHolding({ splits }: ScanFacts, key: Key): ScanFacts['splits'][number] | undefined {
  const split = splits[firstWhere(0, splits.length, (index) => !endsBefore(splits[index]!.range, key))];
  return split && contains(split.range, key) ? split : undefined;
}
