import { syntaxError } from '../../core/base/finding.ts';
import { checkCount } from '../../core/base/limits.ts';
import { linesOutside, skippedLines } from '../../core/base/lines.ts';
import { parseRowKey } from '../../core/keys/escaped.ts';
import { EMPTY_KEY } from '../../core/keys/key.ts';
import { FIT } from '../../text/detection.ts';
import type { SamplesFormat, SourcedSample } from './model.ts';

const LEAD = 'RowKeySample{key=';
const SAMPLE = /RowKeySample\{(?:key=([^,\n]*), offsetBytes=(-?\d{1,20})\})?/g;

/** The connector's own `RowKeySample{key=g, offsetBytes=9}`, from a log or a debugger. `*` is the end of the table. */
export const rowKeySample: SamplesFormat = {
  label: 'RowKeySample lines',
  fit: (text) => (text.includes('RowKeySample{') ? FIT.marked : FIT.none),
  read(text) {
    const samples: SourcedSample[] = [];
    for (const { 0: whole, 1: key, 2: offset, index: from } of text.matchAll(SAMPLE)) {
      const to = from + whole.length;
      if (key === undefined)
        throw syntaxError('Expected “key=…, offsetBytes=…}”', { from, to }, 'The sample may be cut off.');
      samples.push({
        key: key === '*' ? EMPTY_KEY : parseRowKey(key, from + LEAD.length),
        offsetBytes: BigInt(offset!),
        from,
        to,
      });
      // The end of the table does not count.
      checkCount(key === '*' ? samples.length - 1 : samples.length, 'samples');
    }
    return {
      samples,
      label: rowKeySample.label,
      diagnostics: skippedLines(linesOutside(text, samples), 'Such a line holds no sample.'),
    };
  },
};
