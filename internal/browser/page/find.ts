// From a target to its best matches.
import { type Candidate, Standing, candidates, reachableFields, sectionsCalled } from './candidates';
import { isShaded } from './cover';
import { closest, holds, is, lineage } from './dom';
import { Blocked, type Purpose, type Query, type Target } from './protocol';
import { buttons, describeInPlace, dropDowns, fields, fileFields, headings, radios, textFields, toggles } from './roles';
import { type Sight, type Span, covers } from './sight';
import { Fit, fit, spoken } from './wording';

export interface Matches {
  /** Equally good, in reading order. */
  best: Candidate[];
  /** How good: compared item by item with another frame's, lower is better. */
  rank: number[];
}

const kinds: Record<string, string> = {
  button: 'button,[role=button],input[type=button],input[type=submit],input[type=reset],input[type=image]',
  link: 'a,[role=link]',
  tab: '[role=tab]',
  menuitem: '[role^=menuitem]',
  checkbox: 'input[type=checkbox],[role=checkbox]',
  radio: radios,
  switch: toggles,
  option: 'option,[role=option]',
  heading: headings,
  image: 'img,svg,[role=img]',
  field: fields,
  select: dropDowns,
};

const commandKinds = ['button', 'link', 'tab', 'menuitem'];

let lastFilled: Element | undefined;

export function noteFilled(field: Element): void {
  lastFilled = field;
}

export function findAll(sight: Sight, { target, purpose, all }: Query): Matches {
  let best = inPlace(sight, target, purpose);
  const rank: number[] = [];
  const prefer = (score: (found: Candidate) => number) => {
    const scores = best.map(score), lowest = scores.reduce((a, b) => Math.min(a, b), Infinity);
    best = best.filter((_, i) => scores[i] === lowest);
    rank.push(best.length ? lowest : 0);
  };
  const choosing = !all && !target.nth, kind = target.kind ? kinds[target.kind] : undefined;

  if (choosing && (best.length > 1 || frames.length || window !== parent)) prefer(found => Number(isShaded(sight, found.face)));
  else rank.push(0);
  prefer(found => Number(!!kind && isPlainText(found, kind)));
  prefer(found => found.fit);
  prefer(found => Number(!!kind && !isOfKind(found, kind)));
  prefer(found => found.standing);
  if (!all) prefer(found => textFit(sight, found, target));
  if (!target.css && !target.testid && (!target.role || target.name || target.has_text)) best = innermost(best);
  if (choosing) prefer(found => Number(!isInFilledForm(found.face)));

  best.sort((a, b) => (spanOf(sight, a)?.from ?? 0) - (spanOf(sight, b)?.from ?? 0));
  return { best: target.nth ? best.slice(target.nth - 1, target.nth) : best, rank };
}

export function findOne(sight: Sight, query: Query): Candidate {
  const { best } = findAll(sight, query), [only] = best;
  if (!only) throw new Blocked({ code: 'missing' });
  if (best.length > 1) {
    throw new Blocked({ code: 'ambiguous', count: best.length, found: best.slice(0, 8).map(found => describeInPlace(sight, found.element)) });
  }
  if (query.busy && only.fit !== Fit.Exact && query.purpose !== 'read' && query.purpose !== 'see') throw new Blocked({ code: 'inexact' });
  return asField(sight, only, query.purpose);
}

/** The candidates that lie where the target says, one for each element. */
function inPlace(sight: Sight, target: Target, purpose: Purpose): Candidate[] {
  const { within, under, has_text: hasText, kind } = target;
  const selects = target.name ?? target.role ?? target.label ?? target.placeholder ?? target.text ?? target.testid ?? target.css;
  let found = selects === undefined ? sectionsCalled(sight, spoken(under ?? '')) : candidates(sight, target, purpose);
  for (const place of [within, under && selects !== undefined ? { name: under } : undefined]) {
    if (!place) continue;
    const spans = findAll(sight, { target: place, purpose: 'scope' }).best.flatMap(scope => spanOf(sight, scope) ?? []);
    found = found.filter(one => {
      const own = spanOf(sight, one);
      return own && spans.some(span => covers(span, own) && (span.from !== own.from || span.to !== own.to));
    });
  }
  if (hasText) found = found.filter(one => fit(sight.textOf(one.span ?? one.face), spoken(hasText)) !== Fit.None);
  // Words in a paragraph are no proof that a button of that name is there.
  const wanted = kind && purpose !== 'point' ? kinds[kind] : undefined;
  if (wanted && kind !== 'heading') found = found.filter(one => !isPlainText(one, wanted));
  if (kind && commandKinds.includes(kind)) found = found.filter(one => passesFor(one, kinds[kind] ?? buttons, purpose));

  const byElement = new Map<Element, Candidate>();
  for (const one of found) {
    const rival = byElement.get(one.element);
    if (!rival || one.fit < rival.fit || (one.fit === rival.fit && one.standing < rival.standing)) byElement.set(one.element, one);
  }
  return [...byElement.values()];
}

/** A transparent field is not itself seen; it lies where its nearest visible ancestor does. */
function spanOf(sight: Sight, found: Candidate): Span | undefined {
  if (found.span) return found.span;
  const place = lineage(found.face).find(at => sight.seen.has(at)), span = place && sight.seen.get(place);
  return span && place !== found.face ? { ...span, to: span.from - 1 } : span;
}

const isOfKind = (found: Candidate, kind: string): boolean => !!closest(found.element, kind)
  || (kind === kinds.image && !!found.element.querySelector(kind));
const isPlainText = (found: Candidate, kind: string): boolean => found.standing === Standing.Plain && !isOfKind(found, kind);

/** People call a link a button, but only by its whole name. Nobody calls a field one, though they click radio "buttons". */
function passesFor(found: Candidate, kind: string, purpose: Purpose): boolean {
  const control = closest(found.element, `${buttons},${fields}`);
  if (!control || isOfKind(found, kind)) return true;
  const isField = is(control, fields) && !is(control, 'button');
  const mayBeButton = purpose !== 'see' && purpose !== 'read' && (is(control, radios) || (kind === kinds.button && purpose !== 'state'));
  return found.fit === Fit.Exact && (!isField || (mayBeButton && !is(control, textFields)));
}

/** A row with a cell that says just the wanted text beats one that merely contains it: 张三 before 张三丰. */
function textFit(sight: Sight, found: Candidate, { has_text: hasText }: Target): number {
  return hasText && !sight.runsIn(found.span ?? found.face).some(run => spoken(run.text) === spoken(hasText)) ? 1 : 0;
}

function innermost(all: Candidate[]): Candidate[] {
  if (all.length < 2) return all;
  const outer = new Set(all.flatMap(found => lineage(found.element).slice(1)));
  return all.filter(found => !outer.has(found.element));
}

export const latestFilled = (): Element | undefined => lastFilled;

function isInFilledForm(element: Element): boolean {
  if (!lastFilled?.isConnected) return false;
  const owner = (element as Partial<HTMLButtonElement>).form;
  const form = closest(lastFilled, 'form,[role=form]') ?? lineage(lastFilled).find(at => at.querySelector(kinds.button ?? buttons));
  return !!form && (owner === form || holds(form, element));
}

const fieldsFor: Partial<Record<Purpose, string>> = {
  type: textFields, toggle: toggles, value: `${textFields},${dropDowns}`, choose: dropDowns, upload: fileFields, state: fields,
};

/** A label, or a wrapper around one field, stands for that field. */
function asField(sight: Sight, found: Candidate, purpose: Purpose): Candidate {
  const selector = fieldsFor[purpose], { element } = found;
  if (!selector || is(element, `input,select,textarea,${purpose === 'state' ? buttons : selector}`)) return found;
  const control = closest(element, 'label') as HTMLLabelElement | undefined;
  const [only, another] = reachableFields(sight).filter(field => is(field.element, selector)
    && (field.element === control?.control || holds(element, field.element) || (purpose === 'toggle' && holds(field.face, element))));
  return only && !another ? { ...found, ...only } : found;
}
