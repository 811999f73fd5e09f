// The moves of choosing from a native select, a drop-down or a group of radio buttons. The driver puts them in order.
import { announce, hold, locateEnabled, pointAt, ready, selectContent } from './act';
import { accepting, blocked } from './aim';
import { centre } from './box';
import { reachableFields } from './candidates';
import { type Field, wordsOf } from './captions';
import { elementAt, focused, holds, is, lineage } from './dom';
import { DropDown, includes, labelOf, onlyOption, rowMatches } from './dropdown';
import { checkedState } from './fields';
import { noteFilled } from './find';
import { look } from './look';
import { Blocked, type Point, type Query } from './protocol';
import { isDisabled, radios } from './roles';
import { isRisky } from './shown';
import type { Sight } from './sight';
import { nextFrame } from './timing';

let current: DropDown | undefined;

function inHand(): DropDown {
  if (!current) throw new Blocked({ code: 'missing' });
  return current;
}

interface Opening {
  kind: 'native' | 'radio' | 'list' | 'unchanged';
  /** Where to click, if anywhere. */
  point?: Point;
  /** The options that a native select was set to. */
  labels?: string[];
}

export async function open(request: Query & { values: string[] }): Promise<Opening> {
  const [sight, found] = locateEnabled(request), { element } = found, { values } = request;
  if (is(element, `${radios},[aria-pressed]`)) return pickRadio(sight, found, values);
  if (element instanceof HTMLSelectElement && values.length !== 1 && !element.multiple) throw blocked('one-choice', sight, element);
  const dropDown = current = new DropDown(sight, found);
  if (element instanceof HTMLSelectElement && dropDown.isNative) {
    await ready(sight, element, accepting(element));
    noteFilled(element);
    return { kind: 'native', labels: pickNative(sight, element, values) };
  }
  const isOpen = (dropDown.isListBox() || dropDown.isExpanded()) && dropDown.options(sight).length > 0;
  const chosen = dropDown.chosen(sight), isSet = chosen.length === values.length && values.every(value => includes(chosen, value));
  const opening: Opening = isOpen ? { kind: 'list' } : isSet ? { kind: 'unchanged' } : { kind: 'list', ...await pointAtBox() };
  noteFilled(element);
  return opening;
}

const nativeNames = (option: HTMLOptionElement): string[][] => [[option.label], [option.value]];

function pickNative(sight: Sight, select: HTMLSelectElement, values: string[]): string[] {
  const options = [...select.options].filter(option => !option.hidden && getComputedStyle(option).display !== 'none');
  const picked = values.map(value => onlyOption(sight, value, options, nativeNames));
  const disabled = picked.find(option => is(option, ':disabled'));
  if (disabled) throw blocked('disabled', sight, disabled);
  select.focus({ preventScroll: true });
  select.selectedIndex = -1;
  for (const option of picked) option.selected = true;
  announce(select);
  return picked.map(option => option.label);
}

async function pickRadio(sight: Sight, { element }: Field, [value = '', ...more]: string[]): Promise<Opening> {
  if (more.length) throw blocked('one-choice', sight, element);
  const faces = new Map(radioGroup(sight, element).map(field => [field.element, field.face]));
  const asField = (one: Element) => ({ element: one, face: faces.get(one) ?? one });
  const radio = onlyOption(sight, value, [...faces.keys()], one => [wordsOf(sight, asField(one)), [one.getAttribute('value') ?? '']]);
  if (checkedState(radio)) return { kind: 'unchanged' };
  if (isDisabled(radio)) throw blocked('disabled', sight, radio);
  hold(asField(radio));
  const aim = await pointAt(sight, asField(radio), 'pointer');
  noteFilled(radio);
  return { kind: 'radio', ...aim };
}

export function radioGroup(sight: Sight, radio: Element): Field[] {
  const kind = is(radio, radios) ? radios : '[aria-pressed]';
  const all = reachableFields(sight).filter(({ element }) => is(element, kind) && element.getAttribute('name') === radio.getAttribute('name'));
  if (radio instanceof HTMLInputElement && radio.name && radio.form) {
    return all.filter(({ element }) => (element as HTMLInputElement).form === radio.form);
  }
  const group = lineage(radio).find(at => is(at, '[role=radiogroup]') || all.filter(field => holds(at, field.element)).length > 1);
  return all.filter(({ element }) => holds(group ?? radio, element));
}

interface OptionAim {
  /** None if the option is as it should be already. */
  point?: Point;
  label: string;
  /** What is left of a path such as "Asia / Japan" once this option has been opened. */
  rest?: string;
}

/** Aims at what chooses an option, or with remove at what takes it back. */
export async function option({ value, remove }: { value: string; remove: boolean }): Promise<OptionAim> {
  const sight = look(), dropDown = inHand();
  const isSettled = (label: string) => includes(dropDown.chosen(sight), label) !== remove;
  if (isSettled(value)) return { label: value };
  const cross = remove && dropDown.removerOf(sight, value);
  if (cross) return { label: value, ...await pointAt(sight, { element: cross, face: cross }, 'pointer') };

  const [found, rest] = nextOption(sight, dropDown, value), label = labelOf(sight, found);
  if (!rest && isSettled(label)) return { label };
  if (isDisabled(found)) throw blocked('disabled', sight, found);
  // A virtual list may give the same element to another option meanwhile.
  const words = found.textContent, accepts = accepting(found);
  const { point } = await pointAt(sight, { element: found, face: found }, 'pointer', hit => accepts(hit) && found.textContent === words);
  return { point, label, rest };
}

function nextOption(sight: Sight, dropDown: DropDown, value: string): [option: Element, rest?: string] {
  try {
    return [dropDown.find(sight, labelFor(dropDown.field, value))];
  } catch (error) {
    const [, first, rest] = /^(.+?)\s*[/>]\s*(.+)$/.exec(value) ?? [];
    const opensMore = (one: Element) => rowMatches(sight, one, '[aria-haspopup],[aria-expanded],:has(svg,i)');
    const branch = first && dropDown.options(sight).find(one => includes([labelOf(sight, one)], first) && opensMore(one));
    if (!branch) throw error;
    return [branch, rest];
  }
}

/** A hidden select knows the values of the options that its widget shows. */
function labelFor(field: Element, value: string): string {
  const options = field instanceof HTMLSelectElement ? [...field.options] : [];
  return includes(options.map(one => one.label), value) ? value : options.find(one => one.value === value)?.label ?? value;
}

/** The state of the list, and how the choice differs from the wanted labels. */
export function listState({ wanted }: { wanted: string[] | null }) {
  const sight = look(), dropDown = inHand(), scroller = dropDown.scroller(sight);
  return {
    phase: dropDown.phase(sight),
    pages: scroller ? scroller.scrollHeight / scroller.clientHeight : 0,
    searchable: !!dropDown.searchField(sight),
    chosen: dropDown.chosen(sight),
    missing: wanted?.filter(label => !dropDown.hasTaken(sight, label)),
    surplus: wanted && dropDown.surplus(sight, wanted).map(label => ({ label, tag: !!dropDown.removerOf(sight, label) })),
  };
}

/** Scrolls the list for a while, since a virtual one holds only the options in view. */
export async function scrollList({ value, restart }: { value: string; restart: boolean }): Promise<{ ended: boolean }> {
  const dropDown = inHand(), scroller = dropDown.scroller(look()), until = performance.now() + 500;
  while (scroller && performance.now() < until) {
    const top = scroller.scrollTop;
    scroller.scrollTo({ top: restart ? 0 : top + 0.95 * scroller.clientHeight, behavior: 'instant' });
    if (scroller.scrollTop === top && !restart) return { ended: true };
    restart = false;
    await nextFrame();
    await nextFrame();
    try {
      nextOption(look(), dropDown, value);
      break;
    } catch (error) {
      if (!(error instanceof Blocked)) throw error;
    }
  }
  return { ended: !scroller };
}

export function search(): { point: Point } {
  const sight = look(), field = inHand().searchField(sight) ?? inHand().field;
  if (field instanceof HTMLElement) field.focus({ preventScroll: true });
  selectContent(sight, field);
  return { point: centre(field.getBoundingClientRect()) };
}

let left: HTMLElement | undefined;

/** Takes the focus out of the box, or with back returns it there so that a key can follow. */
export function leave({ back }: { back: boolean }): object {
  const active = focused();
  if (back) {
    left?.focus({ preventScroll: true });
  } else {
    left = active instanceof HTMLElement && holds(inHand().frame, active) ? active : undefined;
    left?.blur();
  }
  return {};
}

export async function pointAtBox(): Promise<{ point: Point }> {
  const sight = look(), { frame } = inHand();
  const { point } = await pointAt(sight, { element: frame, face: frame }, 'pointer');
  const box = frame.getBoundingClientRect();
  const along = [0.65, 0.8, 0.35, 0.2, 0.02].map(share => ({ x: box.left + share * box.width, y: point.y }));
  const isBare = ({ x, y }: Point) => {
    const hit = elementAt(x, y);
    return !!hit && holds(frame, hit) && !isRisky(frame, hit);
  };
  return { point: [point, ...along].find(isBare) ?? point };
}
