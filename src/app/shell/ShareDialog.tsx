import { useEffect, useState, type ReactElement } from 'react';
import { messageOf } from '../../core/base/finding.ts';
import { list, number } from '../../core/base/words.ts';
import { hasOwnWork, originOf, SLOTS } from '../../document/inputs.ts';
import { LONGEST_LINK, SAFE_LINK_LENGTH } from '../../document/link.ts';
import { type PlanDocument, STORED_VIEWS, TABS } from '../../document/schema.ts';
import type { Extent, ShareOptions } from '../../document/sharing/share.ts';
import { useStore } from '../state/store.ts';
import { Dialog } from '../widgets/Dialog.tsx';
import { copy, writeClipboard } from './files.ts';
import { ShareContents } from './ShareContents.tsx';
import { areLinksLocal, savePage, savePlanFile, shareLink, type ShareLink } from './sharing.ts';

type ShareOutcome = (ShareLink & { readonly isCopied: boolean }) | { readonly failure: string };

/** Makes and copies the link again whenever the plan or the options change. Undefined while it is being made. */
function useCopiedLink(options: ShareOptions): ShareOutcome | undefined {
  const document = useStore((state) => state.document);
  const [made, setMade] = useState<{ options: ShareOptions; document: PlanDocument; outcome: ShareOutcome }>();
  useEffect(() => {
    let isWanted = true;
    const make = async (): Promise<ShareOutcome> => {
      const link = await shareLink(options);
      const isCopied =
        isWanted && link.url !== null && link.url.length <= LONGEST_LINK && (await writeClipboard(link.url));
      return { ...link, isCopied };
    };
    void make()
      .catch((error: unknown) => ({ failure: messageOf(error) }))
      .then((outcome) => isWanted && setMade({ options, document, outcome }));
    return () => {
      isWanted = false;
    };
  }, [options, document]);
  return made?.options === options && made.document === document ? made.outcome : undefined;
}

export function ShareDialog({ onClose }: { onClose: () => void }): ReactElement {
  const [options, setOptions] = useState<ShareOptions>({});
  const { extent = 'needed', withPrivate = false, withOtherViews = false } = options;
  const otherViews = useStore(({ document }) =>
    list(
      TABS.filter((view) => view !== document.tab && hasOwnWork(document, view)).map(
        (view) => STORED_VIEWS[view].label,
      ),
    ),
  );
  const outcome = useCopiedLink(options);
  const hasPrivate = useStore(({ document }) => SLOTS.some((slot) => originOf(document, slot)?.isPrivate));
  const link = outcome && 'url' in outcome ? outcome : undefined;
  const url = link?.url ?? null;
  const isTooLong = link !== undefined && (url === null || url.length > LONGEST_LINK);
  const unread = link?.texts.filter(({ isWhollyWithheld }) => isWhollyWithheld).map(({ label }) => label) ?? [];
  const copiedTitle = link?.isCopied ? 'Link copied' : 'Share a link';
  const saveWith = (save: (options: ShareOptions) => void): void => {
    save(outcome && 'failure' in outcome ? {} : options);
    onClose();
  };
  return (
    <Dialog title={isTooLong ? 'Share this as a plan file' : copiedTitle} onClose={onClose} isWide>
      {unread.length > 0 && (
        <p className="banner caution row wrap">
          <span className="grow">
            Keyspan cannot read {list(unread)}, so it cannot tell what is secret, and this link holds none of it.
          </span>
          <button className="primary" onClick={() => setOptions({ ...options, extent: 'whole' })}>
            Share the whole text
          </button>
        </p>
      )}
      <ExtentChoice extent={extent} onChange={(next) => setOptions({ ...options, extent: next })} />
      {otherViews !== '' && extent !== 'ranges' && (
        <label className="row">
          <input
            type="checkbox"
            checked={withOtherViews}
            onChange={({ target }) => setOptions({ ...options, withOtherViews: target.checked })}
          />
          Include my work in {otherViews}
        </label>
      )}
      {hasPrivate && (
        <label className="row">
          <input
            type="checkbox"
            checked={withPrivate}
            onChange={({ target }) => setOptions({ ...options, withPrivate: target.checked })}
          />
          Include what was read from the live table
        </label>
      )}
      {!outcome && <p>Making the link…</p>}
      {outcome && 'failure' in outcome && (
        <p className="problem-text" role="alert">
          No link could be made. {outcome.failure} Your clipboard may still hold the link that was made before.
        </p>
      )}
      {link && <LinkField link={link} isTooLong={isTooLong} />}
      {link && !link.isCopied && !isTooLong && (
        <p className="warning-text">The browser did not allow copying. Select the link, and copy it yourself.</p>
      )}
      {link && <ShareContents contents={link} extent={extent} />}
      {areLinksLocal() ? (
        <p className="banner">
          This link points at your own computer. A colleague can open it only by pasting it into a Keyspan page of their
          own. Save it as a page instead, and they need only a browser.
        </p>
      ) : (
        <p className="muted">A colleague who cannot reach this address can paste the link into any Keyspan page.</p>
      )}
      <p className="row wrap">
        <button className={areLinksLocal() && !isTooLong ? 'primary' : undefined} onClick={() => saveWith(savePage)}>
          Save as a page
        </button>
        <button className={isTooLong ? 'primary' : undefined} onClick={() => saveWith(savePlanFile)}>
          Save plan file
        </button>
        {url !== null && !link?.isCopied && (
          <button onClick={() => copy(url, 'the link')}>{isTooLong ? 'Copy the link anyway' : 'Copy'}</button>
        )}
        <span className="muted">Either holds what is shown above.</span>
      </p>
    </Dialog>
  );
}

function ExtentChoice({ extent, onChange }: { extent: Extent; onChange: (extent: Extent) => void }): ReactElement {
  const tab = useStore(({ document }) => document.tab);
  const choices: readonly (readonly [Extent, string])[] = [
    ['needed', 'Share what the answer needs'],
    ['whole', 'Share the whole text, with recognised secrets blanked'],
    ['ranges', `Share only the ${tab === 'design' ? 'keys' : 'ranges'}, without my text`],
  ];
  return (
    <div role="radiogroup" aria-label="What to share">
      {choices
        .filter(([value]) => value !== 'ranges' || tab !== 'decode')
        .map(([value, label]) => (
          <label key={value} className="row">
            <input type="radio" name="extent" checked={value === extent} onChange={() => onChange(value)} />
            {label}
          </label>
        ))}
    </div>
  );
}

function LinkField({ link: { url }, isTooLong }: { link: ShareLink; isTooLong: boolean }): ReactElement {
  if (url === null)
    return <p>A link may hold 8 MiB, and this is more, so no link was made. A plan file can hold it.</p>;
  return (
    <>
      {!isTooLong && (
        <input readOnly className="mono" aria-label="Link" value={url} onFocus={(event) => event.target.select()} />
      )}
      {url.length > SAFE_LINK_LENGTH && (
        <p className="warning-text">
          The link is {number(url.length)} characters long.{' '}
          {isTooLong ? 'Most tools will cut it' : 'Chat tools may cut it'}; a plan file is safer.
        </p>
      )}
    </>
  );
}
