import { useEffect, useState, type ReactElement } from 'react';
import { messageOf } from '../../core/base/finding.ts';
import { Dialog } from '../widgets/Dialog.tsx';
import { Channel } from '../worker/client.ts';
import { allPlans, summedUp, type ListedPlan } from './manage.ts';
import { openEmptyPlan, openSaved } from './opening.ts';
import { PlanRow } from './PlanRow.tsx';
import { usePlanStatus } from './status.ts';

function usePlans(): {
  plans: readonly ListedPlan[] | undefined;
  mark(this: void, plan: ListedPlan): void;
  refresh(this: void): void;
} {
  const [plans, setPlans] = useState<readonly ListedPlan[]>();
  const [turn, setTurn] = useState(0);
  const mark = (marked: ListedPlan): void =>
    setPlans((all) => all?.map((plan) => (plan.id === marked.id ? marked : plan)));
  useEffect(() => {
    const channel = new Channel();
    let isWanted = true;
    const fill = async (): Promise<void> => {
      const listed = await allPlans();
      if (isWanted) setPlans(listed);
      for (const plan of listed.filter(({ synopsis }) => synopsis === null)) {
        if (!isWanted) return;
        const unknown = { ...plan, synopsis: { subject: null, verdict: 'Open it to see the answer' } };
        const described = await summedUp(plan, channel).catch(() => unknown);
        if (isWanted) mark(described);
      }
    };
    void fill();
    return () => {
      isWanted = false;
      channel.stop();
    };
  }, [turn]);
  return { plans, mark, refresh: () => setTurn((count) => count + 1) };
}

function useIsPersistent(): boolean {
  const [isPersistent, setPersistent] = useState(false);
  useEffect(() => {
    if ('storage' in navigator) navigator.storage.persisted().then(setPersistent, () => undefined);
  }, []);
  return isPersistent;
}

const NOT_SAVED = "This browser's storage is blocked, so plans last only until you close or reload the tab.";

function whereSaved(isPersistent: boolean): string {
  const where = location.host
    ? `Plans are saved in this browser, for ${location.host}, secrets included.`
    : 'Any page that you open from disk can read these plans, so they hold no more than a link would. Your whole text and its history last only as long as this tab.';
  return isPersistent
    ? `${where} The browser has agreed to keep them until you delete them.`
    : `${where} The browser may clear them when its disk runs low, so save a plan file of any that you cannot lose.`;
}

export function PlansDialog({ onClose }: { onClose: () => void }): ReactElement {
  const { plans, mark, refresh } = usePlans();
  const [failure, setFailure] = useState<string | null>(null);
  const isPersistent = useIsPersistent();
  const hasStorage = usePlanStatus((status) => status.hasStorage);
  const act = (work: Promise<void>): void => {
    setFailure(null);
    void work.catch((error: unknown) => setFailure(messageOf(error))).finally(refresh);
  };
  const open = (plan: ListedPlan): void => {
    openSaved(plan.id).then(onClose, (error: unknown) => mark({ ...plan, damage: messageOf(error) }));
  };
  return (
    <Dialog title="Plans" onClose={onClose} isWide>
      {failure && (
        <p className="problem-text" role="alert">
          {failure}
        </p>
      )}
      {plans?.length === 0 && hasStorage && (
        <p>No plans yet. Whatever you type, paste or open is saved here as you work.</p>
      )}
      <ul className="plans" aria-label="Saved plans" aria-busy={!plans}>
        {plans?.map((plan) => (
          <PlanRow key={plan.id} plan={plan} open={() => open(plan)} act={act} />
        ))}
      </ul>
      <div className="row wrap">
        <p className="muted grow">{hasStorage ? whereSaved(isPersistent) : NOT_SAVED}</p>
        <button
          onClick={() => {
            openEmptyPlan();
            onClose();
          }}
        >
          New plan
        </button>
      </div>
    </Dialog>
  );
}
