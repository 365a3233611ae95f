import type { ReactElement } from 'react';
import type { Key } from '../../core/keys/key.ts';
import { isComputed } from '../../design/cut-keys.ts';
import { buildKey } from '../../layout/write-key.ts';
import { useParts } from '../layout/use-parts.ts';
import { changeView, useDesign } from '../state/store.ts';
import { Built } from '../widgets/Built.tsx';
import { TextField } from '../widgets/TextField.tsx';

export function KeyBuilder({ example }: { example: Key | undefined }): ReactElement {
  const reader = useParts();
  const values = useDesign((design) => design.values);
  const parts = reader?.layout.parts ?? [];
  const examples = example === undefined ? undefined : reader?.partsOf(example, false);
  const given = parts.map(({ name }) => (Object.hasOwn(values, name) ? values[name] : undefined));
  const type = (name: string, value: string): void => {
    const others = Object.entries(values).filter(([each]) => each !== name);
    const next = Object.fromEntries(value === '' ? others : [...others, [name, value]]);
    changeView('typing in the key builder', 'design', { values: next }, { run: `value ${name}` });
  };
  return (
    <section className="card" aria-label="Build a key">
      <div className="panel-head">
        <h2>Build a key or a prefix</h2>
      </div>
      <div className="panel-body stack">
        <div className="fields">
          {parts.map((part, at) => (
            <TextField
              key={part.name}
              label={part.name}
              placeholder={isComputed(part) ? 'computed' : examples?.[at]?.value}
              value={given[at] ?? ''}
              onChange={(value) => type(part.name, value)}
            />
          ))}
        </div>
        {given.some(Boolean) ? (
          <Built build={() => buildKey(reader!.layout, given)} hasParts />
        ) : (
          <p className="muted">
            {reader
              ? 'Fill in the leading parts for a prefix, or all of them for a key.'
              : 'Type a key layout at the top first.'}
          </p>
        )}
      </div>
    </section>
  );
}
