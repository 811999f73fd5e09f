import { expect, test } from 'vitest';

import { firstPlacement, keptInside, moved, resized } from './placement';

const page = { width: 1280, height: 768 };

test('the window follows the pointer, and stops at the edges', () => {
  expect(keptInside(moved(firstPlacement, -100, -50), 2, page)).toEqual({ right: 124, bottom: 74, width: 440 });
  expect(keptInside(moved(firstPlacement, 5000, 5000), 2, page)).toEqual({ right: 0, bottom: 0, width: 440 });
  expect(keptInside(moved(firstPlacement, -5000, -5000), 2, page)).toEqual({ right: 840, bottom: 480, width: 440 });
});

test('the window is never too small to use, nor taller than the page', () => {
  expect(keptInside(resized(firstPlacement, 5000, 0, 2), 2, page).width).toBe(260);
  expect(keptInside(resized(firstPlacement, 0, -5000, 0.5), 0.5, page)).toEqual({ right: 24, bottom: 0, width: 350 });
});
