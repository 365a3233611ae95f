import { collapse, type Diagnostic } from '../../core/base/finding.ts';
import { groupBy } from '../../core/base/search.ts';
import { count, quote } from '../../core/base/words.ts';
import { OPTION_NAMES } from '../formats/cdc-job.ts';
import { type LoggedFailure, tableOfId } from '../formats/model.ts';
import type { Stage } from '../formats/stack-trace.ts';
import { formatSplitKey } from '../keys/split-value.ts';
import { incidentFindings, type Incidents } from '../runs/incidents.ts';
import type { ChunkRun } from '../runs/runs.ts';
import { type ChunkSizes, describeRows, type SizedChunk } from '../sizes.ts';
import type { TableChunks } from '../table-chunks.ts';
import { type Cause, causeInWords, causeOf, type Evidence, type Trouble } from './causes.ts';
import { adviceOnColumn, type ChunkKey, chunkKeyOf } from './chunk-key.ts';
import type { Risk } from './risks.ts';

/* Each trouble of a log, with its cause. */

export interface Diagnosis extends Trouble, Cause {
  /** The finding that says it. */
  readonly finding: Diagnostic;
}

/** A table's chunks and prediction, as they are when it is the one on show. */
export type TableEvidence = (table: string) => Pick<Evidence, 'prediction' | 'chunks'> & Pick<TableChunks, 'lost'>;

interface Observed {
  readonly runs: readonly ChunkRun[];
  readonly incidents: Incidents;
  readonly sizes: ChunkSizes;
  readonly failures: readonly LoggedFailure[];
  readonly table: string | null;
}

/** The worst first. */
export function diagnose(
  { runs, incidents, sizes, failures, table }: Observed,
  evidenceOf: TableEvidence,
): Diagnosis[] {
  const diagnosis = (trouble: Trouble, finding: Diagnostic | undefined): Diagnosis[] => {
    const { prediction, chunks, lost } = evidenceOf(trouble.table);
    const chunk = chunks.find(({ splitId }) => splitId === trouble.id);
    const isLast = chunk ? chunk.splitEnd === null : lost.some(({ id, end }) => id === trouble.id && end === null);
    const cause = causeOf({ ...trouble, prediction, chunks, chunk, isLast, key: chunkKeyOf(prediction) });
    const proof = trouble.table === (table ?? '') && chunk?.splitStart ? formatSplitKey(chunk.splitStart) : undefined;
    return finding
      ? [
          {
            ...trouble,
            ...cause,
            finding: { ...finding, proof, detail: `${causeInWords(cause)} ${finding.detail}`.trim() },
          },
        ]
      : [];
  };
  const ofRun = (kind: Trouble['kind'], { id }: ChunkRun): Trouble => {
    const tries = runs.filter((run) => run.id === id && run.records !== null);
    const rows = tries.length > 0 ? tries.reduce((most, { records }) => Math.max(most, Number(records)), 0) : undefined;
    return {
      kind,
      table: tableOfId(id),
      id,
      rows,
      isCounted: true,
      isPartial: tries.every(({ outcome }) => outcome !== 'finished'),
    };
  };
  const [large] = sizes.large;
  const { stuck, straggler } = incidents;
  const [ofStuck, ofSlow] = (['stuck-chunk', 'slow-chunk'] as const).map((wanted) =>
    incidentFindings(incidents).find(({ code }) => code === wanted),
  );
  const ofLarge =
    large &&
    ({
      kind: 'large',
      table: large.table,
      id: large.id,
      rows: large.rows,
      isCounted: large.how === 'read' || large.how === 'so far',
      isPartial: large.how === 'so far',
    } as const);
  const outOfMemory = failures.filter(
    ({ isOutOfMemory, stage }) => isOutOfMemory && (stage === 'reader' || stage === undefined),
  );
  const blamed = outOfMemory[0] && runOfFailures(runs, outOfMemory);
  const unplaced: Trouble = {
    kind: 'memory',
    table: table ?? '',
    id: null,
    rows: undefined,
    isCounted: false,
    isPartial: true,
  };
  return [
    ...(outOfMemory[0]
      ? diagnosis(
          blamed ? ofRun('memory', blamed) : { ...(ofLarge || unplaced), kind: 'memory' },
          memoryFinding(outOfMemory, blamed),
        )
      : []),
    ...(stuck[0] ? diagnosis(ofRun('stuck', stuck[0]), ofStuck) : []),
    ...(ofLarge ? diagnosis(ofLarge, largeFinding(sizes.large)) : []),
    ...(straggler ? diagnosis(ofRun('slow', straggler.run), ofSlow) : []),
  ];
}

/** Of the chunks that were being read when the heap ran out, the one that was so most often, and then with most rows. */
function runOfFailures(runs: readonly ChunkRun[], failures: readonly LoggedFailure[]): ChunkRun | undefined {
  const isCutShort = (run: ChunkRun): boolean =>
    run.outcome !== 'finished' &&
    (run.outcome !== 'unlogged' || run.millis !== null) &&
    failures.some(
      ({ time }) => time === null || run.start === null || (run.start <= time && time <= (run.end ?? Infinity)),
    );
  const rowsOf = (tries: readonly ChunkRun[]): number =>
    tries.reduce((most, { records }) => Math.max(most, Number(records ?? 0)), 0);
  const [worst] = [...groupBy(runs.filter(isCutShort), ({ id }) => id).values()].sort(
    (a, b) => b.length - a.length || rowsOf(b) - rowsOf(a),
  );
  return worst?.at(-1);
}

function memoryFinding([first]: readonly LoggedFailure[], run: ChunkRun | undefined): Diagnostic {
  const what = run ? quote(run.id) : 'a chunk';
  const title = run || first!.stage === 'reader' ? `The heap ran out while ${what} was read` : 'The heap ran out';
  return {
    code: 'job-failure',
    title,
    detail: run && run.turn > 0 ? `It was begun ${count(run.turn + 1, 'time')}.` : '',
    span: first,
  };
}

function largeFinding(large: readonly SizedChunk[]): Diagnostic | undefined {
  return collapse(large, (sized): Diagnostic => ({
    code: 'large-chunk',
    title: `${sized.id === null ? `The average chunk of ${quote(sized.table)}` : quote(sized.id)} holds ${describeRows(sized)}`,
    detail: 'A reader holds a whole chunk in memory.',
    span: sized.span,
  }))[0];
}

const DOINGS: Readonly<Record<Stage, string>> = {
  splitter: 'while the splitter cut a table',
  reader: 'while a chunk was read',
  assigner: 'in the JobManager’s record of the chunks',
  stream: 'while changes were read, after the snapshot',
};

/** A failure that is not a chunk's running out of memory. */
export function otherFailure(failures: readonly LoggedFailure[], key: ChunkKey | undefined): Risk[] {
  const failure = failures.find(
    ({ isOutOfMemory, stage }) => !isOutOfMemory || (stage !== 'reader' && stage !== undefined),
  );
  if (!failure) return [];
  const { error, isOutOfMemory, stage, lacksKey } = failure;
  const title = `${isOutOfMemory ? 'The heap ran out' : `Flink CDC failed${/Exception|Error/.test(error) ? ` with ${quote(error)}` : ''}`}${stage ? ` ${DOINGS[stage]}` : ''}`;
  const cureOf = (): string => {
    if (lacksKey) return `The table has no primary key. ${adviceOnColumn(undefined)}`;
    if (stage === 'stream') return 'The chunks are not the cause.';
    if (isOutOfMemory)
      return `The JobManager keeps every chunk, so there may be too many. Set ${quote(OPTION_NAMES.chunkSize)} higher, or give it more heap.`;
    if (stage === 'splitter')
      return key?.hasIndex
        ? 'The chunk key has an index, so look for a lock, a busy database or a short timeout.'
        : 'The splitter’s queries are slow when no index starts with the chunk key.';
    return stage === 'reader'
      ? 'Reading a huge chunk can take longer than a timeout allows.'
      : 'The trace does not show that chunks are the cause.';
  };
  return [{ code: 'job-failure', title, detail: cureOf(), cure: cureOf(), span: failure }];
}
