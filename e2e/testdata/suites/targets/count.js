/* global document, addEventListener */
// Lists every click that the page receives, so that a case can tell one from none and from two.
const log = document.body.appendChild(Object.assign(document.createElement('p'), {id: 'log', textContent: 'Clicks:'}));
for (const type of ['click', 'dblclick', 'contextmenu']) {
  addEventListener(type, event => log.append(` ${type === 'click' ? '' : type + '-'}${event.target.closest('[id]')?.id}`));
}
