import { whenLoaded } from '../core/base/on-demand.ts';
import { usableLayout } from '../layout/read-layout.ts';
import { checkFileSize, readFileText } from './file-intake.ts';
import { isSameSlot, TEXT_SLOTS } from './inputs.ts';
import { route, storedWorkIn, whyUnrecognised, type Route, type VisibleInputs } from './router.ts';
import { targetAt } from './views.ts';

export interface IntakeRequest {
  readonly blob: Blob;
  readonly isFile: boolean;
  readonly visible: VisibleInputs;
}

export interface Landing extends Route {
  readonly text: string;
  readonly joinsAs: string | null;
}

export type Arrival = Landing | { readonly layout: string } | NonNullable<ReturnType<typeof storedWorkIn>>;

const REPORT_EVERY_MS = 80;
const LONGEST_LAYOUT = 1000;
/** Outside its braces a layout has delimiters and short labels, and no sentence, command or address. */
const DELIMITER = /^(?!.*:\/\/)[^ \n$=@"'`;]{0,8}$/s;

/** Any text with braces reads as a layout, and a layout travels whole in every link. */
function isPlainlyLayout(line: string): boolean {
  const layout = line.length < LONGEST_LAYOUT && !line.includes('\n') ? usableLayout(line) : undefined;
  if (!layout || (layout.parts.length < 2 && !/^\{\w+:/.test(line))) return false;
  return [layout.lead, ...layout.parts.map(({ ending }) => ending)].every((literal) => DELIMITER.test(literal));
}

async function* piecesOf(blob: Blob): AsyncGenerator<Uint8Array> {
  const reader = blob.stream().getReader();
  for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
}

/** Streams a file or a paste, and says where it belongs. Throws, with the reason, when that is nowhere. */
export async function takeIn(
  { blob, isFile, visible }: IntakeRequest,
  report?: (phase: string, share: number) => void,
): Promise<Arrival> {
  checkFileSize(blob.size);
  let reportedAt = performance.now();
  const { text } = await readFileText(piecesOf(blob), true, (bytes) => {
    if (performance.now() - reportedAt < REPORT_EVERY_MS) return;
    reportedAt = performance.now();
    report?.('Reading', bytes / blob.size);
  });
  const stored = await whenLoaded(() => storedWorkIn(text));
  if (stored) return stored;
  const found = route(text, visible);
  // A word may be pasted to pin it, but a file that holds one is no key.
  const isOneKey = found && !TEXT_SLOTS.some((slot) => isSameSlot(slot, found.slot));
  if (!found?.isClear && isPlainlyLayout(text.trim())) return { layout: text.trim() };
  if (!found || (isFile && isOneKey)) throw new Error(whyUnrecognised(text));
  const { tidy, joinsAs, isPlainly } = targetAt(found.slot);
  return {
    ...found,
    isClear: found.isClear && (isPlainly?.(text) ?? true),
    text: tidy?.(text) ?? text,
    joinsAs: joinsAs?.(text) ?? null,
  };
}
