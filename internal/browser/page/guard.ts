// The page can change between aiming and the input's arrival. The first event decides: if it is not for the
// element that was aimed at, it and the rest are kept from the page, and the driver may safely aim again.

/** A binding of the driver's. Unlike an answer to a call, it still arrives when the event ends the page. */
declare function sentinelReport(outcome: string): void;

const events = {
  pointer: ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click', 'auxclick', 'dblclick', 'contextmenu'],
  hover: ['pointermove', 'mousemove'],
  keys: ['keydown', 'keypress', 'beforeinput', 'keyup'],
};

export type Input = keyof typeof events;

let armed: { input: Input; accepts: (element: Element) => boolean; hit?: boolean } | undefined;
let dragStart: Event | undefined;

function screen(event: Event): void {
  if (!armed || !event.isTrusted || !events[armed.input].includes(event.type)) return;
  if (armed.hit === undefined) {
    const [receiver] = event.composedPath();
    armed.hit = receiver instanceof Element && armed.accepts(receiver);
    sentinelReport(armed.hit ? 'hit' : 'missed');
  }
  if (armed.hit) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}

function noteDrag(event: Event): void {
  dragStart = event;
}

/** Called before the page's own scripts, so that these listeners come first, and again since document.open() removes them. */
export function listen(): void {
  for (const type of Object.values(events).flat()) addEventListener(type, screen, true);
  addEventListener('dragstart', noteDrag, true);
}

export function arm(input: Input, accepts: (element: Element) => boolean): void {
  listen();
  // Silence is taken to mean that no input arrived, so make sure that the guard can hear. Adding a listener also
  // wakes those of a new tab's window, which outlive its first, blank document but are no longer called.
  const probe = new Event('sentinel-probe', { cancelable: true });
  addEventListener(probe.type, event => { event.preventDefault(); }, { capture: true, once: true });
  if (document.documentElement.dispatchEvent(probe)) throw new Error('input cannot be watched on this page');
  armed = { input, accepts };
  dragStart = undefined;
}

/** Adds a condition that must hold when the input arrives. */
export function insistOn(holds: () => boolean): void {
  if (!armed) return;
  const { accepts } = armed;
  armed.accepts = receiver => accepts(receiver) && holds();
}

export function disarm(): void {
  armed = undefined;
}

/** Whether the browser's own drag and drop has taken over from the mouse. */
export const isDragging = (): boolean => !!dragStart && !dragStart.defaultPrevented;
