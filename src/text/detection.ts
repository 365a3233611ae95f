import { attempt, syntaxError, type Diagnostic } from '../core/base/finding.ts';
import { list, quote } from '../core/base/words.ts';

/** How well a text fits a format. Every format is scored, and the best one reads it. */
export const FIT = {
  none: 0,
  /** Nothing rules it out, and nothing speaks for it. */
  possible: 1,
  /** One of its words turns up, perhaps inside a string or a comment. */
  mentioned: 2,
  /** One of its constructs stands where that construct belongs. */
  marked: 3,
  /** The text opens in its grammar, or holds a phrase that only its tool prints. */
  strong: 4,
  certain: 5,
} as const;

export type Fit = (typeof FIT)[keyof typeof FIT];

export interface Detectable {
  readonly label: string;
  fit(text: string): Fit;
}

/** How the editor colours a text. */
export type Syntax = 'sql' | 'code' | 'keys' | 'java' | 'python' | 'go' | 'javascript';

/** A format that the user can choose. Its name is stored in links and taken by `--format`, so it is permanent. */
export interface NamedFormat extends Detectable {
  readonly name: string;
  syntaxOf(text: string): Syntax;
}

/** What the page needs to name a text's format, colour it, and offer the others. */
export interface FormatChoice {
  /** Null when the text fits no format. */
  readonly label: string | null;
  readonly name: string;
  readonly syntax: Syntax;
  readonly options: readonly { readonly value: string; readonly label: string }[];
}

export function formatChoice(formats: readonly NamedFormat[], format: NamedFormat, text: string): FormatChoice {
  return {
    name: format.name,
    label: format.label,
    syntax: format.syntaxOf(text),
    options: formats.map(({ name, label }) => ({ value: name, label })),
  };
}

export function formatNamed<Format extends NamedFormat>(formats: readonly Format[], wanted: string): Format {
  const format = formats.find(({ name }) => name === wanted);
  if (format) return format;
  throw syntaxError(
    `There is no format named ${quote(wanted)}`,
    undefined,
    'If a newer Keyspan chose it, update this one. Otherwise choose another format.',
  );
}

/** The formats that share the best score, in the order given. None when nothing fits. */
export function bestFits<Format extends Pick<Detectable, 'fit'>>(
  formats: readonly Format[],
  text: string,
): { fit: Fit; best: Format[] } {
  const fits = formats.map((format) => format.fit(text));
  const fit = Math.max(...fits) as Fit;
  return { fit, best: fit === FIT.none ? [] : formats.filter((_, at) => fits[at] === fit) };
}

/**
 * Reads a text with one of some formats that fit it equally well. One that cannot read it is no rival. When several
 * can, the first is taken and `diagnostics` says so; when none can, it gets the first one's error.
 */
export function readWithBest<Format extends Detectable, Value>(
  tied: readonly Format[],
  read: (format: Format) => Value,
  diagnostics: Diagnostic[],
  remedy = 'Remove the lines of one to get the other.',
): { format: Format; value: Value | undefined } {
  const errors: Diagnostic[] = [];
  const readings = tied.map((format) => ({ format, value: attempt(errors, () => read(format)) }));
  const [taken, ...rivals] = readings.filter(({ value }) => value !== undefined);
  if (!taken) diagnostics.push(errors[0]!);
  else if (rivals.length > 0) {
    const others = list(rivals.map(({ format }) => format.label));
    const detail = `It fits ${others} just as well. ${remedy}`;
    diagnostics.push({ code: 'ambiguous', title: `The text is read as ${taken.format.label}`, detail });
  }
  return taken ?? readings[0]!;
}

const QUOTE_CONTEXT = 2000;

/** A log's marker counts in full only outside quotes: inside them it may be a row key. */
export function fitOfMarker(text: string, marker: RegExp, fit: Fit): Fit {
  const at = text.search(marker);
  if (at < 0) return FIT.none;
  const lead = text.slice(Math.max(0, at - QUOTE_CONTEXT), at);
  const before = lead.slice(lead.lastIndexOf('\n') + 1).replace(/(?<=[a-z]{2})'(?=[a-z])/gi, '');
  const isQuoted = ["'", '"'].some((mark) => before.split(mark).length % 2 === 0);
  return isQuoted ? FIT.mentioned : fit;
}

/** For a reader that takes any text, whose willingness says nothing about where a text belongs. */
export function withoutPossible(fit: Fit): Fit {
  return fit === FIT.possible ? FIT.none : fit;
}
