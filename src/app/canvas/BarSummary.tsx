import type { ReactElement, ReactNode } from 'react';
import type { BarRef } from '../../picture/diagram.ts';
import { LinkButton } from '../widgets/LinkButton.tsx';
import { Prose } from '../widgets/Prose.tsx';
import { describeBar } from './describe.ts';
import { zoomToBar, type PictureModel } from './model.ts';

interface Props {
  readonly model: PictureModel;
  readonly bar: BarRef;
  /** What else can be done with it. */
  readonly children?: ReactNode;
}

export function BarSummary({ model, bar, children }: Props): ReactElement {
  return (
    <div className="row wrap">
      <span className="grow">
        <Prose text={describeBar(model, bar)} />
      </span>
      <LinkButton onClick={() => zoomToBar(model, bar)}>Zoom to selection</LinkButton>
      {children}
    </div>
  );
}
