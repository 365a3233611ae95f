import { AS_BYTES, type Wording } from '../../core/ranges/wording.ts';
import { byteFrame } from '../../picture/byte-scale.ts';
import type { Diagram } from '../../picture/diagram.ts';
import { type KeyStops, keyStops } from '../../picture/key-stops.ts';
import { stopFrame } from '../../picture/stop-scale.ts';
import type { ScanResult, SpareFilter } from '../../scan/explain/result.ts';
import type { ScaleName, ScanState } from '../../scan/state.ts';
import type { PictureModel } from '../canvas/model.ts';
import type { PartsReader } from '../layout/parts-reader.ts';
import { setViewState, useStore } from '../state/store.ts';

export interface ScanModel extends PictureModel {
  readonly stops: KeyStops;
  readonly wording: Wording;
  /** The stops of another diagram, labelled as these are. */
  stopsOf(this: void, diagram: Diagram): KeyStops;
  readonly spareFilter: SpareFilter | null;
}

export function scaleOf(chosen: ScanState['scale'], result: ScanResult | undefined): ScaleName {
  return chosen ?? (result?.isBlank && result.diagram?.map?.unit === 'bytes' ? 'size' : 'edges');
}

export function scanModel(
  diagram: Diagram,
  scale: ScaleName,
  spareFilter: SpareFilter | null,
  reader: PartsReader | undefined,
): ScanModel {
  const stopsOf = (own: Diagram): KeyStops => reader?.stopsOf(own) ?? keyStops(own);
  const stops = stopsOf(diagram);
  return {
    diagram,
    stops,
    stopsOf,
    wording: reader?.wording ?? AS_BYTES,
    spareFilter,
    frameAt: (viewport) =>
      scale === 'bytes'
        ? byteFrame(stops, viewport)
        : stopFrame(stops, scale === 'size' || (diagram.isByBucket && !diagram.map) ? diagram.weights : null, viewport),
    view: () => useStore.getState().document.scan,
    update: (fields) => setViewState('scan', fields),
  };
}
