import { yaml } from '@codemirror/lang-yaml';
import { MergeView } from '@codemirror/merge';
import { EditorState } from '@codemirror/state';
import { EditorView, lineNumbers } from '@codemirror/view';
import { useEffect, useEffectEvent, useRef } from 'react';
import { useText } from '../../../ui';
import { look } from './look';

interface Side {
  label: string;
  text: string;
}

/** For a dialog that holds a diff: lines that are measured while it zooms in do not line up. */
export const stillModal = { transitionName: '' };

/** Two texts side by side. With `onChange` the right one can be edited, and can take changes from the left. */
export function Diff({ left, right, onChange }: { left: Side; right: Side; onChange?: (text: string) => void }) {
  const take = useText()('Take this change', '采用这处修改');
  const parent = useRef<HTMLDivElement>(null);
  const editable = !!onChange;
  const changed = useEffectEvent((text: string) => onChange?.(text));
  const rightText = useEffectEvent(() => right.text);
  const fixedText = editable ? null : right.text;
  useEffect(() => {
    const common = (label: string) => [look, yaml(), lineNumbers(), EditorView.lineWrapping, EditorView.contentAttributes.of({ 'aria-label': label })];
    const listen = EditorView.updateListener.of((update) => update.docChanged && changed(update.state.doc.toString()));
    const view = new MergeView({
      parent: parent.current ?? undefined,
      a: { doc: left.text, extensions: [common(left.label), EditorState.readOnly.of(true)] },
      b: { doc: fixedText ?? rightText(), extensions: [common(right.label), editable ? listen : EditorState.readOnly.of(true)] },
      revertControls: editable ? 'a-to-b' : undefined,
      renderRevertControl: () => Object.assign(document.createElement('button'), { textContent: '→', title: take, ariaLabel: take }),
    });
    return () => view.destroy();
  }, [left.text, left.label, right.label, fixedText, editable, take]);
  return (
    <div className="diff panel">
      <div className="diff-labels"><span>{left.label}</span><span>{right.label}</span></div>
      <div ref={parent} />
    </div>
  );
}
