/** Writes numbers and distributions for people. */

const DIGITS = 4;

/** @param {Real | undefined} value @param {number} [digits] */
export function formatNumber(value, digits = DIGITS) {
  if (value === null || value === undefined) return '–';
  const number = Number(value);
  if (!Number.isFinite(number)) return number > 0 ? '∞' : '−∞';
  const size = Math.abs(number);
  const isExtreme = size !== 0 && (size < 1e-6 || size >= 1e12);
  const rounded = size >= 10 ** digits && !isExtreme ? Math.round(number) : Number(number.toPrecision(digits));
  return (isExtreme ? rounded.toExponential() : String(rounded)).replaceAll('-', '−');
}

/** Digits beyond the usual that are needed to tell an interval's ends apart. @param {Real[]} interval */
export function extraDigits(interval) {
  const [lower, upper] = interval.map(Number);
  const extra = Math.floor(Math.log10(Math.max(Math.abs(lower), Math.abs(upper)) / (upper - lower)));
  return Number.isNaN(extra) ? 0 : Math.min(Math.max(extra, 0), 12);
}

/**
 * An estimate with enough digits to place it in its interval.
 * @param {Real | undefined} value
 * @param {Real[]} interval
 */
export const formatWithin = (value, interval) => formatNumber(value, Math.max(DIGITS, extraDigits(interval) + 2));

/** @param {Real[] | null | undefined} interval */
export const formatInterval = (interval) => interval?.map((end) => formatWithin(end, interval)).join(' to ') ?? '–';

/** @param {number} level */
export const formatLevel = (level) => `${formatNumber(100 * level, 10)}%`;

/** Never rounds to certainty. @param {number} probability */
export function formatChance(probability) {
  if (probability > 0.999) return 'over 99.9%';
  return probability < 0.001 ? 'under 0.1%' : `${(100 * probability).toFixed(1)}%`;
}

/** @param {Real} ratio */
export const formatChange = (ratio) => `${Number(ratio) > 0 ? '+' : ''}${formatNumber(100 * Number(ratio), 3)}%`;

/** @param {number} count @param {string} noun */
export const formatCount = (count, noun) => `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

/** @param {string} text @param {number} most characters */
export const formatShortened = (text, most) => (text.length > most ? `${text.slice(0, most)}…` : text);

/** What a user wrote, cut short if it is long. @param {string} text */
export const formatQuotation = (text) => `“${formatShortened(text, 30)}”`;

/** Such as "A, B and C". @param {string[]} names */
export const formatNames = (names) => new Intl.ListFormat('en-GB').format(names);

/** @param {string} text */
export const capitalized = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** `normal_gamma` as Normal-Gamma. @param {string} name */
export const familyTitle = (name) =>
  name
    .split('_')
    .map((word) => (word.length > 1 ? capitalized(word) : word))
    .join('-');

/** Such as Beta(a=3, b=7), leaving out labels and components. @param {Distribution} distribution */
export function formatDistribution({ family, ...parameters }) {
  const terms = Object.entries(parameters).flatMap(([name, value]) => {
    if (typeof value === 'number') return `${name}=${formatNumber(value)}`;
    if (!Array.isArray(value) || typeof value[0] !== 'number') return [];
    const first = value.slice(0, 6).map((number) => formatNumber(number));
    return `${name}=[${first.join(', ')}${value.length > first.length ? ', …' : ''}]`;
  });
  return `${familyTitle(family)}(${terms.join(', ')})`;
}

/** A model's quantity without the caveat that follows it, for an axis. @param {string} quantity */
export const shortQuantity = (quantity) => quantity.split(/[,:]/)[0];
