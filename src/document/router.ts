import { bestFits, FIT, type Fit } from '../text/detection.ts';
import { hasLogPrefix } from '../text/noise.ts';
import type { Visibility } from '../text/view.ts';
import { inputAt, isSameSlot, mainSlot, type Slot } from './inputs.ts';
import { decodeLink, hasLink } from './link.ts';
import { findPlanFile, readPlanFile } from './plan-file.ts';
import { isKeyspanPage, readSavedPage } from './saved-page.ts';
import { TABS, type PlanDocument, type Tab } from './schema.ts';
import { VIEWS } from './views.ts';

/* Where a text belongs. The page, the command and the library all ask here. */

/** What is on screen. A program has nothing. */
export interface VisibleInputs {
  readonly tab: Tab | null;
  readonly shown: readonly Slot[];
  readonly layout?: Visibility['layout'];
}

const NOTHING_IN_SIGHT: VisibleInputs = { tab: null, shown: [] };

export interface Route {
  readonly slot: Slot;
  /** Places that the text fits just as well. */
  readonly rivals: readonly Slot[];
  /** Whether it fits well, and nothing else does. */
  readonly isClear: boolean;
}

interface RouteCandidate {
  readonly slot: Slot;
  readonly takesOutput: boolean;
  readonly standsAlone: boolean;
  readonly winsTies: boolean;
  fit(text: string): Fit;
}

function candidatesOn({ tab, shown, layout }: VisibleInputs): RouteCandidate[] {
  return TABS.flatMap((view) =>
    VIEWS[view].targets.map((place) => {
      const slot = { view, field: place.field };
      const where = { isViewOpen: view === tab, isShown: shown.some((each) => isSameSlot(each, slot)), layout };
      return {
        slot,
        takesOutput: place.takesOutput ?? false,
        standsAlone: place.standsAlone ?? false,
        winsTies: where.isViewOpen && (place.winsTiesWhenOpen ?? false),
        fit: (text: string) => place.fit(text, where),
      };
    }),
  );
}

/** Among equals, a tool's output goes before the command or the script that a paste may hold with it. */
function routeAmong(candidates: readonly RouteCandidate[], text: string): Route | undefined {
  const outputFirst = candidates.toSorted((a, b) => Number(b.takesOutput) - Number(a.takesOutput));
  const { fit, best } = bestFits(outputFirst, text);
  const winner = best.find(({ winsTies }) => winsTies);
  const [slot, ...rivals] = (winner ? [winner] : best).map((candidate) => candidate.slot);
  return slot && { slot, rivals, isClear: fit >= FIT.strong || (fit === FIT.marked && best.length === 1) };
}

/** Undefined for a text that is not recognised. */
export function route(text: string, visible: VisibleInputs): Route | undefined {
  return routeAmong(candidatesOn(visible), text);
}

/** The input that a program's text is for. Scan says what is wrong with one that is not recognised. */
export function slotOfText(text: string, views: readonly Tab[] = TABS): Slot {
  const mains = candidatesOn(NOTHING_IN_SIGHT).filter(
    ({ slot, standsAlone }) => views.includes(slot.view) && (standsAlone || isSameSlot(slot, mainSlot(slot.view))),
  );
  // Scan is scored again as it reads, so a large job is spared that here unless another view wants it too.
  const hasRival = mains.some((each) => each.slot.view !== 'scan' && each.fit(text) > FIT.none);
  if (hasRival) return routeAmong(mains, text)!.slot;
  const [job, samples] = mains.filter(({ slot }) => slot.view === 'scan');
  return samples && samples.fit(text) > FIT.none && job!.fit(text) === FIT.none ? samples.slot : mainSlot('scan');
}

/** The link, plan file or saved page that a text is, if it is one. A job that only mentions a link is none. */
export function storedWorkIn(
  text: string,
): { document: PlanDocument; what: 'link' | 'plan file' | 'saved page' } | undefined {
  if (isKeyspanPage(text)) return { document: readSavedPage(text), what: 'saved page' };
  if (findPlanFile(text) !== undefined) return { document: readPlanFile(text), what: 'plan file' };
  return isLinkText(text) ? { document: decodeLink(text), what: 'link' } : undefined;
}

function isLinkText(text: string): boolean {
  return hasLink(text) && bestFits(candidatesOn(NOTHING_IN_SIGHT), text).fit < FIT.marked;
}

export function isStoredWork(text: string): boolean {
  return isKeyspanPage(text) || findPlanFile(text) !== undefined || isLinkText(text);
}

/** Whether a text that is pasted into a field is plainly the output that another view reads. */
export function isMisplaced(text: string, field: Slot | undefined): boolean {
  const candidates = candidatesOn(NOTHING_IN_SIGHT);
  const { fit, best } = bestFits(
    candidates.filter(({ takesOutput }) => takesOutput),
    text,
  );
  if (fit < FIT.strong) return false;
  if (!field || inputAt(field).isOneLine) return true;
  if (VIEWS[field.view].targets.some((target) => target.field === field.field && target.keepsOutput)) return false;
  const own = candidates.filter(({ slot }) => slot.view === field.view);
  return best[0]!.slot.view !== field.view && bestFits(own, text).fit < FIT.marked;
}

/** Whether a text that is pasted into a field is surely for another input of the same view. */
export function isForNeighbour(text: string, field: Slot): boolean {
  const own = candidatesOn({ tab: field.view, shown: [field] }).filter(({ slot }) => slot.view === field.view);
  if (!own.some(({ standsAlone }) => standsAlone) || !own.some(({ slot }) => isSameSlot(slot, field))) return false;
  const { fit, best } = bestFits(own, text);
  return fit === FIT.certain && best.every(({ slot }) => !isSameSlot(slot, field));
}

export function whyUnrecognised(text: string): string {
  const line = text.trim();
  if (line === '') return 'It is empty.';
  if (/^[a-z][\w+.-]*:\/\/\S+$/i.test(line)) return 'It is a URL, but not a Keyspan link, and Keyspan fetches nothing.';
  if (/[\0\ufffd]/.test(line.slice(0, 2000))) return 'It does not look like text.';
  if (/^\w{1,60} (?:[<>]=?|=|between|in) /.test(line))
    return 'If it is a query by parts, first type a key layout with those parts, or keep the guess.';
  if (hasLogPrefix(line)) return 'It is a log, but has no line about a range, a chunk or a partition.';
  return 'Keyspan does not recognise it as a job, samples, keys, rows, a log, a table’s definition, a change event or a plan. To see what is wrong with it, paste it into the field that it is meant for.';
}
