// Finds the point at which a pointer reaches an element: in view, still and not covered.
import { type Box, area, centre, height, isSame, overlap, viewport, width } from './box';
import { isShade, obstruction } from './cover';
import { closest, elementAt, holds, is, lineage } from './dom';
import { labelsOf } from './fields';
import { Blocked, type Obstacle, type Point } from './protocol';
import { buttons, describe, fields, looksClickable } from './roles';
import type { Sight } from './sight';
import { nextFrame } from './timing';

export type Accepts = (hit: Element) => boolean;

export function blocked(code: Obstacle['code'], sight: Sight, element: Element, more?: Partial<Obstacle>): Blocked {
  return new Blocked({ code, found: [describe(sight, element)], ...more });
}

/** Input on the element, inside it, on its button or on its label is input to it. Input on another control inside it is not. */
export function accepting(element: Element, face = element): Accepts {
  const owners = [face, element, closest(face, buttons) ?? face, ...labelsOf(element)];
  // Words that let the pointer through are pressed by way of the clickable thing that they lie on.
  const isCaption = getComputedStyle(face).pointerEvents === 'none' && !closest(face, `${buttons},${fields},a`);
  const ground = isCaption && lineage(face).find(at => getComputedStyle(at).pointerEvents !== 'none');
  return hit => {
    if (hit === ground) return looksClickable(hit);
    const control = closest(hit, 'a[href],button');
    const isAnother = control && !holds(control, face) && !holds(control, element) && is(face, 'label');
    // Text that is slotted into a shadow tree is hit as its host.
    const isHost = !!hit.shadowRoot && holds(hit, face) && !!face.querySelector('slot');
    return !isAnother && (isHost || owners.some(owner => holds(owner, hit)));
  };
}

export async function aimAt(sight: Sight, face: Element, accepts: Accepts): Promise<Point> {
  if (isAnimated(face)) throw blocked('moving', sight, face);
  reach(sight, face, accepts);
  if (!(await keepsStill(face))) throw blocked('moving', sight, face);
  return reach(sight, face, accepts);
}

export async function keepsStill(element: Element): Promise<boolean> {
  const before = element.getBoundingClientRect();
  await nextFrame();
  // Between frames an animation is already where the next frame will draw it, so its motion shows only in the one after.
  if (document.getAnimations().some(({ playState }) => playState === 'running')) await nextFrame();
  return element.isConnected && isSame(before, element.getBoundingClientRect()) && !isAnimated(element);
}

/** Scrolls only if it must, and then each way in turn: a fixed bar may cover the element at one edge and not at another. */
export function reach(sight: Sight, face: Element, accepts: Accepts): Point {
  let cover: Element | undefined;
  for (const block of [undefined, 'center', 'end', 'start'] as const) {
    const boxed = face.getClientRects().length ? face : face.firstElementChild;
    if (block) boxed?.scrollIntoView({ block, inline: block === 'center' ? 'nearest' : 'center', behavior: 'instant' });
    let lastResort: Point | undefined;
    for (const point of pointsOf(face)) {
      const hit = elementAt(point.x, point.y);
      if (!hit) continue;
      if (!accepts(hit)) cover = block || !holds(hit, face) ? obstruction(hit, face) : cover;
      else if (isOnOtherControl(sight, hit, face)) lastResort ??= point;
      else return point;
    }
    if (lastResort) return lastResort;
    if (cover && isShade(cover) && !holds(cover, face)) break;
  }
  throw cover ? blocked('covered', sight, face, { by: describe(sight, cover) }) : blocked('offscreen', sight, face);
}

/** A click on a row or a card is not meant for the Delete button that happens to lie in its middle. */
function isOnOtherControl(sight: Sight, hit: Element, face: Element): boolean {
  const control = closest(hit, 'button,[role=button],input[type=button],input[type=submit]');
  return !!control && !holds(control, face) && sight.textOf(control) !== sight.textOf(face);
}

/** The middle of each line's visible part, then points toward its ends for when the middle is something else. */
function pointsOf(face: Element): Point[] {
  let lines: Box[] = [...face.getClientRects()].filter(line => area(line) > 0);
  if (!lines.length) {
    const content = document.createRange();
    content.selectNodeContents(face);
    lines = [...content.getClientRects()];
  }
  const shown = lines.map(line => overlap(line, viewport())).filter(line => area(line) > 0).slice(0, 3);
  const ends = shown.flatMap(line => {
    const inset = Math.min(width(line) / 4, height(line) / 2), { y } = centre(line);
    return [{ x: line.left + inset, y }, { x: line.right - inset, y }];
  });
  return [...shown.map(centre), ...ends];
}

/** An animation that has only just begun has not moved anything yet, so comparing two frames would miss it. */
export function isAnimated(element: Element): boolean {
  const moves = /^(transform|translate|scale|rotate|opacity|top|left|right|bottom|inset|(max|min)?(width|height)|margin)/i;
  return lineage(element).some(at => at.getAnimations().some(({ effect, playState, currentTime }) =>
    playState === 'running' && effect instanceof KeyframeEffect && Number(effect.getComputedTiming().endTime) - Number(currentTime) < 1500
    && effect.getKeyframes().some(frame => Object.keys(frame).some(property => moves.test(property)))));
}
