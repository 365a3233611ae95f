import { applyEdits } from '../../core/base/edits.ts';
import type { Span } from '../../core/base/finding.ts';
import { groupBy } from '../../core/base/search.ts';
import type { RowRange } from '../../core/ranges/range.ts';
import { blank } from '../../text/noise.ts';
import type { ScanFormat } from '../model/format.ts';
import type { SourcedRange } from '../model/ranges.ts';
import { SHELLS } from '../readers/shell-script.ts';

/* The commands of a shell script, which are read as a union and can also be looked at one by one. */

export interface Command extends Span {
  readonly ranges: readonly RowRange[];
}

/** In text order. None for another format. The turns of a loop are one command. */
export function commandsOf({
  format,
  written,
}: {
  format: ScanFormat;
  written: readonly SourcedRange[] | null;
}): Command[] {
  if (!SHELLS.includes(format)) return [];
  return [...groupBy(written ?? [], ({ from }) => from).values()].map((items) => ({
    from: items[0]!.from,
    to: items[0]!.to,
    ranges: items.map(({ range }) => range),
  }));
}

export function commandName(index: number): string {
  return `command ${index + 1}`;
}

/** The text with all commands but one turned to spaces, so that every place in it stays where it is. */
export function withOneCommand(source: string, commands: readonly Command[], kept: number): string {
  const others = commands.filter((_, at) => at !== kept);
  return applyEdits(
    source,
    others.map(({ from, to }) => ({ from, to, insert: blank(source.slice(from, to)) })),
  );
}
