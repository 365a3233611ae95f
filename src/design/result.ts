import type { Span } from '../core/base/finding.ts';
import type { PlacedFinding } from '../core/base/report.ts';
import type { Verdict } from '../core/base/verdict.ts';
import { formatBareKey } from '../core/keys/escaped.ts';
import { sliceKey, type Key } from '../core/keys/key.ts';
import { layoutInUse } from '../layout/in-use.ts';
import type { LayoutInUse } from '../layout/stored-layout.ts';
import type { Diagram } from '../picture/diagram.ts';
import type { KeysInput } from '../tables/keys/model.ts';
import { writeKeyList } from '../tables/keys/write-keys.ts';
import type { DesignAnalysis } from './analyse.ts';
import { designDiagram } from './diagram.ts';
import type { LayoutOutcome } from './facts.ts';
import { ideasFor, type Idea } from './ideas.ts';
import type { QueryAnswer } from './queries/answer.ts';
import { exampleQuery } from './queries/example.ts';
import { sourcesLike } from './sources-like.ts';
import type { DesignState } from './state.ts';
import { designVerdict, headlineOf } from './verdict.ts';
import type { WriteOrder } from './write-order.ts';

export interface LayoutResult {
  readonly layout: string;
  readonly names: readonly string[];
  readonly headline: string;
  readonly diagram: Diagram;
  readonly firstKey: string;
}

/** The first keys as text, and where each part stands in it. */
export interface KeysPreview {
  readonly text: string;
  readonly parts: readonly (Span & { readonly part: number })[];
}

export interface DesignResult {
  readonly verdict: Verdict;
  readonly findings: readonly PlacedFinding[];
  /** The present key, then the one that is tried. */
  readonly sides: readonly LayoutResult[];
  readonly keys: Pick<KeysInput, 'label' | 'spelling' | 'spellings' | 'columns' | 'column'> & {
    readonly total: number;
  };
  readonly example: Key | undefined;
  readonly preview: KeysPreview;
  readonly order: Omit<WriteOrder, 'sequence'>;
  readonly layout: LayoutInUse | null;
  /** Sources that generate keys like the pasted ones. Null when those do not fit their layout. */
  readonly generating: DesignState['sources'] | null;
  readonly ideas: readonly Idea[];
  /** The ideas that fix a hot split. From the present key, whatever is being tried. */
  readonly fixes: readonly Idea[];
  readonly queries: readonly QueryAnswer[];
  readonly exampleQuery: string;
}

const PREVIEWED_KEYS = 300;

export function designResult(analysis: DesignAnalysis): DesignResult {
  const { listed, present, now, trying, findings, splitting } = analysis;
  const { label, spelling, spellings, columns, column, keys } = listed.input;
  const { by, part, isSorted, hasTimes } = present.order;
  const sideOf = (outcome: LayoutOutcome): LayoutResult => ({
    layout: outcome.rows.cut.layout.text,
    names: outcome.rows.cut.parts.map(({ name }) => name),
    headline: headlineOf(outcome),
    diagram: designDiagram(
      outcome.spread,
      findings.filter(({ isOfTrial }) => isOfTrial === (outcome === trying)),
    ),
    firstKey: formatBareKey(outcome.rows.cut.keys[0]!),
  });
  const ideas = now ? ideasFor(present, splitting.count) : [];
  const isMostlyMisfit = 2 * present.cut.misfits.length > keys.length;
  const isPointsFault = now?.spread.crowding !== undefined && !now.spread.writes?.trend && !now.risingLead;
  return {
    verdict: designVerdict(analysis),
    findings,
    sides: [now, trying].filter((outcome) => outcome !== undefined).map(sideOf),
    keys: { label, spelling, spellings, columns, column, total: keys.length },
    example: keys[0],
    preview: previewOf(analysis),
    order: { by, part, isSorted, hasTimes },
    layout: layoutInUse(present.given && { layout: present.given, origin: 'given' }, [listed.sample], listed.guess),
    generating: now && !isMostlyMisfit ? sourcesLike(present) : null,
    ideas: trying ? ideasFor(trying.rows, splitting.count) : ideas,
    fixes: isPointsFault ? [] : ideas.filter(({ fixesHotSplit }) => fixesHotSplit),
    queries: analysis.queries,
    exampleQuery: exampleQuery(present.cut),
  };
}

/** A pasted key is only coloured where its line is the key itself, in the escaped spelling. */
function previewOf({ present: { cut }, listed: { input }, request }: DesignAnalysis): KeysPreview {
  const parts: KeysPreview['parts'][number][] = [];
  let text = '';
  for (const [index, key] of cut.keys.slice(0, PREVIEWED_KEYS).entries()) {
    const line = formatBareKey(key);
    const start = input.spans ? input.spans[2 * index]! : text.length;
    if (!input.spans) text += `${line}\n`;
    if (!cut.fits(index) || (input.spans && !request.keys.startsWith(line, start))) continue;
    for (const part of cut.parts.keys()) {
      const [from, to] = cut.extentOf(index, part).map((at) => start + formatBareKey(sliceKey(key, 0, at)).length);
      parts.push({ from: from!, to: to!, part });
    }
  }
  return { text, parts };
}

/**
 * The pasted keys under the other layout, in the order written where the paste gave that. One that has no other form stays as
 * it is. Undefined when none has.
 */
export function trialAsText({ present, trial }: DesignAnalysis): Pick<DesignState, 'keys' | 'order'> | undefined {
  if (!trial?.rows?.keys.length) return undefined;
  const { indexes, keys } = trial.rows;
  const { sequence, by } = present.order;
  const inOrder = new Set([...(by === 'part' ? [] : (sequence ?? [])), ...indexes.keys()]);
  return {
    keys: writeKeyList(Array.from(inOrder, (index) => keys[indexes[index]!] ?? present.cut.keys[index]!)),
    order: ({ listed: 'listed', timestamps: 'listed', part: 'time', unknown: 'unknown' } as const)[by],
  };
}
