import * as v from 'valibot';

/* The kinds of field that a view stores. Each has a default, so that one can be added without a new version. */

export const text = v.optional(v.string(), '');
export const maybeText = v.optional(v.nullable(v.string()), null);
export const texts = v.optional(v.array(v.string()), () => []);

const origin = v.object({
  /** `withheld` stands for a private input that was left out of a link. */
  kind: v.picklist(['example', 'file', 'live', 'withheld']),
  /** The example's title, the file's name, or when and where it was fetched. */
  label: v.string(),
  /** Whether the user has changed it since. */
  isEdited: v.optional(v.boolean()),
  /** Whether every such change was made on the picture, which leaves it the same job. */
  isRedrawn: v.optional(v.boolean()),
  /** Whether it stays out of links and plan files. */
  isPrivate: v.optional(v.boolean()),
  /** Of a list, the items that came from there. */
  items: v.optional(v.array(v.string())),
  table: v.optional(v.object({ project: v.string(), instance: v.string(), table: v.string() })),
  /** Of what was read from a live table, the ranges that are still to be read. */
  rest: v.optional(v.array(v.string())),
  /** Set when only some ranges of that table were asked for. */
  isOfRanges: v.optional(v.boolean()),
  /** Of a sieved log, the number that each kept line had in the file. */
  lines: v.optional(v.pipe(v.array(v.number()), v.readonly())),
});

/** Where an input came from. What the user typed or pasted has no origin. */
export type InputOrigin = v.InferOutput<typeof origin>;

/** By the name of the input's field. */
export const origins = v.optional(v.record(v.string(), origin), () => ({}));
