// Notes every state of the live window, however brief: it looks after each change of the page and each drawing on a canvas.
/* global window, document, sessionStorage, EventSource, MutationObserver, CanvasRenderingContext2D, queueMicrotask, witness */
window.witness = {
  /** Such as "page 1, window 1, red", or "" with no window. */
  now() {
    return [...document.querySelectorAll('section[aria-label="Live view"]')].map((region) => {
      const runOf = (element) => /#(\d+)/.exec(element?.textContent)?.[1];
      const canvas = region.querySelector('canvas');
      const [red, green, blue] = canvas?.getContext('2d').getImageData(canvas.width / 2, canvas.height / 2, 1, 1).data ?? [];
      const colour = green < 128 && red > 128 !== blue > 128 ? (red > 128 ? 'red' : 'blue') : 'blank';
      return `page ${runOf(document.querySelector('main'))}, window ${runOf(region.querySelector('header'))}, ${colour}`;
    }).join(' and ');
  },
  /** The windows that this tab has had, reloads included. */
  seen: () => JSON.parse(sessionStorage.seen ?? '[]'),
  drawn: 0,
  streams: [],
  /** The addresses of the requests that got no answer. */
  unanswered: [],
  /** How many live streams are open. */
  watching: () => witness.streams.filter(({ url, readyState }) => url.includes('/live') && readyState === EventSource.OPEN).length,
};

{
  let last = '';
  const note = () => {
    const now = witness.now();
    if (now && now !== last) sessionStorage.seen = JSON.stringify([...witness.seen(), now]);
    last = now;
  };
  new MutationObserver(note).observe(document, { subtree: true, childList: true, characterData: true, attributes: true });

  const { drawImage } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.drawImage = function (...picture) {
    drawImage.apply(this, picture);
    witness.drawn++;
    queueMicrotask(note);
  };

  const { fetch } = window;
  window.fetch = (request) => fetch(request).catch((error) => {
    if (!request.signal.aborted) witness.unanswered.push(request.url);
    throw error;
  });

  window.EventSource = class extends EventSource {
    constructor(address) {
      super(address);
      witness.streams.push(this);
    }
  };
}
