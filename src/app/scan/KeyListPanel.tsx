import { type ReactElement, useMemo, useState } from 'react';
import { textAt } from '../../core/base/packed.ts';
import { count, number } from '../../core/base/words.ts';
import { readableKey } from '../../core/keys/escaped.ts';
import type { Key } from '../../core/keys/key.ts';
import { withFields, withNewText } from '../../document/inputs.ts';
import type { PlanDocument } from '../../document/schema.ts';
import { UNKNOWN_HASH } from '../../layout/write-key.ts';
import type { Fate } from '../../scan/analysis/listed/groups.ts';
import { KEYS_WITHHELD } from '../../scan/state.ts';
import { NO_KEYS } from '../../tables/keys/model.ts';
import { Editor } from '../editor/Editor.tsx';
import { PartChips } from '../layout/PartChips.tsx';
import { useParts, useShownParts } from '../layout/use-parts.ts';
import { MoreButton } from '../live/PeekButton.tsx';
import { KEY_LIST, offeringUndo, pinKey } from '../state/actions.ts';
import { notify } from '../state/notices.ts';
import { usePointer } from '../state/pointer.ts';
import { change, changeView, currentDocument, useScan } from '../state/store.ts';
import { Grid, type GridColumn } from '../widgets/Grid.tsx';
import { KeyListChoices } from '../widgets/KeyListChoices.tsx';
import { LinkButton } from '../widgets/LinkButton.tsx';
import type { Answer } from '../worker/use-job.ts';

const FATE_LABELS: Readonly<Record<Fate, string>> = {
  'not read': '✕ not read',
  dropped: '✕ dropped',
  'by bucket': '? by bucket',
  unknown: '? not known',
  returned: 'returned',
};

function removeList(): void {
  const without = (document: PlanDocument): PlanDocument =>
    withFields(withNewText(document, KEY_LIST, ''), 'scan', { keys: null });
  if (currentDocument().scan.keys === '') change('closing the list of keys', without);
  else offeringUndo('Removed the list of keys.', () => change('removing the list of keys', without));
}

export default function KeyListPanel({ answer }: { answer: Answer<'scan'> | undefined }): ReactElement {
  const { keys: text, keysSpelling, origins } = useScan((scan) => scan);
  const [wantsEditor, setWantsEditor] = useState(false);
  const [activeRow, setActiveRow] = useState(-1);
  const isRevealed = usePointer((state) => state.reveal?.input === 'keys');
  if (isRevealed && !wantsEditor) setWantsEditor(true);
  const annotations = useMemo(
    () => answer && { text: answer.request.list?.keys ?? '', findings: answer.result.findings },
    [answer],
  );
  const [shown, known] = [useShownParts(), useParts()];
  const listed = answer?.result.listed;
  // Such a key has no bytes yet, and its bucket only stands in.
  const lacksSalt = (listed?.keysPerEntry ?? 1) > 1;
  const reader = lacksSalt ? known : shown;
  const origin = origins['keys'];
  const rowCount = listed?.keys.ends.length ?? 0;
  const mustEdit = text === '' || (!listed && answer?.request.list?.keys === text);
  const keyAt = (row: number): Key => textAt(listed!.keys, row) as Key;
  const columns: GridColumn[] = [
    {
      title: 'Key',
      width: 'minmax(0, 1fr)',
      className: 'mono',
      cell(row) {
        const parts = reader
          ?.partsOf(keyAt(row), false)
          ?.filter(({ part }) => !lacksSalt || !reader.layout.parts[part]!.salt);
        return parts ? <PartChips parts={parts} /> : readableKey(keyAt(row));
      },
    },
    {
      title: 'What happens',
      width: 'max-content',
      className: 'right',
      cell(row) {
        const { fate, dependsOnCells } = listed!.groups[listed!.groupOf[row]!] ?? {};
        return (
          fate && (
            <span className={fate === 'not read' || fate === 'dropped' ? 'out' : 'muted'}>
              {dependsOnCells ? 'read' : FATE_LABELS[fate]}
            </span>
          )
        );
      },
    },
  ];
  const about = [
    number(rowCount),
    listed && listed.keysPerEntry > 1 && `each in all ${number(listed.keysPerEntry)} buckets`,
    listed && listed.repeats > 0 && `without ${count(listed.repeats, 'repeat')}`,
    origin?.kind === 'file' && `from ${origin.label}`,
  ];
  const isInDoubt = answer?.result.findings.some(
    ({ code, input }) => (code === 'ambiguous' || code === 'uncertain') && input === 'keys',
  );
  const isEditing = wantsEditor || mustEdit;
  return (
    <section className={`panel samples ${isEditing ? 'editing' : ''}`} aria-label="List of keys">
      <div className="panel-head">
        <h2>{origin?.kind === 'live' ? 'The table’s keys' : 'Your keys'}</h2>
        <span className="muted grow clipped">{listed && about.filter(Boolean).join(', ')}</span>
        {!mustEdit && (
          <LinkButton onClick={() => setWantsEditor(!wantsEditor)}>{wantsEditor ? 'Done' : 'Edit'}</LinkButton>
        )}
        <LinkButton aria-label="Remove the list of keys" onClick={removeList}>
          Remove
        </LinkButton>
      </div>
      {(keysSpelling !== null || (listed && (isEditing || isInDoubt))) && (
        <div className="fields panel-fields">
          <KeyListChoices
            input={listed ?? NO_KEYS}
            chosen={keysSpelling}
            onSpelling={(spelling) => changeView('the choice of spelling', 'scan', { keysSpelling: spelling })}
            onColumn={(column) =>
              changeView('the choice of column', 'scan', { keysColumn: column, keysSpelling: null })
            }
          />
        </div>
      )}
      {isEditing ? (
        <Editor
          label="List of keys text"
          input="keys"
          slot={KEY_LIST}
          onEdit={() => setWantsEditor(true)}
          syntax="keys"
          wraps={false}
          placeholder={
            origin?.kind === 'withheld' ? KEYS_WITHHELD : 'A key on each line, a CSV, or HBase or cbt output'
          }
          annotations={annotations}
        />
      ) : (
        <Grid
          label="Listed keys"
          columns={columns}
          rowCount={rowCount}
          activeRow={activeRow < rowCount ? activeRow : -1}
          onActivate={setActiveRow}
          onOpen={(row) =>
            lacksSalt
              ? notify({ topic: 'work', text: `To pin this key, type it with its salt. ${UNKNOWN_HASH}` })
              : pinKey(keyAt(row))
          }
          hidesHeader
        />
      )}
      {origin?.kind === 'live' && (
        <p className="panel-foot muted">
          {origin.label} <MoreButton slot={KEY_LIST} label="More keys" />
        </p>
      )}
    </section>
  );
}
