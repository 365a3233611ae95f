import * as v from 'valibot';
import type { InputOrigin } from '../../core/view/fields.ts';

/** The parts of version 1 that have changed. All else kept its name and meaning. */
export const version1 = v.looseObject({
  scan: v.optional(
    v.looseObject({
      samplesOrigin: v.nullish(v.string()),
      baseline: v.nullish(
        v.object({ source: v.nullish(v.string()), format: v.nullish(v.string()), table: v.nullish(v.string()) }),
      ),
    }),
    {},
  ),
  decode: v.nullish(v.looseObject({ cellsArePrivate: v.nullish(v.boolean()) })),
  chunks: v.nullish(v.looseObject({})),
});

export function fromVersion1({ scan, decode, chunks, ...rest }: v.InferOutput<typeof version1>): object {
  const { samplesOrigin, baseline } = scan;
  const live: InputOrigin = { kind: 'live', label: 'Read from a live table', isPrivate: true };
  return {
    ...rest,
    keyspan: 2,
    scan: {
      ...scan,
      baseline: baseline ? (baseline.source ?? '') : null,
      baselineFormat: baseline?.format,
      baselineTable: baseline?.table,
      origins: samplesOrigin ? { samples: fetchedOrigin(samplesOrigin) } : {},
    },
    // Version 1 kept the single value private together with the rows.
    decode: { ...decode, origins: decode?.cellsArePrivate ? { cells: live, value: live } : {} },
    chunks: chunks ?? {},
  };
}

function fetchedOrigin(label: string): InputOrigin {
  const [, project, instance, table] = /from (\S+) \/ (\S+) \/ (\S+)/.exec(label) ?? [];
  return { kind: 'live', label, ...(project && instance && table && { table: { project, instance, table } }) };
}
