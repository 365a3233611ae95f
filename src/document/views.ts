import { chunksView } from '../chunks/view.ts';
import { decodeViewWith } from '../decode/view.ts';
import { designView } from '../design/view.ts';
import { scriptWithin } from '../scan/readers/script-within.ts';
import { jobReading } from '../scan/sharing.ts';
import { scanView } from '../scan/view.ts';
import type { DropTarget, View } from '../text/view.ts';
import { isBlankView, leadingView, mainSlot, textIn, type Slot } from './inputs.ts';
import { TABS, type PlanDocument, type Tab } from './schema.ts';

export const decodeView = decodeViewWith(scriptWithin, (source, values) => jobReading(source, null, values));

/** The page, the command and the library all know the views through this list. */
export const VIEWS: Readonly<Record<Tab, View<PlanDocument>>> = {
  scan: scanView,
  decode: decodeView,
  chunks: chunksView,
  design: designView,
};

export const FORMAT_NAMES: readonly string[] = TABS.flatMap((tab) => VIEWS[tab].formats.map(({ name }) => name));

export function targetAt({ view, field }: Slot): DropTarget {
  return VIEWS[view].targets.find((place) => place.field === field)!;
}

export function viewOfFormat(wanted: string): Tab | undefined {
  return TABS.find((tab) => VIEWS[tab].formats.some(({ name }) => name === wanted));
}

/** A plan in a line, for a list of plans. */
export interface Synopsis {
  readonly subject: string | null;
  readonly verdict: string;
}

export function synopsisOf(document: PlanDocument): Synopsis {
  const tab = leadingView(document);
  const view = VIEWS[tab];
  if (textIn(document, mainSlot(tab)).trim() === '' && !view.answersWithoutMain?.(document))
    return { subject: null, verdict: isBlankView(document, tab) ? 'Empty' : `Unfinished, in ${view.label}` };
  const analysis = view.analyse(document);
  const fetchedFrom =
    tab === 'scan' && document.scan.source.trim() === '' ? document.scan.origins['samples']?.table?.table : undefined;
  return { subject: fetchedFrom ?? view.subject(analysis), verdict: view.verdict(analysis).headline };
}
