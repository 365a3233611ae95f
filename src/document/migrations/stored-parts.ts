import { applyEdits } from '../../core/base/edits.ts';
import { attempt, caught } from '../../core/base/finding.ts';
import { fromHex } from '../../core/keys/encodings.ts';
import { formatBareKey, parseEscaped } from '../../core/keys/escaped.ts';
import { EMPTY_KEY, type Key, keyOfText, textOf } from '../../core/keys/key.ts';
import { parseType } from '../../core/sql/types.ts';
import type { DesignState, PartSource } from '../../design/state.ts';
import { cutKey } from '../../layout/cut.ts';
import type { NumberEncoding } from '../../layout/encodings/encoding.ts';
import { flinkEncoding } from '../../layout/encodings/flink.ts';
import { DIGITS_OF_LONG } from '../../layout/encodings/integers.ts';
import { encodingNamed, splitNotation, USUAL } from '../../layout/encodings/table.ts';
import { evenSample } from '../../layout/fit.ts';
import { type Layout, REST } from '../../layout/layout.ts';
import { NOT_IN_NAME, type PartSpec, writeLayout } from '../../layout/notation.ts';
import { clausesOf, writeQueryValue } from '../../layout/query/clauses.ts';
import { usableLayout } from '../../layout/read-layout.ts';
import { DIGEST_BYTES } from '../../layout/salts.ts';
import { readKeys } from '../../tables/keys/index.ts';
import { readCells } from '../../tables/rows/index.ts';
import { readSamples } from '../../tables/samples/index.ts';
import type { PlanDocument } from '../schema.ts';
import type { StoredPart, StoredParts } from './version2.ts';

/*
 * Versions 1 and 2 stored a layout as a list of parts, and left it to the keys whether a text part held a number or a time. Such a
 * part gets the encoding that its plan's keys show, so that stored queries keep their ranges.
 */

/** The fields of a document that stored parts become. */
export interface LayoutFields extends Pick<DesignState, 'trial' | 'sources' | 'values' | 'queries'> {
  readonly layout: string;
}

const KEYS_LOOKED_AT = 2000;
const NEARLY_ALL = 0.95;

/** By their stored names. Of two that read a text, the earlier is the likelier. */
const TIME_FORMATS: Readonly<Record<string, string>> = {
  ...Object.fromEntries(
    [
      ['yyyy-MM-ddTHH:mm:ss.SSSZ', 'yyyy-MM-ddTHH:mm:ss.SSS', 'yyyy-MM-dd HH:mm:ss.SSS', 'yyyy-MM-ddTHH:mm:ssZ'],
      ['yyyy-MM-ddTHH:mm:ss', 'yyyy-MM-dd HH:mm:ss', 'yyyy-MM-ddTHH:mm', 'yyyy-MM-ddTHH', 'yyyy-MM-dd', 'yyyy-MM'],
      ['yyyyMMddHHmmssSSS', 'yyyyMMddTHHmmss', 'yyyyMMddHHmmss', 'yyyyMMddHHmm', 'yyyyMMddHH', 'yyyyMMdd', 'yyyyMM'],
    ]
      .flat()
      .map((pattern) => [pattern, pattern.includes(' ') ? `'${pattern}'` : pattern]),
  ),
  'epoch microseconds': 'digits(16) micros',
  'epoch milliseconds': 'digits(13) millis',
  'epoch seconds': 'digits(10) seconds',
};

/** `document` has the plan's keys and queries. */
export function layoutFieldsOf(stored: StoredParts, document: PlanDocument): LayoutFields {
  const { generator, queries } = document.design;
  const named = withNames(stored.layout);
  const parts = generator ? named.map(asGenerated) : settled(named, document);
  const trial = stored.trial && withNames(stored.trial);
  const hashes = parts.filter(isInHex).map(({ name }) => name);
  const oldNames = parts.map(({ oldName }) => oldName);
  const inEscapes = (text: string): string => formatBareKey(fromHex(text.replace(/^0x|\s/gi, '')) ?? keyOfText(text));
  const migrated = (query: string): string =>
    applyEdits(
      query,
      (attempt([], () => clausesOf(query, oldNames)) ?? []).flatMap(({ name, from, values }) => {
        const own = parts[oldNames.indexOf(name)]!.name;
        const hex = hashes.includes(own) ? values : [];
        return [
          ...(own === name ? [] : [{ from, to: from + name.length, insert: own }]),
          ...hex.map((value) => ({ from: value.from, to: value.to, insert: writeQueryValue(inEscapes(value.text)) })),
        ];
      }),
    );
  const sourceOfPart = ({ source, ...part }: NamedPart): PartSource =>
    isInHex(part) && source!.names.includes(',')
      ? { ...source!, names: source!.names.split(',').map(inEscapes).join(', ') }
      : source!;
  return {
    layout: lineOf(parts),
    trial: trial && lineOf(trial),
    sources: Object.fromEntries(parts.filter(({ source }) => source).map((part) => [part.name, sourceOfPart(part)])),
    values: Object.fromEntries(
      parts.flatMap((part) => (part.value ? [[part.name, isInHex(part) ? inEscapes(part.value) : part.value]] : [])),
    ),
    queries: queries.map(migrated),
  };
}

interface NamedPart extends StoredPart {
  readonly oldName: string;
}

function isInHex({ kind, hash }: StoredPart): boolean {
  return kind === 'hash' && (hash === undefined || (hash.isBinary && hash.buckets === 0));
}

function withNames(parts: readonly StoredPart[]): NamedPart[] {
  const taken = new Set<string>();
  return parts.map((part, at) => {
    const wanted = part.name.trim() || `part${at + 1}`;
    let oldName = wanted;
    for (let turn = 2; taken.has(oldName.toLowerCase()); turn++) oldName = `${wanted}${turn}`;
    taken.add(oldName.toLowerCase());
    return { ...part, oldName, name: oldName.replace(NOT_IN_NAME, '_') };
  });
}

function lineOf(parts: readonly StoredPart[]): string {
  return writeLayout({ lead: EMPTY_KEY, parts: parts.map((part, at) => specOfPart(part, at === parts.length - 1)) });
}

function specOfPart(part: StoredPart, isLast: boolean): PartSpec {
  const { name, kind, delimiter, separator = '', hash } = part;
  const ending = kind === 'delimited' ? delimiter : separator;
  const recipe =
    kind === 'hash' && hash
      ? { name: hash.buckets > 0 ? 'crc32' : 'md5', of: hash.of.replace(NOT_IN_NAME, '_') || REST }
      : undefined;
  return {
    name,
    ...splitNotation(notationOfPart(part, isLast)),
    salt: recipe && { hash: recipe, buckets: hash!.buckets || null },
    ending: attempt([], () => parseEscaped(ending)) ?? keyOfText(ending),
  };
}

function notationOfPart({ kind, width, type, holds, hash }: StoredPart, isLast: boolean): string {
  switch (kind) {
    case 'reversed-time':
      return `${width === DIGITS_OF_LONG ? USUAL.digits(width) : USUAL.long} millis reversed`;
    case 'hash':
      if (hash?.buckets) return hash.isBinary ? USUAL.byte : USUAL.digits(String(hash.buckets - 1).length);
      return hash?.isBinary === false
        ? USUAL.hex(Math.min(width || 1, 2 * DIGEST_BYTES))
        : USUAL.bytes(hash ? Math.min(width || 1, DIGEST_BYTES) : width);
    case 'typed': {
      const parsed = caught(() => parseType(type));
      if (parsed instanceof Error) return type.replace(/[{}=]/g, ' ').toUpperCase();
      const encoding = caught(() => flinkEncoding(parsed));
      const isOpen = !(encoding instanceof Error) && encoding.width === undefined;
      if (!isOpen || width === 0 || (isLast && encoding.kind !== 'text')) return parsed.text;
      return encoding.isReadable ? USUAL.text(width) : USUAL.bytes(width);
    }
    case 'delimited':
    case 'fixed':
      if (holds === 'number') return USUAL.digits(width || undefined);
      return (
        TIME_FORMATS[holds ?? ''] ??
        (holds === 'bytes' ? USUAL.bytes : USUAL.text)(kind === 'fixed' ? width : undefined)
      );
  }
}

/** A text part that did not say what it holds, held what its source gave. */
function asGenerated(part: NamedPart, at: number, parts: readonly NamedPart[]): NamedPart {
  const { kind, name, width, source, holds } = part;
  const own = at === parts.length - 1 && kind === 'delimited' ? { ...part, delimiter: '' } : part;
  if (holds !== undefined || (kind !== 'delimited' && kind !== 'fixed')) return own;
  if (source ? source.kind === 'clock' : /time|date|^ts$/i.test(name)) {
    const ofWidth = Object.keys(TIME_FORMATS).findLast((format) => encodingOfFormat(format).width === width);
    return { ...own, holds: ofWidth ?? (/date|day/i.test(name) ? 'yyyyMMdd' : 'epoch milliseconds') };
  }
  const isNumber = source
    ? source.kind !== 'uuid' && source.names === ''
    : /seq|count|serial/i.test(name) || (kind === 'fixed' && !/uuid|^label/i.test(name));
  return { ...own, holds: isNumber ? 'number' : 'text' };
}

function encodingOfFormat(format: string): NumberEncoding {
  const { encoding, modifiers } = splitNotation(TIME_FORMATS[format]!);
  return encodingNamed(encoding, modifiers) as NumberEncoding;
}

function settled(given: readonly NamedPart[], { design, decode, scan }: PlanDocument): NamedPart[] {
  const last = given.at(-1);
  if (!last) return [];
  const own = readKeys(design).keys;
  const others = (): Key[] => [
    ...[...readCells(decode.cells).cells, ...readSamples(scan.samples).samples].flatMap(({ key }) => key || []),
    ...scan.pins.flatMap((pin) => attempt([], () => parseEscaped(pin)) ?? []),
  ];
  const keys = evenSample(own.length > 0 ? own : others(), KEYS_LOOKED_AT);
  const areMost = (holds: (key: Key) => boolean): boolean => 2 * keys.filter(holds).length > keys.length;
  const asBytes = (parts: readonly NamedPart[]): Layout | undefined =>
    usableLayout(
      lineOf(parts.map((part) => ({ ...part, holds: part.holds === 'text' ? 'bytes' : (part.holds ?? 'bytes') }))),
    );

  // Outside Design, whatever followed the last part was shown as the rest.
  const rest: NamedPart = {
    ...last,
    name: 'rest',
    oldName: 'rest',
    kind: 'delimited',
    delimiter: '',
    width: 0,
    holds: undefined,
    source: undefined,
    value: undefined,
  };
  const withRest = own.length === 0 ? asBytes([...given, rest]) : undefined;
  const { ending } = specOfPart(last, true);
  const goesOn =
    withRest?.parts.at(-2)!.tail === undefined &&
    withRest &&
    (keys.length > 0 ? areMost((key) => Boolean(cutKey(withRest, key).pieces[given.length])) : ending !== '');
  const hasEnding = keys.length === 0 || areMost((key) => key.endsWith(ending));
  const parts = goesOn
    ? [...given, rest]
    : given.with(-1, hasEnding ? last : { ...last, delimiter: '', separator: undefined });

  const layout = asBytes(parts);
  const cuts = layout ? keys.map((key) => cutKey(layout, key).pieces) : [];
  return parts.map((part, at) => {
    const texts = cuts.flatMap((pieces) => pieces[at] ?? []);
    if (part.kind !== 'delimited' && part.kind !== 'fixed') return part;
    if (part.holds === undefined) return { ...part, ...holdsOf(texts, part.kind === 'fixed') };
    return part.holds === 'text' ? { ...part, holds: textOrBytes(texts) } : part;
  });
}

function textOrBytes(texts: readonly Key[]): string {
  return texts.some((text) => textOf(text) === null) ? 'bytes' : 'text';
}

function holdsOf(texts: readonly Key[], isFixed: boolean): Partial<StoredPart> {
  const areMost = (holds: (text: Key) => boolean): boolean =>
    texts.length > 0 && texts.filter(holds).length >= NEARLY_ALL * texts.length;
  const format = Object.keys(TIME_FORMATS).find((name) => {
    const { read, isPlausible } = encodingOfFormat(name);
    return areMost((text) => read(text) !== undefined && isPlausible!(read(text)!));
  });
  if (format) return { holds: format };
  if (!areMost((text) => /^-?\d{1,40}$/.test(text))) return { holds: textOrBytes(texts) };
  if (isFixed) return { holds: texts.some((text) => text.startsWith('-')) ? 'text' : 'number' };
  const width = texts.find((text) => /^0\d/.test(text))?.length;
  if (width === undefined) return { holds: 'number', width: 0 };
  return areMost((text) => text.length === width) ? { holds: 'number', width } : { holds: 'text' };
}
