import type { Span } from '../../core/base/finding.ts';
import { once } from '../../core/base/on-demand.ts';
import { integerLiteral, numberOf, parseNumber } from '../numbers.ts';
import { ABSENT, NOTHING, plainText, truthOf, UNDEFINED } from '../scalars.ts';
import { assignmentOf, literalAt, nameAt, opaqueAt, returning, stepOf, testOf } from '../syntax/build.ts';
import { Lowering, type Unlinked } from '../syntax/lowering.ts';
import { child, childrenNamed, field, operands, spanOf, type SyntaxNode } from '../syntax/nodes.ts';
import { JAVASCRIPT_STRING } from '../syntax/quotings.ts';
import { stringOf } from '../syntax/strings.ts';
import { templateOf } from '../syntax/templates.ts';
import type { ClassNode, Entry, Expression, FunctionNode, Item, Parameter } from '../tree.ts';

const FUNCTIONS = ['arrow_function', 'function_expression', 'generator_function'];

export abstract class JavaScriptExpressions extends Lowering {
  protected abstract class(node: SyntaxNode): ClassNode;

  protected typeOf(node: SyntaxNode): string | undefined {
    return this.typeName(operands(field(node, 'type'))[0]);
  }

  protected function(node: SyntaxNode, name = this.textOf(field(node, 'name')) || null): FunctionNode {
    const body = field(node, 'body');
    const only = field(node, 'parameter');
    const written = operands(field(node, 'parameters')).filter((each) => field(each, 'pattern')?.name !== 'this');
    return {
      name,
      parameters: only ? [{ target: this.name(only) }] : written.map((each) => this.binding(each)),
      body: once(() =>
        body?.name === 'statement_block' ? this.statements(body) : [returning(this.part(node, 'body'))],
      ),
      isStatic: child(node, 'static') !== undefined,
      suspends: child(node, '*') ? 'generator' : child(node, 'async') && 'async',
      bindsThis: node.name !== 'arrow_function',
      ...spanOf(node),
    };
  }

  /** A function takes the name that it is given to. */
  protected named(node: SyntaxNode | undefined, name: string, around: Span): Expression {
    if (!node || !FUNCTIONS.includes(node.name)) return this.expression(node, around);
    return { kind: 'function', node: this.function(node, name), ...spanOf(node) };
  }

  protected unlink(node: SyntaxNode): Unlinked | undefined {
    const isNew = node.name === 'new_expression';
    const before = node.children[isNew ? 1 : 0];
    const last = node.children.at(-1);
    if (!before || !last) return undefined;
    const isOptional = child(node, 'optional_chain', '?.') !== undefined;
    if (node.name === 'member_expression')
      return { before, link: { kind: 'member', isOptional, name: this.textOf(last), ...spanOf(last) } };
    if (node.name === 'subscript_expression')
      return {
        before,
        link: { kind: 'index', isOptional, index: this.part(node, 'index'), from: before.to, to: node.to },
      };
    // A tag does not get the text that its template spells.
    if ((!isNew && node.name !== 'call_expression') || last.name === 'template_string') return undefined;
    return {
      before,
      link: {
        kind: 'call',
        isNew,
        isOptional,
        items: this.items(field(node, 'arguments')),
        ...spanOf(isNew ? node : last),
      },
    };
  }

  protected lowerExpression(node: SyntaxNode): Expression | undefined {
    const span = spanOf(node);
    const part = (name: string): Expression => this.part(node, name);
    const operand = (at: number): Expression => this.expression(operands(node).at(at), node);
    const operator = field(node, 'operator')?.name ?? '=';
    switch (node.name) {
      case 'identifier':
      case 'property_identifier':
      case 'private_property_identifier':
      case 'shorthand_property_identifier':
      case 'shorthand_property_identifier_pattern':
      case 'this':
      case 'super':
        return this.name(node);
      case 'undefined':
        return literalAt(node, UNDEFINED);
      case 'null':
        return literalAt(node, NOTHING);
      case 'true':
      case 'false':
        return literalAt(node, truthOf(node.name === 'true'));
      case 'number':
        return this.number(node);
      case 'string':
        return literalAt(node, stringOf(this.text, node, JAVASCRIPT_STRING));
      case 'regex':
        return testOf(node);
      case 'template_string':
        return templateOf(
          this.text,
          node,
          { from: node.from + 1, to: node.to - 1 },
          JAVASCRIPT_STRING,
          childrenNamed(node, 'template_substitution'),
          (hole) => ({
            value: this.expression(operands(hole)[0], hole),
          }),
        );
      case 'parenthesized_expression':
      case 'instantiation_expression':
      case 'as_expression':
      case 'satisfies_expression':
      case 'non_null_expression':
      case 'computed_property_name':
        return operand(0);
      case 'type_assertion':
        return operand(-1);
      case 'await_expression':
      case 'yield_expression':
        return { kind: 'pause', operand: operand(0), isAwait: node.name === 'await_expression', ...span };
      case 'binary_expression':
        return this.operation(node);
      case 'unary_expression':
        if (operator === 'delete') return assignmentOf(part('argument'), '=', literalAt(node, ABSENT));
        return { kind: 'unary', operator, operand: part('argument'), ...span };
      case 'update_expression':
        return stepOf(node, part('argument'), operator, numberOf(1, 'float64'));
      case 'ternary_expression':
        return { kind: 'choice', test: part('condition'), yes: part('consequence'), no: part('alternative'), ...span };
      case 'assignment_expression':
      case 'augmented_assignment_expression': {
        const name = /(?<!\w)\w*$/.exec(this.textOf(field(node, 'left')).slice(-80))![0];
        return assignmentOf(part('left'), operator, this.named(field(node, 'right'), name, node));
      }
      case 'sequence_expression':
        return testOf(node, this.expressions(node));
      case 'array':
        return /[[,]\s*,/.test(this.between(node))
          ? undefined
          : { kind: 'list', is: 'growing', items: this.items(node), ...span };
      case 'array_pattern':
        return { kind: 'list', is: 'fixed', items: this.patternItems(node), ...span };
      case 'object':
        return this.object(node);
      case 'object_pattern':
        return { kind: 'record', entries: operands(node).map((each) => this.patternProperty(each)), ...span };
      case 'class': {
        const lowered = this.class(node);
        return {
          kind: 'body',
          body: [{ kind: 'class', node: lowered, ...span }, returning(nameAt(node, lowered.name))],
          ...span,
        };
      }
      default:
        return FUNCTIONS.includes(node.name) ? { kind: 'function', node: this.function(node), ...span } : undefined;
    }
  }

  /** A name or a pattern, with its type and its default. */
  protected binding(node: SyntaxNode): Parameter {
    const isWrapped = /_parameter$|assignment_pattern$/.test(node.name);
    const pattern = (isWrapped && (field(node, 'pattern') ?? field(node, 'left'))) || node;
    const fallback = isWrapped ? (field(node, 'value') ?? field(node, 'right')) : undefined;
    const gathers = pattern.name === 'rest_pattern' ? 'items' : undefined;
    return {
      target: this.expression(gathers ? operands(pattern)[0] : pattern, node),
      type: this.typeOf(node),
      fallback: fallback && this.expression(fallback),
      gathers,
    };
  }

  /** A list's own punctuation, with an `x` for each item. */
  private between(node: SyntaxNode): string {
    const parts = operands(node);
    return [...parts, undefined]
      .map((each, at) =>
        this.text.slice(parts[at - 1]?.to ?? node.from, each?.from ?? node.to).replace(/\/\/.*|\/\*[^]*?\*\//g, ''),
      )
      .join('x');
  }

  /** A comma alone passes over an item. */
  private patternItems(node: SyntaxNode): Item[] {
    const parts = operands(node);
    return this.between(node)
      .split(',')
      .flatMap((slot, at, slots): Item[] => {
        if (!slot.includes('x')) return at === slots.length - 1 ? [] : [{ value: testOf(node) }];
        const { target, fallback, gathers } = this.binding(parts.shift()!);
        return [{ value: target, fallback, spreads: gathers }];
      });
  }

  private items(node: SyntaxNode | undefined): Item[] {
    return operands(node).map((each) =>
      each.name === 'spread_element'
        ? { value: this.expression(operands(each)[0], each), spreads: 'items' }
        : { value: this.expression(each) },
    );
  }

  private number(node: SyntaxNode): Expression | undefined {
    const written = this.textOf(node).replaceAll('_', '');
    const whole = integerLiteral(written.replace(/n$/, ''));
    const value =
      whole === undefined
        ? parseNumber(written, 'float64')
        : numberOf(whole, written.endsWith('n') ? 'big' : 'float64');
    return value && literalAt(node, value);
  }

  private keyOf(node: SyntaxNode): Expression | null {
    if (node.name === 'spread_element' || node.name === 'rest_pattern') return null;
    const key = field(node, 'key') ?? field(node, 'name') ?? field(node, 'left') ?? node;
    return /identifier/.test(key.name) ? literalAt(key, plainText(this.textOf(key))) : this.expression(key);
  }

  /** An accessor runs code where the text shows no call, so an object that has one is not followed. */
  private object(node: SyntaxNode): Expression {
    const entries = operands(node).map((each): Entry => {
      const key = this.keyOf(each);
      if (each.name === 'method_definition')
        return { key, value: { kind: 'function', node: this.function(each), ...spanOf(each) } };
      return {
        key,
        value: this.named(
          key ? (field(each, 'value') ?? each) : operands(each)[0],
          this.textOf(key ?? undefined),
          each,
        ),
      };
    });
    const lowered: Expression = { kind: 'record', entries, ...spanOf(node) };
    return operands(node).some((each) => child(each, 'get', 'set')) ? opaqueAt(node, [lowered]) : lowered;
  }

  private patternProperty(node: SyntaxNode): Entry {
    const { target, fallback } = this.binding(node.name === 'pair_pattern' ? (field(node, 'value') ?? node) : node);
    return { key: this.keyOf(node), value: target, fallback };
  }
}
