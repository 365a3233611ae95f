import { NANOS_PER_MILLI } from '../core/base/calendar.ts';
import { collapse, uncertain, type Diagnostic } from '../core/base/finding.ts';
import { capitalise, quote } from '../core/base/words.ts';
import { describeReaders, formatChunk, type CollationAnswer, type Lookup } from './key-lookup.ts';
import { collationNamed, COLLATIONS } from './keys/collations.ts';
import { findSplitByKeyBinary } from './keys/lookup.ts';
import { compareSplitKeys, formatSplitKey, parseSplitValue, type SplitKey } from './keys/split-value.ts';
import type { Chunk, TableChunks } from './table-chunks.ts';

/* The database's order decides which chunk reads a row, and Java's which chunk its change events match. */

type Facts = TableChunks & { readonly lookups: readonly Lookup[] };

const REMEDIES =
  'To be safe, set “scan.incremental.snapshot.chunk.key-column” to a numeric column, or give this one a binary collation.';
const RISK = `The database's order decides which chunk reads a row, and Java's which chunk its change events match, so a row can be lost or repeated. ${REMEDIES}`;

export function collation(facts: Facts): Diagnostic[] {
  const { chunks, keyType } = facts;
  if (!keyType.types.includes('string')) return [];
  if (keyType.database !== 'mysql' || collationNamed(keyType.collation)?.ignoresCase === false)
    return disputedChunks(chunks, (chunk) => (isBackwards(chunk) ? 'the database' : undefined));
  const disputed = disputedChunks(chunks, objectingCollation);
  return [...disputedKeys(facts), ...(disputed.length > 0 ? disputed : mixedCase(chunks))];
}

export function isBackwards({ splitStart, splitEnd }: Chunk): boolean {
  return splitStart !== null && splitEnd !== null && compareSplitKeys(splitStart, splitEnd) > 0;
}

function objectingCollation({ splitStart, splitEnd }: Chunk): string | undefined {
  if (!splitStart || !splitEnd) return undefined;
  const inJava = compareSplitKeys(splitStart, splitEnd);
  return COLLATIONS.find(
    ({ ignoresCase, order }) => ignoresCase && compareSplitKeys(splitStart, splitEnd, order) !== inJava,
  )?.name;
}

function disputedChunks(chunks: readonly Chunk[], objector: (chunk: Chunk) => string | undefined): Diagnostic[] {
  return collapse(chunks.filter(objector), (chunk) => ({
    code: 'collation',
    title: `Java and ${objector(chunk)} disagree about the order of ${quote(formatChunk(chunk))}`,
    detail: isBackwards(chunk)
      ? `To Java this chunk ends before it starts, and holds no key. ${RISK}`
      : `That matters only if the column has this collation. ${RISK}`,
    span: chunk,
    proof: formatSplitKey(chunk.splitStart!),
  }));
}

function disputedKeys({ lookups }: Facts): Diagnostic[] {
  const disagrees = ({ ignoresCase, differs }: CollationAnswer): boolean => ignoresCase && differs;
  return collapse(
    lookups.filter(({ collations }) => collations.some(disagrees)),
    ({ text, chunk, collations }) => {
      const other = collations.find(disagrees)!;
      return {
        code: 'collation',
        title: `Java and MySQL may put ${quote(text)} in different chunks`,
        detail: `By Java's order it is in ${chunk ?? 'no chunk'}; by ${other.name}${other.isApproximate ? ' (approximated)' : ''} it is in ${describeReaders(other)}. ${RISK}`,
      };
    },
  );
}

/** The boundaries agree with both orders, but the rows between them need not. */
function mixedCase(chunks: readonly Chunk[]): Diagnostic[] {
  const boundaries = chunks.flatMap((chunk) =>
    [chunk.splitStart, chunk.splitEnd].flatMap((key) => (key ? [{ chunk, key }] : [])),
  );
  const having = (letter: RegExp): (typeof boundaries)[number] | undefined =>
    boundaries.find(({ key }) => key.some(({ kind, text }) => kind === 'string' && letter.test(text)));
  const lower = having(/\p{Ll}/u);
  if (!lower || !having(/\p{Lu}/u)) return [];
  const { chunk, key } = lower;
  const recased = (recase: (text: string) => string): SplitKey =>
    key.map((field) => (field.kind === 'string' ? parseSplitValue('string', recase(field.text))! : field));
  // Upper case sorts first in Java, so that spelling always falls on the wrong side of the boundary.
  const home = findSplitByKeyBinary(chunks, key);
  const witness =
    [(text: string) => text.toLowerCase(), capitalise]
      .map(recased)
      .find((each) => findSplitByKeyBinary(chunks, each) !== home) ?? recased((text) => text.toUpperCase());
  const proof = formatSplitKey(witness);
  const inJava = findSplitByKeyBinary(chunks, witness)?.splitId ?? 'no chunk of the text';
  return [
    {
      code: 'collation',
      title: 'The boundaries hold both upper- and lower-case letters',
      detail: `Under a collation that ignores case, as MySQL's defaults do, ${quote(proof)} is read with ${quote(formatSplitKey(key))}${home ? ` by ${home.splitId}` : ''}, while Java puts it in ${inJava}. ${RISK}`,
      span: chunk,
      proof,
    },
  ];
}

/** An event holds a DATETIME as a number, and the boundary holds a date. Flink CDC then compares their text. */
export function eventsByText({ chunks, lookups, keyType }: Facts): Diagnostic[] {
  if (keyType.types[0] !== 'timestamp' || keyType.database !== 'mysql') return [];
  return collapse(
    lookups.filter(({ key }) => key !== null),
    ({ text, key, chunk }) => {
      const millis = String((key![0]!.value as bigint) / NANOS_PER_MILLI);
      const matched = chunks.find(
        ({ splitStart, splitEnd }) =>
          (!splitStart || splitStart[0]!.text <= millis) && (!splitEnd || millis < splitEnd[0]!.text),
      );
      return uncertain(
        `The change events of ${quote(text)} may match another chunk`,
        `${chunk ?? 'No chunk of the text'} reads the row. But for a DATETIME key an event holds a number (${millis}), which Flink CDC compares with the boundaries as text, so its events probably match ${matched?.splitId ?? 'the first chunk'}.`,
        'set “scan.incremental.snapshot.chunk.key-column” to a numeric column',
      );
    },
  );
}
