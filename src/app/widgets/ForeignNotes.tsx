import type { ReactElement } from 'react';
import type { ForeignInputs } from '../../core/view/stored-view.ts';
import { originOf, type Slot, textIn, withOrigin, withoutForeign } from '../../document/inputs.ts';
import type { PlanDocument, Tab } from '../../document/schema.ts';
import { exampleDocument, EXAMPLES } from '../examples/examples.ts';
import { offeringUndo } from '../state/actions.ts';
import { change } from '../state/store.ts';
import { LinkButton } from './LinkButton.tsx';
import { Prose } from './Prose.tsx';

function withoutExample(document: PlanDocument, slot: Slot): PlanDocument {
  const example = EXAMPLES.find(({ title }) => title === originOf(document, slot)?.label);
  return withoutForeign(document, slot, example && textIn(exampleDocument(example), slot));
}

/** Says which inputs came from elsewhere than the text beside them, with one click to clear or to keep them. */
export function ForeignNotes({ view, notes }: { view: Tab; notes: readonly ForeignInputs[] }): ReactElement {
  const settle = (
    label: string,
    { fields }: ForeignInputs,
    next: (document: PlanDocument, slot: Slot) => PlanDocument,
  ): void => change(label, (document) => fields.reduce((changed, field) => next(changed, { view, field }), document));
  return (
    <>
      {notes.map((note) => (
        <div key={note.text} className="banner caution row wrap" role="note">
          <span className="grow">
            <Prose text={note.text} />
          </span>
          <LinkButton
            onClick={() => offeringUndo('Cleared them.', () => settle('clearing them', note, withoutExample))}
          >
            Clear them
          </LinkButton>
          <LinkButton
            onClick={() => settle('keeping them', note, (document, slot) => withOrigin(document, slot, undefined))}
          >
            Keep them
          </LinkButton>
        </div>
      ))}
    </>
  );
}
