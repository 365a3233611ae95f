import { placeOf } from '../../scan/model/scan.ts';
import { relative, sep } from 'node:path';
import { existsSync, lstatSync } from 'node:fs';
import type { Span } from '../../core/base/finding.ts';
import { once } from '../../core/base/on-demand.ts';
import { number, quote } from '../../core/base/words.ts';
import { BLANK } from '../../document/schema.ts';
import { outlineOf } from '../../flink/outline.ts';
import type { ReadComparison } from '../../scan/analysis/comparison.ts';
import type { ListedScan } from '../../scan/analysis/every-scan.ts';
import { changesBetween, isChanged, type ScanChange } from '../../scan/explain/diff.ts';
import { flinkSql } from '../../scan/readers/flink/format.ts';
import { opensAsYaml } from '../../text/yaml-sql.ts';
import { warnOfUnusedValues } from '../files.ts';
import { checkedLayoutOption } from '../inputs.ts';
import { ProgressLine } from '../progress.ts';
import { mayBeSource } from '../repository/folders.ts';
import { git, gitList, WORKING_TREE } from '../repository/git.ts';
import { type ScannedSource, scanSources } from '../repository/scanned-sources.ts';
import {
  isCode,
  isSql,
  isTestCode,
  isWorthKeeping,
  placeOfLine,
  readSourceFile,
  type Source,
  type SourceFile,
  sourceFileOf,
  wholeText,
  withSharedTables,
} from '../repository/sources.ts';
import { UsageError } from '../usage-error.ts';
import { type Diff, type DiffOptions, doubtsIn, type FileChange, linksTo } from './print-diff.ts';

/* Every scan of the working tree against a revision. */

interface Sides {
  readonly old: SourceFile[];
  readonly next: SourceFile[];
  /** The old path of a file that has moved, by its new one. */
  readonly moved: Map<string, string>;
}

async function commitOf(revision: string): Promise<string> {
  await git(['rev-parse', '--git-dir']);
  const found = await git(['rev-parse', '--verify', '--quiet', '--end-of-options', `${revision}^{tree}`]).catch(() => {
    throw new UsageError(`git knows no revision ${quote(revision)}. In CI, fetch it first, as “fetch-depth: 0” does.`);
  });
  return String(found).trim();
}

async function sidesOf(revision: string, paths: readonly string[]): Promise<Sides> {
  const tree = await commitOf(revision);
  // Without paths it is the whole repository, from whichever folder it is run.
  const within = ['--', ...(paths.length > 0 ? paths : [':/'])];
  const up = String(await git(['rev-parse', '--show-cdup'])).trim();
  const status = await gitList(['diff', '-z', '--name-status', '--find-renames', '--no-relative', tree, ...within]);
  const local = (path: string): string => relative('.', up + path).replaceAll(sep, '/');
  const [changed, moved] = [new Map<string, string>(), new Map<string, string>()];
  const added = new Set(await gitList(['ls-files', '-z', '--others', '--exclude-standard', ...within]));
  while (status.length > 0) {
    const [letter, path] = status.splice(0, 2) as [string, string];
    if (letter === 'A') added.add(local(path));
    else changed.set(local(path), path);
    if (letter.startsWith('R')) moved.set(local(status.shift()!), local(path));
  }
  const present = [...new Set(await gitList([...WORKING_TREE, ...within]))].sort();
  const absent = paths.find(
    (path) => !path.startsWith(':') && !existsSync(path) && present.length + changed.size === 0,
  );
  if (absent !== undefined) throw new UsageError(`There is no ${absent}, here or in ${revision}.`);
  const fromNamed = (path: string): string =>
    paths.map((folder) => relative(folder, path)).find((inner) => !inner.startsWith('..')) ?? path;
  const isWanted = (path: string): boolean =>
    (mayBeSource(path) && !isTestCode(fromNamed(path))) || paths.includes(path);
  const [old, next]: [SourceFile[], SourceFile[]] = [[], []];
  const keep = (side: SourceFile[], file: SourceFile | undefined): void => {
    if (file && isWorthKeeping(file)) side.push(file);
  };
  for (const path of present.filter((each) => isWanted(each) && lstatSync(each, { throwIfNoEntry: false })?.isFile())) {
    const file = await readSourceFile({ path, isNamed: false });
    keep(next, file);
    if (!changed.has(path) && !added.has(path) && !moved.has(path)) keep(old, file);
  }
  for (const [path, inTree] of [...changed].filter(([each]) => isWanted(each))) {
    // A submodule has no text.
    const bytes = await git(['cat-file', 'blob', `${tree}:${inTree}`]).catch(() => undefined);
    keep(old, bytes && (await sourceFileOf({ path, isNamed: false }, bytes)));
  }
  return { old: old.sort((a, b) => (a.path < b.path ? -1 : 1)), next, moved };
}

/** What a scan's answer can depend on: in a script all but the other queries, and in any other text all of it. */
function textBehind({ analysis: { source, scan, format } }: ListedScan): string {
  const place = placeOf(scan);
  if (format !== flinkSql || !place || opensAsYaml(source) || source.includes('{%')) return source;
  const statements = outlineOf(source);
  const isOwn = ({ from, to }: Span): boolean => from <= place.from && place.from < to;
  const isInQuery = statements.some((each) => each.kind === 'query' && isOwn(each));
  return statements.flatMap((each) => (isInQuery && each.kind === 'query' && !isOwn(each) ? [] : each.words)).join(';');
}

function doubtsOfFile({ source, analysis, scans }: ScannedSource): string[] {
  const findings = scans.length === 0 && source.conflicts.length === 0 && !source.problem ? doubtsIn(analysis) : [];
  return [
    source.problem,
    ...source.conflicts.map(({ why }) => why),
    ...findings.map(({ title }) => `${title}.`),
  ].flatMap((why) => (why ? `${source.path}: ${why}` : []));
}

function doubtsOfScan(file: ScannedSource | undefined, scan: ListedScan | undefined): string[] {
  return (scan ? doubtsIn(scan.analysis) : []).map((finding) => {
    const { file: path, line } = placeOfLine(file!.source, finding.line ?? scan!.line);
    return `${path}:${line}: ${finding.title}.`;
  });
}

/** Where a changed text gives the same ranges, and may yet read other rows. */
function unseenChange(file: string, change: ScanChange): string[] {
  const [old, next] = [change.before?.analysis, change.after?.analysis];
  if (!old || !next || isChanged(change)) return [];
  const [was, is] = [old.scan.settings?.table, next.scan.settings?.table];
  if (was && is && was !== is) return [`${file}: ${quote(change.name)} reads another table.`];
  const bound = next.format === flinkSql ? next.findings.find(({ code }) => code === 'upper-bound') : undefined;
  return bound ? [`${file}: ${quote(change.name)} has changed, and only an upper bound is known. ${bound.title}.`] : [];
}

function isOnlyForThisMachine(base: string): boolean {
  const { protocol, hostname } = new URL(base);
  return protocol === 'file:' || /^(?:127\.[\d.]+|(?:.+\.)?localhost|\[::1\]|0\.0\.0\.0)$/.test(hostname);
}

const NO_CHANGE: ReadComparison = { added: [], kept: [], dropped: [] };

export async function diffWithRevision(
  revision: string,
  paths: readonly string[],
  options: DiffOptions,
): Promise<Diff> {
  const scanning = { values: options.value, layout: await checkedLayoutOption(options.layout) };
  const sides = await sidesOf(revision, paths);
  const spares = paths.length > 0 ? await sidesOf(revision, [':(top,icase)*.sql']) : undefined;
  const [oldSources, nextSources] = [
    withSharedTables(sides.old, spares?.old),
    withSharedTables(sides.next, spares?.next),
  ];
  const progress = new ProgressLine();
  const scan = async (sources: readonly Source[], side: string): Promise<Map<string, ScannedSource>> => {
    const files = await scanSources(sources, scanning, (done) =>
      progress.show(() => `Reading file ${number(done + 1)} of ${number(sources.length)} in ${side}`),
    );
    return new Map(files.map((file) => [file.path, file]));
  };
  // Code that has not changed is read once. A script may be lent to other queries than it was.
  const isSettled = (source: Source): boolean =>
    isCode(source.path) && sides.next.some((each) => each.path === source.path && each.text === source.text);
  const next = await scan(nextSources, 'the working tree');
  const old = await scan(
    oldSources.filter((source) => !isSettled(source)),
    revision,
  );
  progress.clear();
  for (const { path } of oldSources.filter(isSettled)) if (next.has(path)) old.set(path, next.get(path)!);
  warnOfUnusedValues(
    options.value,
    [...old.values(), ...next.values()].map(({ analysis }) => analysis),
  );

  const oldPathOf = (path: string): string => sides.moved.get(path) ?? path;
  const paired = new Set([...next.keys()].map(oldPathOf));
  const pairs = [
    ...[...next].map(([path, file]) => [old.get(oldPathOf(path)), file] as const),
    ...[...old].flatMap(([path, file]) => (paired.has(path) ? [] : [[file, undefined] as const])),
  ];
  const [changes, doubts, links] = [[] as FileChange[], [] as string[], new Map<ScanChange, string | null>()];
  const declarations = (sources: readonly Source[]): string =>
    sources.flatMap(({ text }) => outlineOf(text).flatMap(({ path, words }) => (path.length > 0 ? words : []))).join();
  const areTablesSame = once(() => [
    declarations(oldSources.filter(isSql)) === declarations(nextSources.filter(isSql)),
  ]);
  for (const [before, after] of pairs) {
    const ofFiles = [before, after].flatMap((file) => (file ? doubtsOfFile(file) : []));
    const isSame = before && after && wholeText(before.source) === wholeText(after.source);
    if (
      ofFiles.length > 0 &&
      !(isSame && (before.source.conflicts.length + after.source.conflicts.length === 0 || areTablesSame()[0]))
    ) {
      doubts.push(...ofFiles);
      continue;
    }
    const own = changesBetween(before?.scans ?? [], after?.scans ?? []).map((change): FileChange => {
      const file = (after ?? before)!.path;
      if (change.before && change.after && textBehind(change.before) === textBehind(change.after))
        return { ...change, file, comparison: NO_CHANGE };
      doubts.push(
        ...doubtsOfScan(before, change.before),
        ...doubtsOfScan(after, change.after),
        ...unseenChange(file, change),
      );
      return { ...change, file };
    });
    changes.push(...own);
    if (options.json || isOnlyForThisMachine(options.base)) continue;
    for (const link of await linksTo(
      own.filter(isChanged),
      before?.document ?? BLANK,
      after?.document ?? BLANK,
      options.base,
    ))
      links.set(...link);
  }
  return { changes, doubts: [...new Set(doubts)], links };
}
