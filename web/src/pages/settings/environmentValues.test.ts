import { expect, test } from 'vitest';
import { isRepeated, settingsOf, valuesOf } from './environmentValues';

const settings = {
  name: 'staging', web_url: 'https://a.test', allow_origins: ['https://b.test', 'https://c.test'], protected: true,
  headers: { Authorization: 'Bearer {{secret:TOKEN}}' }, vars: { note: ' two\nlines ', empty: '' },
};

test('a form that was not touched saves what it was given', () => {
  expect(settingsOf(valuesOf({ ...settings, id: 1, version: 3 }))).toEqual(settings);
});

test('origins may be pasted as a list', () => {
  const values = { ...valuesOf({ ...settings, id: 1, version: 1 }), allow_origins: ' https://b.test，https://c.test, \r\n' };
  expect(settingsOf(values).allow_origins).toEqual(settings.allow_origins);
});

test('names that differ in letter case repeat a header, but not a variable', () => {
  const pairs = [{ name: 'tenant', value: '1' }, { name: 'Tenant ', value: '2' }];
  expect([isRepeated(pairs, 'tenant', 'headers'), isRepeated(pairs, 'tenant', 'vars')]).toEqual([true, false]);
});
