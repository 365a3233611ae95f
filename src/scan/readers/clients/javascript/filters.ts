import { entriesOf } from '../../../../code/run/heap.ts';
import { itemsOf } from '../../../../code/run/values.ts';
import type { Machine, Placed } from '../../../../code/run/model.ts';
import { truthIn } from '../../../../code/run/operators.ts';
import { contentOf } from '../../../../code/run/values.ts';
import { type Key, keyOfText } from '../../../../core/keys/key.ts';
import {
  bigtablePattern,
  BLOCKS,
  CANNOT_TELL,
  ON_CELLS,
  PASSES,
  passingAll,
  writtenAt,
} from '../../../model/key-conditions.ts';
import { addFilter, bytesGiven, conditionFilter, joinedFilters } from '../bigtable-filters.ts';
import { ScanBuilder } from '../scan-builder.ts';

/* The filters of Node's Bigtable client, which are plain objects. It looks only at the first field of each. */

const ON_CELLS_FIELDS = ['family', 'column', 'value', 'time', 'label'];

export function addFilterOption(keys: ScanBuilder, filter: Placed | undefined): void {
  const { machine } = keys;
  addFilter(keys, filter, (part, inner) => {
    if (contentOf(part.value).kind === 'tuple') return joinedFilters(true, part, inner);
    const [name, field] = knownFields(part)?.[0] ?? [];
    if (!field) return undefined;
    const fields = new Map(knownFields(field));
    if (name === 'interleave') return writtenAt(part, joinedFilters(false, field, inner));
    if (name === 'condition' && fields.size > 0)
      return writtenAt(
        part,
        conditionFilter(
          ['test', 'pass', 'fail'].map((each) => fields.get(each)),
          inner,
        ),
      );
    if (name === 'all' && field.value.kind === 'truth')
      return writtenAt(part, truthIn(machine, field.value) ? PASSES : BLOCKS);
    if (name !== 'row' && name !== 'key') return ON_CELLS_FIELDS.includes(name!) ? ON_CELLS : undefined;
    const key = fields.size > 0 ? fields.get('key') : field;
    const ofKey = key && patternOf(machine, key);
    const own = !key ? ON_CELLS : ofKey === undefined ? CANNOT_TELL : bigtablePattern(ofKey);
    return writtenAt(part, fields.has('sample') ? passingAll([own, CANNOT_TELL]) : own);
  });
}

function knownFields({ value }: Placed): [string, Placed][] | undefined {
  const isKnown = value.kind === 'record' && !value.class && value.rest.placed.value.kind !== 'unknown';
  return isKnown ? entriesOf(value).filter(([name]) => name !== 'this') : undefined;
}

/** A string is a pattern, a buffer is its very bytes, and a list is any of its items. */
function patternOf(machine: Machine, argument: Placed, isItem = false): Key | undefined {
  const content = contentOf(argument.value);
  if (content.kind === 'tuple' && !isItem) {
    const sides = itemsOf(content).map((item) => patternOf(machine, item, true));
    return sides.includes(undefined) ? undefined : (`(${sides.join('|')})` as Key);
  }
  if (content.kind === 'unknown') {
    const { span } = content.causes[0]!;
    const written =
      content.causes.length === 1 && content.isSource && span ? machine.text.slice(span.from, span.to) : '';
    // The client only cuts the slashes off, so flags would stay in the pattern.
    return /^\/.+\/$/.test(written) ? keyOfText(written.slice(1, -1)) : undefined;
  }
  const bytes = bytesGiven(machine, argument);
  return content.kind === 'text' && content.isBytes
    ? (bytes?.replace(/[|\\{}()[\]^$+*?.]/g, '\\$&') as Key | undefined)
    : bytes;
}
