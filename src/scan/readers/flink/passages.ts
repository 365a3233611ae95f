import { aroundTags, type Passage } from '../../../text/passages/passage.ts';
import { sqlPassages } from '../../../text/passages/sql.ts';
import { isTakenOption } from '../../../flink/settings.ts';
import { scansIn, type TextReading } from '../../model/reading.ts';

export function scriptPassages(script: string, reading: TextReading): Passage[] {
  const keyColumns = new Set(scansIn(reading).flatMap(({ read }) => read().keyColumn?.name.toLowerCase() ?? []));
  return aroundTags(script, (masked) => sqlPassages(masked, { isOption: isTakenOption, keyColumns }));
}
