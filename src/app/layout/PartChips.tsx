import { Fragment, type ReactElement } from 'react';
import { shorten } from '../../core/base/words.ts';
import type { SpokenPart } from '../../layout/tell/spoken.ts';
import { partClass } from './use-parts.ts';

/** A key or a range by its parts, each in its colour. */
export function PartChips({ parts, hasNames }: { parts: readonly SpokenPart[]; hasNames?: boolean }): ReactElement {
  return (
    <span className="part-chips" title={parts.map(({ name, value }) => `${name} ${shorten(value, 200)}`).join(', ')}>
      {parts.map(({ part, name, value }) => (
        <Fragment key={part}>
          <span className={`chip ${partClass(part)}`}>
            {hasNames && <small>{name} </small>}
            {shorten(value, 80)}
          </span>{' '}
        </Fragment>
      ))}
    </span>
  );
}
