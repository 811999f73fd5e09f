export interface Size {
  width: number;
  height: number;
}

/** Where the live window lies, from the page's lower right corner. Its height follows from the picture's shape. */
export interface Placement {
  right: number;
  bottom: number;
  width: number;
}

export const firstPlacement: Placement = { right: 24, bottom: 24, width: 440 };

const leastWidth = 260;
/** The title bar and the caption. */
const chromeHeight = 68;

const between = (least: number, value: number, most: number) => Math.max(least, Math.min(value, most));

/** Keeps the whole window on the page. `ratio` is the picture's width over its height. */
export function keptInside(wanted: Placement, ratio: number, page: Size): Placement {
  const widest = Math.min(page.width, (page.height - chromeHeight) * ratio);
  const width = Math.min(Math.max(wanted.width, leastWidth), widest);
  return {
    width,
    right: between(0, wanted.right, page.width - width),
    bottom: between(0, wanted.bottom, page.height - chromeHeight - width / ratio),
  };
}

export const moved = (from: Placement, dx: number, dy: number): Placement => ({ ...from, right: from.right - dx, bottom: from.bottom - dy });

/** The grip is the upper left corner, so the window grows up and to the left. */
export const resized = (from: Placement, dx: number, dy: number, ratio: number): Placement => ({
  ...from,
  width: from.width - (Math.abs(dx) >= Math.abs(dy) ? dx : dy * ratio),
});
