import { cdcLog } from '../chunks/formats/cdc-log.ts';
import { LogSieve } from '../chunks/formats/log-sieve.ts';
import { checkTextSize, LIMITS, MIB, textTooLarge, tooLarge } from '../core/base/limits.ts';
import { normaliseText } from '../core/base/lines.ts';
import { ConnectorLogSieve } from '../scan/readers/connector-log-sieve.ts';
import { connectorLog } from '../scan/readers/connector-log.ts';
import { RawCbtOutput } from '../tables/rows/raw-cbt-output.ts';
import { checkIsText, textOfFile } from '../text/file-text.ts';
import { inflated } from '../text/gzip.ts';
import { isSameSlot, mainSlot } from './inputs.ts';
import { isStoredWork, slotOfText } from './router.ts';
import { PAGE_START } from './saved-page.ts';
import { TABS } from './schema.ts';

export interface FileText {
  readonly text: string;
  /** Set when `text` is the kept lines of a log: the number that each had in the file. */
  readonly sourceLines: readonly number[] | null;
}

const START_LENGTH = 200;
/** A file this long that has chunks in it is not also kept whole. */
const SURELY_A_LOG = 8 * MIB;

export function checkFileSize(bytes: number): void {
  if (bytes > LIMITS.logBytes)
    throw tooLarge('The file is over the limit of 2 GiB for a log', 'Filter it first, for instance with grep.');
}

/** JSON's escapes make a plan file longer than the text that it holds, which is checked once it is read. */
const PLAN_FILE_OVERHEAD = 3;
const PLAN_FILE_START = new RegExp(
  String.raw`^\W*(?:json\s*)?\{\s*"(?:keyspan"|(?:${TABS.join('|')})"\s*:\s*(?:\{|null))`,
);

/** Reads a file of any allowed size, gzipped or not. A CDC log is sieved as it streams, and so is a connector's that is too large. */
export async function readFileText(
  pieces: AsyncIterable<Uint8Array>,
  mayBeLog: boolean,
  onProgress?: (bytes: number) => void,
): Promise<FileText> {
  let sieve = mayBeLog ? new LogSieve() : null;
  let ofConnector: ConnectorLogSieve | undefined;
  let whole: string[] | null = [];
  let length = 0;
  let start = '';
  let longest: number = LIMITS.textBytes;
  const raw = new RawCbtOutput();
  for await (const piece of textOfFile(checked(inflated(counted(pieces, onProgress)), raw))) {
    if (start.length < START_LENGTH) {
      start += piece.slice(0, START_LENGTH);
      checkIsText(start);
      if (PLAN_FILE_START.test(start) || PAGE_START.test(start)) {
        sieve = null;
        longest = LIMITS.textBytes * PLAN_FILE_OVERHEAD;
      }
    }
    length += piece.length;
    sieve?.push(piece);
    whole?.push(piece);
    if (length > longest && !sieve) throw textTooLarge();
    if (length > longest && !sieve!.hasFacts) {
      ofConnector ??= new ConnectorLogSieve();
      for (const each of whole ?? [piece]) ofConnector.push(each);
    }
    if (length > longest || (sieve?.hasFacts && length > SURELY_A_LOG)) whole = null;
  }
  const kept = sieve?.end();
  const text = whole && normaliseText(raw.asText() ?? whole.join(''));
  // A plan file or a script may quote a log, and must stay whole.
  const isLog =
    sieve?.hasFacts && (text === null || (!isStoredWork(text) && isSameSlot(slotOfText(text), mainSlot('chunks'))));
  if (isLog) return { text: kept!, sourceLines: sieve!.sourceLines };
  if (text === null) return keptOfConnector(ofConnector!);
  if (longest === LIMITS.textBytes) checkTextSize(text);
  return { text, sourceLines: null };
}

function keptOfConnector(sieve: ConnectorLogSieve): FileText {
  const kept = sieve.end();
  if (kept.text !== '') return kept;
  const detail = 'Only a log may be larger, and no line about a range, a partition or a CDC chunk was found in it.';
  throw tooLarge('The text is over the limit of 64 MiB', detail);
}

/** As `readFileText`, for a log that a program has in memory. */
export function sievedLog(text: string): FileText {
  const [ofCdc, ofConnector] = [new LogSieve(), new ConnectorLogSieve()];
  ofCdc.push(text);
  const kept = ofCdc.end();
  if (ofCdc.hasFacts) return { text: kept, sourceLines: ofCdc.sourceLines };
  ofConnector.push(text);
  return keptOfConnector(ofConnector);
}

/** Whether a file may be sieved, given the format that the user has chosen for it, if any. */
export function mayBeSieved(format: string | undefined): boolean {
  return format === undefined || format === cdcLog.name || format === connectorLog.name;
}

async function* counted(
  pieces: AsyncIterable<Uint8Array>,
  onProgress?: (bytes: number) => void,
): AsyncGenerator<Uint8Array> {
  let bytes = 0;
  for await (const piece of pieces) {
    yield piece;
    bytes += piece.length;
    onProgress?.(bytes);
  }
}

async function* checked(pieces: AsyncIterable<Uint8Array>, raw: RawCbtOutput): AsyncGenerator<Uint8Array> {
  let bytes = 0;
  for await (const piece of pieces) {
    bytes += piece.length;
    checkFileSize(bytes);
    raw.push(piece);
    yield piece;
  }
}
