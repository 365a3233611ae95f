import { useCallback, useEffect, useMemo, useRef } from 'react';
import { Ruler } from '../../../picture/aim.ts';
import type { PictureState } from '../../../picture/picture-state.ts';
import type { Laid } from '../../../picture/scene/context.ts';
import type { ScanRequest } from '../../../scan/analysis/analyse.ts';
import type { Preview } from '../../../scan/edit/preview.ts';
import type { PictureEditor, Stage } from '../../canvas/editor.ts';
import type { ScanModel } from '../scan-model.ts';
import { commit, NO_EDITING, propose, useEditing, withdraw } from './editing.ts';
import { commandOf, proposalFor, selectNext, type KeyboardCommand } from './keyboard.ts';
import { aimFor, clickFor, hintFor } from './pointing.ts';
import { describeProposal, ghostOf, isEmptied, type Proposal } from './proposal.ts';
import { withSpareLanes } from './spare-lanes.ts';

export interface ScanEditor extends PictureEditor {
  /** What the picture is of, while that is the text as it stands and nothing is being written. */
  readonly basis: ScanRequest | null;
  readonly refusal: ReturnType<typeof useEditing.getState>['refusal'];
  /** Set while the picture is still the one from before an edit. */
  readonly heldSelection: PictureState['selection'] | undefined;
  run(this: void, command: KeyboardCommand): void;
}

/** `drawn` is the request that the model is of, or null when the model is stale. */
export function useScanEditor(
  model: ScanModel | null,
  drawn: ScanRequest | null,
  current: ScanRequest,
): ScanEditor | undefined {
  const editing = useEditing((state) =>
    state.request === drawn && (drawn === current || state.phase === 'written') ? state : NO_EDITING,
  );
  const { proposal, preview, phase, refusal } = editing;
  const basis = drawn === current && phase === 'proposed' ? drawn : null;
  const diagram = useMemo(() => model && withSpareLanes(model.diagram, model.spareFilter), [model]);

  // Keys that come faster than the picture wait for it.
  const waiting = useRef<KeyboardCommand[]>([]);
  const runNext = (): void => {
    while (basis && model && useEditing.getState().phase !== 'writing' && waiting.current.length > 0) {
      const next = proposalFor(model, waiting.current.shift()!);
      if (next) return void commit(basis, next);
    }
  };
  useEffect(() => {
    if (refusal || !drawn) waiting.current = [];
    runNext();
  });

  const overlay = useCallback(
    (stage: Stage): ReturnType<PictureEditor['overlay']> => {
      if (!model || !proposal) return {};
      const ruler = rulerOf(model, stage);
      return { ghost: ghostOf(proposal, ruler), preview: preview && onHeldAxis(preview, model, ruler) };
    },
    [model, proposal, preview],
  );
  if (!model || !diagram) return undefined;

  const run = (command: KeyboardCommand): void => {
    if (drawn) waiting.current.push(command);
    runNext();
  };
  return {
    diagram,
    basis,
    refusal,
    heldSelection: phase === 'written' ? editing.selection : undefined,
    label: proposal && labelOf(model, proposal, preview?.proposal === proposal ? preview.effect : '…'),
    overlay,
    run,
    grip(targets, start, stage) {
      const aim = aimFor(model, rulerOf(model, stage), targets, start);
      let last: Proposal | undefined;
      return (
        aim && {
          move(place) {
            last = aim(place) ?? last;
            if (last) propose(basis!, last);
          },
          drop: () => last && void commit(basis!, last),
          cancel: withdraw,
        }
      );
    },
    click(target, place, stage) {
      const clicked = clickFor(model, rulerOf(model, stage), target, place);
      if (clicked) void commit(basis!, clicked);
      else withdraw();
      return clicked !== undefined;
    },
    hint: (target, place, stage) => hintFor(model, rulerOf(model, stage), target, place),
    press(event) {
      const command = commandOf(event);
      if (command) run(command);
      else if (event.key === 'Escape' && refusal) withdraw();
      const isPlain = !event.ctrlKey && !event.metaKey && !event.altKey;
      return command !== undefined || (isPlain && selectNext(model, event.key.toLowerCase()));
    },
  };
}

function rulerOf({ stops }: ScanModel, { frame, width }: Stage): Ruler {
  return new Ruler(stops, frame, width);
}

function labelOf(model: ScanModel, proposal: Proposal, effect: string): string {
  const outcome = isEmptied(proposal) ? 'empty: it would hold no key' : effect;
  return [describeProposal(proposal, model.wording), outcome].filter(Boolean).join(' · ');
}

/** The axis stands still during a drag, so the preview's stops take the places that they have on it. */
function onHeldAxis({ diagram, origins }: Preview, { stopsOf }: ScanModel, ruler: Ruler): Laid {
  const stops = stopsOf(diagram);
  const places = new Map<number, number>();
  const at = (stop: number): number => {
    if (origins[stop]! >= 0) return ruler.frame.at(origins[stop]!);
    if (!places.has(stop)) places.set(stop, ruler.placeOf(stops.position(stop)));
    return places.get(stop)!;
  };
  return { diagram, stops, frame: { ...ruler.frame, at } };
}
