import { toHex } from '../../core/keys/encodings.ts';
import type { Key } from '../../core/keys/key.ts';
import { asByteItems, asHex, buffering, numberBytes, zeros } from '../library/bytes.ts';
import { printf } from '../library/formats.ts';
import { sortInPlace, withMore } from '../library/lists.ts';
import {
  asBytes,
  asItems,
  asLength,
  asText,
  asTextOrUnknown,
  asWhole,
  changing,
  LOGGERS,
  methodsOf,
  named,
  ofFirst,
  pure,
  readingSetting,
  unfit,
} from '../library/pure.ts';
import {
  appending,
  checksum,
  digits,
  extreme,
  joinItems,
  length,
  locating,
  lowerCase,
  parsing,
  printing,
  removing,
  repeat,
  replaceAll,
  split,
  stripping,
  testing,
  trim,
  upperCase,
} from '../library/strings.ts';
import { numberOf } from '../numbers.ts';
import { copied, newBuffer, newList, newStruct } from '../run/heap.ts';
import type { Builtin, Call, Placed, Standard, Table, Unknown, Value } from '../run/model.ts';
import { bytesOfItems, newArray, overwrite, sliceOf, unshare, wholeNumber } from '../run/sequences.ts';
import { joined } from '../run/texts.ts';
import { cast, isByteArray, itemTypeOf, numberTypeOf } from '../run/types.ts';
import { contentOf, placed, textAt, tupleAt, unknownAmong, unknownOf } from '../run/values.ts';
import { asUtf8, NOTHING, plainBytes, sliceText, UNDEFINED, type Text } from '../scalars.ts';

const CONVERSIONS = 'string byte rune int int8 int16 int32 int64 uint uint8 uint16 uint32 uint64 float32 float64';

/**
 * The result may share its array with the old slice, by a capacity that is not followed. So whatever was appended to that one before
 * may be overwritten.
 */
const append = pure((call) => {
  const longer = appendedCopy(call);
  const old = call.args[0]?.value;
  if (old?.kind === 'unknown' && old.reaches)
    unshare(
      call.machine,
      old.reaches.filter((each) => each.kind === 'box'),
      call.whole,
    );
  if (longer?.kind !== 'box' || old?.kind !== 'box' || old.isFull) return longer;
  const family = (old.family ??= [old]);
  unshare(call.machine, old.window ? family.slice() : family.splice(family.lastIndexOf(old) + 1), call.whole);
  family.push(Object.assign(longer, { family }));
  return longer;
});

function appendedCopy(call: Call): Value | undefined {
  const { machine, args, whole } = call;
  const [slice, ...more] = args;
  const items = more.map((item) => placed(copied(machine, item.value), item));
  // One with no spare capacity is copied as an array is.
  const isFull = slice?.value.kind === 'box' && slice.value.isFull;
  const old = slice && contentOf(isFull ? copied(machine, { ...slice.value, isValue: true }) : slice.value);
  const type = slice?.value.kind === 'box' || slice?.value.kind === 'unknown' ? slice.value.type : undefined;
  if (old?.kind === 'text' || isByteArray(type) || (slice?.value.kind === 'box' && slice.value.holds === 'bytes'))
    return newBuffer(machine, joined([asTextOrUnknown(slice), bytesOfItems(machine, items) ?? unfit()], whole));
  return old?.kind === 'tuple' || old?.kind === 'unknown'
    ? newList(machine, withMore(old, items, call), false, type)
    : undefined;
}

const make = pure((call) => {
  const { machine } = call;
  const [first, size] = call.args;
  const type = first?.value.kind === 'text' ? first.value.text : textAt(machine, first ?? call);
  if (type.startsWith('map')) return newStruct(machine, { type });
  if (!/^\[\]|List$/.test(type)) return undefined;
  const unknown = unknownAmong([size?.value]);
  if (isByteArray(type))
    return { ...newBuffer(machine, unknown ?? zeros(asLength(call, size))), isFull: call.args.length === 2 };
  if (unknown) return newList(machine, unknown, false, type);
  const numberType = numberTypeOf(machine, itemTypeOf(type));
  const zero = (): Value => {
    if (numberType) return numberOf(0, numberType);
    return itemTypeOf(type) === 'string' ? zeros(0) : newStruct(machine, { type: type.replace(/^\[\]|List$/, '') });
  };
  return newArray(
    machine,
    Array.from({ length: asLength(call, size) }, () => placed(zero(), call)),
    type,
  );
});

function sprintf({ machine, whole }: Call, [format, ...rest]: readonly Placed[]): Value | undefined {
  return printf(
    machine,
    asTextOrUnknown(format),
    rest.map(({ value }) => value),
    whole,
  );
}

/** For a call that also gives an error, which is taken to be nil. */
function withoutError(builtin: Builtin): Builtin {
  return (call) => {
    const value = builtin(call);
    return value && tupleAt(call, [value, NOTHING]);
  };
}

function byteOrder(order: string, bits: number): [string, Builtin][] {
  const bytesIn = (call: Call): Text =>
    numberBytes(numberOf(asWhole(call, call.args[1]), 'big'), bits / 8, order === 'LittleEndian');
  return [
    [
      `${order}.PutUint${bits}`,
      changing(
        (box, call) => (overwrite(call.machine, box, 0, bytesIn(call), call) ? UNDEFINED : undefined),
        ({ args }) => args[0],
      ),
    ],
    [
      `${order}.AppendUint${bits}`,
      buffering((call) =>
        joined([call.args[0]?.value.kind === 'nothing' ? zeros(0) : asBytes(call.args[0]), bytesIn(call)], call),
      ),
    ],
  ];
}

const FUNCTIONS: Table = {
  ...named(CONVERSIONS, ({ machine, name, args }: Call) => args[0] && cast(machine, args[0].value, name)),
  append,
  make,
  len: ofFirst(length),
  min: extreme(-1),
  max: extreme(1),
  copy: changing(
    (box, call) => {
      const bytes = sliceText(asBytes(call.args[1]), 0, asBytes(call.args[0]).text.length);
      return overwrite(call.machine, box, 0, bytes, call) ? wholeNumber(call.machine, bytes.text.length) : undefined;
    },
    ({ args }) => args[0],
  ),
  ...named('os.Getenv os.LookupEnv', readingSetting()),
  ...named('errors.New fmt.Errorf', (call: Call) => ({
    ...unknownOf([{ name: 'err', span: call.whole }]),
    isPresent: true as const,
  })),
  'fmt.Sprintf': pure((call) => sprintf(call, call.args)),
  'fmt.Fprintf': ofFirst(appending((call) => sprintf(call, call.args) as Text | Unknown | undefined)),
  'fmt.Sprint': (call) => {
    const text = printing(call);
    return text?.kind === 'text' ? asUtf8(text) : text;
  },
  'strings.Join': pure((call) => joinItems(call, asItems(call, call.args[0]), asText(call.args[1]))),
  'strings.Repeat': ofFirst(repeat),
  'strings.ToUpper': ofFirst(upperCase),
  'strings.ToLower': ofFirst(lowerCase),
  'strings.TrimSpace': ofFirst(trim),
  'strings.TrimPrefix': ofFirst(removing('prefix')),
  'strings.TrimSuffix': ofFirst(removing('suffix')),
  'strings.Trim': ofFirst(stripping('start', 'end')),
  'strings.TrimLeft': ofFirst(stripping('start')),
  'strings.TrimRight': ofFirst(stripping('end')),
  'strings.Index': ofFirst(locating('indexOf')),
  'strings.LastIndex': ofFirst(locating('lastIndexOf')),
  'strings.ReplaceAll': ofFirst(replaceAll),
  'strings.Split': ofFirst(split),
  ...named('sort.Strings sort.Ints slices.Sort', ofFirst(sortInPlace)),
  'crc32.ChecksumIEEE': checksum('uint32'),
  'strings.HasPrefix': ofFirst(testing('startsWith')),
  'strings.HasSuffix': ofFirst(testing('endsWith')),
  ...named('strconv.Itoa strconv.FormatInt strconv.FormatUint', digits),
  'strconv.Atoi': withoutError(parsing('int64')),
  'hex.DecodeString': withoutError(buffering(({ args }) => asHex(args[0]))),
  'hex.EncodeToString': pure(({ args }) => plainBytes(toHex(asBytes(args[0]).text as Key))),
  ...Object.fromEntries(
    ['BigEndian', 'LittleEndian'].flatMap((order) => [16, 32, 64].flatMap((bits) => byteOrder(order, bits))),
  ),
};

export const GO: Standard = {
  language: 'go',
  inert: {
    ...methodsOf(
      `${LOGGERS} fmt slog`,
      'Print Printf Println Debug Info Warn Error Debugf Infof Warnf Errorf',
      'prints',
    ),
    ...methodsOf('T B', 'Log Logf Error Errorf Fatal Fatalf', 'prints'),
    ...named(
      `len cap string fmt.Sprint fmt.Sprintf fmt.Sprintln bytes.Equal bytes.Compare bytes.HasPrefix strings.Join slices.Contains
      reflect.DeepEqual cmp.Equal cmp.Diff json.Marshal hex.EncodeToString crc32.ChecksumIEEE md5.Sum sha256.Sum256`,
      'looks',
    ),
    ...methodsOf('BigEndian LittleEndian', 'Uint16 Uint32 Uint64', 'looks'),
  },
  readOnly: /^(?:Len|Cap)$/,
  packages: /^[^.]*$|\/bigtable$|\/go-cmp\//,
  endings: /^(?:os\.Exit|log\.(?:Fatal|Panic)(?:f|ln)?|panic)\(/,
  functions: FUNCTIONS,
  constants: Object.fromEntries(
    [8, 16, 32, 64].flatMap((bits) => [
      [`math.MaxInt${bits}`, numberOf(2n ** BigInt(bits - 1) - 1n, 'big')],
      [`math.MaxUint${bits}`, numberOf(2n ** BigInt(bits) - 1n, 'big')],
    ]),
  ),
  methods: {
    text: {
      ...named(
        'WriteString Write',
        appending(({ args }) => asTextOrUnknown(args[0])),
      ),
      WriteByte: appending((call) => asByteItems(call, call.args)),
      String: pure(({ self }) => asBytes(self)),
      Bytes: ({ machine, self }) => sliceOf(machine, self!.value, 0, Infinity, true),
    },
    items: {},
    number: {},
    record: {},
  },
  followed: /^String$/,
};
