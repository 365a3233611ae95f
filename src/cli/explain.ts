import { planScan } from '../plan/scan-plan.ts';
import { scanReport } from '../plan/scan-report.ts';
import { documentOf, type InputOptions } from './inputs.ts';
import { printScan } from './print-scan.ts';

export async function explainCommand(input: string, options: InputOptions & { json?: boolean }): Promise<void> {
  const { scan } = await documentOf(input, options);
  const plan = planScan({
    source: scan.source,
    samples: scan.samples,
    keys: scan.pins,
    format: scan.format ?? undefined,
    table: scan.table ?? undefined,
  });
  process.exitCode = plan.findings.some(({ severity }) => severity === 'error') ? 1 : 0;
  process.stdout.write(`${options.json ? JSON.stringify(scanReport(plan), null, 2) : printScan(plan)}\n`);
}
