import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import protobuf from 'protobufjs';
import type { Plugin } from 'vite';

const MODULE = 'virtual:bigtable-descriptor';
const SERVICES = {
  'google.bigtable.v2.Bigtable': ['SampleRowKeys', 'ReadRows'],
  'google.bigtable.admin.v2.BigtableTableAdmin': ['ListTables'],
};

/** Builds the descriptor of the three calls that the proxy makes. It has no other, so the proxy cannot write. */
export const bigtableDescriptor: Plugin = {
  name: 'bigtable-descriptor',
  resolveId: (id) => (id === MODULE ? `\0${MODULE}` : null),
  load: (id) => (id === `\0${MODULE}` ? `export default ${JSON.stringify(prunedDescriptor())}` : null),
};

function prunedDescriptor(): protobuf.INamespace {
  const folder = dirname(createRequire(import.meta.url).resolve('google-proto-files/package.json'));
  const root = new protobuf.Root();
  root.resolvePath = (_, target) => join(folder, target);
  root
    .loadSync(['google/bigtable/v2/bigtable.proto', 'google/bigtable/admin/v2/bigtable_table_admin.proto'])
    .resolveAll();

  const pruned = new protobuf.Root();
  const copied = new Set<protobuf.ReflectionObject>();
  const copy = (type: protobuf.Type | protobuf.Enum | null): void => {
    if (!type || copied.has(type)) return;
    copied.add(type);
    if (type.parent instanceof protobuf.Type) copy(type.parent);
    else pruned.define(type.parent!.fullName.slice(1), { [type.name]: type.toJSON() });
    if (!(type instanceof protobuf.Type)) return;
    for (const field of type.fieldsArray) copy(field.resolvedType);
    for (const inner of type.nestedArray) if (inner instanceof protobuf.Type) copy(inner);
  };
  for (const [path, names] of Object.entries(SERVICES)) {
    const service = root.lookupService(path);
    const methods = names.map((name) => service.methods[name]!);
    for (const method of methods) [method.resolvedRequestType, method.resolvedResponseType].forEach(copy);
    const entries = methods.map(
      ({ name, requestType, responseType, responseStream }) =>
        [name, { requestType, responseType, responseStream, comment: '' }] as const,
    );
    pruned.define(service.parent!.fullName.slice(1), { [service.name]: { methods: Object.fromEntries(entries) } });
  }
  return pruned.toJSON();
}
