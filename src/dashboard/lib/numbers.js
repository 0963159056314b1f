/** Small numeric helpers for axes, sliders and histograms. */

/** The least of 1, 2, 5, 10, 20, … that reaches `value`. @param {number} value */
export function roundUp(value) {
  const power = 10 ** Math.floor(Math.log10(value));
  return power * ([1, 2, 5].find((factor) => factor * power >= value) ?? 10);
}

/** @param {number} start @param {number} stop @param {number} count at least 2 */
export const linspace = (start, stop, count) =>
  Array.from({ length: count }, (_, index) => start + ((stop - start) * index) / (count - 1));

/** @param {number} value @param {number} least @param {number} most */
export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

/** The least and greatest of more values than `Math.min` takes. @param {number[]} values */
export const extent = (values) => [
  values.reduce((a, b) => Math.min(a, b), Infinity),
  values.reduce((a, b) => Math.max(a, b), -Infinity),
];

/**
 * Equal bins over a range. For counts they are a whole number wide, and may be fewer.
 * @param {number[]} range
 * @param {number} most
 * @param {boolean} discrete
 */
export function binsOver([least, greatest], most, discrete) {
  const span = discrete ? greatest - least + 1 : greatest - least || 1;
  const width = discrete ? Math.ceil(span / most) : span / most;
  const count = discrete ? Math.ceil(span / width) : most;
  const start = discrete ? least - 0.5 : least;
  return {
    width,
    centres: Array.from({ length: count }, (_, index) => start + (index + 0.5) * width),
    /** @param {number} value @returns {number} −1 outside the range */
    indexOf: (value) =>
      value >= least && value <= greatest ? Math.min(Math.floor((value - start) / width), count - 1) : -1,
  };
}
