// Prints what the application received, so that input to the wrong field shows.
/* global document, addEventListener */
const model = {};

function received(name, value) {
  model[name] = value;
  document.querySelector('#model').textContent = Object.entries(model).map(([key, one]) => `${key}=${one};`).join(' ');
}

addEventListener('input', ({ target }) => {
  if (!target.name) return;
  if (target.type === 'checkbox') received(target.name, target.checked);
  else if (target.type === 'file') received(target.name, [...target.files].map(file => file.name));
  else received(target.name, target.multiple ? [...target.selectedOptions].map(option => option.value) : target.value);
});
