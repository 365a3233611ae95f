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
  joinedBytes,
} from '../library/bytes.ts';
import {
  adding,
  fieldKeys,
  fieldPairs,
  fieldValues,
  filter,
  flat,
  flatMap,
  forEach,
  includes,
  listOf,
  map,
  reverseInPlace,
  sortInPlace,
  update,
} from '../library/lists.ts';
import {
  asBytes,
  asInt,
  asItems,
  asLength,
  asNumeric,
  asText,
  asWhole,
  changing,
  giving,
  LOGGERS,
  methodsOf,
  named,
  ofFirst,
  pure,
  unfit,
} from '../library/pure.ts';
import {
  absolute,
  concat,
  digits,
  extreme,
  joinItems,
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
import { numberOf, parseNumber } from '../numbers.ts';
import { filledField } from '../run/heap.ts';
import { invalidateScope } from '../run/invalidation.ts';
import type { Builtin, Call, Standard, Table, Value } from '../run/model.ts';
import { resultOf } from '../run/needs.ts';
import { unary } from '../run/operators.ts';
import { overwrite, sliceOf, wholeNumber } from '../run/sequences.ts';
import { contentOf, placed } from '../run/values.ts';
import { NOTHING, plainBytes, plainText, type Text, truthOf, UNDEFINED } from '../scalars.ts';

function bufferFrom(call: Call): Text {
  const [source, encoding] = call.args;
  if (source && contentOf(source.value).kind === 'tuple') return asByteItems(call, asItems(call, source));
  const name = encoding && asText(encoding).text;
  if (name === 'hex') return asHex(source);
  return name === 'base64' ? asBase64(source) : asEncoded(source, encoding);
}

/** `writeUInt32BE` and its like. */
function writers(): [string, Builtin][] {
  return ['Int', 'UInt', 'Uint'].flatMap((sign) =>
    [8, 16, 32, 64].flatMap((bits) =>
      (bits === 8 ? [''] : ['BE', 'LE']).map((order): [string, Builtin] => [
        `write${bits === 64 ? 'Big' : ''}${sign}${bits}${order}`,
        changing((box, call) => {
          const at = asInt(call, call.args[1], 0);
          const bytes = checkedBytes(asWhole(call, call.args[0]), bits / 8, sign === 'Int', order === 'LE');
          return overwrite(call.machine, box, at, bytes, call) ? wholeNumber(call.machine, at + bits / 8) : undefined;
        }),
      ]),
    ),
  );
}

/** A string's `slice` copies, and a Buffer's shares its bytes. */
const slice = pure((call) => {
  const { value } = call.self!;
  return sliceOf(
    call.machine,
    value,
    asInt(call, call.args[0], 0),
    asInt(call, call.args[1], Infinity),
    value.kind === 'box' && value.holds === 'bytes',
  );
});

/** Neither a pattern nor a replacement with “$” is followed. `replace` is followed where it has one place at most. */
const replace: Builtin = (call) => {
  const [text, mark, replacement] = [call.self, ...call.args].map((each) =>
    each?.value.kind === 'text' ? each.value.text : undefined,
  );
  const isPlain = mark !== undefined && !replacement?.includes('$');
  return isPlain && (call.name === 'replaceAll' || (text ?? '').split(mark).length <= 2) ? replaceAll(call) : undefined;
};

/** Followed only in base 10. */
const parseInteger = pure((call) => {
  const [source, radix] = call.args;
  if (asInt(call, radix, 10) !== 10) return undefined;
  const number =
    source?.value.kind === 'text' ? placed(parseNumber(source.value.text, 'big') ?? NOTHING, call) : source;
  return numberOf(asWhole(call, number), 'float64');
});

const FUNCTIONS: Table = {
  eval: invalidateScope,
  require(call) {
    const [name] = call.args;
    const module = resultOf(call);
    return module.kind === 'unknown' && name?.value.kind === 'text' ? { ...module, origin: name.value.text } : module;
  },
  String: printing,
  Number: parsing('float64'),
  BigInt: parsing('big'),
  ...named('parseInt Number.parseInt', parseInteger),
  'String.fromCharCode': pure((call) =>
    plainText(call.args.map((each) => String.fromCharCode(asInt(call, each))).join('')),
  ),
  'Math.floor': pure((call) => numberOf(Math.floor(Number(asNumeric(call, call.args[0]).value)), 'float64')),
  'Math.abs': absolute,
  'Math.min': extreme(-1),
  'Math.max': extreme(1),
  'Date.now': giving('number'),
  Boolean: ({ machine, args: [value] }) => value && unary(machine, '!', unary(machine, '!', value.value)!),
  'Buffer.from': buffering(bufferFrom),
  'Buffer.concat': buffering((call) =>
    call.args.length === 1 ? joinedBytes(call, asItems(call, call.args[0])) : undefined,
  ),
  'Buffer.alloc': buffering((call) =>
    plainBytes((call.args[1] ? asByteItems(call, [call.args[1]]).text : '\0').repeat(asLength(call, call.args[0]))),
  ),
  'Array.from': pure((call) => {
    const [source, callee] = call.args;
    const size = source?.value.kind === 'record' ? filledField(source.value, 'length')?.placed : undefined;
    const items = size
      ? Array.from({ length: asLength(call, size) }, () => placed(UNDEFINED, call))
      : asItems(call, source);
    return callee ? map({ ...call, self: placed(listOf(call, items), call), args: [callee] }) : listOf(call, items);
  }),
  'Array.isArray'({ args: [first] }) {
    const value = first?.value;
    // A value of no declared type may stand for a list.
    if (!value || value.kind === 'unknown' || (value.kind === 'text' && value.given)) return undefined;
    if (value.kind === 'record' && value.class) return undefined;
    return truthOf(value.kind === 'tuple' || (value.kind === 'box' && value.holds === 'items'));
  },
  'Object.keys': ofFirst(fieldKeys),
  'Object.values': ofFirst(fieldValues),
  'Object.entries': ofFirst(fieldPairs),
  'Object.assign': ofFirst(update),
  'Object.freeze'({ args: [object] }) {
    if (object?.value.kind === 'record') object.value.isFrozen = true;
    return object?.value.kind === 'box' ? { ...object.value, isSealed: true } : object?.value;
  },
};

const TEXT_METHODS: Table = {
  ...Object.fromEntries(writers()),
  toString: pure((call) => {
    const { self, args } = call;
    if (self?.value.kind !== 'box') return args.length > 0 ? ofSelfDigits(call) : asText(self);
    // A start and an end are not followed.
    if (args.length > 1) return undefined;
    return args[0] && asText(args[0]).text === 'hex'
      ? plainText(toHex(asBytes(self).text as Key))
      : asDecoded(self, args[0]);
  }),
  charCodeAt: pure((call) =>
    numberOf(asText(call.self).text[asInt(call, call.args[0], 0)]?.charCodeAt(0) ?? unfit(), 'float64'),
  ),
  padStart: padding('padStart'),
  padEnd: padding('padEnd'),
  toUpperCase: upperCase,
  toLowerCase: lowerCase,
  startsWith: testing('startsWith'),
  endsWith: testing('endsWith'),
  includes: testing('includes'),
  indexOf: locating('indexOf'),
  lastIndexOf: locating('lastIndexOf'),
  ...named('replace replaceAll', replace),
  ...named('slice subarray', slice),
  substring,
  concat,
  repeat,
  split,
  trim,
};

function ofSelfDigits(call: Call): Value | undefined {
  return digits({ ...call, args: [call.self!, ...call.args] });
}

export const JAVASCRIPT: Standard = {
  language: 'javascript',
  inert: {
    ...methodsOf(`${LOGGERS} console`, 'log debug info warn error trace dir table', 'prints'),
    ...named(
      `JSON.stringify Array.isArray Buffer.isBuffer Buffer.compare Buffer.from Buffer.concat Buffer.byteLength Object.keys
      structuredClone String Boolean Error util.inspect assert expect`,
      'looks',
    ),
    ...methodsOf('assert', '*', 'looks'),
    ...named('Set Map Array.from Object.values Object.entries Promise.all Promise.resolve', 'shares'),
  },
  readOnly:
    /^(?:indexOf|lastIndexOf|includes|join|toString|equals|compare|hasOwnProperty|read(?:Big)?U?[Ii]nt\d*(?:[BL]E)?)$/,
  packages: /^(?:node:)?(?:buffer|util|assert|process|console)\b|bigtable/,
  endings: /^process\.exit\(/,
  functions: FUNCTIONS,
  constants: { 'Number.MAX_SAFE_INTEGER': numberOf(Number.MAX_SAFE_INTEGER, 'float64') },
  methods: {
    text: TEXT_METHODS,
    items: {
      push: adding(({ args }) => args),
      join: pure((call) =>
        joinItems(call, asItems(call, call.self), call.args[0] ? asText(call.args[0]) : plainText(',')),
      ),
      concat: pure((call) =>
        listOf(
          call,
          [call.self!, ...call.args].flatMap((each) =>
            ['tuple', 'unknown'].includes(contentOf(each.value).kind) ? asItems(call, each) : [each],
          ),
        ),
      ),
      slice,
      includes,
      map,
      flat,
      flatMap,
      filter,
      forEach,
      reverse: reverseInPlace,
      sort: sortInPlace,
    },
    number: { toString: ofSelfDigits },
    record: {},
  },
  followed:
    /^(?:toString|pad(?:Start|End)|to(?:Upp|Low)erCase|trim|split|slice|substring|concat|join|map|flatMap|filter|forEach|startsWith|endsWith)$/,
};
