import { isNeed, joinCauses, type Cause } from '../../../code/causes.ts';
import { newClientObject } from '../../../code/run/heap.ts';
import type { ClientObject, ClientType, Machine, Placed, Value } from '../../../code/run/model.ts';
import { needed } from '../../../code/run/needs.ts';
import { branchOn } from '../../../code/run/operators.ts';
import { listIn } from '../../../code/run/sequences.ts';
import { decoded, joined } from '../../../code/run/texts.ts';
import { alternativesOf, contentOf, itemsOf, textAt, unknownOf } from '../../../code/run/values.ts';
import {
  asUtf8,
  isWrittenAsItReads,
  NOTHING,
  plainBytes,
  sliceText,
  textOfPieces,
  type Text,
} from '../../../code/scalars.ts';
import { spanOf } from '../../../code/syntax/nodes.ts';
import {
  attempt,
  isFatal,
  refusal,
  uncertain,
  type Diagnostic,
  type Edit,
  type Fix,
  type Span,
} from '../../../core/base/finding.ts';
import { checkKeySize } from '../../../core/base/limits.ts';
import { WHY_WITHHELD } from '../../../core/base/withheld.ts';
import { quote } from '../../../core/base/words.ts';
import { bytesOf, EMPTY_KEY, keyOfBytes, type Key } from '../../../core/keys/key.ts';
import { between, prefixRange, singleKey, type RowRange } from '../../../core/ranges/range.ts';
import { looksLikePlaceholder } from '../../../text/templates/marks.ts';
import { tagsIn } from '../../../text/templates/tags.ts';
import { rowLimit, type AppliedFilter, type FailedNarrowing, type RowFilter } from '../../model/filters.ts';
import { type KeyCondition, looksAtKey, passingAll } from '../../model/key-conditions.ts';
import type { RangeShape, SourcedRange } from '../../model/ranges.ts';
import { clientObjectOf, clientObjectsIn } from './arguments.ts';
import type { Element, Spell } from './editing/elements.ts';

/* What a client's call reads, gathered from its arguments. */

/** A key that the code gives. Its span is the argument's. */
export interface Bound extends Span {
  /** Empty when it is absent, null or unknown. */
  readonly key: Key;
  readonly isKnown: boolean;
  /** Undefined when it is absent or null, or only worked out by the client. */
  readonly text?: Text;
  /** Another key, as an expression that could stand in its place. */
  spell(key: Key): string | null;
}

export interface CodeRange extends SourcedRange {
  readonly start?: Bound;
  readonly end?: Bound;
  /** Edits that make its ends open or closed as these are. */
  readonly flip?: (range: RowRange) => Edit[] | null;
  /** Candidates that make it read the prefix which this expression gives. */
  readonly asPrefix?: (start: string) => (Edit[] | null)[];
  /** Set where the client reads the union of this range and any others. */
  readonly isInUnion?: true;
  readonly element?: Element;
  /** Makes it another range by changing, adding and taking out arguments or setters. */
  readonly restate?: (shape: RangeShape, spell: Spell) => Edit[] | null;
}

/** `old` is the value that it would replace. */
export type Speller = (key: Key, old: Text) => string | null;

export class ScanBuilder {
  readonly machine: Machine;
  ranges: CodeRange[] = [];
  isReversed = false;
  /** Set when the client takes the lack of ranges for the whole table. */
  isAll = false;
  /** Set when something unknown decides the ranges, so that they are not even likely. */
  isUnknown = false;
  /** Set when code outside the text has a hand in it. */
  isFromOutside = false;
  causes: readonly Cause[] = [];
  readonly findings: Diagnostic[] = [];
  readonly rowFilters: RowFilter[] = [];
  readonly keyFilters: AppliedFilter[] = [];
  condition: KeyCondition | undefined;
  failedNarrowing: FailedNarrowing | undefined;
  /** Adds a range where none has an `element` to put it beside. */
  extend: CodeRange['restate'];
  private readonly speller: Speller;
  /** Each argument that is a list, with the offsets of its items. */
  private readonly lists: { readonly argument: Span; readonly offsets: ReadonlySet<number> }[] = [];

  constructor(machine: Machine, speller: Speller = () => null) {
    this.machine = machine;
    this.speller = speller;
  }

  doubt(...causes: readonly Cause[]): void {
    this.causes = joinCauses(this.causes, causes);
  }

  markUnknown(...causes: readonly Cause[]): void {
    this.isUnknown = true;
    this.doubt(...causes);
  }

  markOutside(cause: Diagnostic): void {
    this.isFromOutside = true;
    this.markUnknown(cause);
  }

  /** For a key, or a list of keys, that waits for no value and is still not known. The user can give it whole. */
  private askedWhole(argument: Placed): Value {
    const { machine } = this;
    const content = contentOf(argument.value);
    if (
      content.kind !== 'unknown' ||
      machine.context.repeat ||
      content.causes.some((cause) => isNeed(cause) || isFatal(cause))
    )
      return content;
    const [{ title }] = content.causes as [Diagnostic];
    const identity = `${title} ${content.draft?.text}`;
    return contentOf(
      needed(machine, textAt(machine, argument), argument, {
        identity,
        why: `${title}, so Keyspan cannot work it out.`,
      }),
    );
  }

  refuse(title: string, span: Span, detail = '', fix?: Fix): void {
    this.findings.push(refusal(title, spanOf(span), detail, fix).diagnostic);
  }

  add(range: CodeRange): void {
    this.ranges.push(range);
  }

  /** For a client that reads everything when it is given no range. `why` says so where some were meant. */
  orEverything(span?: Span, why?: string): this {
    this.isAll = this.ranges.length === 0;
    if (this.isAll && span && why) this.failedNarrowing = { span: spanOf(span), why };
    return this;
  }

  /** All of another's but its ranges. */
  takeNotes(other: ScanBuilder): void {
    this.doubt(...other.causes);
    this.isUnknown ||= other.isUnknown;
    this.isFromOutside ||= other.isFromOutside;
    for (const filter of other.rowFilters) this.rowFilters.push(filter);
    for (const filter of other.keyFilters) this.keyFilters.push(filter);
    this.require(other.condition);
    for (const list of other.lists) this.lists.push(list);
    this.failedNarrowing ??= other.failedNarrowing;
    for (const finding of other.findings) this.findings.push(finding);
  }

  merge(other: ScanBuilder): void {
    this.takeNotes(other);
    this.extend ??= other.extend;
    for (const range of other.ranges) this.ranges.push(range);
  }

  bound(argument: Placed | undefined, speller = this.speller): Bound {
    const span = spanOf(argument ?? { from: 0, to: 0 });
    this.machine.provenance?.need(argument?.value);
    const written = argument ? this.askedWhole(argument) : NOTHING;
    const content = written.kind === 'text' ? withPlaceholdersFilled(this.machine, written) : written;
    if (content.kind === 'unknown') this.markUnknown(...content.causes);
    else if (content.kind !== 'text' && content.kind !== 'nothing') this.markUnknown(this.unseen(span, 'a key'));
    if (content.kind !== 'text')
      return { key: EMPTY_KEY, isKnown: content.kind === 'nothing', spell: () => null, ...span };
    const key = keyOfBytes(bytesOf(asUtf8(content).text as Key));
    for (const piece of content.pieces) if (piece.doubt) this.findings.push(piece.doubt);
    attempt(this.findings, () => checkKeySize(key.length, span));
    // An object that starts with a spread takes V8 many times as long to make.
    return { key, isKnown: true, text: content, spell: (other) => speller(other, content), ...span };
  }

  /** `usual` stands for one that is absent. */
  flag(argument: Placed | undefined, usual: boolean): boolean {
    this.machine.provenance?.need(argument?.value);
    const truth = isAbsent(argument) ? usual : branchOn(this.machine, argument!.value, argument!);
    if (typeof truth === 'boolean') return truth;
    this.markUnknown(...truth);
    return usual;
  }

  /** A list of keys can be asked for, where a list of `things` cannot. Undefined when it is not known. */
  items(argument: Placed, things?: string): Placed[] | undefined {
    const content = things === undefined ? this.askedWhole(argument) : contentOf(argument.value);
    const isList = content.kind !== 'text' || (content.given !== undefined && things === undefined);
    const items = isList ? listIn(this.machine, content, argument, true) : undefined;
    if (things === undefined) this.machine.provenance?.need(argument.value);
    if (Array.isArray(items)) {
      this.lists.push({ argument: spanOf(argument), offsets: new Set(items.map(({ from }) => from)) });
      return items;
    }
    if (items && things === undefined) this.markUnknown(...items.causes);
    else this.lose(argument, things ?? 'a list of keys');
    return undefined;
  }

  /** The argument that gave the list in which a range is written. */
  listHolding({ from, element }: CodeRange): Span | undefined {
    return this.lists.find(({ offsets }) => offsets.has(element?.from ?? from))?.argument;
  }

  /** The object of one of these kinds, which now counts as used. */
  object(argument: Placed, ...kinds: readonly ClientType[]): ClientObject | undefined {
    const object = clientObjectOf(this.machine, argument.value);
    if (object && kinds.includes(object.of)) return this.using(object);
    this.lose(argument, `a ${kinds[0]!.noun}`);
    return undefined;
  }

  using(object: ClientObject): ClientObject {
    object.isUsed = true;
    this.doubt(...object.doubts);
    this.isFromOutside ||= object.isFromOutside === true;
    return object;
  }

  /** Adds the keys of a part, or of each of a tuple of parts. */
  addParts(argument: Placed, kind: ClientType): void {
    const content = contentOf(argument.value);
    for (const item of content.kind === 'tuple' ? itemsOf(content) : [argument]) {
      const part = this.object(item, kind);
      if (part) this.merge(builderOfGroup(part));
    }
  }

  /** For an object that is not known. A branch between objects can be settled by a value, and one from outside cannot. */
  lose(argument: Placed, what: string, keyFields?: readonly string[]): void {
    const content = contentOf(argument.value);
    for (const object of clientObjectsIn(content)) object.isUsed = true;
    this.machine.provenance?.need(argument.value, keyFields);
    const isOutside = (value: Value): boolean => value.kind === 'unknown' && value.isSource === true;
    const canBeSettled = content.kind === 'unknown' && !alternativesOf(content).some(isOutside);
    if (canBeSettled) this.markUnknown(...content.causes);
    else this.markOutside(this.unseen(argument, what));
  }

  unseen(span: Span, what: string): Diagnostic {
    return uncertain(
      `Keyspan cannot see ${quote(textAt(this.machine, span))} as ${what}`,
      'It decides what is read.',
      'paste the code that makes it',
      spanOf(span),
    );
  }

  limit(argument: Placed | undefined): void {
    const value = argument?.value;
    this.machine.provenance?.need(value);
    if (!isAbsent(argument) && !(value?.kind === 'number' && value.value <= 0))
      this.findings.push(rowLimit(textAt(this.machine, argument!), spanOf(argument!)));
  }

  /** A key that is read must also meet this to be returned. */
  require(condition: KeyCondition | undefined): void {
    if (condition && looksAtKey(condition))
      this.condition = this.condition ? passingAll([this.condition, condition]) : condition;
  }

  /** `[start, end)` unless the flags say otherwise. */
  addRange(
    span: Span,
    start: Bound,
    end: Bound,
    {
      startOpen = false,
      endClosed = false,
      ...more
    }: Partial<CodeRange & Pick<RowRange, 'startOpen' | 'endClosed'>> = {},
  ): void {
    this.add({
      range: between(start.key, startOpen, end.key, endClosed),
      kind: 'range',
      ...spanOf(span),
      start,
      end,
      ...more,
    });
  }

  addPrefix(span: Span, prefix: Bound, more: Partial<CodeRange> = {}): void {
    if (prefix.isKnown && prefix.key === '')
      this.failedNarrowing = { span: spanOf(span), why: 'The prefix is empty, and every key starts with that.' };
    this.add({ range: prefixRange(prefix.key), kind: 'prefix', ...spanOf(span), start: prefix, ...more });
  }

  addKey(span: Span, key: Bound, store = 'Bigtable', more: Partial<CodeRange> = {}): void {
    if (key.isKnown && key.key === '') this.refuse(`${store} refuses an empty row key`, span);
    else this.add({ range: singleKey(key.key), kind: 'key', ...spanOf(span), start: key, ...more });
  }
}

export function isAbsent(argument: Placed | undefined): boolean {
  return argument === undefined || argument.value.kind === 'nothing';
}

/** Whether it is there on every path. */
export function isPresent(argument: Placed | undefined): boolean {
  return !isAbsent(argument) && argument!.value.kind !== 'unknown';
}

/** A string literal may be a template too. */
function withPlaceholdersFilled(machine: Machine, text: Text): Value {
  if (!looksLikePlaceholder(text.text)) return text;
  const parts = text.pieces.flatMap((piece) => {
    const whole = textOfPieces([piece], text.isBytes);
    const tags = isWrittenAsItReads(piece) ? tagsIn(piece.text).filter(({ kind }) => kind === 'value') : [];
    const filled = tags.flatMap(({ name, from, to, isWithheld }, at) => {
      const taken = machine.given.take({
        name,
        why: isWithheld && WHY_WITHHELD,
        span: { from: piece.written!.from + from, to: piece.written!.from + to },
      });
      return [
        sliceText(whole, tags[at - 1]?.to ?? 0, from),
        'bytes' in taken ? (decoded(plainBytes(taken.bytes)) ?? plainBytes(taken.bytes)) : unknownOf([taken]),
      ];
    });
    return [...filled, sliceText(whole, tags.at(-1)?.to ?? 0)];
  });
  return joined(parts, { from: 0, to: 0 });
}

/** An object whose keys were settled when it was made. */
interface RangeGroup extends ClientObject {
  readonly keys: ScanBuilder;
}

/** The kind of a part that has no methods. */
export function rangeGroupKind(noun: string): ClientType {
  return { noun, calls: {}, isFixed: true };
}

export function newRangeGroup(kind: ClientType, span: Span, keys: ScanBuilder): ClientObject {
  const part: RangeGroup = Object.assign(newClientObject(keys.machine, kind, span, {}), { keys });
  return part;
}

export function builderOfGroup(part: ClientObject): ScanBuilder {
  return (part as RangeGroup).keys;
}
