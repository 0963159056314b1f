/** The Distribution view: any family's density and summary. */

import { exampleOf, familyNamed } from '../lib/catalogue.js';
import { button, el } from '../lib/dom.js';
import { formatDistribution } from '../lib/format.js';
import { fragmentFor } from '../lib/location.js';
import { extent } from '../lib/numbers.js';
import { isJoint, variablesOf } from '../lib/summary.js';
import { holdsUnread } from '../lib/unread.js';
import { fetchGrids, fetchPlane } from '../plots/grids.js';
import { seriesName } from '../plots/theme.js';
import { buttonRow, group, levelField } from '../ui/fields.js';
import { distributionGroup } from '../ui/parameter-form.js';
import { summaryTables } from '../ui/tables.js';
import { curvesPanel, marginalPanels, planePanel } from './distribution-plots.js';
import { conditionalPanel, isNormalGamma } from './normal-gamma.js';
import { NO_SWEEP, sweepControls, sweepFrame } from './sweep.js';
import { omissionNote } from './variables.js';

/** @typedef {ReturnType<typeof initial>} State */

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
  /** Axes that stay put while parameters change, as `/grid` takes them. */
  held: /** @type {Values} */ ({}),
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
  /** @param {string} label @param {Distribution[]} next @param {number} index */
  const discardFor = (label, next, index) =>
    page.undoably(label, () => Object.assign(state, { sets: next, selected: index }));
  const remove = () => discardFor(`removing set ${selected + 1}`, sets.toSpliced(selected, 1), 0);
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
      button('Remove', remove, { disabled: sets.length === 1 }),
      ...(presets ? [button('Presets', () => discardFor('the presets', presets, presets.length - 1))] : []),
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

/**
 * Axes that follow the distribution hide a change of its centre or scale.
 * @param {Grid[]} grids
 * @param {boolean} isHeld
 * @param {Context<State>} context
 * @returns {Action}
 */
function holdAction(grids, isHeld, { change }) {
  const ranges = grids[0].dims.map((name) => {
    const [start, stop] = extent(grids.flatMap(({ axes }) => axes[name]));
    return [name, { start, stop }];
  });
  return { label: 'Hold axes', pressed: isHeld, run: () => change({ held: isHeld ? {} : Object.fromEntries(ranges) }) };
}

/** @param {State} state @param {Context<State>} context @returns {Promise<Panel[]>} */
async function panels(state, context) {
  const { ask } = context;
  const unreadSet = state.sets.findIndex(holdsUnread);
  if (unreadSet >= 0) throw new Error(`Set ${unreadSet + 1} has a value that cannot be read.`);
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
    actions: [{ label: 'Draw samples', run: () => location.assign(fragmentFor('samples', { distribution })) }],
  };
  // A held axis may belong to a category that has since been renamed.
  const held = Object.entries(state.held).filter(([name]) =>
    variablesOf(shown).some((variable) => variable.name === name),
  );
  const options = held.length > 0 ? { axes: Object.fromEntries(held) } : undefined;
  /** A sweep already has fixed axes. @param {Panel} panel @param {Grid[]} grids */
  const holdable = (panel, grids) =>
    frame ? panel : { ...panel, actions: [...(panel.actions ?? []), holdAction(grids, held.length > 0, context)] };

  if (!isJoint(summary)) {
    const fetched = frame ? { ...frame, grids: [frame.grid] } : await fetchGrids(ask, shown.sets, options);
    return [holdable(curvesPanel(shown.sets, shown.selected, summary, fetched), fetched.grids), figures];
  }

  const joint = { distribution, summary };
  const [plane, marginals] = await Promise.all([frame ?? fetchPlane(ask, joint, options), marginalPanels(joint, ask)]);
  if (!plane) return [...marginals, { ...figures, title: formatDistribution(distribution), size: 'full' }];
  const conditional = isNormalGamma(distribution)
    ? [await conditionalPanel(joint, plane.grid, state.lambdaFrame, context)]
    : [];
  return [holdable(planePanel(joint, plane, state, context), [plane.grid]), figures, ...marginals, ...conditional];
}

/** @type {View<State>} */
export const distributionView = { title: 'Distribution', initial, controls, panels };
