/** The buttons that undo and redo a view's removals. */

import { button, byId, replaceKeepingFocus } from '../lib/dom.js';

/** @param {import('../lib/undo.js').UndoHistory} history @param {Values} state @param {Page} page */
export function showUndoBar(history, state, page) {
  /** @param {string} verb @param {string | undefined} label @param {() => void} step */
  const offer = (verb, label, step) => {
    const run = () => {
      step();
      page.rebuild();
    };
    return label === undefined ? [] : [button(`${verb} ${label}`, run)];
  };
  replaceKeepingFocus(byId('undo'), [
    ...offer('Undo', history.undoLabel, () => history.undo(state)),
    ...offer('Redo', history.redoLabel, () => history.redo(state)),
  ]);
}
