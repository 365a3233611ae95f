import { type ReactElement, useMemo } from 'react';
import { useShallow } from 'zustand/react/shallow';
import type { Key } from '../../core/keys/key.ts';
import type { CellsRequest } from '../../decode/analyse.ts';
import { cellsRequestOf } from '../../decode/state.ts';
import { holdsOwnText, mainSlot } from '../../document/inputs.ts';
import { LayoutBar } from '../layout/LayoutBar.tsx';
import { useOtherKeys } from '../layout/use-other-keys.ts';
import { PartsContext, useReaderOf } from '../layout/use-parts.ts';
import { setViewState, useDecode, useScan, useStore } from '../state/store.ts';
import { namedOptions, Segmented } from '../widgets/Choice.tsx';
import { TypeList } from '../widgets/TypeList.tsx';
import { useJob } from '../worker/use-job.ts';
import { EncodeCard } from './EncodeCard.tsx';
import { RowsPanel } from './RowsPanel.tsx';
import { ValueCard } from './ValueCard.tsx';

function useRequest(otherKeys: readonly Key[] | undefined): CellsRequest {
  const asked = useDecode(
    useShallow(({ cells, listSpelling, ddl, columnTypes, trailing, nullLiteral }) => ({
      cells,
      listSpelling,
      ddl,
      columnTypes,
      trailing,
      nullLiteral,
    })),
  );
  const borrowed = useScan(useShallow(({ source, table, values }) => ({ source, table, values })));
  const layout = useStore(({ document }) => document.layout);
  return useMemo(
    () => ({ ...cellsRequestOf(asked, borrowed, layout), isLayoutOptional: true, otherKeys }),
    [asked, borrowed, layout, otherKeys],
  );
}

export default function DecodeView(): ReactElement {
  const panel = useDecode((decode) => (decode.panel === 'rows' ? 'rows' : 'value'));
  const others = useOtherKeys(
    'decode',
    useStore(({ document }) => document.layout === ''),
  );
  const request = useRequest(others?.withSamples);
  const choice = useDecode(useShallow(({ sort, filter }) => ({ sort, filter })));
  const { answer, ...job } = useJob(
    'cells',
    useMemo(() => ({ request, choice }), [request, choice]),
  );
  const hasOwnRows = useStore(({ document }) => holdsOwnText(document, mainSlot('decode')));
  const ofOthers = hasOwnRows ? undefined : others?.guess;
  const ofRows = answer?.result.layout;
  const isOfRows = ofRows && (ofRows.origin !== 'guess' || panel === 'rows' || hasOwnRows);
  const inUse = isOfRows ? ofRows : ofOthers;
  const reader = useReaderOf(inUse);
  return (
    <PartsContext value={reader}>
      <main className="decode">
        <LayoutBar inUse={inUse} />
        <div className="decode-bar row">
          <Segmented
            label="What to decode"
            value={panel}
            onChange={(next) => setViewState('decode', { panel: next })}
            options={namedOptions({ value: 'One value', rows: 'Many rows' })}
          />
        </div>
        {panel === 'value' && (
          <div className="sheet">
            <ValueCard />
            <EncodeCard />
          </div>
        )}
        {panel === 'rows' && <RowsPanel answer={answer} job={job} />}
        <TypeList />
      </main>
    </PartsContext>
  );
}
