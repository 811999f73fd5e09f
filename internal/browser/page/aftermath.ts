// What is asked of a page after a step has failed. None of it changes anything but the scroll position.
import { locateEnabled } from './act';
import { accepting, aimAt, blocked } from './aim';
import { is } from './dom';
import { look } from './look';
import { Blocked, type Point, type Query } from './protocol';
import { buttons, describe, fields } from './roles';
import { spoken } from './wording';

/** Holds if an action could now be done on the target. */
export async function reachable(request: Query & { values?: string[] }): Promise<{ point?: Point }> {
  const [sight, { element, face }] = locateEnabled(request);
  if (request.purpose === 'type' && is(element, '[readonly],[aria-readonly=true]')) throw blocked('readonly', sight, element);
  if (request.values) {
    const offered = element instanceof HTMLSelectElement
      ? [...element.options].flatMap(option => [option.label, option.value])
      : sight.runs.map(run => run.text);
    if (!request.values.every(value => offered.some(name => spoken(name) === spoken(value)))) throw new Blocked({ code: 'no-option' });
    return {};
  }
  return { point: await aimAt(sight, face, accepting(element, face)) };
}

/** What a target could name instead of one that is missing. */
export function handles(): Record<'buttons' | 'links' | 'fields' | 'hooks', string[]> {
  const sight = look(), seen = [...sight.seen.keys()], some = (all: string[]) => [...new Set(all)].slice(0, 150);
  const controls = sight.visible(`${buttons},${fields}`).slice(0, 500);
  // A name that was cut short may end within a secret, which could not be masked.
  const namesOf = (test: (control: Element) => boolean) =>
    some(controls.filter(test).map(control => describe(sight, control).name).filter(name => name && !name.endsWith('…')));
  const valuesOf = (attribute: string) => seen.flatMap(element => element.getAttribute(attribute) ?? []).filter(Boolean);
  return {
    buttons: namesOf(control => !is(control, `${fields},a,[role=link]`)),
    links: namesOf(control => is(control, 'a,[role=link]')),
    fields: namesOf(control => is(control, fields)),
    hooks: [
      ...some(valuesOf('id').map(id => `#${id}`)),
      ...some(['data-testid', 'name'].flatMap(attribute => valuesOf(attribute).map(value => `[${attribute}=${value}]`))),
      ...some(seen.flatMap(element => [...element.classList]).map(name => `.${name}`)),
    ],
  };
}
