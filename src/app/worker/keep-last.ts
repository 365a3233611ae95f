/** Remembers the last result, for as long as the parts of the request that it depends on stay the same. */
export function keepLast<Request, Result>(
  compute: (request: Request) => Result,
  partsOf: (request: Request) => readonly unknown[],
): (request: Request) => Result {
  let kept: { parts: readonly unknown[]; result: Result } | undefined;
  return (request) => {
    const parts = partsOf(request);
    if (!kept || kept.parts.some((part, at) => part !== parts[at])) {
      // Let the old result go before the new one takes its memory.
      kept = undefined;
      kept = { parts, result: compute(request) };
    }
    return kept.result;
  };
}
