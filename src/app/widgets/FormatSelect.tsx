import type { ReactElement } from 'react';
import { Select } from './Choice.tsx';

interface Props<Name extends string> {
  readonly labels: Readonly<Record<Name, string>>;
  readonly chosen: Name | null;
  readonly detected: Name | undefined;
  readonly onChange: (format: Name | null) => void;
}

/** Names the detected format, and lets the user overrule it. */
export function FormatSelect<Name extends string>({ labels, chosen, detected, onChange }: Props<Name>): ReactElement {
  const automatic = chosen === null && detected ? `${labels[detected]} (detected)` : 'Detect the format';
  const named = (Object.keys(labels) as Name[]).map((value) => ({ value, label: labels[value] }));
  return (
    <Select<Name | ''>
      label="Format"
      value={chosen ?? ''}
      options={[{ value: '', label: automatic }, ...named]}
      onChange={(value) => onChange(value || null)}
    />
  );
}
