// Runs in the browser, bundled from the page's own modules.
import { paintScene, textMeasurer } from '../../src/app/canvas/paint.ts';
import { byteFrame } from '../../src/picture/byte-scale.ts';
import { keyStops } from '../../src/picture/key-stops.ts';
import { partStops } from '../../src/picture/part-stops.ts';
import { readLayout } from '../../src/layout/read-layout.ts';
import { PALETTES } from '../../src/picture/scene/palette.ts';
import { buildScene } from '../../src/picture/scene/scene.ts';
import { stopFrame } from '../../src/picture/stop-scale.ts';
import { pan, zoom } from '../../src/picture/viewport.ts';
import { analyseScan } from '../../src/scan/analysis/analyse.ts';
import { scanResult } from '../../src/scan/explain/result.ts';

const WIDTH = 1000;
const FRAMES = 60;

/** For each scale, the mean milliseconds of a frame on a trip in, along and out again. */
export function timeFrames(source: string, samples: string, layout: string): Record<string, number> {
  const analysis = analyseScan({ source, samples });
  const { diagram } = scanResult(analysis);
  const [measure, canvas] = [textMeasurer(), document.createElement('canvas')];
  let stops = keyStops(diagram);
  const scales = {
    Order: (viewport) => stopFrame(stops, null, viewport),
    Bytes: (viewport) => byteFrame(stops, viewport),
    'Data size': (viewport) => stopFrame(stops, diagram.weights, viewport),
  };
  const trip = (frameAt): number => {
    // Labels by parts are kept from frame to frame, so each trip starts without them.
    if (layout) stops = partStops(diagram, readLayout(layout));
    let frame = frameAt(null);
    const start = performance.now();
    for (let step = 0; step < FRAMES; step++) {
      frame = frameAt(step % 3 === 2 ? pan(frame, 0.02) : zoom(frame, stops, step < FRAMES / 2 ? 1.6 : 1 / 1.6, 0.4));
      paintScene(canvas, buildScene({ diagram, stops, frame, width: WIDTH, measure }), PALETTES.light, 1);
      // Reading a pixel makes the browser finish painting.
      canvas.getContext('2d').getImageData(0, 0, 1, 1);
    }
    return (performance.now() - start) / FRAMES;
  };
  return Object.fromEntries(
    Object.entries(scales).map(([name, frameAt]) => [
      name,
      [0, 1, 2].map(() => trip(frameAt)).sort((a, b) => a - b)[1],
    ]),
  );
}

/** Milliseconds to move one SVG rect for each range, and show the result. */
export async function timeSvg(count: number): Promise<number> {
  document.body.innerHTML = `<svg width="${WIDTH}" height="40">${'<rect y="5" height="30"/>'.repeat(count)}</svg>`;
  const rects = [...document.querySelectorAll('rect')];
  const times: number[] = [];
  for (let step = 0; step < 4; step++) {
    const [start, scale] = [performance.now(), (WIDTH / count) * (1 + step / 10)];
    rects.forEach((rect, at) => {
      rect.setAttribute('x', String(at * scale));
      rect.setAttribute('width', String(scale / 2));
    });
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    times.push(performance.now() - start);
  }
  return times.slice(1).sort((a, b) => a - b)[1];
}
