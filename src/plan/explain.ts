import { planScan, type ScanRequest } from './scan-plan.ts';
import { scanReport, type ScanReport } from './scan-report.ts';

export function explain(request: ScanRequest): Promise<ScanReport> {
  return Promise.resolve(scanReport(planScan(request)));
}
