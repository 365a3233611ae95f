import { FileDecoder } from '../../base/file-text.ts';
import { normaliseText } from '../../base/lines.ts';
import { decodeLink, isLink } from '../../link/link.ts';
import { isPlanFile, readPlanFile } from '../../link/plan-file.ts';
import { openDocument, undoably } from '../state/actions.ts';
import { notifyProblem } from '../state/notices.ts';
import { updateScan } from '../state/store.ts';

/** Takes text that belongs in no field, wherever it was pasted. Returns whether it did. */
export function takeStoredWork(text: string): boolean {
  const isWholeLink = isLink(text);
  if (!isWholeLink && !isPlanFile(text)) return false;
  try {
    openDocument(
      isWholeLink ? decodeLink(text) : readPlanFile(text),
      isWholeLink ? 'Opened the link.' : 'Opened the plan file.',
    );
  } catch (error) {
    notifyProblem('work', error, 'Your own work is untouched.');
  }
  return true;
}

export function takeText(text: string): void {
  if (!takeStoredWork(text)) undoably('Opened the text.', () => updateScan({ source: normaliseText(text) }));
}

export function takeFile(file: File): void {
  void file.arrayBuffer().then((bytes) => takeText(new FileDecoder().push(new Uint8Array(bytes))));
}
