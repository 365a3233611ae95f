import type { ReactElement } from 'react';
import type { RowRange } from '../../core/ranges/range.ts';
import { idOfPosition } from '../../picture/key-stops.ts';
import { zoomToBlock } from '../canvas/model.ts';
import { PeekButton } from '../live/PeekButton.tsx';
import { currentDocument, setViewState } from '../state/store.ts';
import { LinkButton } from '../widgets/LinkButton.tsx';
import type { Answer } from '../worker/use-job.ts';
import { scaleOf, type ScanModel } from './scan-model.ts';
import { widenJob } from './widening.ts';

interface Props {
  readonly answer: Answer<'scan'>;
  readonly model: ScanModel;
  /** Several where a salt spreads the block over its buckets. */
  readonly ranges: readonly RowRange[];
  /** Where the picture has it, unless that is in several places. */
  readonly onAxis: RowRange | undefined;
  readonly title: string;
}

/** What can be done with a block of the table's map. */
export function BlockActions({ answer: { request, result }, model, ranges, onAxis, title }: Props): ReactElement {
  const zoom = ({ start, end }: RowRange): void => {
    zoomToBlock(model, { from: idOfPosition(start), to: idOfPosition(end || null) });
    document.querySelector('.picture')?.scrollIntoView({ block: 'nearest' });
  };
  const add = (): void => {
    // The picture would change its scale with the job's first range.
    setViewState('scan', { scale: scaleOf(currentDocument().scan.scale, result) });
    // The job's picture has other stops than the folded map.
    if (model.diagram.map?.buckets) setViewState('scan', { viewport: null, selection: null, tableLane: null });
    void widenJob(request, ranges);
  };
  const adding = result.isBlank ? 'Read it' : result.readsAll ? 'Read only this' : 'Add to the job';
  return (
    <span className="links">
      {onAxis && (
        <LinkButton aria-label={`Zoom to ${title}`} onClick={() => zoom(onAxis)}>
          Zoom
        </LinkButton>
      )}
      {!model.diagram.isRecord && (
        <LinkButton aria-label={`${adding}: ${title}`} onClick={add}>
          {adding}
        </LinkButton>
      )}
      <PeekButton table={result.settings.table} ranges={ranges} />
    </span>
  );
}
