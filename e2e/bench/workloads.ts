import { ddl, job, random } from '../../src/testing/samples.ts';

export type KeyShape = 'prefixed' | 'binary' | 'short';

export const LAYOUTS = {
  prefixed: 'tenant#{tenant:digits(4)}#device#{device:digits(9)}#{day:yyyyMMdd}',
  binary: '{salt:uint8 = % 256}{shard:uint8}{id:int64}{rest:bytes}',
};

/** Distinct keys in order. */
export function sortedKeys(shape: KeyShape, count: number, seed = 1): Buffer[] {
  const next = random(seed);
  const keys = new Map<string, Buffer>();
  while (keys.size < count) {
    const digits = String(Math.floor(next() * 1e9)).padStart(9, '0');
    const key =
      shape === 'binary'
        ? Buffer.from(Array.from({ length: 16 }, () => next() * 256))
        : Buffer.from(shape === 'short' ? `k${digits}` : `tenant#0042#device#${digits}#20261225`);
    keys.set(key.toString('latin1'), key);
  }
  return [...keys.keys()].sort().map((key) => keys.get(key));
}

export function shuffled<T>(items: T[], seed = 2): T[] {
  const next = random(seed);
  for (let at = items.length - 1; at > 0; at--) {
    const other = Math.floor(next() * (at + 1));
    [items[at], items[other]] = [items[other], items[at]];
  }
  return items;
}

/** Shuffled ranges, of which every fourth overlaps the next. They coalesce to three quarters as many. */
export function bufferRanges(shape: KeyShape, count: number, seed = 1): [Buffer, Buffer][] {
  const keys = sortedKeys(shape, 2 * count, seed);
  const ranges = Array.from({ length: count }, (_, at): [Buffer, Buffer] => [
    keys[2 * at],
    keys[2 * at + (at % 4 === 0 ? 3 : 1)],
  ]);
  // Copied in their shuffled order, so that neither side finds its keys sorted in memory.
  return shuffled(ranges).map(([start, end]) => [Buffer.from(start), Buffer.from(end)]);
}

/** The baseline: sort with Buffer.compare, and sweep once. */
export function baselineCoalesce(ranges: [Buffer, Buffer][]): [Buffer, Buffer][] {
  const merged: [Buffer, Buffer][] = [];
  for (const [start, end] of ranges.toSorted((a, b) => Buffer.compare(a[0], b[0]))) {
    const last = merged.at(-1);
    if (!last || Buffer.compare(start, last[1]) > 0) merged.push([start, end]);
    else if (Buffer.compare(end, last[1]) > 0) last[1] = end;
  }
  return merged;
}

const escaped = (key: Buffer): string =>
  key.toString('latin1').replace(/[^\w#]/g, (byte) => `\\x${byte.charCodeAt(0).toString(16).padStart(2, '0')}`);
export const rangeList = (ranges: Buffer[][]): string =>
  ranges.map(([start, end]) => `[${escaped(start)}, ${escaped(end)})`).join('\n');
export const sampleLines = (keys: Buffer[]): string =>
  keys.map((key, at) => `${escaped(key)},${(at + 1) * 4096 + (at % 7) * 500}`).join('\n');

const literal = (shape: KeyShape, key: Buffer): string =>
  shape === 'binary' ? `x'${key.toString('hex')}'` : `'${key.toString()}'`;
const where = (shape: KeyShape, predicate: string): string => job(predicate, shape === 'binary' ? 'BYTES' : 'STRING');
const literals = (shape: KeyShape, count: number): string =>
  shuffled(sortedKeys(shape, count))
    .map((key) => literal(shape, key))
    .join(', ');

/** Each gives a text, and the number of ranges that it reads. */
export const TEXTS: Record<string, (shape: KeyShape, count: number) => [string, number]> = {
  'range list': (shape, count) => [rangeList(bufferRanges(shape, count)), count * 0.75],
  'scan.row-ranges': (shape, count) => {
    const encoding = shape === 'binary' ? 'base64' : 'utf8';
    const entries = bufferRanges(shape, count).map(
      ([start, end]) => `[${start.toString(encoding)},${end.toString(encoding)})`,
    );
    return [
      ddl('BYTES', `'scan.row-key-encoding' = '${encoding}', 'scan.row-ranges' = '${entries.join(';')}'`),
      count * 0.75,
    ];
  },
  IN: (shape, count) => [where(shape, `rowkey IN (${literals(shape, count)})`), count],
  'NOT IN': (shape, count) => [where(shape, `rowkey NOT IN (${literals(shape, count)})`), count + 1],
  'OR chain': (shape, count) => {
    const terms = bufferRanges(shape, count).map(
      ([start, end]) => `(rowkey >= ${literal(shape, start)} AND rowkey < ${literal(shape, end)})`,
    );
    return [where(shape, terms.join('\nOR ')), count * 0.75];
  },
  'deep overlap': (shape, count) => {
    const keys = sortedKeys(shape, 2 * count);
    return [rangeList(shuffled(keys.slice(0, count).map((key, at) => [key, keys[at + count]]))), 1];
  },
};
