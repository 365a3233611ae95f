import { difference } from '../core/base/edits.ts';
import type { Edit, Span } from '../core/base/finding.ts';
import { firstWhere } from '../core/base/search.ts';
import { editedSlice } from './list-edits.ts';

/** A part of an inner text, such as SQL in a Java string, and where the outer text has it. */
export interface Stretch {
  readonly text: string;
  /** Of the same length as `text` when it is written as it reads. */
  readonly written?: Span;
  /** Set when it may be changed. `spell` gives new text as the outer text must have it, or null. */
  readonly literal?: { spell(text: string): string | null };
  /** Set when it can only be replaced whole, as a placeholder's value can. */
  readonly isIndivisible?: true;
}

/** The quotes and the plus between two literals of one kind, which an edit may run over. */
const SEAM = /^(?:(["'])\s*(?:\+\s*)?\1|\s*)$/;

/** An inner text, and the way from its places and edits to those of the outer one. */
export class Projection {
  readonly text: string;
  private readonly outerText: string;
  private readonly stretches: readonly Stretch[];
  private readonly ends: number[] = [];

  constructor(outerText: string, stretches: readonly Stretch[]) {
    this.outerText = outerText;
    this.stretches = stretches.filter(({ text, isIndivisible }) => text !== '' || isIndivisible);
    this.text = this.stretches.map(({ text }) => text).join('');
    for (const { text } of this.stretches) this.ends.push((this.ends.at(-1) ?? 0) + text.length);
  }

  outer(span: Span): Span {
    let [first, last] = this.indexesOf(span);
    while (first < last && !this.stretches[first]!.written) first++;
    while (first > 0 && !this.stretches[first]!.written) first--;
    while (last > first && !this.stretches[last]!.written) last--;
    const written = this.stretches[first]?.written;
    if (!written) return { from: 0, to: 0 };
    const from = this.exactly(first, span.from) ?? written.from;
    const to = this.exactly(last, span.to) ?? this.stretches[last]!.written!.to;
    return { from, to: to < from ? written.to : to };
  }

  /** Exactly where the outer text has the characters of a span, in as few parts as it takes. */
  writtenParts(span: Span): Span[] {
    const [first, last] = this.indexesOf(span);
    const parts: Span[] = [];
    for (let index = first; index <= last; index++) {
      const { written, literal } = this.stretches[index] ?? {};
      if (!written || !literal) continue;
      const from = this.exactly(index, span.from) ?? written.from;
      const to = this.exactly(index, span.to) ?? written.to;
      parts.push({ from: parts.at(-1)?.to === from ? parts.pop()!.from : from, to });
    }
    return parts;
  }

  /** Null when one of them touches what is not written in one run of literals. */
  edits(inner: readonly Edit[]): Edit[] | null {
    const edits = inner.map((edit) => this.edit(edit));
    return edits.every((edit) => edit !== null) ? edits : null;
  }

  /** As `edits`, with each cut down to what it changes, so that it may stand beside what cannot be changed. */
  narrowEdits(inner: readonly Edit[]): Edit[] | null {
    const edits = inner.map((edit) => {
      const { from, to, insert } = difference(this.text.slice(edit.from, edit.to), edit.insert);
      const narrow = { from: edit.from + from, to: edit.from + to, insert };
      return this.edit(narrow) ?? this.edit(edit) ?? this.edit(this.overItsStretch(narrow));
    });
    return edits.every((edit) => edit !== null) ? edits : null;
  }

  /** For a stretch that can only be spelt whole. */
  private overItsStretch(edit: Edit): Edit {
    const [first, last] = this.indexesOf(edit);
    const span = { from: this.ends[first - 1] ?? 0, to: this.ends[last]! };
    return first === last ? { ...span, insert: editedSlice(this.text, span, edit) } : edit;
  }

  /** An edit that starts or ends inside an indivisible stretch, widened to take in all of it. */
  private widened(edit: Edit): Edit {
    const [first, last] = this.indexesOf(edit);
    const isInside = (index: number, offset: number): boolean =>
      this.stretches[index]?.isIndivisible === true &&
      offset > (this.ends[index - 1] ?? 0) &&
      offset < this.ends[index]!;
    const span = {
      from: isInside(first, edit.from) ? (this.ends[first - 1] ?? 0) : edit.from,
      to: isInside(last, edit.to) ? this.ends[last]! : edit.to,
    };
    return { ...span, insert: editedSlice(this.text, span, edit) };
  }

  private edit(wanted: Edit): Edit | null {
    const edit = this.widened(wanted);
    const [first, last] = this.indexesOf(edit);
    const touched = this.stretches.slice(first, last + 1);
    const isOneRun = touched.every(({ written, literal }, at) => {
      const before = touched[at - 1]?.written?.to ?? written?.from ?? 0;
      return written && literal && before <= written.from && SEAM.test(this.outerText.slice(before, written.from));
    });
    const [from, to] = [this.exactly(first, edit.from), this.exactly(last, edit.to)];
    const insert = isOneRun ? touched[0]?.literal?.spell(edit.insert) : null;
    return from === undefined || to === undefined || typeof insert !== 'string' ? null : { from, to, insert };
  }

  /** An empty span belongs to the stretch before it. */
  private indexesOf({ from, to }: Span): [first: number, last: number] {
    const holding = (offset: number): number => {
      const index = firstWhere(0, this.ends.length, (at) => this.ends[at]! > offset);
      return Math.max(0, Math.min(this.ends.length - 1, index));
    };
    return [holding(from === to ? from - 1 : from), holding(to - 1)];
  }

  private exactly(index: number, offset: number): number | undefined {
    const { text = '', written, isIndivisible } = this.stretches[index] ?? {};
    const inside = Math.max(0, offset - ((this.ends[index] ?? 0) - text.length));
    if (!written || inside >= text.length) return written?.to;
    const isAsItReads = !isIndivisible && written.to - written.from === text.length;
    return inside === 0 || isAsItReads ? written.from + inside : undefined;
  }
}
