import { caught } from '../../../core/base/finding.ts';
import type { RowRange } from '../../../core/ranges/range.ts';
import { withLayoutComment } from '../../../layout/comments.ts';
import type { Job } from '../../analysis/job.ts';
import type { LaneExport } from '../../model/format.ts';
import { exportLane } from './lane-exports.ts';

/** What each piece of a job reads, in another tool's form. No texts when that form cannot hold some piece; a note then says why. */
export function exportPieces(
  { scan, layout, rowFilters, lines }: Job,
  target: LaneExport,
  pieces: readonly { readonly read: readonly RowRange[] }[],
): { texts: string[]; notes: string[] } {
  const keyColumn = scan.kind === 'ranges' ? scan.keyColumn : undefined;
  const context = { settings: scan.settings ?? {}, keyColumn, layout: layout?.layout.text };
  const texts = caught(() =>
    pieces.map(({ read }) =>
      withLayoutComment(`${exportLane(target, read, context).trimEnd()}\n`, target.extension, layout?.layout),
    ),
  );
  if (texts instanceof Error)
    return { texts: [], notes: [`This cannot be written as ${target.label}. ${texts.message}`] };
  const [filter] = rowFilters;
  if (!filter) return { texts, notes: [] };
  const note = `These jobs have the ranges, but not the filter on line ${lines.lineOf(filter.from)}. They return more rows until you add it.`;
  return { texts, notes: [note] };
}
