/* global self, clients, Response, fetch */
self.onactivate = () => clients.claim();
self.onfetch = event => event.respondWith(
  event.request.url.endsWith('/offline') ? new Response('<h1>From the worker</h1>', {headers: {'Content-Type': 'text/html'}}) : fetch(event.request));
