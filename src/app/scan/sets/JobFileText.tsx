import type { ReactElement, ReactNode } from 'react';
import { difference } from '../../../core/base/edits.ts';
import { CodeBlock } from '../../widgets/CodeBlock.tsx';
import { TextChange } from '../../widgets/TextChange.tsx';
import { type JobFile, saveJobFile } from './job-files.ts';

interface Props {
  readonly file: JobFile;
  /** The text that it was made from, where it is a change to that. */
  readonly source: string | undefined;
  readonly children?: ReactNode;
}

export function JobFileText({ file, source, children }: Props): ReactElement {
  return (
    <>
      {source !== undefined && source !== file.text && (
        <TextChange text={source} edits={[difference(source, file.text)]} />
      )}
      <CodeBlock title={file.name} text={file.text} />
      <div className="row wrap">
        <button onClick={() => saveJobFile(file)}>Save as a file</button>
        {children}
      </div>
    </>
  );
}
