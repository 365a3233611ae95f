import { isFatal } from '../../core/base/finding.ts';
import { UNDEFINED } from '../scalars.ts';
import type { Declaration, Expression, Statement } from '../tree.ts';
import { declare, fileScope, functionScope } from './binding.ts';
import { step } from './budget.ts';
import { defineClass } from './classes.ts';
import { runTry } from './exceptions.ts';
import { leave, mayThrow, withContext, within } from './exits.ts';
import { condition } from './expressions.ts';
import { initialise } from './fields.ts';
import { either } from './flow.ts';
import { closureOf, defineFunction } from './functions.ts';
import { knowing, withFailuresMarked } from './go-errors.ts';
import { blockScope, changedCells, fieldOf, filledField, lookUp, markNow } from './heap.ts';
import { invalidateMentioned } from './invalidation.ts';
import { runLoop } from './loops.ts';
import type { Machine, Scope } from './model.ts';
import { needed } from './needs.ts';
import { doubt, placed } from './values.ts';

type Of<Kind extends Statement['kind']> = Statement & { kind: Kind };

export function execute(machine: Machine, statements: readonly Statement[], scope: Scope): boolean {
  if (machine.library.language !== 'python') hoist(machine, statements, scope);
  machine.depth++;
  const goesOn = statements.every((statement) => run(machine, statement, scope));
  machine.depth--;
  return goesOn;
}

/** What can be used above its place. */
function hoist(machine: Machine, statements: readonly Statement[], scope: Scope): void {
  for (const statement of statements) {
    if (statement.kind === 'function' || statement.kind === 'class') define(machine, statement, scope);
    if (statement.kind === 'declare' && statement.reach === 'function' && scope.parent)
      runDeclaration(machine, { ...statement, value: undefined }, functionScope(scope));
    if (statement.kind !== 'declare' || statement.reach !== 'file' || statement.target.kind !== 'name') continue;
    const cell = fieldOf(scope, statement.target.name);
    cell.pending = () => {
      cell.pending = undefined;
      runDeclaration(machine, statement, scope);
    };
  }
}

function define(machine: Machine, statement: Of<'function' | 'class'>, scope: Scope): void {
  if (statement.kind === 'class') defineClass(machine, statement.node, scope);
  else defineFunction(machine, statement.key, closureOf(machine, statement.node, scope), scope);
}

function run(machine: Machine, statement: Statement, scope: Scope): boolean {
  step(machine, statement);
  machine.provenance?.forgetOperands();
  switch (statement.kind) {
    case 'do':
      machine.evaluate(statement.expression, scope, { isDiscarded: true });
      return !endsProgram(machine, statement.expression, scope);
    case 'declare':
      if (statement.reach === 'file' && statement.target.kind === 'name')
        fieldOf(scope, statement.target.name).pending?.();
      else runDeclaration(machine, statement, statement.reach === 'function' ? functionScope(scope) : scope);
      return true;
    case 'outer':
      for (const name of scope.parent ? statement.names : []) {
        const outer = statement.isGlobal ? fileScope(scope) : scope.parent!;
        scope.cells.set(name, lookUp(outer, name) ?? fieldOf(outer, name));
      }
      return true;
    case 'if':
      return runIf(machine, statement, scope);
    case 'while':
    case 'each':
      return runLoop(machine, statement, scope);
    case 'block': {
      const runBody = (): boolean => execute(machine, statement.body, blockScope(machine, scope));
      if (!statement.takesBreak && statement.label === undefined) return runBody();
      return within(machine, (exit, label) => exit === 'break' && label === statement.label, runBody) !== undefined;
    }
    case 'try':
      return runTry(machine, statement, scope);
    case 'exit': {
      const value = statement.value ? machine.evaluate(statement.value, scope) : UNDEFINED;
      // Outside a `try`, a path that throws reads nothing more, and so has no say in what the others read.
      if (statement.exit === 'throw') mayThrow(machine);
      else leave(machine, statement.exit, statement.label, value);
      return false;
    }
    case 'function':
    case 'class': {
      if (machine.library.language === 'python') define(machine, statement, scope);
      const defined = statement.kind === 'class' ? scope.cells.get(statement.node.name)?.placed.value : undefined;
      if (defined?.kind === 'class') initialise(machine, defined);
      return true;
    }
    case 'unfollowed':
      return runUnfollowed(machine, statement, scope);
  }
}

function endsProgram({ library, text }: Machine, call: Expression, scope: Scope): boolean {
  if (call.kind !== 'chain' || call.head.kind !== 'name' || call.links.length > 1) return false;
  const isOwn = (lookUp(scope, call.head.name) ?? lookUp(scope, `${call.head.name}()`))?.placed.value.kind ?? 'unknown';
  return library.endings.test(text.slice(call.from, call.from + 20)) && isOwn === 'unknown';
}

function runDeclaration(
  machine: Machine,
  { target, type, value: source, access, reach }: Declaration,
  scope: Scope,
): void {
  const variable = target.kind === 'name' ? target.name : undefined;
  if (!source && variable === undefined) return;
  // JavaScript's `var x` keeps what it holds.
  if (!source && reach === 'function')
    return filledField(scope, variable!) ? undefined : declare(machine, target, placed(UNDEFINED, target), scope, type);
  const value = source
    ? machine.evaluate(source, scope, { variable, type })
    : needed(machine, variable!, target, { type });
  declare(machine, target, placed(value, source ?? target), scope, type, access);
}

function runIf(machine: Machine, { test, yes, no }: Of<'if'>, scope: Scope): boolean {
  const truth = condition(machine, test, scope);
  const runYes = (): boolean => execute(machine, yes, blockScope(machine, scope));
  const runNo = (): boolean => execute(machine, no, blockScope(machine, scope));
  if (typeof truth === 'boolean') return truth ? runYes() : runNo();
  return either(
    machine,
    withFailuresMarked(machine, test, truth),
    () => knowing(machine, test, true, scope, runYes),
    () => knowing(machine, test, false, scope, runNo),
  );
}

/** What the parser gave up on may be most of a file, of which only the lines near the error are unread. */
const NEAR_AN_ERROR = 400;

/** It may run in any part, or not at all, and may change whatever it names. */
function runUnfollowed(machine: Machine, statement: Of<'unfollowed'>, scope: Scope): true {
  const { cause, body } = statement;
  const mark = markNow(machine);
  withContext(machine, { fault: cause }, () =>
    either(
      machine,
      [cause],
      () => execute(machine, body, scope),
      () => true,
    ),
  );
  for (const [{ owner }] of changedCells(machine, mark)) if (owner) doubt(owner, [cause]);
  const at = isFatal(cause) ? cause.span : undefined;
  const code = at
    ? { from: Math.max(statement.from, at.from - NEAR_AN_ERROR), to: Math.min(statement.to, at.to + NEAR_AN_ERROR) }
    : statement;
  invalidateMentioned(machine, code, scope, { span: code, cause });
  mayThrow(machine);
  return true;
}
