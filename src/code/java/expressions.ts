import { numberOf } from '../numbers.ts';
import { plainText } from '../scalars.ts';
import {
  assignmentOf,
  callOf,
  declaring,
  doing,
  lambdaOf,
  literalAt,
  nameAt,
  newOf,
  opaqueAt,
  returning,
  stepOf,
  testOf,
} from '../syntax/build.ts';
import { Lowering, type Unlinked } from '../syntax/lowering.ts';
import { child, childrenNamed, field, operands, spanOf, type SyntaxNode } from '../syntax/nodes.ts';
import type { ClassNode, Expression, Link, Parameter, Statement } from '../tree.ts';
import { javaLiteral } from './literals.ts';

/** Before `::`, a type, a constant or the object itself. */
const FIXED_RECEIVER = /(?:^|\.)(?:[A-Z][\w<>]*|this|super)$/;
/** Classes of the standard library whose methods a reference such as `String::trim` calls on its argument. */
const OF_ITEM = /^String::(?!valueOf$|format$)|::(?:toString|name|ordinal)$/;

export abstract class JavaExpressions extends Lowering {
  /** `parent` is what an anonymous class extends. */
  protected abstract classOf(node: SyntaxNode, body: SyntaxNode | undefined, parent?: string): ClassNode;
  protected abstract switchOf(node: SyntaxNode, isValue: boolean): Statement;

  /** With the brackets that may follow the name. Undefined for `var`. */
  protected typeOf(node: SyntaxNode, declarator = node): string | undefined {
    const type = this.typeName(field(node, 'type'));
    return type === 'var' || type === 'val'
      ? undefined
      : type && type + (this.typeName(field(declarator, 'dimensions')) ?? '');
  }

  protected parameters(node: SyntaxNode | undefined): Parameter[] {
    if (node?.name === 'identifier') return [{ target: this.name(node) }];
    return operands(node).map((each): Parameter => {
      if (each.name !== 'spread_parameter')
        return { target: this.name(field(each, 'name') ?? each), type: this.typeOf(each) };
      const [declarator, type] = operands(each).reverse();
      return { target: this.name(declarator ?? each), type: `${this.typeName(type)}[]`, gathers: 'items' };
    });
  }

  /** `type` is the declared one, which an array's braces do not repeat. */
  protected initial(node: SyntaxNode, type: string | undefined): Expression {
    if (node.name !== 'array_initializer') return this.expression(node);
    const items = operands(node).map((item) => ({ value: this.initial(item, type?.slice(0, -2)) }));
    return { kind: 'list', is: 'array', items, type, ...spanOf(node) };
  }

  protected unlink(node: SyntaxNode): Unlinked | undefined {
    const [before] = node.children;
    const { to } = node;
    if (!before) return undefined;
    if (node.name === 'array_access')
      return { before, link: { kind: 'index', index: this.part(node, 'index'), from: before.to, to } };
    if (node.name === 'field_access') {
      const name = node.children.at(-1)!;
      return { before, link: { kind: 'member', name: this.textOf(name), from: name.from, to } };
    }
    if (node.name !== 'method_invocation') return undefined;
    const name = field(node, 'name') ?? before;
    const items = this.argumentsOf(node).map((value) => ({ value }));
    if (name === before) return { before: this.name(name), link: { kind: 'call', items, from: name.from, to } };
    return { before, link: { kind: 'call', name: this.textOf(name), items, from: name.from, to } };
  }

  protected lowerExpression(node: SyntaxNode): Expression | undefined {
    const part = (name: string): Expression => this.part(node, name);
    switch (node.name) {
      case 'identifier':
      case 'this':
      case 'super':
        return this.name(node);
      case 'parenthesized_expression':
        return this.expression(operands(node)[0], node);
      case 'binary_expression':
        return this.operation(node);
      case 'unary_expression':
        return { kind: 'unary', operator: this.text[node.from]!, operand: part('operand'), ...spanOf(node) };
      case 'ternary_expression':
        return {
          kind: 'choice',
          test: part('condition'),
          yes: part('consequence'),
          no: part('alternative'),
          ...spanOf(node),
        };
      case 'cast_expression':
        return { kind: 'convert', type: this.typeOf(node) ?? '', operand: part('value'), ...spanOf(node) };
      case 'assignment_expression':
        return assignmentOf(part('left'), this.textOf(field(node, 'operator')), part('right'));
      case 'update_expression':
        return stepOf(
          node,
          this.expression(operands(node)[0], node),
          child(node, '++') ? '+' : '-',
          numberOf(1, 'int32'),
        );
      case 'array_creation_expression':
        return this.array(node);
      case 'object_creation_expression':
        return this.creation(node);
      case 'lambda_expression': {
        const body = field(node, 'body');
        const statements = body?.name === 'block' ? this.statement(body) : [returning(part('body'))];
        return lambdaOf(node, this.parameters(field(node, 'parameters')), statements);
      }
      case 'method_reference':
        return this.reference(node);
      case 'switch_expression':
        return { kind: 'body', body: [this.switchOf(node, true)], ...spanOf(node) };
      case 'class_literal':
        return testOf(node);
      case 'instanceof_expression': {
        // A pattern's variable is another name for the operand.
        const name = field(node, 'name');
        if (field(node, 'pattern')) return undefined;
        return testOf(node, [name ? assignmentOf(this.name(name), '=', part('left')) : part('left')]);
      }
    }
    const value = javaLiteral(this.text, node);
    return value && literalAt(node, value);
  }

  protected argumentsOf(node: SyntaxNode): Expression[] {
    return this.expressions(field(node, 'arguments'));
  }

  /** The last name of a type, without its arguments. */
  protected simpleName(type: SyntaxNode): string {
    return /(?<!\w)\w*$/.exec(this.textOf(type).replace(/<[^]*/, '').trimEnd())![0];
  }

  private array(node: SyntaxNode): Expression {
    const sizes = childrenNamed(node, 'dimensions_expr');
    const type =
      this.typeName(field(node, 'type')) + '[]'.repeat(sizes.length) + (this.typeName(child(node, 'dimensions')) ?? '');
    const braces = field(node, 'value');
    if (braces) return { ...this.initial(braces, type), from: node.from };
    return callOf(nameAt(node, 'new[]'), node, [
      literalAt(node, plainText(type)),
      ...sizes.flatMap((size) => this.expressions(size)),
    ]);
  }

  private pathOf(node: SyntaxNode): Expression {
    const [head = '', ...names] = this.textOf(node)
      .replace(/<[^]*/, '')
      .split(/(?<!\s)\s*\.\s*/);
    const links = names.map((name): Link => ({ kind: 'member', name, ...spanOf(node) }));
    return links.length === 0
      ? nameAt(node, head)
      : { kind: 'chain', head: nameAt(node, head), links, ...spanOf(node) };
  }

  private creation(node: SyntaxNode): Expression | undefined {
    const type = field(node, 'type');
    if (!type || node.children[0]!.name !== 'new') return undefined;
    const base = newOf(this.pathOf(type), node, this.argumentsOf(node));
    const body = child(node, 'class_body');
    if (!body) return base;
    // An anonymous class may change anything about what it extends.
    const anonymous = this.classOf(node, body, this.simpleName(type));
    const instance = returning(newOf(nameAt(node, anonymous.name), node, []));
    return {
      kind: 'body',
      body: [doing(opaqueAt(node, [base])), { kind: 'class', node: anonymous, ...spanOf(node) }, instance],
      ...spanOf(node),
    };
  }

  /** As a lambda of one parameter, which is named after the reference. */
  private reference(node: SyntaxNode): Expression {
    const [owner, method] = [node.children[0]!, node.children.at(-1)!];
    const item = nameAt(node, `the argument of ${this.textOf(node)}`);
    const receiver = /type/.test(owner.name) ? this.pathOf(owner) : this.expression(owner);
    const name = this.textOf(method);
    const lambda = (call: Expression): Expression => lambdaOf(node, [{ target: item }], [returning(call)]);
    if (name === 'new') return lambda(newOf(receiver, node, [item]));
    if (OF_ITEM.test(this.textOf(node))) return lambda(callOf(item, node, [], name));
    if (FIXED_RECEIVER.test(this.textOf(owner))) return lambda(callOf(receiver, node, [item], name));
    // The receiver is worked out once, where the reference stands.
    const kept = nameAt(owner, `the receiver of ${this.textOf(node)}`);
    const body = [declaring(kept, receiver), returning(lambda(callOf(kept, node, [item], name)))];
    return { kind: 'body', body, ...spanOf(node) };
  }
}
