import { collapse, refusal, type Diagnostic } from '../../../../core/base/finding.ts';
import { quote } from '../../../../core/base/words.ts';
import { fromCanonicalBase64 } from '../../../../core/keys/encodings.ts';
import { keyOfText, type Key } from '../../../../core/keys/key.ts';
import { between } from '../../../../core/ranges/range.ts';
import { END, RANGES, START, valueLocator, type OptionEntry } from '../../../../flink/option-entry.ts';
import { restatingFix } from './edit.ts';
import type { OptionRanges, WrittenOptions } from './model.ts';
import { OTHER_SIDES } from './names.ts';
import { splitRowRanges } from './row-ranges.ts';

/* The connector's ranges are all `[start,end)`. Whoever writes another bracket means other keys, and a fix must keep them. */

const ADVICE =
  'A start is always included and an end excluded. To include an end or exclude a start, put a zero byte after it, which takes the BASE64 key encoding.';

const FIX_LABEL = 'Rewrite it for the same keys';

/** `entries` are the options `end-closed` and `start-open`, which `written` and `found` have taken for the real ones. */
export function otherBounds(
  written: WrittenOptions,
  entries: readonly OptionEntry[],
  found: OptionRanges,
): Diagnostic[] {
  const [bounds] = found.bounds;
  const says = (real: string): boolean => entries.some(({ name }) => OTHER_SIDES.get(name) === real);
  return collapse(entries, (entry) => {
    const meant = bounds && between(bounds.range.start, says(START), bounds.range.end, says(END));
    const fix = meant && restatingFix(FIX_LABEL, written, found, { removed: [bounds], ranges: [meant] });
    return refusal(`The connector has no option ${quote(entry.name)}`, entry, ADVICE, fix).diagnostic;
  });
}

/** `[a,k]` or `(a,k)` in `scan.row-ranges`. */
export function otherBrackets(
  written: WrittenOptions,
  option: OptionEntry | undefined,
  found: OptionRanges,
): Diagnostic[] {
  if (!option || !/(?:^|;)\(|\](?:;|$)/.test(option.value)) return [];
  const entries = splitRowRanges(option.value);
  const keyOf = (text: string): Key | null => (found.encoding === 'UTF8' ? keyOfText(text) : fromCanonicalBase64(text));
  const ranges = entries.map((entry) => {
    const sides = 'fault' in entry ? entry.meant : { ...entry, startOpen: false, endClosed: false };
    const [start, end] = sides ? [keyOf(sides.start), keyOf(sides.end)] : [null, null];
    return sides && start !== null && end !== null ? between(start, sides.startOpen, end, sides.endClosed) : null;
  });
  const fix = ranges.every((range) => range !== null)
    ? restatingFix(FIX_LABEL, written, { ...found, ranges: [] }, { ranges })
    : undefined;
  const faulty = entries.flatMap((entry, at) => ('fault' in entry && entry.meant ? [{ ...entry, place: at + 1 }] : []));
  return collapse(
    faulty,
    ({ from, to, fault, place }) =>
      refusal(`Entry ${place} of ${RANGES} ${fault}`, valueLocator(written.text, option)(from, to), ADVICE, fix)
        .diagnostic,
  );
}
