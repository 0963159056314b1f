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

/**
 * The rows of the least and the greatest value in each of `most` / 2 equal stretches, so that no spike is lost.
 * @param {number[]} values
 * @param {number} most
 */
export function extremeRows(values, most) {
  if (values.length <= most) return [...values.keys()];
  const stretches = Math.floor(most / 2);
  const startOf = (/** @type {number} */ stretch) => Math.floor((stretch * values.length) / stretches);
  const extremes = Array.from({ length: stretches }, (_, stretch) => {
    let [least, greatest] = [startOf(stretch), startOf(stretch)];
    for (let row = startOf(stretch); row < startOf(stretch + 1); row += 1) {
      if (values[row] < values[least] || Number.isNaN(values[least])) least = row;
      if (values[row] > values[greatest] || Number.isNaN(values[greatest])) greatest = row;
    }
    return [least, greatest];
  });
  return rowsInOrder(extremes.flat());
}

/** Each row once. @param {number[]} rows */
export const rowsInOrder = (rows) => [...new Set(rows)].sort((a, b) => a - b);
