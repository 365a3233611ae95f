import type { ReactElement } from 'react';
import type { JobState } from '../worker/use-job.ts';

export function JobStatus({
  job: { phase, crash, retry },
}: {
  job: Omit<JobState<never>, 'answer'>;
}): ReactElement | null {
  if (crash !== null) {
    return (
      <p className="banner problem" role="alert">
        The background worker stopped: {crash.replace(/\.?$/, '.')} Your text is safe, but what is shown may be out of
        date.{' '}
        <button className="link" onClick={retry}>
          Try again
        </button>
      </p>
    );
  }
  return phase === null ? null : (
    <div className="working">
      <progress aria-label={phase} />
      <span>{phase}…</span>
    </div>
  );
}
