import { useState, type ReactElement } from 'react';
import { describeReaders, type Lookup } from '../../chunks/key-lookup.ts';
import { withoutTypedWrapping } from '../../chunks/keys/split-value.ts';
import { count } from '../../core/base/words.ts';
import { withFields, withItems, withNewText, type Slot } from '../../document/inputs.ts';
import type { PictureModel } from '../canvas/model.ts';
import { usePinInView } from '../canvas/use-pin-in-view.ts';
import { removeKey, withKey } from '../state/actions.ts';
import { change, setViewState, useChunks } from '../state/store.ts';
import { Chips } from '../widgets/Chips.tsx';
import { CodeBlock } from '../widgets/CodeBlock.tsx';
import { Paragraph, Prose } from '../widgets/Prose.tsx';
import type { Answer } from '../worker/use-job.ts';
import { EVENT } from './event-input.ts';

const KEYS: Slot = { view: 'chunks', field: 'keys' };

export function addLookup(key: string): void {
  change('looking up a key', (document) => withKey(document, KEYS, key));
}

/** The keys of the other events stay, as if they had been typed. */
function removeEvents(kept: readonly string[], activeKey: number): void {
  change('removing the event', (document) => {
    const keys = [...new Set([...document.chunks.keys, ...kept])];
    return withFields(withItems(withNewText(document, EVENT, ''), KEYS, keys), 'chunks', { activeKey });
  });
}

export function LookupCard({
  answer,
  model,
}: {
  answer: Answer<'chunks'> | undefined;
  model: PictureModel | null;
}): ReactElement {
  const keys = useChunks((chunks) => chunks.keys);
  const [typed, setTyped] = useState('');
  const lookups = answer?.result.lookups ?? [];
  const eventKeys = lookups.slice(answer?.request.keys?.length).map(({ text }) => text);
  const shown = [...keys, ...eventKeys];
  const wanted = useChunks((chunks) => chunks.activeKey);
  // An event that gives no key must not seem to have found the one before it.
  const isKeyless = Boolean(answer?.result.event) && eventKeys.length === 0 && wanted >= shown.length;
  const active = isKeyless ? -1 : Math.min(wanted, shown.length - 1);
  const lookup = lookups.find(({ text }) => text === shown[active]);
  usePinInView(model, lookup?.text, active);
  const types = answer?.result.keyType.types ?? [];

  return (
    <section className="card" aria-label="Lookup">
      <div className="panel-head">
        <h2>Lookup</h2>
        <strong className={`push clipped ${lookup?.chunk ? 'in' : 'out'}`} role="status">
          {lookup && outcomeOf(lookup)}
        </strong>
      </div>
      <div className="panel-body stack">
        <form
          className="row"
          onSubmit={(event) => {
            event.preventDefault();
            if (typed.trim() !== '') addLookup(withoutTypedWrapping(typed));
            setTyped('');
          }}
        >
          <input
            className="mono grow"
            aria-label="Key to look up"
            data-unsubmitted=""
            placeholder={`Key: ${types.join(', ')}`}
            value={typed}
            onChange={(event) => setTyped(event.target.value)}
          />
          <button>Look up</button>
        </form>
        {shown.length === 0 ? (
          <p className="muted">Type a key, or paste a change event, to find the chunk that holds it.</p>
        ) : (
          <Chips
            items={shown}
            active={active}
            onChoose={(activeKey) => setViewState('chunks', { activeKey })}
            onRemove={(index, activeKey) =>
              index < keys.length
                ? removeKey(KEYS, index, activeKey)
                : removeEvents(eventKeys.toSpliced(index - keys.length, 1), activeKey)
            }
          />
        )}
        {lookup && <LookupDetail lookup={lookup} />}
      </div>
    </section>
  );
}

function outcomeOf({ failure, chunk }: Lookup): string {
  if (failure) return 'No key of this table';
  return chunk ? `In ${chunk}` : 'In no chunk';
}

function LookupDetail({ lookup }: { lookup: Lookup }): ReactElement {
  const { failure, reason, path, select, collations, collationSql, chunk } = lookup;
  return (
    <>
      <Paragraph className={failure ? 'warning-text' : undefined} text={failure ?? reason} />
      {collations.length > 0 && (
        <table className="plain" aria-label="The chunk in each order">
          <tbody>
            <tr>
              <th scope="row">Java (change events)</th>
              <td className="mono">{chunk ?? 'no chunk'}</td>
              <td />
            </tr>
            {collations.map((each) => (
              <tr key={each.name}>
                <th scope="row">MySQL {each.name}</th>
                <td className="mono">{describeReaders(each)}</td>
                <td>
                  {each.differs && <span className="out">≠ differs</span>}{' '}
                  {each.isApproximate && <span className="tag">approximate</span>}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {path.length > 0 && (
        <details open={path.length <= 4}>
          <summary>The search, in {count(path.length, 'step')}</summary>
          <table className="plain" aria-label="Path of the search">
            <tbody>
              {path.map((probe, index) => (
                <tr key={index}>
                  <th scope="row">{probe.step}</th>
                  <td className="mono">{probe.chunk}</td>
                  <td>
                    <Prose text={probe.reason} />
                  </td>
                </tr>
              ))}
            </tbody>
          </table>
        </details>
      )}
      {select && <CodeBlock title="The SELECT that reads this chunk" text={select} />}
      {collationSql && collations.some(({ differs }) => differs) && (
        <CodeBlock title="SQL to check it" text={collationSql} />
      )}
    </>
  );
}
