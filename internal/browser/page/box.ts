// Rectangles in the frame's viewport.
import type { Point } from './protocol';

export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export const nowhere: Box = { left: 0, top: 0, right: 0, bottom: 0 };

export const viewport = (): Box => ({ left: 0, top: 0, right: innerWidth, bottom: innerHeight });
export const width = (box: Box): number => Math.max(0, box.right - box.left);
export const height = (box: Box): number => Math.max(0, box.bottom - box.top);
export const area = (box: Box): number => width(box) * height(box);
export const centre = (box: Box): Point => ({ x: (box.left + box.right) / 2, y: (box.top + box.bottom) / 2 });

/** A DOMRect's sides are getters, which do not survive the way to the driver. */
export const plain = ({ left, top, right, bottom }: Box): Box => ({ left, top, right, bottom });

export function overlap(a: Box, b: Box): Box {
  return {
    left: Math.max(a.left, b.left), top: Math.max(a.top, b.top),
    right: Math.min(a.right, b.right), bottom: Math.min(a.bottom, b.bottom),
  };
}

export function union(a: Box, b: Box): Box {
  return {
    left: Math.min(a.left, b.left), top: Math.min(a.top, b.top),
    right: Math.max(a.right, b.right), bottom: Math.max(a.bottom, b.bottom),
  };
}

/** Whether more of the box lies in the region than the single pixel that screen-reader text is given. */
export function showsIn(box: Box, region: Box): boolean {
  const part = overlap(box, region);
  return area(part) > 0 && (width(part) > 1 || height(part) > 1);
}

export function onOneLine(a: Box, b: Box): boolean {
  return height(overlap(a, b)) > Math.min(height(a), height(b)) / 2;
}

export function isSame(a: Box, b: Box): boolean {
  return Math.abs(a.left - b.left) + Math.abs(a.top - b.top) + Math.abs(a.right - b.right) + Math.abs(a.bottom - b.bottom) < 0.1;
}
