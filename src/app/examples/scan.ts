import { DEVICE_EXAMPLES } from './devices.ts';
import { ddl, type Example } from './example.ts';

function samples(gibByKey: Readonly<Record<string, number>>): string {
  return Object.entries(gibByKey)
    .map(([key, gib]) => `${key},${Math.round(gib * 2 ** 30)}`)
    .join('\n');
}

function partition(id: number, range: string, watermark: string): string {
  return `2026-08-20 03:40:00,120 INFO Adding split(s) to reader: [ChangeStreamPartitionSplit{splitId='${id}', partition=${range}, tokens=1, lowWatermark=2026-08-20T${watermark}Z}]`;
}

const EVENTS = 'rowkey STRING,\n  m ROW<n BIGINT, s STRING>';

export const SCAN_EXAMPLES: readonly Example[] = [
  {
    title: 'Three ranges to drag',
    lesson: 'Overlapping ranges merge, and samples cut them into splits',
    document: {
      scan: {
        source: `# A meter's readings, by month.
# Drag a bar, and this text follows.
[meter#202601, meter#202605)
[meter#202603, meter#202607)
[meter#202610, meter#202612]
`,
        samples: 'meter#202604\nmeter#202611\n',
        selection: { lane: 'configured', from: 'meter#202601', to: 'meter#202605' },
      },
    },
  },
  ...DEVICE_EXAMPLES,
  {
    title: 'Tenants, a filter and a hot split',
    lesson: 'How Flink combines the options and the WHERE clause',
    document: {
      scan: {
        source: `${ddl('readings', 'rowkey STRING,\n  m ROW<temp DOUBLE, rh DOUBLE>', [
          "'scan.row-prefix' =\n    'tenant#0042#;tenant#0042#device#0001'",
          "'scan.row-ranges' =\n    '[tenant#0040,tenant#0042#device#0005);[tenant#0057,)'",
        ])}
SELECT * FROM readings
WHERE rowkey >= 'tenant#0041'
  AND rowkey <= 'tenant#0063'
  AND rowkey <>
    'tenant#0042#device#000123#20261225';
`,
        samples: samples({
          'tenant#0038': 5.2,
          'tenant#0041#device#0730': 5.8,
          'tenant#0042#device#0310': 6.4,
          'tenant#0042#device#0620': 10.1,
          'tenant#0050': 10.6,
          'tenant#0060': 11.3,
          'tenant#0063#device#0007': 12.1,
          '': 21.1,
        }),
        pins: ['tenant#0042#device#000123#20261225'],
      },
    },
  },
  {
    title: 'LIKE reads the whole table',
    lesson: 'Flink does not turn a pattern into a range',
    document: {
      scan: {
        source: `${ddl('events', EVENTS)}\nSELECT * FROM events\nWHERE rowkey LIKE 'user#%';\n`,
        samples: samples({ 'acct#5': 4, 'order#2': 9, 'order#7': 14.5, 'user#': 18, 'user#6': 19, '': 20 }),
        pins: ['order#3141'],
      },
    },
  },
  {
    title: 'A change stream that is stuck',
    lesson: 'A gap between partitions, and one that is far behind',
    document: {
      scan: {
        source: [
          partition(1, '(*, user#2)', '03:39:55'),
          partition(2, '[user#2, user#4)', '01:02:00'),
          partition(3, '[user#8, *)', '03:31:10'),
          '2026-08-20 03:41:10,004 WARN Restarting missing Bigtable Change Streams partition [user#4, user#6) without a continuation token at low watermark 2026-08-20T03:20:55Z after PT20M. The scan found it uncovered by unassigned none, assigned (*, user#2) [user#2, user#4) [user#8, *), pending merges [user#6, user#8), completed none.\n',
        ].join('\n'),
        pins: ['user#31'],
      },
    },
  },
];
