import type { ReactElement } from 'react';

export interface Option<T extends string> {
  readonly value: T;
  readonly label: string;
  /** Why it cannot be chosen from a list now. */
  readonly unavailable?: string;
}

interface Props<T extends string> {
  readonly label: string;
  readonly value: T;
  readonly options: readonly Option<T>[];
  readonly onChange: (value: T) => void;
}

/** A few options side by side. */
export function Segmented<T extends string>({
  label,
  value,
  options,
  onChange,
}: Omit<Props<T>, 'value'> & { value: T | null }): ReactElement {
  return (
    <div className="segmented" role="group" aria-label={label}>
      {options.map((option) => (
        <button key={option.value} aria-pressed={option.value === value} onClick={() => onChange(option.value)}>
          {option.label}
        </button>
      ))}
    </div>
  );
}

export function Select<T extends string>({ label, value, options, onChange }: Props<T>): ReactElement {
  return (
    <select aria-label={label} title={label} value={value} onChange={(event) => onChange(event.target.value as T)}>
      {options.map((option) => (
        <option key={option.value} value={option.value} disabled={Boolean(option.unavailable)}>
          {option.label}
          {option.unavailable && ` (${option.unavailable})`}
        </option>
      ))}
    </select>
  );
}

export function LabelledSelect<T extends string>(props: Props<T>): ReactElement {
  return (
    <label>
      {props.label}
      <Select {...props} />
    </label>
  );
}

export function optionsOf<T extends string>(values: readonly T[]): Option<T>[] {
  return values.map((value) => ({ value, label: value }));
}

/** In the order written. */
export function namedOptions<T extends string>(labels: Readonly<Record<T, string>>): Option<T>[] {
  return (Object.keys(labels) as T[]).map((value) => ({ value, label: labels[value] }));
}
