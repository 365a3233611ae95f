import { once } from '../../core/base/on-demand.ts';
import { plainText } from '../scalars.ts';
import { callOf, declaring, doing, literalAt, opaqueAt } from '../syntax/build.ts';
import { child, childrenNamed, descendants, field, operands, spanOf, type SyntaxNode } from '../syntax/nodes.ts';
import {
  CONSTANT_NAME,
  type ClassNode,
  type Declaration,
  type Expression,
  type FunctionNode,
  type Statement,
} from '../tree.ts';
import { PythonExpressions } from './expressions.ts';

/** Decorators that change neither what a function is given nor what it gives. */
const PLAIN_DECORATORS = new Set(
  `staticmethod classmethod property abstractmethod abc.abstractmethod override typing.override final typing.final wraps
  functools.wraps dataclass dataclasses.dataclass total_ordering functools.total_ordering unique enum.unique`.split(
    /\s+/,
  ),
);
/** Methods by which Python runs a class's code where the text shows no call. */
const HOOKS = /^__(?:new|[gs]etattr|getattribute|delattr|bool|len|init_subclass|[gs]et)__$/;
const ENUMS = ['Enum', 'IntEnum', 'StrEnum'];
const PLAIN_PARENTS = ['object', 'ABC', 'Generic', 'Protocol'];

export abstract class PythonDefinitions extends PythonExpressions {
  /** `@d def f` is `def f`, and then `f = d(f)`. */
  protected definition(node: SyntaxNode): Statement[] {
    const definition = field(node, 'definition') ?? node;
    const name = this.name(field(definition, 'name') ?? definition);
    const defining: Statement =
      definition.name === 'class_definition'
        ? { kind: 'class', node: this.class(definition, definition !== node), ...spanOf(definition) }
        : { kind: 'function', key: this.textOf(name), node: this.function(definition), ...spanOf(definition) };
    const wrapped = this.decorators(node).reduceRight(
      (inner, decorator) => callOf(decorator, decorator, [inner]),
      name,
    );
    return wrapped === name ? [defining] : [defining, declaring(name, wrapped)];
  }

  private decoratorNames(node: SyntaxNode): string[] {
    return childrenNamed(node, 'decorator').map((each) => /[\w.]+/.exec(this.textOf(each))?.[0] ?? '');
  }

  /** Those that may change something. */
  private decorators(node: SyntaxNode): Expression[] {
    const names = this.decoratorNames(node);
    return childrenNamed(node, 'decorator').flatMap((each, at) =>
      PLAIN_DECORATORS.has(names[at]!) ? [] : this.expressions(each),
    );
  }

  private function(node: SyntaxNode): FunctionNode {
    const name = this.textOf(field(node, 'name'));
    const body = field(node, 'body') ?? node;
    const isOwn = (each: SyntaxNode): boolean => each.name !== 'function_definition' && each.name !== 'lambda';
    const yields =
      this.textOf(body).includes('yield') && descendants(body, isOwn).some((each) => each.name === 'yield');
    const suspends = yields ? 'generator' : child(node, 'async') && 'async';
    return {
      name,
      parameters: this.parameters(field(node, 'parameters')),
      body: once(() => this.statements(body)),
      suspends,
      ...spanOf(node),
    };
  }

  private method(member: SyntaxNode): FunctionNode {
    const lowered = this.function(field(member, 'definition') ?? member);
    const names = this.decoratorNames(member);
    const isWrapped = names.some((name) => !PLAIN_DECORATORS.has(name));
    const traits = {
      isWrapped,
      isPublic: !lowered.name!.startsWith('_'),
      isGetter: names.some((name) => /^(?:(?:functools\.)?cached_)?property$/.test(name)),
    };
    if (names.includes('staticmethod')) return { ...lowered, ...traits, isStatic: true };
    const [self, ...parameters] = lowered.parameters;
    return { ...lowered, ...traits, self, parameters, isStatic: names.includes('classmethod') };
  }

  private class(node: SyntaxNode, isDecorated: boolean): ClassNode {
    const members = field(node, 'body')?.children ?? [];
    const isMethod = (member: SyntaxNode): boolean =>
      (field(member, 'definition') ?? member).name === 'function_definition';
    const written = members.filter(isMethod);
    const methods = written.map((member) => this.method(member));
    const heading = operands(field(node, 'superclasses'));
    const parents = heading
      .filter(({ name }) => name !== 'keyword_argument')
      .map((each) => /(?<!\w)(\w*)$/.exec(this.textOf(each).replace(/\[[^]*/, ''))![1]!)
      .filter((name) => !PLAIN_PARENTS.includes(name));
    const hasMetaclass = heading.some((each) => /^metaclass\s*=(?!\s*(?:abc\.)?ABCMeta)/.test(this.textOf(each)));
    const hasSetter = written.some((member) => this.decoratorNames(member).some((name) => name.endsWith('.setter')));
    const hasHooks = hasMetaclass || hasSetter || methods.some(({ name }) => HOOKS.test(name!));
    const constructors = methods.filter(({ name }) => name === '__init__');
    const isEnum = parents.some((name) => ENUMS.includes(name));
    // A dataclass or a model takes the fields that it annotates from its caller.
    const isFilled = isDecorated || parents.length > 0;
    const body = this.statements(members.filter((member) => !isMethod(member)));
    const isAliased = isEnum && mayHaveAlias(body);
    const statics = body.flatMap((each) => {
      if (each.kind !== 'declare') return [each];
      if (isEnum) return hasHooks || constructors.length > 0 || isAliased ? [] : enumMember(each);
      return isFilled && each.type !== undefined && !/^(?:\w+\.)?(?:ClassVar|Final)\b/.test(each.type) ? [] : [each];
    });
    const isWhole = isEnum && statics.length === members.filter((each) => child(each, 'assignment')).length;
    return {
      name: this.textOf(field(node, 'name')),
      parents,
      hasHooks,
      constants: isWhole
        ? statics.flatMap((each) => (each.kind === 'declare' ? this.textOf(each.target) : []))
        : undefined,
      statics: [
        ...statics,
        ...written.flatMap((member) => this.decorators(member).map((each) => doing(opaqueAt(each, [each])))),
      ],
      fields: [],
      constructors,
      methods: methods.filter((each) => !constructors.includes(each)),
      ...spanOf(node),
    };
  }
}

/** A member with an earlier one's value is only another name for it. One whose value is worked out may be such. */
function mayHaveAlias(body: readonly Statement[]): boolean {
  const values = body.flatMap((each) => (each.kind === 'declare' && each.value ? [each.value] : []));
  const shown = values.flatMap((each) => (each.kind === 'literal' ? [each.value] : []));
  const distinct = new Set(
    shown.map((each) => ('text' in each ? each.text : 'value' in each ? Number(each.value) : null)),
  );
  return distinct.size < values.length;
}

function enumMember(statement: Statement & Declaration): Statement[] {
  const { target, value } = statement;
  if (target.kind !== 'name' || value?.kind !== 'literal') return [];
  const name = literalAt(target, plainText(target.name));
  const entries = Object.entries({ name, value, [CONSTANT_NAME]: name }).map(([key, part]) => ({
    key: literalAt(target, plainText(key)),
    value: part,
  }));
  return [{ ...statement, access: 'final', value: { kind: 'record', entries, ...spanOf(statement) } }];
}
