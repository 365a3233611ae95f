import { withoutNoise } from '../noise.ts';
import type { SamplesFormat, SamplesInput } from './model.ts';
import { sampleTable } from './sample-table.ts';

/** The first that recognises a text reads it. */
const SAMPLE_FORMATS: readonly SamplesFormat[] = [sampleTable];

export function readSamples(paste: string): SamplesInput {
  const { text, diagnostics } = withoutNoise(paste);
  const input = SAMPLE_FORMATS.find((format) => format.recognises(text))!.read(text);
  return { ...input, diagnostics: [...diagnostics, ...input.diagnostics] };
}
