import { type CSSProperties, type ReactElement, useState } from 'react';
import { attempt, caught } from '../../core/base/finding.ts';
import { parseEscaped } from '../../core/keys/escaped.ts';
import { EMPTY_KEY } from '../../core/keys/key.ts';
import { MODIFIERS, UNIT_NAMES } from '../../layout/encodings/modifiers.ts';
import { encodingNamed, OFFERED, USUAL } from '../../layout/encodings/table.ts';
import { describeSalt, REST } from '../../layout/layout.ts';
import { type LayoutSpec, NOT_IN_NAME, type PartSpec, writeLayout, writeLiteral } from '../../layout/notation.ts';
import { usableLayout } from '../../layout/read-layout.ts';
import { withEndings } from '../../layout/rearrange.ts';
import { renamedInSpec } from '../../layout/renaming.ts';
import { HASHES } from '../../layout/salts.ts';
import { LabelledSelect, optionsOf } from '../widgets/Choice.tsx';
import { LinkButton } from '../widgets/LinkButton.tsx';
import { NumberField } from '../widgets/NumberField.tsx';
import { Paragraph } from '../widgets/Prose.tsx';
import { partClass } from './use-parts.ts';

interface Props {
  readonly spec: LayoutSpec;
  readonly at: number;
  readonly canReorder: boolean | undefined;
  /** `run` is the same for keystrokes in one field. */
  readonly onChange: (spec: LayoutSpec, run?: string) => void;
  /** Null closes it. */
  readonly onOpen: (at: number | null) => void;
}

const WITH_WIDTH = /^(text|bytes|digits|hex)(?:\( *(\d+) *\))?$/;
const USUAL_BUCKETS = 8;
const NO_SALT = 'none';
const UNKNOWN_HASH = 'unknown';

/** Under a column of the line, as far as the line reaches. */
export function popoverAt(column: number): CSSProperties {
  return { '--column': Math.max(0, column) } as CSSProperties;
}

/** One part's fields, for whoever does not know the notation. */
export function PartForm({ spec, at, canReorder, onChange, onOpen }: Props): ReactElement {
  const { parts } = spec;
  const part = parts[at]!;
  const { name, encoding, modifiers } = part;
  const set = (fields: Partial<PartSpec>, run?: string): void =>
    onChange({ ...spec, parts: parts.with(at, { ...part, ...fields }) }, run && `${at} ${run}`);
  const canTake = (own: string, words: readonly string[]): boolean =>
    !(caught(() => encodingNamed(own, words)) instanceof Error);
  const setEncoding = (next: string, run?: string): void =>
    set({ encoding: next, modifiers: modifiers.filter((word) => canTake(next, [word])) }, run);
  const setModifier = (word: string, replaced: readonly string[]): void =>
    set({
      modifiers: Object.keys(MODIFIERS).filter(
        (each) => each === word || (modifiers.includes(each) && !replaced.includes(each)),
      ),
    });
  const [, family, width] = WITH_WIDTH.exec(encoding) ?? [];
  const layout = usableLayout(writeLayout(spec));
  const rearrange = (next: readonly PartSpec[], open: number | null): void => {
    onChange({ ...spec, parts: layout ? withEndings(next, layout) : next });
    onOpen(open);
  };
  const isFree = (wanted: string): boolean =>
    parts.every((other, index) => index === at || other.name.toLowerCase() !== wanted.toLowerCase());
  const newName = parts
    .map((_, turn) => `part${parts.length + turn + 1}`)
    .find((each) => isFree(each) && each !== name)!;
  const recipe = layout && describeSalt(layout.parts[at]!);

  return (
    <div
      className={`popover part-form ${partClass(at)}`}
      role="group"
      aria-label={`Part ${name}`}
      tabIndex={-1}
      style={popoverAt(part.span!.from)}
    >
      <div className="fields">
        <CheckedField
          label="Name"
          value={name}
          read={(typed) =>
            typed.trim() !== '' && typed.search(NOT_IN_NAME) < 0 && isFree(typed.trim()) ? typed.trim() : undefined
          }
          onChange={(to) => onChange(renamedInSpec(spec, { from: name, to }), `${at} name`)}
        />
        <LabelledSelect
          label="Encoding"
          value={encoding}
          options={Object.entries({ ...(!Object.hasOwn(OFFERED, encoding) && { [encoding]: '' }), ...OFFERED }).map(
            ([value, hint]) => ({ value, label: hint ? `${value} · ${hint}` : value }),
          )}
          onChange={setEncoding}
        />
        {family && (
          <NumberField
            label="Width"
            value={Number(width ?? 0)}
            placeholder={family === 'hex' ? undefined : 'any'}
            onChange={(next) => setEncoding(next > 0 ? `${family}(${next})` : family, 'width')}
          />
        )}
        {canTake(encoding, ['millis']) && !part.salt && (
          <LabelledSelect
            label="Holds"
            value={UNIT_NAMES.find((unit) => modifiers.includes(unit)) ?? ''}
            options={[
              { value: '', label: 'A number' },
              ...UNIT_NAMES.map((value) => ({ value, label: MODIFIERS[value]! })),
            ]}
            onChange={(unit) => setModifier(unit, UNIT_NAMES)}
          />
        )}
        <CheckedField
          label="Followed by"
          value={writeLiteral(part.ending)}
          read={(typed) => attempt([], () => writeLiteral(parseEscaped(typed)))}
          onChange={(typed) => set({ ending: parseEscaped(typed) }, 'ending')}
        />
        <SaltFields
          part={part}
          inputs={parts.filter((other) => other !== part && !other.salt).map((other) => other.name)}
          set={set}
        />
      </div>
      {['reversed', 'desc']
        .filter((word) => !part.salt && canTake(encoding, [word]))
        .map((word) => (
          <label key={word} className="row">
            <input
              type="checkbox"
              checked={modifiers.includes(word)}
              onChange={({ target }) => setModifier(target.checked ? word : '', [word])}
            />
            {MODIFIERS[word]}
          </label>
        ))}
      {recipe && <Paragraph className="muted" text={recipe} />}
      <div className="links">
        {canReorder && at > 0 && (
          <LinkButton onClick={() => rearrange(parts.toSpliced(at - 1, 2, part, parts[at - 1]!), at - 1)}>
            Move left
          </LinkButton>
        )}
        {canReorder && at < parts.length - 1 && (
          <LinkButton onClick={() => rearrange(parts.toSpliced(at, 2, parts[at + 1]!, part), at + 1)}>
            Move right
          </LinkButton>
        )}
        <LinkButton
          onClick={() =>
            rearrange(
              parts.toSpliced(at + 1, 0, { name: newName, encoding: USUAL.text(), modifiers: [], ending: EMPTY_KEY }),
              at + 1,
            )
          }
        >
          Add a part after it
        </LinkButton>
        {parts.length > 1 && <LinkButton onClick={() => rearrange(parts.toSpliced(at, 1), null)}>Remove it</LinkButton>}
      </div>
    </div>
  );
}

function SaltFields({
  part,
  inputs,
  set,
}: {
  part: PartSpec;
  inputs: readonly string[];
  set: (fields: Partial<PartSpec>, run?: string) => void;
}): ReactElement {
  const { salt } = part;
  const choose = (method: string): void => {
    if (method === NO_SALT) return set({ salt: undefined });
    const hash = method === UNKNOWN_HASH ? null : { name: method, of: salt?.hash?.of ?? REST };
    const buckets = method === 'md5' && salt?.hash ? salt.buckets : (salt?.buckets ?? USUAL_BUCKETS);
    const own = caught(() => encodingNamed(part.encoding));
    const encoding =
      own instanceof Error || own.kind === 'integer' || buckets === null
        ? part.encoding
        : own.isReadable
          ? USUAL.digits(own.width)
          : USUAL.byte;
    set({ salt: { hash, buckets }, encoding, modifiers: [] });
  };
  return (
    <>
      <LabelledSelect
        label="Salt"
        value={salt ? (salt.hash?.name ?? UNKNOWN_HASH) : NO_SALT}
        options={[
          { value: NO_SALT, label: 'Not a salt' },
          { value: UNKNOWN_HASH, label: 'By an unknown hash' },
          ...Object.keys(HASHES).map((value) => ({ value, label: `By ${value}` })),
        ]}
        onChange={choose}
      />
      {salt?.hash && (
        <LabelledSelect
          label="Of"
          value={salt.hash.of}
          options={[
            { value: REST, label: 'The rest of the key' },
            ...optionsOf(inputs.filter((name) => name !== REST)),
          ]}
          onChange={(of) => set({ salt: { ...salt, hash: { ...salt.hash!, of } } })}
        />
      )}
      {salt && (
        <NumberField
          label="Buckets"
          value={salt.buckets ?? 0}
          placeholder={salt.hash?.name === 'md5' ? 'none' : undefined}
          onChange={(buckets) =>
            set(
              { salt: { ...salt, buckets: buckets > 0 || !salt.hash ? Math.min(buckets, 999_999_999) : null } },
              'buckets',
            )
          }
        />
      )}
    </>
  );
}

/** What is typed stays while it cannot be used, and is marked. `read` gives the value that a text stands for, if any. */
function CheckedField({
  label,
  value,
  read,
  onChange,
}: {
  label: string;
  value: string;
  read: (typed: string) => string | undefined;
  onChange: (value: string) => void;
}): ReactElement {
  const [draft, setDraft] = useState<{ text: string; value: string } | null>(null);
  const text = draft?.value === value ? draft.text : value;
  return (
    <label>
      {label}
      <input
        className="mono"
        spellCheck={false}
        autoCapitalize="off"
        value={text}
        aria-invalid={read(text) === undefined}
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
