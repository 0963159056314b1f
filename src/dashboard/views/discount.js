/** The discount, which weakens a prior as a new batch of data arrives. */

import { formatNumber } from '../lib/format.js';
import { numberField, setterFor } from '../ui/fields.js';

const LABELLING = {
  label: 'Discount',
  pointer: '/discount',
  hint: 'Below 1, weakens the prior once before new data, to forget old data',
};

/** @param {{discount: number}} state @param {Page} page */
export const discountField = (state, page) =>
  numberField(LABELLING, state.discount, setterFor(state, page.redraw)('discount'));

/** A request's `discount`. One that is out of range is sent, to be refused. @param {number} discount @param {boolean} hasData */
export const discountFor = (discount, hasData) =>
  discount === 1 || (!hasData && discount > 0 && discount < 1) ? undefined : discount;

/** @param {{discount: number, reference: boolean}} state @param {boolean} hasData @returns {Warning[]} */
export function discountNotices({ discount, reference }, hasData) {
  if (discount === 1 || reference) return [];
  const weight = `${formatNumber(100 * discount)}% of its weight`;
  const detail = hasData
    ? `The discount left the prior ${weight} before this data was counted.`
    : `The prior is shown whole. When new data arrives, the discount will leave it ${weight}.`;
  return [{ detail }];
}
