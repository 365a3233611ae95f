import { useState, type ReactElement } from 'react';
import { caught } from '../../core/base/finding.ts';
import { count } from '../../core/base/words.ts';
import { POINTS_EXPORTS } from '../../design/export.ts';
import type { LayoutResult } from '../../design/result.ts';
import { LabelledSelect, optionsOf } from '../widgets/Choice.tsx';
import { CodeBlock } from '../widgets/CodeBlock.tsx';
import { Dialog } from '../widgets/Dialog.tsx';
import { Paragraph } from '../widgets/Prose.tsx';
import { pointsOf, SIDE_NAMES } from './sides.ts';

export function PointsDialog({
  sides,
  onClose,
}: {
  sides: readonly LayoutResult[];
  onClose: () => void;
}): ReactElement {
  const [target, setTarget] = useState(POINTS_EXPORTS[0]!);
  const [at, setAt] = useState(sides.length - 1);
  const points = pointsOf(sides[at] ?? sides[0]!);
  const text =
    points.length === 0 ? new Error('There is no split point to export.') : caught(() => target.write(points));
  return (
    <Dialog title="Export the split points" onClose={onClose} isWide>
      <div className="fields">
        <LabelledSelect
          label="For"
          value={target.label}
          options={optionsOf(POINTS_EXPORTS.map(({ label }) => label))}
          onChange={(next) => setTarget(POINTS_EXPORTS.find(({ label }) => label === next)!)}
        />
        {sides.length > 1 && (
          <LabelledSelect
            label="Key"
            value={String(at)}
            options={sides.map(({ names }, each) => ({
              value: String(each),
              label: `${SIDE_NAMES[each]}: ${names.join(' · ')}`,
            }))}
            onChange={(next) => setAt(Number(next))}
          />
        )}
      </div>
      {text instanceof Error ? (
        <Paragraph className="problem-text" role="alert" text={text.message} />
      ) : (
        <CodeBlock title={`${count(points.length, 'point')}, for ${count(points.length + 1, 'split')}`} text={text} />
      )}
    </Dialog>
  );
}
