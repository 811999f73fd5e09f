import { yaml } from '@codemirror/lang-yaml';
import { setDiagnostics } from '@codemirror/lint';
import type { Extension } from '@codemirror/state';
import { EditorView, tooltips, type ViewUpdate } from '@codemirror/view';
import CodeMirror from '@uiw/react-codemirror';
import { useCallback, useEffect, useLayoutEffect, useMemo, useRef, useState } from 'react';
import type { Fault } from '../../../api/schema.gen';
import { rangeOf } from './faults';
import { look } from './look';

interface Props {
  label: string;
  value: string;
  onChange?: (value: string) => void;
  onCursor?: (offset: number) => void;
  onView?: (view: EditorView) => void;
  /** Faults, and the text that they were found in. */
  checked?: { text: string; faults: Fault[] };
  /** Must keep its identity between renders. */
  extension?: Extension;
  plain?: boolean;
  /** A few lines within a form: no gutter, and Tab moves on. */
  inline?: boolean;
  readOnly?: boolean;
  autoFocus?: boolean;
  height?: string;
}

const full = { foldGutter: false, highlightSelectionMatches: false, syntaxHighlighting: false, closeBrackets: false };
const small = { ...full, lineNumbers: false, highlightActiveLine: false, highlightActiveLineGutter: false };

export function CodeEditor({ label, value, onChange, onCursor, onView, checked, extension, plain, inline, readOnly, autoFocus, height }: Props) {
  const [view, setView] = useState<EditorView>();
  const extensions = useMemo(
    () => [
      look, plain ? [] : yaml(), extension ?? [], EditorView.lineWrapping, tooltips({ parent: document.body }),
      EditorView.contentAttributes.of({ 'aria-label': label }),
    ],
    [plain, extension, label],
  );
  // CodeMirror is set up anew whenever a handler changes, which would close the list of completions.
  const handlers = useRef({ onChange, onCursor });
  useLayoutEffect(() => {
    handlers.current = { onChange, onCursor };
  });
  const changed = useCallback((text: string) => handlers.current.onChange?.(text), []);
  const updated = useCallback((update: ViewUpdate) => {
    if (update.selectionSet || update.docChanged) handlers.current.onCursor?.(update.state.selection.main.head);
  }, []);
  useEffect(() => {
    if (!view || !checked || view.state.doc.toString() !== checked.text) return;
    const marks = checked.faults.map((fault) => ({ ...rangeOf(view.state.doc, fault), severity: 'error' as const, message: fault.message }));
    view.dispatch(setDiagnostics(view.state, marks));
  }, [view, checked, extensions, readOnly]);
  return (
    <CodeMirror
      className={inline ? 'code inline' : 'code'} theme="none" value={value} height={height} readOnly={readOnly} autoFocus={autoFocus}
      basicSetup={inline ? small : full} indentWithTab={!inline && !readOnly} extensions={extensions} onChange={changed} onUpdate={updated}
      onCreateEditor={(created) => {
        setView(created);
        onView?.(created);
      }}
    />
  );
}
