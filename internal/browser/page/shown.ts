// What a field shows as its value. In a drop-down's box that takes telling a choice from a prompt.
import { area, height, overlap, width } from './box';
import { closest, holds, is, isFloating, isFramed, isTransparent, lineage } from './dom';
import { type Run, type Sight, drawnText } from './sight';

export const hasWords = (text: string): boolean => /[a-z\d]/i.test(text) || /[\p{L}\p{N}]/u.test(text);

export function blockOf(element: Element): Element {
  return lineage(element).find(at => !/^(inline|contents)$/.test(getComputedStyle(at).display)) ?? element;
}

/** Whether the text is in the box itself, and not in a list that hangs from it. */
export function liesIn(sight: Sight, run: Run, frame: Element): boolean {
  const box = sight.boxOf(frame);
  return holds(frame, run.element) && area(overlap(run.box, box)) > area(run.box) / 8
    && !below(frame, run.element).some(at => isFloating(at) && height(sight.boxOf(at)) > height(box) + 2);
}

/** The element and its ancestors inside the frame. */
function below(frame: Element, element: Element): Element[] {
  const line = lineage(element);
  return line.slice(0, Math.max(0, line.indexOf(frame)));
}

const arrow = /\s*[▾▼▴▲⌄]$/;
const isCross = (text: string): boolean => /^[×✕✖✗⨯]$/.test(text);

/** A tag, a choice or a prompt in a drop-down's box. */
export interface Phrase {
  element: Element;
  text: string;
}

export function phrasesIn(sight: Sight, frame: Element): Phrase[] {
  const blocks = new Map<Element, Run[]>();
  for (const run of sight.runsIn(frame)) {
    if (isCross(run.text) || !liesIn(sight, run, frame) || below(frame, run.element).some(at => is(at, 'label,legend'))) continue;
    const block = blockOf(run.element);
    blocks.set(block, [...blocks.get(block) ?? [], run]);
  }
  const phrases = [...blocks].map(([block, runs]) => ({ element: runs[0]?.element ?? block, text: drawnText(runs).replace(arrow, '') }));
  return phrases.filter(phrase => hasWords(phrase.text));
}

export function choicesIn(sight: Sight, frame: Element): Phrase[] {
  return phrasesIn(sight, frame).filter(phrase => !isPrompt(phrase, frame));
}

export function promptsIn(sight: Sight, frame: Element): string[] {
  return phrasesIn(sight, frame).filter(phrase => isPrompt(phrase, frame)).map(phrase => phrase.text);
}

/** What removes a tag: a cross, or an icon after its words. */
export function crossOf(sight: Sight, frame: Element, { element, text }: Phrase): Element | undefined {
  const saysNoMore = (at: Element) => sight.runsIn(at).every(run => isCross(run.text) || text.includes(run.text));
  const isSmall = (at: Element) => width(sight.boxOf(at)) < 0.8 * width(sight.boxOf(frame));
  const tag = below(frame, element).findLast(at => saysNoMore(at) && isSmall(at) && !at.querySelector('input'));
  if (!tag) return undefined;
  const parts = [...sight.seen.keys()].filter(part => part !== tag && holds(tag, part));
  const end = sight.runsIn(element).at(-1)?.box.right ?? 0;
  return parts.findLast(part => isCross(sight.textOf(part)))
    ?? parts.findLast(part => is(part, 'svg,i,button,a,span,[role=button]') && !sight.textOf(part) && sight.boxOf(part).left >= end - 2);
}

/** Whether a click there might remove a tag or clear the box, instead of opening its list. */
export function isRisky(frame: Element, hit: Element): boolean {
  return below(frame, hit).some(part => is(part, 'svg,i,button,a') || (isTag(part, frame) && !is(part, 'input')));
}

const invitation = /^(请(选择|输入)|please (select|choose|enter)|(select|choose)(\.\.\.|…)?$)/i;

function isPrompt({ element, text }: Phrase, frame: Element): boolean {
  const parts = below(frame, element);
  if (invitation.test(text) || [...parts, frame].some(isCalledPrompt)) return true;
  // Tags and disabled choices are often as faint as a prompt.
  const disabled = ':disabled,[aria-disabled=true]';
  const isDisabled = !!(frame.querySelector(disabled) ?? closest(frame, disabled)) || getComputedStyle(element).cursor === 'not-allowed';
  return !isDisabled && !parts.some(part => isTag(part, frame)) && isFaint(element);
}

function isCalledPrompt(element: Element): boolean {
  const classes = element.getAttribute('class') ?? '';
  return element.getAttribute('data-placeholder') === '' || (/placeholder(\s|$)/i.test(classes) && !/selected|:.*placeholder/i.test(classes));
}

function isTag(part: Element, frame: Element): boolean {
  return part.clientWidth < 0.8 * frame.clientWidth && (isFramed(part) || !isTransparent(getComputedStyle(part).backgroundColor));
}

const channels = (colour: string): number[] => (colour.match(/[\d.]+/g) ?? []).map(Number);

export function isFaint(element: Element): boolean {
  const style = getComputedStyle(element);
  if (!style.color.startsWith('rgb')) return false;
  const grounds = lineage(element).map(at => channels(getComputedStyle(at).backgroundColor));
  const ground = grounds.find(([, , , alpha = 1]) => alpha > 0.9) ?? [255, 255, 255];
  const [red = 0, green = 0, blue = 0, alpha = 1] = channels(style.color);
  const contrast = Math.max(...[red, green, blue].map((ink, i) => Math.abs(ink - (ground[i] ?? 255))));
  return contrast * alpha * Number(style.opacity) < 140;
}

/** An option with no value is a prompt where nobody can choose it, or where a widget is drawn in the select's place. */
export function selectedLabels(select: HTMLSelectElement, face: Element): string[] {
  const isChoice = (option: HTMLOptionElement) => option.value !== '' || (face === select && !option.disabled && !option.hidden);
  return [...select.selectedOptions].filter(isChoice).map(option => option.label).filter(Boolean);
}
