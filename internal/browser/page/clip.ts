// Where content can be seen, by scrolling if need be.
import { type Box, nowhere, overlap, showsIn, viewport } from './box';

export function documentRegion(): Box {
  const root = document.scrollingElement ?? document.documentElement;
  const style = getComputedStyle(viewportOverflowSource());
  const region = scrolled(viewport(), root, style);
  // Hidden on both axes is a dialog's scroll lock; hidden across alone keeps a closed side menu out of reach.
  const lockedAcross = !scrolls(style.overflowX) && style.overflowX !== 'visible' && style.overflowY !== style.overflowX;
  return lockedAcross ? { ...region, left: 0, right: innerWidth } : region;
}

/** What remains of a region after the element's clip and clip-path. */
export function afterClipping(region: Box, box: Box, style: CSSStyleDeclaration, floating: boolean): Box {
  const sides = floating && /^rect\(([-\d.]+)px, ([-\d.]+)px, ([-\d.]+)px, ([-\d.]+)px\)$/.exec(style.getPropertyValue('clip'));
  if (sides) {
    const [top = 0, right = 0, bottom = 0, left = 0] = sides.slice(1).map(Number);
    return overlap(region, { left: box.left + left, top: box.top + top, right: box.left + right, bottom: box.top + bottom });
  }
  const path = style.clipPath;
  if (path === 'none') return region;
  if (/^(circle|ellipse)\(0(px|%)|^polygon\((0(px|%)[ ,]*)+\)/.test(path)) return nowhere;
  const inset = /^inset\(([^)]*?)( round.*)?\)/.exec(path)?.[1]?.split(' ');
  if (!inset) return region;
  const [top = '0', right = top, bottom = top, left = right] = inset;
  const across = (length: string) => pixels(length, box.right - box.left), down = (length: string) => pixels(length, box.bottom - box.top);
  return overlap(region, { left: box.left + across(left), top: box.top + down(top), right: box.right - across(right), bottom: box.bottom - down(bottom) });
}

/** The region of an element's content, given its own. */
export function contentRegion(region: Box, element: Element, box: Box, style: CSSStyleDeclaration): Box {
  if (style.overflow === 'visible' || element === document.documentElement || element === viewportOverflowSource()) return region;
  const { overflowX, overflowY } = style;
  const shown = overlap(region, box);
  const across = overflowX === 'visible' ? region : shown, down = overflowY === 'visible' ? region : shown;
  const window = { left: across.left, right: across.right, top: down.top, bottom: down.bottom };
  if (!showsIn(window, window)) return nowhere;
  const whole = scrolled(box, element, style);
  if (scrolls(overflowX)) [window.left, window.right] = [whole.left, whole.right];
  if (scrolls(overflowY)) [window.top, window.bottom] = [whole.top, whole.bottom];
  return window;
}

const scrolls = (overflow: string): boolean => overflow === 'auto' || overflow === 'scroll';

const pixels = (length: string, whole: number): number => (parseFloat(length) || 0) * (length.endsWith('%') ? whole / 100 : 1);

/** The root's overflow applies to the viewport, or the body's if the root has none. */
function viewportOverflowSource(): Element {
  const root = document.documentElement;
  return getComputedStyle(root).overflow === 'visible' ? (document.querySelector('body') ?? root) : root;
}

/** Everything that scrolling can bring into a scroller's box. */
function scrolled(box: Box, scroller: Element, style: CSSStyleDeclaration): Box {
  const spareX = scroller.scrollWidth - scroller.clientWidth, spareY = scroller.scrollHeight - scroller.clientHeight;
  const backwardX = style.direction === 'rtl' || style.flexDirection === 'row-reverse';
  const left = box.left - scroller.scrollLeft - (backwardX ? spareX : 0);
  const top = box.top - scroller.scrollTop - (style.flexDirection === 'column-reverse' ? spareY : 0);
  return { left, top, right: left + box.right - box.left + spareX, bottom: top + box.bottom - box.top + spareY };
}
