import { useEffect, useRef, type ReactElement } from 'react';
import { withFields } from '../../../document/inputs.ts';
import { makeDocument } from '../../../document/schema.ts';
import type { ScanRequest } from '../../../scan/analysis/analyse.ts';
import { focusPicture } from '../../canvas/keys.ts';
import { openShared } from '../../plans/opening.ts';
import { currentDocument } from '../../state/store.ts';
import { LinkButton } from '../../widgets/LinkButton.tsx';
import { Prose } from '../../widgets/Prose.tsx';
import { TextChange } from '../../widgets/TextChange.tsx';
import { withdraw, write } from './editing.ts';
import type { ScanEditor } from './use-scan-editor.ts';

/** The job stays as it is, and the copy keeps its samples and pins. */
function openAsRangeList(source: string): void {
  const { scan, layout } = currentDocument();
  const { samples, pins, keys, keysSpelling, keysColumn, scale, viewport } = scan;
  // What was read from a live table stays out of links in the copy too.
  const origins = Object.fromEntries(Object.entries(scan.origins).filter(([, { kind }]) => kind === 'live'));
  const fields = { source, samples, pins, keys, keysSpelling, keysColumn, scale, viewport, origins };
  withdraw();
  void openShared(withFields(makeDocument({ layout }), 'scan', fields), 'the range list');
}

interface Props {
  readonly refusal: NonNullable<ScanEditor['refusal']>;
  readonly request: ScanRequest;
  /** Called once an offer is taken. */
  onWritten(this: void): void;
}

/** Why an edit was not written, and what can be. */
export default function RefusalPanel({ refusal, request, onWritten }: Props): ReactElement {
  const { why, offers, asRangeList, proposal } = refusal;
  const panel = useRef<HTMLElement>(null);
  useEffect(() => {
    panel.current!.scrollIntoView({ block: 'nearest' });
  }, [refusal]);
  return (
    <section ref={panel} className="refusal" aria-label="Not written">
      <div className="row top-aligned">
        <p className="grow" role="alert">
          <strong>Not written.</strong> <Prose text={why} />
        </p>
        <LinkButton
          onClick={() => {
            focusPicture();
            withdraw();
          }}
        >
          Dismiss
        </LinkButton>
      </div>
      {offers.map((offer) => (
        <div key={offer.label} className="fix">
          <button onClick={() => write(request, proposal, offer) && onWritten()}>
            <Prose text={offer.label} />
          </button>
          <div className="grow">
            <TextChange text={request[offer.field] ?? ''} edits={offer.edits} />
          </div>
        </div>
      ))}
      {asRangeList !== null && (
        <div className="fix">
          <button onClick={() => openAsRangeList(asRangeList)}>Open a copy as a range list</button>
          <p className="grow muted">It has the change, and opens as another plan. This one stays as it is.</p>
        </div>
      )}
    </section>
  );
}
