// Where content can be seen, by scrolling if need be.
import { type Box, height, nowhere, overlap, union, viewport, width } from './box';
import { isShade } from './cover';

export function documentRegion(): Box {
  if (innerWidth <= 1 || innerHeight <= 1) return nowhere;
  const { overflowX, overflowY, direction } = getComputedStyle(viewportOverflowSource());
  const region = scrolled(viewport(), document.scrollingElement ?? document.documentElement, direction === 'rtl', false);
  if (clips(overflowX)) [region.left, region.right] = [0, innerWidth];
  if (clips(overflowY) && !isLockedByDialog()) [region.top, region.bottom] = [0, innerHeight];
  return region;
}

/** A dialog stops the page behind it from scrolling, but that page is no less there. */
function isLockedByDialog(): boolean {
  const isFixedShade = (layer: Element) => getComputedStyle(layer).position === 'fixed' && isShade(layer);
  return !!document.querySelector('dialog:modal') || document.elementsFromPoint(innerWidth / 2, innerHeight / 2).some(isFixedShade);
}

/** What remains of a region after the element's clip and clip-path. */
export function afterClipping(region: Box, box: Box, style: CSSStyleDeclaration, floating: boolean): Box {
  const sides = floating && /^rect\((.*)\)$/.exec(style.getPropertyValue('clip'))?.[1]?.split(', ');
  if (sides) {
    const [top = 0, right = width(box), bottom = height(box), left = 0] = sides.map(side => (side === 'auto' ? undefined : parseFloat(side)));
    return overlap(region, { left: box.left + left, top: box.top + top, right: box.left + right, bottom: box.top + bottom });
  }
  const path = style.clipPath;
  return path === 'none' ? region : overlap(region, boundsOf(path, box) ?? region);
}

/** The box around a clip-path's shape, if it is a simple one. */
function boundsOf(path: string, box: Box): Box | undefined {
  if (/^(circle|ellipse)\(0(px|%)/.test(path)) return nowhere;
  const across = (length: string) => pixels(length, width(box)), down = (length: string) => pixels(length, height(box));
  const corners = /^polygon\(([-\d][^()]*)\)/.exec(path)?.[1]?.split(', ').map(corner => {
    const [x = '0', y = '0'] = corner.split(' '), left = box.left + across(x), top = box.top + down(y);
    return { left, top, right: left, bottom: top };
  });
  if (corners) return corners.reduce(union);
  const inset = /^inset\(([^()]*?)( round.*)?\)/.exec(path)?.[1]?.split(' ');
  if (!inset) return undefined;
  const [top = '0', right = top, bottom = top, left = right] = inset;
  return { left: box.left + across(left), top: box.top + down(top), right: box.right - across(right), bottom: box.bottom - down(bottom) };
}

/** Content that is drawn only when it is scrolled to takes no room until then, so its region will grow. */
export function onceDrawn(region: Box, box: Box): Box {
  return height(region) > 0 && box.top <= region.bottom ? { ...region, bottom: Infinity } : region;
}

/** The region of an element's content, given its own. */
export function contentRegion(region: Box, element: Element, box: Box, style: CSSStyleDeclaration): Box {
  if (style.overflow === 'visible') return !height(box) && /paint|strict|content/.test(style.contain) ? nowhere : region;
  if (element === document.documentElement || element === viewportOverflowSource()) return region;
  const { overflowX, overflowY } = style;
  // A collapsed panel still has its borders, but shows nothing between them.
  const isCollapsed = (overflowX !== 'visible' && element.clientWidth <= 1) || (overflowY !== 'visible' && element.clientHeight <= 1);
  if (isCollapsed && element instanceof HTMLElement) return nowhere;
  const shown = overlap(region, box);
  const across = overflowX === 'visible' ? region : shown, down = overflowY === 'visible' ? region : shown;
  const window = { left: across.left, right: across.right, top: down.top, bottom: down.bottom };
  if (!width(window) || !height(window)) return nowhere;
  if (!scrolls(overflowX) && !scrolls(overflowY)) return window;
  const flow = style.display.endsWith('flex') ? style.flexDirection : '';
  const whole = scrolled(box, element, (style.direction === 'rtl') !== (flow === 'row-reverse'), flow === 'column-reverse');
  if (scrolls(overflowX)) [window.left, window.right] = [whole.left, whole.right];
  if (scrolls(overflowY)) [window.top, window.bottom] = [whole.top, whole.bottom];
  return window;
}

const clips = (overflow: string): boolean => overflow === 'hidden' || overflow === 'clip';
const scrolls = (overflow: string): boolean => overflow === 'auto' || overflow === 'scroll';

const pixels = (length: string, whole: number): number => (parseFloat(length) || 0) * (length.endsWith('%') ? whole / 100 : 1);

/** The root's overflow applies to the viewport, or the body's if the root has none. */
function viewportOverflowSource(): Element {
  const root = document.documentElement;
  return getComputedStyle(root).overflow === 'visible' ? (document.querySelector('body') ?? root) : root;
}

/** Everything that scrolling can bring into a scroller's box. */
function scrolled(box: Box, scroller: Element, backwardX: boolean, backwardY: boolean): Box {
  const spareX = scroller.scrollWidth - scroller.clientWidth, spareY = scroller.scrollHeight - scroller.clientHeight;
  const left = box.left - scroller.scrollLeft - (backwardX ? spareX : 0);
  const top = box.top - scroller.scrollTop - (backwardY ? spareY : 0);
  return { left, top, right: left + box.right - box.left + spareX, bottom: top + box.bottom - box.top + spareY };
}
