/** What a series' steps are called, and where they lie on an axis: by date, by label or by number. */

import { dateWarning, hasTimeZone, runForward, timesOf } from '../lib/dates.js';
import { formatShortened } from '../lib/format.js';
import { axis, plain } from '../plots/theme.js';

/**
 * @typedef {object} Steps
 * @property {(row: number) => string} nameOf
 * @property {(row: number) => number | string} placeOf
 * @property {() => Values} axis a new one each time, since Plotly writes to it
 * @property {string} [warning]
 */

const LONGEST_NAME = 40;
const LONGEST_TICK = 16;

/** With so few steps, Plotly would put ticks between them. */
const FEW_STEPS = 8;

/** Labels that slant to the right would take a phone's plot half of its width. */
const LABEL_TICKS = { nticks: FEW_STEPS, autotickangles: [0, -45] };

const AXIS_STYLE = { showgrid: false, showline: true };

/** A long label keeps both of its ends, since either may be what tells it from the next. @param {string} label */
function tickText(label) {
  const half = LONGEST_TICK / 2;
  return plain(label.length > LONGEST_TICK ? `${label.slice(0, half - 1)}…${label.slice(-half)}` : label);
}

/** As Plotly writes a date. @param {number} time */
const plotlyDate = (time) => new Date(time).toISOString().replace('T', ' ').replace('Z', '');

/** @param {string} title @param {number[]} times at least two @returns {Pick<Steps, 'placeOf' | 'axis'>} */
function byDate(title, times) {
  const [first, last] = [times[0], times[times.length - 1]];
  const room = (last - first) / (times.length - 1) / 2;
  return {
    placeOf: (row) => plotlyDate(times[row]),
    axis: () => axis(title, { ...AXIS_STYLE, type: 'date', range: [first - room, last + room].map(plotlyDate) }),
  };
}

/**
 * Labels stand in for the ticks' numbers. On an axis of categories, two equal labels would share a place.
 * @param {string} title
 * @param {number} count
 * @param {string[]} [labels]
 * @returns {Pick<Steps, 'placeOf' | 'axis'>}
 */
function byNumber(title, count, labels) {
  const aliases = labels?.map((label, row) => [row + 1, tickText(label)]);
  const ticks = {
    tickformat: '~f',
    ...(aliases && { labelalias: Object.fromEntries([[0, ''], ...aliases]), ...LABEL_TICKS }),
    ...(count <= FEW_STEPS && { dtick: 1 }),
  };
  return {
    placeOf: (row) => row + 1,
    axis: () => axis(title, { ...AXIS_STYLE, ...ticks, range: [0.5, count + 0.5] }),
  };
}

/** @param {Reading} reading @returns {Steps} */
export function stepsOf({ values, picked, hasHeader }) {
  const count = values.values[0].length;
  const labels = values.labels.at(0)?.map(String);
  if (!labels) return { ...byNumber('step', count), nameOf: (row) => `step ${(row + 1).toLocaleString('en')}` };
  const title = hasHeader ? picked.labels[0].column : '';
  const times = timesOf(labels);
  const isTimeline = times && count > 1 && runForward(times);
  return {
    ...(isTimeline ? byDate(hasTimeZone(labels[0]) ? `${title} (UTC)` : title, times) : byNumber(title, count, labels)),
    nameOf: (row) => formatShortened(labels[row], LONGEST_NAME),
    warning: times && dateWarning(labels, times),
  };
}
