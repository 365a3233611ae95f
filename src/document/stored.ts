import * as v from 'valibot';
import { InputError, syntaxError } from '../core/base/finding.ts';
import { checkTextSize } from '../core/base/limits.ts';
import { normaliseText } from '../core/base/lines.ts';
import { quote } from '../core/base/words.ts';
import type { PlanHistory } from './history.ts';
import { isSameValue, TEXT_SLOTS, textIn, withFields } from './inputs.ts';
import { fromVersion1, version1 } from './migrations/version1.ts';
import {
  historyWithParts,
  partsIn,
  type StoredParts,
  version2,
  withoutParts,
  withParts,
} from './migrations/version2.ts';
import { BLANK, DOCUMENT_VERSION, documentSchema, TABS, type PlanDocument } from './schema.ts';

/* A document on its way into and out of storage of any kind. */

function madeByNewer(what: string, evidence: string): InputError {
  return syntaxError(`This ${what} was made by a newer Keyspan`, undefined, `${evidence} Update Keyspan to open it.`);
}

export function tooNew(what: string, version: number): InputError {
  return madeByNewer(what, `It has format version ${version}, and this one reads up to ${DOCUMENT_VERSION}.`);
}

function addedLater(what: string, path: string): InputError {
  return madeByNewer(what, `This one does not know its setting ${quote(path)}.`);
}

/** Validates stored work of any released version. It opens whole or not at all. Call it inside `whenLoaded`. */
export function readDocument(stored: unknown, what: string): PlanDocument {
  const { document, parts } = validated(stored, what);
  return parts ? withParts(document, parts) : document;
}

/** As `readDocument`, with its history. That is undefined when it cannot be brought up to date. */
export function readTimeline(
  stored: unknown,
  history: PlanHistory,
  what: string,
): { document: PlanDocument; history: PlanHistory | undefined } {
  const { document, parts } = validated(stored, what);
  return parts
    ? { document: withParts(document, parts), history: historyWithParts(document, parts, history) }
    : { document, history };
}

/** An older version's layout is left to be migrated. */
function validated(stored: unknown, what: string): { document: PlanDocument; parts?: StoredParts } {
  const version = v.is(v.object({ keyspan: v.number() }), stored) ? stored.keyspan : 0;
  if (version > DOCUMENT_VERSION) throw tooNew(what, version);
  const parse = <Schema extends v.GenericSchema>(schema: Schema, data: unknown): v.InferOutput<Schema> => {
    const result = v.safeParse(schema, data, { abortEarly: true });
    if (result.success) return result.output;
    const [issue] = result.issues;
    const path = v.getDotPath(issue) ?? 'keyspan';
    if (version === DOCUMENT_VERSION && issue.type === 'picklist' && typeof issue.input === 'string')
      throw addedLater(what, `${path}: ${issue.input}`);
    throw syntaxError(`This ${what} is damaged`, undefined, `Its field ${quote(path)} is not as expected.`);
  };
  const older =
    version === 1 || version === 2
      ? parse(version2, version === 1 ? fromVersion1(parse(version1, stored)) : stored)
      : undefined;
  const current = older ? withoutParts(older) : stored;
  const document = parse(documentSchema, current);
  const unknown = version === 1 ? undefined : droppedField(current, document);
  if (unknown !== undefined) throw addedLater(what, unknown);
  return { document, parts: older && partsIn(older) };
}

/** The path of the first field that the schema left out. */
function droppedField(stored: unknown, parsed: unknown): string | undefined {
  if (typeof stored !== 'object' || stored === null || typeof parsed !== 'object' || parsed === null) return undefined;
  for (const [name, value] of Object.entries(stored)) {
    if (!Object.hasOwn(parsed, name)) return name;
    const inner = droppedField(value, (parsed as Record<string, unknown>)[name]);
    if (inner !== undefined) return `${name}.${inner}`;
  }
  return undefined;
}

/** Reads the JSON of a link or a plan file, which any tool may have written. */
export function readSharedJson(json: string, what: string): PlanDocument {
  let stored: unknown;
  try {
    stored = JSON.parse(json);
  } catch {
    throw syntaxError(`This ${what} is damaged`, undefined, 'Its JSON is incomplete, so it may have been cut off.');
  }
  let document = readDocument(stored, what);
  checkTextSize(TEXT_SLOTS.map((slot) => textIn(document, slot)).join(''));
  for (const slot of TEXT_SLOTS) {
    const text = textIn(document, slot);
    if (text !== '') document = withFields(document, slot.view, { [slot.field]: normaliseText(text) });
  }
  return document;
}

/** Without what is at its default: a link is shorter, and an older Keyspan meets only the additions that are in use. */
export function compact(document: PlanDocument): object {
  const without = (fields: object, defaults: object): object =>
    Object.fromEntries(
      Object.entries(fields).filter(
        ([name, value]) => !isSameValue(value, (defaults as Record<string, unknown>)[name]),
      ),
    );
  const views = TABS.map((tab) => [tab, without(document[tab], BLANK[tab])]);
  const blankViews = TABS.map((tab) => [tab, {}]);
  return {
    keyspan: document.keyspan,
    ...without({ ...document, ...Object.fromEntries(views) }, { ...BLANK, ...Object.fromEntries(blankViews) }),
  };
}
