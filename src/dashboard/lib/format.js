/** Writes numbers and distributions for people. */

const DIGITS = 4;

/** All that a double is sure to hold. */
const MOST_DIGITS = 15;

/** As a share of the reach of an interval about 0. */
const ROUNDING_ERROR = 1e-9;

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

/** The power of ten at an interval's first digit of width. @param {Real[]} interval */
const widthPower = ([lower, upper]) => Math.floor(Math.log10(Number(upper) - Number(lower)));

/** The digits that reach the second digit of the interval's width. @param {number} value @param {Real[]} interval */
function digitsWithin(value, interval) {
  const digits = Math.floor(Math.log10(Math.abs(value))) - widthPower(interval) + 2;
  return Number.isFinite(digits) ? Math.min(digits, MOST_DIGITS) : 0;
}

/**
 * An estimate with enough digits to place it in its interval.
 * @param {Real | undefined} value
 * @param {Real[]} interval
 * @param {number} [least] digits
 */
export function formatWithin(value, interval, least = DIGITS) {
  if (typeof value !== 'number') return formatNumber(value);
  const [lower, upper] = interval.map(Number);
  const isRoundingError = Math.abs(value) < ROUNDING_ERROR * Math.min(-lower, upper) && Number.isFinite(upper - lower);
  return isRoundingError ? '0' : formatNumber(value, Math.max(least, digitsWithin(value, interval)));
}

/**
 * The ends of a narrow interval keep their zeros, as in 1000.00 to 1000.20.
 * @param {Real[]} interval
 * @param {number} least digits
 */
function formatEnds(interval, least) {
  const ends = interval.map(Number);
  const decimals = 1 - widthPower(interval);
  const isNarrow = ends.some((end) => digitsWithin(end, interval) > least) && decimals > 0 && decimals < MOST_DIGITS;
  return interval.map((end) =>
    isNarrow ? Number(end).toFixed(decimals).replace('-', '−') : formatWithin(end, interval, least),
  );
}

/** @param {Real[] | null | undefined} interval @param {number} [least] digits */
export const formatInterval = (interval, least = DIGITS) => (interval ? formatEnds(interval, least).join(' to ') : '–');

/**
 * An amount in an estimate's units, such as a loss, which is only bounded once it is nothing beside the interval.
 * @param {Real} amount
 * @param {Real[]} interval
 * @param {number} digits
 */
export function formatBeside(amount, interval, digits) {
  const least = 10 ** (widthPower(interval) - 3);
  const isNegligible = amount !== null && Number.isFinite(least) && Number(amount) < least;
  return isNegligible ? `under ${formatNumber(least)}` : formatNumber(amount, digits);
}

/** A number for a field: whole, but for the last bits of arithmetic. @param {number} value */
export const formatExact = (value) => String(Number.isInteger(value) ? value : Number(value.toPrecision(MOST_DIGITS)));

/** @param {number} level */
export const formatLevel = (level) => `${formatNumber(100 * level, 10)}%`;

/** Never rounds to certainty. @param {number} probability */
export function formatChance(probability) {
  if (probability > 0.999) return 'over 99.9%';
  return probability < 0.001 ? 'under 0.1%' : `${(100 * probability).toFixed(1)}%`;
}

/** @param {Real} ratio @param {Real[]} interval of ratios */
export function formatChange(ratio, interval) {
  const percents = interval.map((end) => 100 * Number(end));
  const size = formatWithin(100 * Number(ratio), percents, 3);
  return `${Number(ratio) > 0 && size !== '0' ? '+' : ''}${size}%`;
}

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

/** A card's note, from those of the sentences that apply. @param {(string | false | undefined)[]} sentences */
export const noteOf = (...sentences) => sentences.filter(Boolean).join('. ');

/** A model's quantity without the caveat that follows it, for an axis. @param {string} quantity */
export const shortQuantity = (quantity) => quantity.split(/[,:]/)[0];
