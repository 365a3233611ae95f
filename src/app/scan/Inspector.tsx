import { useState, type ReactElement } from 'react';
import { attempt } from '../../core/base/finding.ts';
import { count } from '../../core/base/words.ts';
import { parseEscaped } from '../../core/keys/escaped.ts';
import { EMPTY_KEY, type Key } from '../../core/keys/key.ts';
import { halfOpen } from '../../core/ranges/range.ts';
import type { KeyVerdict } from '../../scan/explain/key-verdict.ts';
import { usePinInView } from '../canvas/use-pin-in-view.ts';
import { useShownParts } from '../layout/use-parts.ts';
import { PeekButton } from '../live/PeekButton.tsx';
import { lazyDialog } from '../loading/lazy-part.tsx';
import { focusWhenShown } from '../shell/focus.ts';
import { openInDecode, pinKey, PINS, removeKey } from '../state/actions.ts';
import { reveal } from '../state/pointer.ts';
import { changeView, setViewState, useScan } from '../state/store.ts';
import { Chips } from '../widgets/Chips.tsx';
import { KeyField, NO_KEY } from '../widgets/KeyField.tsx';
import { KeyParts } from '../widgets/KeyParts.tsx';
import { LinkButton } from '../widgets/LinkButton.tsx';
import { Prose } from '../widgets/Prose.tsx';
import type { Answer } from '../worker/use-job.ts';
import type { ScanModel } from './scan-model.ts';

const ResumeDialog = lazyDialog(() => import('./sets/ResumeDialog.tsx'));

export function Inspector({
  answer,
  model,
}: {
  answer: Answer<'scan'> | undefined;
  model: ScanModel | null;
}): ReactElement {
  const pins = useScan((scan) => scan.pins);
  const active = useScan((scan) => Math.min(scan.activeKey, scan.pins.length - 1));
  const hasList = useScan((scan) => scan.keys !== null);
  const [typed, setTyped] = useState(NO_KEY);
  const reader = useShownParts();
  const labelOf = (pin: string): string => {
    const key = attempt([], () => parseEscaped(pin));
    return key && reader?.partsOf(key, true) ? reader.wording.bound(key) : pin;
  };
  const verdict =
    answer?.request.keys === pins
      ? answer.result.keys[active]
      : answer?.result.keys.find(({ key }) => key === pins[active]);
  usePinInView(model, verdict?.key, active);

  const pin = (key: Key): void => {
    if (pinKey(key)) setTyped(NO_KEY);
  };

  return (
    <section className="card" aria-label="Key inspector">
      <div className="panel-head">
        <h2>Key inspector</h2>
        {verdict && <span className="muted">{count(parseEscaped(verdict.key).length, 'byte')}</span>}
        <strong className={`push ${verdict?.isKept ? 'in' : 'out'}`} role="status">
          {verdict?.outcome}
        </strong>
      </div>
      <div className="panel-body stack">
        <KeyField label="Row key" value={typed} onChange={setTyped} onSubmit={pin}>
          <button>Pin</button>
        </KeyField>
        {pins.length === 0 ? (
          <p className="muted">Pin a key to see whether it is read, in which split, and why.</p>
        ) : (
          <Chips
            items={pins}
            labelOf={labelOf}
            active={active}
            onChoose={(activeKey) => setViewState('scan', { activeKey })}
            onRemove={(index, activeKey) => removeKey(PINS, index, activeKey)}
          />
        )}
        {!hasList && (
          <p>
            <LinkButton onClick={openKeyList}>Look up a list of keys</LinkButton>
          </p>
        )}
        {verdict && <KeyDetail verdict={verdict} answer={answer!} label={labelOf(verdict.key)} />}
      </div>
    </section>
  );
}

function KeyDetail({
  verdict,
  answer: { request, result },
  label,
}: {
  verdict: KeyVerdict;
  answer: Answer<'scan'>;
  label: string;
}): ReactElement {
  const [isResuming, setResuming] = useState(false);
  const key = parseEscaped(verdict.key);
  return (
    <>
      <KeyParts bytes={key} isCompact marked={verdict.decidingByte} />
      <table className="plain verdicts" aria-label="The key in each lane">
        <tbody>
          {verdict.lanes.map(({ lane, isIn, reason, source }) => (
            <tr key={lane}>
              <th scope="row">{lane}</th>
              <td className={isIn ? 'in' : 'out'}>{isIn ? '● In' : '✕ Out'}</td>
              <td>
                <Prose text={reason} />{' '}
                {source && (
                  <button className="link" onClick={() => reveal('source', source.span)}>
                    line {source.line}
                  </button>
                )}
              </td>
            </tr>
          ))}
          {verdict.afterRestore && (
            <tr>
              <th scope="row">Restore here</th>
              <td colSpan={2}>
                leaves <Prose text={verdict.afterRestore} />
              </td>
            </tr>
          )}
        </tbody>
      </table>
      <div className="links">
        <button className="link" onClick={() => openInDecode(key)}>
          Open in Decode
        </button>
        {!result.diagram?.isRecord && <LinkButton onClick={() => setResuming(true)}>Resume after it…</LinkButton>}
        <PeekButton table={result.settings.table} ranges={[halfOpen(key, EMPTY_KEY)]} label="Peek at rows from here" />
      </div>
      {isResuming && (
        <ResumeDialog request={request} after={verdict.key} label={label} onClose={() => setResuming(false)} />
      )}
    </>
  );
}

function openKeyList(): void {
  changeView('opening the list of keys', 'scan', { keys: '' });
  focusWhenShown('[aria-label="List of keys text"]');
}
