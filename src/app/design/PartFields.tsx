import type { ReactElement } from 'react';
import { LIMITS } from '../../core/base/limits.ts';
import { endingOf } from '../../design/parts/endings.ts';
import { withRecipe } from '../../design/parts/hashes.ts';
import type { StoredPart } from '../../design/state.ts';
import { TIME_FORMATS } from '../../layout/digit-times.ts';
import { DIGITS_OF_LONG } from '../../layout/layout.ts';
import { LabelledSelect, namedOptions, optionsOf, type Option } from '../widgets/Choice.tsx';
import { NumberField } from '../widgets/NumberField.tsx';
import { TextField } from '../widgets/TextField.tsx';

const KINDS: readonly Option<StoredPart['kind']>[] = [
  { value: 'delimited', label: 'Delimited text' },
  { value: 'fixed', label: 'Fixed-width text' },
  { value: 'typed', label: 'Typed value' },
  { value: 'hash', label: 'Salt or hash' },
  { value: 'reversed-time', label: 'Reversed time' },
];
const HOLDS = optionsOf(['text', 'number', ...TIME_FORMATS.map(({ name }) => name)]);
const VARIABLE_WIDTH = /STRING|CHAR|BYTES|BINARY|DEC|NUMERIC/i;

interface Props {
  readonly part: StoredPart;
  readonly isLast: boolean;
  /** What the keys show that it holds. */
  readonly found: string | undefined;
  readonly onChange: (part: StoredPart, field: string) => void;
}

/** What ends a part stays with it, whatever its kind. */
function withKind(part: StoredPart, kind: StoredPart['kind']): StoredPart {
  const ending = endingOf(part);
  const isText = kind === 'delimited' || kind === 'fixed';
  const usualWidth = {
    delimited: 0,
    fixed: part.width || 1,
    hash: part.width || 1,
    typed: 0,
    'reversed-time': ending === '' ? 0 : DIGITS_OF_LONG,
  };
  return {
    ...part,
    kind,
    type: kind === 'typed' ? part.type || 'BIGINT' : '',
    width: usualWidth[kind],
    delimiter: kind === 'delimited' ? ending : '',
    separator: kind === 'delimited' || ending === '' ? undefined : ending,
    holds: isText ? part.holds : undefined,
    hash: undefined,
  };
}

export function PartFields({ part, isLast, found, onChange }: Props): ReactElement {
  const { kind, delimiter, separator, width, type, holds, hash } = part;
  const set = (fields: Partial<StoredPart>): void => onChange({ ...part, ...fields }, Object.keys(fields).join());
  const setWidth = (bytes: number): void => {
    const next = { ...part, width: Math.min(LIMITS.keyBytes, bytes) };
    onChange(hash ? withRecipe(next, hash) : next, 'width');
  };
  const hasWidth =
    kind === 'fixed' || (kind === 'hash' && !hash?.buckets) || (kind === 'typed' && VARIABLE_WIDTH.test(type));
  return (
    <>
      <LabelledSelect
        label="Kind"
        value={kind}
        options={KINDS}
        onChange={(next) => onChange(withKind(part, next), 'kind')}
      />
      {kind === 'typed' && (
        <TextField label="Type" list="types" value={type} onChange={(text) => set({ type: text })} />
      )}
      {kind === 'reversed-time' && (
        <LabelledSelect
          label="Written as"
          value={width === DIGITS_OF_LONG ? 'digits' : 'bytes'}
          options={namedOptions({ bytes: '8 bytes', digits: '19 digits' })}
          onChange={(next) => set({ width: next === 'digits' ? DIGITS_OF_LONG : 0 })}
        />
      )}
      {(kind === 'delimited' || kind === 'fixed') && (
        <LabelledSelect
          label="Holds"
          value={holds ?? ''}
          options={[{ value: '', label: holds === undefined && found ? `${found} (found)` : 'As found' }, ...HOLDS]}
          onChange={(next) => set({ holds: next || undefined, ...(kind === 'delimited' && { width: 0 }) })}
        />
      )}
      {hasWidth && (
        <NumberField
          label="Bytes"
          value={width}
          placeholder={kind === 'typed' ? 'the rest' : undefined}
          onChange={setWidth}
        />
      )}
      {kind === 'delimited' && holds === 'number' && (
        <NumberField label="Pad to" value={width} placeholder="none" onChange={setWidth} />
      )}
      {kind === 'delimited' ? (
        <TextField
          label="Ends at"
          isShort
          placeholder="end"
          value={delimiter}
          onChange={(text) => set({ delimiter: text })}
        />
      ) : (
        (!isLast || separator) && (
          <TextField label="Then" isShort value={separator ?? ''} onChange={(text) => set({ separator: text })} />
        )
      )}
    </>
  );
}
