import { useEffect, type ComponentType, type ReactElement } from 'react';
import type { Tab } from '../document/schema.ts';
import { useIntake } from './intake/use-intake.ts';
import { lazyPart } from './loading/lazy-part.tsx';
import { prefetchScripts } from './loading/script.ts';
import { ScanView } from './scan/ScanView.tsx';
import { Boundary } from './shell/Boundary.tsx';
import { ExampleNote } from './shell/ExampleNote.tsx';
import { Header } from './shell/Header.tsx';
import { Notices } from './shell/Notices.tsx';
import { useStore } from './state/store.ts';

const SCREENS: Readonly<Record<Tab, ComponentType>> = {
  scan: ScanView,
  decode: lazyPart(() => import('./decode/DecodeView.tsx')),
  chunks: lazyPart(() => import('./chunks/ChunksView.tsx')),
  design: lazyPart(() => import('./design/DesignView.tsx')),
};

export function App(): ReactElement {
  const tab = useStore((state) => state.document.tab);
  const generation = useStore((state) => state.generation);
  const isDragging = useIntake();
  useEffect(prefetchScripts, []);
  const OpenView = SCREENS[tab];
  return (
    <>
      <Header />
      <ExampleNote />
      <Boundary key={`${tab} ${generation}`}>
        <OpenView />
      </Boundary>
      <Notices />
      {isDragging && (
        <div className="drop-hint">Drop scripts, logs, samples or a plan file. They stay in your browser.</div>
      )}
    </>
  );
}
