import { toHex } from '../../core/keys/encodings.ts';
import type { Key } from '../../core/keys/key.ts';
import {
  asBase64,
  asByteItems,
  asDecoded,
  asEncoded,
  asHex,
  buffering,
  checkedBytes,
  numberBytes,
  zeros,
} from '../library/bytes.ts';
import { braceFormat, withSpecification } from '../library/formats.ts';
import {
  addAll,
  addOne,
  clear,
  copyAsSet,
  copyOfList,
  copyOfSelf,
  fieldKeys,
  fieldOrElse,
  fieldPairs,
  fieldValues,
  lazily,
  listOf,
  map,
  sortedItems,
  sortInPlace,
  update,
} from '../library/lists.ts';
import {
  argumentOf,
  asBytes,
  asInt,
  asItems,
  asLength,
  asNumeric,
  asText,
  asTextOrUnknown,
  asWhole,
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
  checksum,
  dedent,
  extreme,
  joinItems,
  length,
  locating,
  lowerCase,
  padding,
  parsing,
  printing,
  removing,
  replaceAll,
  split,
  stripping,
  testing,
  trim,
  upperCase,
} from '../library/strings.ts';
import { integerArithmetic, numberOf } from '../numbers.ts';
import { counted } from '../run/counting.ts';
import { superOf } from '../run/expressions.ts';
import { newStruct } from '../run/heap.ts';
import { invalidateScope } from '../run/invalidation.ts';
import type { Builtin, Call, Placed, Standard, Table, Tuple, Value } from '../run/model.ts';
import { resultOf } from '../run/needs.ts';
import { truthIn } from '../run/operators.ts';
import { joined } from '../run/texts.ts';
import { contentOf, itemsOf, placed, tupleAt, tupleOfItems } from '../run/values.ts';
import { NOTHING, plainBytes, plainText, type Text } from '../scalars.ts';

/** The bytes that each of `struct`'s codes for a number takes. In upper case, an integer is unsigned. */
const PACKED: Table<number> = { b: 1, h: 2, i: 4, l: 4, q: 8, f: 4, d: 8 };

/** `struct.pack`, in a stated byte order. Without one, sizes and padding depend on the machine. */
function pack(call: Call): Value | undefined {
  const [, order, fields = ''] =
    /^([<>!]?)((?:\d{0,4}[bBhHiIlLqQfdsx])*)$/.exec(asText(call.args[0]).text.replaceAll(' ', '')) ?? unfit();
  if (order === '' && /[^\dbBsx]/.test(fields)) return undefined;
  const values = call.args.slice(1);
  const parts = [...fields.matchAll(/(\d{0,4})(\D)/g)].flatMap(([, digits, code = '']) => {
    const times = Number(digits || 1);
    if (code === 'x') return [zeros(times)];
    if (code === 's') return [plainBytes(asBytes(values.shift()).text.padEnd(times, '\0').slice(0, times))];
    return Array.from({ length: times }, () => packNumber(call, values.shift(), code, order === '<'));
  });
  return values.length > 0 ? undefined : joined([zeros(0), ...parts], call.whole);
}

function packNumber(call: Call, argument: Placed | undefined, code: string, isLittle: boolean): Text {
  const length = PACKED[code.toLowerCase()]!;
  if (code === 'f' || code === 'd')
    return numberBytes(numberOf(asNumeric(call, argument).value, 'float64'), length, isLittle);
  return checkedBytes(asWhole(call, argument), length, code === code.toLowerCase(), isLittle);
}

function bytesOfCall(call: Call): Text {
  const [source] = call.args;
  const encoding = argumentOf(call, 1, 'encoding');
  if (!source) return zeros(0);
  if (source.value.kind === 'number') return zeros(asLength(call, source));
  const content = contentOf(source.value);
  if (content.kind === 'tuple') return asByteItems(call, itemsOf(content));
  return encoding || (content.kind === 'text' && (content.isBytes || content.given))
    ? asEncoded(source, encoding)
    : unfit();
}

const toBytes = pure((call) => {
  const order = argumentOf(call, 1, 'byteorder');
  const isSigned = truthIn(call.machine, call.named.get('signed')?.value ?? NOTHING);
  if (typeof isSigned !== 'boolean') unfit();
  return checkedBytes(
    asWhole(call, call.self),
    asInt(call, argumentOf(call, 0, 'length'), 1),
    isSigned,
    order !== undefined && asText(order).text === 'little',
  );
});

function iterator(listOfCall: Builtin): Builtin {
  return pure((call) => {
    const list = listOfCall(call);
    return list?.kind === 'box' ? { ...list, isIterator: true } : list;
  });
}

/** A view shows later changes to its dictionary, so one that is kept is not followed. */
function viewing(listing: Builtin): Builtin {
  return (call) => (call.use?.variable === undefined ? listing(call) : resultOf(call));
}

const FUNCTIONS: Table = {
  str: (call) => (call.args.length === 2 ? pure(({ args }) => asDecoded(args[0], args[1]))(call) : printing(call)),
  int: parsing('big'),
  len: ofFirst(length),
  min: extreme(-1),
  max: extreme(1),
  chr: pure((call) => {
    const code = asInt(call, call.args[0]);
    return code >= 0 && code <= 0x10ffff ? plainText(String.fromCodePoint(code)) : undefined;
  }),
  ord: pure(({ args }) => numberOf(asText(args[0]).text.codePointAt(0) ?? unfit(), 'big')),
  format: ({ machine, args }) => args[0] && withSpecification(machine, args[0].value, args[1]?.value ?? plainText('')),
  bytes: pure(bytesOfCall),
  bytearray: buffering(bytesOfCall, true),
  range: pure((call) => {
    const [first = 0n, second, by = 1n] = call.args.map((each) => asWhole(call, each));
    return listOf(call, counted(call.machine, second === undefined ? 0n : first, second ?? first, by, call));
  }),
  list: copyOfList,
  set: copyAsSet,
  tuple(call) {
    const copy = copyOfList(call);
    return copy && contentOf(copy);
  },
  ...named('exec eval globals', invalidateScope),
  'import *': invalidateScope,
  super: (call) => superOf(call.machine, call),
  ...named('os.getenv environ.get', readingSetting()),
  'logging.getLogger': giving('Logger'),
  sorted: pure((call) => (call.named.size > 0 ? undefined : listOf(call, sortedItems(call, call.args[0])))),
  abs: absolute,
  divmod: pure((call) => {
    const parts = ['//', '%'].map((operator) =>
      integerArithmetic(operator, asWhole(call, call.args[0]), asWhole(call, call.args[1]), true),
    );
    return tupleAt(
      call,
      parts.map((part) => numberOf(part ?? unfit(), 'big')),
    );
  }),
  'zlib.crc32': checksum('big'),
  reversed: iterator((call) => listOf(call, asItems(call, call.args[0]).reverse())),
  enumerate: iterator((call) => {
    const first = asInt(call, argumentOf(call, 1, 'start'), 0);
    return listOf(
      call,
      asItems(call, call.args[0]).map((item, at) =>
        placed(tupleOfItems([placed(numberOf(first + at, 'big'), call), item]), item),
      ),
    );
  }),
  zip: iterator((call) => {
    const lists = call.args.map((each) => asItems(call, each));
    const shortest = lists.toSorted((a, b) => a.length - b.length)[0] ?? [];
    return listOf(
      call,
      shortest.map((item, at) => placed(tupleOfItems(lists.map((list) => list[at]!)), item)),
    );
  }),
  map: iterator((call) =>
    call.args.length === 2 && !call.use?.isDiscarded && call.use?.variable === undefined
      ? lazily(map)({ ...call, self: call.args[1], args: call.args.slice(0, 1) })
      : undefined,
  ),
  dict: (call) => update({ ...call, self: placed(newStruct(call.machine), call) }),
  'struct.pack': pure(pack),
  'int.to_bytes': ofFirst(toBytes),
  'str.encode': pure(({ args }) => asEncoded(args[0], args[1])),
  ...named(
    'bytes.fromhex binascii.unhexlify',
    pure(({ args }) => asHex(args[0])),
  ),
  'base64.b64decode': pure(({ args }) => asBase64(args[0])),
  ...named('textwrap.dedent dedent', ofFirst(dedent)),
  'time.time': giving('float'),
  'time.time_ns': giving('int'),
};

const reverse = pure((call) => {
  if (contentOf(call.self!.value).kind === 'tuple') return listOf(call, asItems(call, call.self).reverse());
  const { text, isBytes } = asText(call.self);
  return plainText(Array.from(text).reverse().join(''), isBytes);
});

export const PYTHON: Standard = {
  language: 'python',
  inert: {
    ...named('print pprint.pprint stdout.write stderr.write', 'prints'),
    ...methodsOf(`${LOGGERS} logging`, 'debug info warning warn error exception critical log', 'prints'),
    ...named(
      `str repr len bool int bytes isinstance type id hash sum any all json.dumps copy.deepcopy zlib.crc32 hashlib.md5 hashlib.sha1
      hashlib.sha256 struct.pack struct.unpack int.from_bytes binascii.hexlify base64.b64encode ValueError RuntimeError Exception`,
      'looks',
    ),

    ...named('sorted min max list tuple set frozenset enumerate zip reversed getattr copy.copy', 'shares'),
  },
  readOnly:
    /^(?:count|index|find|startswith|endswith|hex|decode|isdigit|issubset|issuperset|isdisjoint|assert(?:Equal|True|False|In|IsNone|IsNotNone))$/,
  packages:
    /^(?:google|happybase|pyflink|apache_beam|struct|base64|binascii|textwrap|time|sys|os|logging|json|copy|functools|pprint|hashlib|zlib)\b/,
  endings: /^(?:sys\.|os\._)?exit\(/,
  functions: FUNCTIONS,
  constants: { 'sys.maxsize': numberOf(2n ** 63n - 1n, 'big'), __name__: plainText('__main__') },
  methods: {
    text: {
      encode: pure((call) => asEncoded(call.self, argumentOf(call, 0, 'encoding'))),
      decode: pure((call) => asDecoded(call.self, argumentOf(call, 0, 'encoding'))),
      format: pure((call) => braceFormat(call, asTextOrUnknown(call.self))),
      join: pure((call) => joinItems(call, asItems(call, call.args[0]), asText(call.self))),
      hex: pure((call) => (argumentOf(call, 0, 'sep') ? undefined : plainText(toHex(asBytes(call.self).text as Key)))),
      append: appending((call) => asByteItems(call, call.args)),
      extend: appending(({ args }) => asTextOrUnknown(args[0])),
      zfill: padding('padStart', '0'),
      rjust: padding('padStart'),
      ljust: padding('padEnd'),
      upper: upperCase,
      lower: lowerCase,
      strip: (call) => (call.args.length > 0 ? stripping('start', 'end') : trim)(call),
      removeprefix: removing('prefix'),
      removesuffix: removing('suffix'),
      lstrip: stripping('start'),
      rstrip: stripping('end'),
      find: locating('indexOf'),
      rfind: locating('lastIndexOf'),
      replace: replaceAll,
      startswith: testing('startsWith'),
      endswith: testing('endsWith'),
      '[::-1]': reverse,
      split,
    },
    items: {
      ...named('append add', addOne),
      ...named('extend update', addAll),
      sort: sortInPlace,
      clear,
      copy: (call) =>
        (contentOf(call.self!.value) as Tuple).order === 'set'
          ? copyAsSet({ ...call, args: [call.self!] })
          : copyOfSelf(call),
      '[::-1]': reverse,
    },
    number: { to_bytes: toBytes },
    record: {
      get: fieldOrElse,
      keys: viewing(fieldKeys),
      values: viewing(fieldValues),
      items: viewing(fieldPairs),
      update,
      copy: (call) => update({ ...call, self: placed(newStruct(call.machine), call), args: [call.self!] }),
    },
  },
  followed:
    /^(?:encode|decode|format|zfill|[lr]just|upper|lower|strip|replace|split|startswith|endswith|to_bytes|\[::-1\])$/,
};
