import { References } from '../../../../code/references.ts';
import type { Edit, Span } from '../../../../core/base/finding.ts';
import { list, quote } from '../../../../core/base/words.ts';
import { toHex } from '../../../../core/keys/encodings.ts';
import { EMPTY_KEY, type Key } from '../../../../core/keys/key.ts';
import { SIDES, WHOLE_TABLE } from '../../../../core/ranges/range.ts';
import { editedSlice } from '../../../../text/list-edits.ts';
import {
  candidatesOf,
  editingEach,
  replacing,
  type EditCandidate,
  type EditCost,
  type Editor,
} from '../../../model/editor.ts';
import type { RangeShape } from '../../../model/ranges.ts';
import type { Bound, CodeRange, ScanBuilder } from '../scan-builder.ts';
import { boundsOf, byBounds, isWrittenIn, tailEdit, type BoundEdits } from './bounds.ts';
import { addingElement, C_LIST, PYTHON_LIST, removingElement, type Spell } from './elements.ts';
import { completed } from './imports.ts';

/* Changes to a scan in code: in a bound's own literal, and else by the calls that its client has for it. */

type Tries = readonly (readonly (Edit | null)[] | null | undefined)[];

/** What the editors of all the scans of a file share. */
export interface FileEdits extends BoundEdits {
  references(this: void): References;
}

export function codeEditor(keys: ScanBuilder, { inLiteral, isConstant, references }: FileEdits): Editor {
  const { text, library } = keys.machine;
  const syntax = library.language === 'python' ? PYTHON_LIST : C_LIST;
  const sourceOf = ({ from, to }: Bound): string => text.slice(from, to);

  const within = (model: Bound, key: Key): string | undefined => {
    const edit = model.spell(key) === null ? undefined : (tailEdit(model, key)?.edit ?? numberEdit(text, model, key));
    return edit && edit.from >= model.from && edit.to <= model.to ? editedSlice(text, model, edit) : undefined;
  };

  /**
   * Keys are spelt as `models` are. The user is asked before a plain literal takes the place of one of `named`, or holds
   * a value that a model gets from outside.
   */
  const spelling = (
    models: readonly Bound[],
    named: readonly Bound[],
    write: (spell: Spell) => Tries,
  ): EditCandidate[] => {
    const lost = new Set<string>();
    const candidates = candidatesOf(
      ...write((key) => {
        const model = models.find((each) => each.key === key) ?? models.find((each) => within(each, key));
        const repeated = models.filter((each) => !isConstant(each) && key.startsWith(each.text!.pieces[0]?.text ?? ''));
        if (!model || isWrittenIn(model, model)) for (const bound of [...named, ...repeated]) lost.add(sourceOf(bound));
        if (!model) return models[0]?.spell(key) ?? null;
        return model.key === key ? sourceOf(model) : within(model, key)!;
      }),
    );
    const why = `The new key cannot be written inside ${list([...lost].map(quote), 2)}: that part of it is worked out elsewhere, or serves other bounds too.`;
    const cost: EditCost = { kind: 'written-out', why, label: 'Write the whole key here as a literal' };
    return lost.size > 0 ? candidates.map((candidate) => ({ ...candidate, cost })) : candidates;
  };

  /** A literal may be a constant that other code uses too. */
  const inLiterals = (item: CodeRange, { range }: RangeShape): EditCandidate[] => {
    const shared: (string | undefined)[] = [];
    const edits = byBounds(item, range, (bound, key) => {
      const own = inLiteral(bound, key);
      if (own && !isInside(own[0]!, bound!)) shared.push(references().sharedThrough(own[0]!.from, bound!));
      return own;
    });
    return candidatesOf(edits).map((candidate) => ({ ...candidate, cost: costOfSharing(shared) }));
  };

  /** So may a list of keys or ranges, which the scan only names. */
  const costInList = (item: CodeRange | undefined): EditCost | undefined => {
    const list = item && keys.listHolding(item);
    return list && !isInside(item, list) ? costOfSharing([references().sharedThrough(item.from, list)]) : undefined;
  };

  const adding = (shape: RangeShape): EditCandidate[] => {
    const neighbours = keys.ranges.filter(({ element }) => element).toReversed();
    const models = keys.ranges.flatMap(boundsOf);
    const tried = [
      neighbours.find(({ kind }) => kind === shape.kind),
      neighbours.find(({ kind }) => kind === 'range'),
      neighbours[0],
    ];
    const beside = [...new Set(tried)].flatMap((item) => {
      if (!item) return [];
      const candidates = spelling(boundsOf(item), [], (spell) => {
        const added = item.element!.write(shape, spell);
        return added === null ? [] : addingElement(text, item.element!, added, syntax);
      });
      return candidates.map((candidate) => ({ ...candidate, cost: costInList(item) ?? candidate.cost }));
    });
    return [...beside, ...spelling(models, [], (spell) => [keys.extend?.(shape, spell)])];
  };

  const changing = (item: CodeRange, after: RangeShape | null): EditCandidate[] => {
    const { element, restate } = item;
    const removal = element && removingElement(text, element, syntax);
    if (!after)
      return candidatesOf(
        removal,
        restate?.({ range: WHOLE_TABLE, kind: 'range' }, () => null),
      );
    const models = boundsOf(item);
    const named = SIDES.flatMap((side) => {
      const bound = item[side];
      const isMoved = bound?.text && ![EMPTY_KEY, bound.key].includes(after.range[side]);
      return isMoved && !isWrittenIn(bound, bound) ? bound : [];
    });
    const isItsPrefix = after.kind === 'prefix' && item.start?.text && item.start.key === after.range.start;
    const asPrefix = isItsPrefix ? candidatesOf(...(item.asPrefix?.(sourceOf(item.start)) ?? [])) : [];
    return [
      // A scan's two setters are best left as they are, where a range of a union reads better as a prefix.
      ...(element ? [...asPrefix, ...inLiterals(item, after)] : [...inLiterals(item, after), ...asPrefix]),
      ...spelling(models, named, (spell) => [
        byBounds(item, after.range, (bound, key) => {
          const edit = bound?.text ? replacing(bound, spell(key)) : null;
          return edit && [edit];
        }),
        restate?.(after, spell),
        element && [replacing(element, element.write(after, spell))],
      ]),
      // A key that becomes a range moves to another list.
      ...(removal && item.kind === 'key'
        ? adding(after).map((candidate) => ({ ...candidate, edits: [...removal, ...candidate.edits] }))
        : []),
    ];
  };

  const editor = editingEach(({ list: union, item, after }) => {
    if (union !== 'configured') return [];
    if (!item) return adding(after!);
    return changing(item, after).map((candidate) => ({ ...candidate, cost: costInList(item) ?? candidate.cost }));
  });
  return (changes, shift) =>
    editor(changes, shift).flatMap((candidate) => {
      const edits = completed(text, library.language, references(), candidate.edits);
      return edits ? [{ ...candidate, edits }] : [];
    });
}

function isInside(inner: Span, outer: Span): boolean {
  return inner.from >= outer.from && inner.to <= outer.to;
}

/** An empty name stands for text that is shared in a way that has no name. */
function costOfSharing(names: readonly (string | undefined)[]): EditCost | undefined {
  const shared = [...new Set(names)].filter((name) => name !== undefined);
  if (shared.length === 0) return undefined;
  const whose = list(shared.filter(Boolean).map(quote));
  return whose === ''
    ? {
        kind: 'shared-text',
        why: 'The key is written elsewhere, and other code may use it too.',
        label: 'Change it there',
      }
    : {
        kind: 'shared-text',
        why: `The key comes from ${whose}, which other code uses too.`,
        label: `Change ${whose} for all`,
      };
}

const ONE_NUMBER = /^([\w.]+\()(\d[\d_]*)L?\)$/;

/** For a key such as `Bytes.toBytes(2000L)`, and another of the same width. */
function numberEdit(text: string, model: Bound, key: Key): Edit | undefined {
  const [, call, digits] = ONE_NUMBER.exec(text.slice(model.from, model.to)) ?? [];
  const numberOf = (bytes: Key): bigint => BigInt(`0x0${toHex(bytes)}`);
  if (!digits || key.length !== model.key.length || key >= '\x80') return undefined;
  if (numberOf(model.key) !== BigInt(digits.replaceAll('_', ''))) return undefined;
  const from = model.from + call!.length;
  return { from, to: from + digits.length, insert: String(numberOf(key)) };
}
