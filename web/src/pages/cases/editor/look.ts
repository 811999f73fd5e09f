import { HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import { EditorView } from '@codemirror/view';
import { tags } from '@lezer/highlight';
import './editor.css';

const tint = (colour: string, percent: number) => `color-mix(in srgb, var(--${colour}) ${percent}%, transparent)`;

/** CodeMirror in the console's colours, light or dark. */
export const look = [
  EditorView.theme({
    '&': { color: 'var(--text)', fontSize: '13px' },
    '&.cm-focused': { outline: 'none' },
    '.cm-scroller': { fontFamily: 'var(--mono)', lineHeight: '22px' },
    '.cm-content': { padding: '8px 0' },
    '.cm-cursor': { borderLeftColor: 'var(--text)' },
    '.cm-gutters': { background: 'var(--subtle)', color: 'var(--muted)', borderColor: 'var(--line)' },
    '.cm-lineNumbers .cm-gutterElement': { padding: '0 8px 0 12px' },
    '.cm-activeLine, .cm-activeLineGutter': { background: tint('accent', 6) },
    '.cm-selectionBackground': { background: `${tint('accent', 24)} !important` },
    '.cm-tooltip, .cm-panels': { background: 'var(--raised)', color: 'var(--text)', border: '1px solid var(--edge)', borderRadius: '6px' },
    '.cm-tooltip': { zIndex: 1100, maxWidth: '520px', fontFamily: 'var(--sans)' },
    '.cm-tooltip.cm-tooltip-autocomplete > ul': { fontFamily: 'var(--mono)', padding: '4px', maxHeight: '260px' },
    '.cm-tooltip.cm-tooltip-autocomplete > ul > li': { padding: '3px 8px', borderRadius: '4px' },
    '.cm-tooltip-autocomplete ul li[aria-selected]': { background: 'var(--accent-soft)', color: 'var(--accent)' },
    '.cm-completionIcon': { display: 'none' },
    '.cm-completionDetail': { color: 'var(--muted)', fontFamily: 'var(--sans)', fontStyle: 'normal', marginLeft: '12px' },
    '.cm-textfield, .cm-button': { background: 'var(--surface)', color: 'var(--text)', border: '1px solid var(--edge)' },
    '.cm-lintRange-error': { backgroundImage: 'none', textDecoration: 'underline wavy var(--bad)', textUnderlineOffset: '3px' },
    '&.cm-merge-a .cm-changedLine': { background: tint('bad', 9) },
    '&.cm-merge-b .cm-changedLine': { background: tint('good', 10) },
    '&.cm-merge-a .cm-changedText': { background: tint('bad', 24) },
    '&.cm-merge-b .cm-changedText': { background: tint('good', 26) },
  }),
  syntaxHighlighting(HighlightStyle.define([
    { tag: tags.propertyName, color: 'var(--accent)' },
    { tag: [tags.string, tags.labelName], color: 'var(--warn)' },
    { tag: tags.comment, color: 'var(--muted)', fontStyle: 'italic' },
    { tag: [tags.punctuation, tags.meta], color: 'var(--muted)' },
  ])),
];
