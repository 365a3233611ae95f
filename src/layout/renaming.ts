import { applyEdits } from '../core/base/edits.ts';
import { attempt } from '../core/base/finding.ts';
import { linesOf } from '../core/base/lines.ts';
import { layoutComments } from './comments.ts';
import { type LayoutSpec, parseLayout, writeLayout } from './notation.ts';
import { clausesOf, opensAsQuery } from './query/clauses.ts';

/* A part's new name, in all that names it. */

export interface Renaming {
  readonly from: string;
  readonly to: string;
  /** All the names as they were. */
  readonly names: readonly string[];
}

/** Undefined unless both lines can be read, and exactly one name differs. */
export function renamingBetween(before: string, after: string): Renaming | undefined {
  const [names, next] = [before, after].map((line) =>
    attempt([], () => parseLayout(line.trim()))?.parts.map(({ name }) => name),
  );
  if (!names || names.length !== next?.length || new Set(next.map((name) => name.toLowerCase())).size < next.length)
    return undefined;
  const [at, other] = [...names.keys()].filter((each) => names[each] !== next[each]);
  return at === undefined || other !== undefined ? undefined : { from: names[at]!, to: next[at]!, names };
}

export function renamedInSpec({ lead, parts }: LayoutSpec, { from, to }: Pick<Renaming, 'from' | 'to'>): LayoutSpec {
  const renamed = (name: string): string => (name === from ? to : name);
  return {
    lead,
    parts: parts.map(({ salt, ...part }) => ({
      ...part,
      name: renamed(part.name),
      salt: salt && { ...salt, hash: salt.hash && { ...salt.hash, of: renamed(salt.hash.of) } },
    })),
  };
}

export function renamedInLine(line: string, renaming: Renaming): string {
  const spec = attempt([], () => parseLayout(line.trim()));
  return spec ? writeLayout(renamedInSpec(spec, renaming)) : line;
}

/** Lines that are no queries stay as they are. */
export function renamedInQueries(text: string, { from, to, names }: Renaming): string {
  const edits = Array.from(linesOf(text))
    .filter((line) => opensAsQuery(line.text, names))
    .flatMap((line) => attempt([], () => clausesOf(text, names, line)) ?? [])
    .filter(({ name }) => name === from)
    .map((clause) => ({ from: clause.from, to: clause.from + from.length, insert: to }));
  return applyEdits(text, edits);
}

/** In each `keyspan: layout` comment that has the very same parts. */
export function renamedInComments(text: string, renaming: Renaming): string {
  const namesIn = (line: string): string | undefined =>
    attempt([], () => parseLayout(line))
      ?.parts.map(({ name }) => name)
      .join();
  const own = layoutComments(text).filter((comment) => namesIn(comment.text) === renaming.names.join());
  return applyEdits(
    text,
    own.map(({ from, to, text: line }) => ({ from, to, insert: renamedInLine(line, renaming) })),
  );
}
