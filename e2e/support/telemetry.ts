/* A salted binary key, and a backfill with three mistakes in it. */
export const LAYOUT = '{salt:uint8 = % 8}{tenant}#{device:int64}{time:int64 millis reversed}';
export const MEANT = 'tenant = acme and device between 100 and 199';

const long = (value) => Buffer.from(BigInt(value).toString(16).padStart(16, '0'), 'hex');
const prefix = (salt, tenant, device) => Buffer.concat([Buffer.from([salt]), Buffer.from(`${tenant}#`), long(device)]);
const escaped = (bytes) => Array.from(bytes, (byte) => `\\x${byte.toString(16).padStart(2, '0')}`).join('');

export const keyOf = (salt, tenant, device, time = Date.UTC(2026, 11, 28, 9, 14)) =>
  escaped(Buffer.concat([prefix(salt, tenant, device), long(2n ** 63n - 1n - BigInt(time))]));

/** Each end leaves out device 199, bucket 3 stops early, and bucket 7 is missing. */
const RANGES = [0, 1, 2, 3, 4, 5, 6].map((salt) =>
  [100, salt === 3 ? 190 : 199].map((device) => prefix(salt, 'acme', device).toString('base64')),
);
export const JOB = `'scan.row-key-encoding' = 'BASE64',\n'scan.row-ranges' = '${RANGES.map(([start, end]) => `[${start},${end})`).join(';')}'`;

export const SAMPLES = Array.from({ length: 64 }, (_, at) => {
  const [tenant, step] = [
    ['acme', 'acme', 'acme', 'globex', 'globex', 'globex', 'initech', 'umbrella'][at % 8],
    at % 8,
  ];
  const device = 20 + (step % 3) * 97 + ((at * 37) % 60);
  return `${keyOf(at >> 3, tenant, device, Date.UTC(2026, 11, 28, 9, 14) + at * 7_654_321)},${(at + 1) * 1_400_000_000}\n`;
}).join('');
