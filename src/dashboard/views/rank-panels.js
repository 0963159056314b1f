/** A ranking as a sentence, a plot and a table. */

import { formatCount, formatInterval, formatLevel, formatWithin, noteOf } from '../lib/format.js';
import { colour, seriesColour } from '../plots/colours.js';
import { MARK_AXIS, verticals } from '../plots/curves.js';
import { intervalRows, markerRows, rowAxis } from '../plots/intervals.js';
import { axis, figure, plain } from '../plots/theme.js';
import { table, warningNotices } from '../ui/tables.js';

/**
 * @typedef {object} Ranked
 * @property {{name: string, raw: Real, shrunk: number, interval: number[]}[]} groups the leaders, in order
 * @property {number} total how many groups there are
 * @property {Estimate} [overall]
 * @property {Warning[]} warnings
 * @property {string} quantity
 * @property {'highest' | 'lowest'} first
 * @property {number} level
 * @property {Call} call
 */

const MOST_PLOTTED = 25;

/** @type {Panel} */
const VERDICT = { id: 'verdict', title: 'Conclusion', size: 'full' };

export const noRankingPanel = {
  ...VERDICT,
  conclusion: 'There is nothing to rank yet: paste a table or choose a file.',
};

/** @param {number[]} a @param {number[]} b */
const overlap = (a, b) => a[0] <= b[1] && b[0] <= a[1];

/** @param {Ranked} ranked */
function conclusion({ groups: [leader, runnerUp], overall, quantity, first, level }) {
  const isClose = runnerUp && overlap(leader.interval, runnerUp.interval);
  const caveat = isClose ? `, but its interval overlaps that of ${runnerUp.name}` : '';
  const lead = `${leader.name} has the ${first} ${quantity}, about ${formatWithin(leader.shrunk, leader.interval)}${caveat}.`;
  if (!overall) return lead;
  const range = `${formatLevel(level)} interval ${formatInterval(overall.interval)}`;
  return `${lead} The average over all groups is about ${formatWithin(overall.median, overall.interval)} (${range}).`;
}

/** @param {number} shown @param {number} total */
const cutNote = (shown, total) => (shown < total ? `The first ${shown} of ${formatCount(total, 'group')}` : undefined);

/** @param {Ranked} ranked @returns {Panel} */
function shrinkagePanel({ groups, total, overall, quantity, level, call }) {
  const shown = groups.slice(0, MOST_PLOTTED);
  const names = shown.map(({ name }) => name);
  const intervals = shown.map(({ interval }) => interval);
  const raws = shown.map(({ raw }) => raw);
  const estimates = shown.map(({ shrunk }) => shrunk);
  const hover = { hovertext: names.map(plain), hoverinfo: 'x+text+name' };
  const color = seriesColour(0);
  const traces = [
    intervalRows(`${formatLevel(level)} interval`, intervals, color),
    markerRows('shrunk', estimates, { color, size: 10 }, hover),
    markerRows('raw', raws, { color: colour('mark'), size: 9, symbol: 'circle-open', line: { width: 2 } }, hover),
    ...verticals('average', [overall?.median ?? null], { color: colour('neutral'), dash: 'dash' }),
  ];
  const note = noteOf('The less data a group has, the more it is pulled toward the rest', cutNote(shown.length, total));
  return {
    id: 'shrinkage',
    title: 'Raw and shrunk',
    note,
    size: 'full',
    figure: figure(traces, { xaxis: axis(quantity, { showline: true }), yaxis: rowAxis(names), yaxis2: MARK_AXIS }),
    calls: [call],
  };
}

/** @param {Ranked} ranked @returns {Panel} */
function tablePanel({ groups, total, level, call }) {
  const rows = groups.map(({ name, raw, shrunk, interval }) => [
    name,
    formatWithin(raw, interval),
    formatWithin(shrunk, interval),
    formatInterval(interval),
  ]);
  return {
    id: 'ranking',
    title: 'Ranking',
    note: cutNote(groups.length, total),
    size: 'full',
    content: [table(['Group', 'Raw', 'Shrunk', `${formatLevel(level)} interval`], rows)],
    calls: [call],
  };
}

/** @param {Ranked} ranked @returns {Panel[]} */
export const rankingPanels = (ranked) => [
  { ...VERDICT, conclusion: conclusion(ranked), content: warningNotices(ranked.warnings), calls: [ranked.call] },
  shrinkagePanel(ranked),
  tablePanel(ranked),
];
