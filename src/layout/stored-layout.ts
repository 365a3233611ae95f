/* What the page needs to know of layouts before their readers are loaded. */

/** `given` was typed, passed or kept. */
type LayoutOrigin = 'given' | 'comment' | 'guess';

/** The layout that an answer was worked out with. */
export interface LayoutInUse {
  readonly text: string;
  readonly origin: LayoutOrigin;
  /** Such as "fits all 61 samples". */
  readonly fit: string;
  /** Whether keys are shown by its parts. A guess at keys that are text leaves them as they are, since they read well. */
  readonly labelsKeys: boolean;
}

export function isRowKeySchema(text: string): boolean {
  return /\bfields["']?\s*:/.test(text) && /\bfield_?name["']?\s*:/i.test(text);
}
