// Answers questions about the page. The driver, not this script, compares the answers with what was expected.
import { secretFields } from './act';
import { blocked } from './aim';
import { type Box, plain } from './box';
import { radioGroup } from './choose';
import { isShaded } from './cover';
import { closest, is } from './dom';
import { checkedState, frameOf, shownValue, tiedNames, typedValue } from './fields';
import { findAll, findOne } from './find';
import { look, sightBeforeAction } from './look';
import type { Query } from './protocol';
import { buttons, describe, dropDowns, fields, isDisabled, looksClickable, radios, textFields } from './roles';
import { isFaint, phrasesIn } from './shown';
import { type Run, type Sight, drawnText, writtenText } from './sight';
import { pause } from './timing';

interface Reading {
  value: string | boolean;
  /** The text as its author wrote it, where styling shows it otherwise. */
  written?: string;
  /** The value may be only a prompt. */
  unset?: boolean;
}

function wording(runs: Run[]): Reading {
  const value = drawnText(runs), written = writtenText(runs);
  return written === value.replaceAll('\n', ' ') ? { value } : { value, written };
}

export const pageText = (): Reading => wording(look().runs);

/** Whether the page shows nothing at all, and what it showed before the latest action. */
export async function background(): Promise<{ blank: boolean; refreshing: boolean; now: string; earlier: string }> {
  // On a busy machine the page's timers may be overdue; they go first.
  await pause(0);
  const earlier = drawnText(sightBeforeAction()?.runs ?? []), sight = look();
  const blank = !sight.runs.length && !sight.visible(`img,canvas,video,embed,object,${fields}`).length;
  return { blank, refreshing: isRefreshDue(), now: drawnText(sight.runs), earlier };
}

/** Whether a meta element is about to send the page elsewhere. The browser says nothing of that until it happens. */
function isRefreshDue(): boolean {
  const content = document.querySelector('meta[http-equiv=refresh i]')?.getAttribute('content') ?? '';
  const seconds = Number(/^\s*(\d+)[\d.]*\s*[;,]\s*\S/.exec(content)?.[1]);
  const [load] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  return seconds <= 3 && performance.now() < (load?.loadEventEnd ?? 0) + (seconds + 1) * 1000;
}

function about(query: Query, answer: (sight: Sight, found: ReturnType<typeof findOne>) => Reading): Reading {
  const sight = look();
  return answer(sight, findOne(sight, query));
}

export const text = (query: Query): Reading => about(query, (sight, { element, face, span }) =>
  is(element, 'input,textarea') && is(element, textFields) ? { value: typedValue(element) } : wording(sight.runsIn(span ?? face)));

/** Whether a drop-down that shows words may have no choice: its option has no value, or it is disabled and the words are as faint as a prompt's. */
function isUnset(sight: Sight, field: Element, face: Element): boolean {
  if (field instanceof HTMLSelectElement) return [...field.selectedOptions].every(option => option.value === '');
  const phrases = is(field, dropDowns) && isDisabled(field) ? phrasesIn(sight, frameOf(sight, face)) : [];
  return phrases.length > 0 && phrases.every(phrase => isFaint(phrase.element));
}

export const value = (query: Query): Reading => about(query, (sight, { element, face }) => {
  if (is(element, radios)) {
    const chosen = radioGroup(sight, element).find(radio => checkedState(radio.element));
    return { value: chosen ? (tiedNames(sight, chosen.element)[0] ?? '') : '' };
  }
  if (!is(element, `${fields},output`) && !looksClickable(element)) throw blocked('not-field', sight, element);
  return { value: shownValue(sight, element, face), unset: isUnset(sight, element, face) };
});

export const content = (query: Query): Reading => about(query, (sight, { element, face }) =>
  ({ value: is(element, `${textFields},${dropDowns}`) ? shownValue(sight, element, face) : sight.textOf(face) }));

export const enabled = (query: Query): Reading => about(query, (sight, { element }) => {
  const disabled = isDisabled(element);
  if (!disabled && !closest(element, `${buttons},${fields},fieldset`) && !looksClickable(element)) throw blocked('not-control', sight, element);
  return { value: !disabled };
});

export const checked = (query: Query): Reading => about(query, (sight, { element }) => {
  const state = checkedState(element);
  if (state === undefined) throw blocked('not-toggle', sight, element);
  return { value: state };
});

export const visible = (query: Query): Reading => about(query, () => ({ value: true }));

/** What matches in this frame, and how well, so that the driver can choose among frames. */
export function survey(query: Query): { texts: string[]; rank: number[] } {
  const sight = look(), { best, rank } = findAll(sight, query);
  return { texts: best.map(({ element, face, span }) => is(element, textFields) ? typedValue(element) : sight.textOf(span ?? face)), rank };
}

/** What can be named on the page, for a message about a target that is not there. */
export function names(): { names: string[]; pressable: string[] } {
  const sight = look(), namesOf = (controls: Element[]) => controls.map(control => describe(sight, control).name).filter(Boolean);
  const controls = namesOf(sight.visible(`${buttons},${fields}`).slice(0, 500));
  const words = sight.runs.map(run => run.text).filter(run => run.length < 60).slice(0, 2000);
  const pressable = sight.visible('button,[role=button],input[type=submit]').slice(0, 100).filter(button => !isShaded(sight, button));
  return { names: [...new Set([...controls, ...words])], pressable: [...new Set(namesOf(pressable))] };
}

/** Each piece of text and each field with its place, so that the driver can paint over secrets in a screenshot. */
export function pieces(): { pieces: { text: string; box: Box; secret: boolean }[] } {
  const sight = look();
  const typed = sight.visible(textFields)
    .map(field => ({ text: typedValue(field), box: plain(sight.boxOf(field)), secret: secretFields.has(field) && typedValue(field) !== '' }));
  const lines = sight.runs.reduce<Run[][]>((all, run) => {
    const line = all.at(-1);
    if (line && run.gap === '') line.push(run);
    else all.push([run]);
    return all;
  }, []);
  const written = lines.flatMap(line => {
    const words = writtenText(line);
    return line.map(run => ({ text: line.length > 50 ? run.written : words, box: plain(run.box), secret: false }));
  });
  return { pieces: [...typed, ...written] };
}
