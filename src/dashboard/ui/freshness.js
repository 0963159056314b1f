/** Says whether the cards answer what the controls now hold, and if not, why. */

import { byId } from '../lib/dom.js';
import { setFreshness } from './board.js';
import { clearErrors, focusField, isExplained, messageOf, placeOf, showError } from './errors.js';

/** Long enough that the cards do not flicker under a moving slider. */
const GRACE_MS = 400;

/** @type {Freshness} */
let freshness = 'current';

/** @type {ReturnType<typeof setTimeout> | undefined} */
let graceTimer;

/** @param {Freshness} next */
function become(next) {
  freshness = next;
  clearTimeout(graceTimer);
  if (next === 'pending') graceTimer = setTimeout(() => become('slow'), GRACE_MS);
  setFreshness(next);
}

/**
 * The banner floats over the page, since the field itself may be out of sight.
 * @param {string} reason
 * @param {HTMLElement} [field]
 */
function explain(reason, field) {
  const text = byId('alert');
  // Setting the same text would have it read out again.
  if (text.textContent !== reason) text.textContent = reason;
  byId('banner').hidden = reason === '';
  Object.assign(byId('show-field'), { hidden: !field, onclick: () => field && focusField(field) });
}

/** The controls have moved on from the answer on show. */
export function markEdited() {
  if (freshness === 'current') become('pending');
}

/** @param {boolean} isCurrent false if the controls were edited after the answer was asked for */
export function markAnswered(isCurrent) {
  clearErrors(byId('controls'));
  explain('');
  become(isCurrent ? 'current' : 'pending');
}

/** @param {unknown} error */
export function markFailed(error) {
  if (!isExplained(error)) reportError(error);
  const field = showError(byId('controls'), error);
  const place = field ? `${placeOf(field)}: ` : '';
  const lead = byId('board').hasChildNodes() ? 'The results shown are out of date. ' : '';
  explain(lead + place + messageOf(error, field), field);
  become('failed');
}
