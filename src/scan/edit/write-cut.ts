import { applyEdits, withoutOverlaps } from '../../core/base/edits.ts';
import { isFatal, type Edit } from '../../core/base/finding.ts';
import { quoteKey } from '../../core/keys/escaped.ts';
import { orderSamples, type Sample } from '../../core/ranges/splits.ts';
import { readSamples } from '../../tables/samples/index.ts';
import { sampleKey, writeSamples } from '../../tables/samples/sample-table.ts';
import type { CheckedEdit, EditOutcome, KeyEdit } from './model.ts';

/** An offset is the data before its own key, so a cut that is new or moved has none. */
export function intendedSamples(samples: readonly Sample[], { before, after }: KeyEdit): Sample[] {
  const kept = samples.filter(({ key }) => key !== before);
  const isNew = after !== null && kept.every(({ key }) => key !== after);
  return isNew ? [...kept, { key: after, offsetBytes: null }] : kept;
}

function canonicalText(samples: readonly Sample[]): string {
  const end = samples.filter(({ key }) => key === '');
  return writeSamples([...orderSamples(samples), ...end.filter(({ offsetBytes }) => offsetBytes !== null)]);
}

export function writeCutEdit(text: string, edit: KeyEdit): EditOutcome {
  const { samples, label, edit: editor } = readSamples(text);
  const intended = intendedSamples(samples, edit);
  const isNew = edit.after !== null && samples.every(({ key }) => key !== edit.after);
  const note =
    isNew && samples.some(({ offsetBytes }) => offsetBytes !== null)
      ? `No offset is known for ${quoteKey(edit.after!)}, so the splits on either side have only an upper bound for a size. You can add one under Sampled row keys.`
      : null;
  const writing = (edits: readonly Edit[]): CheckedEdit => ({ field: 'samples', edits, note, range: null });
  const replacingAll = (insert: string): Edit[] => [{ from: 0, to: text.length, insert }];
  const asTable = replacingAll(canonicalText(intended));
  const isBlank = text.trim() === '';
  const candidates = isBlank
    ? [replacingAll(sampleKey(edit.after!)), asTable]
    : [editor?.(edit.before, isNew ? edit.after : null)];
  for (const edits of candidates.flatMap((candidate) => (candidate ? [withoutOverlaps(candidate)] : []))) {
    const written = readSamples(applyEdits(text, edits));
    if (!written.diagnostics.some(isFatal) && canonicalText(written.samples) === canonicalText(intended))
      return writing(edits);
  }
  const why = editor
    ? `The samples are read as ${label}, which cannot hold this cut.`
    : `The samples are read as ${label}, where single keys cannot be changed.`;
  return { why, offers: [{ ...writing(asTable), label: 'Write the samples as a table of keys' }], asRangeList: null };
}
