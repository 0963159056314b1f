/** Shows an error beside the field that its JSON Pointer names, or above the page if there is none. */

import { Refusal } from '../lib/api.js';
import { byId } from '../lib/dom.js';

/** @param {HTMLElement} field @param {string} message */
export function setFieldError(field, message) {
  const slot = field.querySelector(':scope > .error');
  if (slot && slot.textContent !== message) slot.textContent = message;
  field.querySelector(':scope > .entry')?.setAttribute('aria-invalid', String(message !== ''));
}

/** @param {HTMLElement} scope */
const fieldsIn = (scope) => [.../** @type {NodeListOf<HTMLElement>} */ (scope.querySelectorAll('[data-pointer]'))];

/** Text that could not be read never reached the state, so its field's question stays. @param {HTMLElement} scope */
export function clearErrors(scope) {
  byId('alert').textContent = '';
  for (const field of fieldsIn(scope)) setFieldError(field, field.dataset.question ?? '');
}

/** @param {HTMLElement} scope @param {unknown} error */
export function showError(scope, error) {
  clearErrors(scope);
  const message = error instanceof Error ? error.message : String(error);
  const pointer = error instanceof Refusal ? error.pointer : '';
  // Fields follow the groups that hold them, so the last match is the most specific.
  const field = fieldsIn(scope).findLast(({ dataset }) => `${pointer}/`.startsWith(`${dataset.pointer}/`));
  if (!field) {
    byId('alert').textContent = message;
    return;
  }
  setFieldError(field, message);
  field.closest('details')?.setAttribute('open', '');
}
