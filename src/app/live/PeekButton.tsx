import type { ReactElement } from 'react';
import type { RowRange } from '../../core/ranges/range.ts';
import { originOf, type Slot } from '../../document/inputs.ts';
import { useStore } from '../state/store.ts';
import { LinkButton } from '../widgets/LinkButton.tsx';
import { peek, peekFurther, useLive } from './live.ts';

interface Props {
  readonly table: string | undefined;
  readonly ranges: readonly RowRange[];
  readonly label?: string;
}

/** Shown only where there is a proxy. */
export function PeekButton({ table, ranges, label = 'Peek at rows' }: Props): ReactElement | null {
  return useLive((live) => live.status) ? (
    <>
      <LinkButton onClick={() => peek(table, ranges, 'rows')}>{label}</LinkButton>
      <LinkButton onClick={() => peek(table, ranges, 'keys')}>Keys alone</LinkButton>
    </>
  ) : null;
}

/** Shown only while the table has more than the input holds. */
export function MoreButton({ slot, label }: { slot: Slot; label: string }): ReactElement | null {
  const hasMore = useStore(({ document }) => originOf(document, slot)?.rest !== undefined);
  const { status, call } = useLive((live) => live);
  return status && hasMore ? (
    <LinkButton disabled={call !== null} onClick={() => peekFurther(slot)}>
      {label}
    </LinkButton>
  ) : null;
}
