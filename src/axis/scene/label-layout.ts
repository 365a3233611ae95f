import { sharedLength } from '../../base/search.ts';

/*
 * Keys that share a prefix make long labels that all look alike. So what all share goes into a chip, what neighbours
 * share goes into a bracket, and each label keeps what tells it apart:
 *
 *   [tenant#]          ┌── 0042#device# ──┐
 *            0040    0001     0002     0310     0057
 */

export interface Candidate {
  readonly stop: number;
  readonly x: number;
  readonly rank: number;
  readonly pieces: readonly string[];
}

export interface PlacedLabel {
  readonly candidate: Candidate;
  readonly text: string;
}

export interface Bracket {
  readonly x0: number;
  readonly x1: number;
  readonly text: string;
}

export interface LabelLayout {
  readonly chip: string;
  readonly brackets: readonly Bracket[];
  readonly labels: readonly PlacedLabel[];
}

const SPACINGS = [20, 36, 52, 76, 108, 150, 210];
const GAP = 8;
const SHORTEST_CHIP = 3;
const SHORTEST_BRACKET = 5;
const LONGEST_LABEL = 30;

/** Labels are monospaced. None collides with another or leaves `[left, right]`; low ranks are dropped first. */
export function layOutLabels(candidates: readonly Candidate[], characterWidth: number, left: number, right: number): LabelLayout {
  const byRank = candidates.toSorted((a, b) => b.rank - a.rank || a.x - b.x);
  let layout: LabelLayout = { chip: '', brackets: [], labels: [] };
  for (const spacing of SPACINGS) {
    const chosen: Candidate[] = [];
    for (const each of byRank) if (chosen.every((other) => Math.abs(other.x - each.x) >= spacing)) chosen.push(each);
    const attempt = factor(chosen.sort((a, b) => a.x - b.x), characterWidth, left, right);
    layout = attempt;
    if (attempt.isClear) break;
  }
  return layout;
}

function lengthOf(pieces: readonly string[], from: number, to: number): number {
  let length = 0;
  for (let at = from; at < Math.min(to, pieces.length); at++) length += pieces[at]!.length;
  return length;
}

/** Where a shared prefix should stop: leaving something of each key, and at a delimiter if one is near. */
function prefixLength(group: readonly Candidate[], from: number): number {
  const { pieces } = group[0]!;
  const shared = group.reduce((least, each) => Math.min(least, sharedLength(pieces, each.pieces), each.pieces.length - 1), Infinity);
  for (let at = shared; at > from && lengthOf(pieces, at, shared) <= 4; at--) if (/^[^\w\\]$|..\W$/.test(pieces[at - 1]!)) return at;
  return Math.max(from, shared);
}

function factor(chosen: readonly Candidate[], characterWidth: number, left: number, right: number): LabelLayout & { isClear: boolean } {
  const common = chosen.length > 1 ? prefixLength(chosen, 0) : 0;
  const chipEnd = lengthOf(chosen[0]?.pieces ?? [], 0, common) >= SHORTEST_CHIP ? common : 0;
  const shared = chosen.map((each, at) => (at === 0 ? 0 : sharedLength(chosen[at - 1]!.pieces, each.pieces)));
  const starts = chosen.map(() => chipEnd);
  const brackets: Bracket[] = [];
  for (let first = 0, end = 1; first < chosen.length; first = end++) {
    while (end < chosen.length && lengthOf(chosen[end]!.pieces, chipEnd, shared[end]!) >= SHORTEST_BRACKET) end++;
    const group = chosen.slice(first, end);
    const groupEnd = group.length > 1 ? prefixLength(group, chipEnd) : chipEnd;
    if (groupEnd === chipEnd) continue;
    starts.fill(groupEnd, first, end);
    brackets.push({ x0: group[0]!.x, x1: group.at(-1)!.x, text: group[0]!.pieces.slice(chipEnd, groupEnd).join('') });
  }

  let isClear = true;
  const labels = chosen.flatMap((candidate, at): PlacedLabel[] => {
    const { x, pieces } = candidate;
    const side = (neighbour: Candidate | undefined, edge: number): number =>
      neighbour ? Math.abs(neighbour.x - x) - GAP : 2 * Math.abs(edge - x);
    const room = Math.min(LONGEST_LABEL, Math.floor(Math.min(side(chosen[at - 1], left), side(chosen[at + 1], right)) / characterWidth));
    const from = starts[at]!;
    if (lengthOf(pieces, from, Math.min(pieces.length, from + room + 1)) <= room) return [{ candidate, text: pieces.slice(from).join('') }];
    const telling = Math.min(pieces.length, Math.max(from, shared[at]!, shared[at + 1] ?? 0) + 1);
    let to = from;
    while (lengthOf(pieces, from, to + 1) < room) to++;
    if (to >= telling && lengthOf(pieces, from, to) >= 3) return [{ candidate, text: `${pieces.slice(from, to).join('')}…` }];
    // A label squeezed by the edge of the picture is dropped; one squeezed by its neighbours asks for wider spacing.
    const isAtEdge = Math.min(2 * (x - left), 2 * (right - x)) / characterWidth < room + 1;
    if (isAtEdge) return [];
    isClear = false;
    const text = `…${pieces.slice(Math.max(from, telling - 3), telling).join('')}${telling < pieces.length ? '…' : ''}`;
    return text.length <= room && telling - 3 > from ? [{ candidate, text }] : [];
  });
  return { chip: chosen[0]?.pieces.slice(0, chipEnd).join('') ?? '', brackets, labels, isClear };
}
