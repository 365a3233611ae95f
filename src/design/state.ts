import * as v from 'valibot';
import { maybeText, origins, text, texts } from '../core/view/fields.ts';
import { withoutFields, type StoredView } from '../core/view/stored-view.ts';
import { PICTURE_VIEW_FIELDS, pictureSchema } from '../picture/picture-state.ts';

const wholeNumber = v.pipe(v.number(), v.integer(), v.minValue(0));

export const SOURCE_KINDS = ['counter', 'clock', 'even', 'skewed', 'uuid'] as const;
export const SPLIT_METHODS = ['balanced', 'typed', 'HexStringSplit', 'DecimalStringSplit', 'UniformSplit'] as const;

/** How a part's values are generated. */
export const sourceSchema = v.object({
  kind: v.picklist(SOURCE_KINDS),
  /** The counter's first value, the milliseconds from one row to the next, or how many values there are. */
  amount: wholeNumber,
  /** What the values start with, or a list of them. */
  names: text,
});

export type PartSource = v.InferOutput<typeof sourceSchema>;

export const designSchema = v.object({
  keys: text,
  spelling: maybeText,
  /** Of a table, the keys' column from 1. 0 takes whole lines. */
  column: v.optional(v.nullable(wholeNumber), null),
  /** In which order the keys were written. Null leaves it to Keyspan. */
  order: v.optional(v.nullable(v.picklist(['listed', 'time', 'unknown'])), null),
  /** While it is set, the keys are made from the layout, and the text waits. */
  generator: v.optional(v.nullable(v.object({ count: wholeNumber, seed: wholeNumber })), null),
  splitBy: v.optional(v.picklist(SPLIT_METHODS), 'balanced'),
  splitCount: v.optional(wholeNumber, 8),
  splits: text,
  /** Another layout. Its parts take the values of the present ones that have their names. */
  trial: maybeText,
  /** By the name of a part: how its values are generated, and what the key builder puts in it. */
  sources: v.optional(v.record(v.string(), sourceSchema), () => ({})),
  values: v.optional(v.record(v.string(), v.string()), () => ({})),
  queries: texts,
  origins,
  trialPicture: v.optional(pictureSchema, {}),
  ...pictureSchema.entries,
});

export type DesignState = v.InferOutput<typeof designSchema>;

const VIEW_FIELDS = ['trialPicture', ...PICTURE_VIEW_FIELDS] as const;

export const STORED_DESIGN: StoredView<keyof DesignState> = {
  label: 'Design',
  inputs: [
    {
      field: 'keys',
      label: 'the keys',
      isData: true,
      choices: ['spelling', 'column', 'order', 'generator', 'viewport', 'selection', 'trialPicture'],
      companions: ['splits', 'queries'],
    },
    { field: 'splits', label: 'the split points', isData: true, shownBy: { splitBy: 'typed' } },
    { field: 'queries', label: 'the queries' },
    { field: 'generator', label: 'the generator', isOneLine: true },
    { field: 'trial', label: 'the other key', isOneLine: true },
  ],
  viewFields: VIEW_FIELDS,
};

export interface DesignRequest extends Omit<DesignState, 'origins' | 'values' | (typeof VIEW_FIELDS)[number]> {
  /** Empty for the one that is guessed from the keys. */
  readonly layout: string;
}

export function designRequestOf(state: DesignState, layout: string): DesignRequest {
  return { ...withoutFields(state, ['origins', 'values', ...VIEW_FIELDS]), layout };
}
