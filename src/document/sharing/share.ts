import { withoutLiterals } from '../../core/base/withheld.ts';
import { count, number, quote } from '../../core/base/words.ts';
import { groupBy } from '../../core/base/search.ts';
import { jobReading } from '../../scan/sharing.ts';
import { layoutIn, scanView } from '../../scan/view.ts';
import type { Values } from '../../text/needs.ts';
import { isSecretName } from '../../text/secret-names.ts';
import type { InputReading } from '../../text/view.ts';
import {
  hasOwnWork,
  inputAt,
  isBlankView,
  originOf,
  SLOTS,
  TEXT_SLOTS,
  textIn,
  withFields,
  withNewText,
  withOrigin,
} from '../inputs.ts';
import { BLANK, TABS, type PlanDocument, type Tab } from '../schema.ts';
import { decodeView, VIEWS } from '../views.ts';
import { secretsIn } from './secrets.ts';
import { type SharedInput, type WithheldText, withNeededText, withSecretsBlanked } from './withhold.ts';

/* A document as it may leave this browser. */

/** What the answer needs, the whole text with recognised secrets blanked, or only the open view's ranges. */
export type Extent = 'needed' | 'whole' | 'ranges';

export interface ShareOptions {
  readonly extent?: Extent;
  /** Whether what was read from a live table goes too. */
  readonly withPrivate?: boolean;
  /** Whether the user's work in the other views goes too, though this view's answer does not need it. */
  readonly withOtherViews?: boolean;
}

/** An input as the receiver gets it. */
export interface SharedText extends WithheldText {
  readonly label: string;
}

export interface Shareable {
  readonly document: PlanDocument;
  readonly texts: readonly SharedText[];
  /** The labels of the private inputs that were left out. */
  readonly leftOut: readonly string[];
}

export function shareable(
  whole: PlanDocument,
  { extent = 'needed', withPrivate, withOtherViews }: ShareOptions = {},
): Shareable {
  const views = withOtherViews ? whole : openViewAlone(whole);
  let document = withoutOtherExamples(extent === 'ranges' ? rangesAlone(whole) : views);
  for (const view of TABS) document = { ...document, [view]: VIEWS[view].withoutUnused?.(document) ?? document[view] };
  const leftOut: string[] = [];
  for (const slot of SLOTS) {
    const origin = originOf(whole, slot);
    if (!origin?.isPrivate || textIn(document, slot) === '') continue;
    if (withPrivate) document = withOrigin(document, slot, { ...origin, isPrivate: false });
    else {
      // The choices that were made for it may quote it.
      document = withNewText(document, slot, '', { kind: 'withheld', label: '' });
      leftOut.push(inputAt(slot).label);
    }
  }
  const shared =
    extent === 'whole'
      ? withEachText(document, withSecretsBlanked)
      : withEachText(withOwnDdl(document), withNeededText);
  return { ...shared, leftOut };
}

/** All the work, with recognised secrets blanked. */
export function backupOf(whole: PlanDocument): Shareable {
  const needed = scanView.withoutUnused!(whole)['values'] as Values;
  const isSecret = ([name, value]: [string, string]): boolean =>
    !Object.hasOwn(needed, name) && (isSecretName(name) || secretsIn(`${name} ${value}`).length > 0);
  const values = Object.entries(whole.scan.values);
  const kept = Object.fromEntries(values.filter((entry) => !isSecret(entry)));
  const { document, texts } = withEachText(withFields(whole, 'scan', { values: kept }), withSecretsBlanked);
  const secrets = values.filter(isSecret).map(([name]) => ({ name: withoutLiterals(name), line: 0 }));
  return {
    document,
    texts: [...texts, { label: 'the values', text: '', passages: secrets.length, secrets }],
    leftOut: [],
  };
}

function withEachText(given: PlanDocument, shared: (input: SharedInput) => WithheldText): Omit<Shareable, 'leftOut'> {
  let document = given;
  const texts: SharedText[] = [];
  for (const slot of TEXT_SLOTS.filter((each) => textIn(given, each).trim() !== '')) {
    const { view, field } = slot;
    const { label } = inputAt(slot);
    const read = (text: string): InputReading | null =>
      VIEWS[view].readInput(withFields(given, view, { [field]: text }), field);
    const result = shared({ text: textIn(given, slot), read });
    document = withFields(document, view, { [field]: result.text });
    texts.push({ ...result, label });
  }
  const otherJobs = given.scan.otherJobs.map((job) => {
    const read = (text: string): InputReading | null =>
      jobReading(text, job.format, given.scan.values, layoutIn(given));
    const result = shared({ text: job.source, read });
    texts.push({ ...result, label: `the job ${quote(job.name)}` });
    return { ...job, source: result.text };
  });
  document = withFields(document, 'scan', { otherJobs });
  const name = withSecretsBlanked({ text: given.name ?? '', read: () => null });
  if (name.passages === 0) return { document, texts };
  return { document: { ...document, name: name.text }, texts: [...texts, { ...name, label: 'the plan’s name' }] };
}

/** A DDL that is no job is withheld from Scan, so Decode takes it as its own if it has been borrowing it. */
function withOwnDdl(document: PlanDocument): PlanDocument {
  const { scan, decode } = document;
  const borrows = decode.ddl === null && decode.cells !== '' && scan.source !== '';
  if (!borrows || scanView.readInput(document, 'source')) return document;
  const own = withFields(document, 'decode', { ddl: scan.source });
  return decodeView.readInput(own, 'ddl') ? own : document;
}

function withBlankViews(document: PlanDocument, views: readonly Tab[]): PlanDocument {
  return { ...document, ...Object.fromEntries(views.map((view) => [view, BLANK[view]])) };
}

/** A view that the user has only looked at would make the link longer and tell nothing. */
function withoutOtherExamples(document: PlanDocument): PlanDocument {
  const needed = viewsNeeded(document);
  const unused = TABS.filter(
    (view) => !needed.includes(view) && !hasOwnWork(document, view) && !isBlankView(document, view),
  );
  return withBlankViews(document, unused);
}

/** Decode takes its types from the Scan view's DDL, unless it has one of its own. */
function viewsNeeded(document: PlanDocument): Tab[] {
  const borrows = document.decode.ddl === null && (document.tab === 'decode' || hasOwnWork(document, 'decode'));
  return borrows ? [document.tab, 'scan'] : [document.tab];
}

/** A query from Design is read by the key that Design is trying. */
function openViewAlone(document: PlanDocument): PlanDocument {
  const { tab, scan, design } = document;
  const needed = tab === 'decode' ? viewsNeeded(document) : [tab];
  const alone = withBlankViews(
    document,
    TABS.filter((view) => !needed.includes(view)),
  );
  return tab === 'scan' && scan.isOfTrial && design.trial
    ? { ...alone, layout: design.trial, scan: { ...scan, isOfTrial: false } }
    : alone;
}

function rangesAlone(document: PlanDocument): PlanDocument {
  const view = VIEWS[document.tab];
  if (!view.rangesAlone) throw new Error(`${view.label} has no ranges. Open another view to share its own.`);
  return { ...BLANK, tab: document.tab, layout: document.layout, [document.tab]: view.rangesAlone(document) };
}

/** Such as "“password” in the job, line 4", with repeats of one name in one input counted. */
export function describeSecrets(texts: readonly SharedText[]): string[] {
  return texts.flatMap(({ label, secrets }) =>
    [...groupBy(secrets, ({ name }) => name)].map(([name, [first, ...others]]) => {
      const more = others.length > 0 ? ` and ${number(others.length)} more` : '';
      return `${quote(name)} in ${label}${first!.line > 0 ? `, line ${first!.line}` : ''}${more}`;
    }),
  );
}

/** Undefined for an input that travels whole. */
export function describeWithheld({ label, passages, isWhollyWithheld, isUnchecked }: SharedText): string | undefined {
  if (isWhollyWithheld) return `Withheld all of ${label}: it cannot be read, so Keyspan cannot tell what is secret.`;
  if (passages === 0) return undefined;
  const withheld = `Withheld ${count(passages, 'literal or line', 'literals and lines')} of ${label}`;
  return isUnchecked
    ? `${withheld}. The receiver may be asked for some.`
    : `${withheld}, which the answer does not need.`;
}
