/** Names a distribution by its parameters. */

import { extraDigits, familyTitle, formatNumber } from './format.js';
import { variablesOf } from './summary.js';

/** A number of at most this many digits was most likely typed, and is shown as it is. */
const TYPED_DIGITS = 7;

const MOST_ENTRIES = 6;
const MOST_COMPONENTS = 3;

/** The digits at which a distribution's parameters place it within its own spread. @param {Described} described */
export function parameterDigits(described) {
  const extras = variablesOf(described).map(({ summary }) => extraDigits(summary.interval));
  return extras.reduce((digits, extra) => Math.max(digits, extra + 3), 4);
}

/** @param {number} value @param {number} digits */
function formatParameter(value, digits) {
  const isTyped = Number(value.toPrecision(TYPED_DIGITS)) === value;
  return formatNumber(value, isTyped ? Math.max(digits, TYPED_DIGITS) : digits);
}

/** @param {number[]} weights @param {Distribution[]} components @param {number} digits @returns {string} */
function mixtureName(weights, components, digits) {
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  const terms = components
    .slice(0, MOST_COMPONENTS)
    .map((component, index) => `${formatNumber(weights[index] / total, 3)} × ${nameTo(digits, component)}`);
  const rest = components.length - terms.length;
  return [...terms, ...(rest > 0 ? [`${rest} more`] : [])].join(' + ');
}

/** @param {number} digits @param {Distribution} distribution */
function nameTo(digits, { family, ...parameters }) {
  const { components, weights = components?.map(() => 1) } = parameters;
  if (components) return mixtureName(weights, components, digits);
  const terms = Object.entries(parameters).flatMap(([name, value]) => {
    if (typeof value === 'number') return `${name}=${formatParameter(value, digits)}`;
    if (!Array.isArray(value) || typeof value[0] !== 'number') return [];
    const first = value.slice(0, MOST_ENTRIES).map((entry) => formatParameter(entry, digits));
    return `${name}=[${first.join(', ')}${value.length > first.length ? ', …' : ''}]`;
  });
  return `${familyTitle(family)}(${terms.join(', ')})`;
}

/** Such as Beta(a=3, b=7), leaving out labels and matrices. @param {Described} described */
export const nameOf = (described) => nameTo(parameterDigits(described), described.distribution);
