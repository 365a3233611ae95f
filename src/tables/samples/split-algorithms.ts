import { refusal, syntaxError } from '../../core/base/finding.ts';
import { checkCount } from '../../core/base/limits.ts';
import { lineAround } from '../../core/base/lines.ts';
import { list, quote } from '../../core/base/words.ts';
import { fromHex } from '../../core/keys/encodings.ts';
import { keyOfText, type Key } from '../../core/keys/key.ts';
import { FIT } from '../../text/detection.ts';
import { headOf } from '../../text/noise.ts';
import { wordsOutside } from '../../text/passages/terminal.ts';
import { hbaseSplits } from './hbase-splits.ts';
import type { SamplesFormat } from './model.ts';

const REGIONS = /\bNUMREGIONS['"]?\s*=>\s*['"]?(\d+)/;
const ALGORITHM = /\bSPLITALGO['"]?\s*=>\s*['"]([\w.$]+)['"]/;

/** Each divides its space first, and multiplies after. */
const ALGORITHMS: ReadonlyMap<string, { readonly space: bigint; write(value: bigint): Key }> = new Map([
  ['HexStringSplit', { space: 2n ** 32n, write: (value: bigint) => keyOfText(value.toString(16).padStart(8, '0')) }],
  ['DecimalStringSplit', { space: 10n ** 8n, write: (value: bigint) => keyOfText(value.toString().padStart(8, '0')) }],
  ['UniformSplit', { space: 2n ** 64n, write: (value: bigint) => fromHex(value.toString(16).padStart(16, '0'))! }],
]);

/** Undefined for a name that is not known. */
export function pointsOfAlgorithm(name: string, regions: number): Key[] | undefined {
  const algorithm = ALGORITHMS.get(name);
  if (!algorithm) return undefined;
  const step = algorithm.space / BigInt(regions);
  return Array.from({ length: regions - 1 }, (_, at) => algorithm.write(step * BigInt(at + 1)));
}

/** `NUMREGIONS` with `SPLITALGO` in a `create` command. `SPLITS` beside them wins. */
export const splitAlgorithm: SamplesFormat = {
  label: 'HBase SPLITALGO',
  fit: (text) =>
    /\b(?:NUMREGIONS|SPLITALGO)['"]?\s*=>/.test(headOf(text)) && hbaseSplits.fit(text) === FIT.none
      ? FIT.marked
      : FIT.none,
  read(text) {
    const [regions, named] = [REGIONS.exec(text), ALGORITHM.exec(text)];
    const from = text.search(/NUMREGIONS|SPLITALGO/);
    const span = { from, to: lineAround(text, from).to };
    if (!regions || !named) throw refusal('The shell needs both NUMREGIONS and SPLITALGO', span);
    const total = Number(regions[1]);
    if (total <= 1) throw refusal('NUMREGIONS must be above 1', span);
    checkCount(total - 1, 'samples', span);
    const points = pointsOfAlgorithm(named[1]!.replace(/^.*[.$]/, ''), total);
    if (!points)
      throw syntaxError(
        `Keyspan does not know the algorithm ${quote(named[1]!)}`,
        span,
        `It knows ${list([...ALGORITHMS.keys()])}.`,
      );
    const samples = points.map((key) => ({ key, offsetBytes: null, ...span }));
    const options = [regions, named].map(({ 0: option, index }) => ({ from: index, to: index + option.length }));
    return { samples, unusedParts: () => wordsOutside(text, options), label: splitAlgorithm.label, diagnostics: [] };
  },
};
