import { Unzlib, zlibSync } from 'fflate';
import { InputError, syntaxError } from '../core/base/finding.ts';
import { LIMITS, tooLarge } from '../core/base/limits.ts';
import { fromBase64, fromHex, toBase64 } from '../core/keys/encodings.ts';
import { bytesOf, keyOfBytes, type Key } from '../core/keys/key.ts';
import { DOCUMENT_VERSION, type PlanDocument } from './schema.ts';
import { compact, readSharedJson, tooNew } from './stored.ts';

/* A link's fragment is `v3.` and the Base64url of the zlib-compressed document. */

export const DEFAULT_PORT = 4257;
/** Chat tools may cut a longer link. */
export const SAFE_LINK_LENGTH = 2000;
/** Past this the address bar holds no link, and the plan file is offered first. */
export const LONGEST_LINK = 32_000;
const SLICE_BYTES = 1024;
/** Every payload starts with zlib's header, which tells a link from a heading such as `#v1.2`. */
const LINK_START = /#v(\d{1,4})\.(?=e[ANFJ])|^<?(?:[a-z][\w+.-]*:\/\/[^\s#]*)?#v(\d{1,4})\.(?=[\w-]*>?\s*$)/;
/** Mail programs wrap a link, and may quote its lines. What follows the link may be taken in too, and does no harm. */
const AFTER_PAYLOAD = /[^\w\s>=%-]|%(?!3d|0a|20)/i;
const FILLER = /[\s>=]|%3d|%0a|%20/gi;

function linkTooLarge(): InputError {
  return tooLarge('The link would hold more than the limit of 8 MiB', 'Share it as a plan file.');
}

/** The document must be `shareable` already. */
export function encodeFragment(document: PlanDocument): string {
  const json = new TextEncoder().encode(JSON.stringify(compact(document)));
  if (json.length > LIMITS.inflatedLinkBytes) throw linkTooLarge();
  const base64 = toBase64(keyOfBytes(zlibSync(json, { level: 6 })));
  return `v${DOCUMENT_VERSION}.${base64
    .replaceAll('+', '-')
    .replaceAll('/', '_')
    .replace(/={1,2}$/, '')}`;
}

/** The base's own query and fragment are dropped, and with them any proxy token. */
export function linkTo(base: string, fragment: string): string {
  return `${base.replace(/[?#].*/s, '')}#${fragment}`;
}

/** Whether there is a link anywhere in a text, as there is in a sentence from a colleague. */
export function hasLink(text: string): boolean {
  return text.includes('.') && LINK_START.test(text.trim());
}

/** Takes the first link in a text: a whole one from any origin, or only its `#…` part. */
export function decodeLink(text: string): PlanDocument {
  const damaged = syntaxError(
    'This link is damaged or cut off',
    undefined,
    'Chat tools shorten long links. Ask for it again, or for the plan file.',
  );
  const link = text.trim();
  const start = LINK_START.exec(link);
  const version = Number(start?.[1] ?? start?.[2]);
  if (version > DOCUMENT_VERSION) throw tooNew('link', version);
  if (!start || version < 1) throw damaged;
  const payload = link
    .slice(start.index + start[0].length)
    .split(AFTER_PAYLOAD, 1)[0]!
    .replace(FILLER, '');
  // Padded with zero bits to whole groups, since the words after a link leave it at any length.
  const packed = fromBase64(payload.padEnd(Math.ceil(payload.length / 4) * 4, 'A'));
  const json = packed && inflate(packed);
  if (!json) throw damaged;
  return readSharedJson(new TextDecoder().decode(json), 'link');
}

/** In slices, so that a small link cannot blow up in memory. Null when the data or its checksum is wrong. */
function inflate(data: Key): Uint8Array | null {
  const packed = bytesOf(data);
  const pieces: Uint8Array[] = [];
  let length = 0;
  const stream = new Unzlib((piece) => {
    length += piece.length;
    if (length > LIMITS.inflatedLinkBytes)
      throw tooLarge('This link inflates past the limit of 8 MiB', 'Ask for the plan file.');
    pieces.push(piece);
  });
  try {
    for (let at = 0; at < packed.length; at += SLICE_BYTES)
      stream.push(packed.subarray(at, at + SLICE_BYTES), at + SLICE_BYTES >= packed.length);
  } catch (error) {
    if (error instanceof InputError) throw error;
    return null;
  }
  const bytes = new Uint8Array(length);
  let filled = 0;
  for (const piece of pieces) {
    bytes.set(piece, filled);
    filled += piece.length;
  }
  // fflate does not check zlib's checksum itself. It ends the data, which need not end the text.
  const checksum = fromHex(adler32(bytes).toString(16).padStart(8, '0'))!;
  return data.includes(checksum) ? bytes : null;
}

const ADLER_MODULUS = 65_521;

function adler32(bytes: Uint8Array): number {
  let [low, high] = [1, 0];
  for (const byte of bytes) {
    low = (low + byte) % ADLER_MODULUS;
    high = (high + low) % ADLER_MODULUS;
  }
  return high * 0x10000 + low;
}
