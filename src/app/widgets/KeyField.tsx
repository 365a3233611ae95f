import type { KeyboardEvent, ReactElement, ReactNode } from 'react';
import { difference } from '../../core/base/edits.ts';
import { InputError } from '../../core/base/finding.ts';
import { count, shorten } from '../../core/base/words.ts';
import { toHex } from '../../core/keys/encodings.ts';
import { EMPTY_KEY, type Key, sliceKey } from '../../core/keys/key.ts';
import { hasLostBytes, whyBytesAreLost } from '../../core/keys/lost-bytes.ts';
import { type KeyText, keyTextOf, readKey } from '../../core/keys/spellings.ts';
import type { PartsReader } from '../layout/parts-reader.ts';
import { useParts } from '../layout/use-parts.ts';
import { LinkButton } from './LinkButton.tsx';
import { Prose } from './Prose.tsx';

export const NO_KEY: KeyText = { text: '', spelling: null };

export const BY_PARTS = 'parts';

interface KeyReading {
  readonly spelling: string;
  readonly key: Key;
  /** Set for a text that is meant by parts, and cannot be read so. Its key is empty. */
  readonly problem?: string;
}

function readingsOfText(text: string, reader: PartsReader | undefined): KeyReading[] {
  const typed = text.trim() === '' ? undefined : reader?.keyTyped(text);
  if (typed === undefined) return readKey(text);
  const own = typed instanceof Error ? { key: EMPTY_KEY, problem: problemIn(typed) } : { key: typed };
  return [{ spelling: BY_PARTS, ...own }, ...readKey(text)];
}

function problemIn(error: Error): string {
  return error instanceof InputError ? `${error.diagnostic.title}. ${error.diagnostic.detail}` : error.message;
}

export function readingOf({ text, spelling }: KeyText, reader?: PartsReader): KeyReading {
  const readings = readingsOfText(text, reader);
  return readings.find((reading) => reading.spelling === spelling) ?? readings[0]!;
}

/** A text that reads back as the key: by parts where they are shown and can say it. */
export function textOfKey(key: Key, reader: PartsReader | undefined): KeyText {
  const byParts = reader?.isShown ? reader.typed(key) : undefined;
  if (byParts !== undefined) return { text: byParts, spelling: null };
  const own = keyTextOf(key);
  return readingOf(own, reader).key === key ? own : { ...own, spelling: 'escaped' };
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
  const reader = useParts();
  const first = reader?.isShown && reader.layout.parts.find(({ salt }) => !salt?.compute);
  return (
    <form
      className="key-field"
      onSubmit={(event) => {
        event.preventDefault();
        const { key } = readingOf(value, reader);
        if (key !== '') onSubmit?.(key);
      }}
    >
      <div className="row">
        <KeyInput
          label={label}
          placeholder={`${label}: ${first ? `${shorten(first.name, 12)} = …, or its bytes` : 'text, \\x00, hex, Base64…'}`}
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
  const reader = useParts();
  if (value.text === '') return null;
  const chosen = readingOf(value, reader);
  const others = readingsOfText(value.text, reader).filter(
    ({ key, problem }, index, all) =>
      problem === undefined && key !== chosen.key && all.findIndex((each) => each.key === key) === index,
  );
  const preview = (key: Key): string => shorten(toHex(sliceKey(key, 0, 64), ' '), 26);
  return (
    <div className="readings">
      {chosen.problem === undefined ? (
        <span>
          {lead}Read as <b>{chosen.spelling}</b>, {count(chosen.key.length, 'byte')}.
        </span>
      ) : (
        <span className="problem-text" role="alert">
          {lead}
          <Prose text={chosen.problem} />
        </span>
      )}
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
