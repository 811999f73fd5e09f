import { expect, test } from 'vitest';
import { withProposal } from './proposal';

const proven = 'name: a\nsteps:\n  - Click "Next" # first\n  - Click "Next"\n  - Click "Next"\n  - Expect to see "Shop"\n';
const third = { phase: 'steps', item: 2 } as const;
const proposal = '- ASSERT_TEXT:\n    text: Paid\n- ASSERT_URL: /done\n';
const added = '  - ASSERT_TEXT:\n      text: Paid\n  - ASSERT_URL: /done\n';

test('a proposal follows its step, wherever that has moved', () => {
  const edited = proven.replace('steps:\n', 'steps:\n  - Open /\n');
  expect(withProposal(edited, proven, third, proposal)).toBe(edited.replace('  - Expect', `${added}  - Expect`));
});

test('it is added once', () => {
  const once = withProposal(proven, proven, third, proposal) ?? '';
  expect(once).toContain(added);
  expect(withProposal(once, proven, third, proposal)).toBe(once);
});

test('it goes nowhere if its step is gone or cannot be told from another', () => {
  expect(withProposal(proven.replaceAll('Next', 'On'), proven, third, proposal)).toBeNull();
  expect(withProposal(`${proven}  - Click "Next"\n`, proven, third, proposal)).toBeNull();
});

test('a case on one line is written out', () => {
  const flow = '{name: a, steps: [GET /a, GET /b]}';
  expect(withProposal(flow, flow, { phase: 'steps', item: 0 }, '- ASSERT_STATUS: 200')).toBe('name: a\nsteps:\n  - GET /a\n  - ASSERT_STATUS: 200\n  - GET /b\n');
});
