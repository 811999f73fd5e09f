import { expect, test } from 'vitest';
import { combine } from './combine';

const base = 'name: a\nsteps:\n  - one\n  - two\n  - three\n  - four\n  - five\n';
const edits: [string, (text: string) => string][] = [
  ['a change', (text) => text.replace('three', 'drei')],
  ['a removal', (text) => text.replace('  - four\n', '')],
  ['an insertion', (text) => text.replace('  - three', '  - extra\n  - three')],
  ['an ending', (text) => `${text}cleanup:\n  - six`],
];

test.each(edits)('%s joins a change elsewhere, whoever made it', (_, edit) => {
  const renamed = base.replace('name: a', 'name: b');
  expect([combine(base, edit(base), renamed), combine(base, renamed, edit(base))]).toEqual([edit(renamed), edit(renamed)]);
});

test.each(edits)('%s that both made is made once', (_, edit) => {
  expect(combine(base, edit(base), edit(base))).toBe(edit(base));
});

test('changes to the same or neighbouring lines are left to a person', () => {
  expect(combine(base, base.replace('three', 'drei'), base.replace('- three', '- three!'))).toBeNull();
  expect(combine(base, base.replace('three', 'drei'), base.replace('four', 'vier'))).toBeNull();
  expect(combine(base, `${base}  - six\n`, `${base}  - seven\n`)).toBeNull();
});
