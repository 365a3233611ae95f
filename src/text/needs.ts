import { attempt, type Diagnostic, type Span } from '../core/base/finding.ts';
import { groupBy } from '../core/base/search.ts';
import { quote } from '../core/base/words.ts';
import { parseEscaped } from '../core/keys/escaped.ts';
import type { Key } from '../core/keys/key.ts';

/** Something that a text leaves open, such as a parameter or a placeholder. */
export interface Need {
  /** As the text names it. */
  readonly name: string;
  readonly span: Span;
  /** As the text declares it. */
  readonly type?: string;
  /** Why the value that was given for it will not do. */
  readonly problem?: string;
  /** Why it is asked for, where the text seems to give it. */
  readonly why?: string;
  /** Of a parameter, the name of its function. */
  readonly owner?: string;
  /** Set when code works it out in a way that is not followed. */
  readonly isResult?: boolean;
  /** Set when it only stands for the question whether a call has failed. */
  readonly isFailure?: true;
}

/** By the name of a need, in the escaped spelling. */
export type Values = Readonly<Record<string, string>>;

export interface Given {
  readonly need: Need;
  readonly bytes: Key;
  /** As the user wrote it. */
  readonly written: string;
}

/** A need that has been given a value, which may not fit. */
export interface Used extends Need {
  readonly written: string;
}

/** A value that stands for a list has commas between its items. It may be written as a literal, with brackets and quotes. */
export function itemsGiven({ need, written }: Given): Given[] {
  const inner = /^\[([^]*)\]$/.exec(written)?.[1]!.trim();
  if ((inner ?? written) === '') return [];
  const items = inner?.split(/, ?/).map((item) => item.replace(/^(["'])([^]*)\1$/, '$2')) ?? written.split(/, ?/);
  return items.map((item) => ({ need, bytes: parseEscaped(item), written: item }));
}

/** Sends a reading of code down a path that the values would not take, so that an edit can be checked there. */
export interface Steering {
  /** Whether a function's parameters are asked for even if the text calls it. */
  readonly ignoresCallers: boolean;
  /** `waitsFor` names the needs that leave the condition open. Undefined leaves it to the code. */
  decide(condition: string, waitsFor: readonly string[]): boolean | undefined;
}

/** The user's values, and which of them a reader has asked for. */
export class GivenValues {
  readonly steering: Steering | undefined;
  private readonly values: Values;
  private readonly asked = new Map<string, Used>();

  constructor(values: Values = {}, steering?: Steering) {
    this.steering = steering;
    this.values = values;
  }

  get used(): Used[] {
    return [...this.asked.values()];
  }

  /**
   * The value, or else the need, with its problem if it has one. It also answers to `otherNames`, and first of all to its qualified
   * name. A value that is given by `alias`, which may hold a secret, goes by the need's own name from then on.
   */
  take(need: Need, otherNames: readonly string[] = [], alias?: string): Given | Need {
    const givenAs = [qualifiedName(need), alias ?? need.name, need.name, ...otherNames].find((each) => this.has(each));
    if (givenAs === undefined) return need;
    const name = givenAs === alias ? need.name : givenAs;
    const named = { ...need, name };
    const written = this.values[givenAs]!;
    const errors: Diagnostic[] = [];
    const bytes = attempt(errors, () => parseEscaped(written));
    if (!this.asked.has(name)) this.asked.set(name, { ...named, written });
    if (bytes === undefined) return { ...named, problem: `${errors[0]!.title}. ${errors[0]!.detail}` };
    return { need: named, bytes, written };
  }

  /** These values and some more, with a record of its own of what is asked for. */
  with(more: Values): GivenValues {
    return new GivenValues({ ...this.values, ...more }, this.steering);
  }

  has(name: string): boolean {
    return Object.hasOwn(this.values, name);
  }
}

/** Tells the parameters of two functions apart. */
export function qualifiedName({ name, owner }: Pick<Need, 'name' | 'owner'>): string {
  return owner === undefined ? name : `${owner}.${name}`;
}

/** One for each name, in text order. One with a problem stands for its twins. */
export function distinctNeeds(needs: readonly Need[]): Need[] {
  const inOrder = needs.toSorted((a, b) => a.span.from - b.span.from);
  return [...groupBy(inOrder, ({ name }) => name).values()].map(
    (twins) => twins.find(({ problem }) => problem) ?? twins[0]!,
  );
}

export function needsValue({ name, span, type, problem, why }: Need): Diagnostic {
  if (problem) return { code: 'needs-value', title: `The value of ${quote(name)} does not fit`, detail: problem, span };
  const detail = `${why ?? 'What is read depends on it, and the text does not give it.'}${type ? ` Its type is ${quote(type)}.` : ''}`;
  return { code: 'needs-value', title: `${quote(name)} needs a value`, detail, span };
}
