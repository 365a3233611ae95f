import type { ReactElement } from 'react';
import type { KeysInput } from '../../tables/keys/model.ts';
import { LabelledSelect, optionsOf } from './Choice.tsx';

interface Props {
  readonly input: Pick<KeysInput, 'spelling' | 'spellings' | 'columns' | 'column'>;
  /** Null while it is detected. */
  readonly chosen: string | null;
  onSpelling(this: void, spelling: string | null): void;
  onColumn(this: void, column: number): void;
}

/** How a list of keys is read, where there is a choice. */
export function KeyListChoices({ input, chosen, onSpelling, onColumn }: Props): ReactElement {
  const spellings = [...new Set([...input.spellings, ...(chosen ? [chosen] : [])])];
  return (
    <>
      {(spellings.length > 1 || chosen) && (
        <LabelledSelect
          label="Spelling"
          value={chosen ?? ''}
          options={[{ value: '', label: chosen ? 'As found' : `${input.spelling} (found)` }, ...optionsOf(spellings)]}
          onChange={(next) => onSpelling(next || null)}
        />
      )}
      {input.columns.length > 0 && (
        <LabelledSelect
          label="Column"
          value={String(input.column)}
          options={['Whole lines', ...input.columns].map((label, at) => ({ value: String(at), label }))}
          onChange={(next) => onColumn(Number(next))}
        />
      )}
    </>
  );
}
