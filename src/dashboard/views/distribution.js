/** The Distribution view: any family's density and summary. */

import { exampleOf, familyNamed } from '../lib/catalogue.js';
import { button, el } from '../lib/dom.js';
import { formatDistribution } from '../lib/format.js';
import { extent } from '../lib/numbers.js';
import { isDiscrete, isJoint } from '../lib/summary.js';
import { curve, curveFigure, summaryMarks } from '../plots/curves.js';
import { fetchGrids, fetchPlane } from '../plots/grids.js';
import { filledDensity, hasWebGl, planeFigure, point, surfaceFigure } from '../plots/planes.js';
import { colour, seriesColour, seriesName } from '../plots/theme.js';
import { buttonRow, group, levelField } from '../ui/fields.js';
import { distributionGroup } from '../ui/parameter-form.js';
import { summaryTables } from '../ui/tables.js';
import { conditionalPanel, isNormalGamma, overlays } from './normal-gamma.js';
import { NO_SWEEP, sweepControls, sweepFrame } from './sweep.js';
import { omissionNote, shownVariables, sizeAmong } from './variables.js';

/** @typedef {ReturnType<typeof initial>} State */
/** @typedef {Awaited<ReturnType<typeof sweepFrame>>} Frame */

/** @type {Record<string, Values[] | undefined>} */
const PRESETS = {
  beta: [
    [1, 1],
    [1, 3],
    [3, 1],
    [5, 5],
    [10, 10],
  ].map(([a, b]) => ({ a, b })),
  gamma: [
    [1, 1],
    [2, 1],
    [5, 1],
    [10, 1],
    [2, 2],
  ].map(([shape, scale]) => ({ shape, scale })),
};

const initial = () => ({
  /** Parameter sets of one family, of which the form edits the selected one. */
  sets: [exampleOf('normal_gamma')],
  selected: 0,
  level: 0.95,
  surface: false,
  lambdaFrame: /** @type {number | null} */ (null),
  ...NO_SWEEP,
});

/** @param {State} state @param {Page} page */
function setsGroup(state, page) {
  const { sets, selected } = state;
  const { family } = sets[selected];
  /** @param {Distribution[]} next @param {number} index */
  const show = (next, index) => {
    Object.assign(state, { sets: next, selected: index });
    page.rebuild();
  };
  const chips = sets.map((_, index) => {
    const chip = button(`Set ${index + 1}`, () => show(sets, index), { ariaPressed: String(index === selected) });
    chip.className = 'chip';
    chip.style.setProperty('--swatch', `var(--${seriesName(index)})`);
    return chip;
  });
  const presets = PRESETS[family]?.map((parameters) => ({ family, ...parameters }));
  return group(
    { label: 'Overlay' },
    ...(sets.length > 1 ? [buttonRow(...chips)] : []),
    buttonRow(
      button('Add a set', () => show([...sets, structuredClone(sets[selected])], sets.length)),
      button('Remove', () => show(sets.toSpliced(selected, 1), 0), { disabled: sets.length === 1 }),
      ...(presets ? [button('Presets', () => show(presets, presets.length - 1))] : []),
    ),
  );
}

/** @param {State} state @param {Page} page */
function controls(state, page) {
  const distribution = state.sets[state.selected];
  const replace = (/** @type {Distribution} */ example) =>
    Object.assign(state, initial(), { sets: [example], level: state.level });
  const isOverlayable = familyNamed((distribution.components?.[0] ?? distribution).family).kind !== 'joint';
  const description = el('p', { className: 'hint' }, familyNamed(distribution.family).description);
  return [
    distributionGroup(distribution, replace, { page, pointer: `/${state.selected}/distribution` }),
    ...(isOverlayable ? [setsGroup(state, page)] : []),
    ...sweepControls(state, distribution, page),
    group({ label: 'Summary' }, levelField(state, page, '/0/level')),
    group({ label: 'About this family' }, description),
  ];
}

/** @param {Distribution[]} sets @param {number} selected @param {ScalarSummary} summary @param {Frame} frame @param {Ask} ask @returns {Promise<Panel>} */
async function curvesPanel(sets, selected, summary, frame, ask) {
  const { grids, call } = frame ? { grids: [frame.grid], call: frame.call } : await fetchGrids(ask, sets);
  const discrete = isDiscrete(summary);
  const curves = grids.map((grid, index) => ({
    ...curve(formatDistribution(sets[index]), grid, {
      color: seriesColour(index),
      discrete,
      filled: index === selected,
    }),
    showlegend: sets.length > 1,
  }));
  const range = extent(grids.flatMap(({ axes }) => axes.x));
  const traces = [...curves, ...summaryMarks(summary, seriesColour(selected))];
  return {
    id: 'density',
    title: formatDistribution(sets[selected]),
    note: discrete ? 'Probability of each count' : 'Density',
    size: 'main',
    figure: curveFigure(traces, { name: 'x', discrete, range, top: frame?.grid.max }),
    calls: [call],
    playback: frame?.playback,
  };
}

/** @param {Described<JointSummary>} described @param {{grid: Grid, call: Call, playback?: Playback}} plane @param {State} state @param {Context<State>} context @returns {Panel} */
function planePanel({ distribution, summary }, { grid, call, playback }, state, { change }) {
  const discrete = isDiscrete(summary);
  const wantsSurface = state.surface && !discrete;
  const isSurface = wantsSurface && hasWebGl();
  const contours = () => {
    const marks = isNormalGamma(distribution)
      ? overlays(distribution, summary, grid)
      : point('mean', grid, summary.mean, { color: colour('mark') });
    const mode = point('joint mode', grid, summary.mode, { color: colour('text'), symbol: 'diamond' });
    return planeFigure([filledDensity(grid, discrete), ...marks, ...mode], grid, discrete);
  };
  const kinds = Object.entries({ Contours: false, Surface: true }).map(([label, surface]) => ({
    label,
    pressed: surface === isSurface,
    run: () => change({ surface }),
  }));
  const usualNote = discrete ? 'Joint probability' : 'Joint density';
  return {
    id: 'density',
    title: formatDistribution(distribution),
    note:
      wantsSurface && !isSurface
        ? 'The surface needs WebGL, which this browser lacks, so contours are shown'
        : usualNote,
    size: 'main',
    figure: isSurface ? surfaceFigure(grid) : contours(),
    calls: [call],
    actions: discrete ? [] : kinds,
    playback,
  };
}

/** @param {Described<JointSummary>} described @param {Ask} ask @returns {Promise<Panel[]>} */
async function marginalPanels(described, ask) {
  const variables = shownVariables(described);
  const { grids, call } = await fetchGrids(
    ask,
    variables.map(({ distribution }) => distribution),
  );
  const color = seriesColour(0);
  return variables.map(({ name, distribution, summary }, index) => {
    const discrete = isDiscrete(summary);
    const density = { ...curve(name, grids[index], { color, discrete, filled: true }), showlegend: false };
    const range = extent(grids[index].axes.x);
    return {
      id: `marginal-${index}`,
      title: `Marginal of ${name}`,
      note: formatDistribution(distribution),
      size: isNormalGamma(described.distribution) ? 'third' : sizeAmong(variables.length),
      figure: curveFigure([density, ...summaryMarks(summary, color)], { name, discrete, range }),
      calls: [call],
    };
  });
}

/** @param {State} state @param {Context<State>} context @returns {Promise<Panel[]>} */
async function panels(state, context) {
  const { ask } = context;
  /** @param {Distribution[]} sets @param {number} selected */
  const describe = async (sets, selected) => {
    const call = { route: 'moments', body: sets.map((distribution) => ({ distribution, level: state.level })) };
    return {
      sets,
      selected,
      call,
      distribution: sets[selected],
      summary: /** @type {Summary} */ ((await ask(call))[selected]),
    };
  };
  const chosen = await describe(state.sets, state.selected);
  const frame = await sweepFrame(state, chosen, context);
  const shown = frame ? await describe([frame.distribution], 0) : chosen;
  const { distribution, summary } = shown;
  /** @type {Panel} */
  const figures = {
    id: 'summary',
    title: 'Summary',
    note: omissionNote(shown),
    size: 'side',
    content: summaryTables(summary),
    calls: [shown.call],
  };
  if (!isJoint(summary)) return [await curvesPanel(shown.sets, shown.selected, summary, frame, ask), figures];

  const joint = { distribution, summary };
  const [plane, marginals] = await Promise.all([frame ?? fetchPlane(ask, joint), marginalPanels(joint, ask)]);
  if (!plane) return [...marginals, { ...figures, title: formatDistribution(distribution), size: 'full' }];
  const conditional = isNormalGamma(distribution)
    ? [await conditionalPanel(joint, plane.grid, state.lambdaFrame, context)]
    : [];
  return [planePanel(joint, plane, state, context), figures, ...marginals, ...conditional];
}

/** @type {View<State>} */
export const distributionView = { title: 'Distribution', initial, controls, panels };
