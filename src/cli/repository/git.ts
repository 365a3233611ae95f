import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { messageOf } from '../../core/base/finding.ts';
import { UsageError } from '../usage-error.ts';

/** What git prints. Throws with its message, or because there is none. */
export async function git(args: readonly string[], folder = '.'): Promise<Buffer> {
  try {
    return (await promisify(execFile)('git', args, { cwd: folder, encoding: 'buffer', maxBuffer: 2 ** 30 })).stdout;
  } catch (error) {
    const { code, stderr } = error as { code?: unknown; stderr?: Buffer };
    if (code === 'ENOENT') throw new UsageError('This needs git, and there is none on the PATH.');
    throw new UsageError(
      `git says: ${String(stderr ?? messageOf(error))
        .trim()
        .split('\n')[0]!
        .replace(/^fatal: /, '')}`,
    );
  }
}

/** For a command that is run with `-z`. */
export async function gitList(args: readonly string[], folder?: string): Promise<string[]> {
  return String(await git(args, folder))
    .split('\0')
    .filter(Boolean);
}

export const WORKING_TREE = ['ls-files', '-z', '--cached', '--others', '--exclude-standard'];
