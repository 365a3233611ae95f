import { syntaxError, type Diagnostic } from '../../core/base/finding.ts';
import { skippedLines } from '../../core/base/lines.ts';
import { bestFits, FIT, readWithBest, type Fit } from '../../text/detection.ts';
import { withoutNoiseAroundKeys } from '../../text/noise.ts';
import { otherToolIn } from '../../text/other-tools.ts';
import { cbtOutput } from './cbt-output.ts';
import { hbaseOutput } from './hbase-output.ts';
import type { CellsFormat, CellsInput, RawCell } from './model.ts';
import { plainList } from './plain-list.ts';

const CELL_FORMATS: readonly CellsFormat[] = [hbaseOutput, cbtOutput, plainList];

export function fitOfCells(paste: string): Fit {
  return bestFits(CELL_FORMATS, withoutNoiseAroundKeys(paste).text).fit;
}

export interface ReadCells extends Pick<CellsInput, 'unusedParts' | 'besideKeys'> {
  readonly label: string;
  readonly cells: readonly RawCell[];
  readonly spellings: readonly string[];
  readonly diagnostics: Diagnostic[];
}

/** What cannot be read gives no cells, and an error among the diagnostics. */
export function readCells(paste: string, spelling?: string): ReadCells {
  const { text, diagnostics } = withoutNoiseAroundKeys(paste);
  const { fit, best } = bestFits(CELL_FORMATS, text);
  const otherTool = fit === FIT.possible ? otherToolIn(text) : undefined;
  if (otherTool) return { label: plainList.label, cells: [], spellings: [], diagnostics: [otherTool.diagnostic] };
  const { format, value } = readWithBest(best, (each) => each.read(text, spelling), diagnostics);
  const { cells = [], skipped = [], spellings = [] } = value ?? {};
  if (value && cells.length === 0 && format === cbtOutput) {
    const detail =
      'cbt prints each value in double quotes, below its column. Under “format-file” it does not, so read again without that.';
    diagnostics.push(syntaxError('The output holds no quoted value', skipped[0], detail).diagnostic);
  }
  return {
    label: format.label,
    cells,
    spellings,
    unusedParts: value?.unusedParts,
    besideKeys: value?.besideKeys,
    diagnostics: [
      ...diagnostics,
      ...(value?.diagnostics ?? []),
      ...skippedLines(skipped, `Such a line is not a complete cell of ${format.label}.`),
    ],
  };
}
