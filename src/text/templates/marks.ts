import { WITHHELD_MARK } from '../../core/base/withheld.ts';

/** The brace that makes text look like a placeholder. Whatever writes a key must not leave one as it is. */
export const PLACEHOLDER_BRACE = /(?<=[${])\{|\{(?=%|#-?\s)/g;

export function looksLikePlaceholder(text: string): boolean {
  return text.search(PLACEHOLDER_BRACE) >= 0 || text.includes(WITHHELD_MARK);
}
