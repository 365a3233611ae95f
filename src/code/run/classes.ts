import { uncertain } from '../../core/base/finding.ts';
import { quote } from '../../core/base/words.ts';
import { OTHER_CONSTRUCTOR, type ClassNode } from '../tree.ts';
import { invalidateUnrun, rehearse } from './callbacks.ts';
import { sealed, withContext } from './exits.ts';
import { initialise } from './fields.ts';
import { callKey, closureOf, defineFunction, invoke, isTooDeep } from './functions.ts';
import { fieldOf, newStruct, setCell } from './heap.ts';
import type { Call, ClassValue, Closure, Machine, Scope, Struct, Value } from './model.ts';
import { callOutside } from './outside.ts';
import { ancestorsOf } from './subclasses.ts';
import { isMutable, placed, unknownOf } from './values.ts';

// The text's own classes and their instances.

export function defineClass(machine: Machine, node: ClassNode, parent: Scope): ClassValue {
  const owner: ClassValue = {
    kind: 'class',
    node,
    parent,
    cells: new Map(),
    born: ++machine.clock,
    defaults: new Map(),
  };
  const isJava = machine.library.language === 'java';
  // Only in Java are a class's members in scope inside its methods.
  const scope = isJava ? owner : parent;
  for (const method of node.methods)
    defineFunction(machine, callKey(machine, method.name ?? ''), closureOf(machine, method, scope, owner), owner);
  for (const each of node.constructors) {
    const closure = closureOf(machine, each, scope, owner);
    if (isJava) defineFunction(machine, callKey(machine, OTHER_CONSTRUCTOR), closure, owner);
  }
  setCell(machine, fieldOf(parent, node.name), placed(owner, node));
  machine.classes.add(owner);
  return owner;
}

export function instanceAround(scope: Scope | undefined, owner: Scope): Struct | undefined {
  for (let each = scope; each; each = each.parent) if ((each as Struct).class === owner) return each as Struct;
  return undefined;
}

/** Without a call, it is made by its only constructor, whose parameters are needs. */
export function instantiate(machine: Machine, owner: ClassValue, call?: Call): Value | undefined {
  const { node } = owner;
  const isJava = machine.library.language === 'java';
  if (isTooDeep(machine)) return undefined;
  initialise(machine, owner);
  const ancestors = ancestorsOf(machine, owner);
  // An inner class sees the fields of the instance that makes it.
  const outer = isJava ? instanceAround(call?.scope, owner.parent) : undefined;
  const statics: Scope = outer ? { cells: owner.cells, born: owner.born, parent: outer } : owner;
  const self = newStruct(machine, { class: owner, type: node.name, parent: isJava ? statics : owner.parent });
  setCell(machine, fieldOf(self, 'this'), placed(self, node));
  if ([owner, ...ancestors].some((each) => each.node.hasHooks)) {
    const title = `${quote(node.name)} runs code of its own when a field is read or set`;
    setCell(
      machine,
      self.rest,
      placed(
        unknownOf([
          uncertain(title, '', 'paste the scan with its keys as literals', { from: node.from, to: node.from }),
        ]),
        node,
      ),
    );
  }
  for (const { node: base } of call ? ancestors : [])
    for (const each of base.constructors) rehearse(machine, { ...machine.closures.get(each)!, self }, call!.whole);
  // Only Java's initialisers see the other fields by their bare names.
  const fields = isJava ? self : { cells: self.cells, born: self.born, parent: owner.parent };
  withContext(machine, { self }, () => sealed(machine, () => machine.execute(node.fields, fields)));
  if (node.constructors.length === 0 || (!call && node.constructors.length > 1)) {
    if (call && call.args.length + call.named.size > 0) callOutside(call);
    return self;
  }
  const closure: Closure = {
    kind: 'function',
    nodes: node.constructors,
    scope: isJava ? owner : owner.parent,
    owner,
    self,
    defaults: owner.defaults,
  };
  const result = invoke(machine, closure, call);
  // JavaScript gives the object that a constructor returns, if it returns one.
  if (result) return isMutable(result) && call && !isJava ? result : self;
  if (call) invalidateUnrun(machine, closure, call.whole);
  return undefined;
}
