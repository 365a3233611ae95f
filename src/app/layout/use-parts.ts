import { createContext, useContext, useMemo } from 'react';
import { useStore as useStoreOf } from 'zustand';
import type { LayoutInUse } from '../../layout/stored-layout.ts';
import type { FormatChoice } from '../../text/detection.ts';
import type { Tint } from '../editor/props.ts';
import { LazyScript } from '../loading/script.ts';
import { useStore } from '../state/store.ts';
import type { PartsReader } from './parts-reader.ts';

const readers = new LazyScript(() => import('./parts-reader.ts'));

/** The layout of the view on screen. */
export const PartsContext = createContext<PartsReader | undefined>(undefined);

/** Undefined without a layout, and until its script is there. */
export function useReaderOf(inUse: LayoutInUse | null | undefined): PartsReader | undefined {
  const { module } = useStoreOf(readers.progress);
  const showsBytes = useStore(({ document }) => document.showsBytes);
  const text = inUse?.text;
  const isShown = inUse?.labelsKeys === true && !showsBytes;
  return useMemo(() => (text === undefined ? undefined : module?.partsReader(text, isShown)), [module, text, isShown]);
}

export function useParts(): PartsReader | undefined {
  return useContext(PartsContext);
}

export function useShownParts(): PartsReader | undefined {
  const reader = useParts();
  return reader?.isShown ? reader : undefined;
}

const PART_COLOURS = 5;

export function partClass(part: number): string {
  return part < 0 ? '' : `part part-${part % PART_COLOURS}`;
}

/** Colours the names in a text of queries by parts. */
export function useQueryTints(text: string | undefined, format: FormatChoice | undefined): Tint[] | undefined {
  const reader = useParts();
  const isByParts = format?.name === 'parts';
  return useMemo(
    () =>
      isByParts && text !== undefined
        ? reader?.namesIn(text).map((name) => ({ ...name, className: `tinted ${partClass(name.part)}` }))
        : undefined,
    [reader, text, isByParts],
  );
}
