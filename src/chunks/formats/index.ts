import { attempt, type Diagnostic } from '../../core/base/finding.ts';
import { bestFits, formatNamed, readWithBest, type Fit } from '../../text/detection.ts';
import { cdcLog } from './cdc-log.ts';
import { chunkList } from './chunk-list.ts';
import type { ChunksFormat, ChunksInput } from './model.ts';

export const CHUNK_FORMATS: readonly ChunksFormat[] = [cdcLog, chunkList];

export const NO_CHUNKS: ChunksInput = { chunks: [], work: new Map(), diagnostics: [] };

export function fitOfChunks(text: string): Fit {
  return bestFits(CHUNK_FORMATS, text).fit;
}

/** `name` overrules detection. What cannot be read gives no chunks, and an error among the diagnostics. */
export function readChunks(text: string, name?: string): { format: ChunksFormat; input: ChunksInput } {
  const diagnostics: Diagnostic[] = [];
  const candidates =
    name === undefined
      ? bestFits(CHUNK_FORMATS, text).best
      : attempt(diagnostics, () => [formatNamed(CHUNK_FORMATS, name)]);
  if (!candidates) return { format: cdcLog, input: { ...NO_CHUNKS, diagnostics } };
  const { format, value = NO_CHUNKS } = readWithBest(
    candidates.length > 0 ? candidates : [cdcLog],
    (each) => each.read(text),
    diagnostics,
    'Choose the format to get the other reading.',
  );
  return { format, input: { ...value, diagnostics: [...diagnostics, ...value.diagnostics] } };
}
