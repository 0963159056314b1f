/** The plots of the Distribution view. */

import { noteOf } from '../lib/format.js';
import { nameOf } from '../lib/names.js';
import { isDiscrete, shownVariables } from '../lib/summary.js';
import { colour, seriesColour } from '../plots/colours.js';
import { curve, curveFigure, summaryMarks } from '../plots/curves.js';
import { fetchCurves } from '../plots/grids.js';
import { filledDensity, hasWebGl, planeFigure, point, saturationNote, surfaceFigure } from '../plots/planes.js';
import { framingOf } from '../plots/ranges.js';
import { isNormalGamma, overlays } from './normal-gamma.js';
import { sizeAmong } from './variables.js';

/** @typedef {import('./distribution-sets.js').DescribedSet} DescribedSet */
/** @typedef {{panels: Panel[], variables: Scale['variables']}} Framed cards, and the axes that they show */

/** @param {ScalarSummary} summary @param {Framing} framing */
function beyondNote({ median }, { span: [start, stop] }) {
  return (Number(median) < start || Number(median) > stop) && 'Most of it lies beyond the axes';
}

/**
 * @param {DescribedSet[]} sets
 * @param {DescribedSet} selected
 * @param {Scale} scale
 * @param {Ask} ask
 * @returns {Promise<Framed>}
 */
export async function curvePanels(sets, selected, scale, ask) {
  const fixed = scale.variables.get('x');
  const wanted = sets.map(({ distribution }) => ({ distribution, span: fixed?.span }));
  const { grids, call } = await fetchCurves(ask, wanted);
  const summary = /** @type {ScalarSummary} */ (selected.summary);
  const discrete = isDiscrete(summary);
  const curves = sets.map((set, index) => ({
    ...curve(nameOf(set), grids[index], { color: seriesColour(set.position), discrete, filled: set === selected }),
    // A set's name changes with its parameters.
    legendgroup: `set ${set.position}`,
    showlegend: sets.length > 1,
  }));
  const framing = framingOf(grids, fixed);
  const traces = [...curves, ...summaryMarks(summary, seriesColour(selected.position))];
  /** @type {Panel} */
  const panel = {
    id: 'density',
    title: nameOf(selected),
    note: noteOf(discrete ? 'Probability of each count' : 'Density', beyondNote(summary, framing)),
    size: 'main',
    figure: curveFigure(traces, { name: 'x', discrete, ...framing }),
    calls: [call],
  };
  return { panels: [panel], variables: new Map([['x', framing]]) };
}

/**
 * @param {Described<JointSummary>} described
 * @param {Plane} plane
 * @param {{surface: boolean}} state
 * @param {Context<{surface: boolean}>} context
 * @returns {Panel}
 */
export function planePanel(described, plane, state, { change }) {
  const { distribution, summary } = described;
  const discrete = isDiscrete(summary);
  const wantsSurface = state.surface && !discrete;
  const isSurface = wantsSurface && hasWebGl();
  const contours = () => {
    const marks = isNormalGamma(distribution)
      ? overlays(distribution, summary, plane)
      : point('mean', plane.grid, summary.mean, { color: colour('mark') });
    const mode = point('joint mode', plane.grid, summary.mode, { color: colour('text'), symbol: 'diamond' });
    return planeFigure([filledDensity(plane, discrete), ...marks, ...mode], plane, discrete);
  };
  const kinds = Object.entries({ Contours: false, Surface: true }).map(([label, surface]) => ({
    label,
    pressed: surface === isSurface,
    run: () => change({ surface }),
  }));
  return {
    id: 'density',
    title: nameOf(described),
    note: noteOf(
      discrete ? 'Joint probability' : 'Joint density',
      saturationNote(plane),
      wantsSurface && !isSurface && 'The surface needs WebGL, which this browser lacks, so contours are shown',
    ),
    size: 'main',
    figure: isSurface ? surfaceFigure(plane) : contours(),
    calls: [plane.call],
    actions: discrete ? [] : kinds,
  };
}

/** @param {Described<JointSummary>} described @param {Scale} scale @param {Ask} ask @returns {Promise<Framed>} */
export async function marginalPanels(described, scale, ask) {
  const variables = shownVariables(described);
  const wanted = variables.map(({ name, distribution }) => ({ distribution, span: scale.variables.get(name)?.span }));
  const { grids, call } = await fetchCurves(ask, wanted);
  const framings = variables.map(({ name }, index) => framingOf([grids[index]], scale.variables.get(name)));
  const color = seriesColour(0);
  /** @type {Panel[]} */
  const panels = variables.map((variable, index) => {
    const { name, summary } = variable;
    const discrete = isDiscrete(summary);
    const density = { ...curve(name, grids[index], { color, discrete, filled: true }), showlegend: false };
    return {
      id: `marginal-${index}`,
      title: `Marginal of ${name}`,
      note: noteOf(nameOf(variable), beyondNote(summary, framings[index])),
      size: isNormalGamma(described.distribution) ? 'third' : sizeAmong(variables.length),
      figure: curveFigure([density, ...summaryMarks(summary, color)], { name, discrete, ...framings[index] }),
      calls: [call],
    };
  });
  return { panels, variables: new Map(variables.map(({ name }, index) => [name, framings[index]])) };
}
