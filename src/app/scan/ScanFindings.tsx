import { useMemo, type ReactElement } from 'react';
import { applyEdits } from '../../core/base/edits.ts';
import type { PlacedFinding } from '../../core/base/report.ts';
import { shorten } from '../../core/base/words.ts';
import { parseEscaped } from '../../core/keys/escaped.ts';
import { mainSlot } from '../../document/inputs.ts';
import type { ScanRequest } from '../../scan/analysis/analyse.ts';
import type { CheckedEdit, FixOutcome } from '../../scan/edit/model.ts';
import { pinKey } from '../state/actions.ts';
import { notify } from '../state/notices.ts';
import { changeView, currentDocument } from '../state/store.ts';
import { Findings } from '../widgets/Findings.tsx';
import { Prose } from '../widgets/Prose.tsx';
import { TextChange } from '../widgets/TextChange.tsx';
import { useJob, type Answer } from '../worker/use-job.ts';
import { Differences } from './Differences.tsx';

export function ScanFindings({
  answer,
  isWorking,
}: {
  answer: Answer<'scan'> | undefined;
  isWorking: boolean;
}): ReactElement {
  // Each fix is written and read back, which must not hold up the picture.
  const request = useMemo(
    (): ScanRequest | null => (answer?.result.fixable.length ? { ...answer.request, baseline: undefined } : null),
    [answer],
  );
  const written = useJob('fixes', request).answer;

  const fixOf = ({ letter }: PlacedFinding): ReactElement | null => {
    if (!request || !answer!.result.fixable.includes(letter)) return null;
    if (written?.request !== request) return <p className="fix muted">Checking a fix…</p>;
    const outcome = written.result[letter];
    return outcome ? <FixOffers outcome={outcome} source={request.source} /> : null;
  };
  return (
    <Findings
      findings={answer?.result.findings ?? []}
      verdict={isWorking ? undefined : answer?.result.verdict}
      texts={{ source: answer?.request.source, samples: answer?.request.samples, keys: answer?.request.list?.keys }}
      actions={({ proof }) =>
        proof && (
          <button className="link" title={shorten(proof, 200)} onClick={() => pinKey(parseEscaped(proof))}>
            Pin a key that shows it
          </button>
        )
      }
      extra={fixOf}
    />
  );
}

function applyFix(source: string, { edits, note }: CheckedEdit): void {
  // The edits are places in the text that was checked, and in no other.
  if (currentDocument().scan.source !== source) return;
  changeView('the fix', 'scan', { source: applyEdits(source, edits) }, { edited: { slot: mainSlot('scan'), edits } });
  notify({ topic: 'work', text: note ?? 'Changed the job.' });
}

function FixOffers({ outcome: { why, offers }, source }: { outcome: FixOutcome; source: string }): ReactElement {
  return (
    <>
      {why && (
        <p className="fix">
          <span>
            <Prose text={why} />
          </span>
        </p>
      )}
      {offers.map((offer) => (
        <div key={offer.label} className="fix">
          <div className="grow">
            <TextChange text={source} edits={offer.edits} />
            {offer.effect.added.length + offer.effect.dropped.length > 0 ? (
              <Differences summary={offer.effect} />
            ) : (
              <p className="muted">{offer.effect.headline}.</p>
            )}
            {offer.note && (
              <p className="muted">
                <Prose text={offer.note} />
              </p>
            )}
          </div>
          <button onClick={() => applyFix(source, offer)}>
            <Prose text={offer.label.length > 32 && !why ? 'Use this' : offer.label} />
          </button>
        </div>
      ))}
    </>
  );
}
