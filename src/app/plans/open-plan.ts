import type { PlanHistory, Timeline } from '../../document/history.ts';
import { textLength } from '../../document/inputs.ts';
import type { Synopsis } from '../../document/views.ts';
import { lockPlan, type Release } from './locks.ts';
import { savePlan } from './storage.ts';
import { newPlanId, planName, type PlanSummary, type SavedPlan } from './summary.ts';

/** `unkept` is an example, a blank plan or a copy that nothing has been done to. */
export type SaveState = 'unkept' | 'saving' | 'saved' | 'failed';

interface Opening {
  readonly timeline: Timeline;
  /** Whether it is saved even if it is never changed. */
  readonly isKept: boolean;
  readonly saved?: SavedPlan;
  readonly release?: Release;
  /** The plan that this is a copy of. */
  readonly original?: string;
}

/** A plan that this tab has in memory: the one on screen, and any that storage does not hold as it stands. */
export class OpenPlan {
  readonly id: string;
  readonly original: string | undefined;
  state: SaveState;
  synopsis: Synopsis | null;
  /** The history that `synopsis` was worked out for. */
  summedUp: PlanHistory | undefined;
  private current: Timeline;
  private isKept: boolean;
  private changedAt: number;
  private stored: Timeline | undefined;
  private readonly lock: Promise<Release | null>;

  constructor({ timeline, isKept, saved, release, original }: Opening) {
    this.id = saved?.summary.id ?? newPlanId();
    this.original = original;
    this.current = timeline;
    this.isKept = isKept;
    this.state = isKept ? 'saving' : 'unkept';
    this.synopsis = saved?.summary.synopsis ?? null;
    this.summedUp = this.synopsis ? timeline.history : undefined;
    this.changedAt = saved?.summary.changedAt || Date.now();
    this.lock = release ? Promise.resolve(release) : lockPlan(this.id);
  }

  get timeline(): Timeline {
    return this.current;
  }

  get name(): string {
    return planName(this.current.document, this.synopsis?.subject);
  }

  get summary(): PlanSummary {
    const { document, history } = this.current;
    return {
      id: this.id,
      name: this.name,
      synopsis: this.summedUp === history ? this.synopsis : null,
      changedAt: this.changedAt,
      usedAt: Date.now(),
      untouchedLength: history.steps.length === 0 ? textLength(document) : null,
    };
  }

  update(timeline: Timeline): void {
    const { document, history } = this.current;
    if (timeline.history !== history) this.changedAt = Date.now();
    if (timeline.history !== history || timeline.document.name !== document.name) {
      this.isKept = true;
      if (this.state !== 'failed') this.state = 'saving';
    }
    this.current = timeline;
  }

  /** Starts writing before it returns. */
  async save(): Promise<void> {
    if (!this.isKept) return;
    const timeline = this.current;
    try {
      await savePlan(this.summary, timeline, this.stored);
      this.stored = timeline;
      const { document, history } = this.current;
      if (history === timeline.history && document.name === timeline.document.name) this.state = 'saved';
    } catch {
      this.stored = undefined;
      this.state = 'failed';
    }
  }

  /** Nothing is written after this. */
  async close(): Promise<void> {
    this.isKept = false;
    (await this.lock)?.();
  }
}
