// Frames. Each has its own copy of this script, and only the driver can pass between them.
import { blocked, keepsStill } from './aim';
import { isShaded, obstruction } from './cover';
import { elementAt, focused } from './dom';
import { findAll } from './find';
import { type Input, arm, disarm } from './guard';
import { look, onlooking } from './look';
import { Blocked, type Point, type Target } from './protocol';
import { describe } from './roles';
import type { Sight } from './sight';

const frameOwners = 'iframe,frame,object,embed';
const ids = new WeakMap<Element, string>();

/** The driver says which frame an iframe element holds. */
export function adopt(owner: Element, id: string): void {
  ids.set(owner, id);
}

/** The frame that has the focus, if one does. */
export function focusedFrame(): { id?: string } {
  // Keys follow with no guard of their own, and an action that was cut short may have left one up.
  disarm();
  look();
  const active = focused();
  return { id: active ? ids.get(active) : undefined };
}

/** The visible frames that lie in a target, and which of them a dialog covers. */
export function framesAt({ target }: { target: Target | null }): { frames: string[]; shaded: string[] } {
  const sight = look();
  const owners = target ? findAll(sight, { target, purpose: 'see', all: true }).best.map(found => found.element) : sight.visible(frameOwners);
  // A person who scrolled to a lazy frame would see what it holds.
  for (const owner of owners) if (!onlooking && owner instanceof HTMLIFrameElement && owner.loading === 'lazy') owner.loading = 'eager';
  const idsOf = (list: Element[]) => list.flatMap(owner => ids.get(owner) ?? []);
  return { frames: idsOf(owners), shaded: idsOf(owners.filter(owner => isShaded(sight, owner))) };
}

function ownerOf(sight: Sight, id: string): HTMLElement {
  const owner = sight.visible(frameOwners).find(element => ids.get(element) === id);
  if (!(owner instanceof HTMLElement)) throw new Blocked({ code: 'missing' });
  return owner;
}

function translate(owner: HTMLElement, { x, y }: Point): Point {
  const box = owner.getBoundingClientRect(), style = getComputedStyle(owner), scale = box.width / owner.offsetWidth;
  return {
    x: box.left + (owner.clientLeft + parseFloat(style.paddingLeft) + x) * scale,
    y: box.top + (owner.clientTop + parseFloat(style.paddingTop) + y) * scale,
  };
}

export function outOfFrame({ id, points }: { id: string; points: Point[] }): Point[] {
  const owner = ownerOf(look(), id);
  return points.map(point => translate(owner, point));
}

/** Carries a point out of a frame, making sure that input there reaches the frame and nothing in this document. */
export async function through({ id, point, input }: { id: string; point: Point; input: Input | '' }): Promise<{ point: Point }> {
  const sight = look(), owner = ownerOf(sight, id);
  const hit = () => {
    const { x, y } = translate(owner, point);
    return elementAt(x, y);
  };
  if (hit() !== owner) owner.scrollIntoView({ block: 'center', inline: 'nearest', behavior: 'instant' });
  if (hit() !== owner) scrollBy({ top: translate(owner, point).y - innerHeight / 2, behavior: 'instant' });
  if (!(await keepsStill(owner))) throw blocked('moving', sight, owner);
  const top = hit();
  if (!top) throw blocked('offscreen', sight, owner);
  if (top !== owner) throw blocked('covered', sight, owner, { by: describe(sight, obstruction(top, owner)) });
  if (input) arm(input, () => false);
  return { point: translate(owner, point) };
}
