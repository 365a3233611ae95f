import type { Severity } from '../../core/base/finding.ts';
import { LineIndex } from '../../core/base/lines.ts';
import { reportFinding } from '../../core/base/report.ts';
import { list, printable } from '../../core/base/words.ts';
import { isAllowed } from '../../scan/analysis/allowances.ts';
import type { ScanAnalysis } from '../../scan/analysis/analyse.ts';
import type { ScannedSource } from '../repository/scanned-sources.ts';
import { OTHER_CODE, placeOfLine, type Source } from '../repository/sources.ts';

/* What `check` has to say of a file. */

export interface Remark {
  /** Null for what is said of all the files together. */
  readonly file: string | null;
  readonly line: number | null;
  readonly scan: string | null;
  readonly severity: Severity;
  readonly code: string;
  readonly message: string;
  readonly allowed: boolean;
}

/** A scan, or a file whose scans could not be told. */
export interface CheckedScan {
  readonly file: string;
  readonly line: number;
  readonly name: string | null;
  readonly analysis: ScanAnalysis | undefined;
  readonly remarks: readonly Remark[];
  /** The remark that says why what it reads is not known. Its other remarks are then not known to hold either. */
  readonly doubt: Remark | undefined;
}

export function lineOf({ file, line, severity, code, message }: Remark): string {
  return printable(`${file === null ? 'keyspan' : `${file}:${line}`}: ${severity} ${code}: ${message}`);
}

/** Such a query may be on another table of the same name. */
function mayBeForOtherDatabase({ loans, text }: Source, { scan: { keyColumn } }: ScanAnalysis): boolean {
  return (
    loans.length > 0 &&
    keyColumn !== undefined &&
    !text.includes(keyColumn.name) &&
    !/\bINSERT\s|\/\*\+|'connector'/i.test(text)
  );
}

export function checkedScansOf(
  { source, analysis: ofFile, scans }: ScannedSource,
  samplesPath: string | undefined,
): CheckedScan[] {
  const unread = (line: number, message: string): CheckedScan => {
    const doubt = {
      file: source.path,
      line,
      scan: null,
      severity: 'error',
      code: 'not-checked',
      message,
      allowed: false,
    } as const;
    return { file: source.path, line, name: null, analysis: undefined, remarks: [doubt], doubt };
  };
  if (source.problem) return [unread(1, source.problem)];
  const conflicts = source.conflicts.map(({ offset, why }) => unread(new LineIndex(source.text).lineOf(offset), why));
  if (scans.length === 0 && conflicts.length > 0) return conflicts;
  // A query that names no store may be in another dialect, and have a table of the same name.
  if (scans.length === 0 && source.loans.length > 0)
    return [
      unread(
        1,
        `It cannot be read with the tables of ${list(source.loans.map(({ path }) => path))}. ${ofFile.findings[0]?.title}.`,
      ),
    ];
  const lines = ofFile.source.includes('keyspan:') ? ofFile.source.split('\n') : [];
  const own = (scans.length > 0 ? scans : [{ name: null, line: 1, analysis: ofFile }]).map(
    ({ name, line: at, analysis }): CheckedScan => {
      // A workflow or a Makefile has other lines as a matter of course.
      const findings = analysis.findings.filter(
        ({ code, input }) => source.isNamed || code !== 'skipped-lines' || input !== 'source',
      );
      const remarks = findings.map((finding): Remark => {
        const { severity, code, message, input, line } = reportFinding(finding);
        const ownLine = input === 'source' ? (line ?? at) : at;
        const place =
          input === 'samples' && samplesPath !== undefined && line !== null
            ? { file: samplesPath, line }
            : placeOfLine(source, ownLine);
        return {
          ...place,
          scan: name,
          severity,
          code,
          message,
          allowed: severity === 'warning' && isAllowed(lines, ownLine, finding.code),
        };
      });
      const isUnread =
        (!source.isNamed && OTHER_CODE.test(source.path)) ||
        analysis.scan.diagnostics.some(({ isOwnLimit }) => isOwnLimit);
      const isInDoubt = ({ code, allowed }: Remark): boolean =>
        code === 'needs-value' ||
        code === 'too-large' ||
        (code === 'uncertain' && !allowed) ||
        (isUnread && code === 'syntax') ||
        (code === 'refused' && mayBeForOtherDatabase(source, analysis));
      // A scan inside a borrowed view is that of the query which reads the view.
      const place = placeOfLine(source, at);
      return {
        ...(place.file === source.path ? place : { file: source.path, line: 1 }),
        name,
        analysis,
        remarks,
        doubt: remarks.find(isInDoubt),
      };
    },
  );
  return [...own, ...conflicts];
}
