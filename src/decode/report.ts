import { type Finding, reportFinding } from '../core/base/report.ts';
import { toHex } from '../core/keys/encodings.ts';
import { formatKey } from '../core/keys/escaped.ts';
import type { Key } from '../core/keys/key.ts';
import { cutKey } from '../layout/cut.ts';
import { formatBytes } from '../layout/encodings/encoding.ts';
import type { Layout } from '../layout/layout.ts';
import { usableLayout } from '../layout/read-layout.ts';
import type { CellAnalysis } from './analyse.ts';

export interface CellReport {
  cells: {
    key: string;
    column: string;
    hex: string;
    value?: string | null;
    older?: true;
    /** Of the row key, when it fits the layout. */
    parts?: { name: string; value: string }[];
  }[];
  /** Given, or else guessed. */
  layout: string | null;
  findings: Finding[];
}

export function cellReport({ cells, keys, findings, layout: inUse }: CellAnalysis): CellReport {
  const layout = usableLayout(inUse?.text);
  const parts = new Map(Array.from(keys.keys(), (key) => [key, layout && partsOfKey(layout, key)]));
  return {
    cells: cells.map(({ raw, column, bytes, value, isOlder }) => ({
      key: raw.key === null ? '' : formatKey(raw.key),
      column,
      hex: toHex(bytes),
      ...(value !== undefined && { value }),
      ...(isOlder && { older: true as const }),
      ...(parts.get(raw.key!) && { parts: parts.get(raw.key!) }),
    })),
    layout: inUse?.text ?? null,
    findings: findings.map(reportFinding),
  };
}

function partsOfKey(layout: Layout, key: Key): { name: string; value: string }[] | undefined {
  const { fit, pieces } = cutKey(layout, key);
  return fit === 'whole'
    ? layout.parts.map(({ name, encoding }, at) => ({ name, value: formatBytes(encoding, pieces[at]!)! }))
    : undefined;
}
