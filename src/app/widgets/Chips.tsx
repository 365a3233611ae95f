import type { ReactElement } from 'react';
import { shorten } from '../../core/base/words.ts';

interface Props {
  readonly items: readonly string[];
  /** What an item is shown as, where that is not its text. */
  readonly labelOf?: (item: string) => string;
  readonly active: number;
  readonly onChoose: (index: number) => void;
  /** `active` is the one to show afterwards. */
  readonly onRemove: (index: number, active: number) => void;
}

/** The keys that the user has asked about. One is shown in detail. */
export function Chips({ items, labelOf = (item) => item, active, onChoose, onRemove }: Props): ReactElement {
  return (
    <ul className="chips" aria-label="Pinned keys">
      {items.map((item, index) => (
        <li key={`${index} ${item}`} className={index === active ? 'active' : undefined}>
          <button
            className="mono"
            aria-pressed={index === active}
            title={shorten(item, 400)}
            onClick={() => onChoose(index)}
          >
            {shorten(labelOf(item), labelOf(item) === item ? 44 : 80) || '(empty)'}
          </button>
          <button
            aria-label={`Unpin ${shorten(item, 44)}`}
            onClick={() => onRemove(index, Math.max(0, index <= active ? active - 1 : active))}
          >
            ×
          </button>
        </li>
      ))}
    </ul>
  );
}
