import { refusal, syntaxError } from '../../../core/base/finding.ts';
import { checkCount } from '../../../core/base/limits.ts';
import { quote } from '../../../core/base/words.ts';
import { between, singleKey, WHOLE_TABLE } from '../../../core/ranges/range.ts';
import type { ScanSettings } from '../../../flink/settings.ts';
import { fieldOf, itemsOf, membersOf, plainName, type DataNode, type Member } from '../../../text/data-tree.ts';
import { FIT } from '../../../text/detection.ts';
import { headOf } from '../../../text/noise.ts';
import { aroundTags } from '../../../text/passages/passage.ts';
import { quotedPassages } from '../../../text/passages/settings.ts';
import { keyOfField, parseMessages } from '../../../text/protobuf.ts';
import { hasPattern, rowFilter } from '../../model/filters.ts';
import type { ScanFormat } from '../../model/format.ts';
import { looksAtKey, writtenAt } from '../../model/key-conditions.ts';
import type { SourcedRange } from '../../model/ranges.ts';
import { single, type ScanList } from '../../model/reading.ts';
import { withPlaceholders } from '../templates/read-template.ts';
import { rowSetEditor } from './edit.ts';
import { conditionOfFilter } from './filter.ts';
import { isSetMember, writeRowSet } from './write.ts';

const BOUND_FIELDS = ['startkeyclosed', 'startkeyopen', 'endkeyclosed', 'endkeyopen'];

/** A RowSet as REST JSON or protobuf text, bare or inside a request. */
export const rowSet: ScanFormat = {
  name: 'row-set',
  label: 'RowSet',
  syntaxOf: () => 'code',
  dropsRepeats: true,
  fit(text) {
    const head = headOf(text);
    const ownField =
      /\b(?:row_?(?:keys|ranges)|(?:start|end)_?key_?(?:open|closed))["\u201d]?\s*[:{<]|\btable_?name"?\s*:\s*"projects\//i;
    if (ownField.test(head)) return /^(?:[[{#]|"?\w+"?\s*[:{<])/.test(head) ? FIT.marked : FIT.mentioned;
    return /^\W*rows"?\s*(?::\s*)?[{<]\s*[}>]|^\{\s*\}\s*$/i.test(head) ? FIT.possible : FIT.none;
  },
  read: withPlaceholders(() => 'options', read),
  passagesIn: (text) =>
    aroundTags(text, (masked) =>
      quotedPassages(masked, (name) => /key|^(?:start|end)|table|view|limit|profile/i.test(name)),
    ),
  exportAs: { label: 'RowSet JSON', extension: 'json', write: writeRowSet },
};

function read(text: string): ScanList {
  const configured: SourcedRange[] = [];
  const messages = parseMessages(text);
  const sets: DataNode[] = [];
  const loose: DataNode[] = [];
  let request: DataNode | undefined;
  const visit = (node: DataNode): void => {
    const members = membersOf(node);
    if (fieldOf(node, 'tablename') || fieldOf(node, 'rows')) request ??= node;
    if (members.some(isSetMember)) sets.push(checkedSet(node, mayStandBesideRows));
    else if (node === messages[0] && node.kind === 'object' && members.length === 0) sets.push(node);
    else if (members.some(({ name }) => BOUND_FIELDS.includes(plainName(name)))) loose.push(node);
    else if (fieldOf(node, 'rows')) itemsOf(fieldOf(node, 'rows')).forEach((set) => sets.push(checkedSet(set)));
    else [...(node.kind === 'array' ? node.items : []), ...members.map(({ value }) => value)].forEach(visit);
  };
  messages.forEach(visit);
  for (const node of loose) configured.push(rangeOf(node));
  if (sets.length + configured.length === 0 && !request)
    throw syntaxError('Expected a RowSet, with “rowKeys” or “rowRanges”', messages[0]);

  let emptySet = sets.length + configured.length === 0 ? request : undefined;
  for (const set of sets) {
    const before = configured.length;
    for (const { name, value } of membersOf(set).filter(isSetMember)) {
      for (const item of itemsOf(value)) {
        configured.push(plainName(name) === 'rowkeys' ? keyOf(item) : rangeOf(item));
        checkCount(configured.length, 'ranges');
      }
    }
    if (configured.length === before) emptySet ??= set;
  }
  if (emptySet && configured.length > 0)
    configured.push({ range: WHOLE_TABLE, kind: 'range', from: emptySet.from, to: emptySet.to });
  const filter = fieldOf(request, 'filter');
  const reversed = fieldOf(request, 'reversed');
  const condition = filter && writtenAt(filter, conditionOfFilter(filter));
  return single({
    kind: 'ranges',
    configured: configured.length > 0 ? configured : null,
    direction: reversed && 'text' in reversed && /^[t1]/i.test(reversed.text) ? 'down' : undefined,
    rowFilters: condition && [rowFilter(filter, hasPattern(condition) && !fieldOf(request, 'rowslimit'))],
    condition: condition && looksAtKey(condition) ? condition : undefined,
    failedNarrowing: emptySet && {
      span: emptySet,
      why: 'To Bigtable, a RowSet with no keys and no ranges means every row, not none.',
    },
    settings: settingsOf(request),
    diagnostics: [],
    edit: rowSetEditor(text, sets, loose, request),
  });
}

/** A misspelt field must not read as an absent one, which would widen the scan. */
function checkFields(node: DataNode, what: string, isKnown: (member: Member) => boolean, known: string): DataNode {
  if (node.kind !== 'object') throw syntaxError(`Expected ${what}`, node);
  const stray = node.members.find((member) => !isKnown(member));
  if (stray)
    throw syntaxError(`Expected a field of ${what}, but found ${quote(stray.name)}`, stray, `They are ${known}.`);
  return node;
}

/** A request's other fields may stand beside those of its set, but none that looks like a misspelling of them. */
function mayStandBesideRows(member: Member): boolean {
  return isSetMember(member) || !/^row(?!slimit)/.test(plainName(member.name));
}

function checkedSet(node: DataNode, isKnown = isSetMember): DataNode {
  return checkFields(node, 'a RowSet', isKnown, 'rowKeys and rowRanges');
}

function keyOf(node: DataNode): SourcedRange {
  const key = keyOfField(node);
  if (key === '') throw refusal('Bigtable refuses an empty row key', node);
  return { range: singleKey(key), kind: 'key', from: node.from, to: node.to };
}

function rangeOf(node: DataNode): SourcedRange {
  checkFields(
    node,
    'a row range',
    ({ name }) => BOUND_FIELDS.includes(plainName(name)),
    'startKeyClosed, startKeyOpen, endKeyClosed and endKeyOpen',
  );
  const [startClosed, startOpen, endClosed, endOpen] = BOUND_FIELDS.map((name) => fieldOf(node, name));
  if ((startClosed && startOpen) || (endClosed && endOpen))
    throw refusal('A row range has one start and one end', node, 'Give each as closed or as open, not both.');
  const range = between(
    keyOfField(startClosed ?? startOpen),
    Boolean(startOpen),
    keyOfField(endClosed ?? endOpen),
    Boolean(endClosed),
  );
  return { range, kind: 'range', from: node.from, to: node.to };
}

function settingsOf(request: DataNode | undefined): ScanSettings {
  const name = fieldOf(request, 'tablename');
  const [, project, instance, table] =
    /^projects\/([^/]+)\/instances\/([^/]+)\/tables\/(.+)$/.exec(name && 'text' in name ? name.text : '') ?? [];
  return { project, instance, table };
}
