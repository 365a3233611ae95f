import { attempt } from '../core/base/finding.ts';
import { readKeys } from '../tables/keys/index.ts';
import { keyTableOf } from '../tables/keys/key-table.ts';
import { writeKeyLines, writeKeyList } from '../tables/keys/write-keys.ts';
import { fitOfCells } from '../tables/rows/index.ts';
import { fitOfSamples, readSamples } from '../tables/samples/index.ts';
import { FIT, type Fit } from '../text/detection.ts';
import { headOf } from '../text/noise.ts';
import { fingerprintOf, type View, type Visibility } from '../text/view.ts';
import { analyseDesign, type DesignAnalysis } from './analyse.ts';
import { splittingOf } from './points.ts';
import { designReport } from './report.ts';
import { designRequestOf, STORED_DESIGN, type DesignState } from './state.ts';
import { designVerdict } from './verdict.ts';

interface DesignDocument {
  readonly design: DesignState;
  readonly layout: string;
}

const analyse = ({ design, layout }: DesignDocument): DesignAnalysis => analyseDesign(designRequestOf(design, layout));

/** A tool's output is Decode's, unless the user is here. Any text of several lines may be keys. */
function fitOfKeys(text: string, { isViewOpen }: Visibility): Fit {
  const head = headOf(text);
  if (fitOfCells(head) >= FIT.strong) return isViewOpen ? FIT.certain : FIT.marked;
  if (!isViewOpen || !head.trim().includes('\n')) return FIT.none;
  if (hasSplitPoints(head)) return FIT.possible;
  if (attempt([], () => keyTableOf(head, null))?.header) return FIT.marked;
  // Keys with a column of numbers beside them look like samples.
  const lines = head.split('\n', 50).filter((line) => line.trim() !== '');
  const isList =
    lines.filter((line) => /^[^\s{[(<]+(?:\t|\s*$|,)/.test(line)).length >= Math.max(2, 0.8 * lines.length - 1);
  return isList && !/[;{]\s*$/m.test(head.replace(/;{2,}/g, '')) ? FIT.marked : FIT.possible;
}

function hasSplitPoints(text: string): boolean {
  return (
    fitOfSamples(text) >= FIT.marked &&
    /SPLIT|splits=|STARTKEY|START_KEY|RowKeySample|offset_?bytes/i.test(headOf(text))
  );
}

export const designView: View<DesignDocument, DesignAnalysis> = {
  ...STORED_DESIGN,
  formats: [],
  targets: [
    { field: 'keys', fit: fitOfKeys, isPlainly: (text) => fitOfSamples(text) < FIT.marked, winsTiesWhenOpen: true },
    {
      field: 'splits',
      fit: (text, { isViewOpen }) => (isViewOpen && hasSplitPoints(text) ? FIT.certain : FIT.none),
      winsTiesWhenOpen: true,
    },
  ],
  answersWithoutMain: ({ design }) => design.generator !== null,
  analyse,
  verdict: designVerdict,
  subject: ({ now }) =>
    now?.rows.cut.parts.length ? `Key ${now.rows.cut.parts.map(({ name }) => name).join(' · ')}` : null,
  report: designReport,
  readInput({ design }, field) {
    if (field === 'splits') {
      const { points, diagnostics } = splittingOf({ ...design, splitBy: 'typed' });
      return fingerprintOf(diagnostics, points, readSamples(design.splits).unusedParts);
    }
    const { keys, times, diagnostics, unusedParts } = readKeys(design);
    return fingerprintOf(diagnostics, [keys, times?.join()], unusedParts);
  },
  withoutUnused: ({ design }) => ({
    ...design,
    keys: design.generator ? '' : design.keys,
    splits: design.splitBy === 'typed' ? design.splits : '',
  }),
  rangesAlone(document) {
    const { design } = document;
    const { now, present, splitting } = analyse(document);
    if (!now) throw new Error('There are no keys to share.');
    const splits = design.splitBy === 'typed' ? writeKeyLines(splitting.points!) : '';
    if (design.generator) return { ...design, keys: '', splits, origins: {} };
    const { keys } = present.cut;
    const inOrder =
      present.sequence?.length === keys.length ? Array.from(present.sequence, (index) => keys[index]!) : undefined;
    const choices = { spelling: 'escaped', column: 0, order: inOrder ? 'listed' : design.order, origins: {} };
    return { ...design, ...choices, keys: writeKeyList(inOrder ?? keys), splits };
  },
};
