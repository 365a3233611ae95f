import type { ReactElement } from 'react';
import { count, number } from '../../core/base/words.ts';
import { HEX_BYTES } from '../../core/keys/escaped.ts';
import type { Key } from '../../core/keys/key.ts';

interface Props {
  readonly bytes: Key;
  readonly classOf?: (offset: number) => string;
  /** An offset that must be in sight when the bytes are too many to show. */
  readonly focus?: number | null;
  readonly isCompact?: boolean;
}

export function glyphOf(byte: number): string {
  if (byte === 0x20) return '␣';
  return byte > 0x20 && byte < 0x7f ? String.fromCharCode(byte) : '·';
}

export function ByteStrip({ bytes, classOf, focus, isCompact }: Props): ReactElement {
  const most = isCompact ? 64 : 512;
  const from = Math.max(0, Math.min(bytes.length - most, (focus ?? 0) - most / 2));
  const shown = Array.from(bytes.slice(from, from + most), (byte) => byte.charCodeAt(0));
  const rest = bytes.length - from - shown.length;
  return (
    <div
      className={isCompact ? 'byte-strip compact' : 'byte-strip'}
      role="img"
      aria-label={`${count(bytes.length, 'byte')}: ${shown.map((byte) => HEX_BYTES[byte]).join(' ')}`}
    >
      {from > 0 && <span className="muted">{number(from)} before…</span>}
      {shown.map((byte, index) => (
        <span key={from + index} className={`byte ${classOf?.(from + index) ?? ''}`} title={`Byte ${from + index}`}>
          {!isCompact && <small>{from + index}</small>}
          <b>{glyphOf(byte)}</b>
          <span>{HEX_BYTES[byte]}</span>
        </span>
      ))}
      {rest > 0 && <span className="muted">…{number(rest)} more</span>}
    </div>
  );
}
