import { syntaxError } from '../../core/base/finding.ts';
import { MIB } from '../../core/base/limits.ts';
import { WHY_WITHHELD, WITHHELD_MARK } from '../../core/base/withheld.ts';
import { quote } from '../../core/base/words.ts';
import { fieldOf, isNull, itemsOf, membersOf, parseJsonValues, type DataNode } from '../../text/data-tree.ts';
import { blank, withoutNoise } from '../../text/noise.ts';
import { getSplitKey } from '../keys/record-key.ts';
import { converted, textOfField, type Question, type ValueContext } from './event-value.ts';

export interface EventContext extends ValueContext {
  /** From the log, or chosen by the user. */
  readonly column: string | null;
  /** The table on show. */
  readonly table: string | null;
}

export interface EventKey {
  /** Null until the questions are answered, and for an event of another table. */
  readonly key: string | null;
  /** Where the key was found and how it was converted, or why there is none. */
  readonly how: string;
  /** The table that it is from, when that is not the one on show. */
  readonly otherTable?: string;
  /** What only the user can say, whether or not they have. */
  readonly question?: Question;
}

/** What Kafka's console consumer prints before a value, and a tombstone's whole line. */
const KAFKA_KEY = /^.*\t(?=\{.*"(?:after|before)")|^.*[^\s:]\tnull$/gm;

/** An object, perhaps after a Markdown fence, and in an array or after a Kafka key. */
const EVENT_START = /^\s*(?:```\w*\s*)?(?:\[\s*|[^\n]{0,500}\t)?\{/;

export function isChangeEvent(text: string): boolean {
  return EVENT_START.test(text) && /"(?:after|before)"\s*:/.test(text.slice(0, MIB));
}

/** Debezium change events, with or without `payload`. Values without a row, such as message keys, are passed over. */
export function eventsIn(text: string): DataNode[] {
  const events = parseJsonValues(withoutNoise(text).text.replace(KAFKA_KEY, blank))
    .flatMap(itemsOf)
    .filter((root) => sideOf(envelopeOf(root)));
  if (events.length === 0) throw syntaxError('Expected a row in “after” or “before”');
  return events;
}

function envelopeOf(root: DataNode): DataNode {
  return fieldOf(root, 'payload') ?? root;
}

/** Flink CDC takes `after` for inserts and reads, and `before` for updates and deletes. */
function sideOf(envelope: DataNode): string | undefined {
  const isNewRow = /^[cr]$/.test(textOfField(envelope, 'op') ?? '');
  return (isNewRow ? ['after', 'before'] : ['before', 'after']).find((name) => fieldOf(envelope, name));
}

/** Whether two names are one table's. Either may lack its leading parts. */
export function isSameTable(one: string, other: string): boolean {
  const [shorter, longer] = [one, other].map((name) => `.${name.toLowerCase()}`).sort((a, b) => a.length - b.length);
  return longer!.endsWith(shorter!);
}

function tableOf(envelope: DataNode): string | undefined {
  const parts = ['db', 'schema', 'table'].map((name) => textOfField(fieldOf(envelope, 'source'), name));
  return parts.at(-1) ? parts.filter(Boolean).join('.') : undefined;
}

export function keyOfEvent(root: DataNode, context: EventContext): EventKey {
  const envelope = envelopeOf(root);
  const table = tableOf(envelope);
  if (table && context.table && !isSameTable(table, context.table))
    return {
      key: null,
      how: `It is from ${quote(table)}, and these chunks are of ${quote(context.table)}.`,
      otherTable: table,
    };
  const side = sideOf(envelope)!;
  const row = membersOf(fieldOf(envelope, side));
  const wanted = context.column ?? '';
  // Debezium can adjust names to Avro's rules.
  const member =
    row.find(({ name }) => name === wanted) ??
    row.find(({ name }) => name === wanted.replace(/\W/g, '_').replace(/^\d/, '_$&'));
  if (!member) {
    const choices = row.map(({ name }) => name);
    return {
      key: null,
      how: context.column ? `“${side}” has no column ${quote(wanted)}.` : '',
      question: { about: 'column', text: 'Which column is the split key?', choices },
    };
  }
  if (isNull(member.value))
    return { key: null, how: `${quote(member.name)} is null in “${side}”, and a split key never is.` };
  if ('text' in member.value && member.value.text === WITHHELD_MARK)
    return { key: null, how: `${quote(member.name)} needs a value. ${WHY_WITHHELD}` };
  const schemaOf = (parent: DataNode | undefined, name: string): DataNode | undefined =>
    itemsOf(fieldOf(parent, 'fields')).find((each) => textOfField(each, 'field') === name);
  const schema = schemaOf(schemaOf(fieldOf(root, 'schema'), side), member.name);
  const { value, note, question } = converted(member.value, schema, context);
  const type = context.type === 'rowid' ? 'string' : context.type;
  const key = value === null ? null : getSplitKey([{ name: wanted, type }], { [wanted]: value })[0]!.text;
  return { key, how: `Taken from ${quote(`${side}.${member.name}`)}${note && `, ${note}`}.`, question };
}
