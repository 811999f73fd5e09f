// Everything on the page that a target could mean, each with how well it fits.
import { type Field, captionedBy, captionsIn } from './captions';
import { closest, holds, is, lineage, parentOf } from './dom';
import { faceOf, frameOf, innermostFields, knobState, placeholdersOf, tiedNames } from './fields';
import { rowAround, sectionUnder, unmarkedDialogs } from './places';
import { Blocked, type Purpose, type Target } from './protocol';
import {
  accessibleName, buttons, dialogs, dropDowns, fields, fileFields, givenNames, headings, levelOf, looksClickable, named,
  radios, roleOf, textFields, toggles,
} from './roles';
import { promptsIn } from './shown';
import { type Sight, type Span, drawnText } from './sight';
import { Fit, bestFit, elementsSaying, fit, spoken } from './wording';

/** How likely a person is to mean an element, other things being equal. */
export const enum Standing { Wanted, Possible, Plain }

export interface Candidate extends Field {
  fit: Fit;
  standing: Standing;
  /** Set where the target is a stretch of the page rather than one element. */
  span?: Span;
}

const exactly = (element: Element, face = element): Candidate => ({ element, face, fit: Fit.Exact, standing: Standing.Wanted });

export function candidates(sight: Sight, target: Target, purpose: Purpose): Candidate[] {
  return unfiltered(sight, target, purpose).filter(found => found.fit === Fit.Exact || (found.fit === Fit.Partial && !target.exact));
}

function unfiltered(sight: Sight, target: Target, purpose: Purpose): Candidate[] {
  if (target.css) return bySelector(sight, target.css);
  if (target.testid) return bySelector(sight, `[data-testid="${CSS.escape(target.testid)}"]`);
  if (target.role) return byRole(sight, target, target.role, purpose);
  if (target.label) return byFieldName(sight, spoken(target.label), purpose);
  if (target.text) return byText(sight, spoken(target.text));
  if (target.placeholder) return byPlaceholder(sight, spoken(target.placeholder));
  const name = spoken(target.name ?? '');
  switch (purpose) {
    case 'type': case 'choose': case 'toggle': case 'value':
      return byFieldName(sight, name, purpose);
    case 'scope':
      return sectionsCalled(sight, name);
    case 'read':
      return [...byText(sight, name), ...byGivenName(sight, name)];
    default:
      return byAnyName(sight, name, purpose);
  }
}

function withFaces(sight: Sight, elements: Element[]): Candidate[] {
  return elements.flatMap(element => {
    const face = is(element, fields) ? faceOf(sight, element) : sight.seen.has(element) && element;
    return face ? exactly(element, face) : [];
  });
}

function bySelector(sight: Sight, selector: string): Candidate[] {
  try {
    document.createDocumentFragment().querySelector(selector);
  } catch {
    throw new Blocked({ code: 'selector' });
  }
  return withFaces(sight, sight.all(selector));
}

function byRole(sight: Sight, target: Target, role: string, purpose: Purpose): Candidate[] {
  const wanted = (element: Element) => role === 'dialog' ? is(element, dialogs) : roleOf(element) === role;
  const pool = new Set([...sight.seen.keys(), ...sight.all(`${toggles},${dropDowns}`)]);
  let found = withFaces(sight, [...pool].filter(element => wanted(element) && (!target.level || levelOf(element) === target.level)));
  if (purpose === 'scope' || purpose === 'read') {
    const text = spoken(target.has_text ?? '');
    if (role === 'dialog' && !found.length) found = withFaces(sight, unmarkedDialogs(sight));
    if (role === 'row' && text && !found.length) found = withFaces(sight, elementsSaying(sight, text).flatMap(at => rowAround(sight, at) ?? []));
  }
  if (!target.name) return found;
  const name = spoken(target.name);
  return found.map(candidate => {
    const { element } = candidate;
    const names = is(element, fields) ? tiedNames(sight, element) : [is(element, buttons) ? sight.textOf(element) : ''];
    // Working out an accessible name is slow, and a control that holds nothing but its visible text has no other.
    const plain = is(element, 'a,button') && !element.childElementCount && !is(element, named) && names[0] === element.textContent.trim();
    return { ...candidate, fit: bestFit(plain ? names : [accessibleName(element), ...names], name) };
  });
}

function byText(sight: Sight, name: string): Candidate[] {
  return elementsSaying(sight, name).map(text => {
    // One word of a button's caption is not a thing of its own; one line of a clickable card is.
    const control = closest(text, `${buttons},label`);
    const whole = control && sight.textOf(control).split('\n').every(line => fit(line, name) !== Fit.Exact || line === sight.textOf(control));
    const element = whole ? control : text;
    const usable = !!closest(text, buttons) || looksClickable(text);
    return { element, face: element, fit: fit(sight.textOf(element), name), standing: usable ? Standing.Wanted : Standing.Plain };
  });
}

function byPlaceholder(sight: Sight, name: string): Candidate[] {
  return reachableFields(sight).map(({ element, face }) => {
    const drawn = is(element, dropDowns) ? promptsIn(sight, frameOf(sight, face)) : [];
    return { ...exactly(element, face), fit: bestFit([...placeholdersOf(element), ...drawn], name) };
  });
}

function byGivenName(sight: Sight, name: string): Candidate[] {
  const found = sight.visible(named).filter(element => !is(element, `${textFields},${dropDowns}`)).map(element => {
    const control = closest(element, buttons), meant = control && !sight.textOf(element) ? control : element;
    const usable = !!control || looksClickable(element);
    return { element: meant, face: meant, fit: bestFit(givenNames(element), name), standing: usable ? Standing.Wanted : Standing.Plain };
  });
  // An icon button's name may be text that only a screen reader is given.
  const icons = sight.visible(buttons).filter(button => !sight.textOf(button) && button.textContent.trim());
  return [...found, ...icons.map(icon => ({ ...exactly(icon), fit: fit(icon.textContent, name) }))];
}

function byAnyName(sight: Sight, name: string, purpose: Purpose): Candidate[] {
  const texts = byText(sight, name);
  // A caption stands for its field when the question is about the field; a click on it is a click on the words.
  const asFields = purpose === 'state' || purpose === 'upload' ? byFieldName(sight, name, purpose) : byTiedName(sight, reachableFields(sight), name);
  const ranked = asFields.map(found => ({
    ...found, standing: is(found.element, purpose === 'upload' ? fileFields : `${toggles},${buttons}`) ? Standing.Wanted : Standing.Possible,
  }));
  const standsForField = ({ element }: Candidate) => element instanceof HTMLLabelElement
    ? ranked.some(found => found.element === element.control && found.fit !== Fit.None)
    : ranked.some(found => found.fit !== Fit.None && found.face !== found.element && holds(found.face, element));
  return [...ranked, ...[...texts, ...byGivenName(sight, name)].filter(found => !standsForField(found))];
}

export function reachableFields(sight: Sight): Field[] {
  const reachable = withFaces(sight, sight.all(fields));
  // A hidden select and the widget that is drawn in its place are one field, and so are a read-only input and the search input laid over it.
  const widgets = reachable.flatMap(({ element, face }) => {
    const whole = is(element, 'input[readonly]') ? frameOf(sight, face) : face;
    return is(element, 'select,input[readonly]') && whole !== element ? { element, whole } : [];
  });
  const selectFirst = (widget: Element, part: Element) => is(widget, 'select') || !is(part, 'select,input[readonly]');
  const separate = reachable.filter(({ element }) => !widgets.some(widget => widget.element !== element && holds(widget.whole, element)
    && selectFirst(widget.element, element)));
  const inner = new Set(innermostFields(separate.map(field => field.element)));
  return separate.filter(field => inner.has(field.element));
}

function byTiedName(sight: Sight, all: Field[], name: string): Candidate[] {
  return all.map(({ element, face }) => {
    const parent = parentOf(element), wrapper = parent && closest(parent, `${dropDowns},${toggles}`);
    const widget = is(element, 'select') && face !== element ? [face, ...face.querySelectorAll(fields)].filter(part => is(part, fields)) : [];
    const names = [element, ...(wrapper ? [wrapper] : []), ...widget].flatMap(part => tiedNames(sight, part));
    return { ...exactly(element, face), fit: bestFit(names, name) };
  });
}

/** For each purpose, the fields that are meant for it and those that could be meant. */
const suitable: Partial<Record<Purpose, [wanted: string, possible: string]>> = {
  type: [`:is(${textFields}):not([role=combobox][readonly])`, dropDowns],
  choose: [`${dropDowns},[role=listbox]:not([aria-labelledby]),input[readonly]`, `${textFields},${radios},[aria-pressed],[role=listbox]`],
  toggle: [toggles, toggles],
  value: [`${textFields},${dropDowns}`, `${radios},[role=slider],[role=listbox]`],
  upload: [fileFields, fileFields],
};

function byFieldName(sight: Sight, name: string, purpose: Purpose): Candidate[] {
  const all = reachableFields(sight), tied = byTiedName(sight, all, name).filter(found => found.fit !== Fit.None);
  const isTied = (text: Element) => text instanceof HTMLLabelElement && tied.some(found => found.element === text.control);
  const texts = byText(sight, name).filter(found => found.fit !== Fit.None).map(found => found.element)
    .filter(text => !isTied(text) && !is(text, 'button,a[href],[role=button],[role=tab],[role=option]'));
  const found = suitableFor(purpose, [...tied, ...byCaption(sight, texts, all, name, purpose)]);
  if (!texts.length || purpose === 'type' || purpose === 'upload' || found.some(one => one.fit === Fit.Exact)) return found;
  const unmarked = unmarkedWidgets(sight, all), captions = purpose === 'state' ? texts.filter(text => closest(text, 'label')) : texts;
  const suits = (widget: Element) => (purpose === 'toggle' ? knobState(widget) !== undefined : purpose !== 'state' || !is(widget, buttons));
  const widgets = byCaption(sight, captions, [...all, ...unmarked], name, purpose)
    .filter(one => unmarked.some(widget => widget.element === one.element));
  return [...found, ...widgets.filter(one => suits(one.element))];
}

function byCaption(sight: Sight, texts: Element[], all: Field[], name: string, purpose: Purpose): Candidate[] {
  return texts.flatMap(text => captionsIn(sight, text, all)).flatMap(caption => {
    const grade = fit(drawnText(caption.runs), name), standing = closest(caption.element, headings) ? Standing.Plain : Standing.Wanted;
    const own = grade === Fit.None ? [] : captionedBy(sight, caption, all);
    // Of a drop-down and the input that is joined to it, typing is for the input.
    const inputs = purpose === 'type' ? own.filter(field => !is(field.element, `${dropDowns},[readonly]`)) : [];
    const meant = own.length === 2 && inputs.length && !closest(caption.element, 'thead') ? inputs : own;
    return meant.map(({ element, face }) => ({ element, face, fit: grade, standing }));
  });
}

function suitableFor(purpose: Purpose, found: Candidate[]): Candidate[] {
  const [wanted, possible] = suitable[purpose] ?? [fields, fields];
  return found.filter(({ element }) => is(element, `${wanted},${possible}`))
    .map(one => (one.standing === Standing.Wanted && !is(one.element, wanted) ? { ...one, standing: Standing.Possible } : one));
}

/** Boxes that invite a click and are nothing else: drop-downs and switches made with no input and no role. */
function unmarkedWidgets(sight: Sight, known: Field[]): Field[] {
  const isWidget = (element: Element) => !is(element, 'a[href],label')
    && (looksClickable(element) || is(element, 'button[aria-haspopup],button[aria-expanded]'));
  return [...sight.seen.keys()].filter(element => isWidget(element) && !lineage(element).slice(1, 6).some(isWidget)
    && !known.some(field => holds(element, field.face) || holds(field.face, element))).map(element => ({ element, face: element }));
}

export function sectionsCalled(sight: Sight, name: string): Candidate[] {
  const titled = byText(sight, name).flatMap(({ element, fit }) => {
    const span = fit === Fit.None ? undefined : sectionUnder(sight, element);
    const isTitle = closest(element, `${headings},legend,caption,summary`);
    const standing = isTitle ? Standing.Wanted : closest(element, buttons) ? Standing.Plain : Standing.Possible;
    return span ? { element, face: element, fit, standing, span } : [];
  });
  const labelled = sight.visible('[aria-label],[aria-labelledby]')
    .filter(element => element.childElementCount && !is(element, `${buttons},${fields}`))
    .map(element => ({ ...exactly(element), fit: bestFit(givenNames(element), name) })).filter(found => found.fit !== Fit.None);
  return [...labelled, ...titled.filter(title => !labelled.some(section => section.fit <= title.fit && holds(section.element, title.element)))];
}
