import { expect, test } from 'vitest';
import { indented, message } from './message';

test('JSON is indented as usual', () => {
  const value = { a: [1, { b: 'x,"y": [\\' }, [], {}], '总': null };
  expect(indented(JSON.stringify(value))).toBe(JSON.stringify(value, null, 2));
});

test('values stay as they were sent', () => {
  expect(indented('{"id":9007199254740993,"id":19.90}')).toBe('{\n  "id": 9007199254740993,\n  "id": 19.90\n}');
});

test('what is not JSON is left alone', () => {
  expect(message('200', { Vary: ['a', 'b'] }, '{"cut": [1, ')).toBe('200\nVary: a\nVary: b\n\n{"cut": [1, ');
});
