import { useVirtualizer } from '@tanstack/react-virtual';
import { useEffect, useId, useRef, type KeyboardEvent, type ReactElement, type ReactNode } from 'react';
import { LinkButton } from './LinkButton.tsx';

export interface GridColumn {
  readonly title: string;
  /** A CSS grid track. */
  readonly width: string;
  readonly className?: string;
  readonly sort?: { readonly isActive: boolean; readonly isAscending?: boolean; toggle(this: void): void };
  /** In place of its title. */
  readonly heading?: ReactNode;
  cell(row: number): ReactNode;
}

interface Props {
  readonly label: string;
  readonly columns: readonly GridColumn[];
  readonly rowCount: number;
  /** -1 for none. */
  readonly activeRow: number;
  /** Set where one cell of that row is chosen, and not all of it. */
  readonly activeColumn?: number;
  readonly onActivate: (row: number, column: number) => void;
  readonly onOpen?: (row: number) => void;
  readonly rowClass?: (row: number) => string;
  readonly hidesHeader?: boolean;
  readonly headerLines?: number;
  readonly minWidth?: number;
}

const ROW_HEIGHT = 26;
const PAGE = 10;

/** A table that draws only the rows in sight. */
export function Grid({
  label,
  columns,
  rowCount,
  activeRow,
  activeColumn,
  onActivate,
  onOpen,
  rowClass,
  hidesHeader,
  headerLines = 1,
  minWidth,
}: Props): ReactElement {
  const scroller = useRef<HTMLDivElement>(null);
  const id = useId();
  const headerHeight = hidesHeader ? 0 : ROW_HEIGHT * headerLines;
  // oxlint-disable-next-line react/incompatible-library -- the rule is about React's compiler, which is not used.
  const rows = useVirtualizer({
    count: rowCount,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 8,
    paddingStart: headerHeight,
    scrollPaddingStart: headerHeight,
  });
  useEffect(() => {
    if (activeRow >= 0) rows.scrollToIndex(activeRow);
  }, [rows, activeRow]);

  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.target !== event.currentTarget || rowCount === 0) return;
    const steps: Record<string, number> = {
      ArrowDown: 1,
      ArrowUp: -1,
      PageDown: PAGE,
      PageUp: -PAGE,
      End: rowCount,
      Home: -rowCount,
    };
    const step = steps[event.key];
    const sideways = activeColumn === undefined ? undefined : { ArrowRight: 1, ArrowLeft: -1 }[event.key];
    if (event.key === 'Enter' && activeRow >= 0) onOpen?.(activeRow);
    else if (sideways) {
      const column = Math.min(columns.length - 1, Math.max(0, activeColumn! + sideways));
      onActivate(Math.max(0, activeRow), column);
      scroller
        .current!.querySelector('.grid-head')!
        .children[column]!.scrollIntoView({ block: 'nearest', inline: 'nearest' });
    } else if (step === undefined) return;
    else onActivate(Math.min(rowCount - 1, Math.max(0, activeRow + step)), activeColumn ?? 0);
    event.preventDefault();
  };
  const style = { gridTemplateColumns: columns.map(({ width }) => width).join(' '), minWidth };
  const items = rows.getVirtualItems();
  return (
    <div
      ref={scroller}
      className="grid"
      role="grid"
      tabIndex={0}
      aria-label={label}
      aria-rowcount={rowCount + 1}
      aria-activedescendant={
        items.some(({ index }) => index === activeRow)
          ? [id, activeRow, activeColumn].filter((each) => each !== undefined).join('-')
          : undefined
      }
      onKeyDown={onKeyDown}
    >
      <div
        role="row"
        aria-rowindex={1}
        className={hidesHeader ? 'unseen' : 'grid-row grid-head'}
        style={hidesHeader ? undefined : { ...style, height: headerHeight }}
      >
        {columns.map(({ title, className, sort, heading }, at) => (
          <div
            key={at}
            role="columnheader"
            className={className?.replace('mono', '')}
            aria-sort={sort?.isActive ? (sort.isAscending ? 'ascending' : 'descending') : undefined}
          >
            {heading ??
              (sort ? (
                <LinkButton onClick={sort.toggle}>
                  {title}
                  {sort.isActive && ' ↓'}
                </LinkButton>
              ) : (
                title
              ))}
          </div>
        ))}
      </div>
      <div role="presentation" style={{ height: rows.getTotalSize() - headerHeight, minWidth }}>
        {items.map(({ index, start }) => (
          <div
            key={index}
            id={`${id}-${index}`}
            role="row"
            aria-rowindex={index + 2}
            aria-selected={index === activeRow}
            className={`grid-row ${rowClass?.(index) ?? ''}`}
            style={{ ...style, top: start }}
            onClick={({ target, currentTarget }) =>
              onActivate(
                index,
                Math.max(
                  0,
                  [...currentTarget.children].findIndex((cell) => cell.contains(target as Node)),
                ),
              )
            }
            onDoubleClick={() => onOpen?.(index)}
          >
            {columns.map((column, at) => {
              const content = column.cell(index);
              return (
                <div
                  key={at}
                  id={`${id}-${index}-${at}`}
                  aria-selected={activeColumn === undefined ? undefined : index === activeRow && at === activeColumn}
                  role="gridcell"
                  className={column.className}
                  title={typeof content === 'string' ? content : undefined}
                >
                  {content}
                </div>
              );
            })}
          </div>
        ))}
      </div>
    </div>
  );
}
