import { type ReactElement, useState } from 'react';
import { LineIndex } from '../../core/base/lines.ts';
import { notationOf } from '../../layout/notation.ts';
import { layoutOrProblem } from '../../layout/read-layout.ts';
import { LinkButton } from '../widgets/LinkButton.tsx';
import { Paragraph } from '../widgets/Prose.tsx';
import { partClass } from './use-parts.ts';

interface Props {
  readonly label: string;
  readonly text: string;
  readonly onChange: (text: string) => void;
}

/** A row key schema that no line can say. It is kept as it stands, and shown by its parts. */
export function SchemaField({ label, text, onChange }: Props): ReactElement {
  const [wantsText, setWantsText] = useState(false);
  const found = layoutOrProblem(text);
  const isWrong = 'code' in found;
  const line = isWrong && found.span ? ` (line ${new LineIndex(text).lineOf(found.span.from)})` : '';
  return (
    <div className="layout-field stack">
      <div className="row wrap">
        {!isWrong &&
          found.parts.map(({ name, spec }, at) => (
            <code key={name} className={`chip ${partClass(at)}`}>
              {name}: {notationOf(spec)}
            </code>
          ))}
        <span className="muted">Row key schema</span>
        {!isWrong && (
          <LinkButton onClick={() => setWantsText(!wantsText)}>{wantsText ? 'Hide its text' : 'Edit'}</LinkButton>
        )}
        <LinkButton onClick={() => onChange('')}>Remove</LinkButton>
      </div>
      {(wantsText || isWrong) && (
        <textarea
          className="mono"
          aria-label={label}
          aria-invalid={isWrong}
          rows={8}
          spellCheck={false}
          value={text}
          onChange={({ target }) => {
            setWantsText(true);
            onChange(target.value);
          }}
        />
      )}
      {isWrong && <Paragraph className="problem-text" role="alert" text={`${found.title}${line}. ${found.detail}`} />}
    </div>
  );
}
