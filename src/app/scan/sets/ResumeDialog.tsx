import { useMemo, type ReactElement } from 'react';
import { difference } from '../../../core/base/edits.ts';
import { quote } from '../../../core/base/words.ts';
import { mainSlot, withRedrawnText } from '../../../document/inputs.ts';
import type { ScanRequest } from '../../../scan/analysis/analyse.ts';
import { change } from '../../state/store.ts';
import { Dialog } from '../../widgets/Dialog.tsx';
import { JobStatus } from '../../widgets/JobStatus.tsx';
import { Paragraph } from '../../widgets/Prose.tsx';
import { useJob } from '../../worker/use-job.ts';
import { JobFileText } from './JobFileText.tsx';
import { jobFiles } from './job-files.ts';

interface Props {
  readonly request: ScanRequest;
  /** In the escaped spelling. */
  readonly after: string;
  readonly label: string;
  readonly onClose: () => void;
}

/** The job that is left after a key. */
export default function ResumeDialog({ request, after, label, onClose }: Props): ReactElement {
  const question = useMemo(() => ({ request, after }), [request, after]);
  const { answer, ...job } = useJob('resumed', question);
  const { why, notes = [] } = answer?.result ?? {};
  const [file] = answer ? jobFiles(answer.result) : [];
  const use = (): void => {
    const slot = mainSlot('scan');
    const edits = [difference(request.source, file!.text)];
    change('resuming the job', (document) => withRedrawnText(document, slot, file!.text), { edited: { slot, edits } });
    onClose();
  };
  return (
    <Dialog title="Resume after a key" onClose={onClose} isWide>
      <JobStatus job={job} />
      {answer && (
        <Paragraph
          text={
            file
              ? `This reads the rest of the job, after ${quote(label)}.`
              : (why ?? `The job reads nothing after ${quote(label)}.`)
          }
        />
      )}
      {file && (why || notes.length > 0) && (
        <Paragraph
          className="warning-text"
          text={[...notes, ...(why ? [`${why} So it is given as a range list.`] : [])].join(' ')}
        />
      )}
      {file && (
        <JobFileText
          file={{ ...file, name: file.name.replace(/-1(?=\.|$)/, '-rest') }}
          source={why ? undefined : request.source}
        >
          {!why && <button onClick={use}>Make it the job</button>}
        </JobFileText>
      )}
    </Dialog>
  );
}
