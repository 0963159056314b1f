/** Shows an error beside the field that it is about. */

import { Refusal, Unreachable } from '../lib/api.js';
import { refusalInPageWords } from '../lib/wording.js';

/** The question of a field whose text cannot be read. */
class OpenQuestion extends Error {
  /** @param {HTMLElement} field */
  constructor(field) {
    super(field.dataset.question);
    this.field = field;
  }
}

const PAGE_FAULT = 'The page cannot show these entries. Undo your last change, or open the page in a new tab.';

/** Any other error is a fault of the page, whose own words mean nothing to the reader. @param {unknown} error */
export const isExplained = (error) =>
  error instanceof Refusal || error instanceof Unreachable || error instanceof OpenQuestion;

/** @param {unknown} error @param {HTMLElement} [field] the one that it is about */
export function messageOf(error, field) {
  if (error instanceof Refusal) return refusalInPageWords(error, field?.dataset.label);
  return isExplained(error) ? error.message : PAGE_FAULT;
}

/** @param {HTMLElement} field @param {string} message */
export function setFieldError(field, message) {
  const slot = field.querySelector(':scope > .error');
  if (slot && slot.textContent !== message) slot.textContent = message;
  field.querySelector(':scope > .entry')?.setAttribute('aria-invalid', String(message !== ''));
}

/** A form within the scope has its own request, and so its own errors. @param {HTMLElement} scope */
function fieldsIn(scope) {
  const fields = /** @type {NodeListOf<HTMLElement>} */ (scope.querySelectorAll('[data-pointer], [data-question]'));
  return [...fields].filter((field) => field.closest('form') === scope.closest('form'));
}

/** Throws if a field holds text that cannot be read. @param {HTMLElement} scope */
export function requireReadable(scope) {
  const field = fieldsIn(scope).find(({ dataset }) => dataset.question);
  if (field) throw new OpenQuestion(field);
}

/** A field's question stays until its text changes. @param {HTMLElement} scope */
export function clearErrors(scope) {
  for (const field of fieldsIn(scope)) setFieldError(field, field.dataset.question ?? '');
}

/** @param {HTMLElement} scope @param {unknown} error */
function fieldFor(scope, error) {
  if (error instanceof OpenQuestion) return error.field;
  if (!(error instanceof Refusal)) return undefined;
  // Fields follow the groups that hold them, so the last match is the most specific.
  return fieldsIn(scope).findLast(({ dataset }) => `${error.pointer}/`.startsWith(`${dataset.pointer}/`));
}

/** @param {HTMLElement} scope @param {unknown} error @returns {HTMLElement | undefined} its field, if it has one */
export function showError(scope, error) {
  clearErrors(scope);
  const field = fieldFor(scope, error);
  if (field) setFieldError(field, messageOf(error, field));
  return field;
}

/** Such as "Arm 2, successes". @param {HTMLElement} field a field or a group */
export const placeOf = (field) =>
  [field.closest('fieldset')?.querySelector('legend')?.textContent, field.dataset.label].filter(Boolean).join(', ');

/** @param {HTMLElement} field a field or a group */
export function focusField(field) {
  /** @type {HTMLElement | null} */ (field.querySelector('.entry'))?.focus({ preventScroll: true });
  field.querySelector(':scope > .error')?.scrollIntoView({ block: 'center' });
}
