import type { ReactElement } from 'react';
import LayoutField from '../layout/LayoutField.tsx';
import { isComputed } from '../../design/cut-keys.ts';
import type { DesignResult } from '../../design/result.ts';
import { describeSalt, type Part, specOf } from '../../layout/layout.ts';
import { writeLayout } from '../../layout/notation.ts';
import { usableLayout } from '../../layout/read-layout.ts';
import { withEndings } from '../../layout/rearrange.ts';
import { setTrial } from '../layout/actions.ts';
import { useParts } from '../layout/use-parts.ts';
import { LinkButton } from '../widgets/LinkButton.tsx';
import { Paragraph } from '../widgets/Prose.tsx';
export function TrialCard({ trial, result }: { trial: string; result: DesignResult | undefined }): ReactElement {
  const present = useParts()?.layout.parts ?? [];
  const own = usableLayout(trial);
  const lacking = own ? present.filter(({ name }) => own.parts.every((part) => part.name !== name)) : [];
  const colourOf = (name: string): number => {
    const at = present.findIndex((part) => part.name === name);
    return at < 0 ? present.length : at;
  };
  const add = ({ spec }: Part): void => {
    const { lead, parts } = specOf(own!);
    setTrial('adding a part', writeLayout({ lead, parts: withEndings([...parts, spec], own!) }));
  };
  return (
    <section className="card" aria-label="The other key">
      <div className="panel-head">
        <h2>The other key</h2>
        <code className="clipped muted grow">{result?.sides[1]?.firstKey}</code>
        <LinkButton onClick={() => setTrial('discarding the other key', null)}>Discard</LinkButton>
      </div>
      <div className="panel-body stack">
        <LayoutField
          label="The other key's layout"
          text={trial}
          canReorder
          colourOf={colourOf}
          onChange={(next, _, run) => setTrial('the change to the other key', next, run)}
        />
        {own?.parts.filter(isComputed).map((part) => (
          <Paragraph key={part.name} className="muted" text={`${part.name}: ${describeSalt(part)}`} />
        ))}
        {lacking.length > 0 && (
          <div className="links">
            {lacking.map((part) => (
              <LinkButton key={part.name} onClick={() => add(part)}>
                Add {part.name}
              </LinkButton>
            ))}
          </div>
        )}
      </div>
    </section>
  );
}
