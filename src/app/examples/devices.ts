import { formatBareKey } from '../../core/keys/escaped.ts';
import type { Key } from '../../core/keys/key.ts';
import { ddl, type Example } from './example.ts';

/* Examples on a table of device readings, whose key is binary. A job's comment gives its layout, which so goes when the job does. */

const PARTS = '{device:int64}{time:int64 millis reversed}';
const LAYOUT = String.raw`{tenant}\x00${PARTS}`;
const NOON = Date.UTC(2026, 2, 4, 12);
const SAMPLES_OF = { acme: 9, bluesky: 4, globex: 43, hooli: 3, initech: 3, umbrella: 2 };
const BYTES_PER_SAMPLE = 400_000_000;

/** Not `bigEndian`, whose module would add 2 kB to the first picture's script. */
function int64(value: bigint): string {
  return value
    .toString(16)
    .padStart(16, '0')
    .replace(/../g, (pair) => String.fromCharCode(parseInt(pair, 16)));
}

function prefixOf(tenant: string, device: number): string {
  return `${tenant}\0${int64(BigInt(device))}`;
}

function keyOf(tenant: string, device: number, time: number): string {
  return formatBareKey((prefixOf(tenant, device) + int64(2n ** 63n - 1n - BigInt(time))) as Key);
}

function samples(): string {
  const keys = Object.entries(SAMPLES_OF).flatMap(([tenant, amount]) =>
    Array.from({ length: amount }, (_, at) =>
      keyOf(tenant, Math.round(((at + 0.5) * 400) / amount), NOON - (((at + amount) * 7) % 31) * 76_543_217),
    ),
  );
  return [...keys, ''].map((key, at) => `${key},${(at + 1) * BYTES_PER_SAMPLE}\n`).join('');
}

function ranges(bounds: readonly (readonly [string, string])[]): string[] {
  const written = bounds.map(([start, end]) => `[${btoa(start)},${btoa(end)})`);
  return ["'scan.row-key-encoding' = 'BASE64'", `'scan.row-ranges' = '${written.join(';')}'`];
}

/** Bucket 3 stops early, and bucket 7 is missing. */
function saltedJob(): string {
  const bounds = Array.from({ length: 7 }, (_, salt) => {
    const boundAt = (device: number): string => String.fromCharCode(salt) + prefixOf('acme', device);
    return [boundAt(100), boundAt(salt === 3 ? 190 : 200)] as const;
  });
  return `-- keyspan: layout {salt:uint8 = % 8}${LAYOUT}\n${ddl('readings', 'rowkey BYTES,\n  m ROW<temp DOUBLE>', ranges(bounds))}`;
}

/** It leaves out devices 128 to 255 of one tenant. */
function jobWithGap(): string {
  const options = ranges([
    ['acme\0', prefixOf('globex', 128)],
    [prefixOf('globex', 256), ''],
  ]);
  return `-- keyspan: layout ${LAYOUT}\n${ddl('readings', 'rowkey BYTES,\n  m ROW<temp DOUBLE>', options)}`;
}

function missingKeys(): string {
  const keyAt = (at: number): string =>
    at % 12 === 0
      ? keyOf('acme', 1 + at, NOON + at * 1379)
      : keyOf('globex', 128 + ((at * 37) % 128), NOON + at * 1379);
  return Array.from({ length: 120 }, (_, at) => `${keyAt(at)}\n`).join('');
}

export const DEVICE_EXAMPLES: readonly Example[] = [
  {
    title: 'A binary key, by its parts',
    lesson: 'Two mistakes in a salted backfill',
    document: { scan: { source: saltedJob() } },
  },
  {
    title: 'The map of an unknown table',
    lesson: 'Its samples show the key’s parts, and where the data is',
    document: { scan: { samples: samples() } },
  },
  {
    title: 'Why are these rows missing?',
    lesson: 'A list of keys, grouped by what happens to each',
    document: { scan: { source: jobWithGap(), keys: missingKeys() } },
  },
  {
    title: 'One backfill as six jobs',
    lesson: 'A query by parts, cut into pieces of even size',
    document: { scan: { source: `# keyspan: layout ${LAYOUT}\ntenant = globex\n`, samples: samples(), cutInto: 6 } },
  },
];
