import { once } from '../../core/base/on-demand.ts';
import { numberOf } from '../numbers.ts';
import { UNDEFINED } from '../scalars.ts';
import {
  assignmentOf,
  blockOf,
  callOf,
  declaring,
  doing,
  importing,
  literalAt,
  memberAt,
  nameAt,
  operationOf,
  switchOf,
} from '../syntax/build.ts';
import { cStyleStatement, tryStatement } from '../syntax/c-style.ts';
import {
  child,
  childrenNamed,
  descendants,
  ERROR,
  field,
  fieldsNamed,
  operands,
  SLIP,
  spanOf,
  type SyntaxNode,
} from '../syntax/nodes.ts';
import { parseFile } from '../syntax/parse-file.ts';
import type { Parse } from '../syntax/parser.ts';
import type { Access, ClassNode, Declaration, FunctionNode, Program, Statement } from '../tree.ts';
import { JavaScriptExpressions } from './expressions.ts';

/** These only exist for the type checker. */
const TYPES =
  /^(?:(?:interface|type_alias|ambient)_declaration|function_signature|empty_statement|hash_bang_line|debugger_statement)$/;

export function lowerJavaScript(text: string, parse: Parse): Program {
  return new JavaScriptStatements(text, parseFile(text, parse, { hasMembers: true })).program();
}

class JavaScriptStatements extends JavaScriptExpressions {
  protected lowerStatement(node: SyntaxNode): Statement[] | undefined {
    const span = spanOf(node);
    if (TYPES.test(node.name)) return [];
    switch (node.name) {
      case 'import_statement': {
        const origin = this.textOf(field(child(node, 'import_require_clause') ?? node, 'source')).slice(1, -1);
        const names = descendants(node, () => true).filter((each) => each.name === 'identifier');
        return names.map((name) => importing(name, this.textOf(name), this.textOf(name), origin));
      }
      case 'lexical_declaration':
      case 'variable_declaration':
        return childrenNamed(node, 'variable_declarator').flatMap((each): Statement[] => {
          const declaration = { ...this.declaration(each), ...span };
          if (node.name === 'lexical_declaration')
            return [
              {
                ...declaration,
                value: declaration.value ?? literalAt(node, UNDEFINED),
                access: child(node, 'const') && 'final',
              },
            ];
          return [{ ...declaration, reach: 'function' }];
        });
      case 'export_statement': {
        const value = field(node, 'value');
        const exported = value ? [doing(this.expression(value))] : this.statement(field(node, 'declaration'));
        return exported.map((each) =>
          each.kind === 'function' ? { ...each, node: { ...each.node, isPublic: true } } : each,
        );
      }
      case 'expression_statement':
        return child(node, 'internal_module')
          ? this.statement(child(node, 'internal_module'))
          : cStyleStatement(this, node);
      case 'internal_module':
      case 'module':
        return this.statement(field(node, 'body'));
      case 'function_declaration':
      case 'generator_function_declaration': {
        const lowered = this.function(node);
        return [{ kind: 'function', key: lowered.name!, node: lowered, ...span }];
      }
      case 'class_declaration':
      case 'abstract_class_declaration':
        return [{ kind: 'class', node: this.class(node), ...span }];
      case 'enum_declaration':
        return [this.enum(node)];
      case 'for_statement':
        return [this.countingLoop(node)];
      case 'for_in_statement':
        return [this.itemLoop(node)];
      case 'try_statement':
        return [tryStatement(this, node, this.statement(field(node, 'body')))];
      case 'switch_statement': {
        const cases = operands(field(node, 'body')).map((each) => ({
          values: fieldsNamed(each, 'value').map((value) => this.expression(value)),
          body: this.statements(fieldsNamed(each, 'body')),
          fallsThrough: true,
        }));
        return [switchOf(node, this.part(node, 'value'), cases)];
      }
      default:
        return cStyleStatement(this, node);
    }
  }

  protected class(node: SyntaxNode): ClassNode {
    const members = field(node, 'body')?.children ?? [];
    const isStatic = (member: SyntaxNode): boolean =>
      child(member, 'static') !== undefined || member.name !== 'public_field_definition';
    const initial = (member: SyntaxNode): Statement[] => {
      if (member.name === 'class_static_block') return this.statement(field(member, 'body'));
      if (member.name !== 'public_field_definition')
        return member.name === ERROR || member.name === SLIP ? this.statement(member) : [];
      return this.statement(member, () => {
        const declaration = this.declaration(member);
        // A decorator may set the field from outside.
        return [
          {
            ...declaration,
            value: child(member, 'decorator') ? undefined : declaration.value,
            access: this.accessOf(member),
          },
        ];
      });
    };
    const methods = members.flatMap((member, at) => {
      if (member.name !== 'method_definition') return [];
      const traits = {
        isWrapped: members[at - 1]?.name === 'decorator',
        isGetter: child(member, 'get') !== undefined,
        isPublic: !this.accessOf(member),
      };
      return [
        {
          ...(this.textOf(field(member, 'name')) === 'constructor'
            ? this.constructorOf(member)
            : this.function(member)),
          ...traits,
        },
      ];
    });
    const parents = operands(child(node, 'class_heritage')).flatMap((clause) =>
      clause.name === 'extends_clause' ? fieldsNamed(clause, 'value') : [],
    );
    return {
      name: this.textOf(field(node, 'name')) || 'anonymous class',
      parents: parents.map((each) => /(?<!\w)\w*$/.exec(this.textOf(each).slice(-80))![0]),
      hasHooks: members.some((member) => child(member, 'set')),
      statics: members.filter(isStatic).flatMap(initial),
      fields: members.filter((member) => !isStatic(member)).flatMap(initial),
      constructors: methods.filter(({ name }) => name === 'constructor'),
      methods: methods.filter(({ name }) => name !== 'constructor'),
      ...spanOf(node),
    };
  }

  private accessOf(member: SyntaxNode): Access | undefined {
    if (child(member, 'readonly')) return 'final';
    const isPrivate =
      this.textOf(child(member, 'accessibility_modifier')) === 'private' ||
      child(member, 'private_property_identifier');
    return isPrivate ? 'private' : undefined;
  }

  /** In TypeScript, a parameter that is marked `private` or the like is a field too. */
  private constructorOf(node: SyntaxNode): FunctionNode {
    const lowered = this.function(node);
    const copies = operands(field(node, 'parameters'))
      .filter((each) => child(each, 'accessibility_modifier', 'readonly'))
      .map((each) => this.part(each, 'pattern'))
      .map((name) => doing(assignmentOf(memberAt(name, nameAt(name, 'this'), this.textOf(name)), '=', name)));
    return { ...lowered, body: once(() => [...copies, ...lowered.body()]) };
  }

  private declaration(node: SyntaxNode): Statement & Declaration {
    const target = this.part(node, 'name');
    const value = field(node, 'value') && this.named(field(node, 'value'), this.textOf(target), node);
    return { ...declaring(target, value, this.typeOf(node)), ...spanOf(node) };
  }

  /** A member without a value is one more than the one before it. Looking a name up by its number is not followed. */
  private enum(node: SyntaxNode): Statement {
    const one = literalAt(node, numberOf(1, 'float64'));
    let before = literalAt(node, numberOf(-1, 'float64'));
    const members = operands(field(node, 'body')).map((each) => {
      const name = nameAt(field(each, 'name') ?? each, this.textOf(field(each, 'name') ?? each).replace(/['"]/g, ''));
      const value = field(each, 'value') ? this.part(each, 'value') : operationOf(before, '+', one);
      before = name;
      return { ...declaring(name, value), access: 'final' as const };
    });
    const name = this.textOf(field(node, 'name'));
    return {
      kind: 'class',
      node: { name, parents: [], statics: members, fields: [], constructors: [], methods: [], ...spanOf(node) },
      ...spanOf(node),
    };
  }

  private countingLoop(node: SyntaxNode): Statement {
    const start = field(node, 'initializer');
    const test = fieldsNamed(node, 'condition').find(({ name, isToken }) => !isToken && name !== 'empty_statement');
    const loop: Statement = {
      kind: 'while',
      test: test && this.expression(test),
      step: field(node, 'increment') ? [doing(this.part(node, 'increment'))] : [],
      body: this.statement(field(node, 'body')),
      copiesVariables:
        start?.name === 'lexical_declaration' && /=>|\bfunction\b|\) *\{/.test(this.textOf(field(node, 'body'))),
      ...spanOf(node),
    };
    const isExpression = start && !/_(?:declaration|statement)$/.test(start.name);
    return blockOf(node, [...(isExpression ? [doing(this.expression(start))] : this.statement(start)), loop]);
  }

  private itemLoop(node: SyntaxNode): Statement {
    const source = this.part(node, 'right');
    const items = child(node, 'in') ? callOf(nameAt(source, 'Object'), source, [source], 'keys') : source;
    const target = this.part(node, 'left');
    const body = this.statement(field(node, 'body'));
    if (child(node, 'let', 'const')) return { kind: 'each', target, items, body, ...spanOf(node) };
    // All turns share one variable.
    const item = nameAt(target, 'the item');
    const setting = child(node, 'var')
      ? { ...declaring(target, item), reach: 'function' as const }
      : doing(assignmentOf(target, '=', item));
    return { kind: 'each', target: item, items, body: [setting, ...body], ...spanOf(node) };
  }
}
