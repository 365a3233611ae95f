import type { Diagnostic, Span } from '../../core/base/finding.ts';
import type { GivenValues } from '../../text/needs.ts';
import type { Cause } from '../causes.ts';
import type { Scalar, Text } from '../scalars.ts';
import type { Access, ClassNode, ExitKind, Expression, FunctionNode, Parameter, Statement } from '../tree.ts';
import type { Tracer } from './tracer.ts';

// What the evaluator works with. It walks the small tree, and never runs the user's code.

export type Value = Scalar | Unknown | Tuple | Box | Struct | ClassValue | Closure | ClientObject;

/** A value, and the text that gave it. */
export interface Placed extends Span {
  readonly value: Value;
}

export interface Unknown {
  readonly kind: 'unknown';
  /** Never empty. */
  readonly causes: readonly Cause[];
  /** Set when it is itself what its need names, and not something worked out from that. */
  readonly isSource?: true;
  /** Of a name that the text does not declare, such as `Bytes` or `bigtable.RowList`. */
  readonly path?: string;
  /** The package that it comes from, through whatever members and calls. */
  readonly origin?: string;
  readonly type?: string;
  /** It is one of these, and `causes` decide which. */
  readonly alternatives?: readonly Value[];
  /** What it may be, or be a part of, so that a change to it may change them. */
  readonly reaches?: readonly Value[];
  /** Of `super` and of an inherited method, the instance. */
  readonly heir?: Struct;
  /** Set when it is known not to be null. */
  readonly isPresent?: true;
  /** Of the error that a Go function returns: what its other results are when that is nil. */
  readonly whenNil?: readonly { readonly cell: Cell; readonly unsure: Value; readonly value: Value }[];
  /** Of a text, what is known of it, with holes. */
  readonly draft?: Text;
  /** Of a client's table, its name. */
  readonly label?: string;
  /** Set on what a client's call has opened. A view may hold fewer keys than its table. */
  readonly isTable?: true;
  readonly isView?: true;
  /** The library's object that it is a member of. */
  readonly memberOf?: ClientObject;
  readonly method?: BoundMethod;
}

/** A method of an object from outside, with the arguments that it has been given so far. */
export interface BoundMethod extends Pick<Call, 'name' | 'args' | 'named'> {
  readonly self: Placed;
}

/** Items that never change. Tuples share a store, so that adding to the newest one copies nothing. */
export interface Tuple {
  readonly kind: 'tuple';
  readonly store: Placed[];
  readonly length: number;
  /** Set when the order of its items is not known. A `set` also counts equal items as one. */
  readonly order?: 'any' | 'set';
}

/** Every change to a program's state is a change to a cell, so that a branch can be tried and taken back. */
export interface Cell {
  placed: Placed;
  /** By the machine's clock. */
  readonly born: number;
  name: string;
  type?: string;
  /** A field is made when it is first set, but counts as there, and absent, wherever this cell is. */
  readonly anchor?: Cell;
  readonly owner?: ClientObject;
  access?: Access;
  /** Set on the content of a box. */
  readonly holds?: Box['holds'];
  /** Set once outside code can reach it, and so may change it again at any later call. */
  isExposed?: true;
  /** Works out a declaration that is used above its place. */
  pending?: () => void;
}

/** A list, a byte array or a string builder: something that several names can share and change. */
export interface Box {
  readonly kind: 'box';
  readonly holds: 'items' | 'bytes' | 'text';
  readonly grows: boolean;
  readonly type?: string;
  /** Holds a tuple, a text or an unknown. */
  readonly cell: Cell;
  /** Set on a slice that shares its parent's content. */
  readonly window?: Span;
  /** Set on one of Go's arrays, which is copied where a slice would be shared. */
  readonly isValue?: boolean;
  /** Those that may share one array with it, such as the slices that `append` has made of each other, oldest first. */
  family?: Box[];
  /** Set on a slice with no spare capacity, which `append` must copy. */
  readonly isFull?: boolean;
  /** Set on a list of Java's that refuses new items. */
  readonly isSealed?: true;
  /** Set on one of Python's iterators, which gives its items once. */
  readonly isIterator?: true;
}

export interface Fields {
  readonly cells: Map<string, Cell>;
  readonly born: number;
  readonly rest?: Cell;
}

export interface Scope extends Fields {
  readonly parent?: Scope;
  readonly isFunction?: boolean;
}

/** An object, a dictionary, a struct or an instance. */
export interface Struct extends Scope {
  readonly kind: 'record';
  /** Holds an unknown once it may have fields that the text does not show. */
  readonly rest: Cell;
  readonly type?: string;
  readonly class?: ClassValue;
  /** In Go, a pointer has the cells of the struct that it points to, and is not copied. */
  readonly isPointer?: boolean;
  isFrozen?: true;
}

export interface ClassValue extends Scope {
  readonly kind: 'class';
  readonly node: ClassNode;
  readonly parent: Scope;
  isReady?: true;
  /** The instance whose methods are entered when nothing in the text calls them. */
  standIn?: Struct;
  /** Set when a subclass sets one of its fields. */
  isAltered?: boolean;
  /** Set once code has reached its prototype, and may have replaced a method. */
  isPatched?: true;
  readonly defaults: Defaults;
}

/** Python works out a parameter's default once, where the function is defined. */
export type Defaults = Map<Parameter, Placed>;

export interface Closure {
  readonly defaults?: Defaults;
  readonly kind: 'function';
  /** Several when it is overloaded. */
  readonly nodes: readonly FunctionNode[];
  readonly scope: Scope;
  readonly owner?: ClassValue;
  readonly self?: Value;
}

/** An object of a library, such as a scan. */
export interface ClientObject extends Fields {
  readonly kind: 'client';
  readonly of: ClientType;
  readonly span: Span;
  readonly context: Context;
  /** Set once code outside the text has had a hand in it. */
  isFromOutside?: true;
  /** What stands in the way of trusting it, on any path. */
  doubts: readonly Cause[];
  /** The variable that first held it. */
  name?: string;
  /** Set once it has been read, or become part of another. */
  isUsed?: true;
  /** Set when it is left in a field that other functions call methods on. */
  isKept?: true;
}

/** Gives undefined for a call that it does not understand. */
export type Builtin = (call: Call) => Value | undefined;
export type Method = (self: ClientObject, call: Call) => Value | undefined;
export type Table<Entry = Builtin> = Readonly<Record<string, Entry>>;

export interface ClientType {
  /** As a sentence names it, such as "scan". */
  readonly noun: string;
  readonly calls: Table<Method>;
  /** Calls that change no key, and give the object back. */
  readonly harmless?: RegExp;
  /** Calls that only tell something about it. */
  readonly getters?: RegExp;
  /** The parts through which a change to it changes another value. */
  readonly shares?: readonly string[];
  /** The parts that code may assign to. */
  readonly fields?: readonly string[];
  /** Set when nothing can change which keys it stands for. */
  readonly isFixed?: true;
  /** Called at the end for one that was never used. */
  settle?(self: ClientObject, machine: Machine): void;
}

export interface Call extends Span {
  readonly machine: Machine;
  readonly name: string;
  readonly self?: Placed;
  readonly args: readonly Placed[];
  readonly named: ReadonlyMap<string, Placed>;
  /** Set when arguments are spread from something unknown. */
  readonly unseen?: Diagnostic;
  /** With all of the chain before it. */
  readonly whole: Span;
  readonly isNew?: boolean;
  readonly use?: Use;
  readonly scope: Scope;
  /** What is called, where that is no method and not in the text. */
  readonly callee?: Unknown;
}

/** What becomes of an expression's value. */
export interface Use {
  readonly variable?: string;
  readonly type?: string;
  readonly isDiscarded?: true;
  readonly isAwaited?: true;
}

export type LanguageName = 'java' | 'python' | 'go' | 'javascript';

/** An outside call that changes none of its arguments. One that `shares` may give them back, and one that `prints` cannot fail. */
export type Inertness = 'looks' | 'shares' | 'prints';

/** What is known of a language's standard library. */
export interface Standard {
  readonly language: LanguageName;
  /** By a path or its last two names. `.name` fits any owner or none, and `new ` opens a constructor's key. */
  readonly functions: Table;
  readonly constants: Table<Scalar>;
  readonly methods: Readonly<Record<'text' | 'items' | 'record' | 'number', Table>>;
  /** Methods whose result is known once their receiver is. */
  readonly followed: RegExp;
  /** Keyed as `functions` are. The owner may be a declared type, and `Owner.*` stands for all its methods. */
  readonly inert: Table<Inertness>;
  /** Methods of lists, buffers, maps and instances that change nothing, and give no part of their object. */
  readonly readOnly: RegExp;
  /** The packages whose names these tables hold. What is imported from any other is another thing of the same name. */
  readonly packages: RegExp;
  /** Calls after which nothing runs. */
  readonly endings: RegExp;
}

/** With the calls of its clients. */
export interface Library extends Standard {
  /** Code that has to do with a scan has one of these words, or calls code that does. */
  readonly words: ReadonlySet<string>;
  /** Methods of an object that comes from outside the text, such as a table. */
  readonly outside: Table;
  /** Sees each value that a variable gets, or that code outside the text is given. */
  notice?(this: void, machine: Machine, placed: Placed): void;
}

/** How the machine came to where it is. */
export interface Context {
  /** The outermost first. */
  readonly functions: readonly FunctionNode[];
  /** The places of the calls. */
  readonly path: string;
  /** The outermost call that has filled a function's parameters. */
  readonly caller?: Span;
  /** Set in a later turn of a loop that is not followed to its end. */
  readonly repeat?: readonly Cause[];
  /** Set inside a statement that has a syntax error, or is not followed. */
  readonly fault?: Diagnostic;
  /** The class of Java's that is being set up, which may really happen at any later time. */
  readonly initialising?: ClassValue;
  /** The instance whose method runs. */
  readonly self?: Value;
  /** Set in a function whose caller does not wait for it: why its `await` or `yield` leaves the state unknown. */
  readonly pauses?: Diagnostic;
  /** Tells apart the runs of code that may run later than where it stands. */
  readonly deferral?: number;
  /** Why it may run later. These are doubts about its time, and not about whether it runs. */
  readonly delays?: readonly Cause[];
  /** Set while a function is only run to see what it changes. */
  readonly isRehearsal?: true;
}

export interface Mark {
  readonly at: number;
  readonly time: number;
}

export type Changes = ReadonlyMap<Cell, Placed>;

interface Exit {
  /** Null on the only path, whose state is the machine's own. */
  readonly changes: Changes | null;
  readonly value: Value;
}

interface TrailEntry {
  readonly cell: Cell;
  readonly old: Placed;
}

/** Where `return`, `break`, `continue` or an exception lands. */
export interface ExitTarget {
  takes(exit: ExitKind, label: string | undefined): boolean;
  readonly mark: Mark;
  readonly guards: number;
  /** What decides between its exits. */
  causes: readonly Cause[];
  readonly exits: Exit[];
  /** Once there are many exits, the changes that they have seen. */
  seen?: Set<TrailEntry>;
  /** A `finally`, which runs for each exit that passes it. False when it does not come out at its end. */
  readonly finalize?: () => boolean;
  /** Of a `try`, the question whether it fails. */
  readonly failure?: readonly Cause[];
}

/** The top level, or one function that is entered from outside. */
export interface EntryPoint {
  readonly time: number;
  readonly steps: number;
  /** For each name of a need, the different things that have asked for it. */
  needs: Map<string, string[]>;
  /** Set once it has taken so many steps that calls are no longer followed. */
  isSpent?: boolean;
  /** Exposed cells that the text has set since the last outside call, and values that it has stored in outside objects. */
  exposed: Set<Cell | Value>;
  /** For each function that has been rehearsed, the objects on which. */
  readonly rehearsed: Map<FunctionNode, Set<Value | undefined>>;
  /** Runs again, at the end, code with a scan that may not have run yet. */
  readonly replays: (() => void)[];
  readonly freeNames: Map<string, Value>;
  /** Objects from outside that have turned out to be a library's. */
  readonly adopted: Map<Value | undefined, ClientObject>;
  readonly objects: ClientObject[];
  /** What the clients have seen. */
  readonly results: object[];
}

interface Budget {
  /** Set on the first try, in which long loops are cut short early. */
  readonly isQuick: boolean;
  /** Set once a scan has turned out to depend on a loop that was cut short. */
  isWanting: boolean;
  /** Set when calls were left out at the top level or in a constructor, from which all entry points start. */
  isSetUpInPart?: boolean;
  nextCheck: number;
}

export interface Machine {
  readonly text: string;
  readonly library: Library;
  readonly given: GivenValues;
  /** Only kept while a link is made. */
  readonly provenance?: Tracer<Value, Cell>;
  readonly trail: TrailEntry[];
  clock: number;
  readonly budget: Budget;
  depth: number;
  /** The causes of each unknown condition that the machine is inside. */
  readonly guards: (readonly Cause[])[];
  readonly targets: ExitTarget[];
  /** How many of the targets are a `try`'s. */
  tries: number;
  context: Context;
  entryPoint: EntryPoint;
  readonly closures: Map<FunctionNode, Closure>;
  /** The last entry point that ran each function. */
  readonly invoked: Map<FunctionNode, EntryPoint>;
  /** Those whose parameters a call in the text has filled. */
  readonly filled: Set<FunctionNode>;
  readonly classes: Set<ClassValue>;
  /** Those with a call that is not followed, or whose arguments say less than their own parameters would. */
  readonly open: Set<FunctionNode>;
  /** While the effects of a function that is not run are applied: it, and those that it names. */
  readonly unrun: Set<FunctionNode>;
  /** The needs that are themselves a condition. */
  readonly switches: Set<string>;
  evaluate(expression: Expression, scope: Scope, use?: Use): Value;
  /** False when no path comes out at the end. */
  execute(statements: readonly Statement[], scope: Scope): boolean;
  /** Without a call, its parameters are needs. Undefined when it is not followed. */
  invoke(closure: Closure, call?: Call): Value | undefined;
  /** See `callbacks.ts`. */
  callBack(closure: Closure, span: Span): void;
  rehearse(closure: Closure, span: Span): void;
}
