import { attempt, uncertain, type Diagnostic, type Span } from '../../core/base/finding.ts';
import { checkNesting } from '../../core/base/limits.ts';
import { lineAround } from '../../core/base/lines.ts';
import { withoutLiterals } from '../../core/base/withheld.ts';
import { quote } from '../../core/base/words.ts';
import type { Expression, Link, Operand, Program, Statement } from '../tree.ts';
import { doing, nameAt, opaqueAt } from './build.ts';
import { descendants, ERROR, field, operands, SLIP, spanOf, type SyntaxNode } from './nodes.ts';
import type { ParsedFile } from './parse-file.ts';
import { passagesOfCode } from './passages.ts';

/** Nodes that hold statements, each of which answers for its own errors. */
const BODIES = /(?:block|body|body_declarations|statement_list)$/;
const STATEMENTS = /(?:block|statement|statement_list|declaration|definition)$/;

/** One step of a chain: what stands before the link, if anything does, and the link. */
export interface Unlinked {
  readonly before: SyntaxNode | Expression;
  readonly link: Link;
}

/**
 * What the four languages share in turning the parser's nodes into the small tree. Each language lists the nodes whose meaning
 * it models. Any other is kept as unfollowed, and is never dropped.
 */
export abstract class Lowering {
  readonly text: string;
  private readonly file: ParsedFile;
  private depth = 0;

  constructor(text: string, file: ParsedFile) {
    this.text = text;
    this.file = file;
  }

  /** Each of these gives undefined for a node that is not on the language's list. */
  protected abstract lowerStatement(node: SyntaxNode): Statement[] | undefined;
  protected abstract lowerExpression(node: SyntaxNode): Expression | undefined;
  protected abstract unlink(node: SyntaxNode): Unlinked | undefined;

  program(): Program {
    const { root, errors } = this.file;
    const statements = root.name === ERROR ? this.statement(root) : this.statements(root);
    return {
      statements,
      errors: Array.from(errors, ([node, error]) => ({ error, ...spanOf(node) })),
      passages: () => passagesOfCode(this.text, root),
    };
  }

  textOf(node: Span | undefined): string {
    return node ? this.text.slice(node.from, node.to) : '';
  }

  /** As written, without spaces. */
  typeName(node: Span | undefined): string | undefined {
    return this.textOf(node).replace(/\s+/g, '') || undefined;
  }

  name(node: Span): Expression {
    return nameAt(node, this.textOf(node));
  }

  /** Those that stand in a block, or in a list of nodes. */
  statements(within: SyntaxNode | readonly SyntaxNode[] | undefined): Statement[] {
    const nodes = within && 'children' in within ? within.children : (within ?? []);
    return nodes.flatMap((node) => this.statement(node));
  }

  statement(
    node: SyntaxNode | undefined,
    lower = (each: SyntaxNode): Statement[] | undefined => this.lowerStatement(each),
  ): Statement[] {
    if (!node || node.isToken) return [];
    const errors: Diagnostic[] = [];
    const isError = node.name === ERROR || node.name === SLIP;
    const body = this.nested(node, errors, (each) => (isError ? this.parts(each) : lower(each)));
    const isDefinition = body?.[0]?.kind === 'function' || body?.[0]?.kind === 'class';
    const error = errors[0] ?? (isDefinition || BODIES.test(node.name) ? undefined : this.errorIn(node));
    if (error) return [{ kind: 'unfollowed', cause: error, body: body ?? [], ...spanOf(node) }];
    return body ?? [this.unfollowed(node, this.nested(node, errors, (each) => this.parts(each)) ?? [])];
  }

  /** For a statement whose meaning is not modelled. Its `body` still runs, since it may hold a scan. */
  unfollowed(span: Span, body: readonly Statement[], mark = span): Statement {
    const heading = { from: mark.from, to: Math.min(mark.to, lineAround(this.text, mark.from).to) };
    const title = `Keyspan does not follow ${quote(withoutLiterals(this.textOf(heading)))}`;
    const cause = uncertain(title, 'It may change what is read.', 'paste the scan with its keys as literals', heading);
    return { kind: 'unfollowed', cause, body, ...spanOf(span) };
  }

  /** `around` stands in for the place of a node that the parser left out. */
  expression(node: SyntaxNode | undefined, around: Span = { from: 0, to: 0 }): Expression {
    if (!node) return opaqueAt(around);
    const errors: Diagnostic[] = [];
    return (
      this.nested(node, errors, (each) => this.chain(each)) ?? {
        kind: 'opaque',
        parts: [],
        error: errors[0],
        ...spanOf(node),
      }
    );
  }

  /** The expression in one of a node's fields. */
  part(node: SyntaxNode, name: string): Expression {
    return this.expression(field(node, name), node);
  }

  expressions(node: SyntaxNode | undefined): Expression[] {
    return operands(node).map((each) => this.expression(each));
  }

  /** A binary node and those down its left side, without recursion. */
  protected operation(node: SyntaxNode, spelt = (operator: string): string => operator): Expression {
    const rest: Operand[] = [];
    let left = node;
    for (; left.name === node.name && field(left, 'left'); left = field(left, 'left')!)
      rest.push({ operator: spelt(field(left, 'operator')?.name ?? ''), operand: this.part(left, 'right') });
    return left === node
      ? opaqueAt(node)
      : { kind: 'operation', first: this.expression(left), rest: rest.reverse(), ...spanOf(node) };
  }

  /** The children of a node that is not on the list, each as what it seems to be. */
  private parts({ children }: SyntaxNode): Statement[] {
    return children.flatMap((each) => {
      if (each.children.length === 0) return [];
      return STATEMENTS.test(each.name) || each.name === ERROR ? this.statement(each) : [doing(this.expression(each))];
    });
  }

  private opaque(node: SyntaxNode): Expression {
    const isStatement = ({ name }: SyntaxNode): boolean => STATEMENTS.test(name);
    const parts = operands(node).map((each): Expression =>
      isStatement(each)
        ? { kind: 'body', body: [this.unfollowed(each, this.statement(each))], ...spanOf(each) }
        : this.expression(each),
    );
    return opaqueAt(node, parts);
  }

  private chain(node: SyntaxNode): Expression {
    const links: Link[] = [];
    let head: SyntaxNode | Expression = node;
    while ('children' in head) {
      const step: Unlinked | undefined = this.unlink(head);
      if (step) links.push(step.link);
      head = step ? step.before : (this.lowerExpression(head) ?? this.opaque(head));
    }
    return links.length === 0
      ? head
      : { kind: 'chain', head, links: withMethodsNamed(links.reverse()), from: node.from, to: node.to };
  }

  private nested<T>(node: SyntaxNode, errors: Diagnostic[], lower: (node: SyntaxNode) => T): T | undefined {
    this.depth++;
    const lowered = attempt(errors, () => {
      checkNesting(this.depth, spanOf(node));
      return lower(node);
    });
    this.depth--;

    return lowered;
  }

  /** The first error that is the statement's own, and not one of a statement inside it. */
  private errorIn(statement: SyntaxNode): Diagnostic | undefined {
    if (!statement.hasError) return undefined;
    const own = descendants(statement, ({ name, hasError }) => hasError && !BODIES.test(name));
    return own.map((node) => this.file.errors.get(node)).find(Boolean);
  }
}

/** A member and the call after it become one link. */
function withMethodsNamed(links: readonly Link[]): Link[] {
  const joined: Link[] = [];
  for (const link of links) {
    const last = joined.at(-1);
    if (link.kind === 'call' && link.name === undefined && !link.isOptional && last?.kind === 'member')
      joined[joined.length - 1] = {
        kind: 'call',
        name: last.name,
        items: link.items,
        isNew: link.isNew,
        isOptional: last.isOptional,
        from: last.from,
        to: link.to,
      };
    else joined.push(link);
  }
  return joined;
}
