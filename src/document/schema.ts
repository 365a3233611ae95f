import * as v from 'valibot';
import { chunksSchema, STORED_CHUNKS } from '../chunks/state.ts';
import { maybeText, text } from '../core/view/fields.ts';
import type { StoredView } from '../core/view/stored-view.ts';
import { decodeSchema, STORED_DECODE } from '../decode/state.ts';
import { designSchema, STORED_DESIGN } from '../design/state.ts';
import { scanSchema, STORED_SCAN } from '../scan/state.ts';

/*
 * What a link, a plan file and a saved plan all hold: inputs and view, never results. Stored documents must keep opening,
 * so within a version things are only added: a field with a default, a view, a format, a choice. A Keyspan that meets one
 * it does not know says "newer". Any other change needs a new version and a migration.
 */

export const DOCUMENT_VERSION = 3;

export const STORED_VIEWS: Readonly<Record<Tab, StoredView>> = {
  scan: STORED_SCAN,
  decode: STORED_DECODE,
  chunks: STORED_CHUNKS,
  design: STORED_DESIGN,
};

const viewSchemas = {
  scan: v.optional(scanSchema, {}),
  decode: v.optional(decodeSchema, {}),
  chunks: v.optional(chunksSchema, {}),
  design: v.optional(designSchema, {}),
};

export type Tab = keyof typeof viewSchemas;

export const TABS = Object.keys(viewSchemas) as Tab[];

export const documentSchema = v.object({
  keyspan: v.literal(DOCUMENT_VERSION),
  /** Null until the user names the plan. */
  name: maybeText,
  tab: v.optional(v.picklist(TABS), 'scan'),
  ...viewSchemas,
  /** The key layout that the user has typed or kept: a line, or a row key schema. */
  layout: text,
  /** Whether keys are shown as bytes although there is a layout. */
  showsBytes: v.optional(v.boolean(), false),
});

export type PlanDocument = v.InferOutput<typeof documentSchema>;
export type DocumentInput = Omit<v.InferInput<typeof documentSchema>, 'keyspan'>;

export function makeDocument(fields: DocumentInput = {}): PlanDocument {
  return v.parse(documentSchema, { keyspan: DOCUMENT_VERSION, ...fields });
}

export const BLANK = makeDocument();
