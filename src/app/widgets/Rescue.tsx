import type { ReactElement } from 'react';
import { saveBackup } from '../shell/sharing.ts';

/** Says that a part of the page has failed, and offers the two ways on. */
export function Rescue({ text, retry }: { text: string; retry: () => void }): ReactElement {
  return (
    <div className="banner problem rescue" role="alert">
      <p>{text} Your text is safe.</p>
      <p className="row wrap">
        <button onClick={retry}>Try again</button>
        <button onClick={saveBackup}>Save plan file</button>
      </p>
    </div>
  );
}
