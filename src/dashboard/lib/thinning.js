/** Chooses the rows to draw when there are too many. */

const GOLDEN_RATIO = (1 + Math.sqrt(5)) / 2;

/**
 * One row from each of `most` equal stretches. Its place in the stretch varies, since a fixed stride would show one
 * phase of data that repeats, such as every Monday.
 * @param {number} count
 * @param {number} most
 */
export function thinnedRows(count, most) {
  const kept = Math.min(count, most);
  const startOf = (/** @type {number} */ stretch) => Math.floor((stretch * count) / kept);
  return Array.from({ length: kept }, (_, stretch) => {
    const length = startOf(stretch + 1) - startOf(stretch);
    const place = (stretch * GOLDEN_RATIO) % 1;
    return startOf(stretch) + Math.floor(place * length);
  });
}
