// Waiting for the page, by its own signals.

export const pause = (ms: number): Promise<void> => new Promise(done => setTimeout(done, ms));

/** The next frame. Chromium draws none for a cross-origin frame that is off screen, hence the timer. */
export function nextFrame(): Promise<void> {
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
  if (changed) return Promise.resolve();
  return new Promise(done => {
    const timer = setTimeout(done, patience);
    wake = () => {
      clearTimeout(timer);
      done();
    };
  });
}
