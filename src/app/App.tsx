import { lazy, Suspense, type ReactElement } from 'react';
import { ScanView } from './scan/ScanView.tsx';
import { Boundary } from './shell/Boundary.tsx';
import { Header } from './shell/Header.tsx';
import { Notices } from './shell/Notices.tsx';
import { useIntake } from './shell/use-intake.ts';
import { useStore } from './state/store.ts';

const DecodeView = lazy(() => import('./decode/DecodeView.tsx'));

const ChunksView = lazy(() => import('./chunks/ChunksView.tsx'));

export function App(): ReactElement {
  const tab = useStore((state) => state.document.tab);
  const generation = useStore((state) => state.generation);
  const isDragging = useIntake();
  return (
    <>
      <Header />
      <Boundary key={`${tab} ${generation}`}>
        <Suspense>
          {tab === 'scan' && <ScanView />}
          {tab === 'decode' && <DecodeView />}
          {tab === 'chunks' && <ChunksView />}
        </Suspense>
      </Boundary>
      <Notices />
      {isDragging && (
        <div className="drop-hint">Drop a script, a log, samples or a plan file. It stays in your browser.</div>
      )}
    </>
  );
}
