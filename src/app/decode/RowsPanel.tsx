import { useMemo, type ReactElement } from 'react';
import { mayDeclareTypes } from '../../decode/may-declare.ts';
import { isProtoFile } from '../../decode/structures/proto-text.ts';
import { mainSlot, originOf, withFields, withOrigin, type Slot } from '../../document/inputs.ts';
import { Editor } from '../editor/Editor.tsx';
import { change, changeView, currentDocument, useDecode } from '../state/store.ts';
import { namedOptions, Segmented, Select } from '../widgets/Choice.tsx';
import { Findings } from '../widgets/Findings.tsx';
import { LinkButton } from '../widgets/LinkButton.tsx';
import { Workbench } from '../widgets/Workbench.tsx';
import { type Answer, isWorking, type JobProgress } from '../worker/use-job.ts';
import { CellsCard } from './CellsCard.tsx';

const ROWS = mainSlot('decode');
const DDL: Slot = { view: 'decode', field: 'ddl' };

function includeLiveRows(): void {
  change('including the live rows', (document) =>
    withOrigin(document, ROWS, { ...originOf(document, ROWS)!, isPrivate: false }),
  );
}

/** A DDL of its own starts as a copy of the Scan view's. */
function takeTypesFrom(owner: 'scan' | 'own'): void {
  const { scan, decode } = currentDocument();
  if ((owner === 'scan') === (decode.ddl === null)) return;
  const copied = mayDeclareTypes(scan.source) ? scan.source : '';
  change('the choice of DDL', (document) =>
    withOrigin(withFields(document, 'decode', { ddl: owner === 'scan' ? null : copied }), DDL, undefined),
  );
}

export function RowsPanel({ answer, job }: { answer: Answer<'cells'> | undefined; job: JobProgress }): ReactElement {
  const { listSpelling, ddl, origins } = useDecode((decode) => decode);
  const findings = answer?.result.findings ?? [];
  const annotationsOf = useMemo(
    () =>
      answer && {
        text: { text: answer.request.request.text, findings: answer.result.findings },
        source: { text: answer.request.request.source ?? '', findings: answer.result.findings },
      },
    [answer],
  );

  return (
    <Workbench
      inputs={
        <>
          <section className="panel grow" aria-label="Rows">
            <div className="panel-head">
              <h2>Rows</h2>
              {answer && (listSpelling !== null || answer.result.spellings.length > 1) && (
                <Select
                  label="Spelling of the lines"
                  value={listSpelling ?? ''}
                  options={[
                    { value: '', label: 'Each line as it looks' },
                    ...[...new Set([...answer.result.spellings, ...(listSpelling ? [listSpelling] : [])])].map(
                      (value) => ({ value, label: `All as ${value}` }),
                    ),
                  ]}
                  onChange={(next) => changeView('the choice of spelling', 'decode', { listSpelling: next || null })}
                />
              )}
              {origins['cells']?.isPrivate && (
                <LinkButton className="push" onClick={includeLiveRows}>
                  Include these live cells in links
                </LinkButton>
              )}
            </div>
            <Editor
              label="Rows text"
              input="text"
              slot={ROWS}
              syntax="keys"
              wraps={false}
              placeholder={'Output of an HBase scan or get, or of\ncbt read; or keys or values, one a line'}
              annotations={annotationsOf?.text}
            />
          </section>
          <section className="panel types" aria-label="Types">
            <div className="panel-head">
              <h2 className="grow">Types from</h2>
              <Segmented
                label="Where the types come from"
                value={ddl === null ? 'scan' : 'own'}
                onChange={(next) => takeTypesFrom(next)}
                options={namedOptions({ scan: "Scan's DDL", own: 'This text' })}
              />
            </div>
            <Editor
              label="DDL text"
              input="source"
              slot={DDL}
              borrows={mainSlot('scan')}
              syntax={isProtoFile(ddl ?? '') ? 'code' : 'sql'}
              placeholder="Optional: a Flink DDL, or a .proto file"
              annotations={annotationsOf?.source}
            />
          </section>
        </>
      }
    >
      <CellsCard answer={answer} job={job} />
      <Findings
        findings={findings}
        verdict={isWorking(job) ? undefined : answer?.result.verdict}
        texts={{ text: answer?.request.request.text, source: answer?.request.request.source }}
      />
    </Workbench>
  );
}
