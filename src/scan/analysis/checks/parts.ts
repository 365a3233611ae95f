import type { Diagnostic } from '../../../core/base/finding.ts';
import { list, quote } from '../../../core/base/words.ts';
import { formatKey } from '../../../core/keys/escaped.ts';
import { type Key } from '../../../core/keys/key.ts';
import { coalesce } from '../../../core/ranges/coalesce.ts';
import { subtract } from '../../../core/ranges/intersect.ts';
import { isSingleKey, type RowRange } from '../../../core/ranges/range.ts';
import { layoutComments } from '../../../layout/comments.ts';
import { cutKey } from '../../../layout/cut.ts';
import { evenSample, fitFindings, fitOf } from '../../../layout/fit.ts';
import { type Layout } from '../../../layout/layout.ts';
import { valuesOf } from '../../../layout/query/conditions.ts';
import { boxesOf } from '../../../layout/tell/boxes.ts';
import {
  alikeBuckets,
  type Bucket,
  bucketNames,
  bucketsOf,
  saltIndex,
  withoutSalt,
  withSaltIn,
} from '../../../layout/tell/buckets.ts';
import { exampleKeyIn } from '../../../layout/tell/example-key.ts';
import { MOST_TOLD } from '../../../layout/tell/lines.ts';
import { wordingOf } from '../../../layout/tell/spoken.ts';
import { computedAt, writeValue } from '../../../layout/write-key.ts';
import { keyGroupsOf } from '../layout.ts';
import type { ScanCheck } from './shared.ts';

/* Findings that take a layout. */

export const misfits: ScanCheck = (facts) => {
  if (!facts.layout || facts.hasFailed) return [];
  const { layout, origin } = facts.layout;
  const found = fitFindings(layout, fitOf(layout, keyGroupsOf(facts)));
  const hasOwn =
    origin === 'given' && found.length > 0 && layoutComments(facts.source).some(({ text }) => text !== layout.text);
  const advice = ' A comment in the job gives another layout, which is used once the typed one is cleared.';
  return hasOwn ? found.map((each) => ({ ...each, detail: each.detail + advice })) : found;
};

/** Of the ranges that some bucket lacks, only so many are looked into. */
const MOST_MISSING = 2000;

export const saltGap: ScanCheck = ({ layout: known, read: ownRead, readBySet, configured }) => {
  const read = readBySet ?? ownRead;
  const layout = known?.layout;
  const at = layout ? saltIndex(layout) : -1;
  if (
    !layout ||
    at < 0 ||
    read.length === 0 ||
    (configured.length > 0 && configured.every(({ hasOwnBuckets }) => hasOwnBuckets))
  )
    return [];
  const isComputed = layout.parts[at]!.salt!.compute !== undefined;
  // Whoever asks for one row under a hash that is not known, knows its bucket.
  const buckets = bucketsOf(layout, isComputed ? read : read.filter((range) => !isSingleKey(range)));
  const groups = alikeBuckets(buckets);
  if (groups.length < 2) return [];
  const gapsAgainst = (wanted: readonly RowRange[]): { bucket: Bucket; lacked: RowRange }[] =>
    groups.flatMap((group) => {
      const missing = subtract(wanted, group[0]!.ranges).slice(0, Math.max(1, MOST_MISSING / group.length));
      return group.flatMap((bucket) => {
        const lacked = missing.find((range) => mayHoldRows(layout, withSaltIn(layout, bucket, range)));
        return lacked ? { bucket, lacked } : [];
      });
    });
  const wanted = groups.flatMap(([first]) => first!.ranges);
  // Among very many ranges, a few nearly always show a gap already.
  const early = wanted.length > MOST_MISSING ? gapsAgainst(coalesce(evenSample(wanted, 20))) : [];
  const gaps = early.length > 0 ? early : gapsAgainst(coalesce(wanted));
  const describe = (own: typeof gaps, isUnread: boolean): Diagnostic[] => {
    const [first] = own;
    if (!first) return [];
    const names = bucketNames(
      buckets,
      own.map(({ bucket }) => bucket),
    );
    const subject = `${own.length > 1 ? 'Buckets' : 'Bucket'} ${list(names, 6)} of ${quote(layout.parts[at]!.name)}`;
    const lacked = withSaltIn(layout, first.bucket, first.lacked);
    const neighbour = isUnread
      ? undefined
      : configured.find(({ range }) => range.end === lacked.start || range.start === lacked.end);
    const rule = isComputed
      ? 'Those rows can lie in this bucket, and are then missed unless another job reads them.'
      : 'Such rows can be in any bucket, so some are missed unless another job reads them. If the job computes the bucket on purpose, add the hash to the layout.';
    return [
      {
        code: 'salt-gap',
        title: isUnread
          ? `${subject} ${own.length > 1 ? 'are' : 'is'} not read`
          : `${subject} ${own.length > 1 ? 'read' : 'reads'} less than others`,
        detail: `Other buckets read ${quote(wordingOf(withoutSalt(layout)).range(first.lacked))}, and bucket ${first.bucket.name}${own.length > 1 ? ', for one,' : ''} does not. ${rule}`,
        // In a set, the job in the editor may have nothing to do with it.
        span: neighbour ?? (readBySet ? undefined : configured.at(isUnread ? -1 : 0)),
        proof: formatKey(exampleKeyIn(layout, lacked)),
      },
    ];
  };
  const isUnread = ({ bucket }: (typeof gaps)[number]): boolean => bucket.ranges.length === 0;
  return [
    ...describe(gaps.filter(isUnread), true),
    ...describe(
      gaps.filter((gap) => !isUnread(gap)),
      false,
    ),
  ];
};

/** False when no key in a range of one bucket fits the layout, or when each hashes to another bucket. */
function mayHoldRows(layout: Layout, range: RowRange): boolean {
  const at = saltIndex(layout);
  const { input } = layout.parts[at]!.salt!;
  const { pieces } = cutKey(layout, range.start);
  const boxes = boxesOf(layout, range);
  if (!boxes) {
    const isShared =
      typeof input === 'number' &&
      pieces[input] !== undefined &&
      cutKey(layout, range.end)
        .pieces.slice(0, input + 1)
        .join() === pieces.slice(0, input + 1).join();
    return !isShared || computedAt(layout, pieces, at) === pieces[at];
  }
  return boxes.some((box) => {
    const last = box.length - 1;
    const values = box.map((condition) => valuesOf(condition, MOST_TOLD));
    const leading = values.map((own, part) => own && (writeValue(layout.parts[part]!, own[0]!) as Key));
    return (values[last] ?? [undefined]).some((value) => {
      const own = value === undefined ? leading : leading.with(last, writeValue(layout.parts[last]!, value) as Key);
      return (computedAt(layout, own, at) ?? pieces[at]) === pieces[at];
    });
  });
}
