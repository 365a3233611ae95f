import type { Example } from './scan.ts';

function log(
  table: string,
  keyType: string,
  boundaries: readonly (string | number)[],
  rows: readonly number[],
): string {
  const side = (boundary: string | number | undefined): string => (boundary === undefined ? 'null' : `[${boundary}]`);
  const lines = rows.flatMap((records, at) => [
    `MySqlSnapshotSplit{tableId=${table}, splitId='${table}:${at}', splitKeyType=[${keyType} NOT NULL], splitStart=${side(boundaries[at - 1])}, splitEnd=${side(boundaries[at])}, highWatermark=null}`,
    `Finished exporting ${records} records for split '${table}:${at}', total duration '00:00:${(0.2 + records / 7000).toFixed(3).padStart(6, '0')}'`,
  ]);
  return `${lines.join('\n')}\n`;
}

export const CHUNK_EXAMPLES: readonly Example[] = [
  {
    title: 'A slow snapshot',
    lesson: 'A sparse key, and a last chunk that takes every new row',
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
    title: 'A row lost to collation',
    lesson: 'MySQL and Java put “Hazel” in different chunks',
    document: {
      tab: 'chunks',
      chunks: {
        source: log(
          'shop.sku',
          '`code` VARCHAR(20)',
          ['cherry', 'grape', 'lemon', 'peach'],
          [8096, 8096, 8096, 8096, 4410],
        ),
        keys: ['Hazel'],
      },
    },
  },
];
