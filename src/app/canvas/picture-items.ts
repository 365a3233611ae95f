import type { Caption } from '../../picture/scene/caption.ts';
import { LazyScript } from '../loading/script.ts';
import { notifyProblem } from '../state/notices.ts';
import type { MenuItem } from '../widgets/Menu.tsx';
import type { PictureModel } from './model.ts';

const exporter = new LazyScript(() => import('./export-picture.ts'));

/** The Export menu's entries for a picture. */
export function pictureItems(
  model: PictureModel,
  result: Pick<Caption, 'verdict' | 'findings'>,
  scaleNote: string,
): MenuItem[] {
  return (['svg', 'png'] as const).map((form) => ({
    label: `Picture as ${form.toUpperCase()}`,
    run: () =>
      void exporter
        .load()
        .then(({ exportPicture }) => exportPicture(model, result, scaleNote, form))
        .catch((error: unknown) => notifyProblem('export', error)),
  }));
}
