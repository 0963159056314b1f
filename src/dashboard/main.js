/** Shows the view that the URL names, and keeps its controls, its plots and the URL in step. */

import { ask } from './lib/api.js';
import { loadCatalogue } from './lib/catalogue.js';
import { byId, el, replaceKeepingFocus } from './lib/dom.js';
import { latestOnly } from './lib/latest.js';
import { readLocation, restore, writeLocation } from './lib/location.js';
import { darkScheme } from './plots/theme.js';
import { clearBoard, showPanels } from './ui/board.js';
import { clearErrors, showError } from './ui/errors.js';
import { compareView } from './views/compare.js';
import { distributionView } from './views/distribution.js';
import { samplesView } from './views/samples.js';
import { updateView } from './views/update.js';

/** @type {Map<string, View<any>>} */
const VIEWS = new Map(
  Object.entries({ distribution: distributionView, samples: samplesView, update: updateView, compare: compareView }),
);

/** Each view's state, kept while another is shown. @type {Map<string, Values>} */
const states = new Map();

/** @type {{name: string, view: View<any>, state: Values}} */
let current;

const controls = byId('controls');

/** @param {boolean} busy */
const setBusy = (busy) => document.querySelector('main')?.setAttribute('aria-busy', String(busy));

const refresh = latestOnly(async (signal) => {
  const opened = current;
  const { view, state } = opened;
  /** @param {() => Promise<void>} then @returns {(patch: Values) => Promise<void>} */
  const patchAnd = (then) => (patch) => {
    Object.assign(state, patch);
    return then();
  };
  try {
    const panels = await view.panels(structuredClone(state), {
      ask: (call) => ask(call, signal),
      change: patchAnd(page.redraw),
      replace: patchAnd(page.rebuild),
    });
    return async () => {
      if (opened !== current) return;
      clearErrors(controls);
      await showPanels(panels).catch((error) => showError(controls, error));
    };
  } catch (error) {
    return async () => {
      if (opened === current) showError(controls, error);
    };
  }
}, setBusy);

/** @type {Page} */
const page = {
  redraw() {
    writeLocation(current.name, current.state);
    return refresh();
  },
  rebuild() {
    buildControls();
    return page.redraw();
  },
};

function buildControls() {
  replaceKeepingFocus(controls, current.view.controls(current.state, page));
}

function openView() {
  const linked = readLocation();
  const name = VIEWS.has(linked.name) ? linked.name : 'distribution';
  const view = VIEWS.get(name) ?? distributionView;
  let isDamaged = false;
  try {
    const state = linked.state ? restore(view.initial(), linked.state) : (states.get(name) ?? view.initial());
    current = { name, view, state };
    buildControls();
  } catch {
    isDamaged = true;
    current = { name, view, state: view.initial() };
    buildControls();
  }
  states.set(name, current.state);
  document.title = `${view.title} · bayesd`;
  const links = [...VIEWS].map(([target, { title }]) =>
    el('a', { href: `#${target}`, ariaCurrent: target === name ? 'page' : null }, title),
  );
  replaceKeepingFocus(byId('views'), links);
  if (isDamaged) controls.prepend(el('p', { className: 'notice' }, 'This link is damaged, so the example is shown.'));
  clearBoard();
  page.redraw();
}

try {
  await loadCatalogue();
  addEventListener('hashchange', openView);
  darkScheme.addEventListener('change', refresh);
  openView();
} catch (error) {
  showError(controls, error);
  setBusy(false);
}
