import type { MouseEvent, ReactElement } from 'react';
import { useStore as useStoreOf } from 'zustand';
import type { LayoutInUse } from '../../layout/stored-layout.ts';
import { lazyPart } from '../loading/lazy-part.tsx';
import { setPlanFields, useStore } from '../state/store.ts';
import { layoutActions } from './lazy-actions.ts';

const LayoutField = lazyPart(() => import('./LayoutField.tsx'), {
  placeholder: ({ text }) => <div className="layout-field waiting mono">{text}</div>,
});

interface Props {
  /** What the view's answer went by. */
  readonly inUse: LayoutInUse | null | undefined;
  /** Set when the view's job is a query under the key that Design is trying. */
  readonly isOfTrial?: boolean;
  /** Set while the answer is for other inputs than those on screen, and so is its guess. */
  readonly isStale?: boolean;
  /** Called when the user switches between parts and bytes. */
  readonly onSwitch?: () => void;
  /** Off where no key is shown by parts. */
  readonly hasSwitch?: boolean;
}

const ORIGINS = {
  guess: { tag: 'Guess', hint: 'Guessed from the keys. It changes nothing that is read.' },
  comment: { tag: 'From a comment', hint: 'A layout that you type here replaces it.' },
} as const;

/** The plan's key layout, at the top of a view. */
export function LayoutBar({ inUse, isStale, onSwitch, isOfTrial = false, hasSwitch = true }: Props): ReactElement {
  const stored = useStore(({ document }) => (isOfTrial ? (document.design.trial ?? '') : document.layout));
  const showsBytes = useStore(({ document }) => document.showsBytes);
  const actions = useStoreOf(layoutActions.progress).module;
  const borrowed = stored === '' && inUse && inUse.origin !== 'given' ? ORIGINS[inUse.origin] : undefined;
  const text = borrowed ? inUse!.text : stored;
  const isCurrent = inUse?.text === text.trim() || inUse?.text === text;
  const isGuess = borrowed === ORIGINS.guess;
  const keep = ({ currentTarget }: MouseEvent): void => {
    // The button is about to go, and the focus would go with it.
    currentTarget.parentElement!.focus();
    actions?.keepLayout(text);
  };
  return (
    <section className={isGuess ? 'layout-bar guessed' : 'layout-bar'} aria-label="Layout of the keys">
      <h2>{isOfTrial ? 'The other key' : 'Key layout'}</h2>
      <LayoutField
        label="Key layout"
        text={text}
        onChange={(next, renaming, run) =>
          isOfTrial
            ? actions?.setTrial('the change to the other key', next, run)
            : actions?.changeLayout(next, renaming, run)
        }
      />
      <div className="row layout-state" tabIndex={-1}>
        {borrowed && (
          <span className="tag" title={borrowed.hint}>
            {borrowed.tag}
          </span>
        )}
        {isCurrent && inUse.fit !== '' && <span className="muted">{inUse.fit}</span>}
        {isGuess && (
          <button disabled={isStale} onClick={keep}>
            Keep
          </button>
        )}
        {hasSwitch && inUse?.labelsKeys && (
          <div className="segmented" role="group" aria-label="Show keys as">
            {[false, true].map((isBytes) => (
              <button
                key={String(isBytes)}
                aria-label={isBytes ? 'Show bytes' : 'Show parts'}
                aria-pressed={isBytes === showsBytes}
                onClick={() => {
                  if (isBytes !== showsBytes) onSwitch?.();
                  setPlanFields({ showsBytes: isBytes });
                }}
              >
                {isBytes ? 'Bytes' : 'Parts'}
              </button>
            ))}
          </div>
        )}
      </div>
    </section>
  );
}
