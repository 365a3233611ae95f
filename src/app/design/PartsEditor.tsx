import type { ReactElement } from 'react';
import { withEndings, withSwapped } from '../../design/parts/endings.ts';
import { describeHash } from '../../design/parts/hashes.ts';
import { partNames } from '../../design/parts/names.ts';
import { isComputed } from '../../design/parts/parts.ts';
import type { StoredPart } from '../../design/state.ts';
import { whyUnusable } from '../../layout/layout.ts';
import { partClass } from '../widgets/KeyParts.tsx';
import { Paragraph } from '../widgets/Prose.tsx';
import { HashFields } from './HashFields.tsx';
import { PartFields } from './PartFields.tsx';
import { SourceFields } from './SourceFields.tsx';

interface Props {
  readonly layout: readonly StoredPart[];
  /** The present layout, with what the keys show filled in. A part has its colour from there. */
  readonly settled: readonly StoredPart[];
  readonly hasSources?: boolean;
  /** Absent where a name ties the part to one of the present key. */
  readonly onRename?: (at: number, name: string) => void;
  /** `run` is the same for keystrokes in one field. */
  readonly onChange: (layout: StoredPart[], run?: string) => void;
  /** After a part has changed places with the next. */
  readonly onMove?: (first: number) => void;
}

export function PartsEditor({ layout, settled, hasSources, onRename, onChange, onMove }: Props): ReactElement {
  const names = partNames(layout);
  const colourOf = (at: number): number => {
    const known = onRename ? at : settled.findIndex(({ name }) => name === names[at]);
    return known < 0 ? settled.length : known;
  };
  return (
    <ol className="parts">
      {layout.map((part, at) => {
        const replace = (next: StoredPart, field: string): void => onChange(layout.with(at, next), `${at} ${field}`);
        const problem = whyUnusable(part);
        const isLast = at === layout.length - 1;
        return (
          <li key={at} className={partClass(colourOf(at))} aria-label={`Part ${at + 1}`}>
            <div className="part-fields">
              <label className="name">
                Name
                <input
                  className="mono"
                  value={part.name}
                  placeholder={names[at]}
                  readOnly={!onRename}
                  onChange={({ target }) => onRename?.(at, target.value)}
                />
              </label>
              <PartFields
                part={part}
                isLast={isLast}
                found={settled.find(({ name }) => name === names[at])?.holds}
                onChange={replace}
              />
              {part.kind === 'hash' && (
                <HashFields
                  part={part}
                  inputs={names.filter((_, other) => layout[other]!.kind !== 'hash')}
                  onChange={replace}
                />
              )}
              {hasSources && !isComputed(part) && (
                <SourceFields
                  part={{ ...part, name: names[at]! }}
                  onChange={(source, field) => replace({ ...part, source }, field)}
                />
              )}
            </div>
            <button
              className="icon quiet"
              aria-label={`Move ${names[at]} ${at === 0 ? 'down' : 'up'}`}
              disabled={layout.length === 1}
              onClick={() => {
                const first = Math.max(0, at - 1);
                onChange(withSwapped(layout, first));
                onMove?.(first);
              }}
            >
              {at === 0 ? '↓' : '↑'}
            </button>
            <button
              className="icon quiet"
              aria-label={`Remove ${names[at]}`}
              onClick={() => onChange(withEndings(layout.toSpliced(at, 1), layout))}
            >
              ×
            </button>
            {(problem ?? isComputed(part)) && (
              <Paragraph
                className={problem ? 'problem-text' : 'muted'}
                text={problem ?? describeHash(part.hash!, part.width)}
              />
            )}
          </li>
        );
      })}
    </ol>
  );
}
