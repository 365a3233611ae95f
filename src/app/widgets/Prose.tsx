import type { ReactElement } from 'react';

/** A sentence in which the user's own text, between “ and ”, is set as code. */
export function Prose({ text }: { text: string }): ReactElement {
  return <>{text.split(/“(.*?)”/s).map((part, index) => (index % 2 === 0 ? part : <code key={index}>{part}</code>))}</>;
}
