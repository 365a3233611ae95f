import type { ReactElement } from 'react';
import { hasOwnWork, isBlankView } from '../../document/inputs.ts';
import { BLANK, TABS } from '../../document/schema.ts';
import { change, useStore } from '../state/store.ts';
import { LinkButton } from '../widgets/LinkButton.tsx';

/** In a plan of the user's own, a view that they have not used yet still has its first example. */
export function ExampleNote(): ReactElement | null {
  const isExample = useStore(
    ({ document }) =>
      TABS.some((view) => hasOwnWork(document, view)) &&
      !hasOwnWork(document, document.tab) &&
      !isBlankView(document, document.tab),
  );
  const clear = (): void =>
    change('clearing the example', (document) => ({ ...document, [document.tab]: BLANK[document.tab] }));
  return isExample ? (
    <aside className="example-note" aria-label="Example">
      This view shows an example, and not your data. Paste your own, or{' '}
      <LinkButton onClick={clear}>clear the example</LinkButton>.
    </aside>
  ) : null;
}
