/** The Distribution view: any family's density and summary. */

import { exampleOf, familyNamed } from '../lib/catalogue.js';
import { el } from '../lib/dom.js';
import { fragmentFor } from '../lib/location.js';
import { nameOf } from '../lib/names.js';
import { isJoint } from '../lib/summary.js';
import { fetchGrid, fetchPlane } from '../plots/grids.js';
import { FREE_SCALE, heldFrom, heldScale, scaleOver } from '../plots/scale.js';
import { group, levelField } from '../ui/fields.js';
import { distributionGroup } from '../ui/parameter-form.js';
import { summaryTables, warningNotices } from '../ui/tables.js';
import { curvePanels, marginalPanels, planePanel } from './distribution-plots.js';
import { describeOthers, describeSet, setsGroup } from './distribution-sets.js';
import { conditionalPanel, isNormalGamma, narrowestNormal } from './normal-gamma.js';
import { NO_SWEEP, fetchSweep, sweepControls, sweptIn } from './sweep.js';
import { omissionNote } from './variables.js';

/** @typedef {ReturnType<typeof initial>} State */
/** @typedef {import('./distribution-sets.js').DescribedSet} DescribedSet */

const initial = () => ({
  /** Parameter sets of one family, of which the form edits the selected one. */
  sets: [exampleOf('normal_gamma')],
  selected: 0,
  level: 0.95,
  surface: false,
  ...heldFrom(FREE_SCALE),
  lambdaFrame: /** @type {number | null} */ (null),
  ...NO_SWEEP,
});

/** @param {State} state @param {Page} page */
function controls(state, page) {
  const distribution = state.sets[state.selected];
  const replace = (/** @type {Distribution} */ example) =>
    Object.assign(state, initial(), { sets: [example], level: state.level });
  const isOverlayable = familyNamed((distribution.components?.[0] ?? distribution).family).kind !== 'joint';
  const description = el('p', { className: 'hint' }, familyNamed(distribution.family).description);
  const swept = sweptIn(state, distribution)?.name;
  return [
    distributionGroup(distribution, replace, { page, pointer: '/distribution', swept }),
    ...(isOverlayable ? [setsGroup(state, page)] : []),
    ...sweepControls(state, distribution, page),
    group({ label: 'Summary' }, levelField(state, page)),
    group({ label: 'About this family' }, description),
  ];
}

/** @param {Described[]} frames @param {Described[]} others @param {Ask} ask @returns {Promise<Scale>} */
async function sweepScale(frames, others, ask) {
  const scale = await scaleOver([...frames, ...others], ask);
  const lambda = isNormalGamma(frames[0].distribution) && scale.variables.get('lambda');
  if (lambda) scale.joint.conditionalTop = (await fetchGrid(ask, narrowestNormal(frames, lambda.span))).grid.max;
  return scale;
}

/**
 * @param {Described<JointSummary>} joint
 * @param {Scale} scale
 * @param {State} state
 * @param {Context<State>} context
 * @returns {Promise<{panels: Panel[], showsWhole: boolean} & Scale>} `showsWhole` is false if there are only marginals
 */
async function jointPanels(joint, scale, state, context) {
  const { ask } = context;
  const fetchingMarginals = marginalPanels(joint, scale, ask);
  const [plane, { panels: marginals, variables }, conditional] = await Promise.all([
    fetchPlane(ask, joint, scale),
    fetchingMarginals,
    isNormalGamma(joint.distribution)
      ? fetchingMarginals.then((shown) => conditionalPanel(joint, { ...scale, ...shown }, state.lambdaFrame, context))
      : null,
  ]);
  const panels = [
    ...(plane ? [planePanel(joint, plane, state, context)] : []),
    ...marginals,
    ...(conditional ? [conditional.panel] : []),
  ];
  const shownScale = { spans: plane?.spans, top: plane?.top, conditionalTop: conditional?.top };
  return { panels, showsWhole: plane !== null, variables, joint: shownScale };
}

/** @param {DescribedSet} shown @returns {Panel} */
function summaryPanel(shown) {
  const { distribution, summary, call } = shown;
  return {
    id: 'summary',
    title: 'Summary',
    note: omissionNote(shown),
    size: 'side',
    content: summaryTables(summary),
    calls: [call],
    actions: [{ label: 'Draw samples', run: () => location.assign(fragmentFor('samples', { distribution })) }],
  };
}

/** @param {State} state @param {Context<State>} context @returns {Promise<Panel[]>} */
async function panels(state, context) {
  const { ask, change } = context;
  const { sets, selected, level } = state;
  const sweep = await fetchSweep(state, sets[selected], context);
  const [shown, { others, omissions }] = await Promise.all([
    describeSet(sweep?.distribution ?? sets[selected], selected, level, ask),
    describeOthers(state, ask),
  ]);
  const scale = sweep ? await sweepScale(sweep.frames, others, ask) : heldScale(state, shown);
  const inOrder = [...others, shown].sort((a, b) => a.position - b.position);
  const drawn = isJoint(shown.summary)
    ? await jointPanels({ ...shown, summary: shown.summary }, scale, state, context)
    : { ...(await curvePanels(inOrder, shown, scale, ask)), showsWhole: true, joint: {} };

  const isHeld = scale !== FREE_SCALE;
  const hold = { label: 'Hold axes', pressed: isHeld, run: () => change(heldFrom(isHeld ? FREE_SCALE : drawn)) };
  const [first, ...rest] = drawn.panels;
  const main = {
    ...first,
    content: warningNotices(omissions),
    actions: [...(first.actions ?? []), ...(sweep ? [] : [hold])],
    playback: sweep?.playback,
  };
  const figures = summaryPanel(shown);
  return drawn.showsWhole
    ? [main, figures, ...rest]
    : [main, ...rest, { ...figures, title: nameOf(shown), size: 'full' }];
}

/** @type {View<State>} */
export const distributionView = { title: 'Distribution', initial, controls, panels };
