import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { InputError, type InputName } from '../core/base/finding.ts';
import { whenLoaded } from '../core/base/on-demand.ts';
import { size } from '../core/base/words.ts';
import { checkFileSize, type FileText, mayBeSieved, readFileText } from '../document/file-intake.ts';
import { inputAt, mainSlot, withFields, withOrigin } from '../document/inputs.ts';
import { decodeLink, hasLink } from '../document/link.ts';
import { documentOf } from '../document/request.ts';
import type { PlanDocument } from '../document/schema.ts';
import { layoutComments } from '../layout/comments.ts';
import { layoutOrProblem } from '../layout/read-layout.ts';
import { isRowKeySchema } from '../layout/stored-layout.ts';
import type { Values } from '../text/needs.ts';
import { STREAM_MARKER } from '../scan/model/change-stream.ts';
import { ProgressLine } from './progress.ts';
import { UsageError } from './usage-error.ts';

export interface InputOptions {
  readonly samples?: string;
  readonly keys?: string;
  readonly column?: string;
  readonly key?: string[];
  readonly format?: string;
  readonly table?: string;
  readonly value?: Values;
  readonly layout?: string;
}

/** Larger strings are kept apart by the engine, and cost more to collect. */
const PIECE_BYTES = 120 * 1024;

async function sizeOf(path: string): Promise<number> {
  const stats = await stat(path).catch(({ code }: NodeJS.ErrnoException) => {
    throw new UsageError(`Cannot read ${path}: ${code === 'ENOENT' ? 'there is no such file' : code}.`);
  });
  if (stats.isDirectory()) throw new UsageError(`Cannot read ${path}: it is a folder.`);
  return stats.size;
}

async function readText(path: string, input: InputName, mayBeLog: boolean): Promise<FileText> {
  const total = path === '-' ? 0 : await sizeOf(path);
  const progress = new ProgressLine();
  const showProgress = (bytes: number): void =>
    progress.show(() => `Reading: ${size(bytes)}${total > 0 ? ` of ${size(total)}` : ''}`);
  try {
    checkFileSize(total);
    return await readFileText(
      path === '-' ? process.stdin : createReadStream(path, { highWaterMark: PIECE_BYTES }),
      mayBeLog,
      showProgress,
    );
  } catch (error) {
    throw error instanceof InputError ? new InputError({ ...error.diagnostic, input }) : error;
  } finally {
    progress.clear();
  }
}

export async function readTextFile(path: string, input: InputName): Promise<string> {
  return (await readText(path, input, false)).text;
}

export async function readJobFile(path: string): Promise<string> {
  return (await readText(path, 'source', true)).text;
}

export async function readSamplesFile(path: string | undefined): Promise<string | undefined> {
  return path === undefined ? undefined : readTextFile(path, 'samples');
}

/** A line has a brace, and so has a schema in JSON. Anything else names a file. */
async function readLayoutOption(option: string | undefined): Promise<string | undefined> {
  if (option === undefined || option.includes('{')) return option;
  const { text } = await readText(option, 'layout', false);
  const [comment] = layoutComments(text);
  return comment?.text ?? (isRowKeySchema(text) ? text : text.replace(/^[ \t]*#[^{\n]*$/gm, '').trim());
}

/** Whatever the command was given, as the document that the page would hold. */
export async function readInput(argument: string | undefined, options: InputOptions): Promise<PlanDocument> {
  if ([argument, options.samples, options.keys].filter((path) => path === '-').length > 1)
    throw new UsageError('Standard input can give only one of the job, the samples and the keys.');
  if (argument === undefined && (options.samples ?? options.keys) === undefined)
    throw new UsageError('Name an input, or give --samples or --keys to see those alone.');
  const { format, table, key: keys, value: values } = options;
  const isLink = argument !== undefined && /^<?(?:[a-z]+:\/\/|#v\d)/i.test(argument);
  // An address that is no link gets a link's error, and not a reader's.
  if (isLink && !hasLink(argument)) decodeLink(argument);
  const { text, sourceLines } =
    isLink || argument === undefined
      ? { text: argument ?? '', sourceLines: null }
      : await readText(argument, 'source', mayBeSieved(format));
  const samples = await readSamplesFile(options.samples);
  const keyList = options.keys === undefined ? undefined : await readTextFile(options.keys, 'keys');
  const origin = sourceLines ? ({ kind: 'file', label: '', lines: sourceLines } as const) : undefined;
  const layout = await readLayoutOption(options.layout);
  const document = await whenLoaded(() =>
    documentOf({ source: text, origin, samples, keyList, format, table, keys, values, layout }),
  );
  if ((samples ?? keyList) !== undefined && document.tab === 'chunks')
    throw new UsageError(
      `--${samples === undefined ? 'keys' : 'samples'} is for scans, and this input holds CDC chunks.`,
    );
  return document;
}

/** Several are one job's: its logs add up, and a CDC job's options and figures go to their own inputs. */
export async function readInputs([first, ...others]: readonly string[], options: InputOptions): Promise<PlanDocument> {
  let document = await readInput(first, options);
  const checkIsOfChunks = ({ tab }: PlanDocument, what: string, path: string): void => {
    if (tab !== 'chunks')
      throw new UsageError(
        `${what} only works for a CDC job, and ${path} is not part of one. For a scan, give samples with --samples and keys with --keys.`,
      );
  };
  for (const path of others) {
    const other = await readInput(path, {});
    if ([document, other].every(({ scan }) => STREAM_MARKER.test(scan.source))) {
      document = withFields(document, 'scan', { source: `${document.scan.source.trimEnd()}\n${other.scan.source}` });
      continue;
    }
    checkIsOfChunks(document, 'More than one input', first!);
    checkIsOfChunks(other, 'More than one input', path);
    document = withInputsOf(document, other, path);
  }
  if (options.column === undefined) return document;
  checkIsOfChunks(document, '--column', first!);
  return withFields(document, 'chunks', { column: (await readText(options.column, 'column', false)).text });
}

/** A finding then has the number that its line has in its own file. */
function withInputsOf(document: PlanDocument, { chunks: other }: PlanDocument, path: string): PlanDocument {
  const { chunks } = document;
  const fields = (['job', 'result', 'column', 'definition', 'query'] as const).filter((field) => other[field] !== '');
  const taken = fields.find((field) => field !== 'definition' && chunks[field] !== '');
  if (taken)
    throw new UsageError(`${path} gives ${inputAt({ view: 'chunks', field: taken }).label}, as an earlier input does.`);
  const logs = [chunks, other].filter(({ source }) => source !== '');
  const texts = logs.map(({ source }) => source.replace(/\n?$/, '\n'));
  const lines = logs.flatMap(({ origins }, at) =>
    texts[at]!.split('\n')
      .slice(0, -1)
      .map((_, line) => origins['source']?.lines?.[line] ?? line + 1),
  );
  const next = withFields(document, 'chunks', {
    source: texts.join(''),
    ...Object.fromEntries(fields.map((field) => [field, [chunks[field], other[field]].filter(Boolean).join('\n;\n')])),
  });
  return withOrigin(next, mainSlot('chunks'), { kind: 'file', label: '', lines });
}

/** For a command that reads many files, which would each repeat the layout's fault. */
export async function checkedLayoutOption(option: string | undefined): Promise<string | undefined> {
  const text = await readLayoutOption(option);
  const layout = text === undefined ? undefined : layoutOrProblem(text);
  if (layout && 'code' in layout) throw new UsageError(`--layout: ${layout.title}. ${layout.detail}`.trim());
  return text;
}
