import type { ReactElement } from 'react';
import { isComputed } from '../../design/cut-keys.ts';
import { sourceOf, USUAL_AMOUNTS } from '../../design/sources.ts';
import { SOURCE_KINDS, type PartSource } from '../../design/state.ts';
import { partClass, useParts } from '../layout/use-parts.ts';
import { useDesign } from '../state/store.ts';
import { LabelledSelect } from '../widgets/Choice.tsx';
import { NumberField } from '../widgets/NumberField.tsx';
import { TextField } from '../widgets/TextField.tsx';
import { setSource } from './actions.ts';

const LABELS: Readonly<Record<PartSource['kind'], readonly [kind: string, amount?: string]>> = {
  counter: ['A counter', 'From'],
  clock: ['The clock', 'ms apart'],
  even: ['One of N, evenly', 'N'],
  skewed: ['One of N, skewed', 'N'],
  uuid: ['A UUID'],
};

/** Where the values of each generated part come from. */
export function SourcesPanel(): ReactElement {
  const parts = useParts()?.layout.parts ?? [];
  const sources = useDesign((design) => design.sources);
  return (
    <section className="panel sources-panel" aria-label="Values of the parts">
      <div className="panel-head">
        <h2>Values of the parts</h2>
      </div>
      <ul className="panel-body">
        {parts.map(
          (part, at) =>
            !isComputed(part) && (
              <li key={part.name} aria-label={`Part ${part.name}`}>
                <code className={`chip clipped ${partClass(at)}`}>{part.name}</code>
                <SourceFields
                  source={sourceOf(part, sources)}
                  onChange={(source, field) => setSource(part.name, source, field)}
                />
              </li>
            ),
        )}
      </ul>
    </section>
  );
}

interface Props {
  readonly source: PartSource;
  readonly onChange: (source: PartSource, field: string) => void;
}

function SourceFields({ source, onChange }: Props): ReactElement {
  const { kind, amount, names } = source;
  const isOneOf = kind === 'even' || kind === 'skewed';
  const amountLabel = isOneOf && names.includes(',') ? undefined : LABELS[kind][1];
  const amountFor = (next: PartSource['kind']): number =>
    USUAL_AMOUNTS[next] === USUAL_AMOUNTS[kind] ? amount : USUAL_AMOUNTS[next];
  return (
    <>
      <LabelledSelect
        label="Generate"
        value={kind}
        options={SOURCE_KINDS.map((value) => ({ value, label: LABELS[value][0] }))}
        onChange={(next) =>
          onChange(
            { kind: next, amount: amountFor(next), names: next === 'even' || next === 'skewed' ? names : '' },
            'source',
          )
        }
      />
      {amountLabel && (
        <NumberField
          label={amountLabel}
          value={amount}
          onChange={(next) => onChange({ ...source, amount: next }, 'amount')}
        />
      )}
      {isOneOf && (
        <TextField
          label="Prefix, or a list"
          placeholder="a, b, c"
          value={names}
          onChange={(text) => onChange({ ...source, names: text }, 'names')}
        />
      )}
    </>
  );
}
