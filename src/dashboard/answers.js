/** Keeps the board answering the open view's state. Every view gets its handling of errors and stale answers here. */

import { Unreachable, ask } from './lib/api.js';
import { byId } from './lib/dom.js';
import { latestOnly } from './lib/latest.js';
import { Retry } from './lib/retry.js';
import { showPanels } from './ui/board.js';
import { requireReadable } from './ui/errors.js';
import { markAnswered, markEdited, markFailed } from './ui/freshness.js';

/** @param {boolean} busy */
export const setBusy = (busy) => document.querySelector('main')?.setAttribute('aria-busy', String(busy));

/**
 * @param {() => {view: View<any>, state: Values}} openView
 * @param {Omit<Context<Values>, 'ask'>} changes how cards change the state
 */
export function answering(openView, changes) {
  const retry = new Retry();
  let edits = 0;

  /** @param {unknown} error */
  function fail(error) {
    markFailed(error);
    if (error instanceof Unreachable) retry.schedule(refresh);
    else retry.cancel();
  }

  const refresh = latestOnly(async (signal) => {
    const opened = openView();
    const editsAnswered = edits;
    try {
      requireReadable(byId('controls'));
      const context = { ...changes, ask: (/** @type {Call} */ call) => ask(call, signal) };
      const panels = await opened.view.panels(structuredClone(opened.state), context);
      return async () => {
        if (opened !== openView()) return;
        retry.cancel();
        markAnswered(editsAnswered === edits);
        await showPanels(panels).catch(fail);
      };
    } catch (error) {
      return async () => {
        if (opened === openView()) fail(error);
      };
    }
  }, setBusy);

  return {
    /** For another look at the same question, such as the next frame. */
    refresh,
    /** For a new question, which outdates the answer on show. */
    afterEdit() {
      edits += 1;
      markEdited();
      return refresh();
    },
  };
}
