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
  readonly title: string;
}

/** What can be done with a block of the table's map. */
export function BlockActions({ answer: { request, result }, model, ranges, title }: Props): ReactElement {
  const { start, end } = ranges[0]!;
  const zoom = (): void => {
    zoomToBlock(model, { from: idOfPosition(start), to: idOfPosition(end || null) });
    document.querySelector('.picture')?.scrollIntoView({ block: 'nearest' });
  };
  const add = (): void => {
    // The picture would change its scale with the job's first range.
    setViewState('scan', { scale: scaleOf(currentDocument().scan.scale, result) });
    void widenJob(request, ranges);
  };
  const adding = result.isBlank ? 'Read it' : result.readsAll ? 'Read only this' : 'Add to the job';
  return (
    <span className="links">
      {ranges.length === 1 && (
        <LinkButton aria-label={`Zoom to ${title}`} onClick={zoom}>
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
