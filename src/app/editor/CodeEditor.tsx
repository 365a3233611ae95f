import { defaultKeymap } from '@codemirror/commands';
import { Compartment, type Extension } from '@codemirror/state';
import { EditorView, highlightSpecialChars, keymap, lineNumbers, placeholder } from '@codemirror/view';
import { useEffect, useEffectEvent, useRef, type ReactElement } from 'react';
import { normaliseText } from '../../core/base/lines.ts';
import { usePointer } from '../state/pointer.ts';
import { annotations, setAnnotations } from './annotations.ts';
import { insertIndentedLine } from './new-line.ts';
import { takesPaste } from './paste.ts';
import type { EditorProps } from './props.ts';
import { StoreLink } from './store-link.ts';
import { fullHighlighting, highlighting } from './syntax.ts';

const language = new Compartment();

export default function CodeEditor(props: EditorProps): ReactElement {
  const { syntax, input, annotations: given } = props;
  const host = useRef<HTMLDivElement>(null);
  const editor = useRef<{ view: EditorView; link: StoreLink }>(null);
  const latest = useEffectEvent(() => props);

  useEffect(() => {
    const initial = latest();
    const link = new StoreLink(() => latest());
    const point = (offset: number | null): void =>
      latest().onPoint?.(offset === null ? null : { from: offset, to: offset });
    const view = new EditorView({
      parent: host.current!,
      doc: link.settledText!,
      extensions: [
        lineNumbers(),
        keymap.of([{ key: 'Enter', run: insertIndentedLine }, ...defaultKeymap]),
        EditorView.clipboardInputFilter.of(normaliseText),
        highlightSpecialChars({ addSpecialChars: /[\u00a0\u2007\u202f]/ }),
        placeholder(initial.placeholder ?? ''),
        initial.wraps === false ? [] : EditorView.lineWrapping,
        EditorView.contentAttributes.of({ 'aria-label': initial.label, tabindex: '0' }),
        language.of(highlighting(initial.syntax)),
        annotations,
        EditorView.domEventHandlers({
          mousemove: (event, each) => point(each.posAtCoords(event)),
          mouseleave: () => point(null),
          paste: (event, each) =>
            takesPaste(event.clipboardData?.getData('text/plain') ?? '', each.state, initial.slot),
          blur: () => {
            link.flush();
            point(null);
          },
        }),
        EditorView.updateListener.of((update) => {
          const { docChanged, selectionSet, state } = update;
          if (selectionSet || docChanged) point(docChanged ? null : state.selection.main.head);
          link.update(update);
        }),
      ],
    });
    editor.current = { view, link };
    const stopFollowing = link.follow(view);
    return () => {
      stopFollowing();
      view.destroy();
    };
  }, []);

  useEffect(() => {
    let isWanted = true;
    const colour = (extension: Extension | undefined): void => {
      if (extension && isWanted) editor.current!.view.dispatch({ effects: language.reconfigure(extension) });
    };
    colour(highlighting(syntax));
    void fullHighlighting(syntax).then(colour);
    return () => {
      isWanted = false;
    };
  }, [syntax]);

  useEffect(() => {
    const { view, link } = editor.current!;
    if (!given || given.text !== link.settledText) return;
    view.dispatch({
      effects: setAnnotations.of({ ...given, findings: given.findings.filter((finding) => finding.input === input) }),
    });
  }, [given, input]);

  const request = usePointer((state) => (state.reveal?.input === input ? state.reveal : null));
  useEffect(() => {
    if (!request) return;
    const { view } = editor.current!;
    const anchor = Math.min(request.span.from, view.state.doc.length);
    const head = Math.min(request.span.to, view.state.doc.length);
    view.dispatch({ selection: { anchor, head }, effects: EditorView.scrollIntoView(anchor, { y: 'center' }) });
    if (!request.isQuiet) view.focus();
    usePointer.setState({ reveal: null });
  }, [request]);

  return <div ref={host} className="editor-host" />;
}
