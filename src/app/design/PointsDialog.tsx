import { useState, type ReactElement } from 'react';
import { messageOf } from '../../core/base/finding.ts';
import { count } from '../../core/base/words.ts';
import { POINTS_EXPORTS, type PointsExport } from '../../design/export.ts';
import type { LayoutResult } from '../../design/result.ts';
import { LabelledSelect, optionsOf } from '../widgets/Choice.tsx';
import { CodeBlock } from '../widgets/CodeBlock.tsx';
import { Dialog } from '../widgets/Dialog.tsx';
import { Paragraph } from '../widgets/Prose.tsx';
import { pointsOf, SIDE_NAMES } from './sides.ts';

function outcomeOf(target: PointsExport, side: LayoutResult): { title: string; text: string } | { refusal: string } {
  const points = pointsOf(side);
  if (points.length === 0) return { refusal: 'There is no split point to export.' };
  try {
    return {
      title: `${count(points.length, 'point')}, for ${count(points.length + 1, 'split')}`,
      text: target.write(points),
    };
  } catch (error) {
    return { refusal: messageOf(error) };
  }
}

export function PointsDialog({
  sides,
  onClose,
}: {
  sides: readonly LayoutResult[];
  onClose: () => void;
}): ReactElement {
  const [target, setTarget] = useState(POINTS_EXPORTS[0]!);
  const [at, setAt] = useState(sides.length - 1);
  const outcome = outcomeOf(target, sides[at] ?? sides[0]!);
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
      {'refusal' in outcome ? (
        <Paragraph className="problem-text" role="alert" text={outcome.refusal} />
      ) : (
        <CodeBlock {...outcome} />
      )}
    </Dialog>
  );
}
