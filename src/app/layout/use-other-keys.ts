import { useShallow } from 'zustand/react/shallow';
import { hasOwnWork, holdsOwnText, textIn } from '../../document/inputs.ts';
import type { Tab } from '../../document/schema.ts';
import { useStore } from '../state/store.ts';
import type { ResultOf } from '../worker/client.ts';
import { useJob } from '../worker/use-job.ts';

/** The row keys that the user has put into the plan's other views. Undefined while there are none. */
export function useOtherKeys(view: Tab, isWanted: boolean): ResultOf<'planKeys'> | undefined {
  const texts = useStore(
    useShallow(({ document }) => {
      const own = (of: Tab, field: string): string =>
        isWanted && of !== view && holdsOwnText(document, { view: of, field })
          ? textIn(document, { view: of, field })
          : '';
      const pins = isWanted && view !== 'scan' && hasOwnWork(document, 'scan') ? document.scan.pins.join('\n') : '';
      return { cells: own('decode', 'cells'), keys: own('design', 'keys'), samples: own('scan', 'samples'), pins };
    }),
  );
  const request = Object.values(texts).some(Boolean) ? texts : null;
  const { answer } = useJob('planKeys', request);
  return request ? answer?.result : undefined;
}
