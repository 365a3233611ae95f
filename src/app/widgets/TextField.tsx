import type { ReactElement } from 'react';

interface Props {
  readonly label: string;
  readonly value: string;
  readonly onChange: (value: string) => void;
  readonly placeholder?: string;
  /** The id of a datalist of suggestions. */
  readonly list?: string;
}

export function TextField({ label, onChange, ...input }: Props): ReactElement {
  return (
    <label>
      {label}
      <input className="mono" {...input} onChange={(event) => onChange(event.target.value)} />
    </label>
  );
}
