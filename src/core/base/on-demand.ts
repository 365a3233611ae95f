/* Readers are synchronous, and some need code that is only fetched when a text asks for it. */

/** Stops a reader until `loading` is done. Whoever began the work does so inside `whenLoaded`. */
class NotLoaded extends Error {
  readonly loading: Promise<unknown>;

  constructor(loading: Promise<unknown>) {
    super('A reader was used outside whenLoaded');
    this.loading = loading;
  }
}

/** Gives the module, or else starts to fetch it and stops the caller. */
export function onDemand<Module>(what: string, fetch: () => Promise<Module>): () => Module {
  let module: Module | undefined;
  const load = async (): Promise<void> => {
    module = await fetch().catch((cause: unknown) => {
      const error = new Error(`The reader of ${what} could not be loaded. Is Keyspan's server still running?`, {
        cause,
      });
      throw Object.assign(error, { name: 'LoadError' });
    });
  };
  return () => {
    if (module === undefined) throw new NotLoaded(load());
    return module;
  };
}

/** Runs `work` again for each module that it turns out to need. */
export async function whenLoaded<Result>(work: () => Result): Promise<Result> {
  for (;;) {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof NotLoaded)) throw error;
      await error.loading;
    }
  }
}

/** Does the work when it is first asked for, and keeps its result. */
export function once<Value>(work: () => Value): () => Value {
  let value: Value | undefined;
  return () => (value ??= work());
}
