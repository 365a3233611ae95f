import grammar from 'tree-sitter-typescript/tree-sitter-typescript.wasm?deflated';
import { JAVASCRIPT } from '../../../../code/javascript/library.ts';
import { lowerJavaScript } from '../../../../code/javascript/statements.ts';
import { numberBytes } from '../../../../code/library/bytes.ts';
import { named } from '../../../../code/library/pure.ts';
import { numberOf, wholeOf } from '../../../../code/numbers.ts';
import { entriesOf, filledField, newClientObject, partOf } from '../../../../code/run/heap.ts';
import type { Builtin, Call, ClientObject, ClientType, Placed } from '../../../../code/run/model.ts';
import { truthIn } from '../../../../code/run/operators.ts';
import { placed } from '../../../../code/run/values.ts';
import { spanOf } from '../../../../code/syntax/nodes.ts';
import { loadGrammar, type Grammar } from '../../../../code/syntax/parser.ts';
import { uncertain, type Edit } from '../../../../core/base/finding.ts';
import { onDemand } from '../../../../core/base/on-demand.ts';
import { list, quote } from '../../../../core/base/words.ts';
import { keyOfText } from '../../../../core/keys/key.ts';
import { between, halfOpen } from '../../../../core/ranges/range.ts';
import { inserting } from '../../../../text/list-edits.ts';
import { isOfOtherType, originOf } from '../arguments.ts';
import { libraryOf, type Client } from '../client.ts';
import { flagEdits, flipping } from '../editing/bounds.ts';
import { keyElement, type Element } from '../editing/elements.ts';
import { loaderOf } from '../loader.ts';
import { afterReading, BIGTABLE, isSureOfStore, mayBeOfStore, opensTable, opensView, recordScan } from '../objects.ts';
import { isAbsent, isPresent, ScanBuilder, type Bound, type CodeRange } from '../scan-builder.ts';
import { nodeKey } from '../write.ts';
import { extending, optionFor, rangeElement, restating, withLabel } from './edit.ts';
import { addFilterOption } from './filters.ts';

/* Node's Bigtable client. */

const KEY_OPTIONS = ['start', 'end', 'ranges', 'prefix', 'prefixes', 'keys'];
/** What these hold decides no key. */
const IDLE_OPTIONS = ['filter', 'decode', 'encoding', 'gaxOptions'];
const OTHER_OPTIONS = ['limit', ...IDLE_OPTIONS];

/** A number is eight big-endian bytes. */
function boundOf(keys: ScanBuilder, argument: Placed | undefined): Bound {
  const value = argument?.value;
  const whole = value?.kind === 'number' && value.type !== 'big' ? wholeOf(value) : undefined;
  return keys.bound(whole === undefined ? argument : placed(numberBytes(numberOf(whole, 'int64'), 8), argument!));
}

/** The fields that JavaScript counts as true, or may. An object that is not known has none. */
function fieldsOf(keys: ScanBuilder, argument: Placed, known: readonly string[]): Map<string, Placed> {
  const { value } = argument;
  if (
    value.kind !== 'record' ||
    value.class?.node.parents.length ||
    value.class?.node.methods.some(({ isGetter }) => isGetter)
  )
    keys.lose(
      argument,
      'an object',
      known.filter((name) => !IDLE_OPTIONS.includes(name)),
    );
  else if (value.rest.placed.value.kind === 'unknown') {
    keys.doubt(...value.rest.placed.value.causes);
    keys.isFromOutside = true;
  }
  const fields = value.kind === 'record' ? entriesOf(value).filter(([name]) => name !== 'this') : [];
  const [name, field] = fields.find(([each]) => !known.includes(each)) ?? [];
  if (name !== undefined && field) {
    const title = `${quote(name)} is no option here, and is ignored`;
    const detail = `There are ${list(known, known.length)}.`;
    keys.failedNarrowing = { span: spanOf(field), why: `${title}. ${detail}` };
    keys.findings.push({ code: 'not-pushed', title, detail, span: spanOf(field) });
  }
  return new Map(
    fields.filter(([, each]) =>
      each.value.kind === 'text' ? each.value.text !== '' : truthIn(keys.machine, each.value) !== false,
    ),
  );
}

interface BoundOption {
  readonly bound: Bound;
  readonly isInclusive: boolean;
  flip(this: void, isInclusive: boolean): Edit[] | null;
}

function sideOf(keys: ScanBuilder, argument: Placed | undefined): BoundOption {
  const { machine } = keys;
  if (argument?.value.kind !== 'record') {
    // `{start}` has no room for an object.
    const canWrap =
      argument !== undefined && /:\s*$/.test(machine.text.slice(Math.max(0, argument.from - 40), argument.from));
    const flip = (): Edit[] | null =>
      canWrap ? [inserting(argument.from, '{value: '), inserting(argument.to, ', inclusive: false}')] : null;
    return { bound: boundOf(keys, argument), isInclusive: true, flip };
  }
  const value = fieldsOf(keys, argument, ['value', 'inclusive']).get('value');
  const flag = filledField(argument.value, 'inclusive')?.placed;
  if (!value)
    keys.doubt(
      uncertain(
        'This bound has no value',
        'The client then sends the object itself as the key.',
        'leave the bound out',
        spanOf(argument),
      ),
    );
  // Only false itself excludes.
  const isInclusive = flag?.value.kind === 'number' || keys.flag(flag, true);
  return {
    bound: boundOf(keys, value),
    isInclusive,
    flip: (wanted) =>
      flagEdits(machine, flag, wanted, value && ((word) => inserting(value.to, `, inclusive: ${word}`))),
  };
}

function addRange(keys: ScanBuilder, object: Placed, fields: ReadonlyMap<string, Placed>, element?: Element): void {
  const [start, end] = [sideOf(keys, fields.get('start')), sideOf(keys, fields.get('end'))];
  const flags = { startOpen: !start.isInclusive, endClosed: end.isInclusive };
  const range = between(start.bound.key, flags.startOpen, end.bound.key, flags.endClosed);
  keys.addRange(object, start.bound, end.bound, {
    ...flags,
    element,
    restate: restating(keys.machine.text, object, range),
    endSpan: end.bound.text && spanOf(end.bound),
    flip: flipping(flags, start.flip, end.flip),
  });
}

/** The end is the prefix with its last UTF-16 unit raised, which is not always its last byte. */
function addTextPrefix(keys: ScanBuilder, argument: Placed, more: Partial<CodeRange>): void {
  const prefix = keys.bound(argument, (key) => (/[^ -}]/.test(key) ? null : nodeKey(key)));
  if (!prefix.isKnown) return;
  if (!prefix.text || prefix.text.isBytes)
    return keys.refuse('The client takes only a string for a prefix', argument, 'For bytes, give a range.');
  let stem = prefix.text.text;
  while (stem.endsWith('\xff')) stem = stem.slice(0, -1);
  const end = stem && stem.slice(0, -1) + String.fromCharCode(stem.charCodeAt(stem.length - 1) + 1);
  keys.addPrefix(argument, prefix, { ...more, range: halfOpen(prefix.key, keyOfText(end)) });
}

function addOptions(keys: ScanBuilder, options: Placed): void {
  const fields = fieldsOf(keys, options, [...KEY_OPTIONS, ...OTHER_OPTIONS]);
  const listed = (name: string, things?: string): Placed[] =>
    fields.has(name) ? (keys.items(fields.get(name)!, things) ?? []) : [];
  const ways = [['start', 'end'], ['ranges'], ['prefix'], ['prefixes']].flatMap(
    (names) => names.find((name) => isPresent(fields.get(name))) ?? [],
  );
  if (ways.length > 1)
    return keys.refuse(
      `The client refuses ${quote(ways[0]!)} beside ${quote(ways[1]!)}`,
      options,
      'Give one of start and end, ranges, prefix or prefixes.',
    );
  if (fields.has('start') || fields.has('end')) addRange(keys, options, fields);
  for (const range of listed('ranges', 'a list of ranges'))
    addRange(keys, range, fieldsOf(keys, range, ['start', 'end']), rangeElement(range));
  const { text } = keys.machine;
  if (fields.has('prefix')) addTextPrefix(keys, fields.get('prefix')!, { restate: restating(text, options) });
  for (const prefix of listed('prefixes'))
    addTextPrefix(keys, prefix, { element: keyElement(prefix, nodeKey, 'prefix') });
  for (const key of listed('keys'))
    keys.addKey(key, boundOf(keys, key), 'Bigtable', { element: keyElement(key, nodeKey) });
  keys.extend = (shape, spell) => extending(text, options, keys.ranges, shape, spell);
  const entries = options.value.kind === 'record' ? entriesOf(options.value) : [];
  const [name, field] = entries.find(([each]) => KEY_OPTIONS.includes(each)) ?? [];
  keys.orEverything(field, `${quote(name ?? '')} is empty, which the client takes for the whole table.`);
  keys.limit(fields.has('limit') ? withLabel(text, fields.get('limit')!) : undefined);
  addFilterOption(keys, fields.get('filter'));
}

const TABLE_TYPE = /\bTable\b/;
/** A path of the project's own, where any other import names a package. */
const OWN_MODULE = /^(?:$|[.~#/]|@\/|src\/)/;

/** Files, buckets and spreadsheets have methods of these names too. Undefined when only the method's name speaks for a table. */
function isOfTable(call: Call): boolean | undefined {
  const { self, name } = call;
  const options = call.args[0]?.value;
  if ((options?.kind === 'text' && !options.given) || options?.kind === 'number') return false;
  if (isSureOfStore(self, BIGTABLE, TABLE_TYPE)) return true;
  const fields = options?.kind === 'record' ? entriesOf(options) : [];
  // A file's stream has a start and an end too, as numbers.
  if (fields.some(([each, { value }]) => KEY_OPTIONS.includes(each) && (name === 'getRows' || value.kind !== 'number')))
    return !isOfOtherType(self, TABLE_TYPE) && !/^(?:node:)?fs\b|storage/.test(originOf(self));
  const isUndeclaredFs = self?.value.kind === 'unknown' && self.value.path === 'fs';
  if (!OWN_MODULE.test(originOf(self)) || isUndeclaredFs || !mayBeOfStore(call, BIGTABLE, TABLE_TYPE)) return false;
  return name !== 'getRows' && fields.some(([each]) => each === 'start' || each === 'end') ? false : undefined;
}

const readsRows: Builtin = (call) => {
  const isTable = isOfTable(call);
  if (isTable === false) return undefined;
  const [options] = call.args;
  const keys = new ScanBuilder(call.machine, nodeKey);
  if (isAbsent(options) || options!.value.kind === 'function') keys.orEverything();
  else addOptions(keys, options!);
  if (!options) keys.extend = (shape, spell) => [inserting(call.to - 1, `{${optionFor(shape, spell, [])}}`)];
  recordScan(keys, { call, isUnsure: !isTable });
  return afterReading(call);
};

const ROW: ClientType = {
  noun: 'row',
  isFixed: true,
  calls: named('get getMetadata exists', (self: ClientObject, call: Call) => {
    const keys = new ScanBuilder(call.machine, nodeKey);
    keys.addKey(partOf(self, 'key'), boundOf(keys, partOf(self, 'key')));
    recordScan(keys, { call, target: partOf(self, 'table') });
    return afterReading(call);
  }),
};

const CLIENT: Client = {
  outside: {
    table: opensTable,
    view: (call) => (call.args.length === 2 && BIGTABLE.test(originOf(call.self)) ? opensView(0)(call) : undefined),
    ...named('getRows createReadStream', readsRows),
    row: (call) =>
      call.args.length === 1 && mayBeOfStore(call, BIGTABLE, TABLE_TYPE)
        ? newClientObject(call.machine, ROW, call, { key: call.args[0], table: call.self })
        : undefined,
  },
};

/** TypeScript's grammar reads JavaScript too, but for JSX, whose angle brackets it takes for casts. */
const jsxGrammar = onDemand('JSX', async () =>
  loadGrammar((await import('tree-sitter-typescript/tree-sitter-tsx.wasm?deflated')).default),
);

function grammarFor(text: string, usual: Grammar): Grammar {
  return /<\/\w*>|\/>/.test(text) && usual((parse) => parse(text).hasError) ? jsxGrammar() : usual;
}

export const load = loaderOf(grammar, lowerJavaScript, libraryOf(JAVASCRIPT, [CLIENT]), grammarFor);
