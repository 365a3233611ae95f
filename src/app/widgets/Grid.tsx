import { useVirtualizer } from '@tanstack/react-virtual';
import { useEffect, useId, useRef, type KeyboardEvent, type ReactElement, type ReactNode } from 'react';
import { LinkButton } from './LinkButton.tsx';

export interface GridColumn {
  readonly title: string;
  /** A CSS grid track. */
  readonly width: string;
  readonly className?: string;
  readonly sort?: { readonly isActive: boolean; toggle(this: void): void };
  cell(row: number): ReactNode;
}

interface Props {
  readonly label: string;
  readonly columns: readonly GridColumn[];
  readonly rowCount: number;
  /** -1 for none. */
  readonly activeRow: number;
  readonly onActivate: (row: number) => void;
  readonly onOpen?: (row: number) => void;
  readonly rowClass?: (row: number) => string;
  readonly hidesHeader?: boolean;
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
  onActivate,
  onOpen,
  rowClass,
  hidesHeader,
  minWidth,
}: Props): ReactElement {
  const scroller = useRef<HTMLDivElement>(null);
  const id = useId();
  const headerHeight = hidesHeader ? 0 : ROW_HEIGHT;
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
    if (event.key === 'Enter' && activeRow >= 0) onOpen?.(activeRow);
    else if (step === undefined) return;
    else onActivate(Math.min(rowCount - 1, Math.max(0, activeRow + step)));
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
      aria-activedescendant={items.some(({ index }) => index === activeRow) ? `${id}-${activeRow}` : undefined}
      onKeyDown={onKeyDown}
    >
      <div
        role="row"
        aria-rowindex={1}
        className={hidesHeader ? 'unseen' : 'grid-row grid-head'}
        style={hidesHeader ? undefined : style}
      >
        {columns.map(({ title, className, sort }) => (
          <div
            key={title}
            role="columnheader"
            className={className?.replace('mono', '')}
            aria-sort={sort?.isActive ? 'descending' : undefined}
          >
            {sort ? (
              <LinkButton onClick={sort.toggle}>
                {title}
                {sort.isActive && ' ↓'}
              </LinkButton>
            ) : (
              title
            )}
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
            onClick={() => onActivate(index)}
            onDoubleClick={() => onOpen?.(index)}
          >
            {columns.map((column) => {
              const content = column.cell(index);
              return (
                <div
                  key={column.title}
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
