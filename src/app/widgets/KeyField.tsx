import type { KeyboardEvent, ReactElement, ReactNode } from 'react';
import { difference } from '../../core/base/edits.ts';
import { count, shorten } from '../../core/base/words.ts';
import { toHex } from '../../core/keys/encodings.ts';
import { sliceKey, type Key } from '../../core/keys/key.ts';
import { hasLostBytes, whyBytesAreLost } from '../../core/keys/lost-bytes.ts';
import { readKey, type KeyText } from '../../core/keys/spellings.ts';
import { LinkButton } from './LinkButton.tsx';

export const NO_KEY: KeyText = { text: '', spelling: null };

export function readingOf({ text, spelling }: KeyText): { spelling: string; key: Key } {
  const readings = readKey(text);
  return readings.find((reading) => reading.spelling === spelling) ?? readings[0]!;
}

interface Props {
  readonly label: string;
  readonly value: KeyText;
  readonly onChange: (value: KeyText) => void;
  /** With this, the text is the field's own until it is submitted, and no part of the plan. */
  readonly onSubmit?: (key: Key) => void;
  /** Controls beside the field. */
  readonly children?: ReactNode;
}

/** Takes one key in any spelling, says how it was read, and offers the other readings. */
export function KeyField({ label, value, onChange, onSubmit, children }: Props): ReactElement {
  return (
    <form
      className="key-field"
      onSubmit={(event) => {
        event.preventDefault();
        const { key } = readingOf(value);
        if (key !== '') onSubmit?.(key);
      }}
    >
      <div className="row">
        <KeyInput
          label={label}
          placeholder={`${label}: text, \\x00, hex, Base64…`}
          value={value}
          isUnsubmitted={Boolean(onSubmit)}
          onChange={onChange}
        />
        {children}
      </div>
      <Readings value={value} onChange={onChange} />
    </form>
  );
}

interface InputProps extends Pick<Props, 'label' | 'value' | 'onChange'> {
  readonly placeholder: string;
  /** Whether Undo is the browser's own here, and not the plan's. */
  readonly isUnsubmitted: boolean;
  readonly isInvalid?: boolean;
  readonly onKeyDown?: (event: KeyboardEvent) => void;
}

export function KeyInput({
  label,
  placeholder,
  value,
  isUnsubmitted,
  isInvalid,
  onChange,
  onKeyDown,
}: InputProps): ReactElement {
  return (
    <input
      className="mono grow"
      aria-label={label}
      aria-invalid={isInvalid}
      placeholder={placeholder}
      spellCheck={false}
      autoCapitalize="off"
      autoComplete="off"
      value={value.text}
      data-unsubmitted={isUnsubmitted ? '' : undefined}
      onKeyDown={onKeyDown}
      onChange={({ target: { value: text } }) =>
        onChange({ text, spelling: isSameInput(value.text, text) ? value.spelling : null })
      }
    />
  );
}

export function Readings({
  lead,
  value,
  onChange,
}: Pick<Props, 'value' | 'onChange'> & { lead?: string }): ReactElement | null {
  if (value.text === '') return null;
  const chosen = readingOf(value);
  const others = readKey(value.text).filter(
    ({ key }, index, all) => key !== chosen.key && all.findIndex((each) => each.key === key) === index,
  );
  const preview = (key: Key): string => shorten(toHex(sliceKey(key, 0, 64), ' '), 26);
  return (
    <div className="readings">
      <span>
        {lead}Read as <b>{chosen.spelling}</b>, {count(chosen.key.length, 'byte')}.
      </span>
      {others.map(({ spelling, key }) => (
        <LinkButton
          key={spelling}
          title={preview(key)}
          // The focus stays in the field, since this button is about to go.
          onMouseDown={(event) => event.preventDefault()}
          onClick={() => onChange({ ...value, spelling })}
        >
          As {spelling} ({count(key.length, 'byte')})
        </LinkButton>
      ))}
      {hasLostBytes(value.text) && <span className="warning-text">{whyBytesAreLost(value.text)}</span>}
    </div>
  );
}

/** A spelling that was chosen lasts through typing, but not past a paste or a fresh start. */
function isSameInput(before: string, after: string): boolean {
  const { from, to, insert } = difference(before, after);
  return after !== '' && insert.length <= 1 && to - from <= 1;
}
