import type { ReactElement } from 'react';
import reference from '../../../docs/findings.md?raw';
import type { FindingCode } from '../../core/base/finding.ts';
import { Dialog } from './Dialog.tsx';
import { Paragraph } from './Prose.tsx';

/** The manual's section on a finding, so that page and manual cannot drift apart. */
export default function Explanation({ code, onClose }: { code: FindingCode; onClose: () => void }): ReactElement {
  const section = reference.split(`### ${code}\n`)[1]?.split(/^#/m)[0] ?? '';
  return (
    <Dialog title={code} onClose={onClose}>
      {section
        .trim()
        .split('\n\n')
        .map((paragraph) => (
          <Paragraph key={paragraph} text={paragraph.replace(/`([^`]*)`/g, '“$1”')} />
        ))}
    </Dialog>
  );
}
