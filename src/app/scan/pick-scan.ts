import { withFields } from '../../document/inputs.ts';
import type { JobRequest } from '../../scan/analysis/job.ts';
import type { ShownChoice } from '../../scan/explain/result.ts';
import type { EditorProps } from '../editor/props.ts';
import { changeView, currentDocument } from '../state/store.ts';

/** `table` is null in a text that has just one. */
export function pickScan(table: string | null, command: number | null = null): void {
  const { scan } = currentDocument();
  // A baseline on the same scan goes along, by name.
  const baseline = scan.baselineTable === scan.table ? { baselineTable: null, baselineLine: null } : {};
  changeView('the choice of scan', 'scan', {
    ...baseline,
    table,
    command,
    line: null,
    boundaries: null,
    viewport: null,
    selection: null,
  });
}

/**
 * The scan on show stays on show while its text is edited, whatever becomes of its name and of the scans above it.
 * `choice` is of the text in `request`, and may be from before the last keystroke.
 */
export function keepingChoice(
  side: 'job' | 'baseline',
  request: JobRequest | undefined,
  choice: ShownChoice | undefined,
): EditorProps['bookmarked'] {
  const [name, line] = side === 'job' ? (['table', 'line'] as const) : (['baselineTable', 'baselineLine'] as const);
  return (document, text) => {
    const picked = document.scan[name];
    const isCurrent = request?.source === text && (request.table ?? null) === picked;
    // A baseline that the user has not chosen follows the job.
    if (!isCurrent || !choice?.line || (side === 'baseline' && picked === null)) return document;
    // Half-typed text can hide the chosen scan for a moment, and the one shown in its place is not the user's choice.
    const isStandIn = request.line !== undefined && choice.chosen !== picked && choice.line !== request.line;
    if (isStandIn) return document;
    return withFields(document, 'scan', { [name]: picked && choice.chosen, [line]: choice.line });
  };
}
