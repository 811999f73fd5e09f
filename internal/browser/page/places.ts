// Parts of a page that people name without their having a role: a section, a row, a dialog.
import { onOneLine } from './box';
import { isShade, isShaded } from './cover';
import { closest, holds, is, isFloating, isFramed, lineage, parentOf } from './dom';
import { buttons, dialogs, fields, headings, levelOf } from './roles';
import type { Sight, Span } from './sight';

const sections = `section,fieldset,article,details,table,tr,li,nav,aside,${dialogs},[role=region],[role=group],[role=row],[role=tabpanel]`;

/** What stands under a title: up to the next title of its kind, and never outside its card. */
export function sectionUnder(sight: Sight, text: Element): Span | undefined {
  const title = closest(text, headings) ?? text, start = sight.seen.get(title);
  if (!start) return undefined;
  const peers = peersOf(sight, title);
  const hasBody = (at: Element) => sight.runsIn(at).some(run => run.box.top >= start.box.bottom - 1)
    || [...at.querySelectorAll(fields)].some(field => sight.boxOf(field).top >= start.box.bottom - 1);
  const isWhole = (at: Element) => at !== title && (is(at, 'tr,[role=row]') || ((is(at, sections) || isFramed(at)) && hasBody(at)));

  let top = title;
  for (let parent = parentOf(top); parent && !isWhole(top); parent = parentOf(top)) {
    const around = parent;
    if (peers.some(peer => holds(around, peer)) && !is(around, 'tr,[role=row]')) break;
    top = around;
  }
  const whole = sight.seen.get(top) ?? start;
  if (isWhole(top)) return whole;

  let end = whole;
  const hasControls = hasBody(top) && !!top.querySelector(`${buttons},${fields}`);
  for (let next = top.nextElementSibling; next && !hasControls; next = next.nextElementSibling) {
    const sibling = next;
    if (peers.some(peer => holds(sibling, peer))) break;
    end = sight.seen.get(sibling) ?? end;
  }
  return { from: start.from, firstRun: start.firstRun, to: end.to, endRun: end.endRun };
}

function peersOf(sight: Sight, title: Element): Element[] {
  const alike = is(title, headings)
    ? sight.visible(headings).filter(other => levelOf(other) <= levelOf(title))
    : [...sight.visible(CSS.escape(title.localName)).filter(other => isTwin(other, title) && looksTheSame(other, title)), ...sight.visible(headings)];
  return alike.filter(other => !holds(other, title) && !holds(title, other));
}

const isTwin = (a: Element, b: Element): boolean => a.localName === b.localName && a.classList[0] === b.classList[0];

function looksTheSame(a: Element, b: Element): boolean {
  return getComputedStyle(a).font === getComputedStyle(b).font && lineage(a).length === lineage(b).length;
}

/** The row that a piece of text stands in, in a list that is not marked up as a table. */
export function rowAround(sight: Sight, text: Element): Element | undefined {
  const line = sight.boxOf(text), around = lineage(text).filter(at => sight.seen.has(at) && !is(at, 'body,html'));
  const holdsMore = (at: Element) => sight.textOf(at) !== sight.textOf(text) || !!at.querySelector(`${buttons},${fields}`);
  const repeats = (at: Element) => [at.previousElementSibling, at.nextElementSibling].some(next => next && sight.seen.has(next) && isTwin(next, at)
    && !onOneLine(sight.boxOf(next), sight.boxOf(at)));
  return around.find(at => is(at, 'li,[role=listitem]') || (holdsMore(at) && repeats(at)))
    ?? around.findLast(at => holdsMore(at) && sight.runsIn(at).every(run => onOneLine(run.box, line)));
}

/** Panels that float over the page as a dialog does, with no role that says so. */
export function unmarkedDialogs(sight: Sight): Element[] {
  const panels = new Set<Element>(), shaded = [...sight.seen.keys()].some(isShade);
  for (const button of sight.visible(`${buttons},a`)) {
    const panel = lineage(button).findLast(at => at !== button && !is(at, 'body,html') && isFloating(at) && sight.textOf(at) !== '');
    if (panel && (shaded || isFramed(panel)) && !isShaded(sight, button)) panels.add(panel);
  }
  return [...panels];
}
