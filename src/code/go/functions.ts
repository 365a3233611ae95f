import { LIMITS } from '../../core/base/limits.ts';
import { once } from '../../core/base/on-demand.ts';
import {
  assignmentOf,
  declaring,
  doing,
  handlerOf,
  nameAt,
  oneOrTuple,
  opaqueAt,
  returning,
  testOf,
} from '../syntax/build.ts';
import { descendants, field, fieldsNamed, newNode, operands, spanOf, type SyntaxNode } from '../syntax/nodes.ts';
import type { FunctionNode, Parameter, Statement } from '../tree.ts';
import { GoExpressions } from './expressions.ts';

/** No program can spell it. */
const BODY = 'the body';

export abstract class GoFunctions extends GoExpressions {
  /** The named results of the function that is being lowered. */
  private results: readonly Parameter[] = [];
  private defers = false;

  protected function(node: SyntaxNode, name: string | null): FunctionNode {
    const result = field(node, 'result');
    const [receiver] = operands(field(node, 'receiver'));
    const [self] = this.parameters(field(node, 'receiver'));
    return {
      name,
      self: self && {
        ...self,
        type: self.type?.replace(/\[.*/, ''),
        isCopied: field(receiver, 'type')?.name !== 'pointer_type',
      },
      parameters: this.parameters(field(node, 'parameters')),
      returns: result?.name === 'parameter_list' ? undefined : this.typeOf(result),
      body: once(() => this.body(field(node, 'body') ?? newNode('block', node), result)),
      isPublic: /^\p{Lu}/u.test(name ?? ''),
      ...spanOf(node),
    };
  }

  private body(block: SyntaxNode, result: SyntaxNode | undefined): Statement[] {
    const span = spanOf(block);
    const results =
      result?.name === 'parameter_list' ? this.parameters(result).filter(({ target }) => target.kind === 'name') : [];
    this.results = results;
    this.defers = this.textOf(block).includes('defer');
    let body = this.deferring(
      block.children.flatMap((each) => (each.name === 'statement_list' ? each.children : [each])),
    );
    // What a branch or a loop defers runs at the end too.
    if (this.defers) body = [{ kind: 'try', body, handlers: [], after: [doing(opaqueAt(block))], ...span }];
    if (results.length > 0) {
      const zeros = results.map(({ target, type }) => declaring(target, this.zeroOf(target, type), type));
      body = [
        ...zeros,
        { kind: 'block', label: BODY, body, ...span },
        returning(oneOrTuple(results.map(({ target }) => target))),
      ];
    }
    const jump =
      this.textOf(block).includes('goto') &&
      descendants(block, () => true).find((each) => each.name === 'goto_statement');
    return jump ? [this.unfollowed(block, body, jump)] : body;
  }

  /** With named results, it sets them and leaves the body, so that what is deferred can still change them. */
  protected returning(node: SyntaxNode): Statement[] {
    const [list] = operands(node);
    const value = list && this.expression(list);
    if (this.results.length === 0 || (value && !this.defers))
      return [{ kind: 'exit', exit: 'return', value, ...spanOf(node) }];
    const setting = value
      ? [doing(assignmentOf(oneOrTuple(this.results.map(({ target }) => target)), '=', value))]
      : [];
    return [...setting, { kind: 'exit', exit: 'break', label: BODY, ...spanOf(node) }];
  }

  /** The arguments of a deferred call or of a goroutine are worked out at once, and the call is made later. */
  protected later(node: SyntaxNode): { now: Statement[]; call: Statement } {
    const call = this.expression(operands(node)[0], node);
    const link = call.kind === 'chain' ? call.links.at(-1) : undefined;
    if (call.kind !== 'chain' || link?.kind !== 'call') return { now: [], call: doing(call) };
    const kept = link.items.map(({ value }) => nameAt(value, `the argument at ${value.from}`));
    const items = link.items.map((item, at) => ({ ...item, value: kept[at]! }));
    return {
      now: link.items.map(({ value }, at) => declaring(kept[at]!, value)),
      call: doing({ ...call, links: [...call.links.slice(0, -1), { ...link, items }] }),
    };
  }

  /** A `defer` at the top of a function is a `finally` for all that follows it. One that recovers is a `catch` too. */
  private deferring(nodes: readonly SyntaxNode[]): Statement[] {
    const at = nodes.findIndex(({ name, hasError }) => name === 'defer_statement' && !hasError);
    const node = nodes[at];
    if (!node || nodes.filter(({ name }) => name === node.name).length > LIMITS.nesting) return this.statements(nodes);
    const before = this.statements(nodes.slice(0, at));
    const { now, call } = this.later(node);
    const recovery = this.text.slice(node.from, node.to).indexOf('recover()');
    const handlers =
      recovery < 0
        ? []
        : [handlerOf({ from: node.from + recovery, to: node.from + recovery + 'recover()'.length }, undefined, [])];
    return [
      ...before,
      ...now,
      { kind: 'try', body: this.deferring(nodes.slice(at + 1)), handlers, after: [call], ...spanOf(node) },
    ];
  }

  private parameters(node: SyntaxNode | undefined): Parameter[] {
    return operands(node).flatMap((parameter) => {
      const gathers = parameter.name.startsWith('variadic') ? ('items' as const) : undefined;
      const type = `${gathers ? '[]' : ''}${this.typeOf(field(parameter, 'type'))}`;
      const names = fieldsNamed(parameter, 'name').map((each) => this.name(each));
      return (names.length > 0 ? names : [testOf(parameter)]).map((target) => ({ target, type, gathers }));
    });
  }
}
