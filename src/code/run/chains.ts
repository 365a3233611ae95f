import { uncertain, type Diagnostic } from '../../core/base/finding.ts';
import { quote } from '../../core/base/words.ts';
import { meter } from '../meter.ts';
import { UNDEFINED } from '../scalars.ts';
import { spanOf } from '../syntax/nodes.ts';
import type { Expression, Link } from '../tree.ts';
import { assign } from './binding.ts';
import { step } from './budget.ts';
import { callMethod, callValue } from './calls.ts';
import { instanceAround } from './classes.ts';
import { mayThrow } from './exits.ts';
import { callKey } from './functions.ts';
import { entriesOf, lookUp } from './heap.ts';
import { invalidate } from './invalidation.ts';
import { indexed, memberOf, sliced } from './members.ts';
import type { Call, Machine, Placed, Scope, Use, Value } from './model.ts';
import { neededFor } from './needs.ts';
import { fieldName, fieldsIn, indexIn, listIn } from './sequences.ts';
import type { Selector } from './tracer.ts';
import { placed, textAt } from './values.ts';

// Chains of members, items and calls.

type Chain = Expression & { kind: 'chain' };
type CallLink = Link & { kind: 'call' };

const NO_NAMED: ReadonlyMap<string, Placed> = new Map();

export function evaluateChain(machine: Machine, chain: Chain, scope: Scope, use: Use | undefined): Value {
  const { head, links, from } = chain;
  const { provenance } = machine;
  const callee = namedCalleeIn(chain);
  let current = placed(
    callee ? calleeNamed(machine, callee, scope, links[0] as CallLink) : machine.evaluate(head, scope),
    head,
  );
  for (const [at, link] of links.entries()) {
    step(machine, link);
    const [self, holder] = [current, current.value];
    if (link.isOptional && holder.kind === 'nothing') return UNDEFINED;
    const whole = { from: Math.min(from, link.from), to: link.to };
    const place = { scope, whole, use: at === links.length - 1 ? use : undefined };
    const follow = (): Value =>
      link.kind === 'call' ? callOf(machine, chain, link, self, place) : partOfHolder(machine, link, holder, place);
    const value = provenance ? provenance.step(follow, [holder]) : follow();
    // A name of a package or a class is there or not, whatever else happens.
    if (link.kind !== 'member' || holder.kind !== 'unknown' || holder.path === undefined) mayThrow(machine, value);
    current = placed(value, whole);
  }
  return current.value;
}

type LinkPlace = Pick<Call, 'scope' | 'whole' | 'use'>;

function namedCalleeIn({ head, links: [first] }: Chain): (Expression & { kind: 'name' }) | undefined {
  return head.kind === 'name' && first?.kind === 'call' && first.name === undefined ? head : undefined;
}

function partOfHolder(
  machine: Machine,
  link: Exclude<Link, CallLink>,
  holder: Value,
  { scope, whole, use }: LinkPlace,
): Value {
  const evaluate = (part: Expression | undefined): Value | undefined => part && machine.evaluate(part, scope);
  if (link.kind === 'slice') return sliced(machine, holder, [evaluate(link.start), evaluate(link.end)], whole, use);
  const key = link.kind === 'index' ? evaluate(link.index) : undefined;
  const name = link.kind === 'member' ? link.name : '';
  const outer = name === 'this' && holder.kind === 'class' ? instanceAround(scope, holder) : undefined;
  const value =
    outer ?? (key ? indexed(machine, holder, key, whole, use) : memberOf(machine, holder, name, whole, use));
  machine.provenance?.find(value, holder, key);
  // A field that is asked for is not made of the other fields.
  if (holder.kind === 'record' && key?.kind !== 'unknown') machine.provenance?.forgetOperands();
  else machine.provenance?.select(value, holder, key ? selectorOf(machine, key) : { field: name });
  return value;
}

function selectorOf(machine: Machine, key: Value): Selector {
  return key.kind === 'unknown' ? {} : { field: fieldName(machine, key), index: indexIn(machine, key) };
}

const GETS_BY_KEY = /^(?:get|getOrDefault|getProperty|at)$/;

/** Tells the tracer which part of its object a method gives, where the result is not known. */
function traceMethod({ machine, name, args: [key] }: Call, holder: Value, result: Value): void {
  const { provenance } = machine;
  if (!provenance || result.kind !== 'unknown') return;
  if (key && GETS_BY_KEY.test(name)) {
    provenance.find(result, holder, key.value);
    provenance.select(result, holder, selectorOf(machine, key.value));
  } else if (holder.kind === 'unknown' && result.isSource)
    provenance.select(result, holder, { field: name, isCall: true });
}

function callOf(
  machine: Machine,
  chain: Chain,
  link: CallLink,
  before: Placed,
  { scope, whole, use }: LinkPlace,
): Value {
  const { head, links } = chain;
  const holder = before.value;
  const name = link.name ?? (link === links[0] ? (namedCalleeIn(chain)?.name ?? '') : '');
  const self = link.name === undefined ? undefined : before;
  const { args, named, unseen } = argumentsOf(machine, link, scope);
  const callee = !self && holder.kind === 'unknown' ? holder : undefined;
  const from = self ? link.from : whole.from;
  const call = {
    machine,
    name,
    self,
    callee,
    scope,
    whole,
    use,
    isNew: link.isNew,
    from,
    to: link.to,
    args,
    named,
    unseen,
  };
  const value = self ? callMethod(call, holder) : callValue(call, holder);
  if (self) traceMethod(call, holder, value);
  if (link === links[0] && head.kind === 'name' && self && setsItsReceiver(call, holder)) {
    const changed = neededFor(machine, head, undefined, [], { identity: `changed at ${link.from}` });
    assign(machine, head, placed(changed, head), scope);
  }
  return value;
}

/** In Go, a method of a type such as `type Keys []string` can take its variable's address. */
function setsItsReceiver({ machine, name }: Call, { kind }: Value): boolean {
  if (machine.library.language !== 'go' || kind === 'record' || kind === 'unknown' || kind === 'client') return false;
  meter.steps += machine.closures.size >> 4;
  return [...machine.closures.keys()].some((node) => node.name === name && node.self?.isCopied === false);
}

function calleeNamed(machine: Machine, head: Expression & { kind: 'name' }, scope: Scope, { isNew }: CallLink): Value {
  const { language } = machine.library;
  const found = isNew ? undefined : lookUp(scope, callKey(machine, head.name))?.placed.value;
  const other = lookUp(scope, head.name)?.placed.value;
  if (found?.kind === 'function' && found.owner && language === 'java')
    return { ...found, self: instanceAround(scope, found.owner) };
  // In Go a variable hides a function of its name, and in Java it does not hide a method.
  if (found && (language !== 'go' || !other)) return found;
  const isHidden =
    language === 'java' && other?.kind !== 'class' && !(other?.kind === 'unknown' && other.origin !== undefined);
  if (other && !isHidden) return other;
  const { self } = machine.context;
  const mayInherit = language === 'java' && !isNew && self?.kind === 'record' && self.class!.node.parents.length > 0;
  // The standard library's names are then only in scope through a wildcard.
  const path = mayInherit && !/\bimport static [\w.]+\*/.test(machine.text.slice(0, 20_000)) ? undefined : head.name;
  return { kind: 'unknown', causes: [{ name: head.name, span: head }], path, heir: mayInherit ? self : undefined };
}

function argumentsOf(machine: Machine, { items }: CallLink, scope: Scope): Pick<Call, 'args' | 'named' | 'unseen'> {
  let args: Placed[] = [];
  let named = NO_NAMED;
  let unseen: Diagnostic | undefined;
  for (const { value: expression, name, spreads } of items) {
    const argument = placed(machine.evaluate(expression, scope), expression);
    if (name !== undefined) named = new Map([...named, [name, argument]]);
    else if (!spreads) {
      if (!unseen) args.push(argument);
      else invalidate(machine, argument.value, { span: expression });
    } else {
      const { value } = argument;
      const list = spreads === 'items' ? listIn(machine, value, expression) : undefined;
      const fields = spreads === 'named' && value.kind === 'record' && !value.class ? fieldsIn(value) : undefined;
      if (Array.isArray(list) && !unseen) args = args.concat(list);
      else if (Array.isArray(fields)) named = new Map([...named, ...fields]);
      else {
        const title = `Keyspan cannot see the arguments in ${quote(textAt(machine, expression))}`;
        unseen = uncertain(title, 'They may decide what is read.', 'write them out', spanOf(expression));
        const optional = value.kind === 'record' && value.rest.placed.value.kind !== 'unknown' && spreads === 'named';
        if (optional) [named, unseen] = [new Map([...named, ...entriesOf(value)]), undefined];
      }
    }
  }
  return { args, named, unseen };
}
