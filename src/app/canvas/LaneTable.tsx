import { useMemo, useState, type ReactElement, type ReactNode } from 'react';
import { textAt } from '../../core/base/packed.ts';
import { count, number } from '../../core/base/words.ts';
import { barAt, type BarRef, type Diagram, type Lane } from '../../picture/diagram.ts';
import { toCsv } from '../../text/csv.ts';
import { copy } from '../shell/files.ts';
import { Select } from '../widgets/Choice.tsx';
import { Grid, type GridColumn } from '../widgets/Grid.tsx';
import { revealBar } from './keys.ts';
import { bringIntoView, select, type PictureModel } from './model.ts';
import { searchLane, TableRows, type Search } from './table-rows.ts';

/** Draws a field for a key. `jump` takes the id of the stop that the key would have. */
export type SearchField = (jump: (stopId: string) => void) => ReactNode;

interface Props {
  readonly model: PictureModel;
  readonly lane: Lane;
  readonly selected: BarRef | null;
  readonly search: SearchField;
}

export default function LaneTable({ model, lane, selected, search }: Props): ReactElement {
  const { diagram, stops } = model;
  const [sortedBy, setSortedBy] = useState<string | null>(null);
  const [searched, setSearched] = useState<(Search & { readonly diagram: Diagram }) | undefined>();
  const rows = useMemo(() => new TableRows(diagram, lane, sortedBy), [diagram, lane, sortedBy]);
  const ofBar =
    (cell: (own: Lane, bar: number) => string) =>
    (row: number): string => {
      const { lane: own, bar } = rows.at(row);
      return cell(own, bar);
    };
  const refAt = (row: number): BarRef => ({ lane: rows.at(row).lane.id, bar: rows.at(row).bar });
  const textColumns: (GridColumn & { cell(row: number): string })[] = [
    {
      title: lane.isTiling ? 'Id' : 'Name',
      width: lane.tone === 'split' ? '64px' : 'minmax(72px, 1fr)',
      cell: ofBar(({ labels }, bar) => textAt(labels, bar) || number(bar + 1)),
    },
    {
      title: 'Range',
      width: 'minmax(200px, 4fr)',
      className: 'mono',
      cell: ofBar(({ from, to, ends }, bar) => stops.describe(from[bar]!, to[bar]!, ends[bar]!)),
    },
    // A bucket's stops lack the salt, so their bytes are those of no key.
    ...(stops.parts && !diagram.isByBucket
      ? [
          {
            title: 'Bytes',
            width: 'minmax(160px, 3fr)',
            className: 'mono muted',
            cell: ofBar(({ from, to, ends }, bar) => stops.parts!.inBytes(from[bar]!, to[bar]!, ends[bar]!)),
          },
        ]
      : []),
    ...diagram.heights
      .filter((each) => each.lane === lane.id)
      .map(({ title }) => ({
        title,
        width: '104px',
        className: 'right',
        sort: { isActive: title === sortedBy, toggle: () => setSortedBy(title === sortedBy ? null : title) },
        cell: ofBar(({ id }, bar) => textAt(rows.heightsOf(id, title)!.labels, bar)),
      })),
  ];
  const choose = (ref: BarRef): void => {
    const { from, to } = barAt(diagram, ref)!;
    select(model, ref);
    bringIntoView(model, from, to);
  };
  const jump = (stopId: string): void => {
    const outcome = searchLane(model, lane, stops.locate(stopId));
    setSearched(outcome && { ...outcome, diagram });
    if (outcome) choose(outcome.found);
  };
  const copyAll = (): void => {
    const cells = Array.from({ length: rows.count }, (_, row) =>
      textColumns.map((column) => column.cell(row) as string),
    );
    copy(toCsv([textColumns.map(({ title }) => title), ...cells]), count(rows.count, 'row'));
  };
  const activeRow = rows.rowOf(selected);
  const isAboutSelection = searched?.diagram === diagram && activeRow >= 0 && rows.rowOf(searched.found) === activeRow;

  return (
    <div className="lane-table">
      <div className="row wrap top-aligned">
        <Select
          label="Lane"
          value={lane.id}
          options={diagram.lanes.map((each) => ({ value: each.id, label: labelOf(diagram, each) }))}
          onChange={(tableLane) => model.update({ tableLane })}
        />
        <div className="grow">{search(jump)}</div>
        <button onClick={copyAll}>Copy as CSV</button>
      </div>
      <p className="muted" role="status">
        {rows.count === 0 ? 'This lane holds no keys.' : isAboutSelection && searched.note}
      </p>
      <Grid
        label={`${lane.title} lane`}
        columns={textColumns}
        rowCount={rows.count}
        activeRow={activeRow}
        onActivate={(row) => choose(refAt(row))}
        onOpen={(row) => revealBar(model, refAt(row))}
        minWidth={480}
      />
    </div>
  );
}

function labelOf(diagram: Diagram, lane: Lane): string {
  const { lanes, count: rows } = new TableRows(diagram, lane, null);
  return `${lane.title} (${lanes.length > 1 || lane.subtitle === '' ? count(rows, lane.noun) : lane.subtitle})`;
}
