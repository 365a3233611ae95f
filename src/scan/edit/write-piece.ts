import { applyEdits } from '../../core/base/edits.ts';
import { EMPTY_KEY } from '../../core/keys/key.ts';
import { complement, intersectCoalesced, isSameUnion, subtract } from '../../core/ranges/intersect.ts';
import {
  asHalfOpen,
  isEmpty,
  isSameRange,
  isSingleKey,
  isWholeTable,
  type RowRange,
  withBound,
} from '../../core/ranges/range.ts';
import { withLayoutComment } from '../../layout/comments.ts';
import type { Job } from '../analysis/job.ts';
import type { Piece } from '../analysis/sets/cutting.ts';
import { asRangeList } from '../explain/export/as-range-list.ts';
import type { EditCandidate, RangeChange } from '../model/editor.ts';
import { type RangeShape, shapeOf, type SourcedRange } from '../model/ranges.ts';
import { cbt } from '../readers/cbt/format.ts';
import { partsFormat } from '../readers/parts.ts';
import { rangeList } from '../readers/range-list.ts';
import { checkCandidates, type Goal, type Reread, rereading, sameScanIn } from './checked-writer.ts';
import { candidatesFor, unionIn } from './intended.ts';
import { isSameChange } from './same-change.ts';
import { writeRangeEdit } from './write-range.ts';

/* A job's own text, narrowed to a slice of the key axis. */

type WrittenPiece = { readonly text: string; readonly note: string | null } | { readonly why: string };

/** The text that reads just the job's keys in `slice`, of which there must be some. */
function writePiece(job: Job, slice: RowRange): WrittenPiece {
  const isCutAtBoth = slice.start !== '' && slice.end !== '';
  if (!job.where) return narrowedInAnyForm(job, slice);
  if (!isCutAtBoth) return narrowed(job, slice);
  // One side at a time, so that each comparison of WHERE changes where it stands.
  const first = narrowed(job, withBound(slice, 'end', EMPTY_KEY));
  if ('why' in first) return narrowed(job, slice);
  const second = narrowed(sameScanIn(job, rereading(job)(first.text)), withBound(slice, 'start', EMPTY_KEY));
  return 'why' in second ? narrowed(job, slice) : { ...second, note: second.note ?? first.note };
}

/** A list that holds only prefixes may become one of ranges when a range is added to it, so that is tried too. */
function narrowedInAnyForm(job: Job, slice: RowRange): WrittenPiece {
  const direct = narrowed(job, slice);
  if (!('why' in direct) || !job.format.isOnDemand || !job.written?.some(({ kind }) => kind === 'prefix'))
    return direct;
  const [range] = intersectCoalesced(job.read, [slice]);
  const added = writeRangeEdit(job, {
    of: 'range',
    list: 'configured',
    before: null,
    after: { range: range!, kind: 'range' },
  });
  if ('why' in added) return direct;
  const asRanges = sameScanIn(job, rereading(job)(applyEdits(job.source, added.edits)));
  const own = asRanges.written!.findLast((item) => isSameRange(item.range, range!));
  const removed =
    own &&
    writeRangeEdit(asRanges, {
      of: 'range',
      list: 'configured',
      before: { range: own.range, at: own.from },
      after: null,
    });
  if (!removed || 'why' in removed) return direct;
  const again = narrowed(sameScanIn(job, rereading(job)(applyEdits(asRanges.source, removed.edits))), slice);
  return 'why' in again ? direct : again;
}

/** A query by parts whose piece parts cannot say becomes a range, and a text of only those is a range list. */
function rereadingPiece(job: Job): Reread {
  return (source) => {
    const written = rereading(job)(source);
    return job.format === partsFormat && written.format === rangeList ? { ...written, format: partsFormat } : written;
  };
}

function narrowed(job: Job, slice: RowRange): WrittenPiece {
  const wanted = intersectCoalesced(job.read, [slice]);
  if (job.format.isOutput) return { why: whyNotNarrowed(job, slice, false) };
  if (isSameUnion(wanted, job.read)) return { text: job.source, note: null };
  const goal: Goal = {
    isMet: ({ read }) => isSameUnion(read, wanted),
    holdsIn: (variant, written) => isSameChange(job, written, variant),
  };
  const candidates = narrowings(job, slice);
  // A shared constant may name the job's output too.
  const { passed, failsElsewhere } = checkCandidates(
    job,
    candidates.filter(({ cost }) => cost?.kind !== 'shared-text'),
    goal,
    rereadingPiece(job),
  );
  const [best] = passed;
  if (!best) return { why: whyNotNarrowed(job, slice, failsElsewhere) };
  const notes = [
    best.cost?.kind === 'encoding' && 'The options were switched to BASE64, since UTF8 cannot spell a boundary.',
    best.note,
  ];
  return { text: applyEdits(job.source, best.edits), note: notes.filter(Boolean).join(' ') || null };
}

/** A range keeps its place in the text if it keeps its bounds, so those are tried first. */
const SHAPERS: readonly ((range: RowRange) => RangeShape)[] = [
  (range) => ({ range, kind: isSingleKey(range) ? 'key' : 'range' }),
  shapeOf,
  (range) => ({ range: asHalfOpen(range), kind: 'range' }),
];

/** WHERE goes first unless the bounds stand elsewhere, since it is of this query alone. */
function narrowings(job: Job, slice: RowRange): EditCandidate[] {
  const { written, second, where, filter, scan } = job;
  const shifts = [subtract(unionIn(job, 'filter'), [slice]), complement([slice])].map((dropped) => ({
    added: [],
    dropped,
  }));

  const clipping = (list: RangeChange['list'], items: readonly SourcedRange[] | null): RangeChange[][] =>
    SHAPERS.map((shape) => {
      if (!items) return [{ list, item: undefined, after: shape(slice) }];
      return items.flatMap((item) => {
        const [kept] = isEmpty(item.range) ? [] : intersectCoalesced([item.range], [slice]);
        return kept && isSameRange(kept, item.range) ? [] : { list, item, after: kept ? shape(kept) : null };
      });
    });
  const hasQuery = where !== undefined || (scan.kind === 'ranges' && scan.hasQuery === true);
  const growthOf = ({ edits }: EditCandidate): number =>
    edits.reduce((sum, { from, to, insert }) => sum + insert.length - (to - from), 0);
  const inQuery = (hasQuery ? shifts : [])
    .flatMap((shift) => candidatesFor(job, { changes: [{ list: 'filter', item: undefined, after: null }], shift }))
    .sort((a, b) => growthOf(a) - growthOf(b));
  const inRanges = [...clipping('configured', written), ...(second ? clipping('filter', second) : [])].flatMap(
    (changes) => candidatesFor(job, { changes, shift: shifts[0]! }),
  );
  const prefersQuery = written === null || (filter !== null && !isWholeTable(filter));
  return prefersQuery ? [...inQuery, ...inRanges] : [...inRanges, ...inQuery];
}

function whyNotNarrowed({ format, given, written, rowFilters }: Job, slice: RowRange, failsElsewhere: boolean): string {
  if (format.isOutput) return 'A log only records what a job was given. Use the job’s own text.';
  if (failsElsewhere || given.length > 0)
    return 'Its bounds come from values that the text does not give, and Keyspan cannot write new ones that are right for every value.';
  if (format === partsFormat && rowFilters.length > 0)
    return 'Some of its conditions are checked after the rows are read, and in a piece they would change the ranges. List the values of the part before them, as the query’s finding offers, and cut that.';
  const hasZeroByte = slice.startOpen || (slice.start + slice.end).includes('\0');
  if (format === cbt && hasZeroByte)
    return slice.startOpen
      ? `cbt cannot start after a key. To read that one row again, give it as “start=”.`
      : `A boundary holds a zero byte, which no argument of cbt can.`;
  const { whyFixed } = written?.find((item) => item.whyFixed) ?? {};
  if (whyFixed) return whyFixed;
  const isRepeated = written !== null && new Set(written.map(({ from }) => from)).size < written.length;
  return isRepeated && format.isOnDemand
    ? 'One line gives several ranges, as in a loop, and they cannot be changed one by one.'
    : `Keyspan finds no safe way to write the new bounds into this ${format.label} text.`;
}

export interface WrittenPieces {
  /** In key order. */
  readonly texts: readonly string[];
  readonly notes: readonly string[];
  /** Set when the job's own text cannot say some piece. The texts are then range lists. */
  readonly why: string | null;
}

export function writePieces(job: Job, pieces: readonly Pick<Piece, 'slice' | 'read'>[]): WrittenPieces {
  const [texts, notes] = [[] as string[], new Set<string>()];
  for (const { slice } of pieces) {
    const written = writePiece(job, slice);
    if ('why' in written)
      return {
        texts: pieces.map(({ read }) => asRangeList({ ...job, written: null, filter: read, read })),
        notes: [],
        why: written.why,
      };
    // A query by parts cannot be read without its layout.
    texts.push(job.format === partsFormat ? withLayoutComment(written.text, 'txt', job.layout?.layout) : written.text);
    if (written.note) notes.add(written.note);
  }
  return { texts, notes: [...notes], why: null };
}

/** Names that sort as the pieces do, such as `job-01.sql`. */
export function pieceNames(file: string, amount: number): string[] {
  const [, stem = file, extension = ''] = /^([^.]+)(\..+)$/.exec(file) ?? [];
  return Array.from(
    { length: amount },
    (_, at) => `${stem}-${String(at + 1).padStart(String(amount).length, '0')}${extension}`,
  );
}

/** For a text that came from no file. */
export function fileNameFor({ format }: Job): string {
  return `job.${[format.exportAs ?? []].flat()[0]?.extension ?? 'txt'}`;
}
