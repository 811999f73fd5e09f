// Which field a piece of text is the caption of, where only the layout says so.
import { type Box, area, centre, height, onOneLine, overlap, union, width } from './box';
import { closest, holds, is, isFramed, lineage } from './dom';
import { checkedState, frameOf, knobState, labelsOf, tiedNames } from './fields';
import { editors, looksClickable, toggles } from './roles';
import { hasWords } from './shown';
import { type Run, type Sight, drawnText } from './sight';

export interface Field {
  element: Element;
  face: Element;
}

interface Placed extends Field {
  frame: Element;
  box: Box;
}

export interface Caption {
  element: Element;
  runs: Run[];
}

/** A caption among the fields and the other words of its part of the page. */
interface Layout {
  sight: Sight;
  group: Element;
  caption: Element;
  text: Box;
  fields: Placed[];
  others: Run[];
  /** Whether no other words come before the caption. */
  leads: boolean;
}

/** How far above a field its caption may stand, in pixels. An editor has its toolbar in between. */
const reach = 48, editorReach = 130;

/** Text that fields interrupt is several captions: "User [ ] Password [ ]". */
export function captionsIn(sight: Sight, element: Element, all: Field[]): Caption[] {
  const breaks = new Set(all.filter(field => field.face !== element && holds(element, field.face)).flatMap(field => {
    const span = sight.seen.get(field.face);
    return span ? [span.firstRun, span.endRun] : [];
  }));
  const captions: Caption[] = [], first = sight.seen.get(element)?.firstRun ?? 0;
  sight.runsIn(element).forEach((run, i) => {
    if (i === 0 || breaks.has(first + i)) captions.push({ element, runs: [] });
    captions.at(-1)?.runs.push(run);
  });
  return captions;
}

/** The fields that a caption stands for: one, or several that are equally its own, as in a table's column. */
export function captionedBy(sight: Sight, { element: caption, runs }: Caption, all: Field[]): Field[] {
  const text = runs.at(-1)?.box, header = columnHeader(caption, all);
  if (!text) return [];
  const toolbar = closest(caption, '[role=toolbar]');
  const headerRow = header?.parentElement;
  const pool = all.filter(({ face }) => closest(face, '[role=toolbar]') === toolbar && !(headerRow && holds(headerRow, face)));
  // Look no further than the smallest part of the page that has a field at all: a dialog's caption is not for the page behind it.
  for (const group of lineage(caption).slice(0, header ? 9 : 7)) {
    const fields = pool.filter(field => holds(group, field.face)).map(field => placed(sight, field));
    if (fields.length && header) return inColumn(sight.boxOf(header), fields);
    if (fields.length) {
      const words = sight.runsIn(group).filter(run => hasWords(run.text) && closest(run.element, '[role=toolbar]') === toolbar);
      const others = words.filter(run => !runs.includes(run) && !fields.some(field => holds(field.frame, run.element)));
      const layout = { sight, group, caption, text, fields, others, leads: runs.some(run => run === words[0]) };
      const field = around(layout) ?? beside(layout) ?? beneath(layout) ?? alone(layout);
      return field && !hasOtherLabel(sight, field, caption) ? [field, ...companions(field, layout)] : [];
    }
    if (getComputedStyle(group).position === 'fixed') break;
  }
  return [];
}

function placed(sight: Sight, field: Field): Placed {
  const frame = frameOf(sight, field.face);
  return { ...field, frame, box: sight.seen.get(frame)?.box ?? frame.getBoundingClientRect() };
}

function columnHeader(caption: Element, all: Field[]): Element | undefined {
  const cell = closest(caption, 'th,thead td,[role=columnheader]'), row = cell?.parentElement;
  if (!cell || !row || all.some(field => holds(cell, field.face))) return undefined;
  return closest(cell, 'thead,[role=columnheader]') || !row.querySelector('td') ? cell : undefined;
}

function inColumn(header: Box, fields: Placed[]): Field[] {
  return fields.filter(({ box, face }) => box.top >= header.bottom - 2 && centre(box).x > header.left && centre(box).x < header.right
    && closest(face, 'td,[role=cell],[role=gridcell]'));
}

const isClear = ({ others }: Layout, gap: Box): boolean => !others.some(run => area(overlap(run.box, gap)) > 0);
const nearest = (fields: Placed[], distance: (box: Box) => number): Placed | undefined => fields.sort((a, b) => distance(a.box) - distance(b.box))[0];

function around({ caption, text, fields }: Layout): Placed | undefined {
  return fields.find(field => holds(field.frame, caption) || area(overlap(text, field.box)) > area(text) / 2);
}

function beside(layout: Layout): Placed | undefined {
  const { text, fields, others } = layout, inLine = fields.filter(field => onOneLine(text, field.box));
  const left = nearest(inLine.filter(field => field.box.right <= text.left + 2), box => -box.right);
  const next = nearest(inLine.filter(field => field.box.left >= text.right - 2), box => box.left);
  const gap = next && { ...text, left: text.right + 1, right: next.box.left - 1 };
  const right = gap && isClear(layout, gap) && !hasWidget(layout, gap) ? next : undefined;
  // A check box is followed by its words, unless they stand nearer to the next one.
  const needsWords = left && checkedState(left.element) !== undefined && !hasOwnWords(left);
  if (needsWords && isClear(layout, { ...text, left: left.box.right + 1, right: text.left - 1 })) {
    const startsLine = !others.some(run => onOneLine(run.box, text) && run.box.right <= left.box.left);
    const endsInWords = others.some(run => onOneLine(run.box, text) && inLine.every(field => field.box.right <= run.box.left + 2));
    const wordsFollow = startsLine || (endsInWords && is(right?.element, toggles));
    if (!right || wordsFollow || text.left - left.box.right <= right.box.left - text.right) return left;
  }
  return right;
}

/** Whether a switch or an empty drop-down that is not marked up as a field stands in the gap. */
function hasWidget({ sight, group }: Layout, gap: Box): boolean {
  return width(gap) > 24 && [...group.querySelectorAll('*')].some(part => {
    const box = sight.boxOf(part), isInGap = box.left >= gap.left - 2 && box.right <= gap.right + 2 && onOneLine(box, gap);
    return isInGap && looksClickable(part) && (width(box) > 60 ? isFramed(part) : knobState(part) !== undefined);
  });
}

function beneath(layout: Layout): Placed | undefined {
  const { text, fields, others } = layout;
  const under = fields.filter(({ box }) => box.top >= text.bottom - 4 && box.left < text.right && box.right > text.left);
  const field = nearest(under, box => box.top);
  if (!field || field.box.top - text.bottom >= (is(field.element, editors) ? editorReach : reach)) return undefined;
  const { box } = field, hasCaptionBeside = others.some(run => onOneLine(run.box, box) && run.box.right <= box.left && run.box.right > text.left);
  return !hasCaptionBeside && isClear(layout, { ...union(box, text), top: text.bottom + 2, bottom: box.top - 2 }) ? field : undefined;
}

/** A group with one field is that field's, whatever help text or toolbar stands between them. */
function alone({ caption, text, fields: [only, another], others, leads }: Layout): Placed | undefined {
  if (!only || another || !leads) return undefined;
  const isCaptionedBeside = (run: Run) => onOneLine(run.box, only.box) && run.box.right <= only.box.left && !onOneLine(run.box, text);
  if (others.some(run => closest(run.element, 'label') && !holds(only.face, run.element)) || others.some(isCaptionedBeside)) return undefined;
  return closest(caption, 'label,legend,dt,th') || only.box.top - text.bottom < 3 * height(text) ? only : undefined;
}

const hasOwnWords = (field: Field): boolean => labelsOf(field.element).some(label => label.textContent.trim() !== '');

/** A field that is labelled does not also answer to the words near it. A check box does: they are its group's caption. */
function hasOtherLabel(sight: Sight, { element }: Field, caption: Element): boolean {
  if (is(element, toggles)) return false;
  const labels = labelsOf(element).filter(label => sight.runsIn(label).some(run => hasWords(run.text) && !holds(element, run.element)));
  return labels.length > 0 && !labels.some(label => holds(label, caption) || holds(caption, label) || holds(label, element));
}

/** Fields that share the caption: the other check boxes of a group, or an input that is joined to a drop-down. */
function companions(first: Placed, { sight, caption, fields }: Layout): Field[] {
  const rest = fields.filter(field => field !== first), checkBoxes = 'input[type=checkbox],[role=checkbox]';
  if (is(first.element, checkBoxes)) {
    const headsGroup = hasOwnWords(first) && !labelsOf(first.element).some(label => holds(label, caption));
    return headsGroup ? rest.filter(field => is(field.element, checkBoxes)) : [];
  }
  const isDropDown = (field: Field) => is(field.element, 'select,[role=combobox],[readonly]');
  return rest.filter(field => isDropDown(first) && !isDropDown(field) && !is(field.element, toggles) && !hasOtherLabel(sight, field, caption)
    && onOneLine(field.box, first.box) && Math.abs(field.box.left - first.box.right) <= 2);
}

/** What a radio button is called: its label, or else the words on it or right after it. */
export function wordsOf(sight: Sight, { element, face }: Field): string[] {
  const tied = tiedNames(sight, element).filter(Boolean), span = sight.seen.get(face);
  if (tied.length || !span) return tied;
  return [sight.textOf(face) || drawnText(sight.runs.slice(span.endRun, span.endRun + 1).filter(run => onOneLine(run.box, span.box)))];
}
