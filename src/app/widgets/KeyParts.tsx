import { type ReactElement } from 'react';
import { shorten } from '../../core/base/words.ts';
import { type Key } from '../../core/keys/key.ts';
import { partClass, useShownParts } from '../layout/use-parts.ts';
import { ByteStrip } from './ByteStrip.tsx';

interface Props {
  readonly bytes: Key;
  readonly isCompact?: boolean;
  /** A byte to point out. */
  readonly marked?: number | null;
}

/** A key's bytes, coloured and named by the key layout if there is one. */
export function KeyParts({ bytes, isCompact, marked }: Props): ReactElement {
  const reader = useShownParts();
  const parts = reader?.partsOf(bytes, true);
  const partOfByte = reader?.partOfEachByte(bytes);
  const classOf = (offset: number): string => {
    return `${partClass(partOfByte?.[offset] ?? -1)} ${offset === marked ? 'deciding' : ''}`;
  };
  return (
    <div>
      <ByteStrip bytes={bytes} isCompact={isCompact} focus={marked} classOf={classOf} />
      {parts && (
        <ul className="segments" aria-label="Parts of the key">
          {parts.map(({ part, name, value }) => (
            <li key={part} className={partClass(part)}>
              {name} <code>{shorten(value, 80)}</code>
            </li>
          ))}
        </ul>
      )}
      {reader && !parts && bytes !== '' && <p className="muted">It does not fit the layout.</p>}
    </div>
  );
}
