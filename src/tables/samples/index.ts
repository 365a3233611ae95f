import type { Diagnostic } from '../../core/base/finding.ts';
import { quote } from '../../core/base/words.ts';
import { quoteKey } from '../../core/keys/escaped.ts';
import { bestFits, FIT, readWithBest, type Fit } from '../../text/detection.ts';
import { withoutNoise } from '../../text/noise.ts';
import { otherToolIn } from '../../text/other-tools.ts';
import { wordsOutside } from '../../text/passages/terminal.ts';
import { cbtSplits } from './cbt-splits.ts';
import { getSplits, metaRows } from './hbase-regions.ts';
import { hbaseSplits } from './hbase-splits.ts';
import { listRegions } from './list-regions.ts';
import type { SamplesFormat, SamplesInput } from './model.ts';
import { rowKeySample } from './row-key-sample.ts';
import { sampleRowKeys } from './sample-row-keys.ts';
import { sampleTable } from './sample-table.ts';
import { splitAlgorithm } from './split-algorithms.ts';

const SAMPLE_FORMATS: readonly SamplesFormat[] = [
  rowKeySample,
  sampleRowKeys,
  listRegions,
  getSplits,
  metaRows,
  hbaseSplits,
  splitAlgorithm,
  cbtSplits,
  sampleTable,
];

const NO_SAMPLES: SamplesInput = { samples: [], label: '', diagnostics: [] };

export function fitOfSamples(paste: string): Fit {
  return otherToolIn(paste) ? FIT.none : bestFits(SAMPLE_FORMATS, withoutNoise(paste).text).fit;
}

/** What cannot be read gives no samples, and an error among the diagnostics. */
export function readSamples(paste: string): SamplesInput {
  const { text, diagnostics } = withoutNoise(paste);
  const { fit, best } = bestFits(SAMPLE_FORMATS, text);
  const otherTool = fit < FIT.strong ? otherToolIn(text) : undefined;
  if (otherTool) return { ...NO_SAMPLES, diagnostics: [otherTool.diagnostic] };
  const input = readWithBest(best, (format) => format.read(text), diagnostics).value ?? NO_SAMPLES;
  const unusedParts = input.unusedParts ?? (() => wordsOutside(text, input.samples));
  return { ...input, unusedParts, diagnostics: [...diagnostics, ...input.diagnostics, ...hexAsText(input)] };
}

/** Keys can really start with `0x`, as addresses on a blockchain do, so they are not taken for hex. */
function hexAsText({ samples }: SamplesInput): Diagnostic[] {
  const keyed = samples.filter(({ key }) => key !== '');
  const [first] = keyed;
  if (!first || !keyed.every(({ key }) => /^(?:0x(?:[\da-f]{2})+|x'(?:[\da-f]{2})+')$/i.test(key))) return [];
  const bytes = first.key.replace(/^0x|^x'|'$/gi, '').replace(/../g, '\\x$&');
  const detail = `${quoteKey(first.key)} is taken as those ${first.key.length} characters. If it is hex, write it as ${quote(bytes)}.`;
  return [{ code: 'ambiguous', title: 'The samples look like hex, and are read as text', detail, span: first }];
}
