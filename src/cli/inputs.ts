import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { FileDecoder } from '../base/file-text.ts';
import { messageOf } from '../base/finding.ts';
import { normaliseText } from '../base/lines.ts';
import type { FormatName, ScanFormatName } from '../formats/names.ts';
import { makeDocument, type PlanDocument } from '../link/document.ts';
import { decodeLink, isLink } from '../link/link.ts';
import { isPlanFile, readPlanFile } from '../link/plan-file.ts';
import { UsageError } from './usage-error.ts';

export interface InputOptions {
  readonly samples?: string;
  readonly key?: string[];
  readonly format?: FormatName;
  readonly table?: string;
}

async function readText(path: string): Promise<string> {
  if (path !== '-') await stat(path).catch((error: unknown) => Promise.reject(new UsageError(messageOf(error))));
  const decoder = new FileDecoder();
  let text = '';
  for await (const bytes of path === '-' ? process.stdin : createReadStream(path))
    text += decoder.push(bytes as Uint8Array);
  return normaliseText(text + decoder.end());
}

/** Whatever the command was given, as the document that the page would hold. */
export async function documentOf(input: string, options: InputOptions): Promise<PlanDocument> {
  const text = isLink(input) ? input : await readText(input);
  const document = isLink(text)
    ? decodeLink(text)
    : isPlanFile(text)
      ? readPlanFile(text)
      : makeDocument({ scan: { source: text } });
  const { scan } = document;
  const samples = options.samples === undefined ? scan.samples : await readText(options.samples);
  const format = (options.format as ScanFormatName | undefined) ?? scan.format;
  return {
    ...document,
    scan: {
      ...scan,
      samples,
      format,
      table: options.table ?? scan.table,
      pins: [...scan.pins, ...(options.key ?? [])],
    },
  };
}
