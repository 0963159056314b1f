/** Shows the view that the URL names, and keeps its controls, its plots and the URL in step. */

import { answering, setBusy } from './answers.js';
import { Unreachable } from './lib/api.js';
import { loadCatalogue } from './lib/catalogue.js';
import { byId, el, focusGroup, replaceKeepingFocus } from './lib/dom.js';
import { claimLocation, readLocation, restore, writeLocation } from './lib/location.js';
import { Retry } from './lib/retry.js';
import { isSame } from './lib/same.js';
import { saveOnLeaving, session } from './lib/session.js';
import { UndoHistory } from './lib/undo.js';
import { darkScheme } from './plots/colours.js';
import { acceptDroppedFiles } from './table/file-chooser.js';
import { clearBoard } from './ui/board.js';
import { guardDoubleClicks } from './ui/double-click.js';
import { markFailed } from './ui/freshness.js';
import { showUndoBar } from './ui/undo-bar.js';
import { compareView } from './views/compare.js';
import { distributionView } from './views/distribution.js';
import { rankView } from './views/rank.js';
import { samplesView } from './views/samples.js';
import { seriesView } from './views/series.js';
import { updateView } from './views/update.js';

/** The first is the default. @type {Record<string, View<any>>} */
const VIEWS = {
  distribution: distributionView,
  samples: samplesView,
  update: updateView,
  compare: compareView,
  rank: rankView,
  series: seriesView,
};

const histories = Object.fromEntries(Object.keys(VIEWS).map((name) => [name, new UndoHistory()]));

/** @type {{name: string, view: View<any>, state: Values}} */
let current;

const controls = byId('controls');

/** @type {Page} */
const page = {
  redraw() {
    updateLink();
    return answers.afterEdit();
  },
  rebuild() {
    buildControls();
    return page.redraw();
  },
  focusGroup: (label) => focusGroup(controls, label),
  undoably(label, change) {
    const before = structuredClone(current.state);
    change();
    histories[current.name].record(label, before, current.state);
    return page.rebuild();
  },
  startAfresh() {
    histories[current.name] = new UndoHistory();
    return page.rebuild();
  },
};

const answers = answering(() => current, {
  change(patch) {
    Object.assign(current.state, patch);
    updateLink();
    return answers.refresh();
  },
  replace: (label, patch) => page.undoably(label, () => Object.assign(current.state, patch)),
});

const LINK_TOO_LONG = 'These entries are too long for a link, so the address names only the view. This tab keeps them.';

function updateLink() {
  writeLocation(current.name, current.state, (fits) => {
    const notice = fits ? '' : LINK_TOO_LONG;
    // Setting the same text would have it read out again.
    if (byId('link-notice').textContent !== notice) byId('link-notice').textContent = notice;
  });
}

function buildControls() {
  replaceKeepingFocus(controls, current.view.controls(current.state, page));
  showUndoBar(histories[current.name], current.state, page);
}

/**
 * The view's example with the given values in place, or null if no form can be built from them.
 * @param {View<any>} view
 * @param {() => Values} values
 */
function usableState(view, values) {
  try {
    const state = restore(view.initial(), values());
    view.controls(state, page);
    return state;
  } catch {
    return null;
  }
}

/** @param {string} shown */
function showNavigation(shown) {
  document.title = `${VIEWS[shown].title} · bayesd`;
  const links = Object.entries(VIEWS).map(([name, { title }]) =>
    el('a', { href: `#${name}`, ariaCurrent: name === shown ? 'page' : null }, title),
  );
  replaceKeepingFocus(byId('views'), links);
}

function openView() {
  const link = readLocation();
  const name = [link.name, session.lastView].find((known) => Object.hasOwn(VIEWS, known)) ?? Object.keys(VIEWS)[0];
  const view = VIEWS[name];
  const kept = session.views[name];
  const own = usableState(view, () => kept?.state ?? {}) ?? view.initial();
  // A URL that this page wrote may lag behind the last keystrokes.
  const readLinked = kept && link.edition === kept.edition ? null : link.readState;
  const linked = readLinked && usableState(view, readLinked);
  const state = readLinked ? (linked ?? view.initial()) : own;
  if (!isSame(own, view.initial())) histories[name].record('opening the link', own, state);

  const edition = kept && !readLinked ? kept.edition : Math.random();
  claimLocation(edition);
  session.lastView = name;
  session.views[name] = { state, edition };
  current = { name, view, state };
  showNavigation(name);
  clearBoard();
  page.rebuild();
  if (readLinked && !linked) {
    controls.prepend(el('p', { className: 'notice' }, 'This link is damaged, so the example is shown.'));
  }
}

const startRetry = new Retry();

async function start() {
  try {
    await loadCatalogue();
    saveOnLeaving();
    guardDoubleClicks();
    acceptDroppedFiles();
    addEventListener('hashchange', openView);
    darkScheme.addEventListener('change', answers.refresh);
    openView();
  } catch (error) {
    markFailed(error);
    setBusy(false);
    if (error instanceof Unreachable) startRetry.schedule(start);
  }
}

await start();
