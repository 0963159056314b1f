/** The Update view's plots of the prior and the posterior. */

import { capitalized, formatLevel, noteOf, shortQuantity } from '../lib/format.js';
import { extent } from '../lib/numbers.js';
import { finite, isJoint, partFor, shownVariables, variablesOf } from '../lib/summary.js';
import { colour, faded, seriesColour } from '../plots/colours.js';
import { band, curve, curveFigure, intervalBar, line, verticals } from '../plots/curves.js';
import { fetchCurves, fetchPlane } from '../plots/grids.js';
import { contourLines, filledDensity, planeFigure, point, saturationNote } from '../plots/planes.js';
import { curveTop, planeTop, widenedToFrames, widenedToward } from '../plots/ranges.js';
import { scaleOver } from '../plots/scale.js';
import { axis, figure } from '../plots/theme.js';
import { sizeAmong } from './variables.js';

/**
 * @typedef {object} Update
 * @property {Model} model
 * @property {Posterior | null} beforeData the answer to no data, which an improper prior lacks
 * @property {Posterior} answer for the data that has arrived
 * @property {Posterior} final for all the data
 * @property {Posterior[]} frames the answers that share the axes: every step while the data plays, or else the final
 * @property {Call} call
 */

/** @param {Posterior} answer @returns {Described} */
export const posteriorOf = ({ posterior, summary }) => ({ distribution: posterior, summary });

/** Axes for the final posterior, some of the prior, and every frame. @param {Update} update @param {Ask} ask */
async function beliefScale({ beforeData, final, frames }, ask) {
  const described = frames.map(posteriorOf);
  /** @param {Posterior} answer */
  const ownSpans = async (answer) => {
    const { grids } = await fetchCurves(ask, shownVariables(posteriorOf(answer)));
    return grids.map(({ axes }) => extent(axes.x));
  };
  const [scale, finals, priors] = await Promise.all([
    scaleOver(described, ask),
    ownSpans(final),
    ownSpans(beforeData ?? final),
  ]);
  for (const [index, framing] of [...scale.variables.values()].entries()) {
    const summaries = described.map((frame) => shownVariables(frame)[index].summary);
    const played = widenedToFrames(finals[index], summaries);
    framing.span = extent([...played, ...widenedToward(finals[index], priors[index])]);
  }
  return { ...scale, joint: { top: scale.joint.top } };
}

/** @param {Update} update @param {Scale} scale @param {Ask} ask @returns {Promise<Panel[]>} */
async function variablePanels(update, scale, ask) {
  const { model, beforeData, answer } = update;
  const framings = [...scale.variables.values()];
  const variables = shownVariables(posteriorOf(answer));
  const priors = beforeData ? shownVariables(posteriorOf(beforeData)) : [];
  const wanted = [variables, priors].flatMap((group) =>
    group.map(({ distribution }, index) => ({ distribution, span: framings[index].span })),
  );
  const { grids, call } = await fetchCurves(ask, wanted);
  const color = seriesColour(0);
  return variables.map(({ name, summary }, index) => {
    const prior = grids[variables.length + index];
    const traces = [
      ...(prior ? [curve('prior', prior, { color: colour('neutral'), dash: 'dash' })] : []),
      curve('posterior', grids[index], { color, filled: true }),
      ...verticals('Bayes', [partFor(answer.estimates.bayes, name)], { color: colour('mark') }),
      ...verticals('MAP', [partFor(answer.estimates.map, name)], { color: colour('text'), dash: 'dot' }),
      intervalBar(summary, color),
    ];
    const isAlone = !isJoint(answer.summary);
    const { span, top = 0 } = framings[index];
    const axes = { span, top: Math.max(top, prior ? curveTop(prior) : 0) };
    return {
      id: `belief-${index}`,
      title: isAlone ? 'Prior and posterior' : `Prior and posterior of ${name}`,
      note: isAlone ? capitalized(model.quantity) : undefined,
      size: sizeAmong(variables.length),
      figure: curveFigure(traces, { name: isAlone ? shortQuantity(model.quantity) : name, ...axes }),
      calls: [update.call, call],
    };
  });
}

/**
 * The prior and posterior: jointly if they lie in a plane, then by variable.
 * @param {Update} update
 * @param {Ask} ask
 * @returns {Promise<Panel[]>}
 */
export async function beliefPanels(update, ask) {
  const { beforeData, answer, frames } = update;
  const scale = await beliefScale(update, ask);
  const [variables, plane, priorPlane] = await Promise.all([
    variablePanels(update, scale, ask),
    fetchPlane(ask, posteriorOf(answer), scale),
    beforeData && fetchPlane(ask, posteriorOf(beforeData)),
  ]);
  if (!beforeData) variables[0].note = 'The reference prior is improper, so it has no density to draw';
  if (!plane) return variables;
  const { grid } = plane;
  // The early frames are too low for the colours that the last one needs.
  const outline = { ...plane, top: planeTop(grid) };
  const traces = [
    { ...filledDensity(plane, false), name: 'posterior' },
    ...(frames.length > 1 ? [contourLines('posterior’s shape', outline, { color: seriesColour(0), width: 0.8 })] : []),
    ...(priorPlane ? [contourLines('prior', priorPlane, { color: colour('neutral'), dash: 'dash' })] : []),
    ...point('Bayes', grid, answer.estimates.bayes, { color: colour('mark') }),
    ...point('MAP', grid, answer.estimates.map, { color: colour('text'), symbol: 'diamond' }),
  ];
  /** @type {Panel} */
  const joint = {
    id: 'belief',
    title: 'Prior and posterior',
    note: noteOf('Joint density', saturationNote(plane)),
    size: 'main',
    figure: planeFigure(traces, plane),
    calls: [update.call, plane.call, ...(priorPlane ? [priorPlane.call] : [])],
  };
  return [joint, ...variables];
}

/**
 * The first variable's estimates, step by step up to `shown`.
 * @param {number[]} counts
 * @param {Posterior[]} steps
 * @param {number} shown
 * @param {Call} call
 * @returns {Panel}
 */
export function historyPanel(counts, steps, shown, call) {
  const variables = steps.map((step) => variablesOf(posteriorOf(step))[0]);
  const [{ name, summary }] = variables;
  const bounds = [0, 1].map((end) => variables.map((variable) => finite(variable.summary.interval[end])));
  const kinds = /** @type {const} */ (['bayes', 'map', 'mle']);
  const [bayes, map, mle] = kinds.map((kind) => steps.map((step) => finite(partFor(step.estimates[kind], name))));
  const past = (/** @type {unknown[]} */ series) => series.slice(0, shown + 1);
  const x = past(counts);
  const traces = [
    ...band(`${formatLevel(summary.level)} interval`, x, bounds.map(past), faded(seriesColour(0), 0.16)),
    line('Bayes', x, past(bayes), { color: colour('mark') }),
    line('MAP', x, past(map), { color: colour('text'), dash: 'dot', width: 1.5 }),
    line('data alone', x, past(mle), { color: seriesColour(2), width: 1.5 }),
  ];
  return {
    id: 'history',
    title: 'Estimates as the data arrives',
    note: 'The data gradually outweighs the prior',
    size: 'half',
    figure: figure(traces, {
      xaxis: axis('values seen', { covers: counts, showgrid: false, showline: true }),
      yaxis: axis(isJoint(steps[0].summary) ? name : 'estimate', { covers: [...bounds, bayes, map, mle].flat() }),
    }),
    calls: [call],
  };
}
