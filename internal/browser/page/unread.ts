// The only script that runs in the page's own world. The browser never ends a fetch whose answer may not be cached and whose
// body nobody reads, as when a page looks only at the status, and no event tells that from a body that is slow to come.
// Reading a copy lets the request end when it really has, and leaves the body for the page.

const later = setTimeout;

async function drain(response: Response): Promise<void> {
  const header = (name: string) => response.headers.get(name) ?? '';
  if (response.bodyUsed || response.body?.locked || header('content-type').includes('event-stream')) return;
  if (response.type === 'opaque' || /no-store/i.test(header('cache-control'))) await response.clone().blob();
}

function watch(response: Response): Response {
  later(() => void drain(response).catch(() => undefined), 100);
  return response;
}

window.fetch = new Proxy(fetch, { apply: (original, self, call: Parameters<typeof fetch>) => original.apply(self, call).then(watch) });

export {};
