// Putting a proof's proposed assertion into a case's text.
import type { StepPlace } from '../../../api/schema.gen';
import { bodyOf, insertStep, newStep, parseSheet, renderSheet, stepsOf } from '../steps/sheet';

const bodiesIn = (text: string, phase: StepPlace['phase']) => {
  const sheet = parseSheet(text);
  return (sheet && stepsOf(sheet, phase)?.map(bodyOf)) ?? [];
};

/**
 * Puts the proposed steps after the step that stood at `place` in the proven text, wherever edits have moved it since.
 * Gives the same text if they are there already, and null if that step cannot be found.
 */
export function withProposal(text: string, proven: string, place: StepPlace, proposal: string): string | null {
  const [was, now] = [bodiesIn(proven, place.phase), bodiesIn(text, place.phase)];
  const placesIn = (bodies: string[]) => bodies.flatMap((body, at) => (body === was[place.item] ? [at] : []));
  const [before, after] = [placesIn(was), placesIn(now)];
  const anchor = before.length === after.length ? after[before.indexOf(place.item)] : undefined;
  const added = bodiesIn(`steps:\n${proposal}`, 'steps');
  const sheet = parseSheet(text);
  if (!sheet || anchor === undefined || added.length === 0) return null;
  const next = now.indexOf(was[place.item + 1] ?? '', anchor + 1);
  const since = now.slice(anchor + 1, next < 0 ? undefined : next);
  if (added.every((body) => since.includes(body))) return text;
  return renderSheet(added.reduce((grown, body, i) => insertStep(grown, place.phase, anchor + 1 + i, newStep(body)), sheet)).text;
}
