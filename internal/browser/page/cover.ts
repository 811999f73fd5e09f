// What lies over an element.
import { area, centre, overlap, viewport } from './box';
import { closest, holds, is, isFloating, lineage } from './dom';
import { dialogs } from './roles';
import type { Sight } from './sight';

export function isShade(element: Element): boolean {
  return area(overlap(element.getBoundingClientRect(), viewport())) > 0.8 * area(viewport()) && isFloating(element);
}

/** Whether a dialog or its shade covers the element, or would once it was scrolled to. */
export function isShaded(sight: Sight, element: Element): boolean {
  const modal = sight.all('dialog:modal').at(-1);
  if ((modal && !closest(element, 'dialog:modal')) || closest(element, '[inert]')) return true;
  const probe = lineage(element).find(at => area(overlap(sight.boxOf(at), viewport())) > 0);
  if (!probe) return false;
  const { x, y } = centre(overlap(sight.boxOf(probe), viewport()));
  for (const above of document.elementsFromPoint(x, y)) {
    if (holds(above, element) || holds(element, above)) return false;
    const layers = lineage(above).filter(at => !holds(at, element));
    if (layers.some(layer => isShade(layer) || (is(layer, dialogs) && probe === element))) return true;
    if (holds(probe, above)) return false;
  }
  return false;
}

/** The thing that a person would say is in the way. */
export function obstruction(hit: Element, target: Element): Element {
  const layers = lineage(hit).filter(at => !holds(at, target));
  return layers.find(at => is(at, dialogs)) ?? layers.findLast(at => /fixed|sticky|absolute/.test(getComputedStyle(at).position)) ?? hit;
}
