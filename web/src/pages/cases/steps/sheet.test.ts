import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { argumentsOf, sentenceAt, shapeOf, withArgument, withSentence } from './named';
import {
  bodyOf, fieldOf, insertStep, moveStep, newStep, parseSheet, removeStep, renderSheet, replaceStep, stepsOf, withField, type Phase, type Sheet,
} from './sheet';

const sample = `# sheet Cart, row 7
---
name:   Order 007   # as the tester spelled it
tags: [smoke,  1.10]
vars: &shared {day: 2027-01-02}

steps:
    # sign in first
    - Open /login
    -   UI_FILL: {target: Code,   value: 007}

    - API_REQUEST:
        url: POST /notes
        body: |
          one

          # not a comment
    # the end
cleanup:
- ASSERT_STATUS: 204
# done
`;

const sheetOf = (text: string) => parseSheet(text) ?? expect.fail('not a case');
const textOf = (sheet: Sheet) => renderSheet(sheet).text;
const stepAt = (sheet: Sheet, phase: Phase, at: number) => stepsOf(sheet, phase)?.[at] ?? expect.fail('no such step');
const valueOf = (text: string) => parse(text, { schema: 'failsafe' }) as Record<string, unknown[]>;
const isName = (word: string) => /^[A-Z]+_[A-Z_]+$/.test(word);
const awkward = [
  'Expect to see "Total: 5"', 'Order #12', '[P0] Open /', '"Save" is off', '{{home}}', 'a, b', ' x ', 'null', "it's", 'a\nb', 'a\n', '- x', '---', '*a', '/a?b=c',
];

describe('the pieces of a case', () => {
  test.each([sample, 'steps: []\n', 'steps: *other\n', 'steps: # none\n  - a # why\n  -\n  - b\n    c\n...\n', '# only a note\n'])('join to the same text', (text) => {
    expect(textOf(sheetOf(text))).toBe(text);
  });

  test('know the lines of each step', () => {
    expect([...renderSheet(sheetOf(sample)).lines.values()]).toEqual([[9, 9], [10, 10], [12, 17], [20, 20]]);
  });

  test('change only where they are edited', () => {
    const sheet = sheetOf(sample);
    expect(textOf(replaceStep(sheet, stepAt(sheet, 'steps', 0).id, 'Open /'))).toBe(sample.replace('/login', '/'));
    expect(textOf(withField(sheet, 'tags', ['1.10', 'a, b']))).toBe(sample.replace('[smoke,  1.10]', '[1.10, "a, b"]'));
    expect(textOf(withField(sheet, 'priority', 'P1'))).toBe(sample.replace('tags:', 'priority: P1\ntags:'));
    expect(textOf(withField(sheet, 'name', 'New'))).toContain("name: 'New' # as the tester spelled it\n");
    expect(textOf(removeStep(sheet, stepAt(sheet, 'steps', 0).id))).toBe(sample.replace('    - Open /login\n', ''));
  });

  test('keep a step whole when it moves to a list with other indentation', () => {
    const sheet = sheetOf(sample);
    const moved = valueOf(textOf(moveStep(sheet, stepAt(sheet, 'steps', 2).id, 'cleanup', 1)));
    expect(moved.cleanup).toEqual([{ ASSERT_STATUS: '204' }, { API_REQUEST: { url: 'POST /notes', body: 'one\n\n# not a comment\n' } }]);
    expect(moved.steps).toHaveLength(2);
  });

  test('gain a setup only once it has a step with words', () => {
    const step = newStep();
    const sheet = insertStep(sheetOf('name: a\nsteps: []'), 'setup', 0, step);
    expect(textOf(sheet)).toBe('name: a\nsteps: []\n');
    expect(textOf(replaceStep(sheet, step.id, 'Open /'))).toBe('name: a\nsetup:\n  - Open /\nsteps: []\n');
  });

  test.each(['name: a\r\nsteps: [Open /, UI_GOTO: /007]', '{"name": "a", "steps": ["Open /", {"UI_GOTO": "/007"}]}'])('are found in %j', (text) => {
    const sheet = sheetOf(text);
    expect(valueOf(textOf(moveStep(sheet, stepAt(sheet, 'steps', 0).id, 'steps', 2)))).toEqual({ name: 'a', steps: [{ UI_GOTO: '/007' }, 'Open /'] });
  });

  test('leave to the text view what they cannot show', () => {
    expect(['a: [', '- a', 'a: 1\n---\nb: 2'].map(parseSheet)).toEqual([null, null, null]);
    expect(stepsOf(sheetOf('<<: {steps: [a]}'), 'steps')).toBeNull();
    expect(fieldOf(sheetOf('tags: *usual'), 'tags')).toBeNull();
  });
});

describe('a step', () => {
  test.each(awkward)('keeps %j as it was typed', (text) => {
    let sheet = withField(withField(sheetOf(''), 'name', text), 'tags', [text]);
    sheet = insertStep(sheet, 'steps', 0, newStep(withSentence('', text)));
    sheet = insertStep(sheet, 'steps', 1, newStep(withArgument('UI_FILL', '', 'value', text)));
    expect(parse(textOf(sheet))).toEqual({ name: text, tags: [text], steps: [text, { UI_FILL: { value: text } }] });
    expect(shapeOf(bodyOf(stepAt(sheet, 'steps', 0)), isName)).toMatchObject({ kind: 'sentence', text });
    expect(fieldOf(sheet, 'name')).toEqual([text]);
  });

  test('keeps its other arguments and its comment', () => {
    expect(withArgument('UI_FILL: {target: A, value: 007} # why', '', 'target', 'B')).toBe('UI_FILL: {target: B, value: 007} # why');
    expect(withArgument('UI_CLICK: Save # why', 'target', 'count', '2')).toBe('UI_CLICK: {target: Save, count: 2} # why');
    expect(withArgument('ASSERT_JSON_PATH: {path: $.a, equals: "1", gt: 0}', '', 'gt', null)).toBe('ASSERT_JSON_PATH: {path: $.a, equals: "1"}');
  });

  test('that a colon has cut is not shown as half a sentence', () => {
    expect(shapeOf('Expect to see "Total: 5"', isName)).toEqual({ kind: 'yaml' });
  });

  test('shows its compiled arguments exactly', () => {
    expect(argumentsOf('{"equals":12345678901234567891,"target":"a: #b"}')).toEqual([['target', '"a: #b"'], ['equals', '12345678901234567891']]);
    expect(argumentsOf('{"json":{"a":[1,"1",null]}}')).toEqual([['json', '{a: [1, "1", null]}']]);
    expect(argumentsOf('{}')).toEqual([]);
  });

  test('is found at the cursor', () => {
    expect(['- Open', 'login', 'UI_FILL', 'smoke'].map((word) => sentenceAt(sample, sample.indexOf(word)))).toEqual(['Open /login', 'Open /login', '', '']);
  });
});
