import type { Example } from './example.ts';

type Boundaries = readonly (string | number)[];

function split(table: string, keyType: string, boundaries: Boundaries, at: number): string {
  const side = (boundary: string | number | undefined): string => (boundary === undefined ? 'null' : `[${boundary}]`);
  return `MySqlSnapshotSplit{tableId=${table}, splitId='${table}:${at}', splitKeyType=[${keyType} NOT NULL], splitStart=${side(boundaries[at - 1])}, splitEnd=${side(boundaries[at])}, highWatermark=null}`;
}

function clock(seconds: number): string {
  return new Date(seconds * 1000).toISOString().slice(11, -1);
}

function finished(id: string, records: number, seconds: number): string {
  return `Finished exporting ${records} records for split '${id}', total duration '${clock(seconds)}'`;
}

function log(table: string, keyType: string, boundaries: Boundaries, rows: readonly number[]): string {
  const lines = rows.flatMap((records, at) => [
    split(table, keyType, boundaries, at),
    finished(`${table}:${at}`, records, 0.2 + records / 7000),
  ]);
  return `${lines.join('\n')}\n`;
}

/** Each chunk goes to the subtask that is free first. One takes `Infinity` seconds. */
function timedLog(table: string, seconds: readonly number[]): string {
  const boundaries = seconds.slice(1).map((_, at) => 1 + (at + 1) * 8096);
  const freeAt = [0, 0.4, 0.8];
  const lines = seconds.flatMap((length, at): [number, string][] => {
    const start = Math.min(...freeAt);
    const [subtask, id] = [freeAt.indexOf(start), `${table}:${at}`];
    freeAt[subtask] = start + length + 0.3;
    return [
      [start, `The enumerator assigns split ${split(table, '`id` BIGINT', boundaries, at)} to subtask ${subtask}`],
      [start + 0.1, `Exporting data from split '${id}' of table ${table}`],
      [start + length, length < Infinity ? finished(id, 8096, length - 0.1) : ''],
    ];
  });
  return lines
    .filter(([, line]) => line !== '')
    .sort(([one], [other]) => one - other)
    .map(([time, line]) => `2026-03-04 ${clock(5 * 3600 + time)} ${line}\n`)
    .join('');
}

export const CHUNK_EXAMPLES: readonly Example[] = [
  {
    title: 'A slow snapshot',
    lesson: 'A log in which the last chunk takes every new row',
    document: {
      tab: 'chunks',
      chunks: {
        source:
          log(
            'shop.orders',
            '`id` BIGINT',
            [8097, 16_193, 24_289, 96_400, 104_496, 112_592, 120_688],
            [8096, 8096, 8096, 8096, 8096, 8096, 8096, 212_400],
          ) + log('shop.visits', '`day` DATE', ['2025-06-01', '2026-01-10', '2026-02-20'], [8096, 8010, 8120, 5300]),
        keys: ['20000'],
      },
    },
  },
  {
    title: 'A table before its snapshot',
    lesson: 'Its CREATE TABLE shows a risk, and a better chunk key',
    document: {
      tab: 'chunks',
      chunks: {
        definition: `CREATE TABLE shop.stock (
  shop_id int NOT NULL,
  sku varchar(24) NOT NULL,
  seq bigint NOT NULL AUTO_INCREMENT,
  PRIMARY KEY (shop_id, sku),
  UNIQUE KEY by_seq (seq)
) ENGINE=InnoDB;
`,
        panel: 'definition',
      },
    },
  },
  {
    title: 'A chunk that never finished',
    lesson: 'When each chunk ran, on each subtask',
    document: {
      tab: 'chunks',
      chunks: {
        source: timedLog('shop.orders', [9, 11, 10, 12, Infinity, 9, 10, 105, 11, 9, 12, 10, 11, 9, 10, 12, 9]),
      },
    },
  },
];
