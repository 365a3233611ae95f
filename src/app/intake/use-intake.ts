import { useEffect, useState } from 'react';
import { LazyScript } from '../loading/script.ts';
import { currentDocument } from '../state/store.ts';
import { takeFiles, takeText } from './intake.ts';

const router = new LazyScript(() => import('../../document/router.ts'));

/** A field of one line cannot hold a log or rows, and no key is a link. */
function isMisplacedInField(text: string, isOfKey: boolean): boolean {
  const isList = (isOfKey || ['decode', 'design'].includes(currentDocument().tab)) && text.trim().includes('\n');
  return isList || Boolean(router.loaded?.isStoredWork(text) || router.loaded?.isMisplaced(text, undefined));
}

function onPaste(event: ClipboardEvent): void {
  const text = event.clipboardData?.getData('text/plain') ?? '';
  const files = [...(event.clipboardData?.files ?? [])];
  const within = (selector: string): boolean =>
    event.target instanceof Element && event.target.closest(selector) !== null;
  // An editor decides for itself, and a dialog hides what a paste would change.
  if (within('.cm-editor') || document.querySelector('dialog[open]')) return;
  if (within('input') && !isMisplacedInField(text, within('.key-field'))) return;
  event.preventDefault();
  if (text.trim() !== '') takeText(text);
  else if (files.length > 0) takeFiles(files);
}

/** Takes pastes and dropped files from anywhere on the page. Returns whether a file is being dragged over it. */
export function useIntake(): boolean {
  const [isDragging, setDragging] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    // In the capture phase, before an editor inserts a file's text at the pointer.
    const options = { capture: true, signal: listening.signal };
    const onDragOver = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      event.stopPropagation();
      setDragging(true);
    };
    const onDrop = (event: DragEvent): void => {
      const files = [...(event.dataTransfer?.files ?? [])];
      setDragging(false);
      if (files.length === 0) return;
      event.preventDefault();
      event.stopPropagation();
      takeFiles(files);
    };
    addEventListener('paste', onPaste, options);
    addEventListener('dragover', onDragOver, options);
    addEventListener('dragleave', (event) => event.relatedTarget === null && setDragging(false), options);
    addEventListener('drop', onDrop, options);
    return () => listening.abort();
  }, []);
  return isDragging;
}
