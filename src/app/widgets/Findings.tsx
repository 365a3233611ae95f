import { useEffect, useRef, useState, type ReactElement, type ReactNode } from 'react';
import type { FindingCode, InputName } from '../../core/base/finding.ts';
import { placeInWords, type PlacedFinding } from '../../core/base/report.ts';
import type { Verdict } from '../../core/base/verdict.ts';
import { capitalise, count } from '../../core/base/words.ts';
import { lazyDialog } from '../loading/lazy-part.tsx';
import { reveal, usePointer } from '../state/pointer.ts';
import { LinkButton } from './LinkButton.tsx';
import { Paragraph, Prose } from './Prose.tsx';
import { SkippedLines } from './SkippedLines.tsx';

const Explanation = lazyDialog(() => import('./Explanation.tsx'));

interface Props {
  readonly findings: readonly PlacedFinding[];
  /** Undefined while the input is being read. */
  readonly verdict: Verdict | undefined;
  /** The texts that the findings point into. */
  readonly texts: Partial<Record<InputName, string>>;
  /** Further actions for a finding. */
  readonly actions?: (finding: PlacedFinding) => ReactNode;
  /** Shown under a finding. */
  readonly extra?: (finding: PlacedFinding) => ReactNode;
}

export function Findings({ findings, verdict, texts, actions, extra }: Props): ReactElement {
  const [explained, setExplained] = useState<FindingCode | null>(null);
  const pointed = usePointer((state) => state.finding);
  const list = useRef<HTMLUListElement>(null);
  useEffect(() => {
    list.current?.querySelector('.pointed')?.scrollIntoView({ block: 'nearest' });
  }, [pointed]);
  const tally = (['error', 'warning', 'note'] as const).flatMap((severity) => {
    const amount = findings.filter((finding) => finding.severity === severity).length;
    return amount > 0 ? [count(amount, severity)] : [];
  });

  return (
    <section className="card" aria-label="Findings">
      <div className="panel-head">
        <h2>Findings</h2>
        <span className="muted">{tally.join(', ')}</span>
      </div>
      {findings.length === 0 && (
        <Paragraph className="panel-body muted" text={verdict?.withoutFindings ?? 'Checking…'} />
      )}
      <ul ref={list} className="findings">
        {findings.map((finding) => {
          const { letter, severity, code, title, detail, span, line, input, skipped } = finding;
          return (
            <li key={letter} className={letter === pointed ? 'pointed' : undefined}>
              <span className={`badge ${severity}`} role="img" aria-label={`${severity} ${letter}`}>
                {letter}
              </span>
              <div>
                <h3>
                  <Prose text={title} />
                </h3>
                <Paragraph className="muted" text={detail} />
                <div className="links">
                  {actions?.(finding)}
                  {span && (
                    <LinkButton onClick={() => reveal(input, span)}>
                      {capitalise(placeInWords(input, line!))}
                    </LinkButton>
                  )}
                  <LinkButton className="subtle" aria-label={`About ${code}`} onClick={() => setExplained(code)}>
                    {code}
                  </LinkButton>
                </div>
                {skipped && <SkippedLines skipped={skipped} input={input} text={texts[input] ?? ''} />}
                {extra?.(finding)}
              </div>
            </li>
          );
        })}
      </ul>
      {explained && <Explanation code={explained} onClose={() => setExplained(null)} />}
    </section>
  );
}
