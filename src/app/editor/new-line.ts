import { insertNewlineKeepIndent } from '@codemirror/commands';
import type { EditorView } from '@codemirror/view';

const OPENS_PYTHON_BLOCK = /^\s*(?:async|class|def|elif|else|except|finally|for|if|try|while|with)\b.*:$/;

/** Keeps the line's indent, and adds a level where Python would refuse the next line without one. */
export function insertIndentedLine(view: EditorView): boolean {
  const { from } = view.state.selection.main;
  const before = view.state.sliceDoc(view.state.doc.lineAt(from).from, from);
  if (!OPENS_PYTHON_BLOCK.test(before)) return insertNewlineKeepIndent(view);
  const indent = before.slice(0, before.length - before.trimStart().length);
  const line = `\n${indent}${indent.endsWith('\t') ? '\t' : '    '}`;
  view.dispatch(view.state.replaceSelection(line), { scrollIntoView: true, userEvent: 'input' });
  return true;
}
