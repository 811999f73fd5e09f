import { CompletionContext } from '@codemirror/autocomplete';
import { EditorState, Text } from '@codemirror/state';
import { expect, test } from 'vitest';
import { complete } from './completion';
import { rangeOf } from './faults';
import { wordsOf } from './vocabulary';

const key = (name: string, value = 'text', more = {}) => ({ name, doc: '', value, ...more });
const words = wordsOf({
  case_keys: [key('name'), key('priority', '', { enum: ['P0', 'P1'] })],
  target_keys: [key('role'), key('within', 'target')],
  matchers: ['contains', 'each'],
  steps: [
    { name: 'UI_CLICK', doc: '', asserts: false, arguments: [key('target', 'target', { short: true }), key('button', '', { enum: ['left', 'right'] })] },
    { name: 'ASSERT_TEXT', doc: '', asserts: true, arguments: [key('contains', 'matchers', { short: true })] },
  ],
});

test.each([
  ['pr', ['priority']],
  ['priority: ', ['P0', 'P1']],
  ['steps:\n  - Open /\n  - ui', ['UI_CLICK']],
  ['steps:\n- UI_CLICK: {target: A}\n- AS', ['ASSERT_TEXT']],
  ['steps:\n  - Click', []],
  ['steps:\n  - Open /, as', []],
  ['steps:\n  - UI_CLICK: {target: "a, b", b', ['button']],
  ['steps:\n  - UI_CLICK: {button: r', ['right']],
  ['steps:\n  - UI_CLICK: {target: {within: {r', ['role']],
  ['steps:\n  - UI_CLICK:\n      button: left\n      target:\n        w', ['within']],
  ['steps:\n  - ASSERT_TEXT: {each: {c', ['contains']],
  ['# pr', []],
])('after %j come %j', (doc, labels) => {
  const result = complete(new CompletionContext(EditorState.create({ doc }), doc.length, false), words, 'case', (text) => text.en);
  expect(result?.options.map(({ label }) => label) ?? []).toEqual(labels);
});

test("a template offers the case's own variables", () => {
  const doc = 'vars: {home: /}\nsteps:\n  - EXTRACT_VARIABLE: {path: $.id, name: order}\n  - Open "{{';
  const result = complete(new CompletionContext(EditorState.create({ doc }), doc.length, false), words, 'case', (text) => text.en);
  expect(result?.options.slice(0, 3).map(({ apply }) => apply)).toEqual(['home}}', 'order}}', 'secret:']);
});

test('a fault is underlined by characters, and within the text', () => {
  const text = Text.of(['a', '😀 bad word']);
  const { from, to } = rangeOf(text, { line: 2, column: 3, length: 3, message: '' });
  expect(text.sliceString(from, to)).toBe('bad');
  expect(rangeOf(text, { line: 9, column: 99, length: 99, message: '' })).toEqual({ from: 2, to: text.length });
});
