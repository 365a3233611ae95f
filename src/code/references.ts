import type { Span } from '../core/base/finding.ts';
import { lineAround } from '../core/base/lines.ts';
import { groupBy } from '../core/base/search.ts';
import { blank } from '../text/noise.ts';
import { bindingsIn, type Binding } from './bindings.ts';
import type { Statement } from './tree.ts';

/* Where the value of some text goes, by the names that carry it. This is static, since most of a file is never followed. */

/** Comments, and strings that cannot hold a name. */
const NAMELESS = /"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|\/\*[^]*?\*\/|(?:\/\/|(?<=^|\s)#).*/gm;
const FORMATS = /\b(?:str|repr|format|toString\w*|Sprintf)\(/g;
const PRINTS = /^\s*(?:(?:\w+\.)*(?:log\w*|console|System\.(?:out|err))\.\w+|fmt\.Print\w*|print)\(/i;
const LONGEST_CHAIN = 8;

/** The text with its comments and plain strings turned to spaces. */
export function codeOnly(text: string): string {
  return text.replace(NAMELESS, (found, at: number) =>
    /f[rb]?$/i.test(text.slice(Math.max(0, at - 2), at)) && /^["']/.test(found) ? found : blank(found),
  );
}

export class References {
  readonly code: string;
  readonly bindings: readonly Binding[];
  private readonly byName: ReadonlyMap<string, readonly Binding[]>;
  private readonly mentions = new Map<string, readonly number[]>();

  constructor(text: string, program: readonly Statement[]) {
    this.code = codeOnly(text);
    this.bindings = bindingsIn(program, { from: 0, to: text.length });
    this.byName = groupBy(this.bindings, ({ name }) => name);
  }

  /** The name that carries what is written at `at` to other code than `consumer`. Empty when no name is to be found. */
  sharedThrough(at: number, consumer: Span, depth = 0): string | undefined {
    if (isInside(at, consumer)) return undefined;
    const carriers = this.carriersAt(at);
    if (carriers.length === 0 || depth > LONGEST_CHAIN) return '';
    for (const binding of carriers) {
      const uses = this.usesOf(binding).filter((use) => !this.isOnlyPrinted(use));
      if (uses.length === 0) return depth === 0 ? binding.name : '';
      const onward = uses.map((use) => this.sharedThrough(use, consumer, depth + 1)).find((name) => name !== undefined);
      if (onward !== undefined) return uses.length === 1 && onward !== '' ? onward : binding.name;
    }
    return undefined;
  }

  /** The offsets at which a binding's value may be read. A later statement beside it that sets the name ends them. */
  usesOf(binding: Binding): number[] {
    const { name, scope, statement } = binding;
    const twins = this.byName.get(name)!;
    const rivals = twins.filter(
      (other) => other !== binding && statement && other.statement?.siblings === statement.siblings,
    );
    const from = rivals.some((other) => other.to <= binding.from) ? binding.to : scope.from;
    const to = rivals.find((other) => other.from > binding.from)?.to ?? scope.to;
    return this.mentionsOf(name).filter(
      (at) => at >= from && at < to && !isInside(at, binding) && !twins.some(({ target }) => isInside(at, target)),
    );
  }

  mentionsOf(name: string): readonly number[] {
    if (!this.mentions.has(name)) {
      // `end: …` and `end=…` name a field or an argument.
      const word = new RegExp(`(?<![\\w$])${name.replaceAll('$', '\\$')}(?![\\w$])`, 'g');
      const isLabel = (at: number): boolean =>
        /[({,]\s*$/.test(this.code.slice(Math.max(0, at - 80), at)) &&
        /^(?::(?![:=])|=(?![=>]))/.test(this.code.slice(at + name.length, at + name.length + 2)) &&
        this.code.slice(at - 2, at + name.length + 2).search(/["']/) < 0;
      this.mentions.set(
        name,
        Array.from(this.code.matchAll(word), ({ index }) => index).filter((at) => !isLabel(at)),
      );
    }
    return this.mentions.get(name)!;
  }

  /** Not so in `print(table.delete(END))`, where another call gets it first. */
  private isOnlyPrinted(use: number): boolean {
    const lead = this.code.slice(lineAround(this.code, use).from, use);
    return PRINTS.test(lead) && !/\([^()]*$/.test(lead.replace(PRINTS, '').replace(FORMATS, ''));
  }

  /** The innermost bindings whose value holds the offset. A pattern gives several. */
  private carriersAt(at: number): Binding[] {
    const holding = this.bindings.filter((binding) => isInside(at, binding));
    const shortest = holding.reduce((least, { from, to }) => Math.min(least, to - from), Infinity);
    return holding.filter(({ from, to }) => to - from === shortest);
  }
}

function isInside(at: number, { from, to }: Span): boolean {
  return from <= at && at < to;
}
