import { collapse, uncertain, type Diagnostic } from '../../../core/base/finding.ts';
import { LIMITS } from '../../../core/base/limits.ts';
import { number, quote } from '../../../core/base/words.ts';
import { formatKey, interpretEscapes, LITERAL_ESCAPE, quoteKey } from '../../../core/keys/escaped.ts';
import { type Key, sharedBytes } from '../../../core/keys/key.ts';
import { hasLostBytes, whyBytesAreLost } from '../../../core/keys/lost-bytes.ts';
import { type Spelling, SPELLINGS } from '../../../core/keys/spellings.ts';
import { rangeHolding } from '../../../core/ranges/intersect.ts';
import { between, keyInside, prefixRange, type RowRange, SIDES } from '../../../core/ranges/range.ts';
import { evenSample } from '../../../layout/fit.ts';
import type { SourcedRange } from '../../model/ranges.ts';
import type { Scan } from '../../model/scan.ts';
import type { ScanFacts } from '../facts.ts';
import { type Job, writtenRanges } from '../job.ts';
import { fixFor, type ScanCheck } from './shared.ts';

/* Findings about how a key was written down. */

/** Each key that the next three checks are about holds one of these, and few others do. */
const ODD_SPELLING = /[\\$@\xef]|#\{|\.\.\. /;
const oddRanges = new WeakMap<Scan, readonly SourcedRange[]>();

/** As `writtenRanges`, but the checks share one pass over all the keys. */
function oddlySpelt(facts: Job, holds: (item: SourcedRange) => boolean): SourcedRange[] {
  const odd = oddRanges.get(facts.scan) ?? oddRangesOf(facts);
  oddRanges.set(facts.scan, odd);
  return odd.filter(holds);
}

function oddRangesOf(facts: Job): SourcedRange[] {
  // The keys of a range without escapes stand in the text as they are, where one search serves for all.
  const isTextPlain =
    Object.keys(facts.request.values ?? {}).length === 0 &&
    !['$', '@', '{', '... '].some((mark) => facts.source.includes(mark));
  return writtenRanges(
    facts,
    ({ range, formatted }) =>
      !(isTextPlain && formatted !== undefined) &&
      (ODD_SPELLING.test(range.start) || (range.end !== range.start && ODD_SPELLING.test(range.end))),
  );
}

function spellingOf({ source }: ScanFacts, { spelling, from, to }: SourcedRange): string {
  return spelling ?? source.slice(from, to);
}

export const literalEscape: ScanCheck = (facts) => {
  const escapeIn = ({ range }: SourcedRange): string | undefined =>
    (LITERAL_ESCAPE.exec(range.start) ?? LITERAL_ESCAPE.exec(range.end))?.[0];
  const offenders = oddlySpelt(facts, (item) => {
    const escape = escapeIn(item);
    // `\x5cx00` and Base64 spell the backslash out on purpose; a log only reports what the job was given.
    return escape !== undefined && (facts.format.isOutput === true || spellingOf(facts, item).includes(escape));
  });
  const meant = ({ kind, range }: SourcedRange): RowRange =>
    kind === 'prefix'
      ? prefixRange(interpretEscapes(range.start))
      : between(interpretEscapes(range.start), range.startOpen, interpretEscapes(range.end), range.endClosed);
  return collapse(offenders, (item) => ({
    code: 'literal-escape',
    title: `${quote(escapeIn(item)!)} is four characters here, not one byte`,
    detail: `The scan looks for the text itself, ${quoteKey(item.range.start || item.range.end)}.`,
    span: item,
    proof: formatKey(keyInside(meant(item))),
    fix: fixFor('Write the bytes', offenders, (each) => [meant(each)]),
  }));
};

/** Tools fill these in too, but a key may be spelt so. */
const LIKE_A_PLACEHOLDER = /\$([A-Z][A-Z_\d]{2,})\b|\$\((\w{2,})\)|#\{([\w.]+)\}|@(\w+(?:\.\w+)+|[A-Z_]{3,})@/;
const TEMPLATED_FORMATS = ['flink-sql', 'options', 'hbase-shell'];

export const likePlaceholder: ScanCheck = (facts) => {
  if (!TEMPLATED_FORMATS.includes(facts.format.name)) return [];
  const matchIn = ({ range }: SourcedRange): RegExpExecArray | null =>
    LIKE_A_PLACEHOLDER.exec(range.start) ?? LIKE_A_PLACEHOLDER.exec(range.end);
  const offenders = oddlySpelt(facts, (item) => {
    const written = matchIn(item)?.[0];
    return written !== undefined && spellingOf(facts, item).includes(written);
  });
  return collapse(offenders, (item) => {
    const [written, ...names] = matchIn(item)!;
    return uncertain(
      `${quote(written)} is read as part of a key`,
      'A tool that fills in this text may take it for a placeholder.',
      `write ${quote(`\${${names.find(Boolean)}}`)} if it is one`,
      item,
    );
  });
};

function describeLoss(
  key: Key,
  consequence = 'What is shown is the text as it stands, not the key that was meant.',
): Diagnostic {
  return {
    code: 'lost-bytes',
    title: `${quoteKey(key)} has lost its bytes`,
    detail: `${whyBytesAreLost(key)} ${consequence} Copy it again as hex or Base64.`,
  };
}

export function boundsWithLostBytes(job: Job): Diagnostic[] {
  const ranges = oddlySpelt(job, ({ range }) => hasLostBytes(range.start) || hasLostBytes(range.end));
  return collapse(ranges, (item) => ({
    ...describeLoss(hasLostBytes(item.range.start) ? item.range.start : item.range.end),
    span: item,
  }));
}

export const lostBytes: ScanCheck = (facts) => [
  ...boundsWithLostBytes(facts),
  ...collapse(
    facts.samplesInput.samples.filter(({ key }) => hasLostBytes(key)),
    (sample) => ({ ...describeLoss(sample.key, 'The sample is left out.'), input: 'samples', span: sample }),
  ),
  ...collapse(facts.pins.filter(hasLostBytes), (key) => ({ ...describeLoss(key), input: 'keys' })),
];

const LISTED_KEYS_TRIED = 200;

/** Bare hex and unpadded Base64 are also text. The job tells which, when it reads the keys one way and not the other. */
export const listedSpelling: ScanCheck = ({ listed: { keys, input }, read }) => {
  if (input.spelling !== 'escaped' || input.isSpellingChosen) return [];
  const tried = evenSample(keys, LISTED_KEYS_TRIED);
  if (tried.some((key) => rangeHolding(read, key) >= 0)) return [];
  const isReadAs = (spelling: Spelling, text: Key): boolean => {
    const { name } = spelling;
    const key = spelling.read(text);
    const range = key ? read[rangeHolding(read, key)] : undefined;
    // Any word is Base64 of something, so that must agree with a bound for more than a byte.
    return range !== undefined && (name === 'hex' || SIDES.some((side) => sharedBytes(key!, range[side]) > 1));
  };
  const other = SPELLINGS.filter(
    ({ name }) => (name === 'hex' || name === 'base64') && input.spellings.includes(name),
  ).find((spelling) => tried.some((key) => isReadAs(spelling, key)));
  if (!other) return [];
  const why = `As text the job reads none of them, and as ${other.name} it reads some.`;
  return [
    {
      ...uncertain(
        `The listed keys may be ${other.name}`,
        why,
        `choose their spelling, or put the header “rowkey_${other.name}” above them`,
      ),
      input: 'keys',
    },
  ];
};

export const longKey: ScanCheck = (facts) => {
  const limit = facts.scan.keyLimit ?? facts.format.keyLimit ?? LIMITS.bigtableKeyBytes;
  const isLong = (key: Key): boolean => key.length > limit;
  const describe = (bytes: number): Diagnostic => ({
    code: 'long-key',
    title: `A key of ${number(bytes)} bytes is over Bigtable's limit of 4 KiB`,
    detail: 'No Bigtable row can have it. HBase allows 32 KiB.',
  });
  const ranges = writtenRanges(
    facts,
    ({ range, formatted }) => (formatted?.length ?? Infinity) > limit && (isLong(range.start) || isLong(range.end)),
  );
  return [
    ...collapse(ranges, (item) => ({
      ...describe(Math.max(item.range.start.length, item.range.end.length)),
      span: item,
    })),
    ...collapse(
      facts.samples.filter(({ key }) => isLong(key)),
      (sample) => ({ ...describe(sample.key.length), input: 'samples', span: sample }),
    ),
    ...collapse(facts.pins.filter(isLong), (key) => ({ ...describe(key.length), input: 'keys' })),
  ];
};
