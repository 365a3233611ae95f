import {
  useLayoutEffect,
  useRef,
  type KeyboardEvent,
  type PointerEvent,
  type ReactElement,
  type ReactNode,
} from 'react';
import { create } from 'zustand';
import { withStorage } from '../state/web-storage.ts';

const STORED_AS = 'keyspan.editor-width';
/** In percent of the window. */
const NARROWEST = 20;
const USUAL = 34;
/** In pixels. What a large window has beyond this goes to the picture. */
const USUAL_AT_MOST = 560;
const WIDEST = 70;
const STEP = 2;

function withinBounds(width: number): number {
  return Math.min(WIDEST, Math.max(NARROWEST, width));
}

function usualWidth(): number {
  return Math.min(USUAL, (100 * USUAL_AT_MOST) / innerWidth);
}

/** It belongs to this browser's screen, and so to no plan. */
const useEditorWidth = create<number>(() =>
  withinBounds(Number(withStorage(() => localStorage.getItem(STORED_AS))) || usualWidth()),
);

function setWidth(width: number): void {
  useEditorWidth.setState(withinBounds(width), true);
  withStorage(() => localStorage.setItem(STORED_AS, String(withinBounds(width))));
}

interface Props {
  readonly inputs: ReactNode;
  readonly children: ReactNode;
}

/** The inputs beside the results, with a divider that can be dragged. */
export function Workbench({ inputs, children }: Props): ReactElement {
  const width = useEditorWidth();
  const bench = useRef<HTMLDivElement>(null);
  // The notices start where the results do.
  useLayoutEffect(() => document.body.style.setProperty('--editor-width', `max(300px, ${width}%)`), [width]);
  const onPointerMove = ({ currentTarget, pointerId, clientX }: PointerEvent): void => {
    const { left, width: whole } = bench.current!.getBoundingClientRect();
    if (currentTarget.hasPointerCapture(pointerId)) setWidth((100 * (clientX - left)) / whole);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const next = { ArrowLeft: width - STEP, ArrowRight: width + STEP, Home: NARROWEST, End: WIDEST }[event.key];
    if (next === undefined) return;
    event.preventDefault();
    setWidth(next);
  };
  return (
    <div ref={bench} className="workbench">
      <div className="inputs">{inputs}</div>
      <div
        className="divider"
        role="separator"
        aria-label="Editor width"
        aria-orientation="vertical"
        aria-valuemin={NARROWEST}
        aria-valuemax={WIDEST}
        aria-valuenow={Math.round(width)}
        tabIndex={0}
        title="Drag to resize. Double-click to reset."
        onPointerDown={({ currentTarget, pointerId }) => currentTarget.setPointerCapture(pointerId)}
        onPointerMove={onPointerMove}
        onDoubleClick={() => setWidth(usualWidth())}
        onKeyDown={onKeyDown}
      />
      <div className="results">{children}</div>
    </div>
  );
}
