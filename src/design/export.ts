import { quoteKey } from '../core/keys/escaped.ts';
import type { Key } from '../core/keys/key.ts';
import { writeKeyLines } from '../tables/keys/write-keys.ts';
import { writeCbtSplits } from '../tables/samples/cbt-splits.ts';
import { writeHBaseSplit } from '../tables/samples/hbase-splits.ts';

export interface PointsExport {
  readonly label: string;
  /** Throws where the tool cannot be given these bytes. */
  write(points: readonly Key[]): string;
}

/** Linux allows one argument this many bytes. */
const LONGEST_ARGUMENT = 128 * 1024;

export const POINTS_EXPORTS: readonly PointsExport[] = [
  {
    label: 'HBase shell',
    write: (points) =>
      `create 'my_table', 'cf', SPLITS => [\n${points.map((point) => `  ${writeHBaseSplit(point)}`).join(',\n')}\n]\n`,
  },
  {
    label: 'cbt',
    write(points) {
      const lost = points.find((point) => /\0|\r\n/.test(point));
      if (lost !== undefined) {
        const why = lost.includes('\0')
          ? 'No argument can hold a zero byte'
          : 'cbt would drop a carriage return before a line feed';
        throw new Error(`${why}, which the point ${quoteKey(lost)} has. Create the table through a client library.`);
      }
      if (points.reduce((sum, { length }) => sum + length + 1, 0) > LONGEST_ARGUMENT)
        throw new Error('These points are too long for one argument. Create the table through a client library.');
      return `cbt createtable my_table families=cf ${writeCbtSplits(points)}\n`;
    },
  },
  { label: 'A key on each line', write: writeKeyLines },
];
