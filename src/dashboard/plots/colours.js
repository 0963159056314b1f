/** The page's colours, for plots. */

export const darkScheme = matchMedia('(prefers-color-scheme: dark)');

/** The series that colours.css names. Later ones are computed. */
const NAMED_SERIES = 10;

/** In degrees. Steps of it never repeat a hue, and keep neighbours far apart. */
const GOLDEN_ANGLE = 137.508;

/** Reading a style makes the browser recompute the page's. @type {Map<string, string>} */
const known = new Map();

/** @param {string} name a custom property of colours.css */
export function colour(name) {
  const key = `${name} ${darkScheme.matches}`;
  const value = known.get(key) ?? getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
  known.set(key, value);
  return value;
}

/** HSL to #rrggbb, as in CSS Color 4. @param {number} index @param {boolean} isDark */
function computedSeries(index, isDark) {
  const hue = index * GOLDEN_ANGLE;
  const lightness = isDark ? 0.68 : 0.4;
  const amplitude = 0.65 * Math.min(lightness, 1 - lightness);
  const channels = [0, 8, 4].map((offset) => {
    const sector = (offset + hue / 30) % 12;
    return lightness - amplitude * Math.max(-1, Math.min(sector - 3, 9 - sector, 1));
  });
  const bytes = channels.map((channel) => Math.round(255 * channel));
  return `#${bytes.map((byte) => byte.toString(16).padStart(2, '0')).join('')}`;
}

/** @param {number} index */
export const seriesColour = (index) =>
  index < NAMED_SERIES ? colour(`series-${index}`) : computedSeries(index, darkScheme.matches);

/** The same as a CSS value, which follows the colour scheme. @param {number} index */
export const seriesSwatch = (index) =>
  index < NAMED_SERIES
    ? `var(--series-${index})`
    : `light-dark(${computedSeries(index, false)}, ${computedSeries(index, true)})`;

/** @param {string} hex as #rrggbb @param {number} opacity */
export const faded = (hex, opacity) => `rgba(${hex.match(/\w\w/g)?.map((pair) => parseInt(pair, 16))},${opacity})`;
