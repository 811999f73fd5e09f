import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { rules } from './rules';

test('the console names every rule of the gate, with its signal', () => {
  const source = readFileSync(new URL('../../../../internal/quality/rules.go', import.meta.url), 'utf8');
  const declared = [...source.matchAll(/\{"([\w-]+)", (Block|Warn),/g)].map(([, name, signal]) => [name, signal?.toUpperCase()]);
  expect(Object.entries(rules).map(([name, [signal]]) => [name, signal])).toEqual(declared);
});
