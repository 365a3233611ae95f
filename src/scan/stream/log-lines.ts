import { syntaxError } from '../../core/base/finding.ts';
import type { Line } from '../../core/base/lines.ts';
import { parseRangeIn } from '../../core/ranges/notation.ts';
import {
  LEDGER_STATES,
  type Ledger,
  type LedgerState,
  type LoggedPartition,
  type LoggedRange,
  type Restart,
} from '../model/change-stream.ts';

/* Brackets and spaces inside a logged key are not escaped, but commas are. */

const INSTANT = String.raw`\d{4}-\d\d-\d\dT\d\d:\d\d(?::\d\d(?:\.\d+)?)?Z`;
const PARTITION = new RegExp(
  String.raw`(ChangeStreamPartitionSplit\{splitId='(.*?)', partition=)([[(][^,]*, [^,]*[)\]])(?=, |\}|\s*$)` +
    String.raw`(?:, tokens=\d+)?(?:, lowWatermark=(${INSTANT}))?(, closed\b(?!=false))?`,
  'g',
);
const RESTART = new RegExp(
  String.raw`(Restarting missing Bigtable Change Streams partition )([[(][^,]*, [^,]*?[)\]])(?= without a |\s*$)` +
    String.raw`(?: without a continuation token at low watermark (${INSTANT})(?: after PT([\d.HMS]+[HMS]))?)?`,
);
const LEDGER_START = ' uncovered by ';
const UNIT_MS: Readonly<Record<string, number>> = { H: 3_600_000, M: 60_000, S: 1000 };

function rangeAt(text: string, from: number, to: number): LoggedRange {
  return { range: parseRangeIn(text, from, to), from, to, kind: 'split' };
}

export function partitionsIn(text: string, line: Line, time: number | null): LoggedPartition[] {
  return Array.from(line.text.matchAll(PARTITION), ({ index, 1: lead, 2: id, 3: range, 4: watermark, 5: closed }) => {
    const from = line.from + index + lead!.length;
    return {
      ...rangeAt(text, from, from + range!.length),
      id: id!,
      name: id,
      watermark: watermark ?? null,
      isClosed: closed !== undefined,
      time,
    };
  });
}

export function restartIn(text: string, line: Line, time: number | null): Restart | undefined {
  const match = RESTART.exec(line.text);
  if (!match) return undefined;
  const [, lead, range, watermark = null, after] = match;
  const from = line.from + match.index + lead!.length;
  return { ...rangeAt(text, from, from + range!.length), watermark, after: after ? millisOf(after) : null, time };
}

function millisOf(duration: string): number {
  let millis = 0;
  for (const [, amount, unit] of duration.matchAll(/([\d.]{1,30})([HMS])/g)) millis += Number(amount) * UNIT_MS[unit!]!;
  return millis;
}

/** Of a line that is cut off, the ranges that are whole. */
export function ledgerIn(text: string, line: Line): Ledger | undefined {
  const start = line.text.indexOf(LEDGER_START + LEDGER_STATES[0]);
  if (start < 0) return undefined;
  const states: Record<LedgerState, LoggedRange[]> = {
    unassigned: [],
    assigned: [],
    'pending merges': [],
    completed: [],
  };
  let at = start + LEDGER_START.length;
  for (const [turn, state] of LEDGER_STATES.entries()) {
    const from = at + state.length + 1;
    const next = LEDGER_STATES[turn + 1];
    const listEnd = next ? String.raw`, ${next} (?=none\b|[[(])` : String.raw`\.?(?:\s*$|\s*[,}]\s*(?:\w+ *:|$))`;
    const length = line.text.slice(from).search(new RegExp(String.raw`(?<=^none|[)\]])${listEnd}`));
    const list = line.text.slice(from, length < 0 ? undefined : from + length);
    states[state] = rangesOfList(text, line.from + from, list, length >= 0);
    if (length < 0) return { states, isWhole: false };
    at = from + length + ', '.length;
  }
  return { states, isWhole: true };
}

/** Between two commas stand the end of one range, a space, and the start of the next. */
function rangesOfList(text: string, offset: number, list: string, isWhole: boolean): LoggedRange[] {
  const ranges: LoggedRange[] = [];
  let from = 0;
  for (let comma = list.indexOf(', '); comma >= 0;) {
    const next = list.indexOf(', ', comma + 1);
    const piece = list.slice(comma + 2, next < 0 ? undefined : next);
    const length = next < 0 && isWhole ? piece.length : lengthOfEnd(piece);
    if (length === undefined) {
      if (!isWhole) break;
      const span = { from: offset + comma, to: offset + next };
      throw syntaxError("Expected a space between two of the ledger's ranges", span);
    }
    ranges.push(rangeAt(text, offset + from, offset + comma + 2 + length));
    from = comma + 2 + length + 1;
    comma = next;
  }
  return ranges;
}

/** A key may itself hold `) [`. Neighbours share a key, so the middle is tried first. */
function lengthOfEnd(piece: string): number | undefined {
  const half = (piece.length - ') ['.length) / 2;
  if (piece === `${piece.slice(0, half)}) [${piece.slice(0, half)}`) return half + 1;
  const joint = /\) (?:\[|\(\*$)/.exec(piece) ?? /[)\]] [[(]/.exec(piece);
  return joint ? joint.index + 1 : undefined;
}
