import { LIMITS, tooLarge } from '../../../core/base/limits.ts';
import { onDemand } from '../../../core/base/on-demand.ts';
import type { LaneExport, ScanFormat } from '../../model/format.ts';
import type { CodeReader } from './loader.ts';
import { fitOfCode, GO_MARKS, JAVA_MARKS, JAVASCRIPT_MARKS, PYTHON_MARKS, type Marks } from './marks.ts';
import { writeBuilder, writeGo, writeHBaseScan, writeNode, writePython } from './write.ts';

/* The four languages. Each one's grammar and clients load when a text first needs them. */

function language(
  name: 'java' | 'python' | 'go' | 'javascript',
  label: string,
  marks: Marks,
  fetch: () => Promise<{ load(): Promise<CodeReader> }>,
  exports: readonly LaneExport[],
): ScanFormat {
  const reader = onDemand(label, async () => (await fetch()).load());
  return {
    name,
    label,
    syntaxOf: () => name,
    dropsRepeats: true,
    isOnDemand: true,
    fit: (text) => fitOfCode(text, marks),
    read(text, given) {
      if (text.length > LIMITS.codeLength)
        throw tooLarge(
          'The code is over the limit of 4 MiB',
          'Paste only the part that builds the scan. If it lists very many ranges, paste those as a range list.',
        );
      return reader().read(text, given);
    },
    passagesIn: (text, reading) => reader().passagesIn(text, reading),
    exportAs: exports,
  };
}

export const java = language('java', 'Java', JAVA_MARKS, () => import('./java/index.ts'), [
  { label: 'Java', extension: 'java', write: writeBuilder },
  { label: 'HBase Java', extension: 'java', write: writeHBaseScan },
]);

export const python = language('python', 'Python', PYTHON_MARKS, () => import('./python/index.ts'), [
  { label: 'Python', extension: 'py', write: writePython },
]);

export const go = language('go', 'Go', GO_MARKS, () => import('./go/index.ts'), [
  { label: 'Go', extension: 'go', write: writeGo },
]);

export const javaScript = language(
  'javascript',
  'JavaScript or TypeScript',
  JAVASCRIPT_MARKS,
  () => import('./javascript/index.ts'),
  [{ label: 'Node', extension: 'js', write: writeNode }],
);
