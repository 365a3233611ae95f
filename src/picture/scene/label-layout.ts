import { sharedLength } from '../../core/base/search.ts';

/*
 * Keys that share a prefix make long labels that all look alike. So what all share goes into a chip, what neighbours
 * share goes into a bracket, and each label keeps what tells it apart:
 *
 *   [tenant#]          ┌── 0042#device# ──┐
 *            0040   …0001    …0002    …0310     0057
 */

export interface LabelCandidate {
  readonly stop: number;
  readonly x: number;
  readonly rank: number;
  readonly pieces: readonly string[];
}

export interface PlacedLabel {
  readonly candidate: LabelCandidate;
  readonly text: string;
}

export interface Bracket {
  readonly x0: number;
  readonly x1: number;
  /** As much of `whole` as fits, with what tells it from its neighbours. */
  readonly text: string;
  readonly whole: string;
}

export interface LabelLayout {
  /** In pieces. */
  readonly chip: readonly string[];
  readonly brackets: readonly Bracket[];
  readonly labels: readonly PlacedLabel[];
}

const CLOSEST = 20;
const GAP = 7;
const SHORTEST_CHIP = 3;
const SHORTEST_BRACKET = 5;
const LONGEST_LABEL = 30;
const LONGEST_FIELD = 24;

/** Labels are monospaced. None collides with another or leaves `[left, right]`; low ranks are dropped first. */
export function layOutLabels(
  candidates: readonly LabelCandidate[],
  characterWidth: number,
  [left, right]: readonly [number, number],
  hasBrackets = true,
): LabelLayout {
  let chosen: LabelCandidate[] = [];
  for (const each of candidates.toSorted((a, b) => b.rank - a.rank || a.x - b.x)) {
    if (chosen.every((other) => Math.abs(other.x - each.x) >= CLOSEST)) chosen.push(each);
  }
  chosen.sort((a, b) => a.x - b.x);
  // Dropping a label changes what its neighbours share, and so how much of them must show.
  for (;;) {
    const { chip, brackets, starts } = factor(chosen, characterWidth, hasBrackets);
    const leads = starts.map((start) => (start > chip.length ? '…' : ''));
    const widths = chosen.map(
      (_, at) => (leads[at]!.length + shortestLength(chosen, at, starts[at]!)) * characterWidth,
    );
    const dropped = colliding(chosen, widths, left, right);
    if (dropped.size > 0) {
      chosen = chosen.filter((_, at) => !dropped.has(at));
      continue;
    }
    const labels = chosen.map((candidate, at): PlacedLabel => {
      const roomTo = (other: number, edge: number): number =>
        chosen[other]
          ? 2 * (Math.abs(chosen[other].x - candidate.x) - GAP) - widths[other]!
          : 2 * Math.abs(edge - candidate.x);
      const halfway = Math.min(
        ...[at - 1, at + 1].map((other) => Math.abs((chosen[other]?.x ?? Infinity) - candidate.x) - GAP),
      );
      const room = Math.max(widths[at]!, Math.min(roomTo(at - 1, left), roomTo(at + 1, right), halfway));
      const own = cutTo(
        candidate.pieces,
        starts[at]!,
        tellingEnd(chosen, at),
        Math.floor(room / characterWidth + 1e-6) - leads[at]!.length,
      );
      const text = own.startsWith('…') ? own : leads[at]! + own;
      widths[at] = columnsOf(text) * characterWidth;
      return { candidate, text };
    });
    return { chip, brackets, labels };
  }
}

function colliding(
  chosen: readonly LabelCandidate[],
  widths: readonly number[],
  left: number,
  right: number,
): Set<number> {
  const dropped = new Set<number>();
  chosen.forEach(({ x, rank }, at) => {
    const before = dropped.has(at - 1) ? undefined : chosen[at - 1];
    if (x - widths[at]! / 2 < left || x + widths[at]! / 2 > right) dropped.add(at);
    else if (before && (widths[at - 1]! + widths[at]!) / 2 + GAP > x - before.x)
      dropped.add(before.rank < rank ? at - 1 : at);
  });
  return dropped;
}

/** Just past the piece that tells a label from both its neighbours. */
function tellingEnd(chosen: readonly LabelCandidate[], at: number): number {
  const { pieces } = chosen[at]!;
  const shared = [at - 1, at + 1].map((other) => sharedLength(pieces, chosen[other]?.pieces ?? []));

  return Math.min(pieces.length, Math.max(...shared) + 1);
}

function shortestLength(chosen: readonly LabelCandidate[], at: number, from: number): number {
  const { pieces } = chosen[at]!;
  let to = Math.max(from + 1, tellingEnd(chosen, at));
  while (to < pieces.length && lengthOf(pieces, from, to) < 4) to++;
  const cut = lengthOf(pieces, from, to) + 1;
  return Math.min(cut, lengthOf(pieces, from, to + 2), Math.max(LONGEST_LABEL, pieces[to - 1]?.length ?? 0));
}

/** As much as fits; where even the telling piece is out of reach, the start gives way. */
function cutTo(
  pieces: readonly string[],
  from: number,
  telling: number,
  room: number,
  longest = LONGEST_LABEL,
): string {
  const most = Math.min(room, Math.max(longest, (pieces[from]?.length ?? 0) + 1));
  if (lengthOf(pieces, from, from + most + 1) <= most) return pieces.slice(from).join('');
  let to = from;
  while (lengthOf(pieces, from, to + 1) < most) to++;
  if (to >= telling && to > from) return `${pieces.slice(from, to).join('')}…`;
  const end = Math.max(from + 1, telling);
  const after = end < pieces.length ? '…' : '';
  let start = end - 1;
  while (start > from && lengthOf(pieces, start - 1, end) + after.length < most) start--;
  const tail = pieces.slice(start, end).join('') + after;
  // One piece alone may be too long, as a number can be.
  return columnsOf(tail) < most
    ? `${start > from ? '…' : ''}${tail}`
    : `…${most > 1 && !tail.includes('\\') ? tail.slice(1 - most) : ''}`;
}

/** East Asian letters take two. */
function columnsOf(text: string): number {
  return text.length + (text.match(/[\u1100-\u115f\u2e80-\ud7a3\uff00-\uff60]/g)?.length ?? 0);
}

function lengthOf(pieces: readonly string[], from: number, to: number): number {
  let length = 0;
  for (let at = from; at < Math.min(to, pieces.length); at++) length += columnsOf(pieces[at]!);
  return length;
}

/** Whether a field ends before a piece: after a delimiter, or where a word gives way to a number. */
function isFieldBoundary(pieces: readonly string[], at: number): boolean {
  if (!/^[a-z\d]$/i.test(pieces[at - 1]!)) return true;
  return /(?:^|[^a-z\d])[a-z]{3,}\d$/i.test(pieces.slice(Math.max(0, at - LONGEST_FIELD), at + 1).join(''));
}

/** Where a shared prefix stops: it leaves something of each key, and cuts only a very long word, and no number. */
function prefixLength(group: readonly LabelCandidate[], from: number): number {
  const { pieces } = group[0]!;
  const shared = group.reduce(
    (least, each) => Math.min(least, sharedLength(pieces, each.pieces), each.pieces.length - 1),
    Infinity,
  );
  let end = shared;
  for (let at = end; end - at <= LONGEST_FIELD; at--)
    if (at <= from || isFieldBoundary(pieces, at)) return Math.max(from, at);
  while (end > from && /^\d$/.test(pieces[end - 1]!)) end--;
  return end;
}

/** `starts` are the first pieces that the labels show. */
function factor(
  chosen: readonly LabelCandidate[],
  characterWidth: number,
  hasBrackets: boolean,
): Omit<LabelLayout, 'labels'> & { starts: number[] } {
  const common = chosen.length > 1 ? prefixLength(chosen, 0) : 0;
  const chipEnd = lengthOf(chosen[0]?.pieces ?? [], 0, common) >= SHORTEST_CHIP ? common : 0;
  const shared = chosen.map(({ pieces }, at) =>
    lengthOf(pieces, chipEnd, sharedLength(chosen[at - 1]?.pieces ?? [], pieces)),
  );
  const starts = chosen.map(() => chipEnd);
  const brackets: Bracket[] = [];
  // The run of neighbours whose bracket saves the most characters, then the same on either side of it.
  const bracket = (from: number, to: number): void => {
    let best = { first: 0, end: 0, saved: 0 };
    for (let first = from; first < to; first++) {
      let least = Infinity;
      for (let end = first + 2; end <= to; end++) {
        least = Math.min(least, shared[end - 1]!);
        if (least < SHORTEST_BRACKET) break;
        const saved = least * (end - first - 1);
        if (saved > best.saved) best = { first, end, saved };
      }
    }
    if (best.saved === 0) return;
    const group = chosen.slice(best.first, best.end);
    const groupEnd = prefixLength(group, chipEnd);
    starts.fill(groupEnd, best.first, best.end);
    if (groupEnd > chipEnd) {
      const [x0, x1] = [group[0]!.x, group.at(-1)!.x];
      const pieces = group[0]!.pieces.slice(0, groupEnd);
      const telling =
        Math.max(...[best.first - 1, best.end].map((other) => sharedLength(pieces, chosen[other]?.pieces ?? []))) + 1;
      const text = cutTo(
        pieces,
        chipEnd,
        Math.min(telling, groupEnd),
        Math.floor((x1 - x0 + 4) / characterWidth),
        Infinity,
      );
      brackets.push({ x0, x1, text, whole: pieces.slice(chipEnd).join('') });
    }
    bracket(from, best.first);
    bracket(best.end, to);
  };
  const halves = chosen.map(({ pieces }) => (lengthOf(pieces, chipEnd, chipEnd + LONGEST_LABEL) * characterWidth) / 2);
  const fitsWhole = ({ x, pieces }: LabelCandidate, at: number): boolean =>
    pieces.length - chipEnd < LONGEST_LABEL &&
    (at === 0 || x - chosen[at - 1]!.x >= 2 * Math.max(halves[at]!, halves[at - 1]!) + GAP);
  if (hasBrackets && !chosen.every(fitsWhole)) bracket(0, chosen.length);
  return { chip: chosen[0]?.pieces.slice(0, chipEnd) ?? [], brackets, starts };
}
