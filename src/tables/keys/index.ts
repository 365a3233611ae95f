import { attempt, type Diagnostic } from '../../core/base/finding.ts';
import { checkedText } from '../../core/base/lines.ts';
import type { Key } from '../../core/keys/key.ts';
import { hasLostBytes } from '../../core/keys/lost-bytes.ts';
import type { Layout } from '../../layout/layout.ts';
import { FIT } from '../../text/detection.ts';
import { headOf, withoutNoiseAroundKeys } from '../../text/noise.ts';
import { fitOfCells, readCells } from '../rows/index.ts';
import { readKeysByParts } from './by-parts.ts';
import { readKeyList } from './key-list.ts';
import { NO_KEYS, spanOf, type KeysInput, type KeysRequest } from './model.ts';
import { timeOfText } from './write-times.ts';

/** What cannot be read gives no keys, and an error among the diagnostics. With a layout, keys may be given by their parts. */
export function readKeys({ keys: paste, spelling, column }: KeysRequest, layout?: Layout): KeysInput {
  const diagnostics: Diagnostic[] = [];
  const input =
    attempt(diagnostics, () => {
      const whole = checkedText(paste);
      if (fitOfCells(headOf(whole)) >= FIT.marked) return readRows(whole);
      const { text, diagnostics: noise } = withoutNoiseAroundKeys(whole);
      diagnostics.push(...noise);
      const byParts = layout && spelling === null && column === null ? readKeysByParts(text, layout) : undefined;
      return byParts ?? readKeyList(text, spelling, column, layout);
    }) ?? NO_KEYS;
  return { ...input, diagnostics: [...diagnostics, ...input.diagnostics, ...lostBytes(paste, input)] };
}

/** Each row once, at the time of its oldest cell. */
function readRows(text: string): KeysInput {
  const { cells, label, diagnostics, besideKeys } = readCells(text);
  const rows = new Map<Key, { from: number; to: number; time: number }>();
  for (const { key, timestamp, from, to } of cells) {
    if (!key) continue;
    const time = timeOfText(timestamp);
    const row = rows.get(key);
    if (row) row.time = Math.min(row.time, time);
    else rows.set(key, { from, to, time });
  }
  const all = [...rows.values()];
  const times = Float64Array.from(all, ({ time }) => time);
  return {
    ...NO_KEYS,
    keys: [...rows.keys()],
    spans: Int32Array.from(all.flatMap(({ from, to }) => [from, to])),
    times: times.includes(NaN) ? null : times,
    isOutput: true,
    label,
    unusedParts: besideKeys,
    diagnostics,
  };
}

function lostBytes(paste: string, input: KeysInput): Diagnostic[] {
  const at = /\ufffd|\[B@|<Buffer/.test(paste) ? input.keys.findIndex(hasLostBytes) : -1;
  if (at < 0) return [];
  const span = spanOf(input, at);
  const detail = 'Its real bytes may sort elsewhere. Export the keys as hex, Base64 or with “\\xNN” escapes.';
  return [{ code: 'lost-bytes', title: 'A key has lost some of its bytes', detail, span }];
}
