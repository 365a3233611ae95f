import type { Diagnostic, Span } from '../core/base/finding.ts';
import type { Passage } from '../text/passages/passage.ts';
import type { Scalar } from './scalars.ts';

// The one small tree that every language is lowered to. Each node has the span of the text that it stands for.

export interface Program {
  readonly statements: readonly Statement[];
  /** Each syntax error, with the text that it hides. */
  readonly errors: readonly (Span & { readonly error: Diagnostic })[];
  /** Every literal and comment. */
  passages(this: void): Passage[];
}

export type Expression = Span &
  (
    | { readonly kind: 'literal'; readonly value: Scalar }
    | { readonly kind: 'name'; readonly name: string }
    /** What an import binds a name to. `origin` is the package or the module, as written. */
    | { readonly kind: 'import'; readonly name: string; readonly path: string; readonly origin: string }
    /** `a.b(c)[d]`, flat, since a builder's chain can be longer than any stack. */
    | { readonly kind: 'chain'; readonly head: Expression; readonly links: readonly Link[] }
    /** `a + b - c`, worked out from left to right. */
    | { readonly kind: 'operation'; readonly first: Expression; readonly rest: readonly Operand[] }
    | { readonly kind: 'unary'; readonly operator: string; readonly operand: Expression }
    | { readonly kind: 'choice'; readonly test: Expression; readonly yes: Expression; readonly no: Expression }
    /** A string with values in it. `format` is a Python format specification. */
    | { readonly kind: 'template'; readonly parts: readonly { value: Expression; format?: Expression }[] }
    /** A `fixed` list is a tuple. An `array` can change its items but not its length. A `value` is an array that is copied whole. */
    | {
        readonly kind: 'list';
        readonly items: readonly Item[];
        readonly is: 'fixed' | 'array' | 'value' | 'growing' | 'set';
        readonly type?: string;
      }
    | { readonly kind: 'record'; readonly entries: readonly Entry[]; readonly type?: string }
    | { readonly kind: 'convert'; readonly type: string; readonly operand: Expression }
    | { readonly kind: 'function'; readonly node: FunctionNode }
    | Assignment
    /** Statements that stand for a value, which they return. */
    | { readonly kind: 'body'; readonly body: readonly Statement[] }
    /** `await` or `yield`: other code may run here. */
    | { readonly kind: 'pause'; readonly operand: Expression; readonly isAwait: boolean }
    /** Something that is not followed. Its parts still run, since they may hold a scan. Unless it is pure, it may change them. */
    | {
        readonly kind: 'opaque';
        readonly parts: readonly Expression[];
        readonly isPure?: true;
        readonly error?: Diagnostic;
      }
  );

interface Assignment {
  readonly kind: 'assign';
  readonly target: Expression;
  readonly value: Expression;
  /** The `+` of `+=`. */
  readonly operator?: string;
  /** Set for `i++`. */
  readonly givesOld?: boolean;
  /** Set for Python's `:=`, which never sets a variable outside its function. */
  readonly isLocal?: boolean;
}

export interface Operand {
  readonly operator: string;
  readonly operand: Expression;
}

/** Its span runs from its own name or bracket to its end. */
export type Link = Span & {
  /** Set after `?.`, which ends the chain at a null. */
  readonly isOptional?: boolean;
} & (
    | { readonly kind: 'member'; readonly name: string }
    | { readonly kind: 'index'; readonly index: Expression }
    | { readonly kind: 'slice'; readonly start?: Expression; readonly end?: Expression }
    /** With a `name`, it is a method of what stands before it. */
    | { readonly kind: 'call'; readonly name?: string; readonly items: readonly Item[]; readonly isNew?: boolean }
  );

/** An argument, or an item of a list. */
export interface Item {
  readonly value: Expression;
  readonly name?: string;
  /** `*items` or `**named`. */
  readonly spreads?: 'items' | 'named';
  /** In a pattern, for when the value is missing. */
  readonly fallback?: Expression;
}

export interface Entry {
  /** Null for a record that is spread into this one. */
  readonly key: Expression | null;
  readonly value: Expression;
  readonly fallback?: Expression;
}

export interface Parameter {
  /** A name, or a list or record of names. */
  readonly target: Expression;
  readonly type?: string;
  readonly fallback?: Expression;
  readonly gathers?: 'items' | 'named';
  /** Set on a Go method's receiver that is no pointer. */
  readonly isCopied?: boolean;
}

export interface FunctionNode extends Span {
  readonly name: string | null;
  readonly parameters: readonly Parameter[];
  readonly returns?: string;
  /** Most functions of a file are never run, so each is only lowered when it is asked for. */
  body(this: void): readonly Statement[];
  /** The parameter that takes the object, where the language writes one. */
  readonly self?: Parameter;
  readonly isStatic?: boolean;
  /** Set when code in other files may call it. */
  readonly isPublic?: boolean;
  /** Set when a call gives a promise, a coroutine or a generator, and its body runs in parts. */
  readonly suspends?: 'async' | 'generator';
  /** Set on a JavaScript function that has a `this` of its own. */
  readonly bindsThis?: boolean;
  /** Set on a method that runs when it is named. */
  readonly isGetter?: boolean;
  /** Set on a method that a decorator may have replaced. */
  readonly isWrapped?: boolean;
}

export interface Declaration {
  readonly kind: 'declare';
  readonly target: Expression;
  readonly type?: string;
  readonly value?: Expression;
  /** `function` is JavaScript's `var`. A `file` name can be used above its declaration. */
  readonly reach?: 'function' | 'file';
  readonly access?: Access;
}

/** Who may set a variable: nothing, only the code of its own class, or any program that uses this file. */
export type Access = 'final' | 'private' | 'public';

export interface ClassNode extends Span {
  readonly name: string;
  /** The last names of what it extends and implements. */
  readonly parents: readonly string[];
  /** Set when it has setters or hooks by which reading or writing a field runs code. */
  readonly hasHooks?: boolean;
  /** Of an enum, the names of its constants. */
  readonly constants?: readonly string[];
  readonly statics: readonly Statement[];
  readonly fields: readonly Statement[];
  readonly constructors: readonly FunctionNode[];
  readonly methods: readonly FunctionNode[];
}

export type ExitKind = 'return' | 'break' | 'continue' | 'throw';

export type Statement = Span &
  (
    | { readonly kind: 'do'; readonly expression: Expression }
    | Declaration
    /** Python's `global` and `nonlocal`. */
    | { readonly kind: 'outer'; readonly names: readonly string[]; readonly isGlobal: boolean }
    | {
        readonly kind: 'if';
        readonly test: Expression;
        readonly yes: readonly Statement[];
        readonly no: readonly Statement[];
      }
    | Loop
    | {
        readonly kind: 'block';
        readonly body: readonly Statement[];
        readonly label?: string;
        readonly takesBreak?: true;
      }
    | {
        readonly kind: 'try';
        readonly body: readonly Statement[];
        readonly handlers: readonly Handler[];
        /** Python's `else`. */
        readonly otherwise?: readonly Statement[];
        readonly after: readonly Statement[];
      }
    | { readonly kind: 'exit'; readonly exit: ExitKind; readonly value?: Expression; readonly label?: string }
    /** `key` is the name that calls find it by. */
    | { readonly kind: 'function'; readonly key: string; readonly node: FunctionNode }
    | { readonly kind: 'class'; readonly node: ClassNode }
    /** A construct that is not modelled, or text with a syntax error in it. `body` is what could be made of its parts. */
    | { readonly kind: 'unfollowed'; readonly cause: Diagnostic; readonly body: readonly Statement[] }
  );

export type Loop = { readonly body: readonly Statement[]; readonly label?: string } & (
  | {
      readonly kind: 'while';
      readonly test?: Expression;
      readonly step: readonly Statement[];
      readonly runsOnce?: true;
      /** Set when each turn has its own copy of the variables that the heading declares, and a function may keep it. */
      readonly copiesVariables?: boolean;
    }
  /** `pairs` is Go's range, which gives an index and an item. */
  | {
      readonly kind: 'each';
      readonly target: Expression;
      readonly type?: string;
      readonly items: Expression;
      readonly pairs?: true;
    }
);

/** Its span is its heading, such as `catch (IOException e)`. */
export interface Handler extends Span {
  readonly body: readonly Statement[];
}

/** The fields in which an enum's constant keeps its name and its place. No program can spell them. */
export const CONSTANT_NAME = 'the name';
export const CONSTANT_PLACE = 'the place';
/** The name by which a Java constructor calls another. */
export const OTHER_CONSTRUCTOR = 'this';

/** The program of a text can be read until `work` returns. */
export type WithProgram = <Result>(work: (program: Program) => Result) => Result;
