import { type Finding, reportFinding } from '../core/base/report.ts';
import { toHex } from '../core/keys/encodings.ts';
import { formatKey } from '../core/keys/escaped.ts';
import { usableLayout } from '../layout/read-layout.ts';
import type { CellAnalysis } from './analyse.ts';
import { partsOfKey } from './rows.ts';

export interface CellReport {
  cells: {
    key: string;
    column: string;
    hex: string;
    value?: string | null;
    older?: true;
    /** Only where no type is declared. */
    guess?: { type: string; value: string };
    /** Of the row key, when it fits the layout. */
    parts?: { name: string; value: string }[];
  }[];
  /** Given, or else guessed. */
  layout: string | null;
  findings: Finding[];
}

export function cellReport({ cells, keys, findings, guessed, layout: inUse }: CellAnalysis): CellReport {
  const layout = usableLayout(inUse?.text);
  const parts = new Map(Array.from(keys.keys(), (key) => [key, layout && partsOfKey(layout, key)]));
  return {
    cells: cells.map(({ raw, column, bytes, value, isOlder, guess }) => ({
      key: raw.key === null ? '' : formatKey(raw.key),
      column,
      hex: toHex(bytes),
      ...(value !== undefined && { value }),
      ...(guess?.value !== undefined && { guess: { type: guessed.get(column)!.type.name, value: guess.value } }),
      ...(isOlder && { older: true as const }),
      ...(parts.get(raw.key!) && { parts: parts.get(raw.key!) }),
    })),
    layout: inUse?.text ?? null,
    findings: findings.map(reportFinding),
  };
}
