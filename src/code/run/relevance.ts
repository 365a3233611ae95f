import type { Span } from '../../core/base/finding.ts';
import { once } from '../../core/base/on-demand.ts';
import { meter } from '../meter.ts';
import type { FunctionNode } from '../tree.ts';
import type { Machine, Scope } from './model.ts';
import { alternativesOf } from './values.ts';

// Most functions of a file have nothing to do with a scan, and following them all could take seconds.

const WORD = /[A-Za-z_$][\w$]*/g;
/** What stands before an assignment on its line, and what is stepped or has its address taken. */
const ASSIGNED =
  /^[^\n\r\u2028\u2029=]*(?<![=!<>])=(?![=>])|(?<![\w$])[\w$]+\s*(?:\+\+|--|(?:[-+*/%|&^?]{0,2}|<<|>>>?)=(?![=>]))|(?:\+\+|--|&)\s*[\w$.]+/gm;

interface Mentions {
  readonly words: ReadonlySet<string>;
  assigned(this: void): ReadonlySet<string>;
}

const mentions = new WeakMap<Span, Mentions>();

/** The names in some code. It errs towards more. */
export function mentionsIn({ text }: Machine, code: Span): Mentions {
  let found = mentions.get(code);
  if (!found) {
    const own = text.slice(code.from, code.to);
    found = {
      words: new Set(own.match(WORD)),
      assigned: once(() => new Set(own.match(ASSIGNED)?.join(' ').match(WORD))),
    };
    mentions.set(code, found);
  }
  meter.steps += found.words.size >> 1;
  return found;
}

export function namesClient(machine: Machine, code: Span): boolean {
  return [...mentionsIn(machine, code).words].some((word) => machine.library.words.has(word));
}

/** The scopes, classes and instances whose variables functions share. */
export function sharedScopes(machine: Machine): Set<Scope> {
  const holders = new Set<Scope>();
  for (const { scope } of machine.closures.values())
    for (let each: Scope | undefined = scope; each; each = each.parent) holders.add(each);
  for (const owner of machine.classes) holders.add(owner).add(owner.standIn ?? owner);
  return holders;
}

/** The names of what functions share: those that any use may change, and those that only an assignment does. */
function sharedNames(machine: Machine): { objects: Set<string>; scalars: Set<string> } {
  const objects = new Set<string>();
  const scalars = new Set<string>();
  for (const { cells } of sharedScopes(machine)) {
    for (const [name, cell] of cells) {
      if (name === 'this') continue;
      const { value } = cell.placed;
      const isObject = alternativesOf(value).some(
        ({ kind }) => kind === 'box' || kind === 'record' || kind === 'client' || kind === 'tuple',
      );
      if (isObject || machine.entryPoint.adopted.has(value)) objects.add(name);
      else if (cell.access !== 'final') scalars.add(name);
    }
  }
  return { objects, scalars };
}

export interface Relevance {
  /** Those that name something of a client's, or a function that does. */
  readonly reading: ReadonlySet<FunctionNode>;
  /** Those that may change what functions share, or name a function that may. */
  readonly changing: ReadonlySet<FunctionNode>;
}

export function relevanceIn(machine: Machine): Relevance {
  const { objects, scalars } = sharedNames(machine);
  const callableNames = [
    ...[...machine.closures.keys()].map(({ name }) => name),
    ...[...machine.classes].map(({ node }) => node.name),
  ];
  const naming = new Map(callableNames.map((name): [string | null, FunctionNode[]] => [name, []]));
  const [reading, changing] = [new Set<FunctionNode>(), new Set<FunctionNode>()];
  for (const node of machine.closures.keys()) {
    const { words, assigned } = mentionsIn(machine, node);

    for (const word of words) {
      if (machine.library.words.has(word)) reading.add(node);
      if (objects.has(word) || (scalars.has(word) && assigned().has(word))) changing.add(node);
      naming.get(word)?.push(node);
    }
  }
  for (const found of [reading, changing]) {
    const names = new Set<string | null>();
    for (const node of found) {
      const { owner } = machine.closures.get(node)!;
      const name = owner?.node.constructors.includes(node) ? owner.node.name : node.name;
      if (!names.has(name)) for (const caller of naming.get(name) ?? []) found.add(caller);
      names.add(name);
    }
  }
  return { reading, changing };
}
