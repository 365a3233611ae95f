import type { Span } from '../../core/base/finding.ts';
import { LineIndex } from '../../core/base/lines.ts';
import { FETCHES_SETTING, WHY_WITHHELD, WITHHELD_MARK } from '../../core/base/withheld.ts';
import { qualifiedName, type Need } from '../../text/needs.ts';
import { isNeed } from '../causes.ts';
import { meter } from '../meter.ts';
import { NOTHING, type Text } from '../scalars.ts';
import { spanOf } from '../syntax/nodes.ts';
import type { Call, Cell, LanguageName, Machine, Table, Unknown, Use, Value } from './model.ts';
import { readGiven } from './types.ts';
import { codeAt, contentOf, entryOf, isMutable, textAt, unknownOf } from './values.ts';

// Where unknowns come from, and what they are called.

interface Asking extends Pick<Need, 'type' | 'why' | 'owner' | 'isResult'>, Pick<Unknown, 'path' | 'origin'> {
  /** Tells apart two different things that have one name. */
  readonly identity?: string;
  /** It answers to these too, and takes the first that is free when its own name is not. */
  readonly otherNames?: readonly string[];
  /** The expression with its literals. It answers to this, and is never shown by it. */
  readonly alias?: string;
}

/** The standard libraries' iterators, queues, readers, clocks and dice. Any other call gives the same for the same arguments. */
const GIVES_ANOTHER_EACH_TIME = new Set(
  `next nextInt nextLong nextDouble nextLine nextToken nextElement read readLine readline readInt readLong readUTF poll pop popleft take
  shift remove input getAndIncrement incrementAndGet getAndAdd addAndGet random randomUUID randomBytes randint randrange choice uuid1
  uuid4 urandom nanoTime Next Int Intn Int63 Read ReadString Text NewString`.split(/\s+/),
);

/** False for the variables that lowering adds, whose names have a space, and for a cell without a name. */
export function isWritten(name: string): boolean {
  return name !== '' && !name.includes(' ');
}

/** The user's value for a name, or else an unknown that needs it. */
export function needed(machine: Machine, wanted: string, span: Span, asking: Asking = {}): Value {
  const { type, path, origin, why, owner, isResult, alias, identity = '', otherNames = [] } = asking;
  const { needs } = machine.entryPoint;
  const { repeat } = machine.context;
  const isFree = (each: string): boolean => (needs.get(each)?.[0] ?? identity) === identity;
  const name = isFree(wanted) || repeat ? wanted : (otherNames.findLast(isFree) ?? wanted);
  const identities = needs.get(name) ?? [];
  let turn = identities.indexOf(identity);
  meter.steps += 1 + (identities.length >> 3);
  if (turn < 0) {
    if (repeat && identities.length > 0) return { ...unknownOf(repeat), type, origin };
    turn = identities.push(identity) - 1;
  }
  needs.set(name, identities);
  const need = { name: turn === 0 ? name : `${name} #${turn + 1}`, span: spanOf(span), type, why, owner, isResult };
  if (owner !== undefined) needs.set(qualifiedName(need), identities);
  const taken = machine.given.take(need, turn === 0 ? otherNames : [], alias === otherNames[0] ? undefined : alias);
  if ('bytes' in taken && isGivenNull(machine, name, taken.written)) return NOTHING;
  if ('bytes' in taken) return readGiven(machine, taken, type);
  return { kind: 'unknown', causes: [taken], isSource: true, type, path, origin };
}

export function isWithheld(literal: string): boolean {
  return literal.length < 2000 && literal.trim() === WITHHELD_MARK;
}

const lineIndexes = new WeakMap<Machine, LineIndex>();

/** For a literal that a link has left out. */
export function withheld(machine: Machine, span: Span, literal?: Text): Value {
  if (!lineIndexes.has(machine)) lineIndexes.set(machine, new LineIndex(machine.text));
  const { line, column } = lineIndexes.get(machine)!.placeOf(span.from);
  const type = literal && (literal.isBytes && machine.library.language === 'python' ? 'bytes' : 'string');
  const value = needed(machine, `withheld text at ${line}:${column}`, span, { type, why: WHY_WITHHELD });
  return value.kind === 'unknown' ? { ...value, isPresent: true } : value;
}

/** The user's value for a variable or a field, or for the content of a list or an array. */
export function askedFor(machine: Machine, cell: Cell, span: Span, identity = '', why?: string): Value {
  const type = { items: cell.type, bytes: 'bytes', text: 'String' }[cell.holds ?? 'items'];
  const value = needed(machine, cell.name, span, { type, identity, why });
  return cell.holds ? contentOf(value) : value;
}

/** As patterns. */
const NULL_WORDS: Readonly<Record<LanguageName, string>> = {
  java: 'null',
  python: 'None',
  go: 'nil',
  javascript: '(?:null|undefined)',
};
const TYPE_ANNOTATION = '(?::[^=,()]*)?';
/** `==`, `!=`, `===`, `!==`, `is` and `is not`, and the `=` of a default or an assignment. */
const EQUALS = String.raw`\s*(?:[!=]?==?|is(?: not)?)\s*`;

/**
 * The language's word for null is text like any other, unless the code shows that the name may be null, as
 * `null != end` and `end: str = None` do.
 */
function isGivenNull({ library, text }: Machine, name: string, written: string): boolean {
  const nullWord = NULL_WORDS[library.language];
  if (!new RegExp(`^${nullWord}$`).test(written) || !/^\w+$/.test(name)) return false;
  meter.steps += text.length >> 8;
  const hasEquation = (left: string, right: string): boolean =>
    new RegExp(`\\b${left}${TYPE_ANNOTATION}${EQUALS}${right}\\b`).test(text);
  return hasEquation(name, nullWord) || hasEquation(nullWord, name);
}

/** A setting's key, as in `get("scan.prefix")`, `conf['prefix']` or `env.PREFIX`. */
const SETTING_KEY = /[([]\s*["']([\w.-]+)["']|\benv\.(\w+)$/;

/** The environment and a request's parameters hold only strings, so `false` is true there, and `7 + 1` is `71`. */
const HOLDS_STRINGS =
  /^(?:(?:process\.env|(?:os\.)?environ|req(?:uest)?\.(?:query|params|args|form|GET|POST|query_params))(?:\.\w+|\[[^\]]+\]|\.get\([^,()]+(?:, *["'][^"']*["'])?\))|os\.getenv\([^()]+\))$/;
const STRING_TYPES: Partial<Record<LanguageName, string>> = { python: 'str', javascript: 'string' };

/**
 * For an expression that is not followed. It is named after the variable that takes it, if one does. A setting is also known by its
 * key, and by that first where the code works the key out.
 */
export function neededFor(
  machine: Machine,
  span: Span,
  use: Use | undefined,
  operands: readonly Value[],
  asking: Asking & { key?: Value } = {},
): Value {
  const [written, inFull] = [textAt(machine, span), codeAt(machine, span)];
  const writtenKey = SETTING_KEY.exec(written)?.slice(1).find(Boolean);
  const key =
    asking.key?.kind === 'text' && /^[A-Za-z][\w.-]{1,80}$/.test(asking.key.text) ? asking.key.text : undefined;
  const variable = use?.variable !== undefined && isWritten(use.variable) ? use.variable : written;
  return needed(machine, key !== undefined && key !== writtenKey ? key : variable, span, {
    path: asking.path,
    origin: asking.origin,
    type:
      use?.type ?? asking.type ?? (HOLDS_STRINGS.test(written) ? STRING_TYPES[machine.library.language] : undefined),
    identity: `${inFull} ${operands.map(identityOf).join()} ${asking.identity ?? ''}`,
    alias: inFull,
    otherNames: writtenKey === undefined ? [written] : [written, writtenKey],
    isResult: asking.isResult ?? true,
  });
}

export function resultOf(call: Call, type?: string, isSetting = false): Value {
  const { machine, self, args, named, whole, use, name, callee } = call;
  const setting = FETCHES_SETTING.test(name) ? args.slice(0, 1) : [];
  machine.provenance?.forgetOperands(
    [...(self && !isMutable(self.value) && self.value.kind !== 'text' ? [self] : []), ...setting].map(
      ({ value }) => value,
    ),
  );
  // No value will ever be asked for, so it need not be told from others.
  if (use?.isDiscarded) return { kind: 'unknown', causes: [{ name, span: whole }], isSource: true };
  const operands = [...(self ? [self] : []), ...args, ...named.values()].map(({ value }) => value);
  const identity = GIVES_ANOTHER_EACH_TIME.has(name) ? String(meter.steps) : '';
  const origin = (self?.value.kind === 'unknown' ? self.value : callee)?.origin;
  return neededFor(machine, whole, use, operands, {
    type,
    identity,
    origin,
    key: isSetting ? args[0]?.value : undefined,
    isResult: !isSetting,
  });
}

function identityOf(value: Value): string {
  const content = contentOf(value);
  if (content.kind === 'text') return content.text.slice(0, 200);
  if (content.kind === 'number' || content.kind === 'truth') return String(content.value);
  if (content.kind === 'record') return `${content.born}`;
  if (content.kind === 'tuple')
    return content.store
      .slice(0, Math.min(8, content.length))
      .map((item) => (isMutable(item.value) ? '' : identityOf(item.value)))
      .join();
  if (content.kind !== 'unknown') return content.kind;
  return (
    content.causes.map((cause) => (isNeed(cause) ? cause.name : '')).join() + (content.draft?.text.slice(0, 200) ?? '')
  );
}

/** The entry for `a.b.c`, which a library may list as `a.b.c`, `b.c` or `.c`, each after `lead`. */
export function listed<Entry>(table: Table<Entry>, path: string, lead = ''): Entry | undefined {
  const last = path.lastIndexOf('.');
  const lastTwo = path.slice(path.lastIndexOf('.', last - 1) + 1);
  return (
    entryOf(table, lead + path) ?? entryOf(table, lead + lastTwo) ?? entryOf(table, `${lead}.${path.slice(last + 1)}`)
  );
}

/** A name that the text imports, or does not declare. One from a package that the library does not list has no path there. */
export function freeName(machine: Machine, name: string, span: Span, path = name, origin?: string): Value {
  const { entryPoint, library } = machine;
  const known = origin === undefined || library.packages.test(origin) ? path : undefined;
  const value =
    entryPoint.freeNames.get(known ?? `${origin} ${path}`) ??
    (known === undefined ? undefined : listed(library.constants, known)) ??
    needed(machine, name, span, { path: known, origin });
  entryPoint.freeNames.set(known ?? `${origin} ${path}`, value);
  return value;
}
