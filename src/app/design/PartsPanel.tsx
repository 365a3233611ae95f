import type { ReactElement } from 'react';
import { withEndings, withSwapped } from '../../design/parts/endings.ts';
import type { DesignResult } from '../../design/result.ts';
import type { StoredPart } from '../../design/state.ts';
import { layoutLabels } from '../../layout/layout.ts';
import { useDesign, useStore } from '../state/store.ts';
import { LinkButton } from '../widgets/LinkButton.tsx';
import { PartsEditor } from './PartsEditor.tsx';
import { changeLayout, offerAsTrial, renamePart } from './actions.ts';
import type { Suggestion } from './use-suggestion.ts';

interface Props {
  /** The stored layout, or else the suggested one. */
  readonly shown: StoredPart[];
  readonly suggestion: Suggestion;
  readonly result: DesignResult | undefined;
}

const NEW_PART: StoredPart = { name: '', kind: 'delimited', delimiter: '', width: 0, type: '' };

function shapeOf(layout: readonly StoredPart[]): string {
  return JSON.stringify(layout.map(({ kind, delimiter, width, type }) => [kind, delimiter, width, type]));
}

export function PartsPanel({ shown, suggestion, result }: Props): ReactElement {
  const isStored = useStore((state) => state.document.layout.length > 0);
  const isGenerating = useDesign(({ generator }) => generator !== null);
  const isBetter = (suggestion.isBorrowed || result?.isMostlyMisfit) && shapeOf(shown) !== shapeOf(suggestion.layout);
  const fitsPastedKeys = result !== undefined && !isGenerating && result.sides.length > 0 && !result.isMostlyMisfit;
  const isOffered = suggestion.layout.length > 0 && (!isStored || isBetter);
  // What was typed for a part in the key builder stays with the part of that name.
  const take = (): void =>
    changeLayout(
      'taking the suggested layout',
      suggestion.layout.map((part) => ({ ...part, value: shown.find(({ name }) => name === part.name)?.value })),
    );
  return (
    <section className="panel parts-panel" aria-label="Key layout">
      <div className="panel-head">
        <h2 className="grow">Parts of the row key</h2>
        {isStored && <LinkButton onClick={() => changeLayout('removing the layout', [])}>Remove all</LinkButton>}
        <LinkButton onClick={() => changeLayout('adding a part', withEndings([...shown, NEW_PART], shown))}>
          Add a part
        </LinkButton>
      </div>
      <div className="panel-body stack">
        {isOffered && (
          <div className="suggestion row wrap">
            <span className="grow">
              Suggested from the keys{suggestion.isBorrowed && ' in the other views'}:{' '}
              <code>{layoutLabels(suggestion.layout)(suggestion.example!).join('')}</code>
            </span>
            <LinkButton title="It then labels the keys in Scan and Decode too" onClick={take}>
              Use this layout
            </LinkButton>
          </div>
        )}
        {shown.length === 0 && (
          <p className="muted">A layout names the parts of a key. Paste keys to get one, or add the parts.</p>
        )}
        <PartsEditor
          layout={shown}
          settled={result?.layout ?? []}
          hasSources={isGenerating}
          onMove={(first) => fitsPastedKeys && offerAsTrial(withSwapped(result.layout, first))}
          onRename={(at, name) => renamePart(shown, at, name)}
          onChange={(next, run) => changeLayout('the change to the layout', next, run)}
        />
      </div>
    </section>
  );
}
