import { UNDEFINED } from '../scalars.ts';
import { handBoundMethod } from './bound-methods.ts';
import { callBack } from './callbacks.ts';
import { invalidate, invalidateExposed } from './invalidation.ts';
import type { Call, Inertness, Value } from './model.ts';
import { listed, resultOf } from './needs.ts';
import { isMutable } from './values.ts';

// Calls of code that is not in the text. One is harmless only if its library lists it.

export function callOutside(call: Call, type?: string): Value {
  const { machine, whole, self, callee } = call;
  const read = handBoundMethod(call);
  if (read) return read;
  const inertness = inertnessOf(call);
  const operands = [...call.args, ...call.named.values()];
  for (const argument of operands) {
    machine.library.notice?.(machine, argument);
    if (!inertness)
      invalidate(machine, argument.value, { span: argument.value.kind === 'function' ? argument : whole });
    else if (argument.value.kind === 'function' && inertness !== 'prints') callBack(machine, argument.value, argument);
  }
  if (inertness === 'prints') return UNDEFINED;
  const heir = (self?.value.kind === 'unknown' ? self.value : callee)?.heir;
  if (heir && !inertness) invalidate(machine, heir, { span: whole, heir });
  if (!inertness) invalidateExposed(machine, whole);
  const result = resultOf(call, type ?? typeOfResult(call));
  // What a decorator gives may call the function that it was given.
  const isKept = (value: Value): boolean =>
    inertness === 'shares' ? isMutable(value) : !self && value.kind === 'function' && value.nodes[0]!.name !== null;
  const reaches = operands.map(({ value }) => value).filter(isKept);
  return result.kind === 'unknown' && reaches.length > 0 ? { ...result, reaches } : result;
}

/** By the path that it is imported as, the declared type of its object, or the name of that object. */
function inertnessOf({ machine, name, self, callee, isNew }: Call): Inertness | undefined {
  const { inert, language } = machine.library;
  if (!self)
    return callee?.path === undefined
      ? undefined
      : listed(inert, callee.path, isNew && language === 'java' ? 'new ' : '');
  if (self.value.kind !== 'unknown') return undefined;
  const { path, type, isTable } = self.value;
  const ofOwner = (owner: string | undefined): Inertness | undefined =>
    owner === undefined ? undefined : (listed(inert, `${owner}.${name}`) ?? listed(inert, `${owner}.*`));
  const written = /(?<![\w$])[\w$]+$/.exec(machine.text.slice(Math.max(self.from, self.to - 40), self.to))?.[0];
  const isLogger = ofOwner(written) === 'prints';
  return ofOwner(path) ?? ofOwner(type?.replace(/<.*/, '')) ?? (isLogger ? 'prints' : isTable && 'looks');
}

/** Java's `new T()` gives a `T`. */
function typeOfResult({ machine, isNew, callee, name }: Call): string | undefined {
  return isNew && machine.library.language === 'java' ? (callee?.path?.split('.').at(-1) ?? name) : undefined;
}
