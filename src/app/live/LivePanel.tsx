import type { ReactElement } from 'react';
import type { StatusReply } from '../../api/routes.ts';
import { keyOfText } from '../../core/keys/key.ts';
import { holdsOwnText, mainSlot } from '../../document/inputs.ts';
import type { ScanSettings } from '../../flink/settings.ts';
import { writeShellWord } from '../../text/quoting/bash.ts';
import { useStore } from '../state/store.ts';
import { CodeBlock } from '../widgets/CodeBlock.tsx';
import { LinkButton } from '../widgets/LinkButton.tsx';
import { fetchSamples, listTables, liveTableOf, openTable, useLive } from './live.ts';

export default function LivePanel({ settings }: { settings: ScanSettings }): ReactElement {
  const status = useLive((live) => live.status);
  const failure = useLive((live) => live.failure);
  const place =
    status &&
    `${status.project} / ${status.instance}${status.appProfile ? `, profile ${status.appProfile}` : ''}${status.emulator ? ' (emulator)' : ''}`;
  return (
    <section className="panel live" aria-label="Live table">
      <details open={status !== null || failure !== null}>
        <summary>{place ? `Live: ${place}` : 'Fetch samples from a live table'}</summary>
        <div className="stack">
          {status ? (
            <Connected status={status} settings={settings} />
          ) : (
            <CodeBlock title="Run this, and open the URL it prints" text={startCommand(settings)} />
          )}
          {failure && (
            <p className="problem-text" role="alert">
              {failure}
            </p>
          )}
        </div>
      </details>
    </section>
  );
}

function startCommand({ project = 'PROJECT', instance = 'INSTANCE', appProfile }: ScanSettings): string {
  const word = (text: string): string => writeShellWord(keyOfText(text));
  return `keyspan --project ${word(project)} --instance ${word(instance)}${appProfile ? ` --app-profile ${word(appProfile)}` : ''}`;
}

function Connected({ status, settings }: { status: StatusReply; settings: ScanSettings }): ReactElement {
  const typed = useLive((live) => live.table);
  const tables = useLive((live) => live.tables);
  const table = useStore(({ document }) => liveTableOf(typed, settings.table, document));
  const hasJob = useStore(({ document }) => holdsOwnText(document, mainSlot('scan')));
  const call = useLive((live) => live.call);
  const { project = status.project, instance = status.instance } = settings;
  return (
    <>
      <form
        className="row"
        onSubmit={(event) => {
          event.preventDefault();
          if (hasJob || typed === null) fetchSamples(settings.table);
          else openTable(typed);
        }}
      >
        <input
          className="mono grow"
          aria-label="Live table id"
          data-unsubmitted=""
          placeholder="Table id"
          value={table}
          onChange={({ target }) => useLive.setState({ table: target.value === settings.table ? null : target.value })}
        />
        <button className="primary" disabled={call !== null}>
          Fetch samples
        </button>
      </form>
      {tables === null ? (
        <p>
          <LinkButton disabled={call !== null} onClick={listTables}>
            Choose from the tables
          </LinkButton>
        </p>
      ) : (
        <div className="links live-tables" role="group" aria-label="Tables">
          {tables.map((name) => (
            <LinkButton key={name} className="mono" onClick={() => openTable(name)}>
              {name}
            </LinkButton>
          ))}
          {tables.length === 0 && <span className="muted">This instance has no tables.</span>}
        </div>
      )}
      {call && (
        <p className="row">
          <progress aria-label={call.label} />
          <span className="grow clipped">{call.label}…</span>
          <button className="link" onClick={call.cancel}>
            Cancel
          </button>
        </p>
      )}
      {(project !== status.project || instance !== status.instance) && (
        <p className="warning-text">
          The job names {project} / {instance}, but the proxy reads {status.project} / {status.instance}.
        </p>
      )}
    </>
  );
}
