import { attempt } from '../../core/base/finding.ts';
import { LITERAL_ESCAPE } from '../../core/keys/escaped.ts';
import { cutKey } from '../../layout/cut.ts';
import type { Layout } from '../../layout/layout.ts';
import { isLeadingParts } from '../../layout/query/typed-key.ts';
import { type Fit, FIT } from '../../text/detection.ts';
import { headOf } from '../../text/noise.ts';
import { headerName } from '../../text/table.ts';
import { isBareKey } from '../../text/view.ts';
import { fitOfSamples } from '../samples/index.ts';
import { readKeysByParts } from './by-parts.ts';
import { keyTableOf } from './key-table.ts';

/* Whether a pasted text is a list of keys. */

const FEW_LINES = 5;

/** Whether its first lines give whole keys by their parts, as a table or with commas. A query has “and” between its parts. */
export function listsWholeKeys(text: string, layout: Layout | undefined): boolean {
  const head = headOf(text).trim().split('\n', FEW_LINES).join('\n');
  const listed = layout && !/ and /i.test(head.split('\n', 1)[0]!) && attempt([], () => readKeysByParts(head, layout));
  return Boolean(
    listed &&
    head.includes('\n') &&
    listed.keys.length > 0 &&
    listed.keys.every((key) => cutKey(layout, key).fit === 'whole' && !isLeadingParts(layout, key)),
  );
}

/** Keys with offsets beside them are samples. */
export function fitOfKeyList(text: string, layout: Layout | undefined): Fit {
  const head = headOf(text);
  if (listsWholeKeys(text, layout)) return FIT.certain;
  if (!head.trim().includes('\n') || fitOfSamples(text) > FIT.possible) return FIT.none;
  const table = attempt([], () => keyTableOf(head, null));
  if (
    table?.names &&
    !table.isGuessed &&
    /^(?:row_?|r)k/im.test(table.labels.map((label) => label.replace(/\W/g, '')).join('\n'))
  )
    return FIT.marked;
  const partsNamed = (matches: (column: string, part: string) => boolean): number =>
    layout?.parts.filter(({ name }) => table?.names?.some((column) => matches(column, headerName(name)))).length ?? 0;
  if (partsNamed((column, part) => column === part) > 1) return FIT.marked;
  // Columns such as `shop_id` are plainly meant for the parts, and the list then says what to call them.
  if (partsNamed((column, part) => column.includes(part)) > 1) return FIT.mentioned;
  if (table?.names && !table.isGuessed && table.column > 0) return FIT.mentioned;
  const lines = head.split('\n', 50).filter((line) => line.trim() !== '');
  // HBase prints the byte 20 as a space, and a list in code has commas.
  const keys = lines.filter((line) => isBareKey(line.replace(/,\s*$/, '')) || /^\S*\\x[\da-f]{2}/i.test(line.trim()));
  if (keys.length < Math.max(2, lines.length - Math.floor(lines.length / 4))) return FIT.none;
  return keys.length >= FEW_LINES && keys.every((line) => LITERAL_ESCAPE.test(line)) ? FIT.marked : FIT.mentioned;
}
