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

/** The value under which half of the weight lies. @param {number[]} values @param {number[]} weights */
export function weightedMedian(values, weights) {
  const order = [...values.keys()].sort((a, b) => values[a] - values[b]);
  let left = weights.reduce((sum, weight) => sum + weight, 0) / 2;
  for (const index of order) {
    left -= weights[index];
    if (left <= 0) return values[index];
  }
  return 0;
}

/**
 * Equal bins over a range. For counts they are a whole number wide, so they may be fewer and the last narrower.
 * @param {number[]} range
 * @param {number} most
 * @param {boolean} discrete
 */
export function binsOver([least, greatest], most, discrete) {
  const span = discrete ? greatest - least + 1 : greatest - least || 1;
  const width = discrete ? Math.ceil(span / most) : span / most;
  const count = discrete ? Math.ceil(span / width) : most;
  const start = discrete ? least - 0.5 : least;
  const edges = Array.from({ length: count + 1 }, (_, index) => start + Math.min(index * width, span));
  const widths = edges.slice(1).map((edge, index) => edge - edges[index]);
  return {
    edges,
    widths,
    centres: widths.map((own, index) => edges[index] + own / 2),
    /** @param {number} value @returns {number} −1 outside the range */
    indexOf: (value) =>
      value >= least && value <= greatest ? Math.min(Math.floor((value - start) / width), count - 1) : -1,
  };
}
