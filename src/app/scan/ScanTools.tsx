import { useState, type ReactElement } from 'react';
import type { ScanResult } from '../../scan/explain/result.ts';
import { pictureItems } from '../canvas/picture-items.ts';
import { lazyDialog } from '../loading/lazy-part.tsx';
import { Menu } from '../widgets/Menu.tsx';
import { keepAsBaseline, startEmptyBaseline } from './baseline.ts';
import type { ScanModel } from './scan-model.ts';
import { checkAsSet, startCutting } from './sets/actions.ts';

const ExportDialog = lazyDialog(() => import('./ExportDialog.tsx'));
const SummaryDialog = lazyDialog(() => import('./SummaryDialog.tsx'));

interface Props {
  readonly result: ScanResult;
  readonly model: ScanModel;
  /** The picture on screen, which may be of a salt's buckets. */
  readonly shown: ScanModel;
  readonly scaleNote: string;
}

export function ScanTools({ result, model, shown, scaleNote }: Props): ReactElement {
  const [dialog, setDialog] = useState<'lane' | 'summary' | null>(null);
  return (
    <>
      {!model.diagram.isRecord && (
        <Menu
          label="Jobs"
          items={[
            {
              label: 'Cut into jobs',
              hint: 'Jobs of equal size, each a copy of this text with its own bounds',
              run: startCutting,
            },
            { label: 'Check a set of jobs', hint: 'Gaps and overlaps between this job and others', run: checkAsSet },
          ]}
        />
      )}
      <Menu
        label="Compare"
        items={[
          { label: 'Keep this plan as the baseline', hint: 'Then edit it, and see what changes', run: keepAsBaseline },
          {
            label: 'Paste a baseline…',
            hint: 'The plan before, in any format',
            run: startEmptyBaseline,
          },
        ]}
      />
      <Menu
        label="Export"
        items={[
          {
            label: 'A lane as code…',
            hint: 'Options, SQL, Java, Python, Go, Node, HBase shell, cbt, RowSet, parts, a list or CSV',
            run: () => setDialog('lane'),
          },
          {
            label: 'Markdown summary…',
            hint: 'The answer, the findings and a link, for a ticket',
            run: () => setDialog('summary'),
          },
          ...pictureItems(shown, result, scaleNote),
        ]}
      />

      {dialog === 'lane' && <ExportDialog result={result} model={model} onClose={() => setDialog(null)} />}
      {dialog === 'summary' && <SummaryDialog result={result} model={model} onClose={() => setDialog(null)} />}
    </>
  );
}
