import * as v from 'valibot';
import { LIMITS } from '../core/base/limits.ts';

/* The proxy's requests and replies. Bytes are Base64, and 64-bit numbers are strings. */

const LIMIT_RULE = 'limit must be a whole number from 1 to the limit of 1,000 rows (1000).';

export const TABLE_ID = /^\w[\w.-]{0,49}$/;

export const rowsRequestSchema = v.strictObject(
  {
    ranges: v.array(v.string('Each range must be text, such as "[a, m)".'), 'ranges must be a list.'),
    limit: v.pipe(
      v.number(LIMIT_RULE),
      v.integer(LIMIT_RULE),
      v.minValue(1, LIMIT_RULE),
      v.maxValue(LIMITS.liveRows, LIMIT_RULE),
    ),
    keysOnly: v.optional(v.boolean('keysOnly must be true or false.')),
  },
  'The body must be a JSON object with ranges, limit and perhaps keysOnly, and nothing else.',
);

export const statusSchema = v.object({
  project: v.string(),
  instance: v.string(),
  appProfile: v.nullable(v.string()),
  emulator: v.boolean(),
});

export const tablesSchema = v.object({ tables: v.array(v.string()) });

export const samplesSchema = v.object({ samples: v.array(v.object({ rowKey: v.string(), offsetBytes: v.string() })) });

const cellSchema = v.object({
  family: v.string(),
  qualifier: v.string(),
  timestampMicros: v.string(),
  value: v.string(),
});

export const rowsSchema = v.object({
  rows: v.array(v.object({ key: v.string(), cells: v.array(cellSchema) })),
  truncated: v.boolean(),
});

export const errorSchema = v.object({ error: v.object({ code: v.string(), message: v.string() }) });

export type RowsRequest = v.InferOutput<typeof rowsRequestSchema>;
export type StatusReply = v.InferOutput<typeof statusSchema>;
export type TablesReply = v.InferOutput<typeof tablesSchema>;
export type SamplesReply = v.InferOutput<typeof samplesSchema>;
export type RowsReply = v.InferOutput<typeof rowsSchema>;
export type ErrorReply = v.InferOutput<typeof errorSchema>;
