// Gets an element ready for the driver's real input.
import { type Accepts, accepting, aimAt, blocked, reach } from './aim';
import { centre } from './box';
import type { Field } from './captions';
import { closest, focused, holds, is, lineage } from './dom';
import { checkedState, codeBoxes, frameOf, typedValue } from './fields';
import { findAll, findOne, latestFilled, noteFilled } from './find';
import { type Input, arm } from './guard';
import { look } from './look';
import { Blocked, type Point, type Query } from './protocol';
import { editors, fileFields, isDisabled, textFields } from './roles';
import type { Sight } from './sight';
import { isLoading, nextFrame, pause } from './timing';

/** The element of the action in hand, for the calls that follow it up. */
let held: Field | undefined;
let boxes: Element[] = [];
let dropTarget: Element | undefined;
export const secretFields = new WeakSet<Element>();

export function locate(request: Query): [Sight, Field] {
  // Before load, a form can be submitted whose handler is not attached yet.
  if (isLoading()) throw new Blocked({ code: 'loading' });
  const sight = look(), found = findOne(sight, request);
  return [sight, held = found];
}

export function locateEnabled(request: Query): [Sight, Field] {
  const [sight, found] = locate(request);
  if (isDisabled(found.element)) throw blocked('disabled', sight, found.element);
  return [sight, found];
}

/** The field that was just filled may have put a calendar or suggestions over the next thing. They go when it is left. */
export async function ready(sight: Sight, face: Element, accepts: Accepts): Promise<Point> {
  try {
    return await aimAt(sight, face, accepts);
  } catch (error) {
    const last = latestFilled(), isCovered = error instanceof Blocked && error.obstacle.code === 'covered';
    if (isCovered && last instanceof HTMLInputElement && last === focused() && last !== held?.element) last.blur();
    throw error;
  }
}

export async function pointAt(sight: Sight, { element, face }: Field, input: Input, accepts = accepting(element, face)): Promise<{ point: Point }> {
  const point = await ready(sight, face, accepts);
  if (input === 'pointer' && isDisabled(element)) throw blocked('disabled', sight, element);
  arm(input, accepts);
  return { point };
}

export const click = (request: Query) => pointAt(...locateEnabled(request), 'pointer');
export const hover = (request: Query) => pointAt(...locate(request), 'hover');

export async function scrollTo(request: Query): Promise<object> {
  locate(request)[1].face.scrollIntoView({ block: 'center', inline: 'nearest', behavior: 'instant' });
  await nextFrame();
  return {};
}

export async function scrollToPoint({ x, y }: Point): Promise<object> {
  look();
  window.scrollTo({ left: x, top: y, behavior: 'instant' });
  await nextFrame();
  return {};
}

export async function toggle(request: Query & { checked: boolean }): Promise<{ point?: Point }> {
  const [sight, found] = locate(request), state = checkedState(found.element);
  if (state === undefined) throw blocked('not-toggle', sight, found.element);
  if (state === request.checked) return {};
  if (isDisabled(found.element)) throw blocked('disabled', sight, found.element);
  const aim = await pointAt(sight, found, 'pointer');
  noteFilled(found.element);
  return aim;
}

/** The state after the click. If the page drew the toggle anew the new one counts, and if it removed it, its last state. */
export function toggled(request: Query): { checked?: boolean | 'mixed' } {
  const sight = look();
  const [redrawn, another] = held?.element.isConnected ? [] : findAll(sight, request).best;
  const element = redrawn && !another ? redrawn.element : held?.element;
  return { checked: element && checkedState(element) };
}

/** Fields whose parts are picked rather than typed; no keyboard layout enters them reliably. */
const pickers = ['date', 'time', 'datetime-local', 'month', 'week', 'color', 'range'];

interface FieldAim {
  /** None if the value has been set already. */
  point?: Point;
  empty?: boolean;
  /** How many one-character boxes the field is the first of. */
  boxes?: number;
  /** The content is drawn by an editor, and only a key can select it. */
  drawn?: boolean;
}

export async function fill(request: Query & { value: string; secret: boolean }): Promise<FieldAim> {
  const [sight, { element, face }] = locateEnabled(request);
  if (!(element instanceof HTMLElement) || !is(element, textFields)) throw blocked('not-field', sight, element);
  if (is(element, '[readonly],[aria-readonly=true]')) throw blocked('readonly', sight, element);
  const frame = frameOf(sight, face);
  const point = await ready(sight, face === element && sight.seen.has(element) ? element : frame, accepting(element, frame));
  noteFilled(element);
  boxes = codeBoxes(sight, element);
  if (request.secret) for (const part of [element, ...boxes]) secretFields.add(part);
  element.focus({ preventScroll: true });
  if (element instanceof HTMLInputElement && pickers.includes(element.type)) {
    assign(sight, element, request.value);
    return {};
  }
  // Editors place the caret a moment after they gain the focus, which would undo the selection.
  if (is(element, editors)) await nextFrame();
  selectContent(sight, element);
  return { point, empty: typedValue(element) === '', boxes: boxes.length, drawn: face !== element && is(element, 'textarea') };
}

function assign(sight: Sight, input: HTMLInputElement, value: string): void {
  const trial = input.cloneNode() as HTMLInputElement;
  trial.value = input.type === 'datetime-local' ? value.replace(' ', 'T') : value;
  const kept = input.type === 'range' || input.type === 'color' ? trial.value === value.toLowerCase() : trial.value !== '' || value === '';
  if (!kept) throw blocked('rejected', sight, input, { offered: [input.type] });
  input.value = trial.value;
  announce(input);
}

export function announce(field: Element): void {
  field.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
  field.dispatchEvent(new Event('change', { bubbles: true }));
}

export function selectContent(sight: Sight, field: Element): void {
  const active = focused();
  if (!active || !holds(field, active)) throw blocked('unfocused', sight, field);
  if (active instanceof HTMLInputElement || active instanceof HTMLTextAreaElement) active.select();
  else getSelection()?.selectAllChildren(field);
  arm('keys', receiver => holds(field, receiver));
}

/** Selects the content of the field in hand again, or that of one of its boxes. */
export function reselect({ box }: { box: number }): { point: Point } {
  const field = boxes[box] ?? held?.element;
  if (!(field instanceof HTMLElement)) throw new Blocked({ code: 'missing' });
  field.focus({ preventScroll: true });
  selectContent(look(), field);
  return { point: centre(field.getBoundingClientRect()) };
}

/** What the field made of the text. If the page replaced or removed it meanwhile, there is nothing to compare. */
export function filled(): { value?: string } {
  return held?.element.isConnected ? { value: typedValue(held.element) } : {};
}

export async function focus(request: Query): Promise<{ point: Point }> {
  const [sight, { element, face }] = locateEnabled(request);
  const point = await aimAt(sight, face, accepting(element, frameOf(sight, face)));
  const receiver = closest(element, 'a[href],button,summary,input,select,textarea,[tabindex],[contenteditable]');
  if (receiver instanceof HTMLElement) receiver.focus({ preventScroll: true });
  const active = focused();
  if (!receiver || !active || !holds(receiver, active)) throw blocked('unfocused', sight, element);
  arm('keys', target => holds(receiver, target));
  return { point };
}

/** A file field that no person could reach has no point; the driver hands it the files directly. */
export async function upload(request: Query): Promise<{ point?: Point }> {
  const { css } = request.target, sight = look();
  const [hidden, another] = css ? sight.all(fileFields).filter(field => is(field, css)) : [];
  if (hidden && !another && !is(hidden, ':disabled') && hidden.parentElement?.checkVisibility()) {
    held = { element: hidden, face: hidden };
    return {};
  }
  return click(request);
}

export function hold(field: Field): void {
  held = field;
}

export const heldElement = (): Element | undefined => held?.element;

export function holdDropTarget(request: Query): object {
  dropTarget = locate(request)[1].face;
  return {};
}

/** The drop point, as it would be with nothing scrolled. */
let unscrolled: Point = { x: 0, y: 0 };

/**
 * While something is dragged its picture follows the pointer, so whatever lies at the point will do. Asked again, it gives the same
 * place once the page is at rest: the target may have made way there, and a drag near an edge may have scrolled the page.
 */
export async function dropPoint({ again }: { again: boolean }): Promise<{ point: Point }> {
  for (let round = 0; again && round < 20; round++) {
    await pause(50);
    if (!dropTarget?.parentElement?.getAnimations({ subtree: true }).length) break;
  }
  if (!dropTarget?.isConnected) throw new Blocked({ code: 'missing' });
  const first = again ? undefined : reach(look(), dropTarget, () => true);
  const scrolled = lineage(dropTarget).reduce((sum, at) => ({ x: sum.x + at.scrollLeft, y: sum.y + at.scrollTop }), { x: 0, y: 0 });
  if (first) unscrolled = { x: first.x + scrolled.x, y: first.y + scrolled.y };
  return { point: { x: unscrolled.x - scrolled.x, y: unscrolled.y - scrolled.y } };
}
