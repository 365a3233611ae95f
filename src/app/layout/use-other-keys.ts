import { useShallow } from 'zustand/react/shallow';
import { hasOwnWork, holdsOwnText, originOf, textIn } from '../../document/inputs.ts';
import type { Tab } from '../../document/schema.ts';
import { useStore } from '../state/store.ts';
import type { ResultOf } from '../worker/client.ts';
import { useJob } from '../worker/use-job.ts';

/** The row keys that the user has put, or fetched, into the plan's other views. Undefined while there are none. */
export function useOtherKeys(view: Tab, isWanted: boolean): ResultOf<'planKeys'> | undefined {
  const texts = useStore(
    useShallow(({ document }) => {
      const own = (of: Tab, field: string): string => {
        const slot = { view: of, field };
        const isUsers = holdsOwnText(document, slot) || originOf(document, slot)?.kind === 'live';
        return isWanted && of !== view && isUsers ? textIn(document, slot) : '';
      };
      const pins = isWanted && view !== 'scan' && hasOwnWork(document, 'scan') ? document.scan.pins.join('\n') : '';
      return {
        cells: own('decode', 'cells'),
        keys: own('design', 'keys'),
        listed: own('scan', 'keys'),
        samples: own('scan', 'samples'),
        pins,
      };
    }),
  );
  const request = Object.values(texts).some(Boolean) ? texts : null;
  const { answer } = useJob('planKeys', request);
  return request ? answer?.result : undefined;
}
