import { useRef, type ReactElement } from 'react';
import { exampleLeftovers } from '../../core/view/stored-view.ts';
import type { DesignResult, LayoutResult } from '../../design/result.ts';
import { STORED_DESIGN } from '../../design/state.ts';
import { legendOf } from '../../picture/scene/legend.ts';
import { Legend } from '../canvas/Legend.tsx';
import { setTrial } from '../layout/actions.ts';
import { changeView, useDesign } from '../state/store.ts';
import { ForeignNotes } from '../widgets/ForeignNotes.tsx';
import { JobStatus } from '../widgets/JobStatus.tsx';
import { LinkButton } from '../widgets/LinkButton.tsx';
import { Menu } from '../widgets/Menu.tsx';
import { VerdictText } from '../widgets/VerdictText.tsx';
import type { JobProgress } from '../worker/use-job.ts';
import { SCALE_NOTE, SpreadPicture } from './SpreadPicture.tsx';
import { keepTrial } from './actions.ts';

interface Props {
  readonly result: DesignResult | undefined;
  readonly job: JobProgress;
  /** Whether the result is for the inputs as they stand. */
  readonly isFresh: boolean;
}

export function SpreadCard({ result, job, isFresh }: Props): ReactElement {
  const design = useDesign((state) => state);
  const { sides = [], ideas = [] } = result ?? {};
  const items = [
    ...ideas.map(({ label, hint, layout: next }) => ({
      label: `Try ${label}`,
      hint,
      run: () => setTrial(`trying ${label}`, next),
    })),
    ...(design.trial !== null
      ? []
      : [{ label: 'Change the parts by hand', run: () => setTrial('trying another key', sides[0]!.layout) }]),
  ];
  const card = useRef<HTMLElement>(null);
  const keep = (side: LayoutResult): void => {
    card.current!.querySelector<HTMLElement>('.menu button')!.focus();
    void keepTrial(side.diagram.stopCount - 1);
  };
  const mayBeInOrder = result?.order.by === 'unknown' && result.order.isSorted && design.order === null;
  return (
    <section ref={card} className="card picture-card" aria-label="Result">
      <div className="verdict-row">
        <VerdictText verdict={result?.verdict} />
        {sides.length > 0 && (
          <Menu label="Try another key" isDisabled={sides[0]!.names.length === 0 || items.length === 0} items={items} />
        )}
      </div>
      {mayBeInOrder && sides.length > 0 && (
        <p className="panel-foot">
          <LinkButton onClick={() => changeView('the choice of order', 'design', { order: 'listed' })}>
            They were written in this order
          </LinkButton>
        </p>
      )}
      <JobStatus job={job} />
      <ForeignNotes view="design" notes={design.generator ? [] : exampleLeftovers(STORED_DESIGN, design)} />
      {result && sides.length === 0 && (
        <div className="empty">
          <p>
            {result.verdict.kind === 'refused'
              ? 'There is no picture until the error is fixed. The findings say how.'
              : 'Drop a file of keys anywhere, or open one of the Examples.'}
          </p>
        </div>
      )}
      <div className="sides">
        {sides.map((side, at) => (
          <SpreadPicture key={at} side={side} at={at} result={result!}>
            {at === 1 && (
              <button className="primary" disabled={!isFresh} onClick={() => keep(side)}>
                Keep this
              </button>
            )}
          </SpreadPicture>
        ))}
      </div>
      {sides[0] && <Legend signs={legendOf(sides[0].diagram, false)} note={SCALE_NOTE} />}
    </section>
  );
}
