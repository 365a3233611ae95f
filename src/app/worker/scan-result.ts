import type { Diagram } from '../../axis/diagram.ts';
import { scanDiagram } from '../../axis/scan-diagram.ts';
import { pack, type PackedTexts } from '../../base/packed.ts';
import type { PlacedFinding } from '../../base/report.ts';
import { size } from '../../base/words.ts';
import type { ScanFormatName } from '../../formats/names.ts';
import type { ScanInput, ScanSettings } from '../../formats/scan/model.ts';
import { keyVerdict, namesOf, type KeyVerdict } from '../../plan/key-verdict.ts';
import { planLanes, planScan, type ScanPlan, type ScanRequest } from '../../plan/scan-plan.ts';
import { sizesOf } from '../../plan/sizes.ts';
import { scanVerdict, type Verdict } from '../../plan/verdict.ts';
import { keepLast } from './keep-last.ts';

/** What the Scan view shows, in a form that is cheap to send. */
export interface ScanResult {
  readonly format: ScanFormatName;
  readonly choice: ScanInput['choice'];
  readonly settings: ScanSettings;
  readonly verdict: Verdict;
  readonly findings: readonly PlacedFinding[];
  /** Null after a fatal error. */
  readonly diagram: Diagram | null;
  readonly keys: readonly KeyVerdict[];
  readonly samples: { readonly label: string; readonly keys: PackedTexts; readonly offsets: PackedTexts };
}

/** Pinning a key or editing samples does not read the source again. */
const lanesFor = keepLast(planLanes, ({ source, format, table }: ScanRequest) => [source, format, table]);

export function scanResult(request: ScanRequest, report: (phase: string) => void): ScanResult {
  report('Reading the text');
  const lanes = lanesFor(request);
  report('Planning splits');
  const plan = planScan(request, lanes);
  report('Laying out the picture');
  const sizes = sizesOf(plan);
  const names = plan.pins.length > 0 ? namesOf(plan.configured) : [];
  return {
    format: plan.format,
    choice: plan.input.choice,
    settings: plan.input.settings ?? {},
    verdict: scanVerdict(plan, sizes),
    findings: plan.findings,
    diagram: plan.hasFailed ? null : scanDiagram(plan, sizes),
    keys: plan.hasFailed ? [] : plan.pins.map((key) => keyVerdict(plan, key, names)),
    samples: sampleList(plan),
  };
}

function sampleList({ samples, tableBytes, samplesInput }: ScanPlan): ScanResult['samples'] {
  const rows = tableBytes === null ? samples : [...samples, { key: '', offsetBytes: tableBytes }];
  return {
    label: samplesInput.label,
    keys: pack(rows.map(({ key }) => key)),
    offsets: pack(rows.map(({ offsetBytes }) => (offsetBytes === null ? '' : size(offsetBytes)))),
  };
}
