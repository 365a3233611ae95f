import { count } from '../core/base/words.ts';
import { formatKey } from '../core/keys/escaped.ts';
import { formatRange } from '../core/ranges/notation.ts';
import type { DesignAnalysis } from '../design/analyse.ts';
import { isComputed } from '../design/cut-keys.ts';
import type { LayoutOutcome } from '../design/facts.ts';
import { designVerdict, headlineOf } from '../design/verdict.ts';
import { describeSalt } from '../layout/layout.ts';
import { printFindings, printLines, printSection, printVerdict } from './print.ts';

const SIDE_NAMES = ['Now', 'Trying'];

export function printDesign(analysis: DesignAnalysis): string {
  const { now, trying, queries, request, findings } = analysis;
  const verdict = designVerdict(analysis);
  const answers = queries.flatMap(({ problem, costs }, at) =>
    problem
      ? printLines(request.queries[at]!, [problem])
      : costs.map(({ shape, reads, ranges }, side) =>
          printSection(`${request.queries[at]} (${SIDE_NAMES[side]}): ${shape}, ${reads}`, ranges, (range) => [
            formatRange(range),
          ]),
        ),
  );
  const sides = [now, trying].flatMap((outcome, at) => (outcome ? printOutcome(outcome, SIDE_NAMES[at]!) : []));
  return [printVerdict(verdict, ''), ...sides, ...answers, ...printFindings(findings, verdict)].join('\n\n');
}

function printOutcome(outcome: LayoutOutcome, name: string): string[] {
  const { points, counts } = outcome.spread;
  const { parts, layout } = outcome.rows.cut;
  const title = `${name}, ${layout.isSchema ? parts.map((part) => part.name).join(' · ') : layout.text}: ${headlineOf(outcome)}`;

  return [
    printSection(title, [...counts.keys()], (split) => [
      String(split),
      split === 0 ? 'from the start' : `from ${formatKey(points[split - 1]!)}`,
      count(counts[split]!, 'key'),
    ]),
    ...parts.filter(isComputed).map((part) => printLines(part.name, [describeSalt(part)!])),
  ];
}
