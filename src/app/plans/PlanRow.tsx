import { useRef, useState, type ReactElement } from 'react';
import { Prose } from '../widgets/Prose.tsx';
import { copyPlan, deletePlan, renamePlan, saveRawPlan, type ListedPlan } from './manage.ts';
import { usePlanStatus } from './status.ts';

interface Props {
  readonly plan: ListedPlan;
  readonly open: () => void;
  /** Shows the outcome of some work, and lists the plans again. */
  readonly act: (work: Promise<void>) => void;
}

const DATE = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

export function PlanRow({ plan, open, act }: Props): ReactElement {
  const { id, name, synopsis, changedAt, damage, isUnsaved, untouchedLength } = plan;
  const isOnScreen = usePlanStatus((status) => status.id === id);
  const [mode, setMode] = useState<'shown' | 'renaming' | 'deleting'>('shown');
  const row = useRef<HTMLLIElement>(null);
  const finish = (work?: Promise<void>): void => {
    setMode('shown');
    row.current?.focus();
    if (work) act(work);
  };
  return (
    <li ref={row} tabIndex={-1} aria-label={name} aria-current={isOnScreen || undefined}>
      {mode === 'renaming' ? (
        <RenameForm name={name} onDone={(typed) => finish(typed === null ? undefined : renamePlan(plan, typed))} />
      ) : (
        <div className="grow">
          <p className="plan-name">
            <b>{name}</b> {isOnScreen && <span className="tag">on screen</span>}{' '}
            {untouchedLength !== null && !isUnsaved && (
              <span className="tag" title="From a link or a file, and not changed since">
                as received{' '}
              </span>
            )}
            {isUnsaved && <span className="tag failed">not saved</span>}
          </p>
          <p className={damage ? 'problem-text' : 'muted'}>
            <Prose text={damage ?? synopsis?.verdict ?? 'Reading…'} />
            {changedAt > 0 && <span className="nowrap"> · {DATE.format(changedAt)}</span>}
          </p>
        </div>
      )}
      {mode === 'shown' && (
        <div className="row wrap">
          {damage ? (
            <button onClick={() => act(saveRawPlan(plan))}>Save its data</button>
          ) : (
            <>
              <button onClick={open}>Open</button>
              <button onClick={() => setMode('renaming')}>Rename</button>
              <button onClick={({ detail: clicks }) => clicks < 2 && act(copyPlan(plan))}>Copy</button>
            </>
          )}
          <button onClick={() => setMode('deleting')}>Delete</button>
        </div>
      )}
      {mode === 'deleting' && (
        <div className="row wrap">
          <span>Delete it, with its history?</span>
          <button className="danger" onClick={() => finish(deletePlan(plan))}>
            Delete for good
          </button>
          <button autoFocus onClick={() => finish()}>
            Keep
          </button>
        </div>
      )}
    </li>
  );
}

function RenameForm({ name, onDone }: { name: string; onDone: (typed: string | null) => void }): ReactElement {
  const [typed, setTyped] = useState(name);
  const isDone = useRef(false);
  const end = (outcome: string | null): void => {
    // Ending moves the focus, which must not end it a second time.
    if (isDone.current) return;
    isDone.current = true;
    onDone(outcome);
  };
  return (
    <form
      className="row grow"
      onSubmit={(event) => {
        event.preventDefault();
        end(typed);
      }}
      onBlur={({ currentTarget, relatedTarget }) => {
        if (!currentTarget.contains(relatedTarget)) end(typed === name ? null : typed);
      }}
      onKeyDown={(event) => {
        if (event.key !== 'Escape') return;
        event.preventDefault();
        end(null);
      }}
    >
      <input
        autoFocus
        className="grow"
        aria-label="Plan name"
        maxLength={200}
        value={typed}
        onFocus={(event) => event.target.select()}
        onChange={(event) => setTyped(event.target.value)}
      />
      <button className="primary">Save name</button>
      <button type="button" onMouseDown={(event) => event.preventDefault()} onClick={() => end(null)}>
        Cancel
      </button>
    </form>
  );
}
