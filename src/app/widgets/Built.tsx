import type { ReactElement } from 'react';
import { caught } from '../../core/base/finding.ts';
import type { Key } from '../../core/keys/key.ts';
import { pinKey } from '../state/actions.ts';
import { ByteStrip } from './ByteStrip.tsx';
import { KeyParts } from './KeyParts.tsx';
import { Paragraph } from './Prose.tsx';
import { Spellings } from './Spellings.tsx';

/** Bytes made from what the user typed, ready to copy or pin; or why they cannot be made. */
export function Built({
  build,
  hasParts,
  heldBy,
}: {
  build: () => Key;
  hasParts?: boolean;
  /** What the bytes read back as, where that is not what was typed. */
  heldBy?: (bytes: Key) => string | undefined;
}): ReactElement {
  const bytes = caught(build);
  if (bytes instanceof Error) return <Paragraph className="problem-text" role="status" text={bytes.message} />;

  const held = heldBy?.(bytes);
  return (
    <>
      {held !== undefined && (
        <p className="warning-text" role="status">
          These bytes hold <code>{held}</code>.
        </p>
      )}
      {hasParts ? <KeyParts bytes={bytes} /> : <ByteStrip bytes={bytes} />}
      <Spellings bytes={bytes} />
      <div>
        <button disabled={bytes === ''} onClick={() => pinKey(bytes)}>
          Pin in Scan
        </button>
      </div>
    </>
  );
}
