import { EMPTY_KEY, joinKeys, readableTextOf, type Key } from '../../core/keys/key.ts';
import { hasLostBytes } from '../../core/keys/lost-bytes.ts';
import type { Encoding } from '../encodings/encoding.ts';
import { CLOCKS_AFTER_DATE, encodingNamed, splitNotation, USUAL } from '../encodings/table.ts';
import { evenSample, fitOf, type LayoutFit, type KeyGroup } from '../fit.ts';
import { layoutOf, type Layout } from '../layout.ts';
import type { LayoutSpec, PartSpec } from '../notation.ts';
import { withSalt } from './salt.ts';
import { cheapestSteps, type GuessedKey, type GuessStep } from './search.ts';

/* A layout, guessed from a spread sample of a plan's keys and checked against more. */

export interface LayoutGuess {
  readonly layout: Layout;
  readonly fit: LayoutFit;
  /** Whether its keys hold bytes that are not text. */
  readonly isBinary: boolean;
}

const KEYS_SEARCHED = 40;
/** Longer keys are hardly made of parts, and would take long. */
const LONGEST_KEY = 400;
const LEAST_FIT = 0.95;
/** A word that so many keys share is a label, and not a value that happens to be the only one. */
const KEYS_FOR_A_LABEL = 8;
const ID = /^(?:[a-z]*[-_]?\d+|[\da-f-]{16,})$/i;

/** Undefined unless it says more than "text" or "bytes", and fits nineteen keys in twenty. */
export function guessLayout(groups: readonly KeyGroup[]): LayoutGuess | undefined {
  const keysOf = (some: readonly KeyGroup[]): GuessedKey[] =>
    some.flatMap(({ keys, stops }) =>
      [...new Set(keys)]
        .filter(({ length }) => length <= LONGEST_KEY)
        .map((key) => ({ key, mayStop: stops !== 'never' })),
    );
  const rows = keysOf(groups.filter(({ stops }) => stops !== 'usually'));
  // Bounds are much alike, so they only count where rows are few.
  const all = rows.length >= KEYS_FOR_A_LABEL ? rows : keysOf(groups);
  let searched = evenSample(all, KEYS_SEARCHED);
  // What stands in for lost bytes has a shape of its own, which is not the keys'.
  if (searched.filter(({ key }) => hasLostBytes(key)).length > (1 - LEAST_FIT) * searched.length) return undefined;
  for (let turn = 0; turn < 2 && searched.length > 0; turn++) {
    const spec = specOfSteps(cheapestSteps(searched), rows.length);
    if (!spec) return undefined;
    const asSalted = layoutOf(
      withOwnNames({ ...spec, parts: spec.parts.with(0, { ...spec.parts[0]!, name: 'salt' }) }),
    );
    const salted = withSalt(
      asSalted,
      groups.flatMap(({ keys }) => keys),
      rows.map(({ key }) => key),
    );
    const layout = layoutOf(withOwnNames(salted ?? spec));
    const fit = fitOf(layout, groups);
    const isBinary =
      searched.some(({ key }) => readableTextOf(key) === null) &&
      layout.parts.some(({ encoding, ending }) => !encoding.isReadable || readableTextOf(ending) === null);
    if (fit.misfits.length <= (1 - LEAST_FIT) * fit.tried + 1e-9) return { layout, fit, isBinary };
    // The sample may have missed a longer number, or a rarer form.
    const missed = evenSample(fit.misfits, KEYS_SEARCHED / 4).filter(({ length }) => length <= LONGEST_KEY);
    if (all.length <= KEYS_SEARCHED && all.length === fit.tried) return undefined;
    searched = [...searched, ...missed.map((key) => ({ key, mayStop: all[0]!.mayStop }))];
  }
  return undefined;
}

function specOfSteps(steps: readonly GuessStep[], rows: number): LayoutSpec | undefined {
  let lead = EMPTY_KEY;
  const parts: PartSpec[] = [];
  const addLiteral = (bytes: Key): void => {
    const last = parts.pop();
    if (last) parts.push({ ...last, ending: joinKeys(last.ending, bytes) });
    else lead = joinKeys(lead, bytes);
  };
  let label: string | undefined;
  for (const [at, step] of steps.entries()) {
    if ('literal' in step) {
      addLiteral(step.literal);
      continue;
    }
    const { candidate, values } = step;
    const isConstant = values.every((value) => value === values[0]) && /^[a-z]+$/i.test(values[0]!);
    const next = steps.slice(at + 1).find((later) => 'candidate' in later);
    // Before bytes, a word is more often the one value that these keys have.
    const isLabel =
      isConstant &&
      next?.candidate.encoding.isReadable === true &&
      rows >= KEYS_FOR_A_LABEL &&
      label === undefined &&
      candidate.tail === undefined;
    if (isLabel) addLiteral(joinKeys(values[0]!, candidate.ending));
    else
      parts.push({
        ...partOf(step, steps.slice(0, at)),
        ...(label && label.length > 1 && { name: label }),
        ending: candidate.ending,
      });
    label = isLabel ? values[0] : undefined;
  }
  const last = parts.at(-1) && encodingNamed(parts.at(-1)!.encoding);
  if (!last || (parts.length === 1 && last.kind === 'text' && lead + parts[0]!.ending === '')) return undefined;
  const bytesIn = (holds: (encoding: Encoding) => boolean): number =>
    steps.reduce(
      (sum, step) => sum + ('candidate' in step && holds(step.candidate.encoding) ? step.values.join('').length : 0),
      0,
    );
  const isRaw = ({ kind, isReadable }: Encoding): boolean => kind === 'text' && !isReadable;
  // Any bytes can be cut into integers.
  if (
    bytesIn((each) => isRaw(each) && each.width === undefined) > 0 &&
    bytesIn((each) => each.isReadable || each.kind === 'time') === 0
  )
    return undefined;
  // One bound alone shows nothing of how the table's keys start.
  if (rows === 0 && steps.find((step) => 'candidate' in step)!.values.length < 2) return undefined;
  const hasTail = steps.some((step) => 'candidate' in step && step.candidate.tail !== undefined);
  // Bounds do not show where a key ends.
  if (
    rows === 0 &&
    !hasTail &&
    (!last.isReadable || parts.at(-1)!.ending !== '') &&
    (last.width !== undefined || parts.at(-1)!.ending !== '')
  )
    parts.push({
      name: 'rest',
      encoding: last.isReadable ? USUAL.text() : USUAL.bytes(),
      modifiers: [],
      ending: EMPTY_KEY,
    });
  return { lead, parts };
}

/** The second `id` becomes `id2`. */
function withOwnNames({ lead, parts }: LayoutSpec): LayoutSpec {
  const turnOf = (at: number): number =>
    parts.slice(0, at + 1).filter(({ name }) => name.toLowerCase() === parts[at]!.name.toLowerCase()).length;
  return { lead, parts: parts.map((part, at) => ({ ...part, name: part.name + (turnOf(at) > 1 ? turnOf(at) : '') })) };
}

function partOf(
  { candidate, values }: Extract<GuessStep, { values: unknown }>,
  before: readonly GuessStep[],
): Omit<PartSpec, 'ending'> {
  const { encoding, notation } = candidate;
  const previous = before.findLast((step) => 'candidate' in step)?.candidate.encoding;
  const followsDate =
    previous?.kind === 'time' && previous.clock!.shows === 'date' && encoding.kind === 'integer' && encoding.isReadable;
  const clock =
    followsDate &&
    CLOCKS_AFTER_DATE.find((name) => values.every((value) => encodingNamed(name).read(value) !== undefined));
  if (clock) return { name: 'time', encoding: clock, modifiers: [] };
  const names = {
    text: encoding.isReadable ? 'text' : 'bytes',
    time: 'time',
    integer: 'id',
    code: 'id',
    measure: 'number',
  };
  const isId = encoding.kind === 'text' && encoding.isReadable && values.every((value) => ID.test(value));
  const isDate = encoding.kind === 'time' && encoding.clock!.shows === 'date';
  return { ...splitNotation(notation), name: isDate ? 'date' : names[isId ? 'code' : encoding.kind] };
}
