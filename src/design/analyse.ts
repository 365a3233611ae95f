import { isFatal } from '../core/base/finding.ts';
import { LineIndex, normaliseText } from '../core/base/lines.ts';
import { placeFindings, type PlacedFinding } from '../core/base/report.ts';
import { presentChecks, trialChecks } from './checks.ts';
import type { DesignFacts, LayoutOutcome } from './facts.ts';
import { listedKeys, presentRows, trialRows, type KeyedRows } from './keyed-rows.ts';
import { balancedPoints, bucketPoints, type Splitting, splittingOf } from './points.ts';
import { answerQuery, type QueryAnswer } from './queries/answer.ts';
import { risingLeadOf } from './rising-lead.ts';
import { spreadOver } from './spread.ts';
import type { DesignRequest } from './state.ts';

export interface DesignAnalysis extends DesignFacts {
  readonly queries: readonly QueryAnswer[];
  readonly findings: readonly PlacedFinding[];
}

const STEPS = { listedKeys, presentRows, trialRows };

/** `steps` lets a caller keep what the keys gave while only points and queries change. */
export function analyseDesign(request: DesignRequest, steps = STEPS, report?: (phase: string) => void): DesignAnalysis {
  report?.('Reading and sorting the keys');
  const listed = steps.listedKeys(request);
  report?.('Cutting the keys into parts');
  const present = steps.presentRows(listed, request);
  const splitting = splittingOf(request);
  const hasFailed = [...listed.input.diagnostics, ...splitting.diagnostics].some(isFatal);
  const hasKeys = !hasFailed && listed.ranked.distinct > 0;
  const hasParts = present.cut.parts.length > 0;
  report?.('Trying the other key');
  const trial = request.trial !== null && hasKeys && hasParts ? steps.trialRows(present, request.trial) : undefined;
  report?.('Counting the writes');
  // Typed points are for the present key. The other gets as many, balanced.
  const ofTrial = request.splitBy === 'typed' ? { ...splitting, points: null } : splitting;
  const isOrderAssumed = present.order.by === 'listed' && request.order === null && !request.generator;
  const facts: DesignFacts = {
    request,
    listed,
    present,
    trial,
    splitting,
    now: hasKeys ? outcomeOf(present, splitting, isOrderAssumed) : undefined,
    trying: trial?.rows && trial.rows.keys.length > 0 ? outcomeOf(trial.rows, ofTrial, isOrderAssumed) : undefined,
  };
  report?.('Answering the queries');
  const layouts = facts.trying ? [present, facts.trying.rows] : [present];
  const queries = hasParts ? request.queries.map((text) => answerQuery(text, layouts)) : [];
  const found = [...listed.input.diagnostics, ...splitting.diagnostics, ...presentChecks(facts), ...trialChecks(facts)];
  const linesOf = (text: string): LineIndex => new LineIndex(normaliseText(text));
  return {
    ...facts,
    queries,
    findings: placeFindings(found, 'source', {
      source: linesOf(request.keys),
      splits: linesOf(request.splits),
      layout: linesOf(request.layout),
    }),
  };
}

function outcomeOf(rows: KeyedRows, { points, count }: Splitting, isOrderAssumed: boolean): LayoutOutcome {
  const atBuckets = points ? undefined : bucketPoints(rows, count);
  const spread = spreadOver(rows.ranked, points ?? atBuckets ?? balancedPoints(rows.ranked, count), rows.sequence);
  return {
    rows,
    spread,
    isCutAtBuckets: atBuckets !== undefined,
    risingLead: spread.isHot ? undefined : risingLeadOf(rows, count, isOrderAssumed),
  };
}
