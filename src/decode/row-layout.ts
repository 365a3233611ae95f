import { attempt, type Diagnostic } from '../core/base/finding.ts';
import { checkedText } from '../core/base/lines.ts';
import type { Key } from '../core/keys/key.ts';
import { hasLostBytes } from '../core/keys/lost-bytes.ts';
import { commentFor, layoutComments } from '../layout/comments.ts';
import { fitFindings, fitOf, keyGroup } from '../layout/fit.ts';
import type { LayoutGuess } from '../layout/guess/guess.ts';
import { declaredLayout, guessWithOthers, layoutInUse } from '../layout/in-use.ts';
import type { Layout } from '../layout/layout.ts';
import { readLayout, usableLayout } from '../layout/read-layout.ts';
import type { LayoutInUse } from '../layout/stored-layout.ts';
import { type CellTypes, ROW_KEY } from './cell-types.ts';

export interface LayoutRequest {
  /** A layout's line, or a row key schema. It wins over one in a comment of the DDL. */
  readonly layout?: string;
  /** Set while the user is typing it, so that a fault in it costs only the parts. */
  readonly isLayoutOptional?: boolean;
  /** From the plan's other views. A few rows in a row say little of the table's other keys. */
  readonly otherKeys?: readonly Key[];
}

/** The layout of some rows' keys: the given one, that of a comment above their table, or else a guess. */
export function layoutOfRows(
  { layout: text, isLayoutOptional, otherKeys = [] }: LayoutRequest,
  source: string,
  { table, byColumn }: CellTypes,
  keys: readonly Key[],
  diagnostics: Diagnostic[],
): LayoutInUse | null {
  const read = (): Layout | undefined => (checkedText(text ?? '').trim() === '' ? undefined : readLayout(text!));
  const given = attempt(isLayoutOptional ? [] : diagnostics, read, 'layout');
  const declaration = Array.from(source.matchAll(/\bTABLE\s([^(]{1,300})\(/gi)).find(
    ([, name]) => table !== null && name!.includes(table),
  );
  const place = declaration && { from: declaration.index, to: declaration.index };
  const layout = given ?? usableLayout(commentFor(source, layoutComments(source), place)?.text);
  const groups = [keyGroup('row key', keys, 'never')];
  if (layout) diagnostics.push(...fitFindings(layout, fitOf(layout, groups)));
  const known = layout && ({ layout, origin: given ? 'given' : 'comment' } as const);
  const guess = (): LayoutGuess | undefined => {
    const intact = keys.filter((key) => !hasLostBytes(key));
    return guessWithOthers([keyGroup('row key', intact, 'never')], keyGroup('key', otherKeys, 'sometimes'));
  };
  return layoutInUse(known, groups, () => declaredLayout('key', byColumn.get(ROW_KEY), groups) ?? guess());
}
