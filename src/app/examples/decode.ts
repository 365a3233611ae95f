import { ddl, type Example } from './example.ts';

const cell = (key: string, column: string, time: string, value: string): string =>
  ` ${key} column=${column}, timestamp=2026-03-04T${time}, value=${value}`;

const FIRST = String.raw`\x07\x00\x00\x00*\x7F\xFF\xFEcH\xC6\x9F\xCE`;
const SECOND = String.raw`\x1C\x00\x00\x01\x02\x7F\xFF\xFEcH\xC5\xB5n`;

const READINGS = {
  cells: [
    'ROW  COLUMN+CELL',
    cell(FIRST, 'm:price', '05:06:07.089', String.raw`\x00\x00\x00\x02\x04\xE2`),
    cell(FIRST, 'm:qty', '05:06:07.089', String.raw`\x00\x00\x00\x03`),
    cell(FIRST, 'm:qty', '04:00:00.120', String.raw`\x00\x00\x00\x02`),
    cell(FIRST, 'm:status', '05:06:07.089', 'shipped'),
    cell(SECOND, 'm:price', '05:07:07.089', String.raw`\x00\x00\x00\x02\x12\xD6\x87`),
    cell(SECOND, 'm:qty', '05:07:07.089', String.raw`\x80\x00\x00\x07`),
    cell(SECOND, 'm:status', '05:07:07.089', 'null'),
    '2 row(s)',
    '',
  ].join('\n'),
  ddl: ddl('orders', 'rowkey BYTES,\n  m ROW<price DECIMAL(5, 2), qty INT, status STRING>'),
  value: String.raw`\x00\x00\x01\x9C\xB79\x601`,
};

const escaped = (hex: string): string => hex.replace(/../g, '\\x$&');
const long = (value: bigint): string => escaped(value.toString(16).padStart(16, '0'));

/** A reading as protobuf: a device, a double between 16 and 32, a text, and a message. */
function protobufReading(device: number, eighths: number): string {
  const celsius = ((0x403n << 52n) | (BigInt(eighths) << 45n)).toString(16).match(/../g)!.reverse().join('');
  return `${escaped(`080${device}11${celsius}1a06`)}fw-2.1${escaped('220408071002')}`;
}

/** Output of `cbt read`, for a table with a binary key and no schema. */
function events(): string {
  const rows = Array.from({ length: 24 }, (_, at) => {
    const [device, time] = [
      1 + (Math.floor(at / 3) % 4),
      Date.UTC(2026, 2, 4, 9) - (at % 3) * 10_843_517 - at * 61_007,
    ];
    const stamp = `${new Date(time).toISOString().slice(0, 23).replaceAll('-', '/').replace('T', '-')}000`;
    const cells = {
      'c:hits': long(BigInt((at * 1637 + 410) % 3400)),
      'd:meta': String.raw`{\"site\":\"berlin-${device}\",\"floor\":3}`,
      'd:pb': protobufReading(device, (at * 23 + 44) % 70),
      'd:status': at % 5 === 2 ? 'LOW' : 'OK',
    };
    const key = `${at < 12 ? 'acme' : 'globex'}\\x00${long(BigInt(device))}${long(2n ** 63n - 1n - BigInt(time))}`;
    return [
      `${'-'.repeat(40)}\n"${key}"`,
      ...Object.entries(cells).map(([column, value]) => `  ${`"${column}"`.padEnd(11)} @ ${stamp}\n    "${value}"`),
    ].join('\n');
  });
  return `${rows.join('\n')}\n`;
}

export const DECODE_EXAMPLES: readonly Example[] = [
  {
    title: 'Rows with no schema',
    lesson: 'A counter, JSON and protobuf, guessed from the bytes',
    document: { tab: 'decode', decode: { cells: events(), ddl: '', value: READINGS.value, panel: 'rows' } },
  },
  {
    title: 'An HBase scan against its DDL',
    lesson: 'A decimal that overflows, and a Phoenix integer',
    document: { tab: 'decode', decode: { ...READINGS, panel: 'rows' } },
  },
];
