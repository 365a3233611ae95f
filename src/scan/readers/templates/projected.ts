import { attempt, InputError, type Diagnostic, type Fix, type Span } from '../../../core/base/finding.ts';
import { Projection } from '../../../text/projection.ts';
import { mapCondition } from '../../model/key-conditions.ts';
import type { SourcedRange } from '../../model/ranges.ts';
import { mapScans, type ScanList } from '../../model/reading.ts';
import type { RangeScan, Scan } from '../../model/scan.ts';
import type { Where } from '../../model/where.ts';

/** Reads an inner text, and gives what it finds the places that the outer text has for it. */
export function readProjected(projection: Projection, read: (text: string) => ScanList): ScanList {
  const errors: Diagnostic[] = [];
  const list = attempt(errors, () => read(projection.text));
  if (!list) throw new InputError(projectedDiagnostic(errors[0]!, projection));
  return mapScans(list, (scan) => projected(scan, projection));
}

export function projectedDiagnostic({ span, fix, skipped, ...rest }: Diagnostic, projection: Projection): Diagnostic {
  return {
    ...rest,
    span: span && projection.outer(span),
    fix: fix && projectedFix(fix, projection),
    skipped: skipped?.map((each) => projection.outer(each)),
  };
}

function projectedFix(fix: Fix, projection: Projection): Fix | undefined {
  if ('replacements' in fix)
    return { ...fix, replacements: fix.replacements.map((each) => ({ ...each, ...projection.outer(each) })) };
  const edits = projection.edits(fix.edits) ?? projection.narrowEdits(fix.edits);
  return edits ? { ...fix, edits } : undefined;
}

export function projected(scan: Scan, projection: Projection): Scan {
  const common = {
    place: scan.place && projection.outer(scan.place),
    tablePlace: scan.tablePlace && projection.outer(scan.tablePlace),
    diagnostics: scan.diagnostics.map((each) => projectedDiagnostic(each, projection)),
  };
  if (scan.kind === 'ranges') return { ...projectedRanges(scan, projection), ...common };
  if (scan.kind !== 'waiting') return { ...scan, ...common };
  return { ...scan, ...common, needs: scan.needs.map((need) => ({ ...need, span: projection.outer(need.span) })) };
}

function projectedRanges(scan: RangeScan, projection: Projection): RangeScan {
  const { configured, intersectedWith, rowFilters, keyFilters, failedNarrowing, condition, edit } = scan;
  const moved = <T extends Span>(item: T): T => ({ ...item, ...projection.outer(item) });
  const innerOf = new Map<SourcedRange, SourcedRange>();
  const movedRange = (item: SourcedRange): SourcedRange => {
    const outer = {
      ...moved(item),
      endSpan: item.endSpan && projection.outer(item.endSpan),
      spelling: item.spelling ?? projection.text.slice(item.from, item.to),
    };
    innerOf.set(outer, item);
    return outer;
  };
  const movedWhere = (where: Where): Where => ({
    ...moved(where),
    tests: where.tests.map(moved),
    rejectionOf(key) {
      const rejection = where.rejectionOf(key);
      return rejection && moved(rejection);
    },
  });
  return {
    ...scan,
    configured: configured && configured.map(movedRange),
    intersectedWith: intersectedWith && {
      ...(intersectedWith.kind === 'where' ? movedWhere(intersectedWith) : intersectedWith),
      ranges: intersectedWith.ranges.map(movedRange),
    },
    rowFilters: rowFilters?.map(moved),
    keyFilters: keyFilters?.map(moved),
    condition:
      condition &&
      mapCondition(
        condition,
        (leaf) => leaf,
        (span) => projection.outer(span),
      ),
    failedNarrowing: failedNarrowing && { ...failedNarrowing, span: projection.outer(failedNarrowing.span) },
    edit(changes, shift) {
      const inner = changes.map((change) => ({ ...change, item: change.item && innerOf.get(change.item) }));
      return (edit?.(inner, shift) ?? []).flatMap((candidate) => {
        const edits = projection.narrowEdits(candidate.edits);
        return edits ? [{ ...candidate, edits }] : [];
      });
    },
  };
}
