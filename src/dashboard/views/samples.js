/** The Samples view: draws against the density that they come from. */

import { Refusal } from '../lib/api.js';
import { exampleOf } from '../lib/catalogue.js';
import { button } from '../lib/dom.js';
import { extraDigits, formatCount, noteOf } from '../lib/format.js';
import { nameOf } from '../lib/names.js';
import { binsOver, clamp } from '../lib/numbers.js';
import { isDiscrete, isJoint, shownVariables, variablesOf } from '../lib/summary.js';
import { colour, faded, seriesColour } from '../plots/colours.js';
import { curve, curveFigure } from '../plots/curves.js';
import { PLOT_DIGITS, fetchGrids, fetchPlane } from '../plots/grids.js';
import { growthNote, histogram, outsideNote } from '../plots/histogram.js';
import { contourLines, planeAxes, planeFigure, planeHistogram } from '../plots/planes.js';
import { framingOf } from '../plots/ranges.js';
import { buttonRow, group, numberField, selectField, setterFor } from '../ui/fields.js';
import { distributionGroup } from '../ui/parameter-form.js';
import { drawnNormalsPanel, isNormalGamma } from './normal-gamma.js';
import { omissionNote, sizeAmong } from './variables.js';

/** @typedef {ReturnType<typeof initial>} State */
/** @typedef {Record<string, number[]>} Draws */

/** More would stall the tab, though not the service. */
const MOST_DRAWS = 1_000_000;
const MOST_SCATTERED = 3000;
const HISTOGRAM_BINS = 50;

const initial = () => ({
  distribution: exampleOf('normal_gamma'),
  n: 2000,
  seed: 1,
  step: 50,
  /** How many of the draws are shown, or null for all. */
  shown: /** @type {number | null} */ (null),
});

/** @param {State} state @param {Page} page */
function controls(state, page) {
  const set = setterFor(state, () => {
    state.shown = null;
    page.redraw();
  });
  const reseed = () => setterFor(state, page.rebuild)('seed')(Math.floor(Math.random() * 1e6));
  const steps = [1, 10, 50, 1000].map((step) => [String(step), formatCount(step, 'draw')]);
  const replace = (/** @type {Distribution} */ distribution) => Object.assign(state, { distribution, shown: null });
  return [
    distributionGroup(state.distribution, replace, { page, pointer: '/distribution' }),
    group(
      { label: 'Draws' },
      numberField({ label: 'Number of draws', pointer: '/n' }, state.n, set('n')),
      numberField({ label: 'Seed', pointer: '/seed' }, state.seed, set('seed')),
      selectField({ label: 'Play adds at each step' }, steps, String(state.step), (step) => set('step')(Number(step))),
      buttonRow(button('Draw again', reseed)),
    ),
  ];
}

/**
 * @param {Plane} plane
 * @param {Draws} draws
 * @param {number} count how many of them are shown
 * @param {boolean} discrete
 * @param {Call[]} calls
 * @returns {Panel[]}
 */
function planePanels(plane, draws, count, discrete, calls) {
  const { xName, yName } = planeAxes(plane.grid);
  const [x, y] = [draws[xName], draws[yName]].map((column) => column.slice(0, Math.min(count, MOST_SCATTERED)));
  const marker = { color: faded(seriesColour(0), 0.5), size: discrete ? 7 : 4 };
  const scatter = { type: 'scatter', mode: 'markers', name: 'draws', x, y, marker };
  const contours = contourLines(discrete ? 'probability' : 'density', plane, { color: colour('mark') });
  const { trace, outside } = planeHistogram(plane, draws, count, discrete);
  return [
    {
      id: 'histogram',
      title: 'Histogram of the draws',
      note: noteOf(outsideNote(outside, count, 'outside the plot')),
      size: 'half',
      figure: planeFigure([trace, contours], plane, discrete),
      calls,
    },
    {
      id: 'scatter',
      title: 'Draws over the contours',
      note: `${x.length < count ? 'The first ' : ''}${formatCount(x.length, 'draw')}`,
      size: 'half',
      figure: planeFigure([scatter, { ...contours }], plane, discrete),
      calls,
    },
  ];
}

/**
 * @param {Described} described
 * @param {Draws} draws
 * @param {number} count how many of them are shown
 * @param {Call} sampling
 * @param {Ask} ask
 * @returns {Promise<Panel[]>}
 */
async function variablePanels(described, draws, count, sampling, ask) {
  const variables = shownVariables(described);
  const { grids, call } = await fetchGrids(
    ask,
    variables.map(({ distribution }) => distribution),
  );
  const discrete = isDiscrete(described.summary);
  return variables.map(({ name }, index) => {
    const { span, top } = framingOf([grids[index]]);
    const bars = histogram('draws', draws[name], count, binsOver(span, HISTOGRAM_BINS, discrete));
    const density = curve(discrete ? 'probability' : 'density', grids[index], { color: seriesColour(0), discrete });
    const shown = draws[name].slice(0, count);
    return {
      id: `histogram-${index}`,
      title: variables.length > 1 ? `Draws of ${name}` : 'Histogram of the draws',
      note: noteOf(
        outsideNote(shown.filter((draw) => Number(draw) < span[0]).length, count, 'left of the bars'),
        outsideNote(shown.filter((draw) => Number(draw) > span[1]).length, count, 'right of the bars'),
        growthNote(count, draws[name].length, 'draw'),
      ),
      size: sizeAmong(variables.length),
      figure: curveFigure([bars.trace, density], { name, discrete, span, top: Math.max(top, bars.top) }),
      calls: [sampling, call],
    };
  });
}

/** @param {State} state @param {Context<State>} context @returns {Promise<Panel[]>} */
async function panels({ distribution, n, seed, step, shown }, { ask, change }) {
  if (n < 1 || n > MOST_DRAWS) throw new Refusal(`The page plots from 1 to ${formatCount(MOST_DRAWS, 'draw')}.`, '/n');
  /** @type {Summary} */
  const summary = await ask({ route: 'moments', body: { distribution } });
  const described = { distribution, summary };
  // Draws that lie close together far from 0 differ only in their later digits.
  const digits =
    PLOT_DIGITS + Math.max(...variablesOf(described).map((variable) => extraDigits(variable.summary.interval)));
  const sampling = { route: 'sample', body: { distribution, n, seed, digits } };
  const [{ values }, plane] = await Promise.all([ask(sampling), fetchPlane(ask, described)]);

  const count = clamp(Math.round(shown ?? n), 1, n);
  /** @type {Draws} */
  const draws = isJoint(summary) ? values : { x: values };
  const [first, ...rest] = plane
    ? planePanels(plane, draws, count, isDiscrete(summary), [sampling, plane.call])
    : await variablePanels(described, draws, count, sampling, ask);
  const playback = {
    label: 'Draws shown',
    index: Math.ceil(count / step) - 1,
    count: Math.ceil(n / step),
    text: formatCount(count, 'draw'),
    seek: (/** @type {number} */ index) => change({ shown: (index + 1) * step }),
  };
  const normals =
    isJoint(summary) && isNormalGamma(distribution)
      ? [await drawnNormalsPanel({ distribution, summary }, draws, ask)]
      : [];
  return [
    { ...first, note: noteOf(omissionNote(described) ?? nameOf(described), first.note), playback },
    ...rest,
    ...normals,
  ];
}

/** @type {View<State>} */
export const samplesView = { title: 'Samples', initial, controls, panels };
