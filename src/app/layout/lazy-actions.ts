import { LazyScript } from '../loading/script.ts';

/** They need the layout's reader, which the first picture can do without. */
export const layoutActions = new LazyScript(() => import('./actions.ts'));
