import { WHY_WITHHELD } from '../core/base/withheld.ts';
import type { Layout } from '../layout/layout.ts';
import { GivenValues, type Values } from '../text/needs.ts';
import { insideNoise, type Passage } from '../text/passages/passage.ts';
import { fingerprintOf, type InputReading } from '../text/view.ts';
import { factsOfCondition } from './model/key-conditions.ts';
import { hasScans, scansIn } from './model/reading.ts';
import { needsOf, rangesWritten, whereOf } from './model/scan.ts';
import { readText } from './readers/index.ts';

/* What a job's answer depends on, for a link to withhold the rest. */

/** Of every scan in the text, since whoever opens a link can choose another. And without the values too, since they can change those. */
export function jobReading(
  source: string,
  format: string | null,
  values: Values,
  layout?: Layout,
): InputReading | null {
  const given = readingWith(source, format, values, layout);
  const open = given && Object.keys(values).length > 0 ? readingWith(source, format, {}, layout) : null;
  if (!given || !open) return given;
  return {
    ...given,
    fingerprint: given.fingerprint + open.fingerprint,
    awaited: [...given.awaited!, ...open.awaited!],
  };
}

function readingWith(source: string, name: string | null, values: Values, layout?: Layout): InputReading | null {
  const { format, reading } = readText(source, name ?? undefined, new GivenValues(values), layout);
  if (!hasScans(reading)) return null;
  const scans = scansIn(reading).map(({ read }) => read());
  const facts = scans.map((scan) => [
    scan.kind,
    rangesWritten(scan),
    whereOf(scan)?.pushed,
    needsOf(scan).map((need) => need.name),
    scan.kind === 'ranges' && scan.rowFilters?.length,
    scan.kind === 'ranges' && factsOfCondition(scan.condition),
    scan.settings ?? {},
    scan.kind === 'stream' && scan.stream.partitions.map(({ id, watermark, lag }) => [id, watermark, lag]),
  ]);
  const diagnostics = scans.flatMap((scan) => scan.diagnostics);
  const own = fingerprintOf(diagnostics, [format.name, scansIn(reading).map((scan) => scan.name), facts]);
  // A template that has too many placeholders to try asks for them all.
  const awaited = scans
    .filter(({ script }) => script === undefined && format.isOnDemand)
    .flatMap((scan) => needsOf(scan).flatMap(({ why, span }) => (why === WHY_WITHHELD ? span : [])));
  const passages = (): Passage[] => insideNoise(source, (text) => format.passagesIn!(text, reading));
  return own && { ...own, awaited, passages: format.passagesIn && passages };
}

/** The given values that some scan depends on, by the names that the text asks for them. */
export function neededValues(
  jobs: readonly (readonly [source: string, format: string | null])[],
  values: Values,
  layout?: Layout,
): Values {
  const answerWith = (some: Values): string =>
    jobs.map(([source, format]) => readingWith(source, format, some, layout)?.fingerprint).join();
  const given = new GivenValues(values);
  for (const [source, format] of jobs)
    for (const { read } of scansIn(readText(source, format ?? undefined, given, layout).reading)) read();
  let needed = Object.fromEntries(given.used.map(({ name, written }) => [name, written]));
  const answer = given.used.length > 0 ? answerWith(needed) : '';
  for (const { name } of given.used) {
    const { [name]: _, ...others } = needed;
    if (answerWith(others) === answer) needed = others;
  }
  return needed;
}
