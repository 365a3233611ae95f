import { bestFits } from '../../text/detection.ts';
import { GivenValues, type Values } from '../../text/needs.ts';
import { withoutNoise } from '../../text/noise.ts';
import { tagsIn } from '../../text/templates/tags.ts';
import { opensAsYaml } from '../../text/yaml-sql.ts';
import { scansIn } from '../model/reading.ts';
import { readText, SCAN_FORMATS } from './index.ts';

/** The SQL that code, YAML or a template holds, which may be none. Undefined for any other text. */
export function scriptWithin(source: string, values?: Values): string | undefined {
  const { text } = withoutNoise(source);
  const isCode = bestFits(SCAN_FORMATS, text).best.some(({ isOnDemand }) => isOnDemand);
  if (!isCode && !opensAsYaml(text) && tagsIn(text).every(({ isWithheld }) => isWithheld)) return undefined;
  const { reading } = readText(source, undefined, new GivenValues(values));
  const script = scansIn(reading)
    .find((scan) => scan.read().script !== undefined)
    ?.read().script;
  return script ?? (isCode ? '' : undefined);
}
