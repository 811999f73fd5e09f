// Drop-downs, by what a person sees: the options are the words that appear when the box is clicked.
import { announce, hold, locateEnabled, pointAt, selectContent } from './act';
import { accepting, aimAt, blocked, isAnimated } from './aim';
import { centre } from './box';
import { reachableFields } from './candidates';
import type { Field } from './captions';
import { closest, focused, holds, isFloating, lineage, referredBy } from './dom';
import { blockOf, checkedState, frameOf, liesIn, shownChoices, tiedNames, typedValue } from './fields';
import { noteFilled } from './find';
import { look } from './look';
import { Blocked, type Point, type Query } from './protocol';
import { describe, dropDowns, isDisabled, radios, textFields } from './roles';
import type { Run, Sight } from './sight';
import { nextFrame } from './timing';
import { spoken } from './wording';

const marked = '[role=option],[role=menuitem],[role=menuitemradio],[role=menuitemcheckbox],[role=treeitem]';

interface DropDown {
  field: Element;
  frame: Element;
  /** The text that was on the page while the list was closed. */
  before: Set<Node>;
}

let current: DropDown | undefined;

interface Opening {
  /** Where to click; none if there is nothing to open. */
  point?: Point;
  done?: boolean;
  chosen?: string[];
}

export async function open(request: Query & { values: string[] }): Promise<Opening> {
  const [sight, found] = locateEnabled(request), { element, face } = found;
  noteFilled(element);
  if (element.matches(radios)) return pickRadio(sight, found, request.values);
  if (element instanceof HTMLSelectElement && face === element) {
    await aimAt(sight, element, accepting(element));
    pickNative(sight, element, request.values);
    return { done: true };
  }
  const frame = frameOf(sight, face), dropDown = current = { field: element, frame, before: new Set(sight.runs.map(run => run.node)) };
  const chosen = choicesOf(sight, dropDown);
  if (chosen.length === request.values.length && request.values.every(value => chosen.includes(value)) && !isExpanded(dropDown)) return { done: true };
  if (element.matches('[role=listbox]') || isExpanded(dropDown)) {
    for (const run of sight.runs) if (closest(run.element, marked) && (isExpanded(dropDown) || holds(element, run.element))) dropDown.before.delete(run.node);
    if (optionsOf(sight, dropDown).length) return { chosen };
  }
  return { ...await pointAtBox(), chosen };
}

function pickNative(sight: Sight, select: HTMLSelectElement, values: string[]): void {
  if (values.length !== 1 && !select.multiple) throw blocked('one-choice', sight, select);
  const options = [...select.options].filter(option => !option.hidden);
  const picked = values.map(value => only(sight, value, options, option => [[option.label], [option.value]]));
  const disabled = picked.find(option => option.matches(':disabled'));
  if (disabled) throw blocked('disabled', sight, disabled);
  select.focus({ preventScroll: true });
  select.selectedIndex = -1;
  for (const option of picked) option.selected = true;
  announce(select);
}

async function pickRadio(sight: Sight, { element }: Field, [value = '', ...more]: string[]): Promise<Opening> {
  if (more.length) throw blocked('one-choice', sight, element);
  const group = radioGroup(sight, element);
  const radio = only(sight, value, group.map(field => field.element), one => [tiedNames(sight, one), [one.getAttribute('value') ?? '']]);
  if (checkedState(radio)) return { done: true };
  if (isDisabled(radio)) throw blocked('disabled', sight, radio);
  const field = group.find(one => one.element === radio) ?? { element: radio, face: radio };
  hold(field);
  return { ...await pointAt(sight, field, 'pointer'), done: true };
}

export function radioGroup(sight: Sight, radio: Element) {
  const all = reachableFields(sight).filter(field => field.element.matches(radios));
  const group = lineage(radio).find(at => at.matches('[role=radiogroup]') || all.filter(field => holds(at, field.element)).length > 1);
  return all.filter(({ element }) => !!group && holds(group, element) && element.getAttribute('name') === radio.getAttribute('name'));
}

/** The one option with that label, or else that value. Never a partial match: "Team Plus" is not "Team". */
function only<T extends Element>(sight: Sight, value: string, options: T[], namesOf: (option: T) => string[][]): T {
  const names = options.map(namesOf), wanted = spoken(value);
  for (let tier = 0; tier < (names[0]?.length ?? 0); tier++) {
    for (const same of [(name: string) => name.trim() === value, (name: string) => name !== '' && spoken(name) === wanted]) {
      const [first, ...rest] = options.filter((_, i) => names[i]?.[tier]?.some(same));
      if (first && rest.length) throw new Blocked({ code: 'ambiguous', count: rest.length + 1, found: [first, ...rest].slice(0, 8).map(one => describe(sight, one)) });
      if (first) return first;
    }
  }
  throw new Blocked({ code: 'no-option', offered: names.slice(0, 40).flatMap(tiers => tiers[0]?.[0] ?? []), count: options.length });
}

function inHand(): DropDown {
  if (!current) throw new Blocked({ code: 'missing' });
  return current;
}

function isExpanded({ field, frame }: DropDown): boolean {
  return [field, frame, closest(field, dropDowns), ...frame.querySelectorAll(dropDowns)].some(part => part?.getAttribute('aria-expanded') === 'true');
}

function choicesOf(sight: Sight, { field, frame }: DropDown): string[] {
  if (field instanceof HTMLSelectElement) return [...field.selectedOptions].map(option => option.label);
  if (field.matches('[role=listbox]')) return [...field.querySelectorAll('[aria-selected=true]')].map(option => sight.textOf(option));
  const shown = shownChoices(sight, frame);
  return shown.length || !field.matches('input[readonly]') ? shown : [typedValue(field)].filter(Boolean);
}

function optionsOf(sight: Sight, { field, frame, before }: DropDown): Element[] {
  const fresh = sight.runs.filter(run => !before.has(run.node) && (field.matches('[role=listbox]') || !liesIn(sight, run, frame)));
  const owned = [field, frame].flatMap(part => [...referredBy(part, 'aria-controls'), ...referredBy(part, 'aria-owns')]);
  // Other text may appear at the same time, such as another field's error message, so take the surest sign there is.
  const signs: ((run: Run) => boolean)[] = [
    run => owned.some(list => holds(list, run.element)),
    run => !!closest(run.element, marked),
    run => lineage(run.element).some(at => !holds(at, frame) && isFloating(at)),
    run => lineage(frame).slice(0, 3).some(at => holds(at, run.element)),
  ];
  const runs = signs.map(sign => fresh.filter(sign)).find(list => list.length) ?? [];
  return [...new Set(runs.map(run => {
    const item = closest(run.element, `${marked},li,[data-value]`);
    return item && !holds(item, frame) && !item.querySelector(`${marked},li`) ? item : blockOf(run.element);
  }))];
}

function findOption(sight: Sight, dropDown: DropDown, value: string): Element {
  return only(sight, value, optionsOf(sight, dropDown), option => {
    const runs = sight.runsIn(option), blocks = [...new Set(runs.map(run => blockOf(run.element)))];
    // An option may add a description or a tick to its label.
    const label = blocks.find(block => /[\p{L}\p{N}]/u.test(sight.textOf(block)) && holds(option, block));
    return [[sight.textOf(option)], [label ? sight.textOf(label) : '', sight.textOf(option).split('\n')[0] ?? ''],
      ['data-value', 'value'].flatMap(name => option.getAttribute(name) ?? [])];
  });
}

export async function option({ value }: { value: string }): Promise<{ point: Point; label: string; chosen: string[]; others: string[] }> {
  const sight = look(), dropDown = inHand(), found = findOption(sight, dropDown, value);
  if (isDisabled(found)) throw blocked('disabled', sight, found);
  // A virtual list may give the same element to another option meanwhile.
  const words = found.textContent, accepts = accepting(found);
  const { point } = await pointAt(sight, { element: found, face: found }, 'pointer', hit => accepts(hit) && found.textContent === words);
  const others = optionsOf(sight, dropDown).filter(other => other !== found).map(other => sight.textOf(other));
  return { point, label: sight.textOf(found), chosen: choicesOf(sight, dropDown), others };
}

function scrollerOf(sight: Sight, dropDown: DropDown): Element | undefined {
  const [first] = optionsOf(sight, dropDown);
  return first && lineage(first).find(at => (at === dropDown.field || !holds(at, dropDown.frame)) && at.scrollHeight > at.clientHeight + 4
    && at.clientHeight > 40 && getComputedStyle(at).overflowY !== 'visible');
}

function searchField(sight: Sight, dropDown: DropDown): Element | undefined {
  const active = focused(), [first] = optionsOf(sight, dropDown);
  const list = first && lineage(first).findLast(at => !holds(at, dropDown.frame) && isFloating(at));
  return [active, ...(list?.querySelectorAll(textFields) ?? [])].find((field): field is Element => !!field?.matches(textFields)
    && !field.matches('[readonly]') && (holds(dropDown.frame, field) || (sight.seen.has(field) && (!list || holds(list, field)))));
}

export function listState() {
  const sight = look(), dropDown = inHand(), options = optionsOf(sight, dropDown), scroller = scrollerOf(sight, dropDown);
  const saysClosed = !isExpanded(dropDown) && !!closest(dropDown.field, '[aria-expanded]');
  const open = options.length > 0 && !dropDown.field.matches('[role=listbox]')
    && (!saysClosed || options.some(one => isAnimated(one) || !!closest(one, `${marked},[role=listbox]`) || lineage(one).some(at => !holds(at, dropDown.frame) && isFloating(at))));
  const typed = dropDown.field.matches('input') ? [typedValue(dropDown.field)].filter(Boolean) : [];
  return {
    open,
    closing: open && (saysClosed || options.slice(0, 1).some(isAnimated)),
    pages: scroller ? scroller.scrollHeight / scroller.clientHeight : 0,
    searchable: !!searchField(sight, dropDown),
    chosen: [...choicesOf(sight, dropDown), ...(open ? [] : typed)],
    offered: options.map(one => sight.textOf(one)),
    gone: !dropDown.frame.isConnected,
  };
}

/** Scrolls the list for a while, since a virtual one holds only the options in view. */
export async function scrollList({ value, restart }: { value: string; restart: boolean }): Promise<{ ended: boolean }> {
  const dropDown = inHand(), scroller = scrollerOf(look(), dropDown), until = performance.now() + 500;
  while (scroller && performance.now() < until) {
    const top = scroller.scrollTop;
    scroller.scrollTo({ top: restart ? 0 : top + 0.85 * scroller.clientHeight, behavior: 'instant' });
    if (scroller.scrollTop === top && !restart) break;
    restart = false;
    await nextFrame();
    await nextFrame();
    try {
      findOption(look(), dropDown, value);
      return { ended: false };
    } catch (error) {
      if (!(error instanceof Blocked)) throw error;
    }
  }
  return { ended: performance.now() < until };
}

export function search(): { point: Point } {
  const sight = look(), field = searchField(sight, inHand()) ?? inHand().field;
  if (field instanceof HTMLElement) field.focus({ preventScroll: true });
  selectContent(sight, field);
  return { point: centre(field.getBoundingClientRect()) };
}

export function leave(): object {
  const active = focused();
  if (active instanceof HTMLElement && holds(inHand().frame, active)) active.blur();
  return {};
}

export function pointAtBox(): Promise<{ point: Point }> {
  const sight = look(), { field, frame } = inHand();
  // The middle of the box may be a chosen tag's remove button; the search input after the tags is not.
  const afterTags = field.matches(textFields) && sight.seen.has(field) && sight.boxOf(field).left > sight.boxOf(frame).left + 30;
  return pointAt(sight, { element: frame, face: afterTags ? field : frame }, 'pointer');
}
