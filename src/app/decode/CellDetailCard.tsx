import { type ReactElement, useEffect, useMemo, useState } from 'react';
import type { Span } from '../../core/base/finding.ts';
import { count, number, printable, shorten } from '../../core/base/words.ts';
import { sliceKey } from '../../core/keys/key.ts';
import type { CellsRequest } from '../../decode/analyse.ts';
import { ROW_KEY } from '../../decode/cell-types.ts';
import type { CellDetail, DetailRequest } from '../../decode/detail.ts';
import { openInDecode, pinKey } from '../state/actions.ts';
import { reveal } from '../state/pointer.ts';
import { currentDocument } from '../state/store.ts';
import { LinkButton } from '../widgets/LinkButton.tsx';
import { Paragraph } from '../widgets/Prose.tsx';
import { askWorkerOf } from '../worker/use-job.ts';
import { BytesAndFields } from './BytesAndFields.tsx';
import { setColumnType } from './RowsTable.tsx';
interface Props {
  readonly request: CellsRequest;
  readonly wanted: DetailRequest;
  readonly isList: boolean;
}

/** The chosen cell or key: its bytes beside its fields, and its versions. */
export function CellDetailCard({ request, wanted: inTable, isList }: Props): ReactElement | null {
  /** A version, or another cell of the row, that is chosen here. It lasts while the table's choice does. */
  const [inCard, setInCard] = useState<{ from: DetailRequest; cell: number } | null>(null);
  const wanted = useMemo(
    () => (inCard?.from === inTable ? { cell: inCard.cell, isKey: false } : inTable),
    [inCard, inTable],
  );
  const [shown, setShown] = useState<{ detail: CellDetail; wanted: DetailRequest }>();
  const [chosen, setChosen] = useState<Span | null>(null);
  useEffect(() => {
    let isWanted = true;
    const show = (detail: CellDetail): void => {
      if (!isWanted) return;
      setShown({ detail, wanted });
      setChosen(null);
    };
    // The table says so when its worker fails.
    askWorkerOf('cells', 'cellDetail', { request, ...wanted }).then(show, () => undefined);
    return () => {
      isWanted = false;
    };
  }, [request, wanted]);
  if (!shown) return null;

  const { title, stored, bytes, fields, why, problem, rivals, span, related } = shown.detail;
  const { isKey, cell } = shown.wanted;
  const size = count(stored.length, 'byte') + (bytes === stored ? '' : `, shown inflated to ${number(bytes.length)}`);
  const openAsValue = (): void =>
    openInDecode(chosen ? sliceKey(bytes, chosen.from, chosen.to) : stored, currentDocument().decode.origins['cells']);
  return (
    <section className="card" aria-label="Chosen cell">
      <div className="panel-head wrap detail-head">
        <h2 className="clipped">{title}</h2>
        <span className="muted grow">{size}</span>
        {(isKey || isList) && stored !== '' && <LinkButton onClick={() => pinKey(stored)}>Pin in Scan</LinkButton>}
        {stored !== '' && (
          <LinkButton onClick={openAsValue}>{chosen ? 'Other readings of these bytes' : 'Other readings'}</LinkButton>
        )}
        <LinkButton onClick={() => reveal('text', span)}>Show its text</LinkButton>
      </div>
      <div className="panel-body stack">
        {why !== '' && <Paragraph className="muted" text={why} />}
        {problem !== undefined && <Paragraph className="warning-text" text={`${problem}.`} />}
        <BytesAndFields bytes={bytes} fields={fields} chosen={chosen} onChoose={setChosen} />
        {rivals.map(({ type, value }) => (
          <p key={type}>
            <b>{type}</b> fits this column as well, and reads <code>{printable(shorten(value, 300))}</code>.{' '}
            <LinkButton onClick={() => setColumnType(isList ? ROW_KEY : title, type)}>Use {type}</LinkButton>
          </p>
        ))}
        {!isKey && related.length === 1 && related[0]!.label !== '' && (
          <p className="muted">Written at {related[0]!.label}</p>
        )}
        {related.length > (isKey ? 0 : 1) && (
          <div className="related-cells">
            <table aria-label={isKey ? 'Cells of the row' : 'Versions'}>
              <tbody>
                {related.map((each) => (
                  <tr key={each.cell} className={!isKey && each.cell === cell ? 'chosen' : undefined}>
                    <th scope="row">
                      <LinkButton className="mono" onClick={() => setInCard({ from: inTable, cell: each.cell })}>
                        {shorten(each.label, 40) || 'no time'}
                      </LinkButton>
                    </th>
                    <td className="mono">
                      {each.tag && <span className="tag">{each.tag}</span>} {each.text}
                    </td>
                  </tr>
                ))}
              </tbody>
            </table>
          </div>
        )}
        {!isKey && related.length > 1 && (
          <p className="muted">Flink reads only the newest version that is not deleted.</p>
        )}
      </div>
    </section>
  );
}
