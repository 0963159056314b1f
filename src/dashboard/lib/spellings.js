/** Converts a parameter between its spellings, such as rate and scale, so that the distribution stays the same. */

import { unread } from './unread.js';

/** @typedef {(value: number, values: Values) => number} Conversion */

/** @type {Conversion} */
const reciprocal = (value) => 1 / value;

/** By a parameter's name and the other spelling. @type {Record<string, {to: Conversion, from: Conversion} | undefined>} */
const CONVERSIONS = {
  'rate scale': { to: reciprocal, from: reciprocal },
  'sd variance': { to: (sd) => sd ** 2, from: Math.sqrt },
  'sd precision': { to: (sd) => 1 / sd ** 2, from: (precision) => 1 / Math.sqrt(precision) },
  // A negative binomial's mean is r(1 − p)/p.
  'mean p': { to: (mean, { r }) => r / (r + mean), from: (p, { r }) => (r * (1 - p)) / p },
};

/** @param {Parameter} parameter @param {Parameter} spelling */
export const isSynonym = (parameter, spelling) => spelling === parameter || spelling.description === parameter.name;

/** @param {Parameter} parameter @param {Parameter} spelling */
const conversionOf = (parameter, spelling) =>
  isSynonym(parameter, spelling) ? { to: Number, from: Number } : CONVERSIONS[`${parameter.name} ${spelling.name}`];

/**
 * A value that cannot be converted is left blank, to be asked for.
 * @param {Values} values edited in place
 * @param {Parameter} parameter
 * @param {Parameter} used
 * @param {Parameter} wanted
 */
export function respell(values, parameter, used, wanted) {
  const value = values[used.name];
  delete values[used.name];
  values[wanted.name] = value;
  if (typeof value !== 'number') return;
  const own = conversionOf(parameter, used)?.from(value, values) ?? NaN;
  const converted = conversionOf(parameter, wanted)?.to(own, values);
  values[wanted.name] = value >= 0 && Number.isFinite(converted) ? converted : unread('');
}
