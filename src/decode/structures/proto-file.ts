import protobuf from 'protobufjs';
import { caught, collapse, type Diagnostic } from '../../core/base/finding.ts';
import { lineAround, LineIndex } from '../../core/base/lines.ts';
import { list, quote } from '../../core/base/words.ts';
import type { FieldShape, Message } from './shapes.ts';
import { SCALARS } from './wire.ts';

/* The messages of `.proto` files. The library only parses them: its decoders are made with `eval`, which the page forbids. */

const WELL_KNOWN = ['any', 'duration', 'empty', 'field_mask', 'struct', 'timestamp', 'wrappers'].map(
  (name) => `google/protobuf/${name}.proto`,
);

/** Several files may stand one after another. What stands before an error still counts. */
export function readProtoFiles(text: string, diagnostics: Diagnostic[]): Message[] {
  const root = new protobuf.Root();
  for (const file of WELL_KNOWN) root.addJSON(protobuf.common.get(file)!.nested!);
  const starts = [0, ...Array.from(text.matchAll(/^[ \t]*(?:syntax|edition)\b/gm), ({ index }) => index).slice(1)];
  const lines = new LineIndex(text);
  let isWhole = true;
  for (const [at, from] of starts.entries()) {
    const failure = caught(() => protobuf.parse(text.slice(from, starts[at + 1]), root, { keepCase: true }));
    if (!(failure instanceof Error)) continue;
    const [, why = failure.message, line = '1'] = /^(.*) \(line (\d+)\)$/.exec(failure.message) ?? [];
    const span = lineAround(
      text,
      lines.startOf(Math.min(lines.lineOf(text.length), lines.lineOf(from) + Number(line) - 1)),
    );
    const detail = `The parser says ${quote(why)}. Cells are read by field number until it is fixed.`;
    diagnostics.push({ code: 'syntax', title: 'The .proto file cannot be read here', detail, span, input: 'source' });
    isWhole = false;
  }
  if (!isWhole) return [];

  const own = typesIn(root).filter(({ fullName }) => !fullName.startsWith('.google.protobuf.'));
  const unknown = own.flatMap(({ fieldsArray }) =>
    fieldsArray.filter((field) => !isBuiltIn(field.type) && !declarationOf(field)),
  );
  diagnostics.push(...collapse(unknown, (field) => unknownType(text, field)));
  const made = new Map<protobuf.Type, Message>();
  const messageOfType = (type: protobuf.Type): Message => {
    const fields = (): [number, FieldShape][] =>
      type.fieldsArray.flatMap((field) =>
        shapeOfDeclared(field, messageOfType).map((shape): [number, FieldShape] => [field.id, shape]),
      );
    if (!made.has(type)) made.set(type, { name: type.fullName.slice(1), fields: new Map(fields()) });
    return made.get(type)!;
  };
  const borrowed = own
    .flatMap(({ fieldsArray }) => fieldsArray.map(declarationOf))
    .filter((each) => each instanceof protobuf.Type);
  return Array.from(new Set([...own, ...borrowed]), messageOfType);
}

function typesIn({ nestedArray }: protobuf.NamespaceBase): protobuf.Type[] {
  return nestedArray.flatMap((each) => [
    ...(each instanceof protobuf.Type ? [each] : []),
    ...(each instanceof protobuf.Namespace ? typesIn(each) : []),
  ]);
}

function isBuiltIn(type: string): boolean {
  return type === 'string' || type === 'bytes' || (type !== 'varint' && Object.hasOwn(SCALARS, type));
}

function declarationOf({ parent, type }: protobuf.Field): protobuf.ReflectionObject | null {
  return parent!.lookup(type, [protobuf.Type, protobuf.Enum]);
}

/** None for a type that is not declared. */
function shapeOfDeclared(field: protobuf.Field, messageOfType: (type: protobuf.Type) => Message): FieldShape[] {
  const declared = isBuiltIn(field.type) ? undefined : declarationOf(field);
  if (declared === null) return [];
  const shape: FieldShape = {
    name: field.name,
    type: field.type,
    isRepeated: field.repeated,
    ...(declared instanceof protobuf.Enum && { type: 'int32', names: declared.valuesById }),
    ...(declared instanceof protobuf.Type && { type: 'message', message: () => messageOfType(declared) }),
  };
  if (!(field instanceof protobuf.MapField)) return [shape];
  const fields = new Map([
    [1, { name: 'key', type: field.keyType, isRepeated: false }],
    [2, { ...shape, name: 'value' }],
  ]);
  return [
    {
      name: field.name,
      type: 'message',
      isRepeated: true,
      isMap: true,
      message: () => ({ name: 'map entry', fields }),
    },
  ];
}

function unknownType(text: string, { type, name }: protobuf.Field): Diagnostic {
  const imports = Array.from(text.matchAll(/^[ \t]*import\b[^"\n]*"([^"\n]*)"/gm)).filter(
    ([, file]) => !WELL_KNOWN.includes(file!),
  );
  const remedy =
    imports.length > 0
      ? `Add the file that declares it. This one imports ${list(imports.map(([, file]) => quote(file!)))}.`
      : 'Add the file that declares it.';
  const use = text.search(new RegExp(String.raw`(?<![\w.])${type.replaceAll('.', String.raw`\.`)}[\s>]+${name}\b`));
  return {
    code: 'missing-type',
    title: `The .proto file does not declare ${quote(type)}`,
    detail: `So ${quote(name)} is read by its number. ${remedy}`,
    span: lineAround(text, Math.max(0, use)),
    input: 'source',
  };
}
