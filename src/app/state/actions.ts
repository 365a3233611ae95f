import { formatKey } from '../../keys/escaped.ts';
import type { Key } from '../../keys/key.ts';
import type { PlanDocument } from '../../link/document.ts';
import { notify } from './notices.ts';
import { currentDocument, replaceDocument, updateScan } from './store.ts';

/** Makes a change that overwrites the user's text, and offers to take it back. */
export function undoably(text: string, change: () => void): void {
  const before = currentDocument();
  change();
  notify({ topic: 'work', text, action: { label: 'Undo', run: () => replaceDocument(before) } });
}

export function openDocument(document: PlanDocument, text: string): void {
  undoably(text, () => replaceDocument(document));
}

export function pinKey(key: Key): void {
  const { pins } = currentDocument().scan;
  const pin = formatKey(key);
  updateScan(pins.includes(pin) ? { activeKey: pins.indexOf(pin) } : { pins: [...pins, pin], activeKey: pins.length });
}
