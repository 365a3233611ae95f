import { once } from '../../core/base/on-demand.ts';
import { assignmentOf, declaring, doing, memberAt, nameAt, newOf, returning, testOf } from '../syntax/build.ts';
import { child, childrenNamed, field, fieldsNamed, operands, spanOf, type SyntaxNode } from '../syntax/nodes.ts';
import {
  CONSTANT_NAME,
  CONSTANT_PLACE,
  type ClassNode,
  type Expression,
  type FunctionNode,
  type Parameter,
  type Statement,
} from '../tree.ts';
import { JavaExpressions } from './expressions.ts';

const FIELDS = ['field_declaration', 'constant_declaration'];
const CONSTRUCTORS = ['constructor_declaration', 'compact_constructor_declaration'];
/** Annotations by which other code sets a class's fields. */
const GETS_SETTERS =
  /@(?:[\w.]+\.)?(?:Data|Setter|(?:Super)?Builder|AllArgsConstructor|ConfigurationProperties|Json\w+)\b/;
/** With any other annotation, a framework may set a field from outside, whatever it starts as. */
const SETS_FIELD = /@(?!(?:SuppressWarnings|Deprecated|VisibleForTesting|No[nt]Null|Nonnull|Nullable|Getter)\b)/;

export abstract class JavaClasses extends JavaExpressions {
  protected classOf(node: SyntaxNode, body: SyntaxNode | undefined, parent?: string): ClassNode {
    const members =
      (child(body, 'enum_body_declarations') ?? body)?.children.filter(({ name }) => name !== 'enum_constant') ?? [];
    const name = parent === undefined ? this.textOf(field(node, 'name')) : `anonymous ${parent}`;
    const hasSetters = GETS_SETTERS.test(this.textOf(child(node, 'modifiers')));
    const isCallable = (member: SyntaxNode): boolean =>
      member.name === 'method_declaration' || CONSTRUCTORS.includes(member.name);
    const isOfInstance = (member: SyntaxNode): boolean =>
      member.name === 'block' || (member.name === 'field_declaration' && !hasModifier(member, 'static'));
    const others = members.filter((member) => !isCallable(member));
    const callables = (...kinds: string[]): FunctionNode[] =>
      members
        .filter((member) => kinds.includes(member.name) && field(member, 'body'))
        .map((member) => this.method(member));
    const heading = operands(node).filter((each) =>
      /^(?:superclass|super_interfaces|extends_interfaces)$/.test(each.name),
    );
    const lowered: ClassNode = {
      name,
      parents: parent
        ? [parent]
        : heading.flatMap((each) => operands(child(each, 'type_list') ?? each).map((type) => this.simpleName(type))),
      statics: this.statements(others.filter((member) => !isOfInstance(member))),
      fields: this.statements(others.filter(isOfInstance)).map((each) =>
        each.kind === 'declare' && hasSetters && each.access !== 'final'
          ? { ...each, value: undefined, access: undefined }
          : each,
      ),
      constructors: callables('constructor_declaration'),
      methods: callables('method_declaration'),
      ...spanOf(node),
    };
    if (node.name === 'record_declaration') return this.asRecord(node, lowered);
    return node.name === 'enum_declaration' ? this.asEnum(childrenNamed(body, 'enum_constant'), lowered) : lowered;
  }

  protected method(node: SyntaxNode): FunctionNode {
    return {
      name: this.textOf(field(node, 'name')),
      parameters: this.parameters(field(node, 'parameters')),
      returns: this.typeOf(node),
      body: once(() => this.statements(field(node, 'body'))),
      isStatic: hasModifier(node, 'static'),
      isPublic: hasModifier(node, 'public'),
      ...spanOf(node),
    };
  }

  protected declarations(node: SyntaxNode): Statement[] {
    const modifiers = this.textOf(child(node, 'modifiers'));
    const isField = FIELDS.includes(node.name);
    const isFinal = hasModifier(node, 'final') || node.name === 'constant_declaration';
    const isSetting = isField && (!isFinal || /@(?:Builder\.)?Default\b/.test(modifiers)) && SETS_FIELD.test(modifiers);
    const declared = (['private', 'public'] as const).find((word) => hasModifier(node, word));
    const access = isFinal ? 'final' : isSetting ? undefined : declared;
    return (node.name === 'resource' ? [node] : fieldsNamed(node, 'declarator')).map((declarator) => {
      const type = this.typeOf(node, declarator);
      const initial = isSetting ? undefined : field(declarator, 'value');
      const target = this.name(field(declarator, 'name') ?? declarator);
      const reach = isField && isFinal ? 'file' : undefined;
      return {
        kind: 'declare',
        target,
        type,
        value: initial && this.initial(initial, type),
        reach,
        access,
        ...spanOf(node),
      };
    });
  }

  /** With the fields, the accessors and the constructor that the compiler adds. */
  private asRecord(node: SyntaxNode, lowered: ClassNode): ClassNode {
    const parameters = this.parameters(field(node, 'parameters'));
    const fieldOf = ({ target }: Parameter): Expression =>
      memberAt(target, nameAt(target, 'this'), this.textOf(target));
    const copies = parameters.map((each) => doing(assignmentOf(fieldOf(each), '=', each.target)));
    const compact = child(field(node, 'body'), 'compact_constructor_declaration');
    const body = once(() => [...this.statements(field(compact, 'body')), ...copies]);
    const canonical = { name: lowered.name, parameters, body, ...spanOf(compact ?? field(node, 'parameters') ?? node) };
    const isWritten = lowered.constructors.some(
      (each) => each.parameters.map(({ type }) => type).join() === parameters.map(({ type }) => type).join(),
    );
    return {
      ...lowered,
      fields: parameters.map(({ target, type }) => ({ ...declaring(target, undefined, type), access: 'final' })),
      constructors: isWritten ? lowered.constructors : [canonical, ...lowered.constructors],
      methods: withDefaults(
        lowered,
        parameters.map((each) => accessor(this.textOf(each.target), fieldOf(each))),
      ),
    };
  }

  /** A constant with a body may override any method, and is not followed. */
  private asEnum(constants: readonly SyntaxNode[], lowered: ClassNode): ClassNode {
    const names = constants.map((each) => this.name(field(each, 'name') ?? each));
    const statics = constants.map((each, at): Statement => {
      const body = field(each, 'body');
      const value: Expression = body
        ? {
            kind: 'body',
            body: [
              { kind: 'class', node: this.classOf(each, body, lowered.name), ...spanOf(each) },
              returning(testOf(names[at]!)),
            ],
            ...spanOf(each),
          }
        : newOf(nameAt(each, lowered.name), each, this.argumentsOf(each));
      return { ...declaring(names[at]!, value), access: 'final' };
    });
    const span = { from: lowered.from, to: lowered.from };
    const all: Expression = { kind: 'list', is: 'array', items: names.map((value) => ({ value })), ...span };
    const methods = [
      { ...accessor('values', all), isStatic: true },
      accessor('name', nameAt(span, CONSTANT_NAME)),
      accessor('toString', nameAt(span, CONSTANT_NAME)),
      accessor('ordinal', nameAt(span, CONSTANT_PLACE)),
    ];
    return {
      ...lowered,
      constants: names.map((each) => this.textOf(each)),
      statics: [...statics, ...lowered.statics],
      methods: withDefaults(lowered, methods),
    };
  }
}

function hasModifier(node: SyntaxNode, word: string): boolean {
  return child(child(node, 'modifiers'), word) !== undefined;
}

function accessor(name: string, value: Expression): FunctionNode {
  return { name, parameters: [], body: () => [returning(value)], ...spanOf(value) };
}

/** The class's own methods, and those of `added` that it does not write itself. */
function withDefaults({ methods }: ClassNode, added: readonly FunctionNode[]): FunctionNode[] {
  return [
    ...methods,
    ...added.filter(({ name }) => !methods.some((own) => own.name === name && own.parameters.length === 0)),
  ];
}
