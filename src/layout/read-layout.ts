import { InputError, type Diagnostic } from '../core/base/finding.ts';
import { layoutOf, type Layout } from './layout.ts';
import { parseLayout } from './notation.ts';
import { readRowKeySchema } from './row-key-schema.ts';
import { isRowKeySchema } from './stored-layout.ts';

const MOST_KEPT = 50;
/** Every answer reads its layout again, and a salt's buckets take a while to write. */
const kept = new Map<string, Layout | Diagnostic>();

/** A line or a row key schema. Throws an InputError that points into the text. */
export function readLayout(text: string): Layout {
  const layout = layoutOrProblem(text);
  if ('code' in layout) throw new InputError(layout);
  return layout;
}

/** Undefined for a text that is blank, or cannot be read. */
export function usableLayout(text: string | undefined): Layout | undefined {
  const layout = text?.trim() ? layoutOrProblem(text) : undefined;
  return layout && !('code' in layout) ? layout : undefined;
}

export function layoutOrProblem(text: string): Layout | Diagnostic {
  if (!kept.has(text)) {
    if (kept.size >= MOST_KEPT) kept.clear();
    kept.set(text, readAnew(text));
  }
  return kept.get(text)!;
}

function readAnew(text: string): Layout | Diagnostic {
  const indent = text.length - text.trimStart().length;
  const isSchema = isRowKeySchema(text);
  try {
    return isSchema ? readRowKeySchema(text) : { ...layoutOf(parseLayout(text.trim())), text: text.trim() };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const { span } = error.diagnostic;
    return { ...error.diagnostic, span: span && !isSchema ? { from: span.from + indent, to: span.to + indent } : span };
  }
}
