import {
  useEffect,
  useEffectEvent,
  useLayoutEffect,
  useMemo,
  useRef,
  useState,
  type CSSProperties,
  type KeyboardEvent,
  type MouseEvent,
  type ReactElement,
} from 'react';
import { useStore as useStoreOf } from 'zustand';
import type { PlacedFinding } from '../../core/base/report.ts';
import type { BarRef, PlaceRef } from '../../picture/diagram.ts';
import { barsAtText } from '../../picture/linking.ts';
import type { SceneInput } from '../../picture/scene/context.ts';
import { targetsAt, type HitTarget, type Scene } from '../../picture/scene/marks.ts';
import { buildScene } from '../../picture/scene/scene.ts';
import type { Frame } from '../../picture/viewport.ts';
import { LazyScript } from '../loading/script.ts';
import { usePointer } from '../state/pointer.ts';
import { Prose } from '../widgets/Prose.tsx';
import { describeTarget } from './describe.ts';
import type { PictureEditor } from './editor.ts';
import { useMeasure, usePalette, useWidth } from './environment.ts';
import { KEYS } from './keys.ts';
import { type PictureModel, zoomBy, zoomToBar, zoomToBlock } from './model.ts';
import { paintScene } from './paint.ts';
import { pick } from './pick.ts';
import { placeOf, pointOf, useDrag } from './use-drag.ts';

interface Props {
  readonly model: PictureModel;
  readonly frame: Frame;
  readonly selected: BarRef | null;
  readonly marked?: PlaceRef | null;
  readonly block?: SceneInput['block'];
  readonly findings: readonly PlacedFinding[];
  /** What a screen reader says of it. */
  readonly name: string;
  readonly isStale?: boolean;
  /** Set on a blank page, where it always says how to draw. */
  readonly isBlank?: boolean;
  readonly editor?: PictureEditor;
}

const NARROWEST = 240;
const MOST_LIT = 50;
const CANNOT_HOVER = matchMedia('(hover: none) and (pointer: coarse)').matches;

const DRAG_CURSORS: Partial<Record<HitTarget['kind'], string>> = {
  end: 'ew-resize',
  sample: 'ew-resize',
  pin: 'ew-resize',
  room: 'crosshair',
  cuts: 'cell',
};

const gestures = new LazyScript(() => import('./gestures.ts'));

export function Picture({
  model,
  frame,
  selected,
  marked,
  block,
  findings,
  name,
  isStale,
  isBlank,
  editor,
}: Props): ReactElement {
  const { stops } = model;
  const diagram = editor?.diagram ?? model.diagram;
  const holder = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const width = Math.max(NARROWEST, useWidth(holder));
  const palette = usePalette();
  const measure = useMeasure();
  const [tip, setTip] = useState<{ x: number; y: number; text: string; cursor?: string } | null>(null);
  const pointedBar = usePointer((state) => state.bar);
  const pointedText = usePointer((state) => state.text);
  const lit = useMemo(() => {
    if (pointedText) return barsAtText(diagram.lanes, pointedText, MOST_LIT);
    return pointedBar ? [pointedBar] : [];
  }, [diagram, pointedText, pointedBar]);
  const [isPointedAt, setPointedAt] = useState(false);
  const [hasFocus, setFocus] = useState(false);
  const isInviting = isBlank || isPointedAt || hasFocus || CANNOT_HOVER;
  const stage = useMemo(() => ({ frame, width }), [frame, width]);
  const overlay = editor?.overlay;
  const scene = useMemo(
    () =>
      buildScene({
        diagram,
        stops,
        ...stage,
        measure,
        selected,
        marked,
        block,
        lit,
        isEditable: Boolean(overlay),
        isStale,
        isInviting,
        ...overlay?.(stage),
      }),
    [diagram, stops, stage, measure, selected, marked, block, lit, overlay, isStale, isInviting],
  );
  useLayoutEffect(() => paintScene(canvas.current!, scene, palette, devicePixelRatio), [scene, palette]);
  const drag = useDrag(editor, scene, stage);
  const current = useEffectEvent(() => ({
    model,
    plot: scene.plot,
    isHeld: drag.isHeld(),
    isDragged: drag.hasMoved(),
  }));
  const listenForGestures = useStoreOf(gestures.progress).module?.listenForGestures;
  useEffect(() => listenForGestures?.(canvas.current!, () => current()), [listenForGestures]);

  const under = (event: MouseEvent): { target: HitTarget | undefined; x: number; y: number; place: number } => {
    const { x, y } = pointOf(event);
    return { target: targetsAt(scene, x, y)[0], x, y, place: placeOf(scene, x) };
  };
  const pointAt = (bar: BarRef | null): void => {
    if (bar?.lane !== pointedBar?.lane || bar?.bar !== pointedBar?.bar) usePointer.setState({ bar, text: null });
  };
  const onLeave = (): void => {
    pointAt(null);
    setTip(null);
  };
  const onMove = (event: MouseEvent): void => {
    const { target, x, y, place } = under(event);
    if (!target || drag.isHeld()) return onLeave();
    pointAt(target.kind === 'bar' || target.kind === 'end' ? target : null);
    const hint = editor?.basis ? editor.hint(target, place, stage) : undefined;
    const cursor = (editor?.basis && DRAG_CURSORS[target.kind]) || 'pointer';
    setTip({ x, y, cursor, text: hint ?? describeTarget(model, target, findings) });
  };
  const onClick = (event: MouseEvent): void => {
    const { target, x, place } = under(event);
    onLeave();
    if (drag.swallowsClick()) return;
    // A finger is too blunt to tell an end from its bar, so it selects first. And a double click adds one cut, not two.
    const isOfSelected = target?.kind === 'end' && target.lane === selected?.lane && target.bar === selected.bar;
    const mayEdit = target?.kind === 'end' ? isOfSelected || !drag.isFinger() : event.detail < 2;
    if (target && mayEdit && editor?.basis && editor.click(target, place, stage)) return;
    pick(model, target, x);
  };
  const onDoubleClick = (event: MouseEvent): void => {
    const { target, place } = under(event);
    if (target?.kind === 'bar') zoomToBar(model, target);
    else if (target?.kind === 'band') zoomToBlock(model, target);
    else if (!target || target.kind === 'gap' || target.kind === 'room') zoomBy(model, 4, place);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (drag.isHeld()) return;
    if (editor?.press(event)) return event.preventDefault();
    const action = event.ctrlKey || event.metaKey || event.altKey ? undefined : KEYS[event.key.toLowerCase()];
    if (!action) return;
    event.preventDefault();
    action(model, selected);
  };

  return (
    <div
      ref={holder}
      className="picture"
      onPointerEnter={() => setPointedAt(true)}
      onPointerLeave={() => setPointedAt(false)}
      onFocus={() => setFocus(true)}
      onBlur={() => setFocus(false)}
    >
      <canvas
        ref={canvas}
        role="img"
        tabIndex={0}
        aria-label={name}
        style={{ width: scene.width, height: scene.height, cursor: drag.isDragging ? 'ew-resize' : tip?.cursor }}
        {...drag.handlers}
        onMouseMove={onMove}
        onMouseLeave={onLeave}
        onMouseDownCapture={() => setTip(null)}
        onWheelCapture={onLeave}
        onClick={onClick}
        onDoubleClick={onDoubleClick}
        onKeyDown={onKeyDown}
      />
      {tip && tip.text !== '' && (
        <div
          className="tip"
          style={{ top: tip.y + 18, ...(tip.x < width / 2 ? { left: tip.x } : { right: width - tip.x }) }}
        >
          <Prose text={tip.text} />
        </div>
      )}
      {editor?.label && scene.ghostAt && (
        <div className="drag-label" role="status" style={overGhost(scene.ghostAt, width)}>
          <Prose text={editor.label} />
        </div>
      )}
    </div>
  );
}

/** It slides along its line from one edge to the other, so that it never leaves the picture. */
function overGhost({ x, y }: NonNullable<Scene['ghostAt']>, width: number): CSSProperties {
  return { left: x, top: y, maxWidth: width - 16, translate: `${(-100 * (x - 8)) / (width - 16)}% -100%` };
}
