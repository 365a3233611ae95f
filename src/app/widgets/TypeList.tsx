import type { ReactElement } from 'react';
import { COMMON_TYPES } from '../../core/cells/codec.ts';

/** Suggestions for the fields that have `list="types"`. */
export function TypeList(): ReactElement {
  return (
    <datalist id="types">
      {[...COMMON_TYPES, 'DECIMAL(10, 2)'].map((type) => (
        <option key={type} value={type} />
      ))}
    </datalist>
  );
}
