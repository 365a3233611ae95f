import { useState, type ReactElement } from 'react';
import type { InputName } from '../../core/base/finding.ts';
import { LineIndex } from '../../core/base/lines.ts';
import type { PlacedFinding } from '../../core/base/report.ts';
import { number, printable, shorten } from '../../core/base/words.ts';
import { reveal } from '../state/pointer.ts';
import { LinkButton } from './LinkButton.tsx';

interface Props {
  readonly skipped: NonNullable<PlacedFinding['skipped']>;
  readonly input: InputName;
  readonly text: string;
}

export function SkippedLines({ skipped: { spans, total }, input, text }: Props): ReactElement {
  const [isOpen, setOpen] = useState(false);
  const lines = new LineIndex(text);
  return (
    <details onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{spans.length < total ? `List the first ${number(spans.length)}` : 'List them'}</summary>
      <ul className="skipped mono">
        {isOpen &&
          spans.map((span) => (
            <li key={span.from}>
              <LinkButton onClick={() => reveal(input, span)}>{lines.lineOf(span.from)}</LinkButton>{' '}
              {printable(shorten(text.slice(span.from, span.to), 200))}
            </li>
          ))}
      </ul>
    </details>
  );
}
