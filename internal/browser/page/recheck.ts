// A list that is drawn anew may reuse its elements, so the button that was aimed at can be another row's when the click arrives.
import { heldElement } from './act';
import { findAll } from './find';
import { insistOn } from './guard';
import { look } from './look';
import type { Query } from './protocol';

const pageWords = (): string | undefined => document.firstElementChild?.textContent;

/** Aims, and has the guard make sure that the element is still the target if the page's words have changed by then. */
export async function withRecheck<Aim>(query: Query, aim: (query: Query) => Promise<Aim>): Promise<Aim> {
  // Aiming finds the element before it first waits.
  const words = pageWords(), aiming = aim(query), element = heldElement(), caption = element?.textContent;
  const aimed = await aiming;
  insistOn(() => {
    if (pageWords() === words) return true;
    const { best } = findAll(look(), query);
    // A button may change its own caption under the pointer.
    return best.some(found => found.element === element) || (!best.length && element?.textContent !== caption);
  });
  return aimed;
}
