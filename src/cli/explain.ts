import { FIGURE_NAMES, isFigureName } from '../chunks/predict/figures.ts';
import { chunksView } from '../chunks/view.ts';
import { InputError } from '../core/base/finding.ts';
import { whenLoaded } from '../core/base/on-demand.ts';
import type { PlacedFinding } from '../core/base/report.ts';
import { list, printable, quote } from '../core/base/words.ts';
import { exampleLeftovers, type ForeignInputs } from '../core/view/stored-view.ts';
import { WITHHELD } from '../decode/state.ts';
import { designView } from '../design/view.ts';
import { answeringView } from '../document/request.ts';
import type { PlanDocument, Tab } from '../document/schema.ts';
import { decodeView } from '../document/views.ts';
import { failedAnalysis } from '../scan/analysis/analyse.ts';
import { foreignScanInputs } from '../scan/state.ts';
import { scanView } from '../scan/view.ts';
import type { AnalysisBase, View } from '../text/view.ts';
import { warnOfUnusedValues } from './files.ts';
import { readInputs, type InputOptions } from './inputs.ts';
import { asJson, MOST_ROWS } from './print.ts';
import { printCells } from './print-cells.ts';
import { printChunks } from './print-chunks.ts';
import { printDesign } from './print-design.ts';
import { printScan } from './print-scan.ts';

interface Explanation {
  readonly findings: readonly PlacedFinding[];
  report(): unknown;
  text(): string;
}

function explanation<Plan extends AnalysisBase>(
  view: View<PlanDocument, Plan>,
  analysis: Plan,
  print: (analysis: Plan) => string,
  notes: readonly string[] = [],
): Explanation {
  return {
    findings: analysis.findings,
    report: () => view.report(analysis),
    text: () => [print(analysis), ...notes.map((note) => `Note: ${printable(note)}`)].join('\n\n'),
  };
}

const textsOf = (foreign: readonly ForeignInputs[]): string[] => foreign.map(({ text }) => text);

const EXPLAINERS: Readonly<Record<Tab, (document: PlanDocument, options: InputOptions) => Explanation>> = {
  scan(document, { value }) {
    const analysis = scanView.analyse(document);
    warnOfUnusedValues(value, [analysis]);
    return explanation(
      scanView,
      analysis,
      printScan,
      textsOf(foreignScanInputs(document.scan, analysis.scan.settings ?? {})),
    );
  },
  decode(document) {
    const isWithheld = document.decode.origins['cells']?.kind === 'withheld';
    return explanation(
      decodeView,
      decodeView.analyse(document),
      (analysis) => printCells(analysis, MOST_ROWS),
      isWithheld ? [WITHHELD] : [],
    );
  },
  chunks(document, { value = {} }) {
    const unused = Object.keys(value).filter((name) => !isFigureName(name));
    if (unused.length > 0)
      process.stderr.write(
        `There is no value named ${list(unused.map(quote))}. For chunks, the names are ${FIGURE_NAMES.join(', ')}.\n`,
      );
    return explanation(
      chunksView,
      chunksView.analyse(document),
      printChunks,
      textsOf(exampleLeftovers(chunksView, document.chunks)),
    );
  },
  design: (document) => explanation(designView, designView.analyse(document), printDesign),
};

export async function explainCommand(inputs: string[], options: InputOptions & { json?: boolean }): Promise<void> {
  const result = await readInputs(inputs, options).then(
    (document) => whenLoaded(() => EXPLAINERS[answeringView(document)](document, options)),
    (error: unknown) => {
      if (error instanceof InputError) return explanation(scanView, failedAnalysis(error.diagnostic), printScan);
      throw error;
    },
  );
  process.exitCode = result.findings.some(({ severity }) => severity === 'error') ? 1 : 0;
  process.stdout.write(`${options.json ? asJson(result.report()) : result.text()}\n`);
}
