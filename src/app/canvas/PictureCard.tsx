import { count } from '../../core/base/words.ts';
import { useMemo, type ReactElement, type ReactNode } from 'react';
import type { PlacedFinding } from '../../core/base/report.ts';
import type { Verdict } from '../../core/base/verdict.ts';
import { type BarRef, blocksLaneOf, type PlaceRef } from '../../picture/diagram.ts';
import type { PictureState } from '../../picture/picture-state.ts';
import { legendOf } from '../../picture/scene/legend.ts';
import { lazyPart } from '../loading/lazy-part.tsx';
import { focusWhenShown } from '../shell/focus.ts';
import { JobStatus } from '../widgets/JobStatus.tsx';
import { LinkButton } from '../widgets/LinkButton.tsx';
import { VerdictText } from '../widgets/VerdictText.tsx';
import type { JobProgress } from '../worker/use-job.ts';
import type { SearchField } from './LaneTable.tsx';
import { Legend } from './Legend.tsx';
import { Picture } from './Picture.tsx';
import { ZoomButtons } from './ZoomButtons.tsx';
import type { PictureEditor } from './editor.ts';
import { fit, markedPlace, selectedBar, type PictureModel } from './model.ts';

const LaneTable = lazyPart(() => import('./LaneTable.tsx'));

interface Props {
  readonly verdict: Verdict | undefined;
  readonly job: JobProgress;
  /** The last good picture. Null when there has been none. */
  readonly model: PictureModel | null;
  readonly isStale: boolean;
  readonly view: PictureState;
  readonly findings: readonly PlacedFinding[];
  /** Set while there is only an empty picture to draw on. */
  readonly isBlank?: boolean;
  /** Shown before the zoom buttons. */
  readonly firstControls?: ReactNode;
  /** Shown in the legend. */
  readonly scaleControl: ReactNode;
  readonly search: SearchField;
  readonly tools?: ReactNode;
  readonly editor?: PictureEditor;
  /** Shown under the picture, for what is selected. */
  readonly under: (selected: BarRef | null, marked: PlaceRef | null) => ReactNode;
  /** Shown in place of a picture when there is none. */
  readonly placeholder: ReactNode;
  /** Shown under the verdict. */
  readonly children?: ReactNode;
}

/** The verdict, and under it the picture with its controls and its table. */
export function PictureCard(props: Props): ReactElement {
  const { verdict, model } = props;
  return (
    <section className="card picture-card" aria-label="Result">
      <div className="verdict-row">
        <VerdictText verdict={verdict} />
        {model && <ToWarnings findings={props.findings} />}
      </div>
      <JobStatus job={props.job} />
      {props.children}
      {model && <Controls {...props} model={model} />}
      {model ? (
        <Drawn {...props} model={model} />
      ) : (
        verdict && props.placeholder && <div className="empty">{props.placeholder}</div>
      )}
    </section>
  );
}

/** A tall picture can push the findings out of sight. */
function ToWarnings({ findings }: Pick<Props, 'findings'>): ReactElement | null {
  const warnings = findings.filter(({ severity }) => severity === 'warning');
  if (warnings.length === 0) return null;
  const show = (): void => focusWhenShown('.findings li:has(.badge.warning) button');
  return (
    <LinkButton className="warning-text" title={warnings[0]!.title} onClick={show}>
      {count(warnings.length, 'warning')}
    </LinkButton>
  );
}

/** They have a row to themselves, so that the picture stays where it is when the verdict grows. */
function Controls({
  model,
  view,
  isStale,
  isBlank,
  firstControls,
  tools,
}: Props & { model: PictureModel }): ReactElement {
  if (isBlank) return <div className="row controls">{firstControls}</div>;
  return (
    <div className="row wrap controls">
      {firstControls}
      <div className="row">
        <ZoomButtons model={model} />
      </div>
      <button onClick={() => fit(model)}>Fit</button>
      <button
        hidden={model.diagram.map?.buckets !== undefined}
        aria-pressed={view.tableLane !== null}
        onClick={() => model.update({ tableLane: view.tableLane === null ? (view.selection?.lane ?? 'read') : null })}
      >
        Table
      </button>
      {!isStale && <div className="row push">{tools}</div>}
    </div>
  );
}

function Drawn({
  model,
  view,
  isStale,
  findings,
  verdict,
  isBlank,
  scaleControl,
  search,
  editor,
  under,
}: Props & { model: PictureModel }): ReactElement {
  const { viewport, selection, tableLane } = view;
  const frame = useMemo(() => model.frameAt(viewport), [model, viewport]);
  const selected = useMemo(() => selectedBar(model, selection), [model, selection]);
  const marked = useMemo(() => markedPlace(model, selection), [model, selection]);
  const { lanes } = model.diagram;
  return (
    <>
      {frame.crumbs && (
        <nav className="crumbs mono" aria-label="Byte prefix in view">
          {frame.crumbs().map((crumb, index) => (
            <LinkButton key={index} onClick={() => model.update({ viewport: crumb.viewport })}>
              {crumb.label}
            </LinkButton>
          ))}
        </nav>
      )}
      <div className={isStale ? 'stage stale' : 'stage'}>
        <Picture
          model={model}
          frame={frame}
          selected={selected}
          marked={marked}
          block={selection?.lane === blocksLaneOf(model.diagram) ? selection : null}
          editor={editor}
          isStale={isStale}
          isBlank={isBlank}
          findings={findings}
          name={`Picture: ${isStale ? 'stale' : verdict?.headline}. Arrow keys pan and select, plus and minus zoom.${editor ? ' Shift and an arrow key move what is selected.' : ''} The Table button shows the same lanes as text.`}
        />
        {isStale && <span className="stale-label">Out of date: this is the last text without an error</span>}
      </div>
      <div aria-live="polite">{under(selected, marked)}</div>
      <Legend signs={legendOf(model.diagram, viewport !== null)} note={!isBlank && scaleControl} />

      {tableLane !== null && !model.diagram.map?.buckets && (
        <LaneTable
          model={model}
          lane={lanes.find(({ id }) => id === tableLane) ?? lanes[0]!}
          selected={selected}
          search={search}
        />
      )}
    </>
  );
}
