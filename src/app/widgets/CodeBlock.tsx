import type { ReactElement } from 'react';
import { copy } from '../shell/files.ts';
import { LinkButton } from './LinkButton.tsx';

const SHOWN_LENGTH = 20_000;

export function CodeBlock({ title, text }: { title: string; text: string }): ReactElement {
  return (
    <div role="group" aria-label={title}>
      <div className="row">
        <span className="muted grow">{title}</span>
        <LinkButton onClick={() => copy(text, 'the text')}>Copy</LinkButton>
      </div>
      <pre className="code" tabIndex={0}>
        {text.slice(0, SHOWN_LENGTH)}
        {text.length > SHOWN_LENGTH && '\n… Copy takes all of it.'}
      </pre>
    </div>
  );
}
