import { readFile, writeFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { whenLoaded } from '../core/base/on-demand.ts';
import { number } from '../core/base/words.ts';
import { encodeFragment, linkTo, SAFE_LINK_LENGTH } from '../document/link.ts';
import { writeSavedPage } from '../document/saved-page.ts';
import { describeSecrets, describeWithheld, shareable, type SharedText } from '../document/sharing/share.ts';
import { checkedLayoutOption, type InputOptions, readInputs } from './inputs.ts';
import { UsageError } from './usage-error.ts';

const MOST_LISTED = 20;
const WRITE_PROBLEMS: Readonly<Record<string, string>> = {
  ENOENT: 'there is no such folder',
  EISDIR: 'it is a folder',
  EACCES: 'permission is denied',
};

export function linkBase(base: string): string {
  if (URL.canParse(base) && /^(?:https?|file):/i.test(base)) return new URL(base).href;
  throw new UsageError('--base must be a whole URL, such as https://tools.example/keyspan/');
}

export interface LinkOptions extends InputOptions {
  readonly base: string;
  readonly page?: string;
  readonly wholeText?: boolean;
}

/** `blankPage` is where the one-file build is. */
export async function linkCommand(inputs: string[], options: LinkOptions, blankPage: URL): Promise<void> {
  const { page, samples, keys, column } = options;
  const base = linkBase(options.base);
  const files = [...inputs, samples, keys, column]
    .filter((input) => input !== undefined)
    .filter((input) => input !== '-');
  if (page !== undefined && files.some((file) => resolve(file) === resolve(page)))
    throw new UsageError(`--page would write over the input ${page}.`);
  await checkedLayoutOption(options.layout);
  const whole = await readInputs(inputs, options);
  const { document, texts } = await whenLoaded(() =>
    shareable(whole, { extent: options.wholeText ? 'whole' : 'needed', withOtherViews: true }),
  );
  for (const note of options.wholeText ? notesOnSecrets(texts) : notesOnWithheld(texts))
    process.stderr.write(`${note}\n`);
  if (page === undefined) return printLink(linkTo(base, encodeFragment(document)));
  const html = writeSavedPage(await readFile(blankPage, 'utf8'), document);
  if (page === '-') return void process.stdout.write(html);
  await writeFile(page, html).catch(({ code = '', message }: NodeJS.ErrnoException) => {
    throw new UsageError(`Cannot write ${page}: ${WRITE_PROBLEMS[code] ?? message}.`);
  });
}

function notesOnSecrets(texts: readonly SharedText[]): string[] {
  const blanked = describeSecrets(texts).slice(0, MOST_LISTED);
  return [
    ...(blanked.length > 0 ? [`Blanked: ${blanked.join('; ')}.`] : []),
    'Keyspan cannot recognise a secret with an ordinary name.',
  ];
}

function notesOnWithheld(texts: readonly SharedText[]): string[] {
  const notes = texts.flatMap((text) => describeWithheld(text) ?? []);
  return notes.length > 0 ? [...notes, 'Pass --whole-text to send it all, with recognised secrets blanked.'] : [];
}

function printLink(url: string): void {
  if (url.length > SAFE_LINK_LENGTH)
    process.stderr.write(`The link is ${number(url.length)} characters long. Chat tools may cut it.\n`);
  process.stdout.write(`${url}\n`);
}
