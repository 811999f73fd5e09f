// Form fields as a person meets them: the part that shows, the label, and what it holds.
import { type Box, area, height, overlap, showsIn, viewport } from './box';
import { closest, holds, isFloating, isFramed, isTransparent, lineage, parentOf } from './dom';
import { buttons, dropDowns, editors, fields, fileFields, givenNames, looksClickable, textFields, toggles } from './roles';
import { type Run, type Sight, drawnText } from './sight';

export function labelsOf(field: Element): HTMLLabelElement[] {
  return [...((field as Partial<HTMLInputElement>).labels ?? [])];
}

/** The visible element through which a field is reached: itself, or its label or look-alike where it is hidden. */
export function faceOf(sight: Sight, field: Element): Element | undefined {
  if (sight.seen.has(field) && !isSpeck(sight.boxOf(field))) return field;
  if (field.matches(`${dropDowns},input[readonly]`) && !field.matches('select')) return standIn(sight, field, [parentOf(field)], 3);
  if (!field.matches(`${toggles},${fileFields},select`)) return sight.seen.has(field) ? field : undefined;
  const labels = labelsOf(field).filter(label => sight.seen.has(label));
  if (field.matches('select')) return isOverlaid(sight, field) ? field : standIn(sight, field, [field.nextElementSibling, field.previousElementSibling], 0);
  if (isOverlaid(sight, field)) return field;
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
    && (area(sight.boxOf(near)) < area(viewport()) / 4) && !near.matches('input,select,textarea,body')
    && (field.matches('select') || otherFields(near, field).length === 0));
}

function otherFields(container: Element, field: Element): Element[] {
  return [...container.querySelectorAll(fields)].filter(other => !holds(other, field) && !holds(field, other) && !other.matches('[role=listbox]')
    && other.checkVisibility());
}

/** The box that a person takes for the field. Component libraries draw it around a much smaller input. */
export function frameOf(sight: Sight, face: Element): Element {
  if (face.matches(`select,${toggles}`)) return face;
  for (const around of lineage(face).slice(0, 5)) {
    const tooTall = height(sight.boxOf(around)) > Math.max(3 * height(sight.boxOf(face)), 100);
    if (tooTall || otherFields(around, face).length || around.querySelector('label')) break;
    if (sight.seen.has(around) && (isFramed(around) || !isTransparent(getComputedStyle(around).backgroundColor))) return around;
  }
  return face;
}

/** The names that the page ties to a field. Captions that merely stand beside it are another matter. */
export function tiedNames(sight: Sight, field: Element): string[] {
  const names = [...givenNames(field), ...placeholdersOf(field)];
  for (const label of labelsOf(field)) {
    const runs = sight.runsIn(label).filter(run => !holds(field, run.element));
    if (runs.length) names.push(drawnText(runs), drawnText(runs).split('\n')[0] ?? '');
    else if (!holds(label, field)) names.push(label.textContent);
  }
  if (field.matches(buttons)) names.push(sight.textOf(field));
  return names;
}

export function placeholdersOf(field: Element): string[] {
  const hinted = field.matches(editors) ? [field, ...field.querySelectorAll(':scope > [data-placeholder]')] : [field];
  return hinted.flatMap(element => ['placeholder', 'aria-placeholder', 'data-placeholder'].flatMap(name => element.getAttribute(name) ?? []));
}

/** A wrapper with a field's role and the native field inside it are one field. Keep the inner one. */
export function innermostFields(all: Element[]): Element[] {
  const wrappers = new Set(all.filter(field => !field.matches('[role=listbox]')).flatMap(field => {
    const parent = parentOf(field);
    return (parent && closest(parent, '[role=combobox],[role=checkbox],[role=radio],[role=switch],[role=spinbutton],[aria-haspopup=listbox]')) ?? [];
  }));
  return all.filter(field => !wrappers.has(field));
}

export function checkedState(toggle: Element): boolean | 'mixed' | undefined {
  // A switch that cancels its input's click keeps its state in aria-checked alone.
  if (toggle instanceof HTMLInputElement && toggle.matches(toggles) && !toggle.matches('[role=switch][aria-checked]')) return toggle.indeterminate ? 'mixed' : toggle.checked;
  const state = toggle.getAttribute('aria-checked') ?? toggle.getAttribute('aria-pressed');
  if (state === null) return toggle.matches(toggles) ? false : undefined;
  return state === 'mixed' ? state : state === 'true';
}

/** What has been typed into a field. */
export function typedValue(field: Element): string {
  if (field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement) return field.value;
  return field instanceof HTMLElement ? field.innerText.replace(/\u00a0/g, ' ').replace(/[\u200b\ufeff]/g, '').replace(/^\n+|\n+$/g, '') : '';
}

/** A field's value, or a drop-down's shown choice. */
export function shownValue(sight: Sight, field: Element, face: Element): string {
  if (field instanceof HTMLSelectElement) return [...field.selectedOptions].map(option => option.label).join(', ');
  const typed = field.matches(textFields) ? typedValue(field) : '';
  if (typed || (field.matches(textFields) && !closest(field, `${dropDowns},[aria-autocomplete],input[readonly]`))) return typed;
  return field.getAttribute('aria-valuenow') ?? shownChoices(sight, frameOf(sight, face)).join(', ');
}

/** The choices that a drop-down's box shows. Faint text there is a prompt, not a choice. */
export function shownChoices(sight: Sight, frame: Element): string[] {
  const dimmed = !!frame.querySelector(':disabled') || !!closest(frame, '[aria-disabled=true]');
  const runs = sight.runsIn(frame).filter(run => liesIn(sight, run, frame) && /[\p{L}\p{N}]/u.test(run.text) && (dimmed || !isFaint(run.element)));
  const choices: string[] = [];
  runs.forEach((run, i) => {
    const previous = runs[i - 1];
    const sameChoice = previous && blockOf(previous.element) === blockOf(run.element);
    choices.push(sameChoice ? `${choices.pop() ?? ''}${run.gap}${run.text}` : run.text);
  });
  return choices;
}

export function liesIn(sight: Sight, run: Run, frame: Element): boolean {
  return holds(frame, run.element) && area(overlap(run.box, sight.boxOf(frame))) > 0
    && !lineage(run.element).some(at => at !== frame && holds(frame, at) && isFloating(at) && height(sight.boxOf(at)) > height(sight.boxOf(frame)));
}

export function blockOf(element: Element): Element {
  return lineage(element).find(at => !/^(inline|contents)$/.test(getComputedStyle(at).display)) ?? element;
}

function isFaint(element: Element): boolean {
  const channels = (colour: string) => (colour.match(/[\d.]+/g) ?? []).map(Number);
  const style = getComputedStyle(element);
  if (!style.color.startsWith('rgb')) return false;
  const ground = lineage(element).map(at => channels(getComputedStyle(at).backgroundColor)).find(([, , , alpha = 1]) => alpha > 0.9) ?? [255, 255, 255];
  const [red = 0, green = 0, blue = 0, alpha = 1] = channels(style.color);
  const contrast = Math.max(...[red, green, blue].map((ink, i) => Math.abs(ink - (ground[i] ?? 255))));
  return contrast * alpha * Number(style.opacity) < 140;
}
