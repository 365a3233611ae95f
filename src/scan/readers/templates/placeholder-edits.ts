import type { Edit, Span } from '../../../core/base/finding.ts';
import type { TemplateSyntax } from '../../../text/templates/contexts.ts';
import type { EditCandidate, EditCost } from '../../model/editor.ts';

/* A format's editor sees the filled text. What it writes gets the placeholders back, in place of their values. */

/** A placeholder of the template, and what stands for it in a key. */
export interface Substitution extends Span {
  /** The spellings that an editor may give its value or its stand-in. */
  readonly spellings: readonly string[];
  /** The character after it in the template, which a value may be followed by even if it is a letter. */
  readonly next: string;
}

const WRITTEN_OUT: EditCost = {
  kind: 'written-out',
  why: 'The new key does not start with the value of the placeholder, so it cannot be written with it.',
  label: 'Write the whole key here as a literal',
};

export class PlaceholderEdits {
  private readonly text: string;
  private readonly isShell: boolean;
  private readonly substitutions: readonly Substitution[];

  constructor(text: string, syntax: TemplateSyntax, substitutions: readonly Substitution[]) {
    this.text = text;
    this.isShell = syntax === 'bash';
    this.substitutions = substitutions;
  }

  /** A value may stand in a key by chance, so the candidate is also kept as it is. Reading back tells which is right. */
  candidatesFor(candidate: EditCandidate, removesRange: boolean): EditCandidate[] {
    const variants = [this.restored(candidate.edits), ...(this.isShell ? [this.restored(candidate.edits, true)] : [])];
    const distinct = new Map([...variants, candidate.edits].map((edits) => [JSON.stringify(edits), edits]));
    return [...distinct.values()].map((edits) => ({
      edits,
      cost: candidate.cost ?? (!removesRange && this.losesPlaceholder(edits) ? WRITTEN_OUT : undefined),
    }));
  }

  /** With `leavesQuotes`, a placeholder steps out of single quotes, inside which a shell would not expand it. */
  restored(edits: readonly Edit[], leavesQuotes = false): readonly Edit[] {
    const bySpelling = new Map(
      this.substitutions.flatMap((each) => each.spellings.map((text) => [text, each] as const)),
    );
    const spellings = [...bySpelling.keys()].filter(Boolean).sort((a, b) => b.length - a.length);
    if (spellings.length === 0) return edits;
    const anyValue = new RegExp(
      spellings
        .map((text) => text.replace(/[^\w]/g, (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, '0')}`))
        .join('|'),
      'g',
    );
    return edits.map((edit) => {
      const insert = edit.insert.replace(anyValue, (value, at: number) => {
        const { from, to, next } = bySpelling.get(value)!;
        const before = edit.insert[at - 1] ?? this.text[edit.from - 1] ?? '';
        const after = edit.insert[at + value.length] ?? this.text[edit.to] ?? '';
        const isInsideWord = /\w/.test(before) && before !== this.text[from - 1];
        if (isInsideWord || (value.length < 3 && /\w/.test(after) && after !== next)) return value;
        const written = this.text.slice(from, to);
        const placeholder = /\w/.test(after) ? written.replace(/^\$(\w+)$/, '${$1}') : written;
        const isQuoted = leavesQuotes && edit.insert.slice(0, at).split("'").length % 2 === 0;
        return isQuoted ? `'"${placeholder}"'` : placeholder;
      });
      return { ...edit, insert: leavesQuotes ? insert.replace(/(?<=^|[= ])''(?=")|(?<=")''(?=\s|$)/g, '') : insert };
    });
  }

  private losesPlaceholder(edits: readonly Edit[]): boolean {
    const inserted = edits.map(({ insert }) => insert).join();
    return this.substitutions.some(
      ({ from, to }) =>
        edits.some((edit) => edit.from <= from && to <= edit.to) &&
        !inserted.includes(this.text.slice(from, to).replace(/^\$(?=\w)/, '')),
    );
  }
}
