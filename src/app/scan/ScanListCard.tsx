import { useEffect, useRef, type ReactElement } from 'react';
import type { ScanList } from '../../scan/explain/scan-list.ts';
import { reveal } from '../state/pointer.ts';
import { LinkButton } from '../widgets/LinkButton.tsx';
import { Prose } from '../widgets/Prose.tsx';
import { pickScan } from './pick-scan.ts';
import { checkAsSet } from './sets/actions.ts';

export default function ScanListCard({ list, hasNames }: { list: ScanList; hasNames: boolean }): ReactElement {
  const chosen = list.rows.find(({ isShown }) => isShown)?.name;

  const current = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    current.current?.scrollIntoView({ block: 'nearest' });
  }, [chosen]);
  return (
    <section className="card scan-list" aria-label="Scans">
      <div className="panel-head">
        <h2>{list.all}</h2>
        {list.troubled && <strong className="warning-text">{list.troubled}</strong>}
        {list.mayBeSet && (
          <LinkButton className="push nowrap" title="Look for gaps and overlaps between them" onClick={checkAsSet}>
            Check as a set
          </LinkButton>
        )}
      </div>
      <ul>
        {list.rows.map(({ name, scan, command, line, span, headline, bars, worst }) => (
          <li key={name}>
            <button
              ref={name === chosen ? current : undefined}
              aria-current={name === chosen}
              onClick={() => {
                pickScan(hasNames ? scan : null, command);
                if (span) reveal('source', { from: span.from, to: span.from }, true);
              }}
            >
              <span className="mono clipped" title={name}>
                {name}
              </span>
              <span className="muted nowrap">line {line}</span>
              <span className="clipped">{headline}</span>
              <span className={`thumbnail ${worst?.severity ?? ''}`} aria-hidden>
                {bars.map(([from, to], at) => (
                  <i key={at} style={{ left: `${from * 100}%`, width: `${(to - from) * 100}%` }} />
                ))}
              </span>
              <span className={`clipped worst ${worst?.severity ?? ''}`} title={worst?.title}>
                <Prose text={worst?.title ?? ''} />
              </span>
            </button>
          </li>
        ))}
      </ul>
      {list.unlisted > 0 && <p className="panel-foot muted">And {list.unlisted} more, in the menu above the editor.</p>}
    </section>
  );
}
