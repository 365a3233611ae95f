import { wrap, type Remote } from 'comlink';
import type { Jobs, Progress } from './worker.ts';

export type JobName = keyof Jobs;
export type RequestOf<Name extends JobName> = Parameters<Jobs[Name]>[0];
export type ResultOf<Name extends JobName> = Awaited<ReturnType<Jobs[Name]>>;

export class Cancelled extends Error {}

interface Running {
  readonly worker: Worker;
  readonly jobs: Remote<Jobs>;
  readonly waiting: Set<(error: Error) => void>;
}

/** One worker, started on first use and again after it is stopped or has crashed. */
export class Channel {
  onProgress: ((progress: Progress) => void) | undefined;
  private running: Running | undefined;

  call<Name extends JobName>(name: Name, request: RequestOf<Name>): Promise<ResultOf<Name>> {
    return new Promise((resolve, reject) => {
      const { jobs, waiting } = (this.running ??= this.start());
      const job = jobs[name] as unknown as (request: RequestOf<Name>) => Promise<ResultOf<Name>>;
      waiting.add(reject);
      void job(request)
        .then(resolve, reject)
        .finally(() => waiting.delete(reject));
    });
  }

  stop(reason: Error = new Cancelled()): void {
    const { running } = this;
    this.running = undefined;
    running?.worker.terminate();
    for (const reject of running?.waiting ?? []) reject(reason);
  }

  private start(): Running {
    const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
    worker.addEventListener(
      'message',
      ({ data }: MessageEvent<Progress | { id: string }>) => 'phase' in data && this.onProgress?.(data),
    );
    worker.addEventListener('error', (event) => this.stop(new Error(event.message || 'It could not be loaded.')));
    return { worker, jobs: wrap<Jobs>(worker), waiting: new Set() };
  }
}

/** For one-off work, so that it never waits behind planning. */
export const tasks = new Channel();
