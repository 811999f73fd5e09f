// Asks timers.ts, in the page's own world, whether the page has anything left to do. No answer counts as busy.

export const idleQuestion = 'sentinel-idle';

export interface Idleness {
  /** Nothing is due within this many milliseconds. */
  horizon: number;
  /** Nothing has happened for this many. */
  still: number;
  /** Count all that could ever change the page, and not only timers that run once. */
  certainly: boolean;
}

function mayMoveWithoutScript(): boolean {
  return document.getAnimations().some(animation => animation.playState === 'running')
    || !!document.querySelector('meta[http-equiv=refresh i]')
    || [...document.querySelectorAll<HTMLMediaElement>('audio,video')].some(media => !media.paused)
    || (isSecureContext && origin !== 'null' && !!navigator.serviceWorker.controller);
}

export function idle(question: Idleness): { idle: boolean } {
  if (question.certainly && mayMoveWithoutScript()) return { idle: false };
  return { idle: !dispatchEvent(new CustomEvent(idleQuestion, { cancelable: true, detail: JSON.stringify(question) })) };
}
