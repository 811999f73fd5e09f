// Runs in the page's own world, and only during a proof. It follows what the page has scheduled, so that the driver can tell
// a page that is merely quiet from one that has nothing left to do.
import { type Idleness, idleQuestion } from './idle';

type Callback = (...args: unknown[]) => unknown;
type Schedule = (callback: unknown, ...rest: unknown[]) => number;

const globals = window as unknown as Record<string, Schedule | undefined>;
const now = performance.now.bind(performance);
const scheduled = new Map<string, { due: number; once: boolean }>();
let active = now();
/** The page has begun something whose end cannot be seen from here. */
let unseen = false;

function follow(start: string, cancel: string, family: string): void {
  const begin = globals[start], end = globals[cancel];
  if (!begin || !end) return;
  globals[start] = new Proxy(begin, {
    apply(original, _, [callback, ...rest]: unknown[]) {
      unseen ||= typeof callback !== 'function';
      if (typeof callback !== 'function') return original.call(window, callback, ...rest);
      const delay = (family === 'timer' && Number(rest[0])) || 0, timer = { due: now() + delay, once: start === 'setTimeout' };
      const id = original.call(window, function (this: unknown, ...args: unknown[]) {
        active = now();
        if (start === 'setInterval') timer.due = active + delay;
        else scheduled.delete(family + String(id));
        return (callback as Callback).apply(this, args);
      }, ...rest);
      scheduled.set(family + String(id), timer);
      return id;
    },
  });
  globals[cancel] = new Proxy(end, {
    apply(original, _, [id]: unknown[]) {
      scheduled.delete(family + String(id));
      return original.call(window, id);
    },
  });
}

follow('setTimeout', 'clearTimeout', 'timer');
follow('setInterval', 'clearInterval', 'timer');
follow('requestAnimationFrame', 'cancelAnimationFrame', 'frame');
follow('requestIdleCallback', 'cancelIdleCallback', 'idle');

for (const name of ['Worker', 'SharedWorker', 'WebSocket', 'WebTransport', 'EventSource', 'RTCPeerConnection']) {
  const original = globals[name];
  if (!original) continue;
  globals[name] = new Proxy(original, {
    construct(target, args, as) {
      unseen = true;
      return Reflect.construct(target, args, as) as object;
    },
  });
}

if ('scheduler' in window) {
  const tasks = window.scheduler as { postTask: (task: unknown, options?: { delay?: number }) => unknown };
  tasks.postTask = new Proxy(tasks.postTask, {
    apply(original, self, call: Parameters<typeof tasks.postTask>) {
      unseen ||= !!call[1]?.delay;
      return original.apply(self, call);
    },
  });
}

new MutationObserver(() => { active = now(); }).observe(document, { subtree: true, childList: true, attributes: true, characterData: true });

addEventListener(idleQuestion, event => {
  const { horizon, still, certainly } = JSON.parse((event as CustomEvent<string>).detail) as Idleness;
  const pending = [...scheduled.values()].some(({ due, once }) => due < now() + horizon && (once || certainly));
  if (!pending && now() - active >= still && !(certainly && unseen)) event.preventDefault();
}, true);
