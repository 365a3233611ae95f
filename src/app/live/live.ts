import { create } from 'zustand';
import type { StatusReply } from '../../api/routes.ts';
import { messageOf } from '../../core/base/finding.ts';
import type { RowRange } from '../../core/ranges/range.ts';
import { originOf, type Slot } from '../../document/inputs.ts';
import type { PlanDocument } from '../../document/schema.ts';
import { LazyScript } from '../loading/script.ts';
import { dismiss, notify } from '../state/notices.ts';
import { currentDocument, useStore } from '../state/store.ts';
import type { LiveTable } from './calls.ts';

interface Live {
  /** Null until a proxy has answered. */
  readonly status: StatusReply | null;
  /** What the user typed. Null takes the table that the job names. */
  readonly table: string | null;
  /** Null until they are asked for. */
  readonly tables: readonly string[] | null;
  readonly call: { readonly label: string; cancel(this: void): void } | null;
  readonly failure: string | null;
}

export const useLive = create<Live>(() => ({ status: null, table: null, tables: null, call: null, failure: null }));

const calls = new LazyScript(() => import('./calls.ts'));

/** Asks the proxy about itself, which makes no call to Bigtable. */
export function connect(): void {
  // A table that was typed for one plan is not the next one's.
  useStore.subscribe((state, before) => state.generation !== before.generation && useLive.setState({ table: null }));
  void calls
    .load()
    .then(({ fetchStatus }) => fetchStatus())
    .then(
      (status) => useLive.setState({ status, failure: null }),
      (error: unknown) => useLive.setState({ failure: messageOf(error) }),
    );
}

/** The one that was typed, or else the job's, or else the one that the samples came from. */
export function liveTableOf(typed: string | null, jobTable: string | undefined, { scan }: PlanDocument): string {
  const fetched = scan.origins['samples']?.table ?? scan.origins['keys']?.table;
  return typed ?? jobTable ?? fetched?.table ?? '';
}

type Calls = Awaited<ReturnType<typeof calls.load>>;

/** One call at a time. A failure changes nothing but the message. */
async function run(
  label: string,
  report: (failure: string) => void,
  work: (loaded: Calls, signal: AbortSignal) => Promise<void>,
): Promise<void> {
  useLive.getState().call?.cancel();
  const controller = new AbortController();
  const call = { label, cancel: () => controller.abort() };
  useLive.setState({ call, failure: null });
  dismiss('peek');
  // What it brings belongs to the plan that asked for it.
  const stopWatching = useStore.subscribe((state, before) => state.generation !== before.generation && call.cancel());
  try {
    await work(await calls.load(), controller.signal);
  } catch (error) {
    if (!controller.signal.aborted) report(messageOf(error));
  } finally {
    stopWatching();
    if (useLive.getState().call === call) useLive.setState({ call: null });
  }
}

const inPanel = (failure: string): void => useLive.setState({ failure });
/** For buttons that are far from the Live panel, which may be off screen. */
const asNotice = (text: string): void => notify({ topic: 'peek', text, isProblem: true });

function onTable(
  verb: string,
  jobTable: string | undefined,
  report: typeof inPanel,
  work: (loaded: Calls, source: LiveTable) => Promise<void>,
): void {
  const { table: typed, status } = useLive.getState();
  const table = liveTableOf(typed, jobTable, currentDocument()).trim();
  if (table === '') report('Name the table first, in the Live panel.');
  else void run(`${verb} ${table}`, report, (loaded, signal) => work(loaded, { status: status!, table, signal }));
}

export function listTables(): void {
  void run('Listing the tables', inPanel, async ({ fetchTables }, signal) =>
    useLive.setState({ tables: await fetchTables(signal) }),
  );
}

export function fetchSamples(jobTable: string | undefined): void {
  onTable('Sampling', jobTable, inPanel, ({ fillSamples }, source) => fillSamples(source));
}

export function openTable(table: string): void {
  useLive.setState({ table });
  onTable('Opening', undefined, inPanel, ({ fillMap }, source) => fillMap(source));
}

export function peek(jobTable: string | undefined, ranges: readonly RowRange[], what: 'rows' | 'keys'): void {
  onTable('Reading', jobTable, asNotice, ({ peekAt }, source) => peekAt(source, ranges, what));
}

export function peekFurther(slot: Slot): void {
  const { table } = originOf(currentDocument(), slot)!.table!;
  const status = useLive.getState().status!;
  void run(`Reading ${table}`, asNotice, ({ readMore }, signal) => readMore({ status, table, signal }, slot));
}
