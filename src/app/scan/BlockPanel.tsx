import type { ReactElement } from 'react';
import { quote } from '../../core/base/words.ts';
import { readableKey } from '../../core/keys/escaped.ts';
import { EMPTY_KEY } from '../../core/keys/key.ts';
import { halfOpen, isPrefix } from '../../core/ranges/range.ts';
import { inAllBuckets, saltIndex, withoutSalt } from '../../layout/tell/buckets.ts';
import { wordingOf } from '../../layout/tell/spoken.ts';
import { positionOfId } from '../../picture/key-stops.ts';
import { shareBetween, shareInWords } from '../../picture/shares.ts';
import { useParts } from '../layout/use-parts.ts';
import { Prose } from '../widgets/Prose.tsx';
import type { Answer } from '../worker/use-job.ts';
import { BlockActions } from './BlockActions.tsx';
import type { ScanModel } from './scan-model.ts';

interface Props {
  readonly answer: Answer<'scan'>;
  readonly model: ScanModel;
  readonly block: { readonly from: string; readonly to: string };
}

/** The selected block of a tier. */
export default function BlockPanel({ answer, model, block }: Props): ReactElement | null {
  const layout = useParts()?.layout;
  const [start, end] = [positionOfId(block.from), positionOfId(block.to)];
  if (start === undefined || start === null || end === undefined) return null;
  const range = halfOpen(start, end ?? EMPTY_KEY);
  const { map, isByBucket } = model.diagram;
  const salted = isByBucket && layout && saltIndex(layout) === 0 ? layout : undefined;
  const wording = salted ? wordingOf(withoutSalt(salted)) : model.wording;
  const title = model.stops.parts || !isPrefix(range) ? wording.range(range) : `prefix ${readableKey(start)}`;
  return (
    <section className="selection row wrap" aria-label="Selection">
      <p className="grow">
        <Prose text={quote(title) + (map ? ` holds ${shareInWords(map, shareBetween(map, start, end))}` : '')} />
      </p>
      <BlockActions
        answer={answer}
        model={model}
        ranges={salted ? inAllBuckets(salted, range) : [range]}
        onAxis={range}
        title={title}
      />
    </section>
  );
}
