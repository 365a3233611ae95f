import type { ReactElement } from 'react';
import { QUOTED_TEXT } from '../../core/base/words.ts';

/** A key up to this long is not broken over two lines. */
const SHORT = 32;

/** A sentence in which the user's own text, between “ and ”, is set as code. */
export function Prose({ text }: { text: string }): ReactElement {
  const asCode = (part: string, index: number): ReactElement => (
    <code key={index} className={part.length <= SHORT ? 'short' : undefined}>
      {part}
    </code>
  );
  return <>{text.split(QUOTED_TEXT).map((part, index) => (index % 2 === 0 ? part : asCode(part, index)))}</>;
}

export function Paragraph({ text, ...paragraph }: { text: string; className?: string; role?: string }): ReactElement {
  return (
    <p {...paragraph}>
      <Prose text={text} />
    </p>
  );
}
