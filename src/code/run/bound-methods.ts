import { uncertain } from '../../core/base/finding.ts';
import { quote } from '../../core/base/words.ts';
import type { BoundMethod, Call, Machine, Placed, Value } from './model.ts';
import { resultOf } from './needs.ts';
import { entryOf, textAt } from './values.ts';

// A client's read that is passed on as a value, such as `pool.submit(table.scan, row_prefix=p)`.

/** The clients' methods that read. */
const READS = /^(?:read_rows?|read_rows_stream|yield_rows|ReadRows?|getRows|createReadStream|scan)$/;
/** Those of Python's executors, of asyncio and of gevent, which call their first function with the arguments after it. */
const PASSES_ON = /^(?:submit|to_thread|run_in_executor|spawn)$/;

export function boundMethodOf(machine: Machine, self: Placed, name: string): BoundMethod | undefined {
  const isRead =
    entryOf(machine.library.outside, name) &&
    READS.test(name) &&
    (name !== 'scan' || machine.library.language === 'python');
  return isRead ? { self, name, args: [], named: new Map() } : undefined;
}

export function callBound(call: Call, { self, name, args, named }: BoundMethod): Value | undefined {
  const whole = { ...call, self, name, args: [...args, ...call.args], named: new Map([...named, ...call.named]) };
  return entryOf(call.machine.library.outside, name)?.(whole);
}

/** For a call of outside code. Undefined unless one of its arguments is a bound method. */
export function handBoundMethod(call: Call): Value | undefined {
  const { machine, name, args, named, whole } = call;
  const argument = [...args, ...named.values()].find(({ value }) => value.kind === 'unknown' && value.method);
  if (argument?.value.kind !== 'unknown') return undefined;
  const method = argument.value.method!;
  const later = args.slice(args.indexOf(argument) + 1);
  if (PASSES_ON.test(name)) return callBound({ ...call, args: later }, method);
  if (name === 'partial') {
    const preset = { args: [...method.args, ...later], named: new Map([...method.named, ...named]) };
    return { ...argument.value, method: { ...method, ...preset } };
  }
  // Many objects have a field that is called `scan`.
  const { value: holder } = method.self;
  const isCalledSo =
    (holder.kind === 'unknown' && holder.label !== undefined) || machine.text.includes(`${textAt(machine, argument)}(`);
  if (method.name === 'scan' && !isCalledSo) return undefined;
  const unseen = uncertain(
    `${quote(textAt(machine, argument))} is handed to code that is not in the text`,
    'The arguments that it gets there decide what is read.',
    'call it directly',
    whole,
  );
  return callBound({ ...call, args: [], named: new Map(), unseen }, method) && resultOf(call);
}
