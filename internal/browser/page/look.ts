// Takes each look at the page, and remembers what it showed before the latest action.
import { Sight } from './sight';
import { change, pause, watch } from './timing';

let latest: Sight | undefined;
let beforeAction: Sight | undefined;
let action = 0;
let restUntil = 0;

/** True during a look for the live view, which must change nothing that a step finds. */
export let onlooking = false;

export function asOnlooker<T>(run: () => T): T {
  onlooking = true;
  try {
    return run();
  } finally {
    onlooking = false;
  }
}

export function look(): Sight {
  if (onlooking) return new Sight();
  const start = performance.now();
  latest = new Sight();
  watch(latest.roots);
  // A page that never stops changing still gets most of its thread.
  const end = performance.now();
  restUntil = end + Math.min(50, Math.max(8, 2 * (end - start)));
  return latest;
}

/** Waits until there may be something new to see. */
export async function news(patience: number): Promise<void> {
  await change(patience);
  const rest = restUntil - performance.now();
  if (rest > 0) await pause(rest);
}

/** The driver numbers its actions and says with each call how many there have been. */
export function noteActions(count: number): void {
  if (count !== action) [action, beforeAction] = [count, latest];
}

export const sightBeforeAction = (): Sight | undefined => beforeAction;
