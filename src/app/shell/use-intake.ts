import { useEffect, useState } from 'react';
import { takeFile, takeMisplaced, takeText } from './intake.ts';

/** Takes pastes and dropped files from anywhere on the page. Returns whether a file is being dragged over it. */
export function useIntake(): boolean {
  const [isDragging, setDragging] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    // In the capture phase, before an editor takes a link for text.
    const options = { capture: true, signal: listening.signal };
    const claim = (event: Event): void => {
      event.preventDefault();
      event.stopPropagation();
    };
    addEventListener(
      'paste',
      (event) => {
        const text = event.clipboardData?.getData('text/plain') ?? '';
        const [file] = event.clipboardData?.files ?? [];
        const isInField =
          event.target instanceof Element && event.target.closest('input, textarea, .cm-editor') !== null;
        if (isInField && !takeMisplaced(text, event.target as Element)) return;
        claim(event);
        if (isInField) return;
        if (text.trim() !== '') takeText(text);
        else if (file) takeFile(file);
      },
      options,
    );
    addEventListener(
      'dragover',
      (event) => {
        if (!event.dataTransfer?.types.includes('Files')) return;
        claim(event);
        setDragging(true);
      },
      options,
    );
    addEventListener('dragleave', (event) => event.relatedTarget === null && setDragging(false), options);
    addEventListener(
      'drop',
      (event) => {
        const [file] = event.dataTransfer?.files ?? [];
        setDragging(false);
        if (!file) return;
        claim(event);
        takeFile(file);
      },
      options,
    );
    return () => listening.abort();
  }, []);
  return isDragging;
}
