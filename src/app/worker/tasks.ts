import { attempt } from '../../core/base/finding.ts';
import { LIMITS } from '../../core/base/limits.ts';
import { whenLoaded } from '../../core/base/on-demand.ts';
import { size } from '../../core/base/words.ts';
import { isUneditedExample } from '../../core/view/stored-view.ts';
import { isSameValue, originOf, type Slot, SLOTS, textIn, textLength } from '../../document/inputs.ts';
import { encodeFragment } from '../../document/link.ts';
import { writePlanFile } from '../../document/plan-file.ts';
import { writeSavedPage } from '../../document/saved-page.ts';
import type { PlanDocument } from '../../document/schema.ts';
import {
  backupOf,
  describeSecrets,
  shareable,
  type Shareable,
  type ShareOptions,
} from '../../document/sharing/share.ts';
import { takeIn } from '../../document/take-in.ts';
import { synopsisOf } from '../../document/views.ts';
import type { Values } from '../../text/needs.ts';

/* One-off work. It runs in a worker, or in the page itself when no worker can. */

const SHOWN_LENGTH = 200_000;

/** What the receiver gets. */
export interface Contents extends Omit<Shareable, 'document'> {
  readonly blanked: readonly string[];
  readonly values: Values;
}

export interface LinkResult extends Contents {
  /** Null past the limit on what a link may hold. */
  readonly fragment: string | null;
}

interface ShareRequest {
  readonly document: PlanDocument;
  readonly options?: ShareOptions;
}

function fragmentOf(document: PlanDocument): string | null {
  return textLength(document) > LIMITS.inflatedLinkBytes ? null : (attempt([], () => encodeFragment(document)) ?? null);
}

function contentsOf({ document, texts, leftOut }: Shareable): Contents {
  const shown = texts.map(({ text, ...rest }) => ({
    ...rest,
    text:
      text.length > SHOWN_LENGTH
        ? `${text.slice(0, SHOWN_LENGTH)}\n… and ${size(text.length - SHOWN_LENGTH)} more`
        : text,
  }));
  return { texts: shown, leftOut, blanked: describeSecrets(texts), values: document.scan.values };
}

function link({ document, options }: ShareRequest): LinkResult {
  const shared = shareable(document, options);
  return { ...contentsOf(shared), fragment: fragmentOf(shared.document) };
}

interface FileRequest {
  readonly document: PlanDocument;
  readonly options: ShareOptions | 'backup';
  /** The one-file build to put the plan in. Without it, the text is a plan file. */
  readonly blankPage?: string;
}

function sharedFile({ document: whole, options, blankPage }: FileRequest): Contents & { readonly text: string } {
  const shared = options === 'backup' ? backupOf(whole) : shareable(whole, options);
  const text = blankPage === undefined ? writePlanFile(shared.document) : writeSavedPage(blankPage, shared.document);
  return { ...contentsOf(shared), text };
}

/** `isWhole` is false when some of the user's own work is not in it. */
function asInLink(whole: PlanDocument): { document: PlanDocument; isWhole: boolean } {
  const { document } = shareable(whole, { withOtherViews: true });
  const isKept = (slot: Slot): boolean =>
    textIn(document, slot) === textIn(whole, slot) || isUneditedExample(originOf(whole, slot));
  return { document, isWhole: SLOTS.every(isKept) && isSameValue(document.scan.values, whole.scan.values) };
}

export const TASKS = {
  asInLink: (document: PlanDocument) => whenLoaded(() => asInLink(document)),
  link: (request: ShareRequest) => whenLoaded(() => link(request)),
  sharedFile: (request: FileRequest) => whenLoaded(() => sharedFile(request)),
  address: (document: PlanDocument) => whenLoaded(() => fragmentOf(shareable(document).document)),
  synopsis: (document: PlanDocument) => whenLoaded(() => synopsisOf(document)),
  takeIn,
};
