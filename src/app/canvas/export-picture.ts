import { type Caption, withCaption } from '../../picture/scene/caption.ts';
import { legendOf } from '../../picture/scene/legend.ts';
import { PALETTES } from '../../picture/scene/palette.ts';
import { buildScene } from '../../picture/scene/scene.ts';
import { writeSvg } from '../../picture/svg.ts';
import { download } from '../shell/files.ts';
import { selectedBar, type PictureModel } from './model.ts';
import { paintScene, textMeasurer } from './paint.ts';

const NARROWEST = 900;
const PIXEL_RATIO = 2;

/** The view as it is on screen, in the light palette, with its legend and its verdict under it. */
export function exportPicture(
  model: PictureModel,
  { verdict, findings }: Pick<Caption, 'verdict' | 'findings'>,
  scaleNote: string,
  form: 'svg' | 'png',
): void {
  const { viewport, selection } = model.view();
  const width = Math.max(NARROWEST, document.querySelector('.picture')?.clientWidth ?? 0);
  const measure = textMeasurer();
  const frame = model.frameAt(viewport);
  const drawn = buildScene({ ...model, frame, width, measure, selected: selectedBar(model, selection) });
  const legend = legendOf(model.diagram, viewport !== null);
  const crumbs = frame.crumbs?.().map(({ label }) => label) ?? [];
  const scene = withCaption(drawn, { verdict, scaleNote, legend, crumbs, findings }, measure);
  if (form === 'svg') {
    const svg = writeSvg(scene, PALETTES.light, verdict.headline);
    return download('keyspan.svg', new Blob([svg], { type: 'image/svg+xml' }));
  }
  const canvas = document.createElement('canvas');
  paintScene(canvas, scene, PALETTES.light, PIXEL_RATIO);
  canvas.toBlob((blob) => blob && download('keyspan.png', blob));
}
