/** The Update view's plot of what comes next, over the data. */

import { noteOf } from '../lib/format.js';
import { nameOf } from '../lib/names.js';
import { binsOver, clamp, extent } from '../lib/numbers.js';
import { isDiscrete, isJoint, variablesOf } from '../lib/summary.js';
import { colour, faded, seriesColour } from '../plots/colours.js';
import { bars, curve, curveFigure } from '../plots/curves.js';
import { fetchCurves, fetchGrid } from '../plots/grids.js';
import { growthNote, histogram } from '../plots/histogram.js';
import { widenedToFrames } from '../plots/ranges.js';
import { scaleOver } from '../plots/scale.js';
import { axis, figure, plain } from '../plots/theme.js';

/** @typedef {import('./update-plots.js').Update} Update */

const MOST_BINS = 60;

/** @type {Panel} */
const PREDICTIVE = { id: 'predictive', title: 'What comes next', size: 'half' };

/** @param {Posterior} answer */
const expectedCounts = ({ predictive }) => variablesOf(predictive).map(({ summary }) => summary.mean);

/** Expected counts by label, beside the data's shares. @param {Update} update @param {Datum[]} values @param {number} count */
function labelFigure({ answer, frames }, values, count) {
  const names = variablesOf(answer.predictive).map(({ name }) => name);
  /** @param {Datum[]} arrived */
  const sharesOf = (arrived) => {
    const tallies = Map.groupBy(arrived, String);
    return names.map((name) => (tallies.get(name)?.length ?? 0) / values.length);
  };
  const labels = names.map(plain);
  const hasData = values.length > 0;
  const observed = bars('data', labels, sharesOf(values.slice(0, count)), faded(colour('neutral'), 0.45));
  const covers = [...sharesOf(values), ...frames.flatMap(expectedCounts)];
  return figure([...(hasData ? [observed] : []), bars('predictive', labels, expectedCounts(answer), seriesColour(0))], {
    xaxis: axis('', { type: 'category' }),
    yaxis: axis(hasData ? 'share' : 'expected count', { rangemode: 'tozero', covers }),
  });
}

/**
 * @param {Update} update
 * @param {Datum[]} data
 * @param {number} count how many of its values have arrived
 * @param {Ask} ask
 * @returns {Promise<Panel>}
 */
export async function predictivePanel(update, data, count, ask) {
  const { answer, final, frames } = update;
  const { distribution, summary } = answer.predictive;
  const note = noteOf(nameOf(answer.predictive), growthNote(count, data.length, 'value'));
  if (isJoint(summary)) return { ...PREDICTIVE, note, figure: labelFigure(update, data, count), calls: [update.call] };

  const values = data.map(Number);
  const discrete = isDiscrete(summary);
  const predictives = frames.map(({ predictive }) => /** @type {Described<ScalarSummary>} */ (predictive));
  const [own, scale] = await Promise.all([fetchGrid(ask, final.predictive.distribution), scaleOver(predictives, ask)]);
  const dataSpan = extent([...own.grid.axes.x, ...values]);
  const span = widenedToFrames(
    dataSpan,
    predictives.map((predictive) => predictive.summary),
  );
  const { grids, call } = await fetchCurves(ask, [{ distribution, span }]);
  const binCount = discrete ? MOST_BINS : clamp(Math.round(4 * Math.sqrt(values.length)), 12, MOST_BINS);
  const observed = values.length > 0 ? histogram('data', values, count, binsOver(dataSpan, binCount, discrete)) : null;
  const traces = [
    ...(observed ? [observed.trace] : []),
    curve('predictive', grids[0], { color: seriesColour(0), discrete }),
  ];
  const top = Math.max(scale.variables.get('x')?.top ?? 0, observed?.top ?? 0);
  const drawn = curveFigure(traces, { name: 'next observation', discrete, span, top });
  return { ...PREDICTIVE, note, figure: drawn, calls: [update.call, call] };
}
