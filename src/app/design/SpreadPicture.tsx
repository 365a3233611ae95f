import { useMemo, type ReactElement, type ReactNode } from 'react';
import type { DesignResult, LayoutResult } from '../../design/result.ts';
import { usableLayout } from '../../layout/read-layout.ts';
import { keyStops } from '../../picture/key-stops.ts';
import { partStops } from '../../picture/part-stops.ts';
import type { PictureState } from '../../picture/picture-state.ts';
import { stopFrame } from '../../picture/stop-scale.ts';
import { BarSummary } from '../canvas/BarSummary.tsx';
import { KeySearch } from '../canvas/KeySearch.tsx';
import { selectedBar, type PictureModel } from '../canvas/model.ts';
import { Picture } from '../canvas/Picture.tsx';
import { pictureItems } from '../canvas/picture-items.ts';
import { ZoomButtons } from '../canvas/ZoomButtons.tsx';
import { lazyPart } from '../loading/lazy-part.tsx';
import { setViewState, useDesign, useStore } from '../state/store.ts';
import { Menu } from '../widgets/Menu.tsx';
import { SIDE_NAMES } from './sides.ts';

const LaneTable = lazyPart(() => import('../canvas/LaneTable.tsx'));

export const SCALE_NOTE = 'Every split is drawn equally wide';

interface Props {
  readonly side: LayoutResult;
  /** 0 for the present key, and 1 for the other. */
  readonly at: number;
  readonly result: DesignResult;
  readonly children: ReactNode;
}

export function SpreadPicture({
  side: { diagram, names, headline, layout },
  at,
  result,
  children,
}: Props): ReactElement {
  const { viewport, selection, tableLane } = useDesign((design): PictureState =>
    at === 0 ? design : design.trialPicture,
  );
  const showsBytes = useStore(({ document }) => document.showsBytes);
  const model = useMemo((): PictureModel => {
    const parts = showsBytes ? undefined : usableLayout(layout);
    // Split points are short, and those of a key that is text read best as they are.
    const stops = parts?.parts.some(({ encoding }) => !encoding.isReadable)
      ? partStops(diagram, parts)
      : keyStops(diagram);
    const view = (): PictureState => {
      const { design } = useStore.getState().document;
      return at === 0 ? design : design.trialPicture;
    };
    return {
      diagram,
      stops,
      frameAt: (each) => stopFrame(stops, null, each),
      view,
      update: (fields) => setViewState('design', at === 0 ? fields : { trialPicture: { ...view(), ...fields } }),
    };
  }, [diagram, at, layout, showsBytes]);
  const frame = useMemo(() => model.frameAt(viewport), [model, viewport]);
  const selected = useMemo(() => selectedBar(model, selection), [model, selection]);
  const isCompared = result.sides.length > 1;
  const title = `${SIDE_NAMES[at]}: ${names.join(' · ')}`;
  const verdict =
    at === 0
      ? result.verdict
      : { ...result.verdict, headline, detail: `${title}. Worked out from the keys, not measured.` };
  return (
    <div className="side" role="group" aria-label={SIDE_NAMES[at]}>
      <div className="row side-head">
        <div className="grow">
          <p className="clipped" title={title}>
            <b>{SIDE_NAMES[at]}:</b> <code>{names.join(' · ')}</code>
          </p>
          {isCompared && <p role="status">{headline}</p>}
        </div>
        {children}
      </div>
      <div className="stage">
        <Picture
          model={model}
          frame={frame}
          selected={selected}
          findings={result.findings}
          name={`Picture: ${headline}. Arrow keys pan and select, plus and minus zoom. The Table button shows the splits as text.`}
        />
      </div>
      <div className="row wrap side-tools">
        <ZoomButtons model={model} />
        <button onClick={() => model.update({ viewport: null })}>Fit</button>
        <button
          aria-pressed={tableLane !== null}
          onClick={() => model.update({ tableLane: tableLane === null ? 'splits' : null })}
        >
          Table
        </button>
        <Menu
          label="Save picture"
          className="push"
          items={pictureItems(model, { verdict, findings: [] }, SCALE_NOTE)}
        />
      </div>
      <div aria-live="polite">
        {selected && (
          <div className="selection">
            <BarSummary model={model} bar={selected} />
          </div>
        )}
      </div>
      {tableLane !== null && (
        <LaneTable
          model={model}
          lane={diagram.lanes[0]!}
          selected={selected}
          search={(jump) => <KeySearch jump={jump} />}
        />
      )}
    </div>
  );
}
