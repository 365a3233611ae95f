/** Remembers the last result, for as long as the parts of its arguments that it depends on stay the same. */
export function keepLast<Given extends unknown[], Result>(
  compute: (...given: Given) => Result,
  partsOf: (...given: Given) => readonly unknown[],
): (...given: Given) => Result {
  let kept: { parts: readonly unknown[]; result: Result } | undefined;
  return (...given) => {
    const parts = partsOf(...given);
    if (!kept || kept.parts.some((part, at) => part !== parts[at])) {
      // Let the old result go before the new one takes its memory.
      kept = undefined;
      kept = { parts, result: compute(...given) };
    }
    return kept.result;
  };
}
