import type { ReactElement } from 'react';
import reference from '../../../docs/findings.md?raw';
import type { FindingCode } from '../../core/base/finding.ts';
import { Dialog } from './Dialog.tsx';
import { Paragraph } from './Prose.tsx';

/** A table or a list gives a paragraph for each row. */
function withoutMarkdown(block: string): string[] {
  const plain = block
    .replace(/`([^`]*)`/g, '“$1”')
    .replace(/\[([^[\]“”]*)\]\([^()]*\)/g, '$1')
    .replace(/(?<![\w“(])\*{1,2}([A-Za-z][^*“”]*)\*{1,2}/g, '$1');
  if (!plain.startsWith('|')) return plain.split(/^- /m).filter(Boolean);
  return plain
    .split('\n')
    .slice(2)
    .map((row) => `${row.slice(2, -2).replaceAll(' | ', ': ')}.`);
}

/** The manual's section on a finding, so that page and manual cannot drift apart. */
export default function Explanation({ code, onClose }: { code: FindingCode; onClose: () => void }): ReactElement {
  const section = reference.split(`### ${code}\n`)[1]?.split(/^#/m)[0] ?? '';
  return (
    <Dialog title={code} onClose={onClose}>
      {section
        .trim()
        .split('\n\n')
        .flatMap(withoutMarkdown)
        .map((paragraph) => (
          <Paragraph key={paragraph} text={paragraph} />
        ))}
    </Dialog>
  );
}
