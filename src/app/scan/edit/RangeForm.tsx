import { useEffect, useRef, useState, type KeyboardEvent, type ReactElement, type ReactNode } from 'react';
import { LIMITS } from '../../../core/base/limits.ts';
import { EMPTY_KEY, type Key, prefixEnd } from '../../../core/keys/key.ts';
import { type KeyText } from '../../../core/keys/spellings.ts';
import { quoteRange } from '../../../core/ranges/notation.ts';
import {
  between,
  isEmpty,
  isIncluded,
  isSameRange,
  prefixRange,
  SIDES,
  singleKey,
  type RowRange,
  type Side,
} from '../../../core/ranges/range.ts';
import type { RangeShape } from '../../../scan/model/ranges.ts';
import type { PartsReader } from '../../layout/parts-reader.ts';
import { useParts } from '../../layout/use-parts.ts';
import { Select } from '../../widgets/Choice.tsx';
import { BY_PARTS, KeyInput, readingOf, Readings, textOfKey } from '../../widgets/KeyField.tsx';
import { Paragraph } from '../../widgets/Prose.tsx';

interface Props {
  readonly title: string;
  readonly range: RowRange;
  /** A field for the one key that gives the whole range. With `isAlone`, the bounds get none. */
  readonly single?: { readonly label: string; readonly kind: 'prefix' | 'key'; readonly isAlone?: true };
  /** Set for a range that is not in the text yet: what its button says. */
  readonly addLabel?: string;
  readonly isDisabled: boolean;
  /** Null when there is nothing to show. */
  onDraft(this: void, shape: RangeShape | null, side: Side): void;
  onSubmit(this: void, shape: RangeShape): void;
  onStep?(this: void, side: Side, by: -1 | 1): void;
  onEscape?(this: void): void;
  readonly children?: ReactNode;
}

interface TypedRange {
  /** The range that it was begun on. */
  readonly base: RowRange;
  readonly start: KeyText;
  readonly end: KeyText;
  readonly includes: Readonly<Record<Side, boolean>>;
  /** Set once the single key is typed in, which then decides both bounds. */
  readonly single: KeyText | null;
}

const FIELDS = {
  start: { label: 'Start key', choice: 'Start bound', included: 'From', excluded: 'After', none: 'no start' },
  end: { label: 'End key', choice: 'End bound', included: 'Up to', excluded: 'Before', none: 'no end' },
} as const;

function draftOf(base: RowRange, reader: PartsReader | undefined): TypedRange {
  const includes = { start: isIncluded(base, 'start'), end: isIncluded(base, 'end') };
  // By parts, such a bound would say more than it does.
  const textOf = (side: Side, liesAfter: boolean): KeyText =>
    textOfKey(base[side], liesAfter && reader?.isLeading(base[side]) ? undefined : reader);
  return { base, start: textOf('start', !includes.start), end: textOf('end', includes.end), includes, single: null };
}

/** `*` is how ranges are written without a bound. */
function keyOf(typed: KeyText, reader: PartsReader | undefined): Key {
  return typed.text.trim() === '*' ? EMPTY_KEY : readingOf(typed, reader).key;
}

function shapeOf(
  { start, end, includes, single }: TypedRange,
  kind: 'prefix' | 'key' | undefined,
  reader: PartsReader | undefined,
): RangeShape {
  if (single && kind) return { kind, range: (kind === 'key' ? singleKey : prefixRange)(keyOf(single, reader)) };
  /** After some leading parts, or up to them, means all the keys that have them. */
  const boundOf = (typed: KeyText, liesAfter: boolean): [Key, boolean] => {
    const key = keyOf(typed, reader);
    const isOfAll =
      liesAfter && readingOf(typed, reader).spelling === BY_PARTS && reader!.isLeading(key) && prefixEnd(key) !== '';
    return isOfAll ? [prefixEnd(key), false] : [key, liesAfter];
  };
  return { kind: 'range', range: between(...boundOf(start, !includes.start), ...boundOf(end, includes.end)) };
}

/** Such a text gives no key, which must not be taken for no bound. */
function isUnreadable({ start, end, single }: TypedRange, reader: PartsReader | undefined): boolean {
  return (single ? [single] : [start, end]).some((typed) => readingOf(typed, reader).problem !== undefined);
}

function problemOf({ kind, range }: RangeShape): string | null {
  if (Math.max(range.start.length, range.end.length) > LIMITS.keyBytes) return 'That key is over the limit of 32 KiB.';
  if (kind !== 'range' && range.start === '') return 'Type a key.';
  return isEmpty(range)
    ? `${quoteRange(range)} is empty: it does not start below its end, so it would hold no key.`
    : null;
}

/** A click that leaves the form must find its target still in place when the button comes up. */
function holdHeight({ style, offsetHeight }: HTMLElement): void {
  style.minHeight = `${offsetHeight}px`;
  const holding = new AbortController();
  const release = (): void => {
    holding.abort();
    setTimeout(() => (style.minHeight = ''));
  };
  for (const type of ['click', 'keyup']) addEventListener(type, release, { capture: true, signal: holding.signal });
}

/** A range's bounds as fields. What is typed shows on the picture, and is written on Enter or on leaving the form. */
export function RangeForm(props: Props): ReactElement {
  const { title, range, single, addLabel, onDraft, onSubmit, onStep, onEscape, children } = props;
  const [typed, setTyped] = useState<TypedRange | null>(null);
  const form = useRef<HTMLFormElement>(null);
  /** A refused draft stays in the fields. Leaving them must not propose it again, under the click on an offer. */
  const submitted = useRef<TypedRange | null>(null);
  const isDirty = typed !== null && isSameRange(typed.base, range);
  if (typed && !isDirty) setTyped(null);
  const reader = useParts();
  const draft = isDirty ? typed : draftOf(range, reader);
  const shape = shapeOf(draft, single?.kind, reader);
  const isWrong = isDirty && isUnreadable(draft, reader);
  const problem = isDirty && !isWrong ? problemOf(shape) : null;
  const isDisabled = props.isDisabled || isWrong;
  const isNew = addLabel !== undefined;
  useEffect(() => {
    if (isNew) form.current!.querySelector('input')!.focus();
  }, [isNew]);

  const update = (next: TypedRange, side: Side): RangeShape => {
    const own = shapeOf(next, single?.kind, reader);
    setTyped(next);
    onDraft(isUnreadable(next, reader) || (own.kind !== 'range' && own.range.start === '') ? null : own, side);
    return own;
  };
  const typeSingle = (text: KeyText): void => {
    const given = shapeOf({ ...draft, single: text }, single!.kind, reader).range;
    update({ ...draftOf(given, reader), base: range, single: text }, 'end');
  };
  /** Including or excluding a bound of a written range needs no Enter. */
  const include = (side: Side, isIn: boolean): void => {
    const next = update({ ...draft, single: null, includes: { ...draft.includes, [side]: isIn } }, side);
    if (!isNew && !isDisabled && !problemOf(next) && next.range[side] !== '') onSubmit(next);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key !== 'Escape') return;
    setTyped(null);
    onDraft(null, 'end');
    onEscape?.();
  };
  const stepping = (side: Side) => (event: KeyboardEvent) => {
    if (isDirty || !onStep || (event.key !== 'ArrowUp' && event.key !== 'ArrowDown')) return;
    event.preventDefault();
    onStep(side, event.key === 'ArrowUp' ? 1 : -1);
  };
  const changed = SIDES.filter(
    (side) =>
      isDirty &&
      !draft.single &&
      !/^\s*\*\s*$/.test(draft[side].text) &&
      draft[side].text !== draftOf(range, reader)[side].text,
  );

  return (
    <form
      ref={form}
      className="range-form"
      aria-label={title}
      onKeyDown={onKeyDown}
      onSubmit={(event) => {
        event.preventDefault();
        submitted.current = typed;
        if (isDirty && !isDisabled && (!problem || isEmpty(shape.range))) onSubmit(shape);
      }}
      onBlur={({ currentTarget, relatedTarget }) => {
        const hasLeft = document.hasFocus() && !currentTarget.contains(relatedTarget);
        if (!hasLeft || !isDirty || isNew || problem || isDisabled || submitted.current === typed) return;
        submitted.current = typed;
        holdHeight(currentTarget);
        onSubmit(shape);
      }}
    >
      <div className="row wrap">
        <strong className="nowrap">{title}</strong>
        {single && (
          <KeyInput
            label={single.label}
            placeholder="Text, \x00, hex…"
            value={draft.single ?? textOfKey(range.start, reader)}
            isUnsubmitted={isDirty}
            onChange={typeSingle}
            onKeyDown={single.isAlone && stepping('end')}
          />
        )}
        {!single?.isAlone &&
          SIDES.map((side) => (
            <span key={side} className="row bound">
              <Select
                label={FIELDS[side].choice}
                value={draft.includes[side] ? 'included' : 'excluded'}
                options={(['included', 'excluded'] as const).map((value) => ({ value, label: FIELDS[side][value] }))}
                onChange={(value) => include(side, value === 'included')}
              />
              <KeyInput
                label={FIELDS[side].label}
                placeholder={FIELDS[side].none}
                value={draft[side]}
                isUnsubmitted={isDirty}
                isInvalid={problem !== null || readingOf(draft[side], reader).problem !== undefined}
                onChange={(text) => update({ ...draft, single: null, [side]: text }, side)}
                onKeyDown={stepping(side)}
              />
            </span>
          ))}
        {/* Enter needs the button even while it is hidden. */}
        <button className="primary" hidden={!isNew && !isDirty} disabled={!isDirty}>
          {addLabel ?? 'Apply'}
        </button>
        <span className="row actions push">{children}</span>
      </div>
      {isDirty && draft.single && <Readings value={draft.single} onChange={typeSingle} />}
      {changed.map((side) => (
        <Readings
          key={side}
          lead={`${FIELDS[side].label}: `}
          value={draft[side]}
          onChange={(text) => update({ ...draft, [side]: text }, side)}
        />
      ))}
      {problem && <Paragraph className="problem-text" role="alert" text={problem} />}
    </form>
  );
}
