import { syntaxError } from '../core/base/finding.ts';
import { quote } from '../core/base/words.ts';
import { fromCanonicalBase64 } from '../core/keys/encodings.ts';
import { EMPTY_KEY, keyOfText, type Key } from '../core/keys/key.ts';
import { fieldOf, itemsOf, scalarOf, type DataNode } from '../text/data-tree.ts';
import { parseYaml } from '../text/yaml.ts';
import type { Encoding } from './encodings/encoding.ts';
import { USUAL } from './encodings/table.ts';
import { layoutOf, type Layout } from './layout.ts';
import type { PartSpec } from './notation.ts';

/* Bigtable's own description of a key, as gcloud takes it and as the REST API gives it. */

const ORDERED_DELIMITER = '\0\x01' as Key;

interface SchemaField extends Omit<PartSpec, 'ending'> {
  /** What a value of nothing else gets one more of, so that no bytes can stand for NULL. */
  readonly nullEscape?: Key;
}

/** JSON is YAML too. Throws an InputError that points into the text. */
export function readRowKeySchema(text: string): Layout {
  const root = parseYaml(text);
  const wrapped = fieldOf(root, 'rowkeyschema');
  const schema = wrapped ?? root;
  const fields = itemsOf(fieldOf(schema, 'fields')).map(readField);
  if (fields.length === 0) throw syntaxError('The row key schema has no fields', schema);
  const joining = fieldOf(schema, 'encoding');
  const isOrdered = fieldOf(joining, 'orderedcodebytes') !== undefined;
  const delimiter = isOrdered
    ? ORDERED_DELIMITER
    : delimiterOf(joining ?? schema, fields.length, wrapped !== undefined);
  const parts = fields.map((field, at) => ({ ...field, ending: at < fields.length - 1 ? delimiter : EMPTY_KEY }));
  const layout = layoutOf({ lead: EMPTY_KEY, parts }, (plain, at) => {
    const { nullEscape } = fields[at]!;
    const own = nullEscape === undefined ? plain : withNullEscape(plain, nullEscape);
    return isOrdered ? withZerosEscaped(own) : own;
  });
  if (!isOrdered && fields.every(({ nullEscape }) => nullEscape === undefined)) return layout;
  return { ...layout, text, isSchema: true, ...(isOrdered && { dropsEmptyTail: true }) };
}

/** The API gives it in Base64. A file may have either, so only padding speaks for Base64 there. */
function delimiterOf(joining: DataNode, fields: number, isFromApi: boolean): Key {
  const node = fieldOf(fieldOf(joining, 'delimitedbytes'), 'delimiter');
  if (!node && fields === 1) return EMPTY_KEY;
  const written = node && scalarOf(node, 'a delimiter');
  if (!written)
    throw syntaxError(
      'The schema does not say how its fields are joined',
      joining,
      'Its “encoding” needs “delimitedBytes” with a “delimiter”, or “orderedCodeBytes”.',
    );
  return ((isFromApi || written.endsWith('=')) && fromCanonicalBase64(written)) || keyOfText(written);
}

function readField(field: DataNode): SchemaField {
  const name = scalarOf(fieldOf(field, 'fieldname') ?? field, 'a “fieldName”');
  const type = fieldOf(field, 'type');
  const encodingOf = (kind: string): DataNode | undefined => fieldOf(fieldOf(type, kind), 'encoding');
  const integer = (node: DataNode | undefined): string =>
    fieldOf(node, 'orderedcodebytes') ? USUAL.orderedLong : USUAL.long;
  const base = { name, modifiers: [], span: { from: field.from, to: field.to } };
  if (fieldOf(type, 'int64type')) return { ...base, encoding: integer(encodingOf('int64type')) };
  if (fieldOf(type, 'timestamptype'))
    return {
      ...base,
      encoding: integer(fieldOf(encodingOf('timestamptype'), 'unixmicrosint64')),
      modifiers: ['micros'],
    };
  if (fieldOf(type, 'stringtype')) {
    const escape = fieldOf(fieldOf(encodingOf('stringtype'), 'utf8bytes'), 'nullescapechar');
    return {
      ...base,
      encoding: USUAL.text(),
      nullEscape: (escape && keyOfText(scalarOf(escape, 'a character'))) || undefined,
    };
  }
  if (!fieldOf(type, 'bytestype'))
    throw syntaxError(
      `A key cannot hold the type of ${quote(name)}`,
      type ?? field,
      'It takes “bytesType”, “stringType”, “int64Type” and “timestampType”.',
    );
  const escapes = fieldOf(fieldOf(encodingOf('bytestype'), 'raw'), 'escapenulls');
  const isEscaped = escapes !== undefined && scalarOf(escapes, 'true or false') === 'true';
  return { ...base, encoding: USUAL.bytes(), nullEscape: isEscaped ? ('\0' as Key) : undefined };
}

/** The same values, with their bytes changed on the way. */
function through(encoding: Encoding, write: (bytes: Key) => Key, read: (bytes: Key) => Key | undefined): Encoding {
  const { width, lengthAt } = encoding;
  const inner = (outer: Key): Key | undefined => {
    const bytes = read(outer);
    const length = bytes && lengthAt ? lengthAt(bytes, 0) : width;
    return bytes !== undefined &&
      write(bytes) === outer &&
      (length ?? bytes.length) === bytes.length &&
      (bytes !== '' || encoding.kind === 'text')
      ? bytes
      : undefined;
  };
  return {
    ...encoding,
    width: undefined,
    lengthAt: undefined,
    takesAnyBytes: false,
    read(outer: Key) {
      const bytes = inner(outer);
      return bytes === undefined ? undefined : encoding.read(bytes);
    },
    write: (value: never) => write(encoding.write(value)),
  } as Encoding;
}

function withZerosEscaped(encoding: Encoding): Encoding {
  return through(
    encoding,
    (bytes) => (bytes === '' ? '\0\0' : bytes.replaceAll('\0', '\0\xff')) as Key,
    (bytes) => (bytes === '\0\0' ? '' : bytes.replaceAll('\0\xff', '\0')) as Key,
  );
}

/** A key with a NULL then does not fit, and is shown as bytes. */
function withNullEscape(encoding: Encoding, escape: Key): Encoding {
  const isAllEscapes = (bytes: Key): boolean => bytes.replaceAll(escape, '') === '';
  const escaped = through(
    encoding,
    (bytes) => (isAllEscapes(bytes) ? bytes + escape : bytes) as Key,
    (bytes) => (isAllEscapes(bytes) ? bytes.slice(escape.length) : bytes) as Key,
  );
  return { ...escaped, sorts: escape === '\0' };
}
