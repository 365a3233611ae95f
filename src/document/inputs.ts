import { offsetAfter } from '../core/base/edits.ts';
import type { Edit } from '../core/base/finding.ts';
import { lineAround, LineIndex } from '../core/base/lines.ts';
import type { InputOrigin } from '../core/view/fields.ts';
import { isUneditedExample, isUnfilled, type Input, type ViewState } from '../core/view/stored-view.ts';
import { BLANK, STORED_VIEWS, TABS, type PlanDocument, type Tab } from './schema.ts';

/* The inputs of every view, and what it means to fill, edit or clear one. */

/** Where an input is in a document. */
export interface Slot {
  readonly view: Tab;
  readonly field: string;
}

export const SLOTS: readonly Slot[] = TABS.flatMap((view) =>
  STORED_VIEWS[view].inputs.map(({ field }) => ({ view, field })),
);

export function inputAt({ view, field }: Slot): Input {
  return STORED_VIEWS[view].inputs.find((input) => input.field === field)!;
}

export function stateOf(document: PlanDocument, view: Tab): ViewState {
  return document[view];
}

export function isList({ view, field }: Slot): boolean {
  return Array.isArray(stateOf(BLANK, view)[field]);
}

/** The inputs that an editor holds. */
export const TEXT_SLOTS = SLOTS.filter((slot) => !isList(slot) && !inputAt(slot).isOneLine);

export function isSameSlot(one: Slot, other: Slot): boolean {
  return one.view === other.view && one.field === other.field;
}

export function textIn(document: PlanDocument, { view, field }: Slot): string {
  const value = stateOf(document, view)[field];
  return typeof value === 'string' ? value : '';
}

export function originOf(document: PlanDocument, { view, field }: Slot): InputOrigin | undefined {
  return document[view].origins[field];
}

export function textLength(document: PlanDocument): number {
  const texts = [
    ...TEXT_SLOTS.map((slot) => textIn(document, slot)),
    ...document.scan.otherJobs.map(({ source }) => source),
  ];
  return texts.reduce((sum, { length }) => sum + length, 0);
}

export function isSameValue(one: unknown, other: unknown): boolean {
  return one === other || (typeof one === 'object' && JSON.stringify(one) === JSON.stringify(other));
}

export function withFields(document: PlanDocument, view: Tab, fields: object): PlanDocument {
  return { ...document, [view]: { ...document[view], ...fields } };
}

export function withOrigin(document: PlanDocument, slot: Slot, origin: InputOrigin | undefined): PlanDocument {
  if (originOf(document, slot) === origin) return document;
  const others = Object.entries(document[slot.view].origins).filter(([field]) => field !== slot.field);
  return withFields(document, slot.view, {
    origins: Object.fromEntries(origin ? [...others, [slot.field, origin]] : others),
  });
}

function withDefaults(document: PlanDocument, view: Tab, fields: readonly string[]): PlanDocument {
  return withFields(document, view, Object.fromEntries(fields.map((field) => [field, stateOf(BLANK, view)[field]])));
}

/** With the view and panel open that show the input. */
export function showing(document: PlanDocument, slot: Slot): PlanDocument {
  return withFields({ ...document, tab: slot.view }, slot.view, inputAt(slot).shownBy ?? {});
}

export function isShown(document: PlanDocument, slot: Slot): boolean {
  const needed = Object.entries(inputAt(slot).shownBy ?? {});
  return document.tab === slot.view && needed.every(([field, value]) => stateOf(document, slot.view)[field] === value);
}

/** The whole text is new, so the choices made for the old one go, and so does what an example put beside it. */
export function withNewText(document: PlanDocument, slot: Slot, text: string, origin?: InputOrigin): PlanDocument {
  const { view, field } = slot;
  const { format, choices = [], companions = [] } = inputAt(slot);
  // A format that was chosen for an empty input was chosen for this text.
  const stale = format && textIn(document, slot) !== '' ? [format, ...choices] : choices;
  let next = withOrigin(withFields(withDefaults(document, view, stale), view, { [field]: text }), slot, origin);
  for (const companion of companions.map((each) => ({ view, field: each }))) {
    if (isUneditedExample(originOf(next, companion))) next = withoutForeign(next, companion);
  }
  return next;
}

/** The user has changed a part of the text. */
export function withEditedText(document: PlanDocument, slot: Slot, text: string): PlanDocument {
  const origin = originOf(document, slot);
  const next = withFields(document, slot.view, { [slot.field]: text });
  if (!origin || (origin.isEdited && !origin.isRedrawn)) return next;
  const { lines: _, isRedrawn: __, ...rest } = origin;
  return withOrigin(next, slot, inputAt(slot).isOneLine ? undefined : { ...rest, isEdited: true });
}

/** The user has changed the text by way of the picture. */
export function withRedrawnText(document: PlanDocument, slot: Slot, text: string): PlanDocument {
  const origin = originOf(document, slot);
  const next = withEditedText(document, slot, text);
  const wasTypedIn = origin?.isEdited && !origin.isRedrawn;
  return !origin || wasTypedIn ? next : withOrigin(next, slot, { ...originOf(next, slot)!, isRedrawn: true });
}

/** An item that is removed no longer comes from anywhere, even if the user adds it again. */
export function withItems(document: PlanDocument, slot: Slot, items: readonly string[]): PlanDocument {
  const origin = originOf(document, slot);
  const next = withFields(document, slot.view, { [slot.field]: items });
  const kept = origin?.items?.filter((item) => items.includes(item)) ?? [];
  if (!origin || kept.length === origin.items?.length) return next;
  return withOrigin(next, slot, kept.length > 0 ? { ...origin, items: kept } : undefined);
}

export function itemsIn(document: PlanDocument, { view, field }: Slot): readonly string[] {
  return stateOf(document, view)[field] as readonly string[];
}

/** Whether an input holds text that the user has typed, pasted, dropped or changed. */
export function holdsOwnText(document: PlanDocument, slot: Slot): boolean {
  const origin = originOf(document, slot);
  return (
    textIn(document, slot).trim() !== '' &&
    !isUneditedExample(origin) &&
    (origin?.kind !== 'live' || origin.isEdited === true)
  );
}

/** Without what came from the input's origin. The user's own items stay, and so do the lines that `original` did not have. */
export function withoutForeign(document: PlanDocument, slot: Slot, original?: string): PlanDocument {
  if (original !== undefined && holdsOwnText(document, slot)) {
    const foreign = new Set(original.split('\n'));
    const own = textIn(document, slot)
      .split('\n')
      .filter((line) => !foreign.has(line));
    return withOrigin(withFields(document, slot.view, { [slot.field]: own.join('\n') }), slot, undefined);
  }
  if (isList(slot)) {
    const foreign = originOf(document, slot)?.items ?? [];
    const own = itemsIn(document, slot).filter((item) => !foreign.includes(item));
    return withItems(document, slot, own);
  }
  // A switch that the user can see must not move by itself, and a DDL's default is to borrow one.
  const emptied = isShown(document, slot)
    ? withFields(document, slot.view, { [slot.field]: '' })
    : withDefaults(document, slot.view, [slot.field]);
  return withOrigin(emptied, slot, undefined);
}

/** Whether a view holds anything that is not an example's. */
export function hasOwnWork(document: PlanDocument, view: Tab): boolean {
  return SLOTS.filter((slot) => slot.view === view).some((slot) => {
    const origin = originOf(document, slot);
    if (isList(slot)) return itemsIn(document, slot).some((item) => !origin?.items?.includes(item));
    return !isUnfilled(stateOf(document, view)[slot.field]) && !isUneditedExample(origin);
  });
}

export function isBlankView(document: PlanDocument, view: Tab): boolean {
  return STORED_VIEWS[view].inputs.every(({ field }) => isUnfilled(stateOf(document, view)[field]));
}

/** The view that a plan is named and summed up by. */
export function leadingView(document: PlanDocument): Tab {
  return TABS.find((view) => hasOwnWork(document, view)) ?? document.tab;
}

/** Marks every input that is filled as an example's. */
export function asExample(document: PlanDocument, title: string): PlanDocument {
  let marked = document;
  for (const slot of SLOTS) {
    if (isUnfilled(stateOf(document, slot.view)[slot.field])) continue;
    const items = isList(slot) ? { items: [...itemsIn(document, slot)] } : {};
    marked = withOrigin(marked, slot, { kind: 'example', label: title, ...items });
  }
  return marked;
}

export function mainSlot(view: Tab): Slot {
  return { view, field: STORED_VIEWS[view].inputs[0]!.field };
}

/** Moves the input's bookmark with its line. `before` is the text that the edits were made to. */
export function withBookmarkMoved(
  document: PlanDocument,
  slot: Slot,
  before: string,
  edits: readonly Edit[],
): PlanDocument {
  const { bookmark } = inputAt(slot);
  const line = bookmark && stateOf(document, slot.view)[bookmark];
  if (typeof line !== 'number') return document;
  const start = new LineIndex(before).startOf(line);
  const firstWord = start + Math.max(0, lineAround(before, start).text.search(/\S/));
  const moved = new LineIndex(textIn(document, slot)).lineOf(offsetAfter(edits, firstWord));
  return withFields(document, slot.view, { [bookmark!]: moved });
}
