import type { Span } from '../../core/base/finding.ts';
import { numberOf } from '../numbers.ts';
import {
  assignmentOf,
  blockOf,
  declaring,
  doing,
  importing,
  labelled,
  lambdaOf,
  literalAt,
  nameAt,
  oneOrTuple,
  opaqueAt,
  returning,
  stepOf,
  switchOf,
  testOf,
  tupleOf,
  type Case,
} from '../syntax/build.ts';
import { child, childrenNamed, field, fieldsNamed, operands, spanOf, type SyntaxNode } from '../syntax/nodes.ts';
import { parseFile, type ParsedFile } from '../syntax/parse-file.ts';
import type { Parse } from '../syntax/parser.ts';
import type { Declaration, Program, Statement } from '../tree.ts';
import { NUMBER_TYPE } from './expressions.ts';
import { GoFunctions } from './functions.ts';

export function lowerGo(text: string, parse: Parse): Program {
  const file = parseFile(text, parse, {});
  const { statements, ...rest } = new GoStatements(text, file).program();
  const isFile = file.root.children[0]?.name === 'package_clause';
  const hoisted = statements.map((each): Statement =>
    isFile && each.kind === 'declare' && each.target.kind === 'name' ? { ...each, reach: 'file' } : each,
  );
  return { statements: hoisted, ...rest };
}

class GoStatements extends GoFunctions {
  constructor(text: string, file: ParsedFile) {
    super(text, file);
    for (const declaration of childrenNamed(file.root, 'type_declaration')) this.noteStructs(declaration);
  }

  protected lowerStatement(node: SyntaxNode): Statement[] | undefined {
    const span = spanOf(node);
    const [first, second] = operands(node);
    const start = (): Statement[] => this.statement(field(node, 'initializer'));
    switch (node.name) {
      case 'package_clause':
      case 'empty_statement':
      case 'fallthrough_statement':
      case 'goto_statement':
        return [];
      case 'type_declaration':
        this.noteStructs(node);
        return [];
      case 'block':
        return [blockOf(node, this.statements(node))];
      case 'statement_list':
        return this.statements(node);
      case 'expression_statement':
        return this.expressions(node).map(doing);
      case 'send_statement':
        return [doing(opaqueAt(node, this.expressions(node)))];
      case 'go_statement':
      case 'defer_statement': {
        // Either runs at a time that is not followed, as a function that outside code is given does.
        const { now, call } = this.later(node);
        return [blockOf(node, [...now, doing(opaqueAt(node, [lambdaOf(node, [], [call])]))])];
      }
      case 'import_declaration':
        return specsOf(node).map((spec) => {
          const origin = this.textOf(field(spec, 'path')).slice(1, -1);
          const path = /(?<!\w)(\w*)(?:\/v\d+)?$/.exec(origin)![1]!;
          return importing(spec, this.textOf(field(spec, 'name')) || path, path, origin);
        });
      case 'const_declaration':
        return this.constants(specsOf(node));
      case 'var_declaration':
        return specsOf(node)
          .flatMap((spec) => this.declarations(spec))
          .map((each) => (this.isExported(each.target) ? { ...each, access: 'public' } : each));
      case 'short_var_declaration':
        return [{ ...declaring(this.part(node, 'left'), this.part(node, 'right')), ...span }];
      case 'assignment_statement':
        return [
          doing(assignmentOf(this.part(node, 'left'), this.textOf(field(node, 'operator')), this.part(node, 'right'))),
        ];
      case 'inc_statement':
      case 'dec_statement':
        return [
          doing(
            stepOf(node, this.expression(first, node), node.name === 'inc_statement' ? '+' : '-', numberOf(1, 'big')),
          ),
        ];
      case 'function_declaration':
      case 'method_declaration': {
        const lowered = this.function(node, this.textOf(field(node, 'name')));
        return [
          {
            kind: 'function',
            key: `${lowered.self ? `${lowered.self.type}.` : ''}${lowered.name}()`,
            node: lowered,
            ...span,
          },
        ];
      }
      case 'if_statement': {
        const [yes = [], no = []] = ['consequence', 'alternative'].map((name) => this.statement(field(node, name)));
        return [blockOf(node, [...start(), { kind: 'if', test: this.part(node, 'condition'), yes, no, ...span }])];
      }
      case 'for_statement':
        return [this.loop(node)];
      case 'expression_switch_statement':
      case 'type_switch_statement':
      case 'select_statement':
        return [blockOf(node, [...start(), ...this.switch(node)])];
      case 'labeled_statement':
        return [labelled(node, this.textOf(first), this.statement(second))];
      case 'return_statement':
        return this.returning(node);
      case 'break_statement':
      case 'continue_statement':
        return [
          {
            kind: 'exit',
            exit: node.name === 'break_statement' ? 'break' : 'continue',
            label: first && this.textOf(first),
            ...span,
          },
        ];
      default:
        return undefined;
    }
  }

  private noteStructs(declaration: SyntaxNode): void {
    for (const spec of childrenNamed(declaration, 'type_spec')) {
      const list = child(child(spec, 'struct_type'), 'field_declaration_list');
      const fields = operands(list).flatMap((each) => {
        const type = this.typeName(field(each, 'type'));
        const names = fieldsNamed(each, 'name').map((name) => this.textOf(name));
        // An embedded field is named after its type.
        return names.length > 0
          ? names.map((name) => [name, type] as const)
          : [[/(?<!\w)\w*$/.exec(type ?? '')![0], undefined] as const];
      });
      const [name, type] = [this.textOf(field(spec, 'name')), this.textOf(field(spec, 'type'))];
      if (list) this.structs.set(name, fields);
      else if (NUMBER_TYPE.test(type) && !this.text.includes(`${name}) `)) this.aliases.set(name, type);
    }
  }

  /** Nothing can import the package `main`. */
  private isExported(name: Span): boolean {
    return /^\p{Lu}/u.test(this.textOf(name)) && !/^package main\b/m.test(this.text);
  }

  private declarations(spec: SyntaxNode, valuesFrom = spec): (Statement & Declaration)[] {
    const targets = fieldsNamed(spec, 'name').map((each) => this.name(each));
    const type = this.typeOf(field(valuesFrom, 'type'));
    const values = this.expressions(field(valuesFrom, 'value'));
    const isPointer = field(valuesFrom, 'type')?.name === 'pointer_type';
    if (values.length > 0 && values.length !== targets.length)
      return [{ ...declaring(oneOrTuple(targets), oneOrTuple(values)), ...spanOf(spec) }];
    return targets.map((target, at) => ({
      ...declaring(target, values[at] ?? (isPointer ? undefined : this.zeroOf(target, type)), type),
      ...spanOf(spec),
    }));
  }

  /** A constant without a value repeats the one above it, with the next `iota`. */
  private constants(specs: readonly SyntaxNode[]): Statement[] {
    let valuesFrom: SyntaxNode | undefined;
    return specs.flatMap((spec, turn) => {
      if (field(spec, 'value')) valuesFrom = spec;
      const iota: Statement = {
        ...declaring(nameAt(spec, 'iota'), literalAt(spec, numberOf(turn, 'big'))),
        access: 'final',
      };
      const counts = /\biota\b/.test(this.textOf(valuesFrom));
      return this.declarations(spec, valuesFrom).map(({ value, ...rest }): Statement => ({
        ...rest,
        access: 'final',
        value: value && counts ? { kind: 'body', body: [iota, returning(value)], ...spanOf(spec) } : value,
      }));
    });
  }

  private loop(node: SyntaxNode): Statement {
    const span = spanOf(node);
    const body = this.statement(field(node, 'body'));
    const heading = operands(node).find((each) => each.field !== 'body');
    if (heading?.name === 'range_clause') {
      const targets = this.expressions(field(heading, 'left'));
      const items = this.part(heading, 'right');
      if (!child(heading, '='))
        return { kind: 'each', target: tupleOf(heading, targets), items, pairs: true, body, ...span };
      const own = targets.map((each) => nameAt(each, `the item at ${each.from}`));
      const setting = targets.map((each, at) => doing(assignmentOf(each, '=', own[at]!)));
      return { kind: 'each', target: tupleOf(heading, own), items, pairs: true, body: [...setting, ...body], ...span };
    }
    if (heading?.name !== 'for_clause')
      return { kind: 'while', test: heading && this.expression(heading), step: [], body, ...span };
    const test = field(heading, 'condition') && this.part(heading, 'condition');
    const copiesVariables = /\bfunc\b/.test(this.textOf(node));
    const loop: Statement = {
      kind: 'while',
      test,
      step: this.statement(field(heading, 'update')),
      body,
      copiesVariables,
      ...span,
    };
    return blockOf(node, [...this.statement(field(heading, 'initializer')), loop]);
  }

  /** Which case of a `select` or of a switch on types runs is not followed. */
  private switch(node: SyntaxNode): Statement[] {
    const subject = field(node, 'value') && this.part(node, 'value');
    const cases = operands(node)
      .filter(({ name }) => name.endsWith('_case'))
      .map((each): Case => {
        const list = child(each, 'statement_list');
        const heading = { from: each.from, to: child(each, ':')?.from ?? each.to };
        const values = each.name === 'expression_case' ? this.expressions(field(each, 'value')) : [testOf(heading)];
        return {
          values: each.name === 'default_case' ? [] : values,
          body: [blockOf(each, [...this.communication(field(each, 'communication')), ...this.statement(list)])],
          fallsThrough: child(list, 'fallthrough_statement') !== undefined,
        };
      });
    if (node.name === 'expression_switch_statement') return [switchOf(node, subject, cases)];
    const alias = field(node, 'alias') ? declaring(this.part(node, 'alias'), subject) : subject && doing(subject);
    return [...(alias ? [alias] : []), switchOf(node, undefined, cases)];
  }

  private communication(node: SyntaxNode | undefined): Statement[] {
    if (node?.name !== 'receive_statement') return this.statement(node);
    const value = this.part(node, 'right');
    if (!field(node, 'left')) return [doing(value)];
    return [
      child(node, ':=')
        ? declaring(this.part(node, 'left'), value)
        : doing(assignmentOf(this.part(node, 'left'), '=', value)),
    ];
  }
}

function specsOf(node: SyntaxNode): SyntaxNode[] {
  return operands(node).flatMap((each) => (each.name.endsWith('_list') ? operands(each) : [each]));
}
