import { quote } from '../core/base/words.ts';
import { EMPTY_KEY } from '../core/keys/key.ts';
import { DIGITS_OF_LONG } from '../layout/encodings/integers.ts';
import { UNIT_NAMES } from '../layout/encodings/modifiers.ts';
import { USUAL } from '../layout/encodings/table.ts';
import { REST } from '../layout/layout.ts';
import { type PartSpec, type SaltSpec, writeLayout } from '../layout/notation.ts';
import { withEndings } from '../layout/rearrange.ts';
import { CutKeys } from './cut-keys.ts';
import type { KeyedRows } from './keyed-rows.ts';
import { countsUp } from './rising-lead.ts';

/* Other keys that are worth a try. */

export interface Idea {
  /** Follows "Try". */
  readonly label: string;
  readonly hint: string;
  readonly layout: string;
  /** Whether it is offered against a hot split. */
  readonly fixesHotSplit: boolean;
}

const SPARE_DIGITS = 2;
/** A table soon has more splits than it starts with, and a salt cannot be changed. */
const FEWEST_BUCKETS = 8;
const MOST_BUCKETS = 256;
const VALUES_PER_BUCKET = 8;

export function ideasFor(rows: KeyedRows, splits: number): Idea[] {
  const { cut } = rows;
  const { parts, layout } = cut;
  if (parts.length === 0) return [];
  const specs = parts.map(({ spec }) => spec);
  const variety = (at: number): number => cut.valuesSeen(at)?.length ?? Infinity;
  const lead = parts.findIndex((_, at) => variety(at) > 1);
  const [best] = [...parts.keys()]
    .filter((at) => parts[at]!.encoding.kind !== 'time' && !parts[at]!.salt && !isCounter(rows, at, lead))
    .sort((a, b) => variety(b) - variety(a));
  const idea = (label: string, hint: string, next: readonly PartSpec[], fixesHotSplit = false): Idea => ({
    label,
    hint,
    fixesHotSplit,
    layout: writeLayout({ lead: layout.lead, parts: withEndings(next, layout) }),
  });
  const ideas = specs
    .slice(1)
    .map((spec, before) =>
      idea(
        `${spec.name} first`,
        `Rows of one ${spec.name} lie together`,
        [spec, ...specs.toSpliced(before + 1, 1)],
        before + 1 === best && best > lead && variety(best) > 1,
      ),
    );
  for (const at of parts.keys()) {
    const changed = otherFormOf(cut, at);
    if (changed) ideas.push(idea(changed.label, changed.hint, specs.with(at, changed.spec)));
  }
  if (parts.some(({ salt }) => salt)) return ideas;

  const isBinary = parts.some(({ encoding }) => !encoding.isReadable);
  const buckets = Math.min(MOST_BUCKETS, Math.max(FEWEST_BUCKETS, splits));
  const of =
    best !== undefined && variety(best) >= VALUES_PER_BUCKET * buckets && parts.length > 1 ? parts[best]!.name : REST;
  const input = of === REST ? 'the whole key' : quote(of);
  const first = (name: string, encoding: string, salt: SaltSpec): PartSpec[] => {
    const isTaken = parts.some((part) => part.name.toLowerCase() === name);
    return [{ name: isTaken ? `new ${name}` : name, encoding, modifiers: [], salt, ending: EMPTY_KEY }, ...specs];
  };
  const salt = first('salt', isBinary ? USUAL.byte : USUAL.digits(String(buckets - 1).length), {
    hash: { name: 'crc32', of },
    buckets,
  });
  const hash = first('hash', isBinary ? USUAL.bytes(2) : USUAL.hex(4), { hash: { name: 'md5', of }, buckets: null });
  return [
    ...ideas,
    idea(`a salt of ${buckets}`, `From ${input}. A scan must read every bucket`, salt, true),
    idea('a hash first', `From ${input}. Best for writes, worst for scans`, hash),
  ];
}

/** A part that keeps rising would be as hot in front. So may a number that leads, or follows a time, and is new in nearly every key. */
function isCounter(rows: KeyedRows, at: number, lead: number): boolean {
  const { cut } = rows;
  if (countsUp(rows, at)) return true;
  const mayCount = at === lead || (rows.isOrderedByPart === true && cut.parts[at - 1]?.encoding.kind === 'time');
  return (
    cut.parts[at]!.encoding.kind === 'integer' &&
    mayCount &&
    (cut.valuesSeen(at)?.length ?? Infinity) > 0.9 * cut.keys.length
  );
}

function otherFormOf(cut: CutKeys, at: number): { label: string; hint: string; spec: PartSpec } | undefined {
  const { name, spec, encoding, salt } = cut.parts[at]!;
  if (encoding.kind === 'text' || salt) return undefined;
  if (
    encoding.clock &&
    encoding.clock.shows !== 'time of day' &&
    !spec.modifiers.some((word) => word === 'reversed' || word === 'desc')
  ) {
    const unit = UNIT_NAMES.find((each) => each !== 'seconds' && spec.modifiers.includes(each)) ?? 'millis';
    const reversed = {
      encoding: encoding.isReadable ? USUAL.digits(DIGITS_OF_LONG) : USUAL.long,
      modifiers: [unit, 'reversed'],
    };
    return { label: `${name} reversed`, hint: 'The newest rows come first', spec: { ...spec, ...reversed } };
  }
  if (spec.encoding !== USUAL.digits() || encoding.sorts) return undefined;
  let longest = 0;
  for (let index = 0; index < cut.keys.length; index++)
    if (cut.fits(index)) longest = Math.max(longest, cut.bytesAt(index, at).length);
  const width = longest + SPARE_DIGITS;
  return {
    label: `${name} padded to ${width} digits`,
    hint: 'It then sorts as a number',
    spec: { ...spec, encoding: USUAL.digits(width) },
  };
}
