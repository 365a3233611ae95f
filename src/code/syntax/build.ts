import type { Span } from '../../core/base/finding.ts';
import type { Numeric, Scalar } from '../scalars.ts';
import type { Declaration, Expression, Handler, Link, Parameter, Statement } from '../tree.ts';
import { spanOf, spanOver } from './nodes.ts';

// Short ways to make the tree's commoner nodes.

export function literalAt({ from, to }: Span, value: Scalar): Expression {
  return { kind: 'literal', value, from, to };
}

export function nameAt({ from, to }: Span, name: string): Expression {
  return { kind: 'name', name, from, to };
}

export function opaqueAt({ from, to }: Span, parts: readonly Expression[] = []): Expression {
  return { kind: 'opaque', parts, from, to };
}

/** For an operation that changes none of its parts, and whose value is not worked out. */
export function testOf({ from, to }: Span, parts: readonly Expression[] = []): Expression {
  return { kind: 'opaque', parts, isPure: true, from, to };
}

export function memberAt(span: Span, holder: Expression, name: string): Expression {
  return { kind: 'chain', head: holder, links: [{ kind: 'member', name, ...spanOf(span) }], ...spanOf(span) };
}

export function declaring(target: Expression, value: Expression | undefined, type?: string): Statement & Declaration {
  return { kind: 'declare', target, value, type, ...spanOf(target) };
}

/** A function without a name. */
export function lambdaOf(span: Span, parameters: readonly Parameter[], body: readonly Statement[]): Expression {
  return { kind: 'function', node: { name: null, parameters, body: () => body, ...spanOf(span) }, ...spanOf(span) };
}

/** `caught` takes the exception. */
export function handlerOf(heading: Span, caught: Expression | undefined, body: readonly Statement[]): Handler {
  return { body: caught ? [declaring(caught, testOf(caught)), ...body] : body, ...spanOf(heading) };
}

export function tupleOf(span: Span, values: readonly Expression[]): Expression {
  return { kind: 'list', is: 'fixed', items: values.map((value) => ({ value })), ...spanOf(span) };
}

/** `a, b` is a tuple, and `a` is itself. */
export function oneOrTuple(values: readonly Expression[]): Expression {
  return values.length === 1 ? values[0]! : tupleOf(spanOver(values), values);
}

export function callOf(callee: Expression, span: Span, values: readonly Expression[], name?: string): Expression {
  const link: Link = { kind: 'call', name, items: values.map((value) => ({ value })), ...spanOf(span) };
  return { kind: 'chain', head: callee, links: [link], ...spanOf(span) };
}

export function newOf(type: Expression, span: Span, values: readonly Expression[]): Expression {
  const link: Link = { kind: 'call', isNew: true, items: values.map((value) => ({ value })), ...spanOf(span) };
  return { kind: 'chain', head: type, links: [link], ...spanOf(span) };
}

export function operationOf(first: Expression, operator: string, operand: Expression): Expression {
  return { kind: 'operation', first, rest: [{ operator, operand }], from: first.from, to: operand.to };
}

/** `a++`, `--a` and their like. `one` is 1 as the language types it. */
export function stepOf(span: Span, target: Expression, operator: string, one: Numeric): Expression {
  const givesOld = target.from === span.from;
  return { kind: 'assign', target, value: literalAt(span, one), operator: operator[0], givesOld, ...spanOf(span) };
}

/** `written` is `=`, `+=` and so on. */
export function assignmentOf(target: Expression, written: string, value: Expression): Expression {
  return {
    kind: 'assign',
    target,
    value,
    operator: written.slice(0, -1) || undefined,
    from: target.from,
    to: value.to,
  };
}

export function doing(expression: Expression): Statement {
  return { kind: 'do', expression, ...spanOf(expression) };
}

export function returning(value: Expression): Statement {
  return { kind: 'exit', exit: 'return', value, ...spanOf(value) };
}

export function blockOf(span: Span, body: readonly Statement[]): Statement {
  return { kind: 'block', body, ...spanOf(span) };
}

export function importing(span: Span, name: string, path: string, origin = path): Statement & Declaration {
  const value: Expression = { kind: 'import', name, path, origin, ...spanOf(span) };
  return { kind: 'declare', target: nameAt(span, name), value, reach: 'file', ...spanOf(span) };
}

export function labelled(span: Span, label: string, body: readonly Statement[]): Statement {
  const withLabel = (statement: Statement): Statement => {
    if (statement.kind === 'block') return { ...statement, body: statement.body.map(withLabel) };
    return statement.kind === 'while' || statement.kind === 'each' ? { ...statement, label } : statement;
  };
  return { kind: 'block', label, body: body.map(withLabel), ...spanOf(span) };
}

export interface Case {
  /** None for the default. */
  readonly values: readonly Expression[];
  readonly body: readonly Statement[];
  readonly fallsThrough: boolean;
}

/** No language can spell it. */
const SUBJECT = 'the subject';

/** A switch, as a block of branches. Without a subject, each case's values are tests. */
export function switchOf(span: Span, subject: Expression | undefined, cases: readonly Case[]): Statement {
  const bodyAt = (at: number): Statement[] => {
    const last = cases.findIndex(
      (each, later) => later >= at && (!each.fallsThrough || each.body.at(-1)?.kind === 'exit'),
    );
    return cases.slice(at, last < 0 ? undefined : last + 1).flatMap(({ body }) => body);
  };
  const matching = (value: Expression): Expression =>
    subject ? operationOf(nameAt(value, SUBJECT), 'case', value) : value;
  const leave: Statement = { kind: 'exit', exit: 'break', ...spanOf(span) };
  const branches = cases.flatMap(({ values }, at): Statement[] => {
    if (values.length === 0) return [];
    const [first, ...others] = values.map(matching);
    const rest = others.map((operand) => ({ operator: '||', operand }));
    const test: Expression = { kind: 'operation', first: first!, rest, ...spanOver(values) };
    return [{ kind: 'if', test, yes: [...bodyAt(at), leave], no: [], ...spanOf(test) }];
  });
  const fallback = cases.findIndex(({ values }) => values.length === 0);
  const naming: Statement[] = subject
    ? [{ kind: 'declare', target: nameAt(subject, SUBJECT), value: subject, ...spanOf(subject) }]
    : [];
  return {
    kind: 'block',
    takesBreak: true,
    body: [...naming, ...branches, ...(fallback < 0 ? [] : bodyAt(fallback))],
    ...spanOf(span),
  };
}
