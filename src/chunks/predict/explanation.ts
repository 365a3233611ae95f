import type { Diagnostic } from '../../core/base/finding.ts';
import { count, number, quote } from '../../core/base/words.ts';
import { formatChunk } from '../key-lookup.ts';
import { compareSplitKeys, type SplitKey } from '../keys/split-value.ts';
import type { Chunk } from '../table-chunks.ts';
import { type Cutting, DEFAULTS, type Figures, valuesBetween } from './cutting.ts';
import type { Prediction } from './prediction.ts';

/* A prediction in words. */

export function formatFactor(factor: number): string {
  if (factor === Infinity) return 'infinite';
  // From here on, `String` gives an exponent.
  if (factor >= 1e21) return factor.toPrecision(3);
  const [whole, fraction] = String(factor).split('.');
  return number(BigInt(whole!.includes('e') ? 0 : whole!)) + (fraction ? `.${fraction}` : '');
}

function whyCutSo(figures: Figures, cutting: Cutting): string {
  const { type, rows, chunkSize, lowerBound, upperBound, isOlderRelease } = figures;
  if (!('factor' in cutting))
    return cutting.why === 'empty'
      ? 'The table is empty, so it is one chunk.'
      : 'Every row has the same key, so the table is one chunk.';
  const byQuery = `the split is uneven: one query for each chunk finds the next ${count(chunkSize, 'key')}.`;
  if (cutting.factor === null) return `A key of type ${type.name} cannot be split evenly, so ${byQuery}`;
  const factor = `The distribution factor, (max − min + 1) ÷ rows, is ${formatFactor(cutting.factor)}.`;
  if (cutting.method === 'uneven') {
    const bound =
      cutting.factor < lowerBound
        ? `below the lower bound of ${formatFactor(lowerBound)}`
        : `above the upper bound of ${formatFactor(upperBound)}`;
    return `${factor} That is ${bound}, so ${byQuery}`;
  }
  const even = `${factor} That is within ${formatFactor(lowerBound)} to ${formatFactor(upperBound)}, so the split is even`;
  const step = `${number(cutting.step)} (the factor times the chunk size of ${number(chunkSize)})`;
  if (cutting.method === 'even') return `${even}: a boundary every ${step}, from the minimum on.`;
  if (cutting.why === 'wide-step') return `${even}, but its first step of ${step} already passes the maximum.`;
  return isOlderRelease
    ? `${even}. This older release makes one chunk when the ${count(rows, 'row')} are no more than the step of ${step}.`
    : `${even}, but ${count(rows, 'row')} fit in one chunk of ${number(chunkSize)}.`;
}

/** The method and why, and what the rows rest on. */
export function explanationOf(prediction: Prediction, hasLoggedRows: boolean): string[] {
  const { figures, cutting, real, splitter, chunks } = prediction;
  if (!figures || !cutting) {
    if (splitter?.method && !prediction.isWhatIf) return [`The log says that the split is ${splitter.method}.`];
    if (prediction.method === 'uneven' || prediction.job?.notChunked || prediction.job?.withoutSnapshot) return [];
    const bounds = `${formatFactor(DEFAULTS.lowerBound)} to ${formatFactor(DEFAULTS.upperBound)}`;
    const rule = `A key of this type is split evenly, in steps of equal width, while (max − min + 1) ÷ rows is within the bounds, by default ${bounds}.`;
    return prediction.given.keyType && prediction.type?.hasFactor ? [rule] : [];
  }
  const basis =
    real &&
    (real.weight === 1
      ? `Rows are counted in the ${count(real.keys.length, 'pasted key')}, taken as the whole column.`
      : `Rows are estimates from a sample of ${count(real.keys.length, 'key')}, each standing for about ${count(Math.round(real.weight), 'row')}.`);
  const remarks = {
    single: '',
    even: 'Rows are estimates, as if the keys were spread evenly. Where ids cluster, a few chunks get most rows; paste real keys to see.',
    uneven:
      chunks.length > 0 ? '' : 'The boundaries depend on the keys. Paste the column, or a sample of it, to see them.',
  };
  const grouped =
    chunks.some(({ standsForSeveral }) => standsForSeveral) &&
    'The sample is too thin for single chunks, so a bar stands for several.';
  const values = valuesBetween(figures);
  const repeats =
    cutting.method === 'uneven' && values !== undefined && values * BigInt(figures.chunkSize) < figures.rows
      ? `The key has at most ${count(values, 'value')}, and rows with one value always stay in one chunk.`
      : '';
  const remark = basis ?? (hasLoggedRows ? '' : remarks[cutting.method]);
  return [whyCutSo(figures, cutting), repeats, remark, grouped || ''].filter(Boolean);
}

function isSameBound(one: SplitKey | null, other: SplitKey | null): boolean {
  return one && other
    ? one.length === other.length && one[0]!.kind === other[0]!.kind && compareSplitKeys(one, other) === 0
    : one === other;
}

function hasSameBounds({ splitStart, splitEnd }: Chunk, other: Chunk | undefined): boolean {
  return other !== undefined && isSameBound(splitStart, other.splitStart) && isSameBound(splitEnd, other.splitEnd);
}

/** Where the log's own chunks, count or method are not the predicted ones. */
export function differenceFromLog(
  { chunks, count: amount, isEstimate, cutting, splitter }: Prediction,
  logged: readonly Chunk[],
): string | undefined {
  if (!cutting || amount === null) return undefined;
  const last = logged.find(({ splitEnd, number: own }) => !splitEnd && own !== null);
  const loggedCount = splitter?.chunks === undefined ? last && BigInt(last.number! + 1) : BigInt(splitter.chunks);
  const isExact = !isEstimate && chunks.length > 0;
  const rival = isExact
    ? logged.find((chunk) => chunk.number !== null && !hasSameBounds(chunk, chunks[chunk.number]))
    : undefined;
  const isOtherMethod =
    splitter?.method !== undefined && cutting.method !== 'single' && splitter.method !== cutting.method;
  const isOtherCount =
    loggedCount !== undefined &&
    loggedCount !== amount &&
    (!isEstimate || amount > 2n * loggedCount || loggedCount > 2n * amount);
  const twin = rival && chunks[rival.number!];
  const sentences = [
    isOtherMethod && `The log's split is ${splitter.method}, and the predicted one ${cutting.method}.`,
    isOtherCount &&
      `The log has ${count(loggedCount, 'chunk')}, and the prediction ${isEstimate ? 'about ' : ''}${number(amount)}.`,
    rival &&
      `${quote(rival.splitId)} is logged as ${quote(formatChunk(rival))}, and ${twin ? `predicted as ${quote(formatChunk(twin))}` : 'not predicted'}.`,
  ];
  return sentences.filter(Boolean).join(' ') || undefined;
}

export function differenceFinding(difference: string | undefined, hasLoggedChunks: boolean): Diagnostic[] {
  const winner = hasLoggedChunks
    ? "The answer uses the log's chunks, and the predicted ones are drawn under them."
    : 'The picture shows the prediction.';
  return difference
    ? [{ code: 'prediction-differs', title: 'The prediction differs from the log', detail: `${difference} ${winner}` }]
    : [];
}
