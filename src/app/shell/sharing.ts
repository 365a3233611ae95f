import { messageOf } from '../../core/base/finding.ts';
import { list } from '../../core/base/words.ts';
import { linkTo } from '../../document/link.ts';
import { writePlanFile } from '../../document/plan-file.ts';
import type { PlanDocument } from '../../document/schema.ts';
import type { ShareOptions } from '../../document/sharing/share.ts';
import { host } from '../host.ts';
import { usePlanStatus } from '../plans/status.ts';
import { noteBackup } from '../plans/tab-storage.ts';
import { settledDocument } from '../state/actions.ts';
import { type Notice, notify, notifyProblem } from '../state/notices.ts';
import { runTask } from '../worker/client.ts';
import type { LinkResult } from '../worker/tasks.ts';
import { download } from './files.ts';

export interface ShareLink extends LinkResult {
  readonly url: string | null;
}

/** The address that the host has set for links, or else this page's own. */
function linkBase(): string {
  return document.querySelector<HTMLMetaElement>('meta[name="keyspan-link-base"]')?.content || location.href;
}

/** Whether links point at loopback or at a file, which only this computer can reach. */
export function areLinksLocal(): boolean {
  const { protocol, hostname } = new URL(linkBase(), location.href);
  return protocol === 'file:' || /^(?:127(?:\.\d+){3}|0\.0\.0\.0|\[::1\]|(?:.*\.)?localhost)$/.test(hostname);
}

export async function shareLink(options?: ShareOptions): Promise<ShareLink> {
  const result = await runTask('link', { document: await settledDocument(), options });
  return { ...result, url: result.fragment && linkTo(linkBase(), result.fragment) };
}

const FILE_FORMS = {
  'plan file': { ending: '.keyspan.json', type: 'application/json' },
  page: { ending: '.keyspan.html', type: 'text/html' },
};

type FileForm = keyof typeof FILE_FORMS;

function downloadAs(form: FileForm, name: string | null, text: string): void {
  const { ending, type } = FILE_FORMS[form];
  const stem = name?.replace(/[^\p{L}\p{N}._-]+/gu, '-').replace(/^[.-]+|(?<!-)-+$/g, '') || 'plan';
  download(stem + ending, new Blob([text], { type }));
}

/** Says what it leaves out. */
async function saveShared(form: FileForm, plan: PlanDocument, options: ShareOptions): Promise<void> {
  const blankPage = form === 'page' ? await host().blankPage() : undefined;
  // The name that a plan gets from its table is part of the user's text.
  const name = options.extent === 'ranges' ? plan.name : usePlanStatus.getState().name;
  const { text, texts, blanked, leftOut } = await runTask('sharedFile', { document: plan, options, blankPage });
  downloadAs(form, name, text);
  const withheld = (options.extent ?? 'needed') === 'needed' ? texts.filter(({ passages }) => passages > 0) : [];
  const notes = [
    ...(withheld.length > 0
      ? [`It holds only what the answer needs of ${list(withheld.map(({ label }) => label))}.`]
      : []),
    ...withheld
      .filter(({ isWhollyWithheld }) => isWhollyWithheld)
      .map(({ label }) => `That is none of ${label}, which cannot be read.`),
    ...(blanked.length > 0 ? [`Blanked: ${list(blanked, 3)}.`] : []),
    ...(leftOut.length > 0 ? [`What was read from the live table is left out: ${list(leftOut)}.`] : []),
  ];
  const again = (label: string, more: ShareOptions): Notice['action'] => ({
    label,
    run: () => (form === 'page' ? savePage : savePlanFile)({ ...options, ...more }),
  });
  const withText = withheld.length > 0 ? again('Save the whole text', { extent: 'whole' }) : undefined;
  const action = leftOut.length > 0 ? again('Save with them', { withPrivate: true }) : withText;
  notify({ topic: 'file', text: [`Saved the ${form}.`, ...notes].join(' '), action });
}

function saving(form: FileForm): (options?: ShareOptions) => void {
  return (options = {}) =>
    void settledDocument()
      .then((plan) => saveShared(form, plan, options))
      .catch((error: unknown) => notifyProblem('file', error, `No ${form} was saved.`));
}

export const savePage = saving('page');
export const savePlanFile = saving('plan file');

/** A plan file with all the work in it. */
export function saveBackup(): void {
  const { id, name } = usePlanStatus.getState();
  void settledDocument().then((plan) => {
    const save = (text: string): void => {
      downloadAs('plan file', name, text);
      noteBackup(id);
    };
    const whole = { label: 'Save it whole, secrets included', run: () => save(writePlanFile(plan)) };
    return runTask('sharedFile', { document: plan, options: 'backup' }).then(
      ({ text, blanked }) => {
        save(text);
        const secrets = blanked.length > 0 ? `Blanked: ${list(blanked, 3)}.` : 'No secret was recognised.';
        const said = `Saved the plan file, a backup of all your work. ${secrets} To share it, use Copy link.`;
        notify({ topic: 'file', text: said, action: blanked.length > 0 ? whole : undefined });
      },
      (error: unknown) => {
        const text = `${messageOf(error)} Secrets could not be looked for, so nothing was saved.`;
        notify({ topic: 'file', text, isProblem: true, action: whole });
      },
    );
  });
}
