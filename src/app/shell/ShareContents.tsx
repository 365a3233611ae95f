import { Fragment, type ReactElement } from 'react';
import { WITHHELD_MARK } from '../../core/base/withheld.ts';
import { capitalise, list } from '../../core/base/words.ts';
import type { Extent } from '../../document/sharing/share.ts';
import { Paragraph } from '../widgets/Prose.tsx';
import type { Contents } from '../worker/tasks.ts';

const EXPLANATIONS: Readonly<Record<Extent, string>> = {
  needed: 'Row keys are included. Literals, commands and log lines that the answer does not need are left out.',
  whole: 'Keyspan cannot recognise a secret with an ordinary name, so read the text first.',
  ranges: 'It holds the ranges, samples and keys of this view, and none of your text.',
};

/** The texts as the receiver gets them. */
export function ShareContents({ contents, extent }: { contents: Contents; extent: Extent }): ReactElement {
  const { texts, values, blanked, leftOut } = contents;
  const given = Object.entries(values).map(([name, value]) => `${name} = ${value}`);
  return (
    <section className="stack" aria-label="What the receiver gets">
      <p>
        <b>What the receiver gets.</b> <span className="muted">{EXPLANATIONS[extent]}</span>
      </p>
      {blanked.length > 0 && <Paragraph text={`Blanked: ${list(blanked, 12)}.`} />}
      {leftOut.length > 0 && (
        <p className="warning-text">
          Left out, with anything you have added there, as read from the live table: {list(leftOut)}.
        </p>
      )}
      {texts.some(({ isUnchecked }) => isUnchecked) && (
        <p className="warning-text">
          The text is too long to check all that was left out. If the answer needs some of it, the receiver is asked for
          that.
        </p>
      )}
      <pre className="code shared" tabIndex={0}>
        {texts.map(({ label, text }) => (
          <SharedText key={label} label={label} text={text} />
        ))}
        {given.length > 0 && <SharedText label="the values" text={given.join('\n')} />}
        {texts.length + given.length === 0 && 'No text.'}
      </pre>
    </section>
  );
}

function SharedText({ label, text }: { label: string; text: string }): ReactElement {
  return (
    <span>
      <b>{capitalise(label)}</b>
      {text.split(WITHHELD_MARK).map((part, at) => (
        <Fragment key={at}>
          {at > 0 && <mark>{WITHHELD_MARK}</mark>}
          {part}
        </Fragment>
      ))}
    </span>
  );
}
