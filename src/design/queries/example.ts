import { formatBytes } from '../../layout/encodings/encoding.ts';
import { writeQueryValue } from '../../layout/query/clauses.ts';
import { CutKeys } from '../cut-keys.ts';

/** A query that some of these keys match, to start from. */
export function exampleQuery(cut: CutKeys): string {
  const index = [cut.keys.length >> 1, 0].find((each) => each < cut.keys.length && cut.fits(each));
  if (index === undefined) return '';
  const plain = [...cut.parts.keys()].filter((at) => !cut.parts[at]!.salt && cut.valuesSeen(at)?.length !== 1);
  const at = plain.find((each) => cut.parts[each]!.encoding.kind !== 'time') ?? plain[0];
  if (at === undefined) return '';
  const { name, encoding } = cut.parts[at]!;
  return `${name} = ${writeQueryValue(formatBytes(encoding, cut.bytesAt(index, at))!)}`;
}
