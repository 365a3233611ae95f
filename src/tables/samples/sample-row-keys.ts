import { syntaxError } from '../../core/base/finding.ts';
import { checkCount } from '../../core/base/limits.ts';
import { isNull, membersOf, plainName, scalarOf, type DataNode, type Member } from '../../text/data-tree.ts';
import { FIT } from '../../text/detection.ts';
import { headOf } from '../../text/noise.ts';
import { quotedPassages } from '../../text/passages/settings.ts';
import { isJsonMessage, keyOfField, parseMessages } from '../../text/protobuf.ts';
import { parseOffset, type SamplesFormat, type SourcedSample } from './model.ts';

const PARTS: ReadonlyMap<string, 'key' | 'offset'> = new Map([
  ['rowkey', 'key'],
  ['offsetbytes', 'offset'],
]);

/** SampleRowKeys responses, as REST JSON or protobuf text. An absent key is the end of the table. */
export const sampleRowKeys: SamplesFormat = {
  label: 'SampleRowKeys',
  fit(text) {
    const head = headOf(text);
    if (/(?:^|[{,<])[ \t]*"?(?:row_?key"?\s*:\s*["']|offset_?bytes"?\s*:\s*"?\d)/im.test(head)) return FIT.marked;
    return /^\[\s*(?:\{\s*\}\s*)?\]\s*$/.test(head) ? FIT.mentioned : FIT.none;
  },
  read(text) {
    const groups: { key?: Member; offset?: Member }[] = [];
    const visit = (node: DataNode): void => {
      if (node.kind === 'array') node.items.forEach(visit);
      const isOffsetFirst = plainName(membersOf(node)[0]?.name ?? '') === 'offsetbytes';
      let group: (typeof groups)[number] | undefined;
      for (const member of membersOf(node).filter(({ value }) => !isNull(value))) {
        const part = PARTS.get(plainName(member.name));
        if (!part) {
          visit(member.value);
          continue;
        }
        // Printed one after another, messages show no boundary but the next key, or a second offset.
        if (!group || group[part] || (part === 'key' && member.value.kind === 'bytes' && !isOffsetFirst)) {
          group = {};
          groups.push(group);
        }
        group[part] = member;
      }
    };
    const messages = parseMessages(text);
    messages.forEach(visit);
    if (groups.length === 0 && /\w/.test(text))
      throw syntaxError('Expected samples with “rowKey” and “offsetBytes”', messages[0]);
    checkCount(groups.filter(({ key }) => key).length, 'samples');
    // Protobuf leaves a zero out.
    const absent = groups.some(({ offset }) => offset) ? 0n : null;
    const samples = groups.map(({ key, offset }): SourcedSample => ({
      key: keyOfField(key?.value),
      offsetBytes: offset ? parseOffset(scalarOf(offset.value, 'an offset'), offset.value) : absent,
      from: Math.min((key ?? offset)!.from, (offset ?? key)!.from),
      to: Math.max((key ?? offset)!.to, (offset ?? key)!.to),
    }));
    return {
      samples,
      unusedParts: () => quotedPassages(text, (name) => PARTS.has(plainName(name))),
      label: `SampleRowKeys ${isJsonMessage(text) ? 'JSON' : 'protobuf text'}`,
      diagnostics: [],
    };
  },
};
