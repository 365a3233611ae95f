import { lazy, Suspense, type ReactElement } from 'react';
import type { EditorProps } from './props.ts';

const CodeEditor = lazy(() => import('./CodeEditor.tsx'));
const PREVIEW_LENGTH = 4000;

/** The editor is the largest script, so the first picture does not wait for it. */
export function Editor(props: EditorProps): ReactElement {
  return (
    <div className="editor">
      <Suspense fallback={<pre className="editor-preview">{props.value.slice(0, PREVIEW_LENGTH)}</pre>}>
        <CodeEditor {...props} />
      </Suspense>
    </div>
  );
}
