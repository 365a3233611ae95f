import { useState, type ReactElement } from 'react';

interface Props {
  readonly label: string;
  readonly value: number;
  readonly onChange: (value: number) => void;
  /** Shown in place of 0. */
  readonly placeholder?: string;
}

/** A whole number of 0 or more. What is typed stays while it is none, and is marked. */
export function NumberField({ label, value, onChange, placeholder }: Props): ReactElement {
  const [draft, setDraft] = useState<{ text: string; value: number } | null>(null);
  const settledText = value === 0 && placeholder ? '' : String(value);
  const text = draft?.value === value ? draft.text : settledText;
  const read = (typed: string): number | undefined => {
    const digits = typed.replace(/[,_'\s]/g, '') || (placeholder && '0');
    return digits && /^\d{1,15}$/.test(digits) ? Number(digits) : undefined;
  };
  const isWrong = read(text) === undefined;
  return (
    <label className="number-field">
      {label}
      <input
        inputMode="numeric"
        value={text}
        placeholder={placeholder}
        aria-invalid={isWrong}
        title={isWrong ? `Not a whole number, so ${value} is still used` : undefined}
        onBlur={() => setDraft(null)}
        onChange={({ target }) => {
          const next = read(target.value) ?? value;
          setDraft({ text: target.value, value: next });
          if (next !== value) onChange(next);
        }}
      />
    </label>
  );
}
