import {
  type ClipboardEvent,
  type KeyboardEvent,
  type ReactElement,
  useEffect,
  useId,
  useLayoutEffect,
  useRef,
  useState,
} from 'react';
import { flushSync } from 'react-dom';
import { attempt, type Span } from '../../core/base/finding.ts';
import { normaliseText } from '../../core/base/lines.ts';
import { layoutComments } from '../../layout/comments.ts';
import { type Completion, completionsAt } from '../../layout/completion.ts';
import { parseLayout, writeLayout } from '../../layout/notation.ts';
import { layoutOrProblem, usableLayout } from '../../layout/read-layout.ts';
import { type Renaming, renamingBetween } from '../../layout/renaming.ts';
import { isRowKeySchema } from '../../layout/stored-layout.ts';
import { useLastGood } from '../canvas/use-last-good.ts';
import { Prose } from '../widgets/Prose.tsx';
import { PartForm, popoverAt } from './PartForm.tsx';
import { SchemaField } from './SchemaField.tsx';
import { partClass } from './use-parts.ts';

interface Props {
  readonly label: string;
  readonly text: string;
  /** `renaming` is set when that is all that has changed, and `run` while the user is typing. */
  readonly onChange: (text: string, renaming: Renaming | undefined, run?: string) => void;
  /** Whether moving a part makes sense, as it does in a key that is being designed. */
  readonly canReorder?: boolean;
  /** The colour of a part, where that is not its place. */
  readonly colourOf?: (name: string) => number;
}

/** A layout's line, with colours, completion and errors at their place. A click on a part opens its fields. */
export default function LayoutField({ label, text: given, onChange, canReorder, colourOf }: Props): ReactElement {
  const id = useId();
  const input = useRef<HTMLInputElement>(null);
  const overlay = useRef<HTMLDivElement>(null);
  /** A guess takes the place of an empty layout, but not under the caret. */
  const [isEmptied, setEmptied] = useState(false);
  const [caret, setCaret] = useState<number | null>(null);
  const [active, setActive] = useState(0);
  const [openPart, setOpenPart] = useState<number | null>(null);
  const text = isEmptied ? '' : given;
  const found = text.trim() === '' ? undefined : layoutOrProblem(text);
  const problem = found && 'code' in found ? found : undefined;
  const spec = attempt([], () => parseLayout(text));
  // A name is often retyped from nothing, and the line cannot be read in between.
  const named = useLastGood(spec ? text : null);
  const completions = caret === null ? [] : completionsAt(text, caret);

  const set = (next: string, run?: string): void => {
    setEmptied(next === '' && run !== undefined);
    onChange(next, named === null ? undefined : renamingBetween(named, next), run);
  };
  const complete = ({ line, caret: place }: Completion): void => {
    flushSync(() => set(line, label));
    input.current!.setSelectionRange(place, place);
    setCaret(null);
  };
  const partAtCaret = (): number | null => {
    const { selectionStart: start, selectionEnd: end } = input.current!;
    const at = spec?.parts.findIndex(({ span }) => span!.from <= start! && start! < span!.to) ?? -1;
    return at < 0 || start !== end ? null : at;
  };
  /** A first click on a name selects it, so that typing replaces it. */
  const selectName = (at: number): void => {
    const { name, span } = spec!.parts[at]!;
    const from = text.indexOf(name, span!.from);
    if (input.current!.selectionStart! <= from + name.length)
      input.current!.setSelectionRange(from, from + name.length);
  };
  const close = (): void => {
    setCaret(null);
    setOpenPart(null);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (completions.length > 0 && step) setActive((active + step + completions.length) % completions.length);
    else if (completions.length > 0 && event.key === 'Enter') complete(completions[active] ?? completions[0]!);
    else if (event.key === 'Enter' || event.key === 'ArrowDown') setOpenPart(partAtCaret());
    else {
      if (/^(?:Arrow|Home|End)/.test(event.key)) close();
      return;
    }
    event.preventDefault();
  };
  const onPaste = (event: ClipboardEvent): void => {
    const pasted = normaliseText(event.clipboardData.getData('text')).trim();
    const line = isRowKeySchema(pasted) ? (usableLayout(pasted)?.text ?? pasted) : layoutComments(pasted)[0]?.text;
    if (line === undefined) return;
    event.preventDefault();
    event.stopPropagation();
    set(line);
  };
  useLayoutEffect(() => {
    if (overlay.current && input.current) overlay.current.scrollLeft = input.current.scrollLeft;
  });

  if (text.includes('\n'))
    return <SchemaField label={label} text={text} onChange={(next) => onChange(next, undefined, label)} />;
  return (
    <div
      className="layout-field"
      onBlur={({ currentTarget, relatedTarget }) =>
        !currentTarget.contains(relatedTarget) && (close(), setEmptied(false))
      }
      onKeyDown={(event) => {
        if (event.key !== 'Escape') return;
        close();
        input.current!.focus();
      }}
    >
      <div className="layout-line mono">
        <div ref={overlay} className="overlay" aria-hidden>
          <ColouredLine text={text} wrong={problem?.span} colourOf={colourOf} />
        </div>
        <input
          ref={input}
          aria-label={label}
          aria-invalid={problem !== undefined}
          aria-describedby={problem && `${id}-problem`}
          aria-autocomplete="list"
          aria-controls={completions.length > 0 ? id : undefined}
          aria-activedescendant={completions.length > 0 ? `${id}-${active}` : undefined}
          placeholder="Name the key's parts, as in {tenant}#{id:int64}, or paste a row key schema"
          spellCheck={false}
          autoCapitalize="off"
          autoComplete="off"
          value={text}
          onChange={({ target }) => {
            set(target.value, label);
            setCaret(target.selectionStart);
            setActive(0);
            setOpenPart(null);
          }}
          onScroll={({ currentTarget }) => (overlay.current!.scrollLeft = currentTarget.scrollLeft)}
          onClick={() => {
            const at = partAtCaret();
            if (at !== null && at !== openPart) selectName(at);
            setCaret(null);
            setOpenPart(at);
          }}
          onKeyDown={onKeyDown}
          onPaste={onPaste}
        />
      </div>
      {problem && completions.length === 0 && (
        <p id={`${id}-problem`} className="problem-text" role="alert">
          <Prose text={`${problem.title}. ${problem.detail}`} />
        </p>
      )}
      {completions.length > 0 && (
        <Completions id={id} completions={completions} active={active} column={caret!} onTake={complete} />
      )}
      {spec && openPart !== null && spec.parts[openPart] && (
        <PartForm
          key={openPart}
          spec={spec}
          at={openPart}
          canReorder={canReorder}
          onChange={(next, run) => set(writeLayout(next), run)}
          onOpen={(at) => {
            input.current!.focus();
            setOpenPart(at);
          }}
        />
      )}
    </div>
  );
}

/** Parts are found by their braces alone, so that a line with a fault keeps its colours. */
function ColouredLine({
  text,
  wrong,
  colourOf,
}: Pick<Props, 'text' | 'colourOf'> & { wrong: Span | undefined }): ReactElement {
  const parts = Array.from(text.matchAll(/\{([^{}:=]*)(?:[:=][^{}]*)?\}?/g), ({ 0: whole, 1: name, index }, at) => ({
    from: index,
    to: index + whole.length,
    colour: colourOf?.(name!.trim()) ?? at,
  }));
  const marked = wrong && {
    from: Math.min(wrong.from, text.length - 1),
    to: Math.min(text.length, Math.max(wrong.to, wrong.from + 1)),
  };
  const edges = [
    ...new Set([0, text.length, ...[...parts, ...(marked ? [marked] : [])].flatMap(({ from, to }) => [from, to])]),
  ].sort((a, b) => a - b);
  return (
    <>
      {edges.slice(1).map((to, at) => {
        const from = edges[at]!;
        const holds = (span: Span | undefined): boolean => span !== undefined && span.from <= from && from < span.to;
        return (
          <span key={from} className={`${partClass(parts.find(holds)?.colour ?? -1)} ${holds(marked) ? 'wrong' : ''}`}>
            {text.slice(from, to)}
          </span>
        );
      })}
    </>
  );
}

function Completions({
  id,
  completions,
  active,
  column,
  onTake,
}: {
  id: string;
  completions: readonly Completion[];
  active: number;
  column: number;
  onTake: (completion: Completion) => void;
}): ReactElement {
  useEffect(() => {
    document.getElementById(`${id}-${active}`)?.scrollIntoView({ block: 'nearest' });
  }, [id, active]);
  return (
    // The focus stays in the line.
    <ul
      id={id}
      className="popover completions"
      role="listbox"
      aria-label="Completions"
      tabIndex={-1}
      style={popoverAt(column - 4)}
      onMouseDown={(event) => event.preventDefault()}
    >
      {completions.map((completion, at) => (
        <li
          key={completion.text}
          id={`${id}-${at}`}
          role="option"
          aria-selected={at === active}
          onClick={() => onTake(completion)}
        >
          <code>{completion.text}</code> <span className="muted">{completion.hint}</span>
        </li>
      ))}
    </ul>
  );
}
