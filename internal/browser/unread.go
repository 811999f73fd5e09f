package browser

// drainUnread is the only script that runs in the page's own world. The browser never ends a fetch whose answer may not be
// cached and whose body nobody reads, as when a page looks only at the status, and no event tells that from a body that is
// slow to come. Reading a copy lets the request end when it really has, and leaves the body for the page.
const drainUnread = `{
	const later = setTimeout;
	const drain = async response => {
		if (response.bodyUsed || response.body?.locked || /event-stream/.test(response.headers.get('content-type'))) return;
		if (response.type === 'opaque' || /no-store/i.test(response.headers.get('cache-control'))) await response.clone().blob();
	};
	const watch = response => {
		later(() => drain(response).catch(() => {}), 100);
		return response;
	};
	window.fetch = new Proxy(fetch, {apply: (...call) => Reflect.apply(...call).then(watch)});
}`
