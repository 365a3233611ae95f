import { lstatSync, statSync } from 'node:fs';
import { join, normalize, relative } from 'node:path';
import walk from 'ignore-walk';
import { groupBy } from '../../core/base/search.ts';
import { UsageError } from '../usage-error.ts';
import { gitList, WORKING_TREE } from './git.ts';

export interface FoundFile {
  readonly path: string;
  /** Whether the user has named it, and not only its folder. */
  readonly isNamed: boolean;
  /** From that folder on. */
  readonly inFolder?: string;
}

/** Prose and logs quote jobs, and the rest are never one. */
const NO_SOURCE =
  /(?:^|[\\/])(?:\.git|node_modules)[\\/]|\.(?:md|mdx|markdown|rst|adoc|asciidoc|html?|xml|xsd|css|scss|svg|log|out|patch|diff|lock|map|csv|tsv|ipynb|proto|min\.js|d\.ts|png|jpe?g|gif|ico|pdf|woff2?|ttf|jar|class|zip|gz)$/i;

const NOTES = /(?:^|[\\/])(?:README|CHANGE(?:S|LOG)|NOTICE|LICEN[CS]E)(?:\.txt)?$/i;

export function mayBeSource(path: string): boolean {
  return !NO_SOURCE.test(path) && !NOTES.test(path);
}

/** Each once, with those of a folder in the order of their names. */
export async function filesAt(paths: readonly string[]): Promise<FoundFile[]> {
  const found: FoundFile[] = [];
  for (const path of paths) {
    const stats = path === '-' ? undefined : statSync(path, { throwIfNoEntry: false });
    if (path !== '-' && !stats) throw new UsageError(`Cannot read ${path}: there is no such file.`);
    if (stats?.isDirectory())
      for (const each of await filesIn(path))
        found.push({ path: each, isNamed: false, inFolder: relative(path, each) });
    else found.push({ path, isNamed: true });
  }
  return [...groupBy(found, ({ path }) => normalize(path)).values()].map(
    (same) => same.find(({ isNamed }) => isNamed) ?? same[0]!,
  );
}

/** Without what git ignores. Outside a repository, the `.gitignore` files say what that would be. */
async function filesIn(folder: string): Promise<string[]> {
  // A submodule that is not checked out lists itself.
  const known = (await gitList(WORKING_TREE, folder).catch(() => [])).filter((name) => name !== './');
  const names = known.length > 0 ? known : await walk({ path: folder, ignoreFiles: ['.gitignore'] });
  const files: string[] = [];
  for (const name of [...new Set(names)].filter(mayBeSource).sort()) {
    const path = join(folder, name);
    const stats = lstatSync(path, { throwIfNoEntry: false });
    // Of a submodule, git lists only the folder.
    if (stats?.isDirectory()) files.push(...(await filesIn(path)));
    else if (stats?.isFile()) files.push(path);
  }
  return files;
}
