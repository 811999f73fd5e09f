// Waiting for the page, by its own signals.

/** A frame whose sandbox forbids scripts calls nothing back, so there is no waiting in it. Nor can it change by itself. */
const isFrozen = (): boolean => window !== parent && matchMedia('(scripting: none)').matches;

export const pause = (ms: number): Promise<void> => (isFrozen() ? Promise.resolve() : new Promise(done => setTimeout(done, ms)));

/** A document that a script wrote and never closed stays incomplete for good, but has no load to wait for. */
export function isLoading(): boolean {
  return document.readyState !== 'complete' && performance.getEntriesByType('navigation').some(load => load.name !== 'about:blank' && !load.duration);
}

/** The next frame. Chromium draws none for a cross-origin frame that is off screen, hence the timer. */
export function nextFrame(): Promise<void> {
  if (isFrozen()) return Promise.resolve();
  return new Promise(done => {
    const timer = setTimeout(done, window === parent ? 1000 : 100);
    requestAnimationFrame(() => {
      clearTimeout(timer);
      done();
    });
  });
}

let changed = false;
let wake: (() => void) | undefined;
const observer = new MutationObserver(() => {
  // One report is enough until the next look, and a busy page is spared the rest.
  observer.disconnect();
  changed = true;
  wake?.();
});

/** Starts to watch for the first change after now. */
export function watch(roots: Node[]): void {
  observer.disconnect();
  changed = false;
  for (const root of roots) observer.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
}

/** Ends when the page has changed since watch(), or after a while: styles and fields' values change with no mutation. */
export function change(patience: number): Promise<void> {
  if (changed || isFrozen()) return Promise.resolve();
  return new Promise(done => {
    const timer = setTimeout(done, patience);
    wake = () => {
      clearTimeout(timer);
      done();
    };
  });
}
