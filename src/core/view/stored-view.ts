import { capitalise, list, quote } from '../base/words.ts';
import type { InputOrigin } from './fields.ts';

export interface ViewState {
  readonly origins: Readonly<Record<string, InputOrigin>>;
  readonly [field: string]: unknown;
}

/** A field that holds the user's own text, or a list of keys. */
export interface Input<Field extends string = string> {
  readonly field: Field;
  /** As a sentence names it, such as "the samples". */
  readonly label: string;
  /** The field that overrules detection for it. */
  readonly format?: Field;
  /** Choices that were made for it, and go back to their defaults when it is replaced. */
  readonly choices?: readonly Field[];
  /** A field that holds a line number in it, which edits carry along. */
  readonly bookmark?: Field;
  /** Inputs that only make sense beside it. An example's go when the example's text does. */
  readonly companions?: readonly Field[];
  /** Set when it holds a table's data, such as samples or rows. */
  readonly isData?: true;
  /** Set when the user types it on one line. */
  readonly isOneLine?: true;
  /** What must be set for it to be on screen. */
  readonly shownBy?: Readonly<Partial<Record<Field, string>>>;
}

/** The half of a view's description that needs no reader, and so is light enough for the first picture. */
export interface StoredView<Field extends string = string> {
  readonly label: string;
  /** The first is the main one. */
  readonly inputs: readonly Input<Field>[];
  /** Fields that say how the answer is looked at. Changing only these is no step of history. */
  readonly viewFields: readonly Field[];
}

export function withoutFields<State extends object, Field extends keyof State>(
  state: State,
  fields: readonly Field[],
): Omit<State, Field> {
  const kept = Object.entries(state).filter(([field]) => !fields.includes(field as Field));
  return Object.fromEntries(kept) as Omit<State, Field>;
}

/** Whether an input holds nothing. */
export function isUnfilled(value: unknown): boolean {
  return value === null || value === '' || (Array.isArray(value) && value.length === 0);
}

export function isUneditedExample(origin: InputOrigin | undefined): boolean {
  return origin?.kind === 'example' && !origin.isEdited;
}

/** Inputs that came from elsewhere than the text beside them, and a sentence that says so. */
export interface ForeignInputs {
  readonly fields: readonly string[];
  readonly text: string;
}

/** What is left of an example whose main text has been changed. */
export function exampleLeftovers({ inputs }: StoredView, state: ViewState): ForeignInputs[] {
  const main = inputs[0]!;
  const origin = state.origins[main.field];
  if (isUnfilled(state[main.field]) && !origin) return [];
  if (isUneditedExample(origin) || (origin?.kind === 'example' && origin.isRedrawn)) return [];
  // A text that the user has changed is their own, unless it is a list of which the example's lines may be left.
  const isLeft = ({ field, isData }: Input): boolean =>
    state.origins[field]?.kind === 'example' &&
    (isData === true || !state.origins[field].isEdited) &&
    !isUnfilled(state[field]);
  const left = inputs.filter((input) => main.companions?.includes(input.field) && isLeft(input));
  if (left.length === 0) return [];
  const names = left.map(({ field, label }) => {
    const { items } = state.origins[field]!;
    return items ? `the ${items.length === 1 ? 'key' : 'keys'} ${list(items.map(quote))}` : label;
  });
  const text = `${capitalise(list(names))} came from an example, and ${main.label} ${main.label.endsWith('s') ? 'have' : 'has'} changed since.`;
  return [{ fields: left.map(({ field }) => field), text }];
}
