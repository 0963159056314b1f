/** Plotly's look, taken from the page's colours. */

export const darkScheme = matchMedia('(prefers-color-scheme: dark)');
const touchScreen = matchMedia('(pointer: coarse)');

const SERIES_COLOURS = 6;

/** @param {string} name a custom property of colours.css */
export const colour = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();

/** @param {number} index */
export const seriesName = (index) => `series-${index % SERIES_COLOURS}`;

/** @param {number} index */
export const seriesColour = (index) => colour(seriesName(index));

/** @param {string} hex as #rrggbb @param {number} opacity */
export const faded = (hex, opacity) => `rgba(${hex.match(/\w\w/g)?.map((pair) => parseInt(pair, 16))},${opacity})`;

/** @param {string[]} names colours from low to high */
export const colourScale = (names) => names.map((name, index) => [index / (names.length - 1), colour(name)]);

/** Plotly reads tags and entities in every label, so text from users goes through this. @param {string} text */
export const plain = (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');

/** @param {string} title @param {Values} [settings] */
export const axis = (title, settings) => ({
  title: { text: plain(title), standoff: 8, font: { size: 13 } },
  ticks: '',
  ticklabelstandoff: 4,
  showline: false,
  type: 'linear',
  gridcolor: colour('grid'),
  linecolor: colour('line'),
  zeroline: false,
  automargin: true,
  exponentformat: 'e',
  minexponent: 7,
  ...settings,
});

/** @param {Trace[]} traces @param {Values} layout @returns {Figure} */
export const figure = (traces, layout) => ({
  traces,
  layout: {
    paper_bgcolor: colour('card'),
    plot_bgcolor: colour('card'),
    font: { family: getComputedStyle(document.body).fontFamily, size: 12, color: colour('muted') },
    margin: { l: 48, r: 12, t: 8, b: 40 },
    showlegend: true,
    legend: { orientation: 'h', x: 0, y: 1.01, yanchor: 'bottom', traceorder: 'normal', font: { size: 11 } },
    hoverlabel: { namelength: -1 },
    // A finger on a plot should scroll the page.
    ...(touchScreen.matches && !layout.scene && { dragmode: false }),
    ...layout,
  },
});
