import type { Cause } from '../../../code/causes.ts';
import { withMore } from '../../../code/library/lists.ts';
import { meter } from '../../../code/meter.ts';
import { noteDependence } from '../../../code/run/budget.ts';
import { callBack } from '../../../code/run/callbacks.ts';
import { callClientObject } from '../../../code/run/calls.ts';
import { openConditions } from '../../../code/run/flow.ts';
import { partOf, setParts } from '../../../code/run/heap.ts';
import type { Builtin, Call, ClientObject, Machine, Method, Placed, Value } from '../../../code/run/model.ts';
import { resultOf } from '../../../code/run/needs.ts';
import { callOutside } from '../../../code/run/outside.ts';
import { decoded } from '../../../code/run/texts.ts';
import { doubt, placed, textAt, tupleOfItems, unknownOf } from '../../../code/run/values.ts';
import { truthOf } from '../../../code/scalars.ts';
import { spanOf } from '../../../code/syntax/nodes.ts';
import { uncertain, type Span } from '../../../core/base/finding.ts';
import { quote } from '../../../core/base/words.ts';
import { authorizedView } from '../../model/filters.ts';
import { requestSizeFindings } from '../../model/request-size.ts';
import { isOfOtherType, isOfType, originOf } from './arguments.ts';
import { ScanBuilder } from './scan-builder.ts';

/* What the clients' objects share, and how they tell of the scans that they make. */

/** A scan, as seen each time that the code comes to it. */
export interface RecordedScan {
  readonly keys: ScanBuilder;
  /** Where it is built. */
  readonly site: Span;
  /** The same for each turn of a loop, and no other. */
  readonly identity: string;
  /** What it could be called, best first. */
  readonly names: readonly (string | undefined)[];
  readonly table: string | undefined;
  readonly repeat: readonly Cause[] | undefined;
  /** What decides whether the code comes here at all. */
  readonly conditions: readonly (readonly Cause[])[];
  /** Set on a range that nothing reads, which only counts in a text that has no scan. */
  readonly isWeak?: boolean;
  readonly isHBase?: boolean;
  /** The innermost function that it stands in. */
  readonly within: Span | undefined;
  /** Which run it is of code that may run later. */
  readonly deferral: number | undefined;
  /** The object that reads, as written. */
  readonly receiver: string | undefined;
  /** Set when nothing but the method's name shows that the receiver is a table. */
  readonly isUnsure?: boolean;
  /** The call that gave its function's parameters. */
  readonly caller: Span | undefined;
}

export function isRecordedScan(result: object): result is RecordedScan {
  return 'keys' in result;
}

export function tableNameOf(argument: Placed | undefined): string | undefined {
  const value = argument?.value;
  if (value?.kind === 'text') return decoded(value)?.text;
  return value?.kind === 'unknown' ? value.label : undefined;
}

/** A call that opens the table which its first argument names. */
export const opensTable: Builtin = (call) => {
  const isOfClient =
    /bigtable|happybase/.test(originOf(call.self)) ||
    isOfType(call.self, /^(?:bigtable\.Client|(?:Async|H)?Connection|Instance)$/);
  const table = isOfClient ? resultOf(call) : callOutside(call);
  call.machine.provenance?.forgetOperands(call.args.slice(0, 1).map(({ value }) => value));
  return table.kind === 'unknown'
    ? { ...table, label: tableNameOf(call.args[0]), isTable: isOfClient || undefined }
    : table;
};

/** `at` is where the call takes the name of the view's table. */
export function opensView(at: number): Builtin {
  return (call) => ({
    ...unknownOf([{ name: call.name, span: call.whole }]),
    label: tableNameOf(call.args[at]),
    isTable: true,
    isView: true,
  });
}

interface Seen extends Pick<RecordedScan, 'isWeak' | 'isHBase' | 'isUnsure'> {
  /** What names the table, where that is not the call's own object. */
  readonly target?: Placed;
  /** Set when the ranges are not sent in one request. */
  readonly isSplit?: boolean;
  /** The object that the keys come from, where the scan is built apart from the call that reads it. */
  readonly object?: ClientObject;
  readonly call?: Call;
  readonly table?: string;
}

export function recordScan(
  keys: ScanBuilder,
  { object, call, target = call?.self, table = tableNameOf(target), isSplit, ...traits }: Seen,
): void {
  const { machine } = keys;
  const { context, entryPoint } = machine;
  const site = spanOf(object?.span ?? call!);
  const [own, ...callers] = (object?.context ?? context).functions.flatMap(({ name }) => name ?? []).reverse();
  const variable = object?.name ?? call?.use?.variable;
  if (table !== undefined && table === tableNameOf(target)) machine.provenance?.need(target?.value);
  if (context.fault) keys.doubt(context.fault);
  if (call?.unseen) keys.markOutside(call.unseen);
  if (target?.value.kind === 'unknown' && target.value.isView) keys.findings.push(authorizedView(spanOf(target)));
  if (!traits.isHBase && !traits.isWeak && !isSplit) keys.findings.push(...requestSizeFindings(keys.ranges, site));
  meter.steps += 8 + keys.ranges.length;
  noteDependence(machine, keys.causes);
  entryPoint.results.push({
    keys,
    site,
    identity: traits.isWeak
      ? `weak ${own} ${context.path}`
      : `${site.from} ${object?.context.path} ${call?.from} ${context.path} ${table}`,
    names: [own, variable === 'err' ? undefined : variable, table, callers[0], own && variable && `${own}.${variable}`],
    table,
    repeat: context.repeat,
    conditions: openConditions(machine),
    deferral: context.deferral,
    within: (object?.context ?? context).functions.at(-1),
    receiver: call?.self && textAt(machine, call.self),
    caller: (object?.context ?? context).caller,
    ...traits,
    // One that is still blank is shown where it is read.
    ...(object?.isKept && !call && keys.ranges.length === 0 && { isWeak: true }),
  } satisfies RecordedScan);
}

/** What a call that reads gives. It changes none of its arguments, but runs those that are functions. */
export function afterReading(call: Call): Value {
  for (const argument of call.args)
    if (argument.value.kind === 'function') callBack(call.machine, argument.value, argument);
  return resultOf(call);
}

/** Whether the code is a few statements that were cut out of their file, whose undeclared names are taken to be new. */
export function isFreeInFragment({ machine, self }: Call): boolean {
  const value = self?.value;
  return machine.context.functions.length === 0 && value?.kind === 'unknown' && /^\w+$/.test(value.path ?? '');
}

/** A call that shows its receiver, which comes from outside, to be an object of the kind that `make` gives. */
export function adopt(
  call: Call,
  make: (machine: Machine, span: Span, born: number) => ClientObject,
  isNew = isFreeInFragment(call),
): Value | undefined {
  const { machine, self, whole } = call;
  if (self && self.value.kind !== 'unknown') return undefined;
  const object = machine.entryPoint.adopted.get(self?.value) ?? make(machine, whole, machine.entryPoint.time);
  const written = self && textAt(machine, self);
  machine.entryPoint.adopted.set(self?.value, object);
  if (written && /^\w+$/.test(written)) object.name = written;
  if (!isNew) object.isFromOutside = true;
  if (!isNew)
    doubt(object, [
      uncertain(
        `Keyspan cannot see where ${quote(written ?? call.name)} comes from`,
        `It is taken to be a new ${object.of.noun}.`,
        'paste the code that makes it',
        spanOf(self ?? call),
      ),
    ]);
  return callClientObject(call, object);
}

/** A method that stores one of its object's parts. */
export function setting(name: string, partOfCall = ({ args }: Call): Placed | undefined => args[0]): Method {
  return (self, call) => setParts(call.machine, self, { [name]: partOfCall(call) });
}

/** A row limit, placed at the whole call, which is what a finding quotes. */
export const settingLimit = setting('limit', (call) => placed(call.args[0]?.value ?? truthOf(true), call));

export function noParts(span: Span): Placed {
  return placed(tupleOfItems([]), span);
}

/** Adds to the tuple that an object keeps in `parts`. */
export function withPart(machine: Machine, self: ClientObject, part: Placed): ClientObject {
  return setParts(machine, self, { parts: placed(withMore(partOf(self, 'parts').value, [part], part), part) });
}

const mentions = new WeakMap<Machine, Map<RegExp, boolean>>();

/** Whether the text has a word that shows which client it uses. */
export function textMentions(machine: Machine, mark: RegExp): boolean {
  if (!mentions.has(machine)) mentions.set(machine, new Map());
  const known = mentions.get(machine)!;
  if (!known.has(mark)) known.set(mark, mark.test(machine.text));
  return known.get(mark)!;
}

export const BIGTABLE = /bigtable/i;

const IMPORTS = /^[ \t]*(?:import\s|from [\w.]+ import )|\brequire\s*\(/m;

/**
 * For a method whose name other libraries have too. Its object counts by where it comes from, or by its declared type. Failing those, a
 * file must give some sign of the store, where a few lines need not.
 */
export function mayBeOfStore({ machine, self }: Call, store: RegExp, types: RegExp): boolean {
  if (isSureOfStore(self, store, types)) return true;
  return !isOfOtherType(self, types) && (textMentions(machine, store) || !textMentions(machine, IMPORTS));
}

export function isSureOfStore(self: Placed | undefined, store: RegExp, types: RegExp): boolean {
  return (
    store.test(originOf(self)) ||
    isOfType(self, types) ||
    (self?.value.kind === 'unknown' && (self.value.isTable === true || self.value.label !== undefined))
  );
}
