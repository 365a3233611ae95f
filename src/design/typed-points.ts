import type { Diagnostic } from '../core/base/finding.ts';
import { checkedText } from '../core/base/lines.ts';
import { parseRowKey, quoteKey } from '../core/keys/escaped.ts';
import { compareKeys, type Key } from '../core/keys/key.ts';
import { orderSamples } from '../core/ranges/splits.ts';
import { readSamples } from '../tables/samples/index.ts';

/** A word, or a string in either quotes. */
const ITEM = String.raw`'[^'\n]+'|"[^"\n]+"|[^\s,'"[\]{}()=]+`;
const ITEMS = String.raw`(?:${ITEM})(?:\s*,\s*(?:${ITEM}))*`;
/** The points of a command without the command, or several on one line. */
const BARE_LIST = new RegExp(
  String.raw`^\s*(?:splits=(${ITEMS})|\[\s*(${ITEMS})[\s,]*\]|(?=[^\s,][^\n,]*,.*(?:\n\s*)?$)(${ITEMS}),?)\s*$`,
  'd',
);
const LONGEST_BARE_LIST = 20_000;

/** In any samples format, or as a bare list. A lone `4,8` is two points, since an offset means nothing here. */
export function readTypedPoints(paste: string, diagnostics: Diagnostic[]): Key[] {
  const text = checkedText(paste);
  const list = text.length > LONGEST_BARE_LIST ? null : BARE_LIST.exec(text);
  if (list) {
    const [from, to] = list.indices!.slice(1).find((span) => span !== undefined)!;
    const keys = Array.from(text.slice(from, to).matchAll(new RegExp(ITEM, 'g')), ({ 0: item, index }) =>
      /^['"]/.test(item) ? parseRowKey(item.slice(1, -1), from + index + 1) : parseRowKey(item, from + index),
    );
    return [...new Set(keys)].sort(compareKeys);
  }
  const input = readSamples(text);
  const points = orderSamples(input.samples).map(({ key }) => key);
  diagnostics.push(...input.diagnostics);
  if (points.length === 1 && /[ ;]/.test(points[0]!) && text.trim() === points[0])
    diagnostics.push({
      code: 'ambiguous',
      title: `${quoteKey(points[0])} is read as one split point`,
      detail: 'If it is several, put each on its own line, or commas between them.',
      span: input.samples[0],
    });
  return points;
}
