import { strToU8, zipSync } from 'fflate';
import { pieceNames } from '../../../scan/edit/write-piece.ts';
import { download } from '../../shell/files.ts';
import { currentDocument } from '../../state/store.ts';
import type { PieceFiles } from '../../worker/scan-jobs.ts';

export interface JobFile {
  readonly name: string;
  readonly text: string;
}

/** Named after the job's own file, where it has one. */
export function jobFiles({ texts, why, fileName }: PieceFiles, isOwnText = why === null): JobFile[] {
  const { jobName, origins } = currentDocument().scan;
  const own = jobName ?? (origins['source']?.kind === 'file' ? origins['source'].label : '');
  const names = pieceNames(isOwnText && /^[^+/\\]+\.\w+$/.test(own) ? own : fileName, texts.length);
  return texts.map((text, at) => ({ name: names[at]!, text }));
}

export function saveJobFile({ name, text }: JobFile): void {
  download(name, new Blob([text]));
}

export function saveJobFiles(files: readonly JobFile[]): void {
  const archive = zipSync(Object.fromEntries(files.map(({ name, text }) => [name, strToU8(text)])));
  download('jobs.zip', new Blob([archive as Uint8Array<ArrayBuffer>], { type: 'application/zip' }));
}
