import { applyEdits } from '../../core/base/edits.ts';
import type { Edit, Span } from '../../core/base/finding.ts';
import { MIB } from '../../core/base/limits.ts';
import { LineIndex } from '../../core/base/lines.ts';
import { WITHHELD_MARK } from '../../core/base/withheld.ts';
import { outermost, overlapping, unusedLines, withholding, type Passage } from '../../text/passages/passage.ts';
import type { InputReading } from '../../text/view.ts';
import { mayHoldSecret, secretsIn, type Secret } from './secrets.ts';

/*
 * One input as it may travel. Its readers propose the passages that the answer does not need, and the text is read again without them.
 * Any that turn out to matter are put back.
 */

export interface WithheldText {
  readonly text: string;
  readonly passages: number;
  /** The recognised secrets among them, where the rest of the text travels. */
  readonly secrets: readonly { readonly name: string; readonly line: number }[];
  /** Set when the text could not be read, and none of it travels. */
  readonly isWhollyWithheld?: true;
  /** Set when there were too many passages to try, so that the receiver may be asked for some. */
  readonly isUnchecked?: boolean;
}

export interface SharedInput {
  readonly text: string;
  read(this: void, text: string): InputReading | null;
}

/** A passage that is taken out because it looks like a secret. */
type Blanked = Passage & Partial<Pick<Secret, 'name'>>;

/** How much text may be read again, in all, to single out the passages that matter. */
const REREAD_LENGTH = 3 * MIB;
const TRIES = { least: 40, most: 600 };

export function withNeededText(input: SharedInput): WithheldText {
  const { text } = input;
  const reading = input.read(text);
  const shared = reading && withoutUnneeded(input, reading);
  // What went unchecked may have broken the text, which the sender must then be told.
  const isReadable = shared !== null && (!shared.isUnchecked || input.read(shared.text) !== null);
  return isReadable ? shared : { text: WITHHELD_MARK, passages: 1, secrets: [], isWhollyWithheld: true };
}

function withoutUnneeded(input: SharedInput, reading: InputReading): WithheldText {
  const { text } = input;
  if (reading.passages) return withheld(input, reading, withoutHarmlessComments(text, outermost(reading.passages())));
  const unused = [...unusedLines(text, reading.skipped), ...(reading.unusedParts?.() ?? [])];
  // A secret may stand in what is left of the lines that are used.
  return { ...withheld(input, reading, unused, suspectsAmong(secretsIn(text), text, reading)), secrets: [] };
}

export function withSecretsBlanked(input: SharedInput): WithheldText {
  const { text } = input;
  const reading = input.read(text);
  const secrets = secretsIn(text);
  if (!reading?.passages || secrets.length === 0)
    return withheld(input, reading, [], suspectsAmong(secrets, text, reading));
  const passages = outermost(reading.passages());
  const blanked = secrets.flatMap(({ name, from, to }) =>
    overlapping(passages, { from, to }).map((passage): Blanked =>
      passage.kind === 'literal'
        ? { ...passage, name }
        : { kind: passage.kind, name, from: Math.max(from, passage.from), to: Math.min(to, passage.to) },
    ),
  );
  return withheld(input, reading, outermost(blanked));
}

/** A line that its reader knows is not the value of a name on the line above. */
function suspectsAmong(secrets: readonly Secret[], text: string, reading: InputReading | null): Blanked[] {
  const skipped = outermost(reading?.skipped ?? []);
  const startsLine = ({ from }: Span): boolean => /\n[ \t]*$/.test(text.slice(Math.max(0, from - 80), from));
  return secrets
    .filter((secret) => !reading || !startsLine(secret) || overlapping(skipped, secret).length > 0)
    .map((secret) => ({ ...secret, kind: 'line' }));
}

/** Comment lines that follow each other stay or go together, since a secret may stand below its name. */
function withoutHarmlessComments(text: string, passages: readonly Passage[]): Passage[] {
  const runs: Passage[][] = [];
  for (const passage of passages) {
    if (passage.kind === 'comment' && text.startsWith('keyspan:', passage.from)) continue;
    const last = runs.at(-1)?.at(-1);
    const follows =
      last?.kind === 'comment' && passage.kind === 'comment' && /^[\s/*#!-]*$/.test(text.slice(last.to, passage.from));
    if (follows) runs.at(-1)!.push(passage);
    else runs.push([passage]);
  }
  return runs
    .filter((run) => run[0]!.kind !== 'comment' || mayHoldSecret(run.map(({ from, to }) => text.slice(from, to))))
    .flat();
}

/** When the tries run out, `unneeded` passages go unchecked, and `suspects` stay. */
function withheld(
  { text, read }: SharedInput,
  reading: InputReading | null,
  unneeded: readonly Blanked[],
  suspects: readonly Blanked[] = [],
): WithheldText {
  const editsOf = (some: readonly Passage[]): Edit[] => outermost(some).map((passage) => withholding(text, passage));
  let gone: Blanked[] = reading ? [] : [...unneeded, ...suspects];
  let triesLeft = Math.min(TRIES.most, Math.max(TRIES.least, REREAD_LENGTH / text.length));
  let isUnchecked = false;
  const settle = (some: readonly Blanked[], goesUnchecked: boolean): void => {
    if (some.length === 0) return;
    if (triesLeft-- <= 0) {
      if (goesUnchecked) [gone, isUnchecked] = [gone.concat(some), true];
      return;
    }
    const edits = editsOf([...gone, ...some]);
    const tried = read(applyEdits(text, edits));
    if (tried?.fingerprint === reading!.fingerprint) return void (gone = gone.concat(some));
    const others = notAwaited(some, edits, tried?.awaited ?? []);
    if (others.length < some.length) return settle(others, goesUnchecked);
    if (some.length === 1) return;
    settle(some.slice(0, some.length >> 1), goesUnchecked);
    settle(some.slice(some.length >> 1), goesUnchecked);
  };
  if (reading) {
    settle(unneeded, true);
    const taken = outermost(gone);
    settle(
      suspects.filter((each) => overlapping(taken, each).length === 0),
      false,
    );
  }
  const lines = new LineIndex(text);
  const secrets = outermost(gone).flatMap(({ name, from }) =>
    name === undefined ? [] : { name, line: lines.lineOf(from) },
  );
  return { text: applyEdits(text, editsOf(gone)), passages: outermost(gone).length, secrets, isUnchecked };
}

/** Without those that the edited text asks for. */
function notAwaited(passages: readonly Passage[], edits: readonly Edit[], awaited: readonly Span[]): Passage[] {
  const asked = outermost(awaited);
  let shift = 0;
  const kept = new Set<number>();
  for (const { from, to, insert } of edits) {
    if (overlapping(asked, { from: from + shift, to: from + shift + 1 }).length > 0) kept.add(from);
    shift += insert.length - (to - from);
  }
  return passages.filter(({ from }) => !kept.has(from));
}
