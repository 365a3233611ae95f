import { useMemo, type ReactElement } from 'react';
import { timeStops, type RunTimeline } from '../../chunks/picture/timeline.ts';
import type { PlacedFinding } from '../../core/base/report.ts';
import { number } from '../../core/base/words.ts';
import { TIMELINE_SIGNS } from '../../picture/scene/legend.ts';
import { stopFrame } from '../../picture/stop-scale.ts';
import { Legend } from '../canvas/Legend.tsx';
import { Picture } from '../canvas/Picture.tsx';
import { ZoomButtons } from '../canvas/ZoomButtons.tsx';
import { describeBar } from '../canvas/describe.ts';
import { revealBar } from '../canvas/keys.ts';
import { selectedBar, type PictureModel } from '../canvas/model.ts';
import { setViewState, useChunks, useStore } from '../state/store.ts';
import { LinkButton } from '../widgets/LinkButton.tsx';
import { Prose } from '../widgets/Prose.tsx';

interface Props {
  readonly timeline: RunTimeline;
  readonly findings: readonly PlacedFinding[];
}

export function TimelineCard({ timeline, findings }: Props): ReactElement {
  const { diagram } = timeline;
  const [drawn, all] = timeline.lanes;
  const { viewport, selection } = useChunks((chunks) => chunks.timeline);
  const model = useMemo((): PictureModel => {
    const stops = timeStops(diagram);
    const view: PictureModel['view'] = () => useStore.getState().document.chunks.timeline;
    return {
      diagram,
      stops,
      frameAt: (each) => stopFrame(stops, diagram.weights, each),
      view,
      update: (fields) => setViewState('chunks', { timeline: { ...view(), ...fields } }),
    };
  }, [diagram]);
  const frame = useMemo(() => model.frameAt(viewport), [model, viewport]);
  const selected = useMemo(() => selectedBar(model, selection), [model, selection]);
  const lacksSubtasks = diagram.lanes.some(({ id }) => id.startsWith('reader'));
  return (
    <section className="card" aria-label="When each chunk ran">
      <div className="panel-head wrap">
        <h2>When each chunk ran</h2>
        <span className="muted grow">
          {drawn < all && `${number(drawn)} of ${number(all)} subtasks, including all that have a problem. `}
          {lacksSubtasks && "Add the JobManager's log to name the subtasks."}
        </span>
        <ZoomButtons model={model} outLabel="Show more time" inLabel="Show less time" />
        <button onClick={() => model.update({ viewport: null })}>Whole run</button>
      </div>
      <div className="stage timeline">
        <Picture
          model={model}
          frame={frame}
          selected={selected}
          findings={findings}
          name="Timeline: a lane for each subtask. Arrow keys pan and select, N and P go from chunk to chunk, plus and minus zoom."
        />
      </div>
      <div aria-live="polite">
        {selected && (
          <div className="selection">
            <div className="row wrap">
              <span className="grow">
                <Prose text={describeBar(model, selected)} />
              </span>
              <LinkButton onClick={() => revealBar(model, selected)}>Show its line</LinkButton>
            </div>
          </div>
        )}
      </div>
      <Legend signs={TIMELINE_SIGNS} note="Times are as logged" />
    </section>
  );
}
