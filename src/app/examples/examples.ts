import { isUneditedExample } from '../../core/view/stored-view.ts';
import { asExample, hasOwnWork, isBlankView, mainSlot, originOf, withNewText } from '../../document/inputs.ts';
import { BLANK, makeDocument, type PlanDocument, type Tab, TABS } from '../../document/schema.ts';
import { CHUNK_EXAMPLES } from './chunks.ts';
import { DECODE_EXAMPLES } from './decode.ts';
import { DESIGN_EXAMPLES, FIRST_WITHOUT_LAYOUT } from './design.ts';
import type { Example } from './example.ts';
import { SCAN_EXAMPLES } from './scan.ts';

export const EXAMPLES: readonly Example[] = [
  ...SCAN_EXAMPLES,
  ...DECODE_EXAMPLES,
  ...CHUNK_EXAMPLES,
  ...DESIGN_EXAMPLES,
];

function viewOf({ document }: Example): Tab {
  return document.tab ?? 'scan';
}

/** Each view that is blank shows its first example. Design's would not fit a layout that the plan has. */
export function withFirstExamples(document: PlanDocument): PlanDocument {
  const isFree = (view: Tab): boolean => isBlankView(document, view) && (view !== 'design' || document.layout === '');
  const views = TABS.filter(isFree).map((view) => {
    const first = EXAMPLES.find((example) => viewOf(example) === view)!;
    const example = makeDocument(view === 'design' ? FIRST_WITHOUT_LAYOUT : first.document);
    return [view, asExample(example, first.title)[view]];
  });
  return { ...document, ...Object.fromEntries(views) } as PlanDocument;
}

export function exampleDocument({ document, title }: Example): PlanDocument {
  return withFirstExamples(asExample(makeDocument(document), title));
}

/** An example's job gives way to the user's own data, and its layout goes with it. */
export function withoutExampleJob(document: PlanDocument): PlanDocument {
  const job = mainSlot('scan');
  const origin = originOf(document, job);
  if (!isUneditedExample(origin)) return document;
  const example = EXAMPLES.find(({ title }) => title === origin!.label);
  const hasOwnLayout = !example || exampleDocument(example).layout !== document.layout;
  return { ...withNewText(document, job, ''), layout: hasOwnLayout ? document.layout : '' };
}

/** Design's examples have a layout, which would mislabel the user's own keys. They go with it. */
export function withoutExampleLayout(document: PlanDocument): PlanDocument {
  const isOfExample = DESIGN_EXAMPLES.some((example) => example.document.layout === document.layout);
  return isOfExample && !hasOwnWork(document, 'design') ? { ...document, layout: '', design: BLANK.design } : document;
}
