/** Plotly's look, taken from the page's colours. */

import { colour } from './colours.js';
import { withRanges } from './ranges.js';

const touchScreen = matchMedia('(pointer: coarse)');

/** @type {string | undefined} */
let fontFamily;

/** Plotly reads tags and entities in every label, so text from users goes through this. @param {string} text */
export const plain = (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');

/** As `plain`, in lines of at most `most` characters, since Plotly wraps nothing. @param {string} text @param {number} most */
export function wrapped(text, most) {
  const lines = text.match(new RegExp(`.{1,${most}}(?:\\s+|$)|.{1,${most}}`, 'gu')) ?? [];
  return lines.map(plain).join('<br>');
}

/** @param {string} title @param {Values} [settings] Plotly's, and `covers`: more values to keep in sight */
export const axis = (title, settings) => ({
  title: { text: plain(title), standoff: 8, font: { size: 13 } },
  ticks: '',
  ticklabelstandoff: 4,
  // Otherwise Plotly measures each label, which lays the page out again.
  ticklabeloverflow: 'allow',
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
    font: { family: (fontFamily ??= getComputedStyle(document.body).fontFamily), size: 12, color: colour('muted') },
    margin: { l: 48, r: 20, t: 8, b: 40 },
    showlegend: true,
    legend: { orientation: 'h', x: 0, y: 1.01, yanchor: 'bottom', traceorder: 'normal', font: { size: 11 } },
    hoverlabel: { namelength: -1 },
    // A finger on a plot should scroll the page.
    ...(touchScreen.matches && !layout.scene && { dragmode: false }),
    ...withRanges(traces, layout),
  },
});
