import type { ReactElement } from 'react';
import { withRecipe } from '../../design/parts/hashes.ts';
import type { StoredPart } from '../../design/state.ts';
import type { HashRecipe } from '../../layout/layout.ts';
import { namedOptions, LabelledSelect, optionsOf } from '../widgets/Choice.tsx';
import { NumberField } from '../widgets/NumberField.tsx';

interface Props {
  readonly part: StoredPart;
  /** The names of the parts that it can be computed from. */
  readonly inputs: readonly string[];
  readonly onChange: (part: StoredPart, field: string) => void;
}

const USUAL_BUCKETS = 8;

export function HashFields({ part, inputs, onChange }: Props): ReactElement {
  const { hash } = part;
  const set = (fields: Partial<HashRecipe>): void =>
    onChange(withRecipe(part, { of: '', buckets: 0, isBinary: false, ...hash, ...fields }), Object.keys(fields).join());
  const method = hash && (hash.buckets > 0 ? 'salt' : 'hash');
  return (
    <>
      <LabelledSelect
        label="Computed by"
        value={method ?? 'unknown'}
        options={namedOptions({ unknown: 'Not known', salt: 'CRC-32 salt', hash: 'MD5' })}
        onChange={(next) =>
          next === 'unknown'
            ? onChange({ ...part, hash: undefined }, 'hash')
            : set({ buckets: next === 'salt' ? USUAL_BUCKETS : 0 })
        }
      />
      {hash && (
        <>
          {method === 'salt' && (
            <NumberField
              label="Buckets"
              value={hash.buckets}
              onChange={(buckets) => set({ buckets: Math.max(1, buckets) })}
            />
          )}
          <LabelledSelect
            label="Of"
            value={hash.of}
            options={[{ value: '', label: 'The rest of the key' }, ...optionsOf(inputs)]}
            onChange={(of) => set({ of })}
          />
          <LabelledSelect
            label="Written as"
            value={hash.isBinary ? 'bytes' : 'digits'}
            options={namedOptions({ digits: 'Digits', bytes: 'Bytes' })}
            onChange={(next) => set({ isBinary: next === 'bytes' })}
          />
        </>
      )}
    </>
  );
}
