// How a name in a case compares with words on the page.
import { holds, lineage } from './dom';
import type { Sight } from './sight';

export const enum Fit { Exact, Partial, None }

/** Text without what a person would not say: letter case, a required-star, a trailing colon, spacing in Chinese. */
export function spoken(text: string): string {
  const folded = even(text).replace(/\s+/g, ' ').trim();
  const bare = folded.replace(/^[* ]+|([*: ]|\.\.\.)+$/g, '') || folded;
  return isAscii(bare) ? bare : bare.replace(/(?<=\p{sc=Han}) | (?=\p{sc=Han})/gu, '');
}

// Patterns with Unicode properties take milliseconds to compile, in every new page that needs them.
const isAscii = (text: string): boolean => /^[\s -~]*$/.test(text);

function even(text: string): string {
  if (isAscii(text)) return text.toLowerCase();
  return text.normalize('NFKC').toLowerCase().replace(/[\p{Cf}\p{Co}]/gu, '').replace(/[‘’]/g, "'").replace(/[“”]/g, '"');
}

/** How well text fits a name that has been through spoken(). A part never starts or ends inside a word or number. */
export function fit(text: string, name: string): Fit {
  const said = spoken(text);
  if (said === name) return Fit.Exact;
  for (let at = said.indexOf(name); name && at >= 0; at = said.indexOf(name, at + 1)) {
    if (!continues(said, at) && !continues(said, at + name.length)) return Fit.Partial;
  }
  return Fit.None;
}

export function bestFit(texts: string[], name: string): Fit {
  return texts.map(text => (text ? fit(text, name) : Fit.None)).reduce((best, one) => (one < best ? one : best), Fit.None);
}

function continues(text: string, at: number): boolean {
  const before = text.slice(Math.max(0, at - 2), at), after = text.slice(at, at + 2);
  return (/[a-z\dß-öø-ɏḀ-ỿ]$/.test(before) && /^[a-z\dß-öø-ɏḀ-ỿ]/.test(after))
    || (/\d$/.test(before) && /^[.,]\d/.test(after)) || (/\d[.,]$/.test(before) && /^\d/.test(after));
}

const squashed = (text: string): string => even(text).replace(/\s+/g, '');

const indexes = new WeakMap<Sight, { text: string; ends: number[] }>();

/** The innermost element around each place where the name may stand. Grade them with fit(). */
export function elementsSaying(sight: Sight, name: string): Element[] {
  let index = indexes.get(sight);
  if (!index) {
    const pieces = sight.runs.map(run => squashed(run.text));
    let end = 0;
    indexes.set(sight, index = { text: pieces.join(''), ends: pieces.map(piece => end += piece.length) });
  }
  const { text, ends } = index, needle = squashed(name), found = new Set<Element>();
  let first = 0;
  for (let at = text.indexOf(needle); needle && at >= 0; at = text.indexOf(needle, at + 1)) {
    while ((ends[first] ?? Infinity) <= at) first++;
    let last = first;
    while ((ends[last] ?? Infinity) < at + needle.length) last++;
    const start = sight.runs[first], end = sight.runs[last];
    const around = start && end && lineage(start.element).find(element => holds(element, end.element));
    if (around) found.add(around);
  }
  return [...found];
}
