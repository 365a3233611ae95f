import { asDecoded, zeros } from '../library/bytes.ts';
import { printf } from '../library/formats.ts';
import {
  addAll,
  addOne,
  clear,
  copyAsSet,
  copyOfList,
  copyOfSelf,
  fieldKeys,
  fieldOrElse,
  fieldValues,
  filter,
  flatMap,
  forEach,
  includes,
  lazily,
  listOf,
  map,
  reverseInPlace,
  sortInPlace,
  withFields,
} from '../library/lists.ts';
import {
  asInt,
  asItems,
  asLength,
  asNumeric,
  asText,
  asTextOrUnknown,
  asWhole,
  changing,
  firstArgument,
  giving,
  LOGGERS,
  methodsOf,
  named,
  ofFirst,
  pure,
  readingSetting,
  unfit,
} from '../library/pure.ts';
import {
  absolute,
  appending,
  concat,
  dedent,
  digits,
  extreme,
  joinItems,
  length,
  locating,
  lowerCase,
  padding,
  parsing,
  printing,
  repeat,
  replaceAll,
  split,
  substring,
  testing,
  trim,
  upperCase,
} from '../library/strings.ts';
import { bitsOf, integerArithmetic, numberOf, reversedBytes } from '../numbers.ts';
import { counted } from '../run/counting.ts';
import { newBuffer, newList, newStruct, setCell } from '../run/heap.ts';
import type { Box, Builtin, Call, Placed, Standard, Table, Value } from '../run/model.ts';
import { resultOf } from '../run/needs.ts';
import { equality } from '../run/operators.ts';
import { fieldName, itemAt, newArray } from '../run/sequences.ts';
import { printed } from '../run/texts.ts';
import { isByteArray, itemTypeOf, numberTypeOf } from '../run/types.ts';
import { placed, textAt, unknownAmong, unknownOf } from '../run/values.ts';
import { hasSurrogates, NOTHING, plainText, truthOf, UNDEFINED, type NumberType } from '../scalars.ts';
import { JAVA_BYTE_CONSTANTS, JAVA_BYTE_FUNCTIONS, JAVA_BYTE_METHODS } from './byte-calls.ts';

const BOXES: Table<NumberType> = { Byte: 'int8', Short: 'int16', Integer: 'int32', Long: 'int64' };

const TIME_UNITS: Table<bigint> = {
  MILLISECONDS: 1n,
  SECONDS: 1000n,
  MINUTES: 60_000n,
  HOURS: 3_600_000n,
  DAYS: 86_400_000n,
};

function valuesOf(args: readonly Placed[]): Value[] {
  return args.map(({ value }) => value);
}

/** An array that stands alone for a list of arguments is spread, unless its items are primitive. */
function spread(call: Call, args: readonly Placed[]): readonly Placed[] {
  const value = args.length === 1 ? args[0]!.value : undefined;
  const isArray =
    value?.kind === 'box'
      ? value.holds === 'items' && !value.grows
      : value?.kind === 'unknown' && /^[A-Z].*\[\]$|\[\]\[\]$/.test(value.type ?? '');
  return isArray ? asItems(call, args[0]) : args;
}

const listOfArguments = pure((call) => listOf(call, spread(call, call.args)));

/** A list that takes no more items. That of `Arrays.asList` is a view of its array. */
const sealedList: Builtin = (call) => {
  const list = listOfArguments(call);
  const array = call.name === 'asList' && call.args.length === 1 ? call.args[0]!.value : undefined;
  if (list?.kind !== 'box') return list;
  const sealed: Box = { ...list, isSealed: true };
  if (array?.kind === 'box' && array.holds === 'items' && !array.grows)
    (sealed.family = array.family ??= [array]).push(sealed);
  return sealed;
};

function counting(extra: bigint): Builtin {
  return pure((call) =>
    listOf(call, counted(call.machine, asWhole(call, call.args[0]), asWhole(call, call.args[1]) + extra, 1n, call)),
  );
}

/** `new byte[n]` and its like. */
const allocate = pure((call) => {
  const type = asText(call.args[0]).text;
  const { machine } = call;
  const unknown = unknownAmong([call.args[1]?.value]);
  if (isByteArray(type)) return newBuffer(machine, unknown ?? zeros(asLength(call, call.args[1])));
  if (unknown) return newList(machine, unknown, false, type);
  const numberType = numberTypeOf(machine, itemTypeOf(type));
  const empty = placed(numberType ? numberOf(0, numberType) : type === 'boolean[]' ? truthOf(false) : NOTHING, call);
  if (call.args.length > 2) return undefined;
  return newArray(
    machine,
    Array.from({ length: asLength(call, call.args[1]) }, () => empty),
    type,
  );
});

function withEntries({ machine, args }: Call, struct: Value): Value | undefined {
  const keys = valuesOf(args.filter((_, at) => at % 2 === 0));
  const names = keys.map((key) => fieldName(machine, key));
  machine.provenance?.name(struct, ...keys);
  if (struct.kind !== 'record' || args.length % 2 === 1 || !names.every((name) => name !== undefined)) return undefined;
  return withFields(
    machine,
    struct,
    names.map((name, at) => [name, args[2 * at + 1]!]),
  );
}

export function constructors<const Entry = Builtin>(classes: readonly string[], entry: Entry): Table<Entry> {
  return Object.fromEntries(classes.map((name) => [`new .${name}`, entry]));
}

/** A number is only its capacity. */
const newStringBuilder = pure(({ machine, args: [first] }) => {
  const text = !first || first.value.kind === 'number' ? plainText('') : asTextOrUnknown(first);
  return newBuffer(machine, text, 'text', true);
});

const FUNCTIONS: Table = {
  ...JAVA_BYTE_FUNCTIONS,
  'new[]': allocate,
  ...named(
    'String.format format',
    pure((call) => {
      const args = /^(?:java\.util\.)?Locale\.(?:ROOT|US|ENGLISH)$/.test(textAt(call.machine, call.args[0] ?? call))
        ? call.args.slice(1)
        : call.args;
      return printf(call.machine, asTextOrUnknown(args[0]), valuesOf(spread(call, args.slice(1))), call.whole);
    }),
  ),
  'String.join': pure((call) => {
    const [separator, ...rest] = call.args;
    const isList = rest.length === 1 && (rest[0]!.value.kind !== 'text' || rest[0]!.value.given !== undefined);
    return joinItems(call, isList ? asItems(call, rest[0]) : rest, asTextOrUnknown(separator));
  }),
  ...named('String.valueOf Objects.toString Character.toString', printing),
  ...named('Integer.toString Long.toString', digits),
  ...Object.fromEntries(
    ['Integer', 'Long'].map((box) => [
      `${box}.toHexString`,
      pure((call) => plainText(BigInt.asUintN(bitsOf(BOXES[box]!)!, asWhole(call, call.args[0])).toString(16))),
    ]),
  ),
  ...Object.fromEntries(
    Object.entries(BOXES).flatMap(([box, type]) =>
      [`${box}.valueOf`, `${box}.parse${box === 'Integer' ? 'Int' : box}`].map((name) => [name, parsing(type)]),
    ),
  ),
  ...named('StringUtils.leftPad Strings.padStart', ofFirst(padding('padStart'))),
  ...named('StringUtils.rightPad Strings.padEnd', ofFirst(padding('padEnd'))),
  ...named(
    'StringUtils.isEmpty Strings.isNullOrEmpty',
    pure(({ args }) => truthOf(args[0]?.value.kind === 'nothing' || asText(args[0]).text === '')),
  ),
  'StringUtils.isNotEmpty': pure(({ args }) =>
    truthOf(args[0]?.value.kind !== 'nothing' && asText(args[0]).text !== ''),
  ),
  'StringUtils.isBlank': pure(({ args }) =>
    truthOf(args[0]?.value.kind === 'nothing' || asText(args[0]).text.trim() === ''),
  ),
  'StringUtils.isNotBlank': pure(({ args }) =>
    truthOf(args[0]?.value.kind !== 'nothing' && asText(args[0]).text.trim() !== ''),
  ),
  'Math.abs': absolute,
  'Collections.reverse': ofFirst(reverseInPlace),
  'Collections.sort': ofFirst(sortInPlace),
  ...Object.fromEntries(
    Object.entries(TIME_UNITS).flatMap(([unit, millis]) => [
      [`${unit}.toMillis`, pure((call) => numberOf(asWhole(call, call.args[0]) * millis, 'int64'))],
      [`${unit}.toSeconds`, pure((call) => numberOf((asWhole(call, call.args[0]) * millis) / 1000n, 'int64'))],
    ]),
  ),
  'Math.floorMod': pure((call) => {
    const rest = integerArithmetic('%', asWhole(call, call.args[0]), asWhole(call, call.args[1]), true);
    return rest === undefined
      ? undefined
      : numberOf(rest, asNumeric(call, call.args[1]).type === 'int64' ? 'int64' : 'int32');
  }),
  'Math.min': extreme(-1),
  'Math.max': extreme(1),
  ...named('System.currentTimeMillis System.nanoTime', giving('long')),
  ...named('System.getenv System.getProperty', readingSetting()),
  ...named('.requireNonNull .checkNotNull Collections.unmodifiableList', firstArgument),
  'new .String': pure(({ args }) => {
    if (args.length === 0) return plainText('');
    return args.length > 2 ? undefined : asDecoded(args[0], args[1]);
  }),
  ...constructors(['StringBuilder', 'StringBuffer'], newStringBuilder),
  ...constructors(['ArrayList', 'LinkedList'], copyOfList),
  ...constructors(['HashSet', 'LinkedHashSet'], copyAsSet),
  ...named(
    'Set.of ImmutableSet.of',
    pure((call) => listOf(call, spread(call, call.args), undefined, 'set')),
  ),
  ...constructors(['HashMap', 'LinkedHashMap', 'TreeMap'], ({ machine, args }: Call) =>
    args.length === 0 ? newStruct(machine) : undefined,
  ),
  ...named(
    'Arrays.asList asList List.of Stream.of ImmutableList.of Collections.singletonList Collections.singleton Collections.emptyList',
    sealedList,
  ),
  'Lists.newArrayList': (call) =>
    call.args.length === 1 && call.args[0]!.value.kind === 'box' && call.args[0]!.value.holds === 'items'
      ? copyOfList(call)
      : listOfArguments(call),
  ...named('Arrays.stream List.copyOf ImmutableList.copyOf', (call: Call) =>
    call.args.length === 1 ? copyOfList(call) : undefined,
  ),
  'IntStream.range': counting(0n),
  'IntStream.rangeClosed': counting(1n),
  ...named('Map.of ImmutableMap.of', (call: Call) => withEntries(call, newStruct(call.machine))),
};

const isEmpty = pure((call) => truthOf(asInt(call, placed(length(call) ?? NOTHING, call)) === 0));

const TEXT_METHODS: Table = {
  ...JAVA_BYTE_METHODS,
  toString: pure(({ self, args }) => {
    const text = asTextOrUnknown(self);
    if (text.kind === 'unknown') return { ...unknownOf(text.causes), draft: text.draft };
    return text.isBytes || args.length > 0 ? undefined : text;
  }),
  formatted: pure((call) =>
    printf(call.machine, asTextOrUnknown(call.self), valuesOf(spread(call, call.args)), call.whole),
  ),
  append: appending(({ machine, args }) => (args.length === 1 ? printed(machine, args[0]!.value) : undefined)),
  reverse: changing((box, { machine, self, whole }) => {
    if (hasSurrogates(asText(self).text)) return undefined;
    setCell(machine, box.cell, placed(plainText(reversedBytes(asText(self).text)), whole));
    return box;
  }),
  ...named('trim strip', trim),
  ...named('length size', length),
  hashCode: pure(({ self }) => {
    const { text, isBytes } = asText(self);
    if (isBytes || self!.value.kind === 'box') return undefined;
    return numberOf(
      text.split('').reduce((hash, unit) => (Math.imul(hash, 31) + unit.charCodeAt(0)) | 0, 0),
      'int32',
    );
  }),
  indexOf: locating('indexOf'),
  lastIndexOf: locating('lastIndexOf'),
  stripIndent: dedent,
  replace: (call) => (call.self?.value.kind === 'box' ? undefined : replaceAll(call)),
  toUpperCase: upperCase,
  toLowerCase: lowerCase,
  startsWith: testing('startsWith'),
  endsWith: testing('endsWith'),
  contains: testing('includes'),
  equals: ({ machine, self, args }) => self && args[0] && equality(machine, self.value, args[0].value),
  charAt: pure((call) => numberOf(asText(call.self).text[asInt(call, call.args[0])]?.charCodeAt(0) ?? unfit(), 'char')),
  concat,
  substring,
  repeat,
  split,
  isEmpty,
};

const ITEM_METHODS: Table = {
  add: addOne,
  addAll,
  clear,
  get: pure((call) => itemAt(call.machine, call.self!.value, asInt(call, call.args[0]))),
  size: length,
  isEmpty,
  contains: includes,
  ...named('stream parallelStream boxed toList toArray', copyOfSelf),
  collect(call) {
    const [, kind] =
      /^(?:\w+\.)?to(?:Immutable|Unmodifiable)?(List|Set)\(\)$/.exec(textAt(call.machine, call.args[0] ?? call)) ?? [];
    return kind === undefined ? undefined : (kind === 'Set' ? copyAsSet : copyOfList)({ ...call, args: [call.self!] });
  },
  ...named('map mapToObj', lazily(map)),
  flatMap: lazily(flatMap),
  filter: lazily(filter),
  forEach,
};

const INERT: Standard['inert'] = {
  ...methodsOf('out err PrintStream', 'print println printf', 'prints'),
  ...methodsOf(LOGGERS, 'trace debug info warn warning error fatal fine severe', 'prints'),
  ...named(
    'String.format String.valueOf Objects.toString Objects.equals Objects.hash Objects.isNull Objects.nonNull',
    'looks',
  ),
  ...methodsOf('Arrays', 'toString deepToString equals hashCode compare compareUnsigned copyOf copyOfRange', 'looks'),
  ...methodsOf(
    'Bytes',
    `toString toStringBinary toHex toLong toInt toShort toDouble toBytes equals compareTo startsWith contains indexOf
    hashCode add concat copy head tail split padHead padTail unsignedCopyAndIncrement`,
    'looks',
  ),
  ...named(
    `.checkArgument .checkState .assertEquals .assertArrayEquals .assertNotEquals .assertTrue .assertFalse .assertNull .assertNotNull
    .assertThat Hex.encodeHexString ByteString.copyFrom MD5Hash.getMD5AsHex MessageDigest.update CRC32.update Encoder.encodeToString
    CollectionUtils.isEmpty CollectionUtils.isNotEmpty ArrayUtils.isEmpty ArrayUtils.isNotEmpty`,
    'looks',
  ),
  ...methodsOf('DigestUtils', '*', 'looks'),
  ...constructors(
    [
      'String',
      'Text',
      'BigInteger',
      'IOException',
      'RuntimeException',
      'IllegalArgumentException',
      'IllegalStateException',
    ],
    'looks',
  ),
  ...named('Optional.of Optional.ofNullable Collections.min Collections.max', 'shares'),
};

export const JAVA: Standard = {
  language: 'java',
  inert: INERT,
  readOnly:
    /^(?:size|length|isEmpty|contains|containsKey|containsValue|containsAll|indexOf|lastIndexOf|equals|hashCode|toString|getClass|compareTo|charAt|substring|count)$/,
  packages:
    /^(?:javax?\.|com\.google\.|org\.apache\.(?:hadoop|hbase|commons|beam|flink)\.|org\.(?:junit|assertj|hamcrest)\.)|\.shaded\.|\.BigtableSource\b/,
  endings: /^System\.exit\(/,
  functions: FUNCTIONS,
  constants: {
    ...JAVA_BYTE_CONSTANTS,
    ...Object.fromEntries(
      Object.entries(BOXES).flatMap(([box, type]) => {
        const most = 2n ** BigInt(bitsOf(type)! - 1) - 1n;
        return [
          [`${box}.MAX_VALUE`, numberOf(most, type)],
          [`${box}.MIN_VALUE`, numberOf(-most - 1n, type)],
        ];
      }),
    ),
    'Character.MAX_VALUE': numberOf(0xffff, 'char'),
    'Character.MIN_VALUE': numberOf(0, 'char'),
  },
  methods: {
    text: TEXT_METHODS,
    items: ITEM_METHODS,
    number: {
      toString: ({ machine, self }: Call) => printed(machine, self!.value),
      longValue: pure((call) => numberOf(asNumeric(call, call.self).value, 'int64')),
      intValue: pure((call) => numberOf(asNumeric(call, call.self).value, 'int32')),
    },
    record: {
      put: (call) => withEntries(call, call.self!.value) && (call.use?.isDiscarded ? UNDEFINED : resultOf(call)),
      ...named('get getOrDefault', fieldOrElse),
      containsKey: includes,
      keySet: fieldKeys,
      values: fieldValues,
    },
  },
  followed:
    /^(?:getBytes|toString|formatted|trim|strip|stripIndent|replace|to(?:Upp|Low)erCase|concat|substring|split|isEmpty|length|size|equals|startsWith|endsWith|charAt|hashCode|clone|stream|toList|toArray|collect|map|mapToObj|filter|forEach|(?:long|int)Value)$/,
};
