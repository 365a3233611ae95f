import { useEffect, useState, type ReactElement } from 'react';
import { STORED_VIEWS, TABS } from '../../document/schema.ts';
import { EXAMPLES } from '../examples/examples.ts';
import { takeFiles } from '../intake/intake.ts';
import { lazyDialog } from '../loading/lazy-part.tsx';
import { usePlanStatus } from '../plans/status.ts';
import type { SaveState } from '../plans/open-plan.ts';
import { openEmptyPlan, openExample } from '../plans/opening.ts';
import { PlansDialog } from '../plans/PlansDialog.tsx';
import { setPlanFields, useStore } from '../state/store.ts';
import { Menu } from '../widgets/Menu.tsx';
import { chooseFiles } from './files.ts';
import { HistoryButtons } from './HistoryButtons.tsx';
import { ShareDialog } from './ShareDialog.tsx';
import { saveBackup, savePage } from './sharing.ts';

const ShortcutsDialog = lazyDialog(() => import('./ShortcutsDialog.tsx'));

const ICON = document.querySelector<HTMLLinkElement>('link[rel=icon]')!.href;

const SAVE_STATES: Readonly<Record<SaveState, string>> = {
  unkept: 'saved once you change it',
  saving: 'saving…',
  saved: 'saved in this browser',
  failed: 'not saved',
};

function PlanStatus(): ReactElement {
  const { name, state: ownState, hasStorage } = usePlanStatus();
  const state = hasStorage ? ownState : 'failed';
  useEffect(() => {
    document.title = `${name} · Keyspan`;
  }, [name]);
  return (
    <p className="plan-status">
      <b className="clipped" title={name}>
        {name}
      </b>
      <span className={state === 'failed' ? 'problem-text' : 'muted'}>· {SAVE_STATES[state]}</span>
    </p>
  );
}

export function Header(): ReactElement {
  const tab = useStore((state) => state.document.tab);
  const [dialog, setDialog] = useState<'share' | 'shortcuts' | 'plans' | null>(null);
  useEffect(() => {
    const onKey = ({ key, target }: KeyboardEvent): void => {
      if (key === '?' && target instanceof Element && !target.closest('input, textarea, .cm-editor, dialog'))
        setDialog('shortcuts');
    };
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  }, []);

  return (
    <header className="top">
      <h1>
        <img src={ICON} alt="" width={22} height={22} />
        Keyspan
      </h1>
      <nav aria-label="Views">
        {TABS.map((name) => (
          <button
            key={name}
            className="tab"
            aria-current={name === tab ? 'page' : undefined}
            onClick={() => setPlanFields({ tab: name })}
          >
            {STORED_VIEWS[name].label}
          </button>
        ))}
      </nav>
      <PlanStatus />
      <div className="row actions">
        <HistoryButtons />
        <button onClick={() => setDialog('plans')}>Plans</button>
        <Menu
          label="Examples"
          items={EXAMPLES.map((example) => ({
            label: example.title,
            hint: example.lesson,
            group: example.document.tab ?? 'scan',
            run: () => openExample(example),
          }))}
        />
        <Menu
          label="File"
          items={[
            {
              label: 'Open a file…',
              hint: 'A plan file, a script, a log, samples or cells',
              run: () => chooseFiles(takeFiles),
            },
            { label: 'Save plan file', hint: 'A backup of all your work, at any size', run: saveBackup },
            {
              label: 'Save as a page',
              hint: 'Keyspan and what this answer needs, in one file',
              run: () => savePage(),
            },
            {
              label: 'Start empty',
              hint: 'Opens another plan, with nothing in it',
              run: openEmptyPlan,
            },
          ]}
        />
        <button
          className="icon"
          aria-label="Keyboard shortcuts"
          title="Keyboard shortcuts (?)"
          onClick={() => setDialog('shortcuts')}
        >
          ?
        </button>
        <button className="primary" onClick={() => setDialog('share')}>
          Copy link
        </button>
      </div>

      {dialog === 'plans' && <PlansDialog onClose={() => setDialog(null)} />}
      {dialog === 'share' && <ShareDialog onClose={() => setDialog(null)} />}
      {dialog === 'shortcuts' && <ShortcutsDialog onClose={() => setDialog(null)} />}
    </header>
  );
}
