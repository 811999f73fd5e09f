// Form fields as a person meets them: the part that shows, the label, and what it holds.
import { type Box, area, centre, height, overlap, showsIn, viewport, width } from './box';
import { closest, holds, is, isFramed, isTransparent, lineage, parentOf } from './dom';
import { buttons, dropDowns, editors, fields, fileFields, givenNames, looksClickable, textFields, toggles } from './roles';
import { choicesIn, crossOf, selectedLabels } from './shown';
import { type Sight, drawnText } from './sight';

export function labelsOf(field: Element): HTMLLabelElement[] {
  return [...((field as Partial<HTMLInputElement>).labels ?? [])];
}

/** The visible element through which a field is reached: itself, or its label or look-alike where it is hidden. */
export function faceOf(sight: Sight, field: Element): Element | undefined {
  if (sight.seen.has(field) && !isSpeck(sight.boxOf(field))) return field;
  if (field instanceof HTMLSelectElement) return isOverlaid(sight, field) ? field : widgetFor(sight, field);
  if (is(field, `${dropDowns},input[readonly]`)) return standIn(sight, field, [parentOf(field)], 3);
  if (!is(field, `${toggles},${fileFields}`)) return drawnBy(sight, field) ?? (sight.seen.has(field) ? field : undefined);
  if (isOverlaid(sight, field)) return field;
  const labels = labelsOf(field).filter(label => sight.seen.has(label));
  const lookAlike = standIn(sight, field, [field.nextElementSibling, field.previousElementSibling, parentOf(field)], 1);
  return labels.find(label => holds(label, field)) ?? (lookAlike && looksClickable(lookAlike) ? lookAlike : labels[0] ?? lookAlike);
}

const isSpeck = (box: Box): boolean => height(box) <= 2;

/** A transparent field that lies over its own picture takes clicks itself. */
function isOverlaid(sight: Sight, field: Element): boolean {
  const parent = parentOf(field), box = field.getBoundingClientRect(), style = getComputedStyle(field);
  return !!parent && height(box) > 4 && style.opacity === '0' && style.visibility === 'visible' && style.pointerEvents !== 'none'
    && !style.zIndex.startsWith('-') && showsIn(box, sight.boxOf(parent));
}

/** The first of the neighbours, or of the last one's ancestors, that is visible and belongs to no other field. */
function standIn(sight: Sight, field: Element, neighbours: (Element | null)[], climb: number): Element | undefined {
  const last = neighbours.at(-1);
  const candidates = [...neighbours, ...(last ? lineage(last).slice(1, 1 + climb) : [])];
  // In a section that is hidden as a whole, nothing stands in for the field.
  if (!parentOf(field)?.checkVisibility({ visibilityProperty: true })) return undefined;
  return candidates.find((near): near is Element => !!near && sight.seen.has(near) && !isSpeck(sight.boxOf(near))
    && (is(field, 'textarea') || area(sight.boxOf(near)) < area(viewport()) / 4) && !is(near, 'input,select,textarea,body')
    && otherFields(near, field).length === 0);
}

/** The widget that is drawn around a hidden select or next to it. A select that is merely hidden has none. */
function widgetFor(sight: Sight, select: HTMLSelectElement): Element | undefined {
  const parent = parentOf(select);
  if (!parent?.checkVisibility({ visibilityProperty: true })) return undefined;
  const wrapper = closest(parent, dropDowns) ?? (isFramed(parent) && /pointer|text/.test(getComputedStyle(parent).cursor) ? parent : undefined);
  const near = [wrapper, select.nextElementSibling, select.previousElementSibling]
    .filter((one): one is Element => !!one && sight.seen.has(one) && !isSpeck(sight.boxOf(one)) && !is(one, 'input,select,textarea,label'))
    .filter(one => ![...one.querySelectorAll('label,select')].some(part => part !== select && part.checkVisibility()));
  const showsChoice = (one: Element) => [...select.selectedOptions].some(option => option.label && sight.textOf(one).includes(option.label));
  return near.find(one => one === wrapper || is(one, dropDowns) || one.querySelector(dropDowns))
    ?? near.find(one => showsChoice(one) || [one, ...one.querySelectorAll('*')].some(part => is(part, 'input') || looksClickable(part)));
}

/** A code editor or a searchable drop-down draws its text itself, and takes the keys in a field that nobody sees. */
function drawnBy(sight: Sight, field: Element): Element | undefined {
  if (!is(field, 'input:not([aria-hidden=true]),textarea') || !field.checkVisibility({ visibilityProperty: true })) return undefined;
  const box = standIn(sight, field, [parentOf(field)], 2);
  if (!box) return undefined;
  const style = getComputedStyle(box);
  return (is(field, 'textarea') ? style.fontFamily.includes('monospace') : /^(text|pointer)$/.test(style.cursor)) ? box : undefined;
}

function otherFields(container: Element, field: Element): Element[] {
  return [...container.querySelectorAll(fields)].filter(other => !holds(other, field) && !holds(field, other) && other.checkVisibility()
    && !is(other, '[role=listbox],input[aria-hidden=true]'));
}

/** The box that a person takes for the field. Component libraries draw it around a much smaller input. */
export function frameOf(sight: Sight, face: Element): Element {
  if (is(face, `select,${toggles}`)) return face;
  const near = lineage(face).slice(0, 5), wrapper = near.slice(1).find(at => is(at, dropDowns));
  for (const around of near) {
    const tooTall = height(sight.boxOf(around)) > Math.max(3 * height(sight.boxOf(face)), 100);
    if (tooTall || otherFields(around, face).length || around.querySelector('label')) break;
    if (sight.seen.has(around) && (isFramed(around) || !isTransparent(getComputedStyle(around).backgroundColor))) return withOverlays(sight, around);
  }
  return wrapper ?? face;
}

/** Tags may be laid over an input from outside it, in a wrapper of the same size. */
function withOverlays(sight: Sight, frame: Element): Element {
  if (!is(frame, 'input[readonly]')) return frame;
  const box = sight.boxOf(frame);
  const isSameSize = (other: Box) => Math.abs(width(other) - width(box)) + Math.abs(height(other) - height(box)) < 6;
  return lineage(frame).slice(0, 3).findLast(at => isSameSize(sight.boxOf(at))) ?? frame;
}

/** The names that the page ties to a field. Captions that merely stand beside it are another matter. */
export function tiedNames(sight: Sight, field: Element): string[] {
  const names = [...givenNames(field), ...placeholdersOf(field)];
  for (const label of labelsOf(field)) {
    const runs = sight.runsIn(label).filter(run => !holds(field, run.element));
    if (runs.length) names.push(drawnText(runs), drawnText(runs).split('\n')[0] ?? '');
    else if (!holds(label, field)) names.push(label.textContent);
  }
  if (is(field, buttons)) names.push(sight.textOf(field));
  return names;
}

export function placeholdersOf(field: Element): string[] {
  const hinted = is(field, editors) ? [field, ...field.querySelectorAll(':scope > [data-placeholder]')] : [field];
  return hinted.flatMap(element => ['placeholder', 'aria-placeholder', 'data-placeholder'].flatMap(name => element.getAttribute(name) ?? []));
}

/** A wrapper with a field's role and the native field inside it are one field. Keep the inner one. */
export function innermostFields(all: Element[]): Element[] {
  const wrappers = new Set(all.filter(field => !is(field, '[role=listbox]')).flatMap(field => {
    const parent = parentOf(field);
    return (parent && closest(parent, '[role=combobox],[role=checkbox],[role=radio],[role=switch],[role=spinbutton],[aria-haspopup=listbox]')) ?? [];
  }));
  return all.filter(field => !wrappers.has(field));
}

export function checkedState(toggle: Element): boolean | 'mixed' | undefined {
  // A switch that cancels its input's click keeps its state in aria-checked alone.
  if (toggle instanceof HTMLInputElement && is(toggle, toggles) && !is(toggle, '[role=switch][aria-checked]')) {
    return toggle.indeterminate ? 'mixed' : toggle.checked;
  }
  const state = toggle.getAttribute('aria-checked') ?? toggle.getAttribute('aria-pressed');
  if (state === null) return is(toggle, toggles) ? false : knobState(toggle);
  return state === 'mixed' ? state : state === 'true';
}

/** A switch with no role is a pill with a round knob at one end, and is on when that is the right end. */
export function knobState(pill: Element): boolean | undefined {
  const box = pill.getBoundingClientRect(), isRound = (part: Element) => parseFloat(getComputedStyle(part).borderTopLeftRadius) >= box.height / 4;
  if (box.height < 12 || box.height > 40 || box.width < 1.4 * box.height || box.width > 4 * box.height || !isRound(pill)) return undefined;
  const knob = [...pill.children].filter(part => isRound(part) && !is(part, 'img,svg') && !part.textContent.trim())
    .map(part => part.getBoundingClientRect()).find(part => part.height > box.height / 2 && Math.abs(part.width - part.height) < 3);
  return knob && centre(knob).x > centre(box).x;
}

/** What has been typed into a field. */
export function typedValue(field: Element): string {
  if (field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement) return field.value;
  return field instanceof HTMLElement ? field.innerText.replace(/\u00a0/g, ' ').replace(/[\u200b\ufeff]/g, '').replace(/^\n+|\n+$/g, '') : '';
}

/** A field's value, or a drop-down's shown choice. */
export function shownValue(sight: Sight, field: Element, face: Element): string {
  if (field instanceof HTMLSelectElement) return selectedLabels(field, face).join(', ');
  if (is(field, 'textarea') && face !== field) return drawnText(sight.runsIn(face).filter(run => !closest(run.element, '[aria-hidden=true]')));
  const typed = is(field, textFields) ? typedValue(field) : '';
  if ((typed && face === field) || is(field, `textarea,${editors},input[role=spinbutton]`)) return typed;
  // Words in a plain input's box are its unit or prefix, unless they are tags or are drawn in the place of its text.
  const isPlain = field === face && is(field, textFields) && !closest(field, `${dropDowns},[aria-autocomplete],input[readonly]`);
  const frame = frameOf(sight, face);
  const choices = choicesIn(sight, frame)
    .filter(choice => !isPlain || liesOver(sight.boxOf(choice.element), sight.boxOf(field)) || crossOf(sight, frame, choice));
  return field.getAttribute('aria-valuenow') ?? (choices.map(choice => choice.text).join(', ') || typed);
}

const liesOver = (text: Box, input: Box): boolean => area(overlap(text, input)) > area(input) / 2;

/** The row of boxes, one for each character of a code, that begins with this one. */
export function codeBoxes(sight: Sight, first: Element): Element[] {
  const isBox = (input: Element) => is(input, 'input:is([maxlength="1"],[size="1"])') && sight.seen.has(input);
  if (!isBox(first)) return [];
  const rows = lineage(first).slice(1, 4).map(at => [...at.querySelectorAll('input')].filter(isBox));
  const row = rows.find(boxes => boxes.length > 3) ?? [];
  return row[0] === first ? row : [];
}
